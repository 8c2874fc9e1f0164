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
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.rcsetup import cycler
from matplotlib.textpath import text_to_path
from matplotlib.typing import ColorType

from analyzer.common.files.writing import atomic_writer
from analyzer.output.drawing.sizes import picture_kind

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
THIN_HATCH = "////"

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
    "hatch.linewidth": 0.6,
    "svg.hashsalt": "ninety-nine-sim",
}
UNDATED: dict[str, dict[str, Any]] = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}}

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
    """The figure as a "png" or "svg" file."""
    buffer = io.BytesIO()
    with house_style():
        figure.savefig(buffer, format=kind, metadata=UNDATED[kind])
    return _with_numbered_clips(buffer.getvalue()) if kind == "svg" else buffer.getvalue()


def _with_numbered_clips(svg: bytes) -> bytes:
    """Matplotlib names a clip by a hash of its corners, whose last bits vary from one layout to the next."""
    for number, name in enumerate(re.findall(rb'<clipPath id="(\w+)"', svg)):
        svg = svg.replace(name, b"clip%d" % number)
    return svg


def save_figure(figure: Figure, path: Path) -> None:
    picture = figure_bytes(figure, picture_kind(path))
    with atomic_writer(path, binary=True) as file:
        file.write(picture)
