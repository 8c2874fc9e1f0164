"""An example deal in the terminal: the three hands, and both lines of play side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import coloured, paragraph, section, shortened
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.drawing.example import SHOW_ME, LineOfPlay, ShownCard, ShownExample, shown_example
from analyzer.game.record import Record
from analyzer.ranking.reasons import Comparison

LETTERS, PARTING_MARK, NAME_CELLS = "AB", "<<", 8

KEY = Phrase("> led the trick, and the card in brackets won it.")
ENDING = Phrase("{letter}. {choice}: {verdict}.")


def example_blocks(view: Record, comparison: Comparison | None) -> Iterator[RenderableType]:
    """Yield nothing if the comparison has no example."""
    if not (example := shown_example(view, comparison)):
        return
    yield from section([SHOW_ME(), example.how_often], "bold")
    for letter, line in zip(LETTERS, example.lines, strict=True):
        yield paragraph(ENDING(letter=letter, choice=line.choice, verdict=line.verdict), "bold")
        yield from (_hands_table(line), "")
    yield _tricks_table(example)
    mark = f" {PARTING_MARK}" if example.parting_trick else ""
    yield from section([KEY(), example.parting + mark])


def _hands_table(line: LineOfPlay) -> Table:
    table = compact_table([terms.PLAYER(), _("Cards kept"), terms.BID_CARDS(), ""], [])
    for hand in line.hands:
        table.add_row(shortened(hand.name, NAME_CELLS), _by_suit(hand.kept), _by_suit(hand.laid), hand.result)
    return table


def _tricks_table(example: ShownExample) -> Table:
    names = [shortened(hand.name, NAME_CELLS) for hand in example.lines[0].hands]
    table = compact_table(
        [_("Trick"), *(each for letter in LETTERS for each in (f" {letter}", *names)), ""], []
    )
    for number, tricks in enumerate(zip(*(line.tricks for line in example.lines), strict=True), start=1):
        cells = (cell for trick in tricks for cell in (Text(""), *map(_played, trick)))
        table.add_row(str(number), *cells, PARTING_MARK if number == example.parting_trick else "")
    return table


def _played(card: ShownCard) -> Text:
    return coloured((">" if card.leads else " ") + (f"[{card.text}]" if card.wins else f" {card.text}"))


def _by_suit(cards: Sequence[ShownCard]) -> Text:
    suits = groupby(cards, lambda card: card.suit)
    return coloured(" ".join(suit + "".join(card.rank for card in same) for suit, same in suits))
