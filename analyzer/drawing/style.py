"""The look that all figures share, and saving them as files that repeat byte for byte.

Pyplot is never used, and the user's own matplotlib settings are left as they were.
"""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.typing import ColorType
from PIL import Image

from analyzer.common.files.writing import atomic_writer
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted
from analyzer.drawing.options import picture_kind
from analyzer.stored_work import check_output

PAPER = "#ffffff"
THIN_HATCH, HATCH_COLOUR = "//", "#c4c4c4"
FONTS = ["DejaVu Sans", "IPAexGothic"]  # both come with the packages that we install; the second has no bold

SETTINGS: dict[Any, Any] = {
    "font.family": FONTS,
    "text.hinting": "none",  # letters keep the widths by which lines were wrapped
    "text.parse_math": False,  # a dollar sign in a user's text stays a dollar sign
    "figure.facecolor": PAPER,
    "axes.axisbelow": True,
    "hatch.linewidth": 1.4,
    "svg.hashsalt": "ninety-nine-sim",
}

MISSING_LETTERS = Phrase(
    "Note: the figure's fonts lack {letters}. "
    "They are drawn as boxes, except in an .svg file that is saved with --editable-text."
)

_DRAWING = RLock()


class Palette(NamedTuple):
    ink: str
    muted: str  # for small print
    faint: str  # for grid lines
    empty: str  # behind a cell or a bar that has too few hands
    highlight: str  # the face of a chosen card
    joker: str
    loss: str  # a bar below zero
    series: tuple[str, ...]
    suits: tuple[str, ...]
    sequential: Colormap
    diverging: Colormap

    def ink_on(self, colour: ColorType) -> str:
        """Return the colour of text that reads best on this one."""
        red, green, blue = (channel**2.2 for channel in to_rgb(colour))
        return self.ink if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else PAPER


# The series are Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = Palette(
    ink="#1d2733",
    muted="#55606c",
    faint="#d5dae0",
    empty="#ebedef",
    highlight="#fff3c4",
    joker="#6a3d9a",
    loss="#e69f00",
    series=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    suits=("#c62f1e", "#1d2733", "#c62f1e", "#1d2733"),
    sequential=LinearSegmentedColormap.from_list("", ["#fffbe6", "#d6edcf", "#a3d8d2", "#62aed8", "#174f8f"]),
    diverging=LinearSegmentedColormap.from_list("", ["#c8621a", "#f3c48c", "#fafafa", "#86bde0", "#0b4f8a"]),
)
_GREY_RAMP = LinearSegmentedColormap.from_list("", ["#fafafa", "#404040"])
GREYS = Palette(
    ink="#000000",
    muted="#555555",
    faint="#d0d0d0",
    empty="#ffffff",
    highlight="#e4e4e4",
    joker="#000000",
    loss="#b4b4b4",
    series=("#505050", "#b4b4b4", "#000000", "#828282", "#dadada", "#2a2a2a"),
    suits=("#6e6e6e", "#000000", "#6e6e6e", "#000000"),
    sequential=_GREY_RAMP,
    diverging=_GREY_RAMP,
)


class StyledFigure(Figure):
    """A figure whose own `savefig` is safe among threads, and honours the writer's `editable_text`."""

    editable_text = False

    def savefig(self, *arguments: Any, **settings: Any) -> None:
        with _DRAWING, mpl.rc_context({"svg.fonttype": "none"} if self.editable_text else {}):
            super().savefig(*arguments, **settings)


@contextmanager
def house_style() -> Iterator[None]:
    """Set matplotlib's settings to ours for the block, and restore them afterwards.

    The settings are global, so threads take turns here.
    """
    with _DRAWING, mpl.rc_context():
        import matplotlib_fontja  # noqa: F401  (registers its font, and overwrites settings as it does so)

        mpl.rcdefaults()
        mpl.rcParams.update(SETTINGS)
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from|Matplotlib currently does not support")
        yield


def missing_letters_note(text: str) -> str | None:
    """Name the letters that our fonts lack. With the system's fonts, figures would differ by machine."""
    if text.isascii():
        return None
    with house_style():
        fonts = [get_font(findfont(name)) for name in FONTS]
        missing = [
            each for each in dict.fromkeys(text) if not any(f.get_char_index(ord(each)) for f in fonts)
        ]
    letters = "".join(missing).strip()
    return MISSING_LETTERS(letters=quoted(letters)) if letters else None


def figure_bytes(figure: Figure, kind: str) -> bytes:
    """Return the figure as a "png" or "svg" file. The same figure always gives the same bytes."""
    return _svg_bytes(figure) if kind == "svg" else _png_bytes(figure)


def save_figure(figure: Figure, path: Path) -> None:
    """Write the figure atomically, as the kind of picture that the file's name ends in."""
    picture = figure_bytes(figure, picture_kind(path))
    check_output(path)
    with atomic_writer(path, binary=True) as file:
        file.write(picture)


def _png_bytes(figure: Figure) -> bytes:
    """A figure has few colours, so a palette more than halves the file."""
    canvas, buffer = FigureCanvasAgg(figure), io.BytesIO()
    with house_style():
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The octree averages the paper with the palest inks, which would show as grey on a white page.
    palette = np.array(image.getpalette(), np.uint8).reshape(-1, 3)
    palette[np.asarray(image)[0, 0]] = 255
    image.putpalette(palette.tobytes())
    image.save(buffer, "png", dpi=(figure.dpi, figure.dpi))
    return buffer.getvalue()


def _svg_bytes(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    with house_style():
        figure.savefig(
            buffer,
            format="svg",
            metadata={"Date": None, "Creator": None, "Title": figure.get_label()},
        )
    svg = buffer.getvalue()
    # Matplotlib names a clip by a hash of its corners, whose last bits vary from one layout to the next.
    for number, name in enumerate(re.findall(rb'<clipPath id="(\w+)"', svg)):
        svg = svg.replace(name, b"clip%d" % number)
    # Text is escaped, so a bare < always opens a tag and a writer's own digits are never rounded.
    return re.sub(rb"\s*<[^>]*>", _compact_tag, svg)


def _compact_tag(tag: re.Match[bytes]) -> bytes:
    """Drop the indentation, and decimal places far finer than a pixel, which make up a third of the file."""
    return re.sub(rb"([ (][-]?[1-9]\d*\.\d\d)\d+", rb"\1", b" ".join(tag[0].split()))
