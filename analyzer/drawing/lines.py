"""Lines through measured points, for a value that changes along a numeric axis."""

from collections.abc import Callable, Mapping, Sequence
from math import isnan

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analyzer.common.language import Phrase
from analyzer.drawing.canvas import SMALL_SIZE, TEXT_SIZE, FigureText, new_canvas
from analyzer.drawing.keys import (
    AXIS_HEIGHT,
    MARKERS,
    draw_legend,
    draw_scale,
    empty_figure,
    legend_height,
    shown,
    with_thin_key,
)
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.readings import Reading, Unit, number_format, reliable_values

PLOT_HEIGHT, NAME_HEIGHT, TICKS_WIDTH, RIGHT_ROOM = 170, 20, 36, 16
MOST_MARKED = 30  # points; a line with more has no markers

BANDS_ARE_RANGES = Phrase("Bands are 95% ranges.")
OFF_THE_SCALE = Phrase("Some points lie beyond the scale, and are not drawn.")


def line_figure(
    text: FigureText,
    series: Mapping[str, Sequence[tuple[float, Reading]]],
    unit: Unit,
    options: FigureOptions = DEFAULT_OPTIONS,
    *,
    x_name: str,
    y_name: str,
    x_label: Callable[[float], str] = "{:g}".format,
    reference: float | None = None,
) -> Figure:
    """Draw a line for each named series of points. The writer's reference line overrides `reference`."""
    if options.hide_thin:
        text = with_thin_key(text, (reading for points in series.values() for _, reading in points), options)
    series = {
        name: known
        for name, points in series.items()
        if (known := [point for point in points if not isnan(shown(point[1], options).value)])
    }
    if not (readings := [reading for points in series.values() for _, reading in points]):
        return empty_figure(text, options)
    reference = options.reference_for(rates=unit is Unit.RATE, usual=reference)
    reach = [*reliable_values(readings), *([] if reference is None else [reference])]
    room = 0.05 * (max(reach) - min(reach)) or 0.1
    least, most = options.scale_for(rates=unit is Unit.RATE) or (min(reach) - room, max(reach) + room)
    runs_off = any(not least <= reading.value <= most for reading in readings)
    text = text.with_keys(BANDS_ARE_RANGES() * options.detailed, OFF_THE_SCALE() * runs_off)
    above, below = legend_height(list(series)) + NAME_HEIGHT, AXIS_HEIGHT + NAME_HEIGHT
    with new_canvas(text, above + PLOT_HEIGHT + below, options) as canvas:
        palette, width = canvas.palette, canvas.width - TICKS_WIDTH - RIGHT_ROOM
        draw_legend(canvas, list(series), markers=True)
        canvas.text(0, above - NAME_HEIGHT + SMALL_SIZE / 2, y_name, TEXT_SIZE, color=palette.muted)
        middle = TICKS_WIDTH + width / 2
        canvas.text(middle, canvas.height - NAME_HEIGHT * 0.7, x_name, color=palette.muted, ha="center")
        axes = canvas.axes(TICKS_WIDTH, above, width, canvas.height - above - below)
        for number, points in enumerate(series.values()):
            x, value, low, high = np.array(sorted((x, *reading[:3]) for x, reading in points)).T
            colour, marker = palette.series[number], MARKERS[number] if len(x) <= MOST_MARKED else ""
            axes.plot(x, value, color=colour, marker=marker, ms=4.5 * canvas.pixel, lw=1.8 * canvas.pixel)
            if options.detailed:
                axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        axes.set_ylim(least, most)
        draw_scale(canvas, axes.yaxis, number_format(unit, readings), reference)
        are_counts = all(x == int(x) for points in series.values() for x, _ in points)
        axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=are_counts))
        axes.xaxis.set_major_formatter(lambda value, _: x_label(value).replace("-", "−"))
    return canvas.figure
