"""The Systems page: write a strategy in words, and see what each line is worth.

The system's text travels in the address, compressed, so a link to the page shares it and nothing is stored.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from fastapi import Response

from analyzer.bots.levels import LEVELS
from analyzer.bots.systems.basic import basic_system
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.common.language import Phrase, _
from analyzer.conditions.system import System, read_system
from analyzer.drawing.options import figure_options
from analyzer.study.systems import wording
from analyzer.study.systems.card import card_page
from analyzer.study.systems.pricing import Price, price_system
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Lane, Work
from analyzer.web.refusals import MOST_ADDRESS_BYTES
from analyzer.web.shared.deal_entry import fields_of
from analyzer.web.shared.figures import (
    DEFAULT_LEVEL,
    checked_kind,
    chosen_deals,
    picture,
    run_settings,
    style_in,
)
from analyzer.web.visits import Visit, Visiting, VisitingWithRules, address, download, page_router, redirect

DEFAULT_DEALS, MOST_DEALS = 10_000, 100_000
OPPONENTS = [key for key, level in LEVELS.items() if level.kind != "search"]  # each deal is played many times
LONGEST_TEXT = 20_000  # bytes
LONGEST_PACKED = MOST_ADDRESS_BYTES - 2000  # which leaves room for the other fields

TOO_LONG = Phrase("the system is too long for this page. Shorten its comments")
DAMAGED = Phrase("this link has been cut short or changed, so its system cannot be read")

router = page_router()


@router.get("/system")
def system_page(visit: VisitingWithRules) -> Response:
    text, job, problem = _text(visit), None, None
    try:
        job = visit.jobs.for_page(*_pricing(visit, text))
    except BadInput as error:  # shown beside the form, so that it can be put right
        problem = str(error)
    return visit.page(
        "system/system.html",
        text=text,
        opponents={key: LEVELS[key].name() for key in OPPONENTS},
        deals=chosen_deals(visit, DEFAULT_DEALS),
        job=job,
        problem_text=problem,
        packed=_packed,
        advice_on=lambda view: address("/advice", fields_of(view)),
        words=wording,
    )


@router.post("/system")
def submit(visit: Visiting) -> Response:
    return redirect(visit.link(text=None, system=_packed(visit.get("text") or "")))


@router.get("/system/system.txt")
def system_file(visit: Visiting) -> Response:
    return download(_text(visit), "system.txt", "text/plain")


@router.get("/system/card.html")
def card(visit: Visiting) -> Response:
    text = _text(visit)
    system = visit.result_of(Shared(("system", text)), lambda job: _read(text, job), Lane.LONG)
    return download(card_page(system), "card.html", "text/html")


@router.get("/system/worth.{kind}")
def worth_figure(kind: str, visit: Visiting) -> Response:
    from analyzer.study.systems.figure import price_figure

    kind, options = checked_kind(kind), figure_options(**style_in(visit.fields))
    price = visit.result_of(*_pricing(visit, _text(visit)))
    return picture(visit, "worth", kind, price, lambda: price_figure(price, options))


def _packed(text: str) -> str:
    data = text.replace("\r\n", "\n").encode("utf-8", "replace") + b"\n" * (not text.endswith("\n"))
    packed = urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    if len(data) > LONGEST_TEXT or len(packed) > LONGEST_PACKED:
        raise BadInput(TOO_LONG())
    return packed


def _text(visit: Visit) -> str:
    """Return the system that the address holds, or else the basic strategy."""
    if not (packed := visit.get("system")):
        return basic_system().text
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(packed + "=="), LONGEST_TEXT + 1).decode()
    except (ValueError, zlib.error):
        raise BadInput(DAMAGED()) from None
    if not unpacker.eof:
        raise BadInput(DAMAGED())
    return text


def _read(text: str, job: Job[Price] | Job[System]) -> System:
    return read_system(Content(text, _("the system")), job.progress)


def _pricing(visit: Visit, text: str) -> tuple[object, Work[Price], Lane]:
    visit.one_of("level", OPPONENTS, DEFAULT_LEVEL)
    settings: dict[str, Any] = run_settings(visit, DEFAULT_DEALS) | {"tune": bool(visit.get("tune"))}
    checked_count(settings["deals"], "--deals", most=MOST_DEALS)
    level = settings.pop("bot")

    def work(job: Job[Price]) -> Price:
        return price_system(_read(text, job), level, **settings, progress=job.progress)

    return Shared(("system", text, level, *settings.items())), work, Lane.LONG
