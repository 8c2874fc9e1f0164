"""The sentences that only `advise` says. Those that it shares are in `ranking/`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.coach.advice.replies import choice_for_every_seat
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance, with_error
from analyzer.common.terms import CALL_NAMES, SEAT_NAMES, TRUMP_NAMES, capitalised, comma_separated, seat_text
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import bid_of
from analyzer.game.deal import still_held
from analyzer.game.names import card_text, cards_text, hand_text
from analyzer.game.record import Record, Stage
from analyzer.game.rules_writing import rules_text
from analyzer.game.seats import NOBODY
from analyzer.ranking import wording as shared
from analyzer.ranking.answers import Answer
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid, call_of, canonical_choice
from analyzer.ranking.plan_wording import joined_sentences
from analyzer.ranking.reason_wording import (
    answer_plan,
    answer_reasons,
    comparison_lines,
    refutation,
    split_lines,
)

TITLE = Phrase("{choice}")
TITLE_UNLESS = Phrase("{choice}; {changes}")
IN_SEAT = Phrase("In {seat}: {headline}")
PLAN_IN_SEAT = Phrase("The plan in {seat}, with {choice}:")
SEATS_AGREE = Phrase("The three seats agree.")
SEATS_NEARLY_AGREE = Phrase("The seats differ in their first choice, but by too little to tell apart.")

TRUMP = Phrase("Trump: {trump}")
TURN_UP, HELD_TURN_UP = Phrase("turn-up {card}"), Phrase("turn-up {card} (your joker)")
SHOWS = Phrase("Shown by {seat}: {cards}, a bid of {bid}")
STILL_HOLDS = Phrase("Still held by {seat}: {cards}")

MISSES = Phrase("With the first option, the chance of too many tricks is {over}, and of too few {under}.")
HELD = Phrase("Your {call} stands {held} of the time; otherwise another seat takes the premium.")
SAME_CARDS = Phrase("{call} with the same cards would lose {gap} (made {made}).")
CALLING = (Phrase("Passing"), Phrase("Declaring"), Phrase("Revealing"))
OTHER_CARDS = Phrase("The best cards for a {call} are {cards}, which lose {gap}.")
OWN = Phrase("Your choice, {choice}: {verdict}")
OWN_BEST = Phrase("the best.")
OWN_CLOSE = Phrase("{gap} behind, too close to tell apart.")
OWN_LEVEL = Phrase("too close to the best to tell apart.")
OWN_WORSE = Phrase("{gap} behind the best.")
OWN_LESS_SURE = Phrase("it scores about as well in the samples, but is less sure than the best.")
SAME_AS = Phrase("It is the same as {cards}: touching cards are worth the same.")


def opening_lines(answers: Sequence[Answer]) -> Iterator[str]:
    """Yield the sentence that answers the question, for one seat or for all three, and what qualifies it."""
    if len(answers) == 1:
        yield from shared.opening_lines(answers[0])
        return
    yield _all_seats_headline(answers)
    common = choice_for_every_seat(answers)
    for answer in answers:
        is_bolder = common and answer.best.choice.call > common.call  # the headline has the safer call
        if (answer.changes and not is_bolder) or answer.reasons.is_hopeless:
            yield IN_SEAT(seat=SEAT_NAMES[answer.view.turn](), headline=shared.headline(answer))
    yield shared.assumption(answers[0].ranker)


def figure_title(answers: Sequence[Answer]) -> str:
    """Return the answer at its shortest."""
    if len(answers) > 1:
        return _all_seats_headline(answers).rstrip(".。")
    (answer,) = answers
    if answer.best.is_always_made and not answer.best.win:
        return shared.headline(answer).rstrip(".。")
    choice = shared.instruction(answer.view, answer.best.choice)
    return capitalised(
        (TITLE_UNLESS if answer.changes else TITLE)(choice=choice, changes=shared.changes_text(answer))
    )


def agreement(answers: Sequence[Answer]) -> Iterator[str]:
    if len({answer.best.choice for answer in answers}) == 1:
        yield SEATS_AGREE()
    elif choice_for_every_seat(answers):
        yield SEATS_NEARLY_AGREE()


def plan_lines(answers: Sequence[Answer]) -> Iterator[str]:
    """Yield the plan. For a hand in every seat, it is that of the first seat whose choice suits them all."""
    common = choice_for_every_seat(answers)
    answer = next((each for each in answers if each.best.choice == common), answers[0])
    choice = shared.choice_name(answer.view, answer.best.choice)
    if len(answers) > 1:
        yield shared.sentence(PLAN_IN_SEAT(seat=SEAT_NAMES[answer.view.turn](), choice=choice))
    yield from answer_plan(answer)


def question_lines(answers: Sequence[Answer]) -> Iterator[str]:
    """Yield the question as it was read, so that a slip is seen. The first line is the hand."""
    view = answers[0].view
    hand = view.hands[view.turn]
    yield _("Hand: {cards}", cards=hand_text(hand))
    parts = [TRUMP(trump=TRUMP_NAMES[view.trump]())]
    if view.turn_up is not None:
        parts.append((HELD_TURN_UP if hand >> view.turn_up & 1 else TURN_UP)(card=card_text(view.turn_up)))
    if len(answers) == 1:
        parts.append(seat_text(view.turn))
    if not view.rules.is_classic:
        parts.append(rules_text(view.rules))
    elif not view.rules.premiums:
        parts.append(_("no premiums"))
    yield comma_separated(parts)
    if answers[0].score:
        yield shared.score_text(answers[0].score)
    if view.stage is not Stage.BID:
        yield from _position_lines(view)


def own_lines(answer: Answer, with_split: bool = False) -> Iterator[str]:
    """Yield the verdict on each of the player's own choices, with its reasons."""
    view = answer.view
    for choice, comparison in answer.own.items():
        candidate, canonical = answer.ranking.candidate(choice), canonical_choice(view, choice)
        verdict = OWN_BEST if canonical == answer.best.choice else _verdict_on(candidate)
        yield OWN(choice=_own_name(view, choice), verdict=verdict(gap=_gap(candidate)))
        if candidate.is_refuted and (why := refutation(answer.ranking, candidate)) not in answer_reasons(
            answer
        ):
            yield why
        if view.stage is Stage.BID and canonical != choice:
            yield SAME_AS(cards=cards_text(canonical.laid))
        if comparison and comparison != answer.reasons.comparison:
            yield from comparison_lines(view, comparison)
            yield from split_lines(comparison) if with_split else ()


def _verdict_on(candidate: Candidate) -> Phrase:
    if candidate.is_outranked and not candidate.trails:
        return OWN_LESS_SURE
    if not candidate.is_close:
        return OWN_WORSE
    return OWN_CLOSE if candidate.gap.value > 0 else OWN_LEVEL


def outcome_lines(answer: Answer) -> Iterator[str]:
    """Yield what follows from the advice, and what the other calls would do."""
    view, best = answer.view, answer.best
    call = call_of(view, best.choice)
    if view.stage is Stage.BID:
        yield _("You keep {cards}.", cards=hand_text(view.hands[view.turn] & ~best.choice.laid))
    if not best.is_always_made:
        yield shared.sentence(MISSES(over=chance(best.over), under=chance(best.under)))
    if call != PASS and best.held < 1:
        yield shared.sentence(HELD(call=CALL_NAMES[call](), held=chance(best.held)))
    if view.stage is Stage.BID:
        for other in answer.ranking.by_call:
            yield from _other_call(answer.ranking, other) if other.choice.call != call else ()


def _all_seats_headline(answers: Sequence[Answer]) -> str:
    common = choice_for_every_seat(answers)
    if common:
        return _("In any seat, {choice}.", choice=shared.instruction(answers[0].view, common))
    return _("The best choice depends on your seat.")


def _own_name(view: Record, choice: Bid | int) -> str:
    if not isinstance(choice, Bid):
        return card_text(choice)
    cards = cards_text(choice.laid)
    return (
        _("{cards} and {call}", cards=cards, call=CALL_NAMES[choice.call]()) if view.rules.premiums else cards
    )


def _gap(candidate: Candidate) -> str:
    if candidate.win:
        return _("{gap} percentage points of the chance to win", gap=shared.in_percent(candidate.gap))
    return _("{gap} of margin", gap=with_error(candidate.gap))


def _loss(candidate: Candidate) -> str:
    """Word the gap in what set the order, which is margin among choices that are level for the match."""
    return _gap(candidate if candidate.trails else replace(candidate, win=None, win_cost=None))


def _other_call(ranking: Ranking, best_with_call: Candidate) -> Iterator[str]:
    call = best_with_call.choice.call
    same = ranking.candidate(Bid(ranking.best.choice.laid, call))
    yield SAME_CARDS(call=CALLING[call](), gap=_loss(same), made=chance(same.made.value))
    if same.gap.value - best_with_call.gap.value > same.gap.se:
        cards = cards_text(best_with_call.choice.laid)
        yield OTHER_CARDS(call=CALL_NAMES[call](), cards=cards, gap=_loss(best_with_call))


def _position_lines(view: Record) -> Iterator[str]:
    laid, table = view.laid[view.turn], view.deal.table
    held = hand_text(still_held(view.deal, view.turn))
    yield joined_sentences(
        [
            _("You laid {cards} to bid {bid}.", cards=cards_text(laid), bid=bid_of(laid)),
            _("You still hold {cards}.", cards=held),
        ]
    )
    if view.calls:
        yield _("Calls: {calls}", calls=comma_separated(CALL_NAMES[call]() for call in view.calls))
    if view.stage is Stage.CALL:
        return
    if table.holder not in (NOBODY, view.turn):
        seat, shown = SEAT_NAMES[table.holder](), view.laid[table.holder]
        yield SHOWS(seat=seat, cards=cards_text(shown), bid=bid_of(shown))
        if table.premium == REVEAL:
            yield STILL_HOLDS(seat=seat, cards=hand_text(still_held(view.deal, table.holder)))
    now = (
        _("Played to this trick: {cards}", cards=" ".join(map(card_text, view.on_table)))
        if view.on_table
        else _("It is your lead.")
    )
    yield joined_sentences(
        [*[_("Tricks won, by seat: {tricks}.", tricks=comma_separated(table.won))] * any(table.won), now]
    )
