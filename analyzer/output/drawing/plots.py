"""Pieces of figures: bars with their intervals, the cells of a heat map, and its key."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import Formatter, MaxNLocator

from analyzer.game.names import SUIT_SYMBOLS
from analyzer.output.drawing import style
from analyzer.output.numbers import short_count

SYMBOL_POINTS, FIGURE_POINTS, DETAIL_POINTS = 17, 11.5, 7
BAR_HEIGHT = 0.62  # of a row


def draw_bars(axes: Axes, labels: Sequence[str], cells: Sequence[Any], texts: Sequence[str]) -> None:
    """A row for each cell, which has value, low, high and thin. Its text goes on the right."""
    for row, cell in enumerate(cells):
        colour = style.EMPTY if cell.thin else style.SKY if cell.value >= 0 else style.ORANGE
        hatch = style.THIN_HATCH if cell.thin else None
        axes.barh(row, cell.value, BAR_HEIGHT, color=colour, hatch=hatch, edgecolor=style.FAINT, linewidth=0)
        ink = style.MUTED if cell.thin else style.INK
        axes.plot([cell.low, cell.high], [row, row], color=ink, linewidth=1, marker="|", markersize=5)
    # A thin cell's interval may run off the edge, rather than squeeze all the others.
    sure = [cell for cell in cells if not cell.thin] or cells
    reach = [0, *(cell.value for cell in cells), *(end for cell in sure for end in (cell.low, cell.high))]
    low, high = np.nanmin(reach), np.nanmax(reach)
    room = 0.03 * (high - low) or 1
    axes.set(xlim=(low - room * (low < 0), high + room), ylim=(len(cells) - 0.5, -0.5))
    axes.axvline(0, color=style.MUTED, linewidth=0.8)
    axes.grid(axis="x")
    axes.set_yticks(range(len(cells)), labels)
    mark_suits(axes.get_yticklabels())
    right = axes.secondary_yaxis("right")
    right.set_ticks(range(len(cells)), texts, size=style.SMALL_POINTS)
    for side in (axes, right):
        side.tick_params(length=0, pad=6)
        side.spines[:].set_visible(False)


def draw_cell(
    axes: Axes,
    x: int,
    y: int,
    cell: Any,
    colour: Any,
    words: Callable[[Any], tuple[str, str]],
    scale: float = 1,
) -> None:
    """`cell` has hands and thin. `words(cell)` gives a figure and its interval, set at `scale`."""
    corner, face = (x - 0.48, y - 0.48), style.EMPTY if cell.thin else colour
    hatch = style.THIN_HATCH if cell.thin and cell.hands else None
    axes.add_patch(
        Rectangle(corner, 0.96, 0.96, facecolor=face, hatch=hatch, edgecolor=style.FAINT, linewidth=0)
    )
    centred: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
    if not cell.hands:
        axes.text(x, y, "–", color=style.MUTED, **centred)
        return
    figure, interval = words(cell)
    ink, points = (style.MUTED, style.SMALL_POINTS) if cell.thin else (style.ink_on(colour), FIGURE_POINTS)
    axes.text(x, y - 0.2, figure + "*" * cell.thin, color=ink, size=points * scale, **centred)
    axes.text(x, y + 0.08, interval, color=ink, size=DETAIL_POINTS * scale, **centred)
    axes.text(x, y + 0.28, short_count(cell.hands), color=ink, size=DETAIL_POINTS * scale, **centred)


def rate_colours(values: Iterable[float], step: float = 0.1) -> ScalarMappable:
    """From light to dark over the values, out to whole steps."""
    distinct = set(values)
    low, high = (min(distinct), max(distinct)) if len(distinct) > 1 else (0, 1)
    return ScalarMappable(
        Normalize(np.floor(low / step) * step, np.ceil(high / step) * step), style.RATE_COLOURS
    )


def gain_colours(values: Iterable[float]) -> ScalarMappable:
    """Losses in one colour and gains in another, with white at zero."""
    reach = np.ceil(max(map(abs, values), default=0)) or 1
    return ScalarMappable(Normalize(-reach, reach), style.GAIN_COLOURS)


def add_key(figure: Figure, axes: Axes, colours: ScalarMappable, label: str, format: Formatter) -> None:
    key = figure.colorbar(colours, ax=axes, aspect=32, pad=0.015, format=format)
    key.set_ticks(MaxNLocator(6, steps=[1, 2, 5, 10]))
    key.set_label(label)
    key.ax.tick_params(length=0, labelsize=style.SMALL_POINTS)
    key.ax.spines[:].set_visible(False)


def mark_suits(labels: Iterable[Text]) -> None:
    """Sets each label that is a suit's symbol large, and in its colour."""
    for label in labels:
        if label.get_text() in list(SUIT_SYMBOLS):
            label.set(color=style.SUIT_COLOURS[SUIT_SYMBOLS.index(label.get_text())], size=SYMBOL_POINTS)
