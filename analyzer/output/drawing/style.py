"""The one look of every figure: its fonts, colours and frame, and files that repeat byte for byte.

Draw inside `house_style()`, on a figure from `new_figure`. Pyplot and the user's settings stay untouched.
"""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.rcsetup import cycler
from matplotlib.textpath import text_to_path
from matplotlib.typing import ColorType
from PIL import Image

from analyzer.common.files.writing import atomic_writer
from analyzer.output.drawing.options import picture_kind

INK, MUTED, FAINT, EMPTY, PAPER = "#1d2733", "#5b6673", "#d5dae0", "#f3f4f6", "#ffffff"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"
SERIES = (BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE)
SUIT_COLOURS = (VERMILION, INK, VERMILION, INK, INK)  # by trump; the symbol tells the suit, not the colour
RATE_COLOURS = LinearSegmentedColormap.from_list(
    "rate", ["#fffbe6", "#c2e3c5", "#62b6c7", "#1f6fb0", "#12305e"]
)
GAIN_COLOURS = LinearSegmentedColormap.from_list(
    "gain", ["#a84300", "#f0b36b", "#fafafa", "#86bde0", "#0b4f8a"]
)
THIN_HATCH, HATCH_COLOUR = "//", "#c4c4c4"

FONTS = ["DejaVu Sans", "IPAexGothic"]  # both come with the packages that we install; the second has no bold
TITLE_POINTS, TEXT_POINTS, SMALL_POINTS, FOOTER_POINTS = 15, 10.5, 8.5, 7.5
POINTS_AN_INCH, LINE_SPACING, EDGE_INCHES, GAP_INCHES = 72, 1.4, 0.22, 0.07

SETTINGS: dict[Any, Any] = {
    "font.family": FONTS,
    "font.size": TEXT_POINTS,
    "text.color": INK,
    "text.hinting": "none",  # letters keep the widths by which lines were wrapped
    "text.parse_math": False,  # a dollar sign in a user's text stays a dollar sign
    "figure.facecolor": PAPER,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": MUTED,
    "axes.titlesize": TEXT_POINTS,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "hatch.linewidth": 1.4,
    "svg.hashsalt": "ninety-nine-sim",
}

# A line may break after a space or a Japanese character, but not before closing or after opening punctuation.
WORD = re.compile(
    r"（[-−+\d.,〜]+）[、。]*|"  # an interval stays whole
    r"[（「]*(?:[ァ-ー]+|[\u3000-\u9fff\uff00-\uffef]|[^ \u3000-\u9fff\uff00-\uffef]+)[、。）」：・ー]* *"
)


class Size(NamedTuple):
    width: float = 8.0  # inches
    height: float = 6.0
    dpi: int = 150


BLOG_SIZE = Size()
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
    empty="#f3f4f6",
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
        yield


def new_figure(
    title: str, subtitle: str, footer: str, *, notes: Sequence[str] = (), size: Size = BLOG_SIZE
) -> Figure:
    """A figure with its words wrapped and in place. Axes added to it share the room that is left."""
    figure = Figure((size.width, size.height), size.dpi)
    top = _stack(figure, [(title, TITLE_POINTS, INK), (subtitle, TEXT_POINTS, MUTED)], downwards=True)
    small_print = [(note, SMALL_POINTS, MUTED) for note in reversed(notes)]
    bottom = _stack(figure, [(footer, FOOTER_POINTS, MUTED), *small_print], downwards=False)
    side = EDGE_INCHES / size.width
    figure.set_layout_engine("constrained", rect=(side, bottom, 1 - 2 * side, top - bottom))
    return figure


def _stack(figure: Figure, blocks: list[tuple[str, float, str]], *, downwards: bool) -> float:
    """Sets blocks of text from the top or bottom edge. Returns the height reached, from 0 to 1."""
    width, height = figure.get_size_inches()
    used = EDGE_INCHES
    for text, points, colour in blocks:
        lines = wrapped(text, points, width - 2 * EDGE_INCHES)
        pitch = points * LINE_SPACING / POINTS_AN_INCH
        for line in lines if downwards else reversed(lines):
            middle = (used + pitch / 2) / height
            place = 1 - middle if downwards else middle
            figure.text(EDGE_INCHES / width, place, line, size=points, color=colour, va="center_baseline")
            used += pitch
        used += GAP_INCHES * bool(lines)
    return 1 - used / height if downwards else used / height


def wrapped(text: str, points: float, inches: float) -> list[str]:
    """Lines that fit the width. Matplotlib's own wrapping breaks only at spaces, which Japanese lacks."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in WORD.findall(paragraph):
            width = points * sum(map(_advance, (lines[-1] + word).rstrip()))
            if lines[-1] and width > inches * POINTS_AN_INCH:
                lines.append("")
            lines[-1] += word
    return [line.rstrip() for line in lines]


@cache
def _advance(character: str) -> float:
    """The room that it takes, in ems. Adding these up is far quicker than measuring each line as it grows."""
    font = FontProperties(family=FONTS, size=1)
    between, bare = (
        text_to_path.get_text_width_height_descent(f"|{inside}|", font, ismath=False)[0]
        for inside in (character, "")
    )
    return between - bare


def ink_on(colour: ColorType) -> str:
    """The colour of text that reads best on this one."""
    red, green, blue = (channel**2.2 for channel in to_rgb(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.25 else PAPER


def figure_bytes(figure: Figure, kind: str) -> bytes:
    """Return the figure as a "png" or "svg" file. The same figure always gives the same bytes."""
    return _svg_bytes(figure) if kind == "svg" else _png_bytes(figure)


def save_figure(figure: Figure, path: Path) -> None:
    """Write the figure atomically, as the kind of picture that the file's name ends in."""
    picture = figure_bytes(figure, picture_kind(path))
    with atomic_writer(path, binary=True) as file:
        file.write(picture)


def _png_bytes(figure: Figure) -> bytes:
    """A figure has few colours, so a palette more than halves the file."""
    canvas, buffer = FigureCanvasAgg(figure), io.BytesIO()
    with house_style():
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(buffer, "png", dpi=(figure.dpi, figure.dpi))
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
