"""An example hand in the article: its picture, its comment, and the command that checks it."""

from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.statistics import Estimate
from analyzer.common.terms import CALL_NAMES, NO_TRUMP_NAME, SEAT_NAMES, capitalised
from analyzer.drawing.canvas import GAP, FigureText, new_canvas
from analyzer.drawing.hands import (
    CARD_WIDTH,
    HAND_HEIGHT,
    HEADING_HEIGHT,
    TALLNESS,
    draw_card,
    draw_hand,
    hand_figure,
)
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.position import Position, position_of
from analyzer.drawing.readings import Unit
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP, bid_of
from analyzer.game.names import (
    CALL_CODES,
    card_code,
    card_codes,
    card_text,
    cards_text,
    hand_text,
    trump_code,
    trump_text,
)
from analyzer.game.record import Record, Stage
from analyzer.game.rules_writing import rules_line
from analyzer.game.wording import choice_text
from analyzer.study.report.article.blocks import Block, DrawnHand, ShellCommand
from analyzer.study.report.example_hands import EXAMPLES, worked_name
from analyzer.study.report.experiments.evidence import CheckedExample, Evidence
from analyzer.study.report.wording import exact_text, points_text, rate_text, sentences
from analyzer.study.trials.choice_trials import LEADER
from analyzer.study.trials.measuring import reading_of

MOST_PARTS = 12  # of the strategy
EXAMPLE_NAMES = ("declare", "borderline", "perfect", "parlett", *map(worked_name, range(1, MOST_PARTS + 1)))

LAY = Phrase("Lay {cards}, bid {bid} and {call}")
ON_LEAD, IN_SEAT = Phrase("{trump}, and you lead."), Phrase("{trump}, and you are in {seat}.")
AT_A_TRICK = Phrase("{trump}, trick {trick}. You bid {bid}, and have won {won}.")
AGAINST = Phrase("{seat} has {call} a bid of {bid}, and has won {won}.")
CALLED = (Phrase("passed"), Phrase("declared"), Phrase("revealed"))
YOURS = Phrase("Your hand")
LEAD, PLAY = Phrase("Lead the {card}"), Phrase("Play the {card}")
CHECKED = Phrase(
    "The example was checked with the command below, which plays each choice {samples:,} times. "
    "The choice shown gains {gain} on the one that it is compared with."
)


class ExampleBlocks(NamedTuple):
    shown: list[Block]
    details: list[Block]


def trump_words(trump: int) -> str:
    return capitalised(NO_TRUMP_NAME()) if trump == NO_TRUMP else _("{suit} trump", suit=trump_text(trump))


def checked_example(evidence: Evidence, name: str) -> CheckedExample | None:
    return evidence[EXAMPLES].get(name)


def example_blocks(evidence: Evidence, name: str, *comments: Phrase, **values: object) -> ExampleBlocks:
    """Return the named example's blocks, or none if no hand was found.

    The comments may use the fields `made`, `rival_made`, `gain`, `choice` and `rival`, besides `values`.
    """
    if (example := checked_example(evidence, name)) is None:
        return ExampleBlocks([], [])
    samples, stage = evidence.deals_of(EXAMPLES), example.view.stage
    write = cards_text if stage is Stage.BID else partial(choice_text, stage)
    values |= {
        "made": rate_text(example.made),
        "rival_made": rate_text(example.rival_made),
        "gain": points_text(example.gain),
        "choice": write(example.choice),
        "rival": write(example.rival),
    }
    words = sentences(*(comment(**values) for comment in comments))
    gain = exact_text(reading_of(Estimate(example.gain, example.gain_se), samples), Unit.SIGNED)
    details: list[Block] = [
        CHECKED(samples=samples, gain=gain),
        ShellCommand(advise_command(example, samples)),
    ]
    return ExampleBlocks([_drawn(name, example), words], details)


def drawn_bid(name: str, hand: int, trump: int, laid: int, call: int, seat: int = LEADER) -> DrawnHand:
    title = LAY(cards=cards_text(laid), bid=bid_of(laid), call=CALL_NAMES[call]())
    text = FigureText(
        title, (ON_LEAD if seat == LEADER else IN_SEAT)(trump=trump_words(trump), seat=SEAT_NAMES[seat]())
    )
    return DrawnHand(
        name, text, lambda text, options: hand_figure(text, hand, options, raised=laid), hand_text(hand)
    )


def _drawn(name: str, example: CheckedExample) -> DrawnHand:
    view, seat = example.view, example.view.turn
    if view.stage is not Stage.PLAY:
        laid, call = (
            (example.choice, example.call) if view.stage is Stage.BID else (view.laid[seat], example.choice)
        )
        return drawn_bid(name, view.hands[seat], view.trump, laid, call, seat)
    position = position_of(view, seat)
    own, holder = position.own, position.holder
    said = [
        AT_A_TRICK(
            trump=trump_words(view.trump), trick=position.current_trick.number, bid=own.bid, won=own.won
        )
    ]
    if holder:
        said.append(
            AGAINST(
                seat=capitalised(holder.name), call=CALLED[holder.premium](), bid=holder.bid, won=holder.won
            )
        )
    tricks = " / ".join(
        " ".join(card_text(each.card) for each in trick.cards) for trick in position.finished_tricks
    )
    text = FigureText(
        (PLAY if view.on_table else LEAD)(card=card_text(example.choice)),
        sentences(*said),
        keys=[
            _("You laid {cards}.", cards=cards_text(own.laid)),
            _("Earlier tricks: {tricks}", tricks=tricks) if tricks else "",
        ],
    )
    return DrawnHand(name, text, partial(_draw_turn, position, example.choice), hand_text(own.hand))


def _draw_turn(position: Position, choice: int, text: FigureText, options: FigureOptions) -> Figure:
    """Draw the hand with its choice raised, under any cards that are on the table."""
    played = position.current_trick.cards
    if not played:
        return hand_figure(text, position.own.hand, options, raised=1 << choice)
    table = 2 * HEADING_HEIGHT + TALLNESS * CARD_WIDTH + GAP
    with new_canvas(text, table + HAND_HEIGHT, options) as canvas:
        for place, each in enumerate(played):
            middle = canvas.width / 2 + (place - (len(played) - 1) / 2) * 1.5 * CARD_WIDTH
            canvas.text(middle, HEADING_HEIGHT / 2, capitalised(each.player.name), ha="center")
            draw_card(canvas, each.card, middle - CARD_WIDTH / 2, HEADING_HEIGHT)
        canvas.text(canvas.width / 2, table - HEADING_HEIGHT / 2, YOURS(), ha="center")
        draw_hand(canvas, position.own.hand, table, raised=1 << choice)
    return canvas.figure


def advise_command(example: CheckedExample, samples: int) -> str:
    """Write the command that asks `advise` the example's question. Card codes need no escaping in a shell."""
    view = example.view
    words = ["ninety-nine-sim advise", _typed(view.hands[view.turn]), "--trump", trump_code(view.trump)]
    words += ["--seat", str(view.turn + 1)]
    if view.stage is Stage.BID:
        for laid, call in ((example.choice, example.call), (example.rival, example.rival_call)):
            words += ["--lay", _typed(laid, CALL_CODES[call])]
    else:
        words += _position_flags(view)
    if not view.rules.is_classic:
        words += ["--rules", f'"{rules_line(view.rules)}"']
    return " ".join([*words, "--samples", str(samples)])


def _position_flags(view: Record) -> list[str]:
    _, holder, premium, _ = view.auction
    flags = ["--bid-cards", _typed(view.laid[view.turn])]
    if view.calls:
        flags += ["--calls", _typed(0, *(CALL_CODES[call] for call in view.calls))]
    if view.stage is Stage.PLAY and premium != PASS:
        flags += ["--shown", _typed(view.laid[holder])]
    if view.play:
        flags += ["--played", _typed(0, *map(card_code, view.play))]
    return flags


def _typed(cards: int, *words: str) -> str:
    return '"' + " ".join([*card_codes(cards), *words]) + '"'
