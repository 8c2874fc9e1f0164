"""The success maps that are saved with a run, and the CSV files behind them."""

import gc
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from analyzer.common.files.csv_writing import frame_csv
from analyzer.common.files.writing import write_text
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.style import save_figure
from analyzer.game.cards import BIDS
from analyzer.game.names import PREMIUM_CODES, TRUMP_ORDER, trump_code
from analyzer.game.rules_writing import rules_column
from analyzer.study.simulation.pooling import Pool, pool
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.success_maps import made_rate, success_figure, tallies_text
from analyzer.study.simulation.tallies import ATTEMPTS, Tallies
from analyzer.study.simulation.wording import figure_footer


def save_heat_maps(run: Run, paths: Sequence[tuple[Path, Path]]) -> None:
    """Write the maps. `paths` holds a picture and a CSV file for each of no premium, declare and reveal."""
    for premium, (picture, sheet) in enumerate(paths):
        gc.collect()  # a figure is full of cycles, and would stay in memory beside the next
        save_figure(success_map(run, premium), picture)
        write_text(sheet, success_csv(run, premium))


def success_map(run: Run, premium: int, options: FigureOptions = DEFAULT_OPTIONS) -> Figure:
    text = tallies_text(run.tallies, run.plan, premium)._replace(footer=figure_footer(run.plan, run.deals))
    return success_figure(partial(made_rate, run.tallies.attempts, premium), text, options)


def success_csv(run: Run, premium: int) -> str:
    return frame_csv(success_frame(run.tallies, premium), **rules_column(run.plan.rules))


def success_frame(tallies: Tallies, premium: int) -> pd.DataFrame:
    """Return a row for each cell: its figures for every hand, and then for the attempts that are drawn."""
    groups = {"": tallies} if tallies.hopeless_count is None else {"": tallies, ATTEMPTS: tallies.attempts}
    return pd.DataFrame(
        {"premium": PREMIUM_CODES[premium], "trump": trump_code(trump), "bid": bid}
        | {
            prefix + name: value
            for prefix, hands in groups.items()
            for name, value in _columns(pool(hands, premium, bid=bid, trump=trump)).items()
        }
        for trump in TRUMP_ORDER
        for bid in range(BIDS)
    )


def _columns(cell: Pool) -> dict[str, Any]:
    return {
        "hands": cell.hands,
        "made_count": cell.made_count,
        "made": cell.made.value,
        "made_low": cell.made_low,
        "made_high": cell.made_high,
        "margin": cell.margin.value,
        "margin_se": cell.margin.se,
        "thin": cell.is_thin,
    }
