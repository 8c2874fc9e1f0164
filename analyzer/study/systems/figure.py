"""The figure of a system's price: a bar for the worth of each line."""

from matplotlib.figure import Figure

from analyzer.bots.provenance import footer_text, plain_bot_name
from analyzer.common.language import _
from analyzer.common.terms import MARGIN_EXPLAINED
from analyzer.drawing.bars import BarPanel, BarRow, bar_figure
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.readings import Unit
from analyzer.game.rules_writing import rules_text
from analyzer.study.systems import wording
from analyzer.study.systems.pricing import Price


def price_figure(price: Price, options: FigureOptions = DEFAULT_OPTIONS) -> Figure:
    footer = footer_text(
        deals=price.deals,
        rules=rules_text(price.rules),
        bots=plain_bot_name(price.opponents),
        weights=price.weights,
        seed=price.seed,
    )
    text = FigureText(wording.TITLE(), wording.finding(price), notes=[MARGIN_EXPLAINED()], footer=footer)
    rows = [BarRow(f"{each.line.number}. {each.line.text}", [each.worth]) for each in price.lines]
    return bar_figure(
        text,
        [BarPanel(rows, Unit.SIGNED, _("Margin a hand that is lost without the line"), places=2)],
        options,
    )
