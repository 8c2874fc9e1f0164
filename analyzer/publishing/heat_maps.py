"""Heat maps by bid and trump, and the success maps that are saved with a run."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analyzer.files.csv_writing import BOM
from analyzer.files.writing import atomic_writer, write_text
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import BIDS, NO_TRUMP
from analyzer.game.names import PREMIUM_CODES, TRUMP_CODES, TRUMP_ORDER, trump_code, trump_text
from analyzer.publishing import style
from analyzer.publishing.numbers import interval_text, percent, short_count
from analyzer.publishing.run_files import map_paths
from analyzer.publishing.run_text import rules_text, table_text
from analyzer.running.tallies import Tallies
from analyzer.studies.pooling import pool
from analyzer.studies.simulate import Run
from analyzer.studies.statistics import THIN
from analyzer.text.phrases import Phrase
from analyzer.text.words import MADE, TRUMP

SYMBOL_POINTS, FIGURE_POINTS, DETAIL_POINTS = 17, 11.5, 7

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
NO_TRUMP_LABEL = Phrase("none", "なし")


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
    axes: Axes,
    cells: pd.DataFrame,
    measure: str,
    colours: ScalarMappable,
    words: Callable[[Any], tuple[str, str]],
) -> None:
    """`cells` has trump, bid, hands, thin and `measure`. `words(row)` gives a figure and its interval."""
    for cell in cells.itertuples():
        _draw_cell(axes, cell, colours.to_rgba(getattr(cell, measure)), words)
    axes.set(xlim=(-0.5, BIDS - 0.5), ylim=(len(TRUMP_ORDER) - 0.5, -0.5), xlabel=BID_AXIS(), ylabel=TRUMP())
    axes.set_xticks(range(BIDS))
    axes.set_yticks(
        range(len(TRUMP_ORDER)), [trump_text(suit) for suit in TRUMP_ORDER[:-1]] + [NO_TRUMP_LABEL()]
    )
    for label, trump in zip(axes.get_yticklabels(), TRUMP_ORDER, strict=True):
        label.set(
            color=style.SUIT_COLOURS[trump], size=style.TEXT_POINTS if trump == NO_TRUMP else SYMBOL_POINTS
        )
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)


def _draw_cell(axes: Axes, cell: Any, colour: Any, words: Callable[[Any], tuple[str, str]]) -> None:
    x, y = cell.bid, TRUMP_ORDER.index(TRUMP_CODES.index(cell.trump))
    corner, face = (x - 0.48, y - 0.48), style.EMPTY if cell.thin else colour
    hatch = style.THIN_HATCH if cell.thin and cell.hands else None
    axes.add_patch(
        Rectangle(corner, 0.96, 0.96, facecolor=face, hatch=hatch, edgecolor=style.FAINT, linewidth=0)
    )
    centred: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
    if not cell.hands:
        axes.text(x, y, "–", color=style.MUTED, **centred)
        return
    figure, interval = words(cell)
    ink, points = (style.MUTED, style.SMALL_POINTS) if cell.thin else (style.ink_on(colour), FIGURE_POINTS)
    axes.text(x, y - 0.2, figure + "*" * cell.thin, color=ink, size=points, **centred)
    axes.text(x, y + 0.08, interval, color=ink, size=DETAIL_POINTS, **centred)
    axes.text(x, y + 0.28, short_count(cell.hands), color=ink, size=DETAIL_POINTS, **centred)


def success_map(
    cells: pd.DataFrame, title: str, subtitle: str, footer: str, size: style.Size = style.BLOG_SIZE
) -> Figure:
    """Of a frame such as `success_frame` gives."""
    sure = cells.loc[~cells["thin"], "made"]
    low, high = (
        (np.floor(10 * sure.min()) / 10, np.ceil(10 * sure.max()) / 10) if sure.nunique() > 1 else (0, 1)
    )
    colours = ScalarMappable(Normalize(low, high), style.RATE_COLOURS)
    with style.house_style():
        figure = style.new_figure(title, subtitle, footer, notes=[CELL_EXPLAINED(thin=THIN)], size=size)
        axes = figure.subplots()
        draw_heat_map(axes, cells, "made", colours, _rate_words)
        key = figure.colorbar(colours, ax=axes, aspect=32, pad=0.015, format=PercentFormatter(1, decimals=0))
        key.set_ticks(MaxNLocator(6, steps=[1, 2, 5, 10]))
        key.set_label(MADE())
        key.ax.tick_params(length=0, labelsize=style.SMALL_POINTS)
        key.ax.spines[:].set_visible(False)
    return figure


def _rate_words(cell: Any) -> tuple[str, str]:
    places = int(cell.made_high - cell.made_low < 0.02)
    return f"{percent(cell.made, 0)}%", interval_text(cell.made_low, cell.made_high, places)


def run_footer(run: Run) -> str:
    plan = run.plan
    return style.footer_text(
        deals=run.deals,
        rules=rules_text(plan),
        bots=table_text(plan),
        weights=plan.weights,
        seed=plan.seed,
        version=plan.version,
    )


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
        figure = success_map(cells, TITLES[premium](), run_subtitle(run, premium), run_footer(run))
        picture, sheet = map_paths(folder, premium)
        with atomic_writer(picture, binary=True) as file:
            file.write(style.figure_bytes(figure, "png"))
        write_text(sheet, BOM + cells.to_csv(index=False, lineterminator="\n", float_format="%.6f"))
