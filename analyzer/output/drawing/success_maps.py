"""Heat maps by bid and trump, and the success maps that are saved with a run."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, PercentFormatter

from analyzer.analysis.simulation.pooling import pool
from analyzer.analysis.simulation.tallies import Tallies
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import MADE, NONE, TRUMP
from analyzer.game.cards import BIDS
from analyzer.game.names import PREMIUM_CODES, TRUMP_CODES, TRUMP_ORDER, trump_code, trump_text
from analyzer.output.drawing import plots, style
from analyzer.output.numbers import interval_text, percent

TITLES = (
    Phrase("How often is an ordinary bid made?", "通常のビッドはどれくらい成功するか"),
    Phrase("How often does a declare succeed?", "デクレアはどれくらい成功するか"),
    Phrase("How often does a reveal succeed?", "リビールはどれくらい成功するか"),
)
ORDINARY_HANDS = Phrase("Hands that held no premium", "デクレアもリビールもしなかった手札")
CHOSEN_HANDS = Phrase("Hands on which the bots chose to make the call", "ボットが自分で選んで宣言した手札")
FORCED_HANDS = Phrase(
    "Every hand, good or bad, forced to make the call", "良し悪しにかかわらず宣言を強制した手札"
)
NEVER = Phrase("No deal of this run was played that way.", "この実行には、該当するラウンドがありません。")
CELL_EXPLAINED = Phrase(
    "Each cell: the rate, its 95% interval and the number of hands. "
    "* Hatched: under {thin} hands, too few to rely on.",
    "各マスは上から成功率、95%区間、回数。* 斜線のマスは{thin}回未満で、参考値です。",
)
BID_AXIS = Phrase("Bid (tricks)", "ビッド（トリック数）")


def success_frame(tallies: Tallies, premium: int) -> pd.DataFrame:
    """A row for each cell of the map."""
    cells = {
        (trump, bid): pool(tallies, premium, bid=bid, trump=trump)
        for trump in TRUMP_ORDER
        for bid in range(BIDS)
    }
    return pd.DataFrame(
        {
            "premium": PREMIUM_CODES[premium],
            "trump": trump_code(trump),
            "bid": bid,
            "hands": cell.hands,
            "made_count": cell.made_count,
            "made": cell.made.value,
            "made_low": cell.made_low,
            "made_high": cell.made_high,
            "margin": cell.margin.value,
            "margin_se": cell.margin.se,
            "thin": cell.is_thin,
        }
        for (trump, bid), cell in cells.items()
    )


def draw_heat_map(
    figure: Figure,
    cells: pd.DataFrame,
    measure: str,
    colours: ScalarMappable,
    words: Callable[[Any], tuple[str, str]],
    key_label: str,
    key_format: Formatter,
) -> None:
    """`cells` has trump, bid, hands, thin and `measure`. `words(row)` gives a figure and its interval."""
    axes = figure.subplots()
    cell: Any
    for cell in cells.itertuples():
        row = TRUMP_ORDER.index(TRUMP_CODES.index(cell.trump))
        plots.draw_cell(axes, cell.bid, row, cell, colours.to_rgba(getattr(cell, measure)), words)
    axes.set(xlim=(-0.5, BIDS - 0.5), ylim=(len(TRUMP_ORDER) - 0.5, -0.5), xlabel=BID_AXIS(), ylabel=TRUMP())
    axes.set_xticks(range(BIDS))
    axes.set_yticks(range(len(TRUMP_ORDER)), [trump_text(suit) for suit in TRUMP_ORDER[:-1]] + [NONE()])
    plots.mark_suits(axes.get_yticklabels())
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    plots.add_key(figure, axes, colours, key_label, key_format)


def success_map(
    cells: pd.DataFrame, title: str, subtitle: str, footer: str, size: style.Size = style.BLOG_SIZE
) -> Figure:
    """Of a frame such as `success_frame` gives."""
    colours = plots.rate_colours(cells.loc[~cells["thin"], "made"])
    with style.house_style():
        figure = style.new_figure(title, subtitle, footer, notes=[CELL_EXPLAINED(thin=THIN)], size=size)
        draw_heat_map(figure, cells, "made", colours, _rate_words, MADE(), PercentFormatter(1, decimals=0))
    return figure


def _rate_words(cell: Any) -> tuple[str, str]:
    places = int(cell.made_high - cell.made_low < 0.02)
    return f"{percent(cell.made, 0)}%", interval_text(cell.made_low, cell.made_high, places)
