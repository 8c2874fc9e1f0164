"""Bars, dots and lines with their intervals, in panels side by side, from one shape of table."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from math import isnan
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.features.report.experiments.estimates import Reading
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.pictures import Picture
from analyzer.features.report.wording import TOO_FEW, number_text, sentences, value_text
from analyzer.output.drawing import style

COLUMNS = ["panel", "series", "x", "value", "low", "high", "hands", "thin"]
MARKERS = "osD"  # by series, so that colour is never the only sign
BACKING = {"facecolor": style.PAPER, "linewidth": 0, "pad": 0.5}  # keeps grid lines out of a figure
ALONE = ""  # the name of a panel or series that has no fellows

INTERVALS = Phrase("Whiskers and bands show 95% intervals.", "ひげと帯は95%区間です。")
THIN_MARKED = Phrase(
    " * Hollow or hatched: under {thin} cases, too few to rely on.",
    "* 白抜きと斜線は{thin}回未満で、参考値です。",
)


class Point(NamedTuple):
    x: Hashable
    reading: Reading
    series: str = ALONE
    panel: str = ALONE


class Panel(NamedTuple):
    draw: Callable[[Axes, pd.DataFrame, "Panel"], None]
    unit: Unit
    measure: str  # the title of the axis of values
    across: str = ""  # the title of the other axis
    label: Callable[[Any], str] = str  # of an `x`
    heading: str = ""
    series: Mapping[str, str] = {ALONE: ALONE}  # names, with their words
    places: int = 1  # of the figures written beside the marks
    bare: bool = False  # whether they go without their unit, for want of room
    finish: Callable[[Axes], object] | None = None


def plot(
    title: str,
    subtitle: str,
    points: Iterable[Point],
    panels: Panel | Mapping[str, Panel],
    *,
    notes: Sequence[str] = (),
    shared: bool = False,
) -> Picture:
    """If `shared`, the panels have one scale, or one list of rows."""
    rows = [
        (point.panel, point.series, point.x, *point.reading, point.reading.is_thin)
        for point in points
        if not isnan(point.reading.value)
    ]
    frame = pd.DataFrame(rows, columns=COLUMNS)
    intervals = INTERVALS() + THIN_MARKED(thin=THIN) * bool(frame["thin"].any())
    paint = partial(_paint, {ALONE: panels} if isinstance(panels, Panel) else panels, shared)
    return Picture(title, subtitle, frame, paint, [sentences(*notes, intervals)])


def _paint(
    panels: Mapping[str, Panel], shared: bool, picture: Picture, footer: str, size: style.Size
) -> Figure:
    figure = picture.blank_figure(footer, size)
    frames = [picture.frame[picture.frame["panel"] == name] for name in panels]
    # Bars are equally wide in every panel.
    widths = [
        1 + len(frame) * (each.draw is bars) for frame, each in zip(frames, panels.values(), strict=True)
    ]
    row = figure.subplots(1, len(panels), sharey=shared, squeeze=False, width_ratios=widths)[0]
    for axes, frame, panel in zip(row, frames, panels.values(), strict=True):
        panel.draw(axes, frame, panel)
        axes.set_title(panel.heading)
        if frame.empty:
            axes.text(
                0.5, 0.6, TOO_FEW(), color=style.MUTED, ha="center", bbox=BACKING, transform=axes.transAxes
            )
        if panel.finish:
            panel.finish(axes)
        if picture.frame.empty:
            axes.set(xticks=[], yticks=[])
    if len(panel.series) > 1 and not picture.frame.empty:
        row[0].legend(loc="best")
    for axes in row[1:] if shared else ():
        axes.set_ylabel("")
    return figure


def bars(axes: Axes, frame: pd.DataFrame, panel: Panel) -> None:
    """One series. The figures are written at the bars' ends."""
    for place, row in enumerate(_rows(frame)):
        colour = style.BLUE if row.value >= 0 else style.ORANGE
        face, hatch = (style.EMPTY, style.THIN_HATCH) if row.thin else (colour, None)
        axes.bar(place, row.value, 0.72, facecolor=face, edgecolor=colour, hatch=hatch)
        ends = (row.value, row.value) if isnan(row.low) else (row.low, row.high)
        axes.vlines(place, *ends, color=style.INK, linewidth=1.2)
        end, gap, side = (ends[1], 2, "bottom") if row.value >= 0 else (ends[0], -3, "top")
        _write(axes, row, panel, (place, end), (0, gap), ha="center", va=side)
    axes.set_xticks(range(len(frame)), [panel.label(x) for x in frame["x"]])
    axes.tick_params(axis="x", length=0)
    axes.margins(y=0.1)
    axes.set(xlabel=panel.across, ylabel=panel.measure)
    _scale(axes, "y", panel)


def dots(axes: Axes, frame: pd.DataFrame, panel: Panel, rows: Sequence[Hashable]) -> None:
    """One series: a row for each of `rows`, from the top down."""
    for row in _rows(frame):
        place = rows.index(row.x)
        axes.hlines(place, row.low, row.high, color=style.BLUE, linewidth=1.6)
        axes.plot(row.value, place, "o", color=style.BLUE, mfc=style.PAPER if row.thin else style.BLUE)
        _write(axes, row, panel, (row.value, place), (0, 5), ha="center", va="bottom")
    for place in (place for place, x in enumerate(rows) if x not in set(frame["x"])):
        axes.text(0.5, place, "–", color=style.MUTED, ha="center", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(rows)), [panel.label(x) for x in rows])
    axes.tick_params(axis="y", length=0)
    axes.set(xlabel=panel.measure, ylabel=panel.across, ylim=(len(rows) - 0.5, -0.9))
    _scale(axes, "x", panel)


def lines(axes: Axes, frame: pd.DataFrame, panel: Panel, marked: bool = True) -> None:
    """`x` is a number."""
    for number, (name, words) in enumerate(panel.series.items()):
        rows, colour = frame[frame["series"] == name].sort_values("x"), style.SERIES[number]
        x, value, low, high = (rows[column].to_numpy(float) for column in ("x", "value", "low", "high"))
        thin, marker = rows["thin"].to_numpy(bool), MARKERS[number]
        axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
        axes.plot(x, value, color=colour, marker=marker if marked else "", markersize=5, label=words)
        axes.plot(x[thin], value[thin], marker, color=colour, markerfacecolor=style.PAPER, markersize=5)
    axes.set(xlabel=panel.across, ylabel=panel.measure)
    _scale(axes, "y", panel)


def _rows(frame: pd.DataFrame) -> Iterable[Any]:
    return frame.itertuples()


def _write(
    axes: Axes, row: Any, panel: Panel, at: tuple[float, float], gap: tuple[int, int], **align: Any
) -> None:
    text = (number_text if panel.bare else value_text)(row.value, panel.unit, panel.places) + "*" * row.thin
    axes.annotate(text, at, gap, textcoords="offset points", size=style.SMALL_POINTS, bbox=BACKING, **align)


def _scale(axes: Axes, along: Any, panel: Panel) -> None:
    axis = axes.xaxis if along == "x" else axes.yaxis
    axes.grid(axis=along)
    axis.set_major_locator(MaxNLocator(4 if along == "x" else 8, steps=[1, 2, 5, 10]))
    if panel.unit is Unit.RATE:
        axis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
    else:
        (axes.axvline if along == "x" else axes.axhline)(0, color=style.MUTED, linewidth=0.9, zorder=1)
