"""The sheet on which every figure is drawn: its words at the top and bottom, and its body between them.

Lengths are in the pixels of a phone, on which the whole figure is 360 wide. So type that can be read in
these units can be read on a phone, and a figure of any size is the same figure, scaled.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from analyzer.common.console import note
from analyzer.common.line_breaks import broken_lines
from analyzer.drawing import style
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions, check_pixels
from analyzer.game.names import SUIT_SYMBOLS

PHONE_WIDTH, EDGE, GAP = 360, 10, 5
BODY_WIDTH = PHONE_WIDTH - 2 * EDGE  # the least that a body gets
TITLE_SIZE, TEXT_SIZE, SMALL_SIZE, FOOTER_SIZE, SUIT_SIZE = 16, 12, 10.5, 8.5, 19
LINE_SPACING = 1.35
SHORTEST_LINE = 0.12  # of the width
POINTS_AN_INCH = 72


class FigureText(NamedTuple):
    """The words around a figure. A writer's own title and caption are added from the options."""

    title: str
    subtitle: str = ""
    notes: Sequence[str] = ()  # on method, under the body; a writer may hide them, and the footer
    footer: str = ""  # where the numbers came from
    keys: Sequence[str] = ()  # what the picture cannot be read without; always drawn, above the notes

    def with_keys(self, *keys: str) -> "FigureText":
        return self._replace(keys=[*self.keys, *keys])


class _Paragraph(NamedTuple):
    lines: list[str]
    size: float
    colour: str

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_SPACING + GAP if self.lines else 0


@dataclass(frozen=True)
class Canvas:
    """The body of a figure. Its origin is at its top left corner, and y runs downwards."""

    figure: style.StyledFigure
    options: FigureOptions
    palette: style.Palette
    width: float
    height: float
    transform: Transform  # from the body's pixels to the display
    pixel: float  # in points, the unit of matplotlib's type sizes and line widths

    def text(
        self, x: float, y: float, text: str, size: float = TEXT_SIZE, axes: Axes | None = None, **look: Any
    ) -> Text:
        """Write one line, centred on the height `y`. With `axes`, the place is in their coordinates."""
        look = {"color": self.palette.ink, "va": "center_baseline", "size": size * self.pixel, **look}
        if axes:
            return axes.text(x, y, text, **look)
        return self.figure.text(x, y, text, transform=self.transform, **look)

    def paragraph(self, x: float, top: float, lines: Sequence[str], size: float, **look: Any) -> float:
        """Write lines downwards from `top`, and return the height at which they end."""
        for number, line in enumerate(lines):
            self.text(x, top + (number + 0.5) * size * LINE_SPACING, line, size, **look)
        return top + len(lines) * size * LINE_SPACING

    def label(self, x: float, y: float, text: str, size: float = TEXT_SIZE, **look: Any) -> None:
        """Write the name of a row or a column. A suit's symbol is set large, and in its colour."""
        if _is_suit(text):
            size, look = SUIT_SIZE, look | {"color": self.palette.suits[SUIT_SYMBOLS.index(text)]}
        self.text(x, y, text, size, **look)

    def add(self, patch: Patch) -> None:
        """Add a shape whose coordinates are the body's pixels."""
        patch.set_transform(self.transform)
        self.figure.add_artist(patch)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """Add bare axes, with no frame and no ticks, at this place in the body."""
        to_figure = self.transform - self.figure.transFigure
        (x0, y0), (x1, y1) = to_figure.transform([(left, top + height), (left + width, top)])
        axes = self.figure.add_axes((x0, y0, x1 - x0, y1 - y0), frame_on=False, xticks=[], yticks=[])
        axes.tick_params(
            length=0,
            pad=3 * self.pixel,
            labelsize=SMALL_SIZE * self.pixel,
            labelcolor=self.palette.muted,
            grid_color=self.palette.faint,
            grid_linewidth=0.5 * self.pixel,
        )
        return axes


@contextmanager
def new_canvas(
    text: FigureText, body_height: float, options: FigureOptions = DEFAULT_OPTIONS
) -> Iterator[Canvas]:
    """Start a figure with its words in place. Draw inside the block, and keep `canvas.figure`.

    The body is at least `BODY_WIDTH` by `body_height`. It is wider or taller if the options fix the height.
    """
    palette = style.GREYS if options.greyscale else style.COLOURS
    text = text if options.title is None else text._replace(title=options.title)
    text = text._replace(notes=(), footer="") if options.hide_method else text
    if missing := style.missing_letters_note(text.title + (options.caption or "")):
        note(missing)
    with style.house_style():
        # A height that is too short for the contents is met by widening the sheet, which shrinks the type.
        width = float(PHONE_WIDTH)
        while True:
            above, below = _paragraphs(text, options.caption or "", palette, width - 2 * EDGE)
            top, bottom = (EDGE + sum(each.height for each in side) for side in (above, below))
            inch = width / options.width
            height = options.height * inch if options.height else top + body_height + bottom
            if top + body_height + bottom <= height:
                break
            width *= 1.02
        check_pixels(options.width, height / inch, options.dpi)
        figure = style.StyledFigure((options.width, options.height or height / inch), options.dpi)
        figure.set_label(text.title)
        figure.editable_text = options.editable_text
        transform = (
            Affine2D().translate(EDGE, top - height).scale(1 / width, -1 / height) + figure.transFigure
        )
        body = width - 2 * EDGE, height - top - bottom
        canvas = Canvas(figure, options, palette, *body, transform, POINTS_AN_INCH / inch)
        for y, paragraphs in ((EDGE - top, above), (canvas.height + GAP, below)):
            for each in paragraphs:
                canvas.paragraph(0, y, each.lines, each.size, color=each.colour)
                y += each.height
        yield canvas


def _paragraphs(
    text: FigureText, caption: str, palette: style.Palette, width: float
) -> tuple[list[_Paragraph], list[_Paragraph]]:
    def paragraph(words: str, size: float, colour: str = palette.muted) -> _Paragraph:
        return _Paragraph(wrapped(words, size, width), size, colour)

    above = [paragraph(text.title, TITLE_SIZE, palette.ink), paragraph(text.subtitle, TEXT_SIZE)]
    below = [
        paragraph(caption, TEXT_SIZE, palette.ink),
        paragraph("\n".join(filter(None, [*text.keys, *text.notes])), SMALL_SIZE),
        paragraph(text.footer, FOOTER_SIZE),
    ]
    return above, below


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Break text into lines that fit. Matplotlib's own wrapping needs spaces, which Japanese lacks."""
    lines: list[str] = []
    width_of = partial(text_width, size=size)
    for paragraph in text.splitlines():
        filled = broken_lines(paragraph, width, width_of)
        # A slightly narrower paragraph avoids a last line of only a letter or two.
        if len(filled) > 1 and text_width(filled[-1], size) < SHORTEST_LINE * width:
            filled = min(broken_lines(paragraph, (1 - SHORTEST_LINE) * width, width_of), filled, key=len)
        lines += filled
    return lines


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    return size * sum(map(_advance, text))


def label_width(text: str) -> float:
    """Return the room that `Canvas.label` takes."""
    return text_width(text, SUIT_SIZE if _is_suit(text) else TEXT_SIZE)


def fitted_size(text: str, size: float, width: float) -> float:
    """Return `size`, or the smaller size at which the text fits the width."""
    return min(size, width / (text_width(text, 1) or 1))


def _is_suit(text: str) -> bool:
    return len(text) == 1 and text in SUIT_SYMBOLS


@cache
def _advance(character: str) -> float:
    """Return a character's width in ems. Adding these up is far quicker than measuring each line."""
    with style.house_style():
        font = FontProperties(family=style.FONTS, size=1)
        between, bare = (
            text_to_path.get_text_width_height_descent(f"|{inside}|", font, ismath=False)[0]
            for inside in (character, "")
        )
    return between - bare
