"""What tells a reader how to read a figure: its legend, its scale and its notes."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from analyzer.common.language import Phrase, _
from analyzer.common.statistics import THIN
from analyzer.drawing.canvas import (
    BODY_WIDTH,
    GAP,
    LINE_SPACING,
    TEXT_SIZE,
    Canvas,
    FigureText,
    new_canvas,
    text_width,
    wrapped,
)
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import NO_READING, NumberFormat, Reading, Unit

AXIS_HEIGHT = 22  # of the numbers under an axis
SWATCH, LEGEND_LINE = 11, TEXT_SIZE * LINE_SPACING
MARKERS = "osD^vP"  # by series, so that colour is never the only sign of a line

TOO_FEW_TO_DRAW = Phrase("There are too few hands to draw anything.")


def shown(reading: Reading, options: FigureOptions) -> Reading:
    """Return the reading, or no measurement if it is thin and the writer hides thin groups."""
    return NO_READING if options.hide_thin and reading.is_thin else reading


def with_thin_key(text: FigureText, readings: Iterable[Reading], options: FigureOptions) -> FigureText:
    """Say what became of the thin groups, if there are any."""
    if not any(reading.hands and reading.is_thin for reading in readings):
        return text
    if options.hide_thin:
        return text._replace(notes=[*text.notes, _("Groups of under {thin} hands are left out.", thin=THIN)])
    return text.with_keys(_("Hatched: under {thin} hands, too few to rely on.", thin=THIN))


def empty_figure(text: FigureText, options: FigureOptions) -> Figure:
    """Say in words that there is nothing to draw, in place of an empty plot."""
    with new_canvas(text.with_keys(TOO_FEW_TO_DRAW()), 0, options) as canvas:
        return canvas.figure


def legend_height(series: Sequence[str]) -> float:
    return max((top + LEGEND_LINE * len(lines) + GAP for _, top, lines in _legend_places(series)), default=0)


def draw_legend(canvas: Canvas, series: Sequence[str], *, markers: bool = False) -> None:
    """Name the series at the top of the body. One series needs no legend."""
    for number, (left, top, lines) in enumerate(_legend_places(series)):
        colour, middle = canvas.palette.series[number % len(canvas.palette.series)], top + LEGEND_LINE / 2
        if markers:
            line = Line2D(
                [left + SWATCH / 2], [middle], marker=MARKERS[number], ms=7 * canvas.pixel, color=colour
            )
            line.set_transform(canvas.transform)
            canvas.figure.add_artist(line)
        else:
            canvas.add(Rectangle((left, middle - SWATCH / 2), SWATCH, SWATCH, facecolor=colour))
        canvas.paragraph(left + SWATCH + 3, top, lines, TEXT_SIZE)


def _legend_places(series: Sequence[str]) -> list[tuple[float, float, list[str]]]:
    """Return each name's left, top and lines: side by side if all fit on one line, else one under another."""
    widths = [SWATCH + text_width(name) + 3 * GAP for name in series]
    left, top, places = 0.0, 0.0, []
    for name, width in zip(series, widths, strict=True):
        places.append((left, top, lines := wrapped(name, TEXT_SIZE, BODY_WIDTH - SWATCH - GAP)))
        left, top = (left + width, 0) if sum(widths) <= BODY_WIDTH else (0, top + LEGEND_LINE * len(lines))
    return places if len(series) > 1 else []


def draw_scale(canvas: Canvas, axis: Axis, written: NumberFormat, reference: float | None) -> None:
    """Number an axis of values, rule its grid, and draw the reference line across it."""
    low, high = axis.get_view_interval()
    round_numbers = np.round(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high), 9)
    ticks = [tick for tick in round_numbers if low <= tick <= high]
    if written.unit is Unit.RATE:
        ticks = [tick for tick in ticks if 0 <= tick <= 1]
    if reference is not None and low <= reference <= high:
        ticks = [reference, *(tick for tick in ticks if abs(tick - reference) > 0.14 * (high - low))]
        rule = axis.axes.axvline if axis is axis.axes.xaxis else axis.axes.axhline
        rule(reference, color=canvas.palette.ink, lw=canvas.pixel, ls="--" if reference else "-", zorder=1.5)
    axis.set_ticks(ticks, [written.tick(tick) for tick in ticks])
    axis.grid(True)
