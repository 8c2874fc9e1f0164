"""A picture is a figure before it is drawn: its words, the table behind it, and how to draw it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import isnan
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from analyzer.common.language import Phrase
from analyzer.drawing.bars import BarPanel, BarRow, bar_figure
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.heat_maps import Grid, heat_map_figure
from analyzer.drawing.lines import line_figure
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import NO_READING, Reading, Unit

COLUMNS = ["panel", "series", "x", "value", "low", "high", "hands", "thin"]
ALONE = ""  # the name of a figure's only panel or only series

GAINS_ARE_MARGIN = Phrase("In points of margin: your score less the opponents' mean.")
ONLY_DESCRIBES = Phrase("This describes how the bots play. It does not test what is best.")


class Picture(NamedTuple):
    text: FigureText  # with no footer, unless the report's usual one would be wrong
    frame: pd.DataFrame
    draw: Callable[[FigureText, FigureOptions], Figure]
    bots: Sequence[str] = ()  # if they are not the report's own

    @property
    def is_thin(self) -> bool:
        """Whether it has too little that can be relied on to be worth showing."""
        return (~self.frame["thin"].astype(bool)).sum() < 2


class Point(NamedTuple):
    """One bar, cell or point of a line. Its `x`, `series` and `panel` are the codes that the CSV has."""

    x: Hashable
    reading: Reading
    series: str = ALONE
    panel: str = ALONE


class Panel(NamedTuple):
    unit: Unit
    heading: str = ""
    label: Callable[[Any], str] = str  # of an `x`
    places: int | None = None


def frame_of(points: Iterable[Point]) -> pd.DataFrame:
    rows = [
        (point.panel, point.series, point.x, *point.reading, point.reading.is_thin)
        for point in points
        if not isnan(point.reading.value)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def bar_picture(
    text: FigureText, points: Sequence[Point], panels: Panel | Mapping[str, Panel], *, by_bid: bool = False
) -> Picture:
    """Make a bar of each point. If `by_bid`, each `x` is a bid, and the writer may leave some out."""
    named = {ALONE: panels} if isinstance(panels, Panel) else panels

    def draw(text: FigureText, options: FigureOptions) -> Figure:
        shown = [point for point in points if not by_bid or point.x in options.bids]
        bars = [
            BarPanel(
                [BarRow(panel.label(each.x), [each.reading]) for each in shown if each.panel == name],
                panel.unit,
                panel.heading,
                places=panel.places,
            )
            for name, panel in named.items()
        ]
        return bar_figure(text, bars, options)

    return Picture(text, frame_of(points), draw)


def line_picture(
    text: FigureText, points: Sequence[Point], series: Mapping[str, str], unit: Unit, **settings: Any
) -> Picture:
    """Make a line of each series named. Points of other series and of named panels are only in the table."""
    lines: dict[str, Any] = {
        words: [(each.x, each.reading) for each in points if (each.series, each.panel) == (name, ALONE)]
        for name, words in series.items()
    }
    return Picture(
        text, frame_of(points), lambda text, options: line_figure(text, lines, unit, options, **settings)
    )


class Axis(NamedTuple):
    """The rows or the columns of a heat map: their name, and their labels by code."""

    name: str
    labels: Mapping[Any, str]


def grid_picture(
    text: FigureText,
    points: Sequence[Point],
    rows: Axis,
    columns: Axis,
    unit: Unit,
    panels: Mapping[str, str] = {ALONE: ""},
    **settings: Any,
) -> Picture:
    """Make a heat map of each panel, with a row for each `series` that it has and a column for each `x`."""
    cells = {(point.panel, point.series, point.x): point.reading for point in points}
    grids = []
    for panel, heading in panels.items():
        codes = [row for row in rows.labels if any(key[:2] == (panel, row) for key in cells)]
        readings = [[cells.get((panel, row, x), NO_READING) for x in columns.labels] for row in codes]
        labels = [rows.labels[row] for row in codes]
        grids.append(Grid(rows.name, labels, columns.name, list(columns.labels.values()), readings, heading))
    return Picture(
        text, frame_of(points), lambda text, options: heat_map_figure(text, grids, unit, options, **settings)
    )
