"""Checks that any figure can be put through."""

import warnings
from itertools import combinations

from matplotlib.text import Text


def texts_of(figure):
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text().strip()]


def words_of(figure):
    return " ".join(text.get_text().strip() for text in texts_of(figure))


def assert_legible(figure, smallest=8):
    """No text lacks a glyph, leaves the figure, overlaps another, or is under `smallest` phone pixels."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        figure.draw_without_rendering()
    pixel = figure.bbox.width / 360
    texts = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
    boxes = {text: text.get_window_extent().padded(-2 * pixel) for text in texts if text.get_text().strip()}
    for text, box in boxes.items():
        assert all(figure.bbox.contains(*corner) for corner in box.corners()), text
        assert text.get_fontsize() * figure.dpi / 72 / pixel >= smallest, text
    assert not [pair for pair in combinations(boxes, 2) if boxes[pair[0]].overlaps(boxes[pair[1]])]
