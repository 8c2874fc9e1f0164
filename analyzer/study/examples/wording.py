"""Examples in words, the same on the screen and in a drawing."""

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, SEAT_NAMES, capitalised, comma_separated
from analyzer.conditions.wording import condition_text
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.names import card_text, hand_text
from analyzer.game.seats import NOBODY
from analyzer.game.wording import bid_text, trump_title
from analyzer.study.examples.examples import Example, ExampleSearch

LAID = Phrase("Bid {bid}")
RESULT = Phrase("Took {tricks} and {verdict}, for {points}.")
TRICKS = Phrase("{count} trick", "{count} tricks")
POINTS = Phrase("{count} point", "{count} points")
UNDER, MADE, OVER = Phrase("went under"), Phrase("made the bid"), Phrase("went over")
HELD = Phrase("{seat} holds a {call}, with a bid of {bid}.")
FOUND = Phrase(
    "Found {found:,} in the first {count:,} deal.", "Found {found:,} in the first {count:,} deals."
)
TOO_FEW = Phrase(
    "Found only {found:,} of the {wanted:,} asked for, in {count:,} deal.",
    "Found only {found:,} of the {wanted:,} asked for, in {count:,} deals.",
)
NONE_FOUND = Phrase(
    "Found 0 of the {wanted:,} asked for, in {count:,} deal.",
    "Found 0 of the {wanted:,} asked for, in {count:,} deals.",
)
PASSED_OVER = Phrase(
    "Passed over {count:,} that fit, where advise does not find the bot's choice clearly best."
)


def setting_of(example: Example) -> str:
    """Say the trump, the turn-up and the seat."""
    record = example.record
    turn_up = [] if record.turn_up is None else [_("turn-up {card}", card=card_text(record.turn_up))]
    return comma_separated([trump_title(record.trump), *turn_up, SEAT_NAMES[example.seat]()])


def bid_line(example: Example) -> str:
    """Say the bid, its cards and any premium."""
    premium = [] if example.premium == PASS else [CALL_NAMES[example.premium]()]
    return comma_separated([LAID(bid=bid_text(example.record.laid[example.seat])), *premium])


def defence_lines(example: Example) -> list[str]:
    """Say what another seat showed, if this one is a defender."""
    record = example.record
    holder, premium = record.auction.holder, record.auction.premium
    if holder in (NOBODY, example.seat):
        return []
    held = HELD(
        seat=capitalised(SEAT_NAMES[holder]()), call=CALL_NAMES[premium](), bid=bid_text(record.laid[holder])
    )
    if premium != REVEAL:
        return [held]
    return [held, _("Shown: {hand}", hand=hand_text(record.hands[holder] & ~record.laid[holder]))]


def play_lines(example: Example, search: ExampleSearch) -> list[str]:
    """Say how the hand was bid and how it fared."""
    verdict = (MADE if example.tricks == example.bid else OVER if example.tricks > example.bid else UNDER)()
    lead = [_("First lead: {card}", card=card_text(example.record.play[0]))] if search.is_about_lead else []
    result = RESULT(tricks=TRICKS(count=example.tricks), verdict=verdict, points=POINTS(count=example.points))
    return [bid_line(example), *defence_lines(example), *lead, result]


def summary_of(search: ExampleSearch) -> list[str]:
    """Say how the condition was understood, and how many examples were found."""
    found = len(search.found)
    outcome = FOUND if found == search.wanted else TOO_FEW if found else NONE_FOUND
    return [
        condition_text(search.condition),
        outcome(found=found, wanted=search.wanted, count=search.deals),
        *([PASSED_OVER(count=search.passed_over)] if search.passed_over else []),
        *([_("Loosen the condition, or raise --deals.")] if found < search.wanted else []),
    ]
