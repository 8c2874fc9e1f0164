"""A review as one HTML page that needs no other file. Each decision is drawn as its seat saw it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from analyzer.coach.review import deal_wording as reviews
from analyzer.coach.review import wording
from analyzer.coach.review.deal_reviews import DealReview, forgotten_by
from analyzer.coach.review.habit_wording import HABITS_TITLE, shown_habits
from analyzer.coach.review.results import Decision, ReviewResults
from analyzer.common import terms
from analyzer.common.language import _, language
from analyzer.common.templating import templates
from analyzer.drawing.example import SHOW_ME, shown_example
from analyzer.drawing.position import Player, Position, ShownTrick, position_of, raised_cards
from analyzer.game.cards import DIAMONDS, HEARTS, Card, Cards, rank_of, suit_of
from analyzer.game.forgotten import forgotten_suit, is_forgotten
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards
from analyzer.game.record import Stage
from analyzer.ranking import rows as tables
from analyzer.ranking.grading import Grade, Verdict
from analyzer.ranking.reason_wording import verdict_details, verdict_reasons
from analyzer.ranking.wording import GRADE_NAMES, samples_text, score_text

CANDIDATES_LISTED = 9  # besides the choice played


class Face(NamedTuple):
    name: str
    rank: str
    suit: str
    is_red: bool
    is_played: bool = False
    is_best: bool = False
    is_winner: bool = False
    caption: str = ""


class CardGroup(NamedTuple):
    """Cards that lie together, with lines of small print under them."""

    faces: Sequence[Face]
    captions: Sequence[str] = ()


class PositionRow(NamedTuple):
    """A labelled part of a position: words, groups of cards, or both."""

    label: str
    words: str = ""
    groups: Sequence[CardGroup] = ()
    is_small: bool = True


def review_page(results: ReviewResults) -> str:
    files = results.by_file
    names = {file.deals[0].deal.file_number: wording.file_name(file) for file in files if len(files) > 1}
    return (
        templates("analyzer.coach.review", "analyzer.drawing")
        .get_template("review.html")
        .render(
            lang=language(),
            next_number=count().__next__,
            title=wording.title(results),
            unfinished="" if results.complete else wording.UNFINISHED(),
            loss=wording.loss_a_deal(results),
            grades=[
                (key, GRADE_NAMES[key](), times) for key, times in wording.choice_grades(results).items()
            ],
            assumptions=wording.assumptions(results),
            files=files,
            habits=shown_habits(results.habits),
            costliest=[_decision(decision, names) for decision in results.costliest],
            deals=[_deal(review, names) for review in results.deals],
            notes=[*wording.notes(results), wording.stamp(results)],
            wording=wording,
            habits_title=HABITS_TITLE(),
            show_me=SHOW_ME(),
        )
    )


def _deal(review: DealReview, file_names: dict[int, str]) -> dict[str, Any]:
    deal = review.deal
    return {
        "title": reviews.DEAL(number=deal.number),
        "file": file_names.get(deal.file_number),
        "facts": [reviews.setting_text(deal), *([score_text(deal.score)] if deal.score else [])],
        "decisions": [_decision(Decision(deal, verdict), file_names) for verdict in review.verdicts],
        "ending": [
            reviews.outcome_text(deal),
            *reviews.hindsight_lines(review),
            reviews.loss_text(review),
        ],
        "lines": list(_ending_lines(review)),
    }


def _decision(decision: Decision, file_names: dict[int, str]) -> dict[str, Any]:
    deal, verdict = decision
    view, is_best = verdict.view, verdict.best is verdict.played
    position = position_of(view, view.turn)
    return {
        "deal": reviews.DEAL(number=deal.number),
        "setting": terms.comma_separated(
            filter(None, [file_names.get(deal.file_number), reviews.setting_text(deal)])
        ),
        "turn": reviews.turn_text(view),
        "played": reviews.played_text(verdict),
        "best": "" if is_best else reviews.short_choice(view, verdict.best.choice),
        "loss": reviews.verdict_loss_text(verdict),
        "grade": verdict.grade.value,
        "grade_name": GRADE_NAMES[verdict.grade](),
        "reasons": verdict_reasons(verdict),
        "details": verdict_details(verdict),
        "example": shown_example(view, verdict.reasons.comparison),
        "candidates": _candidates(verdict),
        "lines": [*_position_lines(position), _own_hand(position, verdict)],
        "marks_cards": view.stage is not Stage.CALL,
    }


def _candidates(verdict: Verdict) -> dict[str, Any]:
    ranking = verdict.ranking
    columns = [
        tables.UNDER,
        terms.MADE_PERCENT,
        tables.OVER,
        tables.WIN_COST if ranking.is_by_score else tables.COST,
    ]
    rows = []
    for _, candidate, is_own in reviews.verdict_rows(verdict, CANDIDATES_LISTED):
        figures = tables.figure_cells(ranking, candidate)
        shares = {"under": candidate.under, "made": candidate.made.value, "over": candidate.over}
        row = {
            "choice": reviews.short_choice(verdict.view, candidate.choice),
            "is_played": is_own,
            "cells": [figures[column] for column in columns],
            "shares": {name: round(100 * share, 1) for name, share in shares.items()},
        }
        rows.append(row)
    headings = zip(("under", "made", "over", ""), (column() for column in columns), strict=True)
    return {
        "choice": reviews.CHOICE(),
        "headings": list(headings),
        "rows": rows,
        "note": samples_text(ranking),
    }


def _position_lines(position: Position) -> Iterator[PositionRow]:
    own, holder = position.own, position.holder
    if position.stage is Stage.CALL and position.calls:
        yield PositionRow(terms.CALL(), terms.comma_separated(_called(*each) for each in position.calls))
    if own.laid:
        yield PositionRow(f"{terms.BID()} {own.bid}", groups=[_group(own.laid)])
    if position.stage is not Stage.PLAY:
        return
    if holder is own:
        yield PositionRow(terms.CALL(), _called(own, own.premium))
    elif holder:
        yield PositionRow(_called(holder, holder.premium), groups=[_group(holder.laid)])
        if holder.hand:
            yield PositionRow(_("{name}: hand", name=holder.name), groups=[_group(holder.hand)])
    if position.finished_tricks:
        yield PositionRow(_("Earlier tricks"), groups=list(map(_trick_group, position.finished_tricks)))
    yield PositionRow(_("Tricks so far"), terms.comma_separated(map(_won, position.players)))
    if faces := [
        _face(each.card)._replace(caption=each.player.name) for each in position.current_trick.cards
    ]:
        yield PositionRow(_("This trick"), groups=[CardGroup(faces)], is_small=False)
    else:
        yield PositionRow(_("This trick"), _("To lead"))


def _own_hand(position: Position, verdict: Verdict) -> PositionRow:
    played, best = (raised_cards(verdict.view, each.choice) for each in (verdict.played, verdict.best))
    best = 0 if verdict.grade is Grade.FORCED else best
    faces = [
        _face(card)._replace(is_played=bool(played >> card & 1), is_best=bool(best >> card & 1))
        for card in sorted_cards(position.own.hand)
    ]
    return PositionRow(_("Hand"), groups=[CardGroup(faces)], is_small=False)


def _ending_lines(review: DealReview) -> Iterator[PositionRow]:
    record = review.deal.record
    position = position_of(record)
    for player, (kept, laid) in zip(position.players, review.hands, strict=False):
        caption = _(
            "Bid: {bid}. Took {won}.", bid=reviews.bid_summary(record, player.seat, laid), won=player.won
        )
        faces = [_face(card) for card in (*sorted_cards(kept), *forgotten_by(record, player.seat))]
        yield PositionRow(player.name, groups=[CardGroup(faces, [caption])])
    if position.finished_tricks:
        yield PositionRow(terms.TRICKS(), groups=list(map(_trick_group, position.finished_tricks)))


def _called(player: Player, call: int) -> str:
    return _("{name}: {call}", name=player.name, call=terms.CALL_NAMES[call]())


def _won(player: Player) -> str:
    if player.bid is None:
        return f"{player.name}: {player.won}"
    return _("{name}: {won} (bid {bid})", name=player.name, won=player.won, bid=player.bid)


def _trick_group(trick: ShownTrick) -> CardGroup:
    assert trick.winner
    faces = [_face(each.card)._replace(is_winner=each.wins) for each in trick.cards]
    led = _("{player} led", player=trick.leader.name)
    return CardGroup(faces, [led, _("{name} won", name=trick.winner.name)])


def _group(cards: Cards) -> CardGroup:
    return CardGroup([_face(card) for card in sorted_cards(cards)])


def _face(card: Card) -> Face:
    suit, rank = (
        (forgotten_suit(card), "?") if is_forgotten(card) else (suit_of(card), RANK_TEXTS[rank_of(card)])
    )
    return Face(card_text(card), rank, "" if suit is None else SUIT_SYMBOLS[suit], suit in (HEARTS, DIAMONDS))
