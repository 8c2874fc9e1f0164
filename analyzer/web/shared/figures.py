"""What the Statistics pages share: the size of a run, a figure's style, and sending a picture."""

import gc
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TYPE_CHECKING, Any

from fastapi import Response

from analyzer.bots.levels import LEVELS
from analyzer.common.arguments import checked_count, checked_seed, usable_cores
from analyzer.common.errors import BadInput
from analyzer.common.language import _, language
from analyzer.common.terms import comma_separated, seat_text
from analyzer.drawing.options import WIDTH, FigureOptions
from analyzer.drawing.position import position_of
from analyzer.game.notation.parsing import parse_hand
from analyzer.game.rules_writing import rules_text
from analyzer.game.wording import trump_title
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Lane, Result
from analyzer.web.refusals import MOST_DEALS, most_deals, not_found
from analyzer.web.shared.deal_entry import read_entry
from analyzer.web.visits import Visit, download, rules_in

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_SEED = 1  # fixed, so that an address always gives the same figures
DEFAULT_LEVEL = "advanced"
PICTURE_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
PREVIEW_HEIGHT = WIDTH / 1.91  # the shape that sites show without cropping
SAMPLE_HAND = "AQ9.J86.AQ976.A"
STYLE_TEXTS = ("title", "caption", "scale", "reference", "bids", "width")
STYLE_SWITCHES = ("greyscale", "detailed", "editable_text", "hide_thin", "hide_method")

_drawing_thread = ThreadPoolExecutor(1)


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

    text = fields.get("title", "") + fields.get("caption", "")
    return None if text.isascii() else _on_drawing_thread(lambda: style.missing_letters_note(text))


def _on_drawing_thread(work: Callable[[], Result]) -> Result:
    """Matplotlib opens its fonts again for each thread that uses them, and keeps them when it has ended."""
    return _drawing_thread.submit(copy_context().run, work).result()


def checked_kind(kind: str, *others: str) -> str:
    """Return a file's extension, if it is a picture's or one of the others."""
    if kind not in (*PICTURE_TYPES, *others):
        raise not_found()
    return kind


def picture(visit: Visit, name: str, kind: str, data: object, draw: Callable[[], "Figure"]) -> Response:
    """Return a figure as a file, which an <img> can show as well. It follows from the address and `data`."""

    def drawn(job: Job[tuple[bytes, object]]) -> tuple[bytes, object]:
        from analyzer.drawing.style import figure_bytes

        content = _on_drawing_thread(lambda: figure_bytes(draw(), kind))
        gc.collect()  # A figure refers to itself, so nothing else frees its megabytes of pixels.
        return content, data  # While `data` is kept, no other object can have its id.

    # A run that was stopped has the address of the whole run, but other data.
    key = Shared(("picture", visit.link(v=None), language(), id(data)))
    response = download(visit.result_of(key, drawn, Lane.DRAWING)[0], f"{name}.{kind}", PICTURE_TYPES[kind])
    if visit.site.is_public:
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"  # an article may show it
    return response


def hand_preview(visit: Visit) -> Response:
    """Draw what a link to a page shows: the hand that the fields enter, and never the answer."""
    view = read_entry(visit.fields).view

    def draw() -> "Figure":
        from analyzer.drawing.canvas import FigureText
        from analyzer.drawing.hands import hand_figure

        options, game = FigureOptions(height=PREVIEW_HEIGHT), _("Ninety-Nine")
        if view is None:
            text = FigureText(game, _("Take exactly the tricks you bid."))
            return hand_figure(text, parse_hand(SAMPLE_HAND), options)
        table = position_of(view, view.seat or 0)
        setting = comma_separated(
            [trump_title(view.trump), seat_text(table.own.seat), rules_text(view.rules)]
        )
        asked = _("What would you do?") if table.own.laid else _("Which three cards do you lay?")
        text = FigureText(asked, setting, footer=game)
        return hand_figure(text, table.own.hand or table.own.dealt, options, turn_up=view.turn_up)

    return picture(visit, "preview", "png", None, draw)
