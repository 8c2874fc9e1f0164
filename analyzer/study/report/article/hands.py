"""An example hand in the article: its picture, its comment, and the command that checks it."""

from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.statistics import Estimate
from analyzer.common.terms import CALL_NAMES, NO_TRUMP_NAME, SEAT_NAMES, capitalised
from analyzer.drawing.canvas import FigureText, new_canvas
from analyzer.drawing.hands import HAND_HEIGHT, HEADING_HEIGHT, draw_hand, hand_figure
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Unit
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import NO_TRUMP, bid_of
from analyzer.game.names import (
    CALL_CODES,
    card_codes,
    card_text,
    cards_text,
    hand_text,
    trump_code,
    trump_text,
)
from analyzer.game.record import Record, Stage
from analyzer.game.rules_writing import rules_line
from analyzer.ranking.ranker import DEFAULT_SAMPLES
from analyzer.study.report.article.blocks import Block, DrawnHand, ShellCommand
from analyzer.study.report.example_hands import EXAMPLES
from analyzer.study.report.experiments.evidence import CheckedExample, Evidence
from analyzer.study.report.wording import exact_text, points_text, rate_text, sentences
from analyzer.study.trials.choice_trials import LEADER
from analyzer.study.trials.measuring import reading_of

EXAMPLE_NAMES = (
    *("declare", "borderline", "reveal", "lay", "leads", "declare-defence", "reveal-defence"),
    *("crib", "perfect", "parlett"),
)

LAY = Phrase("Lay {cards}, bid {bid} and {call}")
TO_LEAD = Phrase("{trump}. You bid {bid}.")
AGAINST = Phrase("{seat} has {call}, showing {cards}: a bid of {bid}.")
CALLED = (Phrase("passed"), Phrase("declared"), Phrase("revealed"))
YOURS, THE_HOLDERS = Phrase("Your hand"), Phrase("The revealed hand")
LEAD = Phrase("Lead the {card}")
CHECKED = Phrase(
    "The example was checked with the command below, which plays each choice {samples:,} times. "
    "The choice shown gains {gain} on the one that it is compared with."
)


class ExampleBlocks(NamedTuple):
    shown: list[Block]
    details: list[Block]


def trump_words(trump: int) -> str:
    return capitalised(NO_TRUMP_NAME()) if trump == NO_TRUMP else _("{suit} trump", suit=trump_text(trump))


def example_of(evidence: Evidence, name: str) -> CheckedExample | None:
    return evidence[EXAMPLES].get(name)


def example_blocks(evidence: Evidence, name: str, comment: Phrase, **values: object) -> ExampleBlocks:
    """Return the named example's blocks, or none if no hand was found.

    The comment may use the fields `made`, `rival_made`, `gain`, `choice` and `rival`, besides `values`.
    """
    if (example := example_of(evidence, name)) is None:
        return ExampleBlocks([], [])
    samples, write = evidence.deals_of(EXAMPLES), cards_text if example.view.stage is Stage.BID else card_text
    words = comment(
        made=rate_text(example.made),
        rival_made=rate_text(example.rival_made),
        gain=points_text(example.gain),
        choice=write(example.choice),
        rival=write(example.rival),
        **values,
    )
    gain = exact_text(reading_of(Estimate(example.gain, example.gain_se), samples), Unit.SIGNED)
    details: list[Block] = [
        CHECKED(samples=samples, gain=gain),
        ShellCommand(advise_command(example, samples)),
    ]
    return ExampleBlocks([_drawn(name, example), words], details)


def drawn_bid(name: str, hand: int, trump: int, laid: int, call: int) -> DrawnHand:
    title = LAY(cards=cards_text(laid), bid=bid_of(laid), call=CALL_NAMES[call]())
    text = FigureText(title, _("{trump}, and you lead.", trump=trump_words(trump)))
    return DrawnHand(
        name, text, lambda text, options: hand_figure(text, hand, options, raised=laid), hand_text(hand)
    )


def _drawn(name: str, example: CheckedExample) -> DrawnHand:
    view = example.view
    if view.stage is Stage.BID:
        return drawn_bid(name, view.hands[LEADER], view.trump, example.choice, example.call)
    kept, (_, holder, premium, _) = view.hands[LEADER] & ~view.laid[LEADER], view.auction
    situation = TO_LEAD(trump=trump_words(view.trump), bid=bid_of(view.laid[LEADER]))
    if premium != PASS:
        seat, shown = capitalised(SEAT_NAMES[holder]()), view.laid[holder]
        situation = sentences(
            situation, AGAINST(seat=seat, call=CALLED[premium](), cards=cards_text(shown), bid=bid_of(shown))
        )
    text = FigureText(LEAD(card=card_text(example.choice)), situation)
    if premium == REVEAL:
        revealed = view.hands[holder] & ~view.laid[holder]
        draw = partial(_draw_against_reveal, kept, 1 << example.choice, revealed)
        return DrawnHand(name, text, draw, f"{hand_text(kept)} / {hand_text(revealed)}")
    raised = 1 << example.choice
    return DrawnHand(
        name, text, lambda text, options: hand_figure(text, kept, options, raised=raised), hand_text(kept)
    )


def _draw_against_reveal(
    kept: int, lead: int, revealed: int, text: FigureText, options: FigureOptions
) -> Figure:
    height = HEADING_HEIGHT + HAND_HEIGHT
    with new_canvas(text, 2 * height, options) as canvas:
        for top, heading, hand in ((0, THE_HOLDERS, revealed), (height, YOURS, kept)):
            canvas.text(0, top + HEADING_HEIGHT / 2, heading())
            draw_hand(canvas, hand, top + HEADING_HEIGHT, raised=lead)
    return canvas.figure


def advise_command(example: CheckedExample, samples: int) -> str:
    """Write the command that asks `advise` the example's question. Card codes need no escaping in a shell."""
    view = example.view
    words = [
        "ninety-nine-sim advise",
        _typed(view.hands[LEADER]),
        "--trump",
        trump_code(view.trump),
        "--seat 1",
    ]
    if view.stage is Stage.BID:
        for laid, call in ((example.choice, example.call), (example.rival, example.rival_call)):
            words += ["--lay", _typed(laid, CALL_CODES[call])]
    else:
        words += _position_flags(view)
    if not view.rules.is_classic:
        words += ["--rules", f'"{rules_line(view.rules)}"']
    if samples != DEFAULT_SAMPLES:
        words += ["--samples", str(samples)]
    return " ".join(words)


def _position_flags(view: Record) -> list[str]:
    _, holder, premium, _ = view.auction
    flags = [
        "--bid-cards",
        _typed(view.laid[LEADER]),
        "--calls",
        _typed(0, *(CALL_CODES[call] for call in view.calls)),
    ]
    if premium != PASS:
        flags += ["--shown", _typed(view.laid[holder])]
    if premium == REVEAL:
        flags += ["--shown-hand", _typed(view.hands[holder] & ~view.laid[holder])]
    return flags


def _typed(cards: int, *words: str) -> str:
    return '"' + " ".join([*card_codes(cards), *words]) + '"'
