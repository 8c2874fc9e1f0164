"""A report's folder: which files it holds, and drawing and writing them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.files.csv_writing import frame_csv
from analyzer.common.files.manifest import OwnedFolder
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.style import figure_bytes
from analyzer.game.rules_writing import rules_column, rules_sentence
from analyzer.study.report.article.blocks import DrawnHand
from analyzer.study.report.article.hands import EXAMPLE_NAMES
from analyzer.study.report.article.pages import (
    INDEX,
    KINDS,
    PICTURE_KINDS,
    Image,
    figure_path,
    hand_name,
    page_names,
    pages,
)
from analyzer.study.report.article.sections import sections
from analyzer.study.report.data_file import DATA_FILE, data_bytes
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.figures.catalogue import FIGURES, draw_with_footer, figures_in
from analyzer.study.report.old_formats import FORMER_FIGURES
from analyzer.study.report.wording import sentences

MANIFEST = "report-files.json"

HAS_A_REPORT = Phrase(
    "{path} holds a whole report, whose page would no longer match this figure; choose another folder"
)


def file_names(only: Sequence[str], evidence: Evidence | None = None) -> list[str]:
    """Return the files of the figures named, or with no names those that a whole report may have."""
    figures = only or (figures_in(evidence) if evidence else FIGURES)
    names = [figure_path(name, kind) for name in figures for kind in KINDS]
    if only:
        return names
    if evidence and evidence.is_run:
        return names + page_names(evidence)
    hands = [figure_path(hand_name(name), kind) for name in EXAMPLE_NAMES for kind in PICTURE_KINDS]
    return [*names, *hands, *page_names(evidence), DATA_FILE]


def report_folder(
    path: Path, only: Sequence[str] = (), evidence: Evidence | None = None, *, overwrite: bool = False
) -> OwnedFolder:
    """Check the folder, so that whatever would go wrong after the long work raises BadInput before it."""
    folder = OwnedFolder(path, MANIFEST, file_names(()) + file_names(FORMER_FIGURES), overwrite)
    if only and INDEX in folder.written() and (path / INDEX).exists():
        raise BadInput(HAS_A_REPORT(path=printable(str(path))))
    folder.check(file_names(only, evidence))
    return folder


def write_report(
    folder: OwnedFolder,
    evidence: Evidence,
    only: Sequence[str] = (),
    options: FigureOptions = DEFAULT_OPTIONS,
    progress: Progress | None = None,
) -> None:
    """Draw the figures named, or with no names the whole report, and only then replace the folder's files.

    The writer's title is that of the figures named, or of the whole article.
    """
    article, title = [] if only else sections(evidence), options.title
    options = options if only else replace(options, title=None)
    names = only or figures_in(evidence)
    hands = [block for section in article for block in section.blocks if isinstance(block, DrawnHand)]
    rules = evidence.plan.rules
    files, images = dict[str, bytes](), dict[str, Image]()

    def add(name: str, figure: Figure, title: str, description: str) -> None:
        files.update({figure_path(name, kind): figure_bytes(figure, kind) for kind in PICTURE_KINDS})
        images[name] = Image(title, description, *figure.canvas.get_width_height())
        if progress:
            progress(len(images), len(names) + len(hands))

    for name in names:
        picture = FIGURES[name].picture(evidence)
        add(
            name,
            draw_with_footer(name, picture, evidence, options),
            picture.text.title,
            picture.text.subtitle,
        )
        column = {} if "rules" in picture.frame else rules_column(rules)
        files[figure_path(name, "csv")] = frame_csv(picture.frame, **column).encode("utf-8")
    for hand in hands:
        text = (
            hand.text if rules.is_classic else hand.text._replace(footer=rules_sentence(rules.for_one_deal))
        )
        figure = hand.draw(text, replace(options, height=None, caption=None))
        add(hand_name(hand.name), figure, hand.text.title, sentences(hand.text.subtitle, hand.cards))
    if not only:
        files |= {
            name: text.encode("utf-8")
            for name, text in pages(evidence, article, images, options, title).items()
        }
        if not evidence.is_run:
            files[DATA_FILE] = data_bytes(evidence)
    folder.replace(files, keep_others=bool(only))
