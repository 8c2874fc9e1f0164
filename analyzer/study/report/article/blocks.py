"""What an article is made of. All its strings are plain text, which the templates escape."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.terms import HANDS
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Reading, Unit
from analyzer.study.report.wording import exact_text

TOO_FEW_DEALS = Phrase("Too few deals were played to give advice here.")


class Tip(NamedTuple):
    """A piece of advice in bold, and the reason for it."""

    advice: str
    reason: str = ""


class Tips(NamedTuple):
    items: Sequence[Tip]
    numbered: bool = False


class TextTable(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class NamedFigure(NamedTuple):
    name: str


class DrawnHand(NamedTuple):
    name: str  # of its files
    text: FigureText
    draw: Callable[[FigureText, FigureOptions], Figure]
    cards: str  # in words, for a reader who cannot see the picture


class ShellCommand(NamedTuple):
    text: str


Block: TypeAlias = str | Tips | TextTable | NamedFigure | DrawnHand | ShellCommand  # a str is a paragraph


class Section(NamedTuple):
    anchor: str
    title: str
    blocks: Sequence[Block]
    details: Sequence[Block] = ()  # methods, ranges and commands, which are folded away
    tip: Tip | None = None  # for the summary at the top of the article


def results_table(results: Iterable[tuple[str, Reading, Unit]]) -> TextTable:
    """List labelled readings with their 95% ranges and their counts."""
    rows = [(label, exact_text(reading, unit), f"{reading.hands:,}") for label, reading, unit in results]
    return TextTable([_("What was measured"), _("Result"), HANDS()], rows)
