"""One request for a page: what it asks, and the ways to answer it.

A route takes a `Visiting` parameter. Whatever a page shows follows from its address, so that it can be
bookmarked, and drawn again when its job has ended.
"""

from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Annotated, Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from anyio import from_thread
from fastapi import APIRouter, Depends, Request
from fastapi.datastructures import QueryParams
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import quoted
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_reading import checked_rules, rules_from_line
from analyzer.game.rules_writing import rules_line
from analyzer.web.jobs import Jobs, Lane, Result, Work
from analyzer.web.tokens import signed_address

FORM = "application/x-www-form-urlencoded"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
COOKIE_PREFIX = "ninety-nine-"  # Browsers share cookies between the ports of a host.
PASSING_FIELDS = ("token", "lang")  # the browser remembers these, and they are no part of a page's question

RULES = "rules"  # the name of a field, and of the cookie that remembers it

NOT_ONE_OF = Phrase("{name} is one of {allowed}, not {value}")


@dataclass(frozen=True)
class Site:
    """What all the requests to one server share."""

    folder: Path  # where the user's matches and practice history are kept
    token: str
    jobs: Jobs
    templates: Environment
    _locks: WeakValueDictionary[Hashable, Any] = field(default_factory=WeakValueDictionary)
    _lock: Lock = field(default_factory=Lock)

    def lock_for(self, key: Hashable) -> Lock:
        """Return the lock that all requests share for this key. It is dropped when none of them holds it."""
        with self._lock:
            return self._locks.setdefault(key, Lock())


class Visit:
    """`fields` are those of the form that was posted, or else of the address. Empty ones are left out."""

    def __init__(self, request: Request, body: bytes = b"") -> None:
        self.request, self.body = request, body
        self.site: Site = request.app.state.site
        self.jobs, self.path = self.site.jobs, request.scope["path"]
        is_form = request.method == "POST" and request.headers.get("content-type", "").startswith(FORM)
        given = QueryParams(body.decode("ascii", "replace")) if is_form else request.query_params
        joined = {name: " ".join(given.getlist(name)).strip() for name in given if name not in PASSING_FIELDS}
        self.fields = {name: value for name, value in joined.items() if value}

    def get(self, name: str) -> str | None:
        return self.fields.get(name)

    @property
    def rules(self) -> Rules:
        """Those that the fields name. A page that is asked nothing has those that are remembered."""
        return rules_in(self.fields) if self.fields else self.remembered_rules

    @property
    def remembered_rules(self) -> Rules:
        with suppress(BadInput):
            return rules_from_line(remembered(self.request, RULES))
        return CLASSIC_RULES

    def one_of(self, name: str, allowed: Collection[str], default: str) -> str:
        value = self.fields.get(name, default)
        if value != default and value not in allowed:
            raise BadInput(NOT_ONE_OF(name=name, allowed=comma_separated(allowed), value=quoted(value)))
        return value

    def link(self, path: str | None = None, /, **changes: object) -> str:
        """Return this address with some fields changed. None removes a field."""
        return address(path or self.path, self.fields | changes)

    def signed(self, target: str) -> str:
        """Return an address that opens without the token, for a picture or for a page that has no script."""
        return signed_address(self.site.token, target)

    def result_of(self, key: Hashable, work: Work[Result], lane: Lane = Lane.QUICK) -> Result:
        """Return a job's result, waiting for it only as long as the browser does."""
        return self.jobs.result_of(key, work, lane, lambda: from_thread.run(self.request.is_disconnected))

    def page(self, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
        text = self.site.templates.get_template(template).render(visit=self, **values)
        return HTMLResponse(text.encode("utf-8", "replace"), status)


async def _visit(request: Request) -> Visit:
    return Visit(request, await request.body())


Visiting = Annotated[Visit, Depends(_visit)]


class Elsewhere(Exception):
    """The page has another address."""

    def __init__(self, target: str) -> None:
        self.target = target


async def _visit_with_rules(visit: Visiting) -> Visit:
    if not visit.fields and visit.rules != CLASSIC_RULES:
        raise Elsewhere(visit.link(**rules_field(visit.rules)))
    return visit


VisitingWithRules = Annotated[
    Visit, Depends(_visit_with_rules)
]  # for a page whose address must hold the rules


def rules_in(fields: Mapping[str, str]) -> Rules:
    """Read the rules of an address, which are classic unless it says otherwise. Raises `BadInput`."""
    return checked_rules(rules_from_line(fields.get(RULES, "")), premiums=not fields.get("no_premiums"))


def rules_field(rules: Rules) -> dict[str, str | None]:
    """Return the field that `rules_in` reads. Classic rules need none."""
    return {RULES: None if rules.for_one_deal == CLASSIC_RULES else rules_line(rules)}


def page_router() -> APIRouter:
    """Return a router for routes that only our own pages use, and that are no part of the API."""
    return APIRouter(include_in_schema=False)


def address(path: str, fields: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in fields.items() if value not in (None, "")}, safe=",")
    return f"{path}?{query}" if query else path


def redirect(target: str) -> Response:
    return RedirectResponse(target, 303)


def download(content: bytes | str, name: str, media_type: str) -> Response:
    """Return a file for the browser to save. The name must be plain ASCII."""
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type)


def remember(response: Response, name: str, value: str) -> None:
    """Keep a setting in this browser."""
    response.set_cookie(COOKIE_PREFIX + name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")


def remembered(request: Request, name: str) -> str:
    return request.cookies.get(COOKIE_PREFIX + name, "")
