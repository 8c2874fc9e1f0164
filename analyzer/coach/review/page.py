"""A review as one HTML page that needs no other file. Each decision is drawn as its seat saw it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analyzer.coach.review import deal_wording as reviews
from analyzer.coach.review import wording
from analyzer.coach.review.deal_reviews import DealReview, forgotten_by
from analyzer.coach.review.results import Decision, ReviewResults
from analyzer.common import terms
from analyzer.common.language import Phrase, _, language
from analyzer.common.templating import templates
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import DIAMONDS, HEARTS, Card, Cards, bid_of, rank_of, suit_of
from analyzer.game.deal import still_held
from analyzer.game.forgotten import forgotten_suit, is_forgotten
from analyzer.game.history import PlayedTrick, calls_of, tricks_of
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS
from analyzer.game.wording import player_name
from analyzer.ranking import rows as tables
from analyzer.ranking.grading import Grade, Verdict
from analyzer.ranking.reason_wording import verdict_reasons
from analyzer.ranking.wording import GRADE_NAMES, samples_text, score_text

CANDIDATES_LISTED = 9  # besides the choice played

TRICKS_SO_FAR = Phrase("Tricks so far")
CALLED = Phrase("{name}: {call}")
OPEN_HAND = Phrase("{name}: hand")
ON_TABLE, EARLIER_TRICKS = Phrase("This trick"), Phrase("Earlier tricks")
TO_LEAD = Phrase("To lead")
BID_AND_TRICKS = Phrase("Bid: {bid}. Took {won}.")


class Face(NamedTuple):
    name: str
    rank: str
    suit: str
    is_red: bool
    is_played: bool = False
    is_best: bool = False
    is_winner: bool = False
    caption: str = ""


class Group(NamedTuple):
    """Cards that lie together, with lines of small print under them."""

    faces: Sequence[Face]
    captions: Sequence[str] = ()


class Line(NamedTuple):
    """A labelled part of a position: words, groups of cards, or both."""

    label: str
    words: str = ""
    groups: Sequence[Group] = ()
    is_small: bool = True


def review_page(results: ReviewResults) -> str:
    files = results.by_file
    names = {file.deals[0].deal.file_number: wording.file_name(file) for file in files if len(files) > 1}
    return (
        templates("analyzer.coach.review")
        .get_template("review.html")
        .render(
            lang=language(),
            title=wording.title(results),
            unfinished="" if results.complete else wording.UNFINISHED(),
            loss=wording.loss_a_deal(results),
            grades=[
                (key, GRADE_NAMES[key](), count) for key, count in wording.choice_grades(results).items()
            ],
            assumptions=wording.assumptions(results),
            progress=_progress(files) if len(files) > 1 else None,
            costliest=[_decision(decision, names) for decision in results.costliest],
            deals=[_deal(review, names) for review in results.deals],
            notes=[*wording.notes(results), wording.stamp(results)],
            say={
                "costliest": wording.COSTLIEST(),
                "none_costly": wording.NONE_COSTLY(),
                "played": _("Played"),
                "best": _("Best"),
                "loss": _("Loss"),
                "ending": _("How the deal ended"),
                "how": _("How to read this"),
                "open": _(
                    "Open any line to see the reasons, the candidates and the position as the player saw it."
                ),
            },
        )
    )


def _progress(files: list[ReviewResults]) -> dict[str, Any]:
    return {
        "title": wording.PROGRESS(),
        "headings": wording.progress_headings(),
        "rows": [wording.progress_row(file) for file in files],
        "trend": wording.trend(files),
        "note": wording.PROGRESS_RANGE(),
    }


def _deal(review: DealReview, file_names: dict[int, str]) -> dict[str, Any]:
    deal = review.deal
    return {
        "title": reviews.DEAL(number=deal.number),
        "file": file_names.get(deal.file_number),
        "facts": [reviews.setting_text(deal), *([score_text(deal.score)] if deal.score else [])],
        "decisions": [_decision(Decision(deal, verdict), file_names) for verdict in review.verdicts],
        "ending": [
            reviews.outcome_text(deal),
            *reviews.forcing_lines(review.forcing),
            reviews.loss_text(review),
        ],
        "lines": list(_ending_lines(review)),
    }


def _decision(decision: Decision, file_names: dict[int, str]) -> dict[str, Any]:
    deal, verdict = decision
    view, is_best = verdict.view, verdict.best is verdict.played
    return {
        "deal": reviews.DEAL(number=deal.number),
        "setting": terms.comma_separated(
            filter(None, [file_names.get(deal.file_number), reviews.setting_text(deal)])
        ),
        "turn": reviews.turn_text(view),
        "played": reviews.short_choice(view, verdict.played.choice),
        "best": "" if is_best else reviews.short_choice(view, verdict.best.choice),
        "loss": reviews.verdict_loss_text(verdict),
        "grade": verdict.grade.value,
        "grade_name": GRADE_NAMES[verdict.grade](),
        "reasons": verdict_reasons(verdict),
        "candidates": _candidates(verdict),
        "lines": [*_position(view), _own_hand(verdict)],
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


def _position(view: Record) -> Iterator[Line]:
    seat, (_, holder, premium, _) = view.turn, view.auction
    if view.stage is Stage.CALL and view.calls:
        calls = (
            CALLED(name=player_name(view, by), call=terms.CALL_NAMES[call]()) for by, call in calls_of(view)
        )
        yield Line(terms.CALL(), terms.comma_separated(calls))
    if view.laid[seat]:
        yield Line(f"{terms.BID()} {bid_of(view.laid[seat])}", groups=[_group(view.laid[seat])])
    if view.stage is not Stage.PLAY:
        return
    if premium != PASS:
        label = CALLED(name=player_name(view, holder), call=terms.CALL_NAMES[premium]())
        yield Line(label, groups=[_group(view.laid[holder])]) if holder != seat else Line(terms.CALL(), label)
    if premium == REVEAL and holder != seat:
        yield Line(OPEN_HAND(name=player_name(view, holder)), groups=[_group(still_held(view.deal, holder))])
    tricks, done = tricks_of(view), len(view.play) // SEATS
    if done:
        yield Line(EARLIER_TRICKS(), groups=[_finished_trick(view, trick) for trick in tricks[:done]])
    yield Line(TRICKS_SO_FAR(), terms.comma_separated(_won(view, each) for each in range(SEATS)))
    if tricks[done:]:
        faces = [_face(card)._replace(caption=player_name(view, by)) for by, card in tricks[done].moves]
        yield Line(ON_TABLE(), groups=[Group(faces)], is_small=False)
    else:
        yield Line(ON_TABLE(), TO_LEAD())


def _own_hand(verdict: Verdict) -> Line:
    view = verdict.view
    played, best = (_cards_of(view, each.choice) for each in (verdict.played, verdict.best))
    best = 0 if verdict.grade is Grade.FORCED else best
    faces = [
        _face(card)._replace(is_played=bool(played >> card & 1), is_best=bool(best >> card & 1))
        for card in sorted_cards(still_held(view.deal, view.turn))
    ]
    return Line(_("Hand"), groups=[Group(faces)], is_small=False)


def _cards_of(view: Record, choice: Any) -> Cards:
    return choice.laid if view.stage is Stage.BID else 1 << choice if view.stage is Stage.PLAY else 0


def _ending_lines(review: DealReview) -> Iterator[Line]:
    record = review.deal.record
    for seat, (kept, laid) in enumerate(review.hands):
        caption = BID_AND_TRICKS(bid=reviews.bid_summary(record, seat, laid), won=record.deal.table.won[seat])
        faces = [_face(card) for card in (*sorted_cards(kept), *forgotten_by(record, seat))]
        yield Line(player_name(record, seat), groups=[Group(faces, [caption])])
    if finished := [trick for trick in tricks_of(record) if trick.winner != NOBODY]:
        yield Line(terms.TRICKS(), groups=[_finished_trick(record, trick) for trick in finished])


def _won(view: Record, seat: int) -> str:
    name, won, laid = player_name(view, seat), view.deal.table.won[seat], view.laid[seat]
    return _("{name}: {won} (bid {bid})", name=name, won=won, bid=bid_of(laid)) if laid else f"{name}: {won}"


def _finished_trick(record: Record, trick: PlayedTrick) -> Group:
    faces = [_face(card)._replace(is_winner=seat == trick.winner) for seat, card in trick.moves]
    leader, winner = (player_name(record, seat) for seat in (trick.moves[0].seat, trick.winner))
    return Group(faces, [_("{name} led", name=leader), _("{name} won", name=winner)])


def _group(cards: Cards) -> Group:
    return Group([_face(card) for card in sorted_cards(cards)])


def _face(card: Card) -> Face:
    suit, rank = (
        (forgotten_suit(card), "?") if is_forgotten(card) else (suit_of(card), RANK_TEXTS[rank_of(card)])
    )
    return Face(card_text(card), rank, "" if suit is None else SUIT_SYMBOLS[suit], suit in (HEARTS, DIAMONDS))
