"""What an article is made of. All their strings are plain text: the templates escape them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from analyzer.features.report.experiments.estimates import Reading
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.wording import parts_of


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small print


class TableBlock(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


class Point(NamedTuple):
    lead: str  # in bold
    text: str


class Points(NamedTuple):
    items: Sequence[Point]


class Heading(NamedTuple):
    text: str
    verdict: str = ""
    mark: str = ""  # the verdict's name in the style sheet


class Shown(NamedTuple):
    name: str  # of a figure


class Note(NamedTuple):
    text: str


class Command(NamedTuple):
    text: str


Block: TypeAlias = str | TableBlock | Points | Heading | Shown | Note | Command


class Section(NamedTuple):
    anchor: str
    title: str
    blocks: Sequence[Block]


def cell_of(reading: Reading, unit: Unit) -> Cell:
    return Cell(*parts_of(reading, unit))
