"""The size and the kind of a figure's file, checked before any work starts."""

from pathlib import Path

from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized, quoted

WIDTHS, HEIGHTS, DPIS = (6, 24), (4, 24), (50, 600)
MOST_PIXELS = 60_000_000  # a quarter of a gigabyte while it is drawn
KINDS = ("png", "svg")

NOT_INCHES = Phrase(
    "{name} must be from {least} to {most} inches, not {value}",
    "{name} には {least} から {most} までの数（インチ）を指定してください（指定された値: {value}）",
)
TOO_MANY_PIXELS = Phrase(
    "the figure would have more than {limit:,} pixels: lower its size or its dpi",
    "図が {limit:,} ピクセルを超えます。大きさか dpi を小さくしてください",
)
NOT_A_PICTURE = Phrase(
    "the name of a figure must end in .png or .svg, and {name} does not",
    "図のファイル名は .png か .svg で終わるようにしてください（指定された名前: {name}）",
)


def checked_size(width: object = None, height: object = None, dpi: object = None) -> dict[str, float]:
    """The fields of `style.Size` that were given, for `_replace` on the size that suits a figure."""
    size: dict[str, float] = {}
    if width is not None:
        size["width"] = _inches(width, "width", *WIDTHS)
    if height is not None:
        size["height"] = _inches(height, "height", *HEIGHTS)
    if dpi is not None:
        size["dpi"] = checked_count(dpi, "dpi", least=DPIS[0], most=DPIS[1])
    check_pixels(size.get("width", 8), size.get("height", 8), size.get("dpi", 0))
    return size


def check_pixels(width: float, height: float, dpi: float) -> None:
    if width * height * dpi**2 > MOST_PIXELS:
        raise BadInput(TOO_MANY_PIXELS(limit=MOST_PIXELS))


def picture_kind(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise BadInput(NOT_A_PICTURE(name=quoted(path.name)))
    return kind


def _inches(value: object, name: str, least: int, most: int) -> float:
    try:
        if least <= (inches := float(normalized(str(value)))) <= most:
            return inches
    except ValueError:
        pass
    raise BadInput(NOT_INCHES(name=name, least=least, most=most, value=quoted(value)))
