"""The figure of a comparison: a pair of bars for each measure."""

from matplotlib.figure import Figure

from analyzer.bots.provenance import footer_text, plain_bot_name
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, MARGIN_EXPLAINED, SEAT_NAMES, capitalised
from analyzer.common.version import VERSION
from analyzer.drawing.bars import BarPanel, BarRow, bar_figure
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.study.comparison import wording
from analyzer.study.comparison.comparison import ANY_TRUMP, MEASURES, Comparison

DECLARES, REVEALS = CALL_NAMES[DECLARE], CALL_NAMES[REVEAL]
# By heading, each panel's measures and their labels
OVERVIEW = {
    Phrase("How often the bid is made"): {
        "made": Phrase("ordinary bid"),
        "declare-made": DECLARES,
        "reveal-made": REVEALS,
    },
    Phrase("Share of hands that call"): {"declare-rate": DECLARES, "reveal-rate": REVEALS},
    Phrase("Margin in a deal"): {f"seat-{seat}-margin": name for seat, name in enumerate(SEAT_NAMES, 1)},
    Phrase("Length of a game"): {"game-length": Phrase("deals")},
    Phrase("Win rate"): {"first-dealer-wins": Phrase("first dealer"), "skill": Phrase("stronger player")},
}


def figure_text(comparison: Comparison, version: str = VERSION) -> FigureText:
    footer = footer_text(
        deals=comparison.deals,
        rules=" / ".join(map(wording.side_name, comparison.sides)),
        bots=plain_bot_name(comparison.bot),
        weights=comparison.weights,
        seed=comparison.seed,
        version=version,
    )
    return FigureText(
        wording.TITLE(), notes=[MARGIN_EXPLAINED(), *wording.match_notes(comparison)], footer=footer
    )


def comparison_figure(
    comparison: Comparison, text: FigureText, options: FigureOptions, *, by_trump: bool = False
) -> Figure:
    """Draw the measures over all trumps, or else those that there are for each trump."""
    rows, panels = comparison.rows, []
    if by_trump:
        text = text._replace(notes=())
        for name in MEASURES:
            found = [row for row in rows if row.measure == name and row.trump != ANY_TRUMP]
            bars = [BarRow(wording.trump_label(row.trump), [row.a, row.b]) for row in found]
            panels.append(BarPanel(bars, Unit.RATE, wording.measure_name(name), _kind(name)))
    else:
        overall = {row.measure: [row.a, row.b] for row in rows if row.trump == ANY_TRUMP}
        for heading, labels in OVERVIEW.items():
            bars = [BarRow(capitalised(labels[name]()), overall[name]) for name in labels if name in overall]
            first = next(iter(labels))
            panels.append(BarPanel(bars, MEASURES[first].unit, heading(), _kind(first)))
    series = [capitalised(wording.side_name(rules)) for rules in comparison.sides]
    return bar_figure(text, [panel for panel in panels if panel.rows], options, series=series)


def _kind(measure: str) -> str:
    """Calls are far rarer than successes, so they need a scale of their own."""
    return measure if measure.endswith("-rate") else ""
