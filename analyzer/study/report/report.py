"""A report from start to finish: check the request, measure, draw and write."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.study.report.article.pages import FIGURE_FOLDER, INDEX
from analyzer.study.report.figures.catalogue import evidence_for, figure_name
from analyzer.study.report.folder import report_folder, write_report

STEPS, MEASURING_STEPS = 1000, 800  # of the progress bar; the rest are for drawing


def make_report(
    out: Path,
    *,
    source: Path | None = None,
    figures: Sequence[str] = (),
    options: FigureOptions = DEFAULT_OPTIONS,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Path:
    """Write the report, or only the figures named, into `out` in the current language. Return what to open.

    It is drawn from the saved report or run in `source`, or else measured with the `settings` `deals`, `bot`,
    `rules` and `seed`. Raises `BadInput` for a bad setting, or for a user's file that would be replaced.
    """
    only = list(dict.fromkeys(map(figure_name, figures)))
    if not only and (options.scale or options.reference is not None):
        raise BadInput(
            _("--scale and --reference need --figure, since the report's figures have different units")
        )
    saved = evidence_for(only, source, jobs, **settings) if source else None
    folder = report_folder(out, only, saved, overwrite=overwrite)
    measured = 0 if saved else MEASURING_STEPS
    evidence = saved or evidence_for(only, None, jobs, _part_of(progress, 0, measured), **settings)
    write_report(folder, evidence, only, options, _part_of(progress, measured, STEPS))
    return out / (FIGURE_FOLDER if only else INDEX)


def _part_of(progress: Progress | None, first: int, last: int) -> Progress | None:
    return progress and (lambda done, total: progress(first + (last - first) * done // total, STEPS))
