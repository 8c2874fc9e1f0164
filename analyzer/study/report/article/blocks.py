"""What an article is made of. All its strings are plain text, which the templates escape."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, HANDS
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.auction import PASS
from analyzer.game.scoring import Scoring, premium_points
from analyzer.study.report.wording import exact_text

TOO_FEW_DEALS = Phrase("Too few deals were played to give advice here.")


class Tip(NamedTuple):
    """A piece of advice in bold, and the reason for it."""

    advice: str
    reason: str = ""
    line: str = ""  # of the strategy's card


class Tips(NamedTuple):
    items: Sequence[Tip]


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


class CardLink:
    """The link to the strategy's card."""


class ShellCommand(NamedTuple):
    text: str


# A str is a paragraph.
Block: TypeAlias = str | Tips | TextTable | NamedFigure | DrawnHand | CardLink | ShellCommand


class Section(NamedTuple):
    anchor: str
    title: str
    blocks: Sequence[Block]
    details: Sequence[Block] = ()  # methods, ranges and commands, which are folded away
    headlines: Sequence[Tip] = ()  # for the summary at the top of the article


def why_no_advice(scoring: Scoring, *calls: int) -> str:
    """Explain a lack of hands with these calls. If one scores nothing, more deals would not help."""
    for call in calls:
        if call != PASS and not premium_points(scoring, call):
            return _(
                "A {call} scores nothing under these rules, so it is not worth making.",
                call=CALL_NAMES[call](),
            )
    return TOO_FEW_DEALS()


def results_table(results: Iterable[tuple[str, Reading, Unit]]) -> TextTable:
    """List labelled readings with their 95% ranges and their counts."""
    rows = [(label, exact_text(reading, unit), f"{reading.hands:,}") for label, reading, unit in results]
    return TextTable([_("What was measured"), _("Result"), HANDS()], rows)
