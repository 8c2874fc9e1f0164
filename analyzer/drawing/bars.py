"""Horizontal bars, each with its number. They suit a phone, where rows are cheap and width is not."""

from collections.abc import Sequence
from math import inf, isnan
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from analyzer.common.language import Phrase, _
from analyzer.common.numbers import short_count
from analyzer.drawing import style
from analyzer.drawing.canvas import (
    BODY_WIDTH,
    GAP,
    LINE_SPACING,
    SMALL_SIZE,
    TEXT_SIZE,
    Canvas,
    FigureText,
    label_width,
    new_canvas,
    text_width,
    wrapped,
)
from analyzer.drawing.keys import (
    AXIS_HEIGHT,
    draw_legend,
    draw_scale,
    empty_figure,
    legend_height,
    shown,
    with_thin_key,
)
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.readings import NumberFormat, Reading, Unit, number_format, reliable_values

BAR, ROW_GAP, LINE = 15, 5, TEXT_SIZE * LINE_SPACING  # heights
WIDEST_LABEL = 125  # longer labels go above their bars
THIN_ROOM = 0.5  # how far thin groups may stretch a scale at each end, as a share of its length

RANGES = Phrase("Lines are 95% ranges, and brackets count the hands.")
CUT_AT_END = Phrase("A bar with an arrowhead is cut short: it runs past the end of the scale.")
CUT_AT_BASE = Phrase("The scale leaves out zero, so the bars' lengths are not in proportion.")


class BarRow(NamedTuple):
    label: str
    readings: Sequence[Reading]  # one for each series


class BarPanel(NamedTuple):
    """Rows that share a heading and a unit. Panels of one unit and kind share their scale and precision."""

    rows: Sequence[BarRow]
    unit: Unit
    heading: str = ""
    kind: str = ""
    places: int | None = None  # of decimals, if the usual precision would not do


def bar_figure(
    text: FigureText,
    panels: Sequence[BarPanel],
    options: FigureOptions = DEFAULT_OPTIONS,
    *,
    series: Sequence[str] = (),
) -> Figure:
    """Draw panels of bars, one under another. `series` names the bars of a row, if it has several.

    The writer's scale and reference line apply to panels like the first.
    """
    text = with_thin_key(text, _readings(panels), options)
    first = panels[0] if panels else BarPanel([], Unit.PLAIN)
    panels = [panel for each in panels if (panel := _as_shown(each, options)).rows]
    if not panels:
        return empty_figure(text, options)
    labels_width = max((label_width(row.label) + GAP for panel in panels for row in panel.rows), default=0)
    if labels_width > WIDEST_LABEL:
        labels_width = 0
    scale = options.scale_for(rates=first.unit is Unit.RATE)
    reference = options.reference_for(rates=first.unit is Unit.RATE)

    def alike(panel: BarPanel) -> list[Reading]:
        return _readings([other for other in panels if _are_alike(other, panel)])

    def limits(panel: BarPanel) -> tuple[float, float]:
        if _are_alike(panel, first):
            return scale or _limits(alike(panel), reference, options.detailed)
        return _limits(alike(panel), None, options.detailed)

    cuts = dict.fromkeys(key for panel in panels for key in _cuts(panel, *limits(panel)))
    text = text.with_keys(RANGES() * options.detailed, *cuts)
    has_axis = bool(scale) or reference is not None or options.detailed
    heights = [
        LINE * len(_heading(panel)) + sum(_row_height(row, labels_width) for row in panel.rows)
        for panel in panels
    ]
    legend, after = legend_height(series), AXIS_HEIGHT if has_axis else 2 * GAP
    with new_canvas(text, legend + sum(heights) + after * len(panels), options) as canvas:
        draw_legend(canvas, series)
        top, stretch = legend, (canvas.height - legend - after * len(panels)) / (sum(heights) or 1)
        for panel, height in zip(panels, heights, strict=True):
            written = number_format(panel.unit, alike(panel))
            written = written if panel.places is None else written._replace(places=panel.places)
            numbers_width = GAP + max(text_width(_number(canvas, each, written)) for each in alike(panel))
            rows_top = canvas.paragraph(0, top, _heading(panel), TEXT_SIZE, color=canvas.palette.muted)
            top += height * stretch
            axes = canvas.axes(
                labels_width, rows_top, canvas.width - labels_width - numbers_width, top - rows_top
            )
            axes.set_xlim(limits(panel))
            _draw_rows(canvas, axes, panel.rows, written, labels_width, rows_top, top)
            if has_axis:
                draw_scale(canvas, axes.xaxis, written, reference if _are_alike(panel, first) else None)
            top += after
    return canvas.figure


def _readings(panels: Sequence[BarPanel]) -> list[Reading]:
    return [reading for panel in panels for row in panel.rows for reading in row.readings]


def _are_alike(panel: BarPanel, other: BarPanel) -> bool:
    return (panel.unit, panel.kind) == (other.unit, other.kind)


def _as_shown(panel: BarPanel, options: FigureOptions) -> BarPanel:
    """Leave out what the writer hides, and then the rows that have no bar."""
    rows = [BarRow(row.label, [shown(each, options) for each in row.readings]) for row in panel.rows]
    return panel._replace(rows=[row for row in rows if not all(isnan(each.value) for each in row.readings)])


def _cuts(panel: BarPanel, least: float, most: float) -> list[str]:
    """Say in which ways this scale cuts the panel's bars."""
    runs_off = any(each.value < least or each.value > most for each in _readings([panel]))
    return [CUT_AT_END() * runs_off, CUT_AT_BASE() * (not least <= 0 <= most)]


def _heading(panel: BarPanel) -> list[str]:
    return wrapped(panel.heading, TEXT_SIZE, BODY_WIDTH)


def _lines_above(row: BarRow, labels_width: float) -> list[str]:
    return [] if labels_width else wrapped(row.label, TEXT_SIZE, BODY_WIDTH)


def _row_height(row: BarRow, labels_width: float) -> float:
    return LINE * len(_lines_above(row, labels_width)) + BAR * len(row.readings) + ROW_GAP


def _number(canvas: Canvas, reading: Reading, written: NumberFormat) -> str:
    value = written.label(reading)
    if canvas.options.detailed:
        return _("{value} ({count})", value=value, count=short_count(reading.hands))
    return value


def _limits(readings: Sequence[Reading], reference: float | None, with_ranges: bool) -> tuple[float, float]:
    """A thin group gets some room, but its bar is cut short rather than squeeze all the others."""
    ends = [end for each in readings if with_ranges and not each.is_thin for end in (each.low, each.high)]
    reach = [0, reference or 0, *reliable_values(readings), *(end for end in ends if not isnan(end))]
    room = THIN_ROOM * (max(reach) - min(reach)) or inf
    least, most = min(reach) - room, max(reach) + room
    reach += [min(max(each.value, least), most) for each in readings if not isnan(each.value)]
    return min(reach), max(reach) if max(reach) > min(reach) else 1


def _draw_rows(
    canvas: Canvas,
    axes: Axes,
    rows: Sequence[BarRow],
    written: NumberFormat,
    labels_width: float,
    top: float,
    bottom: float,
) -> None:
    axes.set_ylim(bottom, top)  # so that heights on the axes are those on the canvas
    spare = (bottom - top - sum(_row_height(row, labels_width) for row in rows)) / (len(rows) or 1)
    for row in rows:
        top = canvas.paragraph(0, top + ROW_GAP / 2, _lines_above(row, labels_width), TEXT_SIZE)
        height = BAR * len(row.readings) + spare
        if labels_width:
            canvas.label(labels_width - GAP, top + height / 2, row.label, ha="right")
        for number, reading in enumerate(row.readings):
            colour = canvas.palette.series[number % len(canvas.palette.series)]
            if len(row.readings) == 1 and reading.value < 0:
                colour = canvas.palette.loss
            thickness = height / len(row.readings)
            _draw_bar(canvas, axes, reading, written, colour, top + number * thickness, thickness)
        top += height + ROW_GAP / 2


def _draw_bar(
    canvas: Canvas,
    axes: Axes,
    reading: Reading,
    written: NumberFormat,
    colour: str,
    top: float,
    height: float,
) -> None:
    palette, middle, (least, most) = canvas.palette, top + height / 2, axes.get_xlim()
    ends = [0.0]
    if not isnan(reading.value):
        ends.append(reading.value)
        face, hatch = (palette.empty, style.THIN_HATCH) if reading.is_thin else (colour, None)
        bar = Rectangle((0, top + 0.5), reading.value, height - 1, fc=face, ec=colour, hatch=hatch, lw=0)
        axes.add_artist(bar)
        if not least <= reading.value <= most:  # an arrowhead shows that the bar runs off the scale
            edge, arrow = (most, ">") if reading.value > most else (least, "<")
            axes.plot(edge, middle, arrow, color=palette.ink, markersize=7 * canvas.pixel, clip_on=False)
    if canvas.options.detailed and not isnan(reading.low):
        ends.append(reading.high)
        axes.plot([reading.low, reading.high], [middle] * 2, color=palette.ink, lw=1.2 * canvas.pixel)
    canvas.text(
        min(max(*ends, least), most),
        middle,
        " " + _number(canvas, reading, written),
        SMALL_SIZE if reading.is_thin else TEXT_SIZE,
        axes,
        color=palette.muted if reading.is_thin else palette.ink,
        bbox={"facecolor": style.PAPER, "linewidth": 0, "pad": 0},  # hides lines behind it
    )
