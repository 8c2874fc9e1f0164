"""A report's folder: drawing its files, and putting them in place all together."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.files.csv_writing import frame_csv
from analyzer.common.files.manifest import OwnedFolder
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.features.report.article.pages import INDEX, KINDS, Caption, figure_path, page_names, pages
from analyzer.features.report.experiments.data_file import DATA_FILE, data_bytes
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import RUN
from analyzer.features.report.figures.catalogue import FIGURES, figures_in
from analyzer.features.report.figures.pictures import drawn
from analyzer.output.drawing import style

MANIFEST = "report-files.json"

HAS_A_REPORT = Phrase(
    "{path} holds a whole report, whose page would no longer match this figure; choose another folder",
    "{path} にはレポート一式があり、この図を入れるとページと食い違います。別のフォルダーを指定してください",
)


def file_names(only: Sequence[str], evidence: Evidence | None = None) -> list[str]:
    """Of the figures named, or with none of a whole report."""
    figures = only or (figures_in(evidence) if evidence else FIGURES)
    names = [figure_path(name, kind) for name in figures for kind in KINDS]
    if only:
        return names
    return names + page_names(evidence) + [DATA_FILE] * (evidence is None or not evidence.has(RUN))


def report_folder(
    path: Path, only: Sequence[str] = (), evidence: Evidence | None = None, *, overwrite: bool = False
) -> OwnedFolder:
    """Refuses now what would go wrong after the long work."""
    folder = OwnedFolder(path, MANIFEST, file_names(()), overwrite)
    if only and INDEX in folder.written() and (path / INDEX).exists():
        raise BadInput(HAS_A_REPORT(path=printable(str(path))))
    folder.check(file_names(only, evidence))
    return folder


def write_report(
    folder: OwnedFolder,
    evidence: Evidence,
    only: Sequence[str] = (),
    size: style.Size = style.BLOG_SIZE,
    *,
    progress: Progress | None = None,
) -> None:
    """Draw everything in memory, and only then replace the folder's files."""
    names, captions, files = only or figures_in(evidence), dict[str, Caption](), dict[str, bytes]()
    for name in names:
        captions[name], contents = _draw(evidence, size, name)
        files |= {figure_path(name, kind): content for kind, content in contents.items()}
        if progress:
            progress(len(captions), len(names))
    if not only:
        files |= {name: text.encode("utf-8") for name, text in pages(evidence, captions, size).items()}
        if not evidence.has(RUN):
            files[DATA_FILE] = data_bytes(evidence)
    folder.replace(files, keep_others=bool(only))


def _draw(evidence: Evidence, size: style.Size, name: str) -> tuple[Caption, dict[str, bytes]]:
    picture = FIGURES[name].picture(evidence)
    figure = drawn(picture, evidence, FIGURES[name].needs[0], size)
    png = _small_png(figure, size.dpi)
    figure.set_layout_engine(None)  # it is laid out now, and doing that again would double the time
    sheet = frame_csv(picture.frame)
    contents = {"png": png, "svg": style.figure_bytes(figure, "svg"), "csv": sheet.encode("utf-8")}
    return Caption(picture.title, picture.subtitle), contents


def _small_png(figure: Figure, dpi: int) -> bytes:
    """With a palette, which a chart's few colours allow: under half the bytes."""
    canvas, buffer = FigureCanvasAgg(figure), io.BytesIO()
    with style.house_style():
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.quantize(method=Image.Quantize.MEDIANCUT).save(buffer, "png", dpi=(dpi, dpi))
    return buffer.getvalue()
