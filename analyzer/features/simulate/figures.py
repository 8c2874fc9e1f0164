"""The success maps that are saved with a run."""

import gc
from collections.abc import Sequence
from pathlib import Path

from analyzer.analysis.simulation.pooling import pool
from analyzer.analysis.simulation.run import Run
from analyzer.common.files.csv_writing import frame_csv
from analyzer.common.files.writing import write_text
from analyzer.common.language import Phrase
from analyzer.game.auction import PASS
from analyzer.output.drawing import style
from analyzer.output.drawing.success_maps import (
    CHOSEN_HANDS,
    FORCED_HANDS,
    NEVER,
    ORDINARY_HANDS,
    TITLES,
    success_frame,
    success_map,
)
from analyzer.output.numbers import interval_text, percent
from analyzer.output.run_wording import plan_footer

OVERALL = Phrase(
    "{hands}: {made}% made in all ({range}%), of {count:,}.",
    "{hands}。全体では {count:,} 回中 {made}% が成功（{range}%）。",
)


def run_subtitle(run: Run, premium: int) -> str:
    """Which hands these are, and how they fared in all."""
    total = pool(run.tallies, premium)
    if not total.hands:
        return NEVER()
    hands = ORDINARY_HANDS if premium == PASS else FORCED_HANDS if run.plan.force else CHOSEN_HANDS
    span = interval_text(total.made_low, total.made_high)
    return OVERALL(hands=hands(), made=percent(total.made.value), range=span, count=total.hands)


def save_heat_maps(run: Run, paths: Sequence[tuple[Path, Path]]) -> None:
    """`paths` holds a picture and a CSV file for each of no premium, declare and reveal."""
    for premium, (picture, sheet) in enumerate(paths):
        gc.collect()  # a figure is full of cycles, and would stay in memory beside the next
        cells = success_frame(run.tallies, premium)
        figure = success_map(
            cells, TITLES[premium](), run_subtitle(run, premium), plan_footer(run.plan, run.deals)
        )
        style.save_figure(figure, picture)
        write_text(sheet, frame_csv(cells))
