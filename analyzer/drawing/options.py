"""What a writer may change in any figure, checked before the work starts. This loads no matplotlib.

A public function that draws takes the options as keywords and hands them to `figure_options`:

    def figure(..., **options: Unpack[FigureKeywords]) -> Figure:
        checked = figure_options(**options)
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypedDict

from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import near_miss, normalized, printable, quoted
from analyzer.game.cards import BIDS

WIDTH, DPI = 8.0, 150  # by default
WIDTHS, HEIGHTS, DPIS = (2, 24), (2, 24), (50, 600)
MOST_PIXELS = 60_000_000  # a quarter of a gigabyte while the figure is drawn
LONGEST_TITLE, LONGEST_CAPTION, LONGEST_LIST = 200, 600, 100  # characters
KINDS = ("png", "svg")

NOT_INCHES = Phrase("{name} must be from {least} to {most} inches, not {value}")
TOO_MANY_PIXELS = Phrase("the figure would have more than {limit:,} pixels: lower its size or its dpi")
NOT_A_SCALE = Phrase("scale is two numbers, the lower first, such as 40%,80% or -10,10, not {value}")

_NUMBER = r"([-+]?(?:\d{1,9}\.?\d*|\.\d+))( ?%|)"
_TO = r" *(?:[-~〜–:]|to|\.\.) *"


class FigureKeywords(TypedDict, total=False):
    """The keywords of `figure_options`, apart from the size, which public functions name one by one."""

    title: str | None
    caption: str | None
    scale: str | Sequence[float | str] | None
    reference: float | str | None
    bids: str | Iterable[int] | None
    greyscale: bool
    editable_text: bool
    detailed: bool
    hide_thin: bool
    hide_method: bool


class Percentage(float):
    """A fraction that the writer typed with a percent sign."""


@dataclass(frozen=True)
class FigureOptions:
    """A writer's choices. Read `scale` and `reference` through `scale_for` and `reference_for`."""

    title: str | None = None
    caption: str | None = None
    scale: tuple[float, float] | None = None
    reference: float | None = None
    bids: tuple[int, ...] = tuple(range(BIDS))
    width: float = WIDTH  # inches
    height: float | None = None  # None suits the contents
    dpi: int = DPI
    greyscale: bool = False
    editable_text: bool = False
    detailed: bool = False
    hide_thin: bool = False
    hide_method: bool = False

    @property
    def changed(self) -> list[str]:
        """The names of the options that differ from their defaults."""
        return [each.name for each in fields(self) if getattr(self, each.name) != each.default]

    def check_unit(self, *, rates: bool) -> None:
        """Raise BadInput now, before any work, if the scale or the reference does not suit the figure."""
        self.scale_for(rates=rates)
        self.reference_for(rates=rates)

    def scale_for(self, *, rates: bool) -> tuple[float, float] | None:
        """Return the ends of the scale in the figure's unit. Raise BadInput if they do not suit that unit."""
        if self.scale is None:
            return None
        low, high = _in_unit(self.scale, "scale", rates)
        return low, high

    def reference_for(self, *, rates: bool, usual: float | None = None) -> float | None:
        """Return the reference line in the figure's unit. Raise BadInput if it does not suit that unit."""
        return usual if self.reference is None else _in_unit([self.reference], "reference", rates)[0]


DEFAULT_OPTIONS = FigureOptions()
OPTION_NAMES = tuple(field.name for field in fields(FigureOptions))


def figure_options(**given: Any) -> FigureOptions:
    """Check a writer's options, as typed on the command line or passed from Python. None is the default.

    Raises BadInput for a bad value, and TypeError for a keyword that is not a field of `FigureOptions`.
    """
    readers = {
        "title": lambda text: _text(text, "title", LONGEST_TITLE),
        "caption": lambda text: _text(text, "caption", LONGEST_CAPTION),
        "scale": _scale,
        "reference": _reference,
        "bids": _bids,
        "width": lambda value: _inches(value, "width", *WIDTHS),
        "height": lambda value: _inches(value, "height", *HEIGHTS),
        "dpi": lambda value: checked_count(value, "dpi", least=DPIS[0], most=DPIS[1]),
    }
    for name in given.keys() - OPTION_NAMES:
        raise TypeError(
            _("there is no keyword {name}.{hint}", name=quoted(name), hint=near_miss(name, OPTION_NAMES))
        )
    read: dict[str, Any] = {
        name: readers.get(name, bool)(value) for name, value in given.items() if value is not None
    }
    options = FigureOptions(**read)
    check_pixels(options.width, options.height or options.width, options.dpi)
    return options


def check_pixels(width: float, height: float, dpi: float) -> None:
    if width * height * dpi**2 > MOST_PIXELS:
        raise BadInput(TOO_MANY_PIXELS(limit=MOST_PIXELS))


def picture_kind(path: Path) -> str:
    """Return "png" or "svg", by the file's name. Raise BadInput for any other."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise BadInput(
            _("the name of a figure must end in .png or .svg, and {name} does not", name=quoted(path.name))
        )
    return kind


def _text(value: object, name: str, longest: int) -> str:
    if len(text := str(value)) > longest:
        raise BadInput(_("{name} has at most {most} characters", name=name, most=longest))
    return "\n".join(printable(line) for line in text.replace("\t", " ").splitlines())


def _inches(value: object, name: str, least: int, most: int) -> float:
    try:
        if least <= (inches := float(normalized(str(value)))) <= most:
            return inches
    except ValueError:
        pass
    raise BadInput(NOT_INCHES(name=name, least=least, most=most, value=quoted(value)))


def _as_typed(value: object) -> str:
    """Spell a value from Python as it would be typed. What is too long to be meant comes back empty."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    text = ",".join(map(str, value)) if is_list else str(value)  # type: ignore[call-overload]
    return normalized(text).replace("−", "-").replace("、", ",") if len(text) <= LONGEST_LIST else ""


def _number(digits: str, percent_sign: str) -> float:
    return Percentage(float(digits) / 100) if percent_sign else float(digits)


def _scale(value: object) -> tuple[float, float]:
    if found := re.fullmatch(f"{_NUMBER}(?: +| *, *|{_TO}){_NUMBER}", _as_typed(value)):
        percent_sign = found[2] or found[4]  # in 40-80%, it belongs to both
        low, high = _number(found[1], percent_sign), _number(found[3], percent_sign)
        if low < high:
            return low, high
    raise BadInput(NOT_A_SCALE(value=quoted(value)))


def _reference(value: object) -> float:
    if found := re.fullmatch(_NUMBER, _as_typed(value)):
        return _number(*found.groups())
    raise BadInput(_("reference is one number, such as 55% or 0, not {value}", value=quoted(value)))


def _bids(value: object) -> tuple[int, ...]:
    bids: set[int] = set()
    for piece in re.split("[, ]+", re.sub(_TO, "-", _as_typed(value))):
        if not re.fullmatch("[0-9](-[0-9])?", piece) or piece[0] > piece[-1]:
            raise BadInput(
                _("bids are from 0 to 9, written as 0-7 or 0,3,6, not {value}", value=quoted(value))
            )
        bids.update(range(int(piece[0]), int(piece[-1]) + 1))
    return tuple(sorted(bids))


def _in_unit(values: Sequence[float], name: str, rates: bool) -> list[float]:
    """No rate is over 1, so on a figure of rates a bare number over 1 can only be a percentage."""
    is_percentage = isinstance(values[0], Percentage)
    if not rates and is_percentage:
        raise BadInput(_("{name} cannot be a percentage, since this figure does not show rates", name=name))
    divisor = 100 if rates and not is_percentage and max(values) > 1 else 1
    if rates and not 0 <= min(values) <= max(values) <= divisor:
        raise BadInput(_("{name} must lie between 0% and 100%, since this figure shows rates", name=name))
    return [value / divisor for value in values]
