"""Examples in words, the same on the screen and in a drawing."""

from analyzer.analysis.conditions.wording import condition_text
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, SEAT_NAMES, capitalised, comma_separated
from analyzer.features.examples.examples import Example, ExampleSearch
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.names import card_text, hand_text
from analyzer.game.seats import NOBODY
from analyzer.output.card_text import bid_text, trump_title

TURN_UP = Phrase("turn-up {card}", "めくり札 {card}")
LAID = Phrase("Bid {bid}", "ビッド {bid}")
RESULT = Phrase(
    "Took {tricks} {tricks:trick|tricks} and {verdict}, for {points} {points:point|points}.",
    "{tricks}トリックで{verdict}、{points}点。",
)
VERDICTS = Phrase("went under", "不足"), Phrase("made the bid", "成功"), Phrase("went over", "取りすぎ")
HELD = Phrase("{seat} holds a {call}, with a bid of {bid}.", "{seat}が{call}。ビッドは {bid}。")
SHOWN = Phrase("Shown: {hand}", "見せた手札: {hand}")
LED = Phrase("First lead: {card}", "最初のリード: {card}")
FOUND = Phrase(
    "Found {found:,} in the first {deals:,} {deals:deal|deals}.",
    "最初の {deals:,} ラウンドから {found:,} 例を見つけました。",
)
TOO_FEW = Phrase(
    "Found only {found:,} of the {wanted:,} asked for, in {deals:,} {deals:deal|deals}.",
    "{deals:,} ラウンドを調べましたが、{wanted:,} 例のうち {found:,} 例しか見つかりませんでした。",
)
NONE_FOUND = Phrase(
    "Found 0 of the {wanted:,} asked for, in {deals:,} {deals:deal|deals}.",
    "{deals:,} ラウンドを調べましたが、{wanted:,} 件の指定に対して、見つかった例は 0 件でした。",
)
LOOK_FURTHER = Phrase(
    "Loosen the condition, or raise --deals.", "条件をゆるめるか、--deals を増やしてください。"
)
PASSED_OVER = Phrase(
    "Passed over {count:,} that fit, where advise does not find the bot's choice clearly best.",
    "条件には合っても、ボットの選択が advise ではっきり最善とならなかった {count:,} 例は除きました。",
)


def setting_of(example: Example) -> str:
    """Say the trump, the turn-up and the seat."""
    record = example.record
    turn_up = [] if record.turn_up is None else [TURN_UP(card=card_text(record.turn_up))]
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
    return [
        held,
        *([SHOWN(hand=hand_text(record.hands[holder] & ~record.laid[holder]))] if premium == REVEAL else []),
    ]


def play_lines(example: Example, search: ExampleSearch) -> list[str]:
    """Say how the hand was bid and how it fared."""
    verdict = VERDICTS[(example.tricks >= example.bid) + (example.tricks > example.bid)]()
    lead = [LED(card=card_text(example.record.play[0]))] if search.is_about_lead else []
    result = RESULT(tricks=example.tricks, verdict=verdict, points=example.points)
    return [bid_line(example), *defence_lines(example), *lead, result]


def summary_of(search: ExampleSearch) -> list[str]:
    """Say how the condition was understood, and how many examples were found."""
    found = len(search.found)
    outcome = FOUND if found == search.wanted else TOO_FEW if found else NONE_FOUND
    return [
        condition_text(search.condition),
        outcome(found=found, wanted=search.wanted, deals=search.deals),
        *([PASSED_OVER(count=search.passed_over)] if search.passed_over else []),
        *([LOOK_FURTHER()] if found < search.wanted else []),
    ]
