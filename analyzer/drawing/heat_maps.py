"""Heat maps: a grid of cells, each coloured by its value and showing one number."""

from collections.abc import Sequence
from itertools import product
from math import isnan
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, TwoSlopeNorm, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from analyzer.common.language import _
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
    fitted_size,
    label_width,
    new_canvas,
    text_width,
    wrapped,
)
from analyzer.drawing.keys import empty_figure, shown, with_thin_key
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.readings import NumberFormat, Reading, Unit, number_format, reliable_values

ROW_HEIGHT, DETAILED_ROW_HEIGHT, NAME_HEIGHT, KEY_HEIGHT = 24, 38, 18, 20
CELL_SIZE, DETAIL_SIZE = 13, 7.5  # of type
WIDEST_LABEL, KEY_WIDTH, KEY_STEPS = 100, 120, 12
MOST_COLUMNS = 11  # a grid with more is turned on its side, if that makes it narrower


class Grid(NamedTuple):
    """One heat map. `cells` is by row and then by column, and `NO_READING` leaves a cell empty."""

    row_name: str
    row_labels: Sequence[str]
    column_name: str
    column_labels: Sequence[str]
    cells: Sequence[Sequence[Reading]]
    heading: str = ""

    def transposed(self) -> "Grid":
        cells = list(zip(*self.cells, strict=True))
        return Grid(self.column_name, self.column_labels, self.row_name, self.row_labels, cells, self.heading)

    def without_empty_rows(self) -> "Grid":
        kept = [place for place, row in enumerate(self.cells) if any(cell.hands for cell in row)]
        return self._replace(
            row_labels=[self.row_labels[place] for place in kept], cells=[self.cells[place] for place in kept]
        )


def heat_map_figure(
    text: FigureText,
    grids: Sequence[Grid],
    unit: Unit,
    options: FigureOptions = DEFAULT_OPTIONS,
    *,
    scale: tuple[float, float] | None = None,
    reference: float | None = None,
) -> Figure:
    """Draw heat maps one under another, on one colour scale.

    Give `scale` to a map that is meant to be compared with another figure. The cells above `reference` are
    outlined. The writer's options override both.
    """
    text = with_thin_key(text, _readings(grids), options)
    grids = [_as_shown(grid, options) for grid in grids]
    if not (grids := [grid for grid in grids if any(cell.hands for cell in _readings([grid]))]):
        return empty_figure(text, options)
    grids = [
        grid.transposed() if len(grid.column_labels) > max(MOST_COLUMNS, len(grid.row_labels)) else grid
        for grid in grids
    ]
    readings = _readings(grids)
    written = number_format(unit, readings)
    scale = options.scale_for(rates=unit is Unit.RATE) or scale or _round_limits(readings, unit)
    reference = options.reference_for(rates=unit is Unit.RATE, usual=reference)
    if options.greyscale and unit is Unit.SIGNED and reference is None:
        reference = 0  # greys cannot show where losses turn into gains
    if options.detailed:
        text = text.with_keys(_("Each cell: the value, its 95% range and the number of hands."))
    if reference is not None and any(_is_above(cell, reference, written) for cell in readings):
        text = text.with_keys(
            _("The heavy line encloses the cells above {value}.", value=written.tick(reference))
        )
    around = KEY_HEIGHT + sum(_heading_height(grid) + 2 * NAME_HEIGHT + GAP for grid in grids)
    rows = sum(len(grid.row_labels) for grid in grids)
    least_height = around + rows * (DETAILED_ROW_HEIGHT if options.detailed else ROW_HEIGHT)
    with new_canvas(text, least_height, options) as canvas:
        colours, top = _colour_scale(canvas.palette, unit, *scale), 0.0
        for grid in grids:
            axes, top = _draw_frame(canvas, grid, top, (canvas.height - around) / max(rows, 1))
            _draw_cells(canvas, axes, grid, colours, written)
            if reference is not None:
                _outline(canvas, axes, grid, reference, written)
        _draw_key(canvas, top, colours, scale, written)
    return canvas.figure


def _readings(grids: Sequence[Grid]) -> list[Reading]:
    return [cell for grid in grids for row in grid.cells for cell in row]


def _as_shown(grid: Grid, options: FigureOptions) -> Grid:
    """If the writer hides thin groups, so go the rows and columns that have nothing else."""
    if not options.hide_thin:
        return grid
    blanked = grid._replace(cells=[[shown(cell, options) for cell in row] for row in grid.cells])
    return blanked.without_empty_rows().transposed().without_empty_rows().transposed()


def _round_limits(readings: Sequence[Reading], unit: Unit) -> tuple[float, float]:
    values = reliable_values(readings) or [0]
    low, high = min(values), max(values)
    if unit is Unit.SIGNED:
        low, high = min(low, -high), max(high, -low)
    if low == high:
        return (0, 1) if unit is Unit.RATE else (low - 1, high + 1)
    ticks = np.round(MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(low, high), 9)
    return ticks[ticks <= low].max(initial=ticks[0]), ticks[ticks >= high].min(initial=ticks[-1])


def _colour_scale(palette: style.Palette, unit: Unit, low: float, high: float) -> ScalarMappable:
    if unit is Unit.SIGNED and low < 0 < high:
        return ScalarMappable(TwoSlopeNorm(0, low, high), palette.diverging)
    return ScalarMappable(Normalize(low, high), palette.sequential)


def _heading_height(grid: Grid) -> float:
    return len(wrapped(grid.heading, TEXT_SIZE, BODY_WIDTH)) * TEXT_SIZE * LINE_SPACING


def _draw_frame(canvas: Canvas, grid: Grid, top: float, row_height: float) -> tuple[Axes, float]:
    """Write the heading and the labels. Return axes with a unit for each cell, and where the grid ends."""
    top = canvas.paragraph(0, top, wrapped(grid.heading, TEXT_SIZE, BODY_WIDTH), TEXT_SIZE)
    left = min(max(map(label_width, grid.row_labels), default=0), WIDEST_LABEL) + GAP
    columns, rows, width = len(grid.column_labels) or 1, len(grid.row_labels) or 1, canvas.width - left
    row_name, column_name = f"{grid.row_name} ↓  ", f"{grid.column_name} →"
    size = fitted_size(row_name + column_name, TEXT_SIZE, canvas.width)
    start = max(left + (width - text_width(column_name, size)) / 2, text_width(row_name, size))
    for x, name in ((0, row_name), (start, column_name)):
        canvas.text(x, top + NAME_HEIGHT / 2, name.rstrip(), size, color=canvas.palette.muted)
    size = min(
        (fitted_size(label, TEXT_SIZE, width / columns - 2) for label in grid.column_labels), default=0
    )
    for column, label in enumerate(grid.column_labels):
        canvas.label(
            left + (column + 0.5) * width / columns, top + 1.5 * NAME_HEIGHT, label, size, ha="center"
        )
    top += 2 * NAME_HEIGHT
    for row, label in enumerate(grid.row_labels):
        size = fitted_size(label, TEXT_SIZE, WIDEST_LABEL)
        canvas.label(left - GAP, top + (row + 0.5) * row_height, label, size, ha="right")
    axes = canvas.axes(left, top, width, max(rows * row_height, 1))
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    return axes, top + len(grid.row_labels) * row_height + GAP


def _draw_cells(
    canvas: Canvas, axes: Axes, grid: Grid, colours: ScalarMappable, written: NumberFormat
) -> None:
    palette = canvas.palette
    room = axes.bbox.width / canvas.transform.get_matrix()[0, 0] / (len(grid.column_labels) or 1) - 4
    size = fitted_size("88%" if written.places == 0 else "8.8%", CELL_SIZE, room)
    for row, column in product(range(len(grid.row_labels)), range(len(grid.column_labels))):
        cell = grid.cells[row][column]
        is_blank = cell.is_thin or isnan(cell.value)
        face = palette.empty if is_blank else to_hex(tuple(colours.to_rgba(np.array(cell.value))))
        hatch = style.THIN_HATCH if cell.is_thin and cell.hands else None
        corner = column - 0.48, row - 0.475
        axes.add_artist(Rectangle(corner, 0.96, 0.95, fc=face, ec=style.HATCH_COLOUR, hatch=hatch, lw=0))
        ink = palette.muted if cell.is_thin else palette.ink_on(face)
        lines = [(0.0, written.label(cell), min(size, SMALL_SIZE - 1) if cell.is_thin else size)]
        if canvas.options.detailed and cell.hands:
            details = (0.08, written.range_text(cell)), (0.3, short_count(cell.hands))
            lines = [(-0.22, *lines[0][1:]), *((drop, words, DETAIL_SIZE) for drop, words in details)]
        for drop, words, wanted in lines:
            canvas.text(
                column, row + drop, words, fitted_size(words, wanted, room), axes, color=ink, ha="center"
            )


def _is_above(cell: Reading, reference: float, written: NumberFormat) -> bool:
    """A reader checks the line against the printed numbers, so they decide."""
    return not cell.is_thin and written.shown(cell.value) > round(reference, 9)


def _outline(canvas: Canvas, axes: Axes, grid: Grid, reference: float, written: NumberFormat) -> None:
    """Draw every edge that has a cell above the reference on just one of its sides."""
    above = np.pad([[_is_above(cell, reference, written) for cell in row] for row in grid.cells], 1)
    upright = [
        [(x - 0.5, y - 1.5), (x - 0.5, y - 0.5)] for y, x in np.argwhere(above[:, 1:] != above[:, :-1])
    ]
    level = [[(x - 1.5, y - 0.5), (x - 0.5, y - 0.5)] for y, x in np.argwhere(above[1:] != above[:-1])]
    edges = LineCollection(
        upright + level, color=canvas.palette.ink, lw=1.8 * canvas.pixel, capstyle="projecting"
    )
    edges.set_clip_on(False)
    axes.add_collection(edges, autolim=False)


def _draw_key(
    canvas: Canvas, top: float, colours: ScalarMappable, scale: tuple[float, float], written: NumberFormat
) -> None:
    left, middle, step = (canvas.width - KEY_WIDTH) / 2, top + KEY_HEIGHT / 2, KEY_WIDTH / KEY_STEPS
    for number, colour in enumerate(colours.to_rgba(np.linspace(*scale, KEY_STEPS))):
        canvas.add(Rectangle((left + number * step, middle - 4), step, 8, facecolor=colour, linewidth=0))
    for x, end, side in ((left - GAP, scale[0], "right"), (left + KEY_WIDTH + GAP, scale[1], "left")):
        canvas.text(x, middle, written.tick(end), SMALL_SIZE, color=canvas.palette.muted, ha=side)
