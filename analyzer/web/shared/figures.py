"""What the Statistics pages share: the size of a run, a figure's style, and sending a picture."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from fastapi import Response

from analyzer.bots.levels import LEVELS
from analyzer.common.arguments import checked_count, checked_seed, usable_cores
from analyzer.common.errors import BadInput
from analyzer.web.refusals import MOST_DEALS, most_deals, not_found
from analyzer.web.visits import Visit, download, rules_in

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_SEED = 1  # fixed, so that an address always gives the same figures
DEFAULT_LEVEL = "advanced"
PICTURE_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
STYLE_TEXTS = ("title", "caption", "scale", "reference", "bids", "width")
STYLE_SWITCHES = ("greyscale", "detailed", "editable_text")


def run_settings(visit: Visit, default_deals: int) -> dict[str, Any]:
    """Return the keywords that every sampling function takes, within the limits. Raises `BadInput`."""
    bot = visit.one_of("level", LEVELS, DEFAULT_LEVEL)
    most = most_deals(bot)
    return {
        "deals": checked_count(visit.get("deals") or min(default_deals, most), "--deals", most=most),
        "bot": bot,
        "rules": rules_in(visit.fields),
        "seed": checked_seed(visit.get("seed") or DEFAULT_SEED),
        "jobs": background_cores(),
    }


def chosen_deals(visit: Visit, default: int) -> int:
    """Return the number for the menu to show, whatever else is wrong with the question."""
    with suppress(BadInput):
        return checked_count(visit.get("deals"), "--deals", most=MOST_DEALS)
    return default


def background_cores() -> int:
    """Long work leaves a core for the moves of a match."""
    return max(usable_cores() - 1, 1)


def style_in(fields: Mapping[str, str]) -> dict[str, Any]:
    """Return the keywords of `figure_options` that the fields give."""
    texts = {name: fields[name] for name in STYLE_TEXTS if name in fields}
    return texts | {name: True for name in STYLE_SWITCHES if name in fields}


def missing_letters_note(fields: Mapping[str, str]) -> str | None:
    from analyzer.drawing import style

    return style.missing_letters_note(fields.get("title", "") + fields.get("caption", ""))


def checked_kind(kind: str, *others: str) -> str:
    """Return a file's extension, if it is a picture's or one of the others."""
    if kind not in (*PICTURE_TYPES, *others):
        raise not_found()
    return kind


def picture(figure: "Figure", name: str, kind: str) -> Response:
    """Return the figure as a file, which an <img> can show as well."""
    from analyzer.drawing.style import figure_bytes

    return download(figure_bytes(figure, kind), f"{name}.{kind}", PICTURE_TYPES[kind])
