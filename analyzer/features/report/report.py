"""A report from start to finish: check, measure, draw, and say where it is."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from analyzer.common.chunks import Progress
from analyzer.common.console import note
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.features.report.article.pages import FIGURE_FOLDER, INDEX
from analyzer.features.report.figures.catalogue import evidence_for, figure_name, figure_size
from analyzer.features.report.folder import report_folder, write_report

STEPS, DRAWINGS = Phrase("steps", "ステップ"), Phrase("figures", "枚の図")
DRAWING = Phrase(
    "Drawing {deals:,} deals, seed {seed}.", "{deals:,} ラウンド（シード {seed}）の図を描いています。"
)
WRITTEN = Phrase("Done. Open {path}", "完了しました。{path} を開いてください。")


def make_report(
    out: Path,
    progress_bar: Callable[[Phrase], AbstractContextManager[Progress]],
    *,
    source: Path | None,
    figures: Sequence[str],
    width: str | None,
    height: str | None,
    dpi: int | None,
    overwrite: bool,
    jobs: int | None,
    **settings: Any,
) -> None:
    only, size = list(dict.fromkeys(map(figure_name, figures))), figure_size(width, height, dpi)
    saved = evidence_for(only, source, jobs, **settings) if source else None
    folder = report_folder(out, only, saved, overwrite=overwrite)
    with progress_bar(STEPS) as progress:
        evidence = saved or evidence_for(only, None, jobs, progress, **settings)
    note(DRAWING(deals=evidence.deals, seed=evidence.plan.seed))
    with progress_bar(DRAWINGS) as progress:
        write_report(folder, evidence, only, size, progress=progress)
    note(WRITTEN(path=printable(str(out / (FIGURE_FOLDER if only else INDEX)))))
