"""Heat maps by bid and trump, and the success maps that are saved with a run."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, PercentFormatter

from analyzer.files.csv_writing import frame_csv
from analyzer.files.writing import write_text
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import BIDS
from analyzer.game.names import PREMIUM_CODES, TRUMP_CODES, TRUMP_ORDER, trump_code, trump_text
from analyzer.publishing.drawing import plots, style
from analyzer.publishing.numbers import interval_text, percent
from analyzer.publishing.simulation.folder import map_paths
from analyzer.publishing.simulation.words import plan_footer
from analyzer.running.tallies import Tallies
from analyzer.studies.simulation.pooling import pool
from analyzer.studies.simulation.simulate import Run
from analyzer.studies.statistics import THIN
from analyzer.text.phrases import Phrase
from analyzer.text.words import MADE, NONE, TRUMP

TITLES = (
    Phrase("How often is an ordinary bid made?", "通常のビッドはどれくらい成功するか"),
    Phrase("How often does a declare succeed?", "デクレアはどれくらい成功するか"),
    Phrase("How often does a reveal succeed?", "リビールはどれくらい成功するか"),
)
ORDINARY_HANDS = Phrase("Hands that held no premium", "デクレアもリビールもしなかった手札")
CHOSEN_HANDS = Phrase("Hands on which the bots chose to make the call", "ボットが自分で選んでコールした手札")
FORCED_HANDS = Phrase(
    "Every hand, good or bad, forced to make the call", "良し悪しにかかわらずコールを強制した手札"
)
OVERALL = Phrase(
    "{hands}: {made}% made in all ({range}%), of {count:,}.",
    "{hands}。全体では {count:,} 回中 {made}% が成功（{range}%）。",
)
NEVER = Phrase("No deal of this run was played that way.", "この実行には、該当するディールがありません。")
CELL_EXPLAINED = Phrase(
    "Each cell: the rate, its 95% interval and the number of hands. "
    "* Hatched: under {thin} hands, too few to rely on.",
    "各マスは上から成功率、95%信頼区間、回数。* 斜線のマスは{thin}回未満で、参考値です。",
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


def run_subtitle(run: Run, premium: int) -> str:
    """Which hands these are, and how they fared in all."""
    total = pool(run.tallies, premium)
    if not total.hands:
        return NEVER()
    hands = ORDINARY_HANDS if premium == PASS else FORCED_HANDS if run.plan.force else CHOSEN_HANDS
    span = interval_text(total.made_low, total.made_high)
    return OVERALL(hands=hands(), made=percent(total.made.value), range=span, count=total.hands)


def save_heat_maps(run: Run, folder: Path) -> None:
    for premium in range(CALLS):
        gc.collect()  # a figure is full of cycles, and would stay in memory beside the next
        cells = success_frame(run.tallies, premium)
        figure = success_map(
            cells, TITLES[premium](), run_subtitle(run, premium), plan_footer(run.plan, run.deals)
        )
        picture, sheet = map_paths(folder, premium)
        style.save_figure(figure, picture)
        write_text(sheet, frame_csv(cells))
