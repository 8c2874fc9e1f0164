"""One request for a page: what it asks, and the ways to answer it.

A route takes `visit: Visiting`. Whatever a page shows follows from its address, so that it can be
bookmarked, and drawn again when its job has ended.
"""

import time
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from inspect import iscoroutinefunction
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
from analyzer.web.job_pool import JobPool, Jobs
from analyzer.web.jobs import Lane, Result, Work
from analyzer.web.quotas import Quotas
from analyzer.web.storage import PublicStorage, Storage
from analyzer.web.tokens import signed_address
from analyzer.web.visitors import Visitor, cookie_for

FORM = "application/x-www-form-urlencoded"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
COOKIE_PREFIX = "ninety-nine-"  # Browsers share cookies between the ports of a host.
PASSING_FIELDS = ("token", "lang")  # the browser remembers these, and they are no part of a page's question

RULES = "rules"  # the name of a field, and of the cookie that remembers it

NOT_ONE_OF = Phrase("{name} is one of {allowed}, not {value}")


@dataclass(frozen=True)
class Site:
    """What all the requests to one server share. A screen gets a visitor's data and jobs from its `Visit`."""

    shared_folder: Path  # for what is the same for everyone, such as reports
    token: str
    url: str | None  # at which visitors see the app, behind a proxy
    storage: Storage
    quotas: Quotas
    pool: JobPool
    templates: Environment
    _locks: WeakValueDictionary[Hashable, Any] = field(default_factory=WeakValueDictionary)
    _lock: Lock = field(default_factory=Lock)

    @property
    def is_public(self) -> bool:
        return isinstance(self.storage, PublicStorage)

    @property
    def visitor_cookie(self) -> str:
        """The cookie's name. With the prefix, no other host of the domain can set it."""
        return ("__Host-" if (self.url or "").startswith("https:") else "") + COOKIE_PREFIX + "visitor"

    def welcome(self, response: Response, name: str) -> None:
        """Make this browser the visitor of that name."""
        cookie, value = self.visitor_cookie, cookie_for(self.token, name)
        is_secure = cookie.startswith("__Host-")
        response.set_cookie(cookie, value, COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax")

    def for_visitors(self, text: str) -> str:
        """Take the host's paths out of a message, or a page that has one."""
        return text.replace(str(self.shared_folder), "…") if self.is_public else text

    def lock_for(self, key: Hashable) -> Lock:
        """Return the lock that all requests share for this key. It is dropped when none of them holds it."""
        with self._lock:
            return self._locks.setdefault(key, Lock())


class Visit:
    """`fields` are those of the form that was posted, or else of the address. Empty ones are left out."""

    def __init__(self, request: Request, body: bytes = b"") -> None:
        self.request, self.body = request, body
        self.site: Site = request.app.state.site
        self.visitor: Visitor = request.state.visitor
        self.jobs, self.path = Jobs(self.site.pool, self.visitor), request.scope["path"]
        is_form = request.method == "POST" and request.headers.get("content-type", "").startswith(FORM)
        given = QueryParams(body.decode("ascii", "replace")) if is_form else request.query_params
        joined = {name: " ".join(given.getlist(name)).strip() for name in given if name not in PASSING_FIELDS}
        self.fields = {name: value for name, value in joined.items() if value}

    def get(self, name: str) -> str | None:
        return self.fields.get(name)

    @property
    def folder(self) -> Path:
        """The visitor's own data, which only a POST may add to. Raises `Refusal` if that has no room."""
        if self.request.method == "POST" and not self.path.endswith("/delete"):
            self.site.storage.check_room(self.visitor.name)
        return self.site.storage.folder(self.visitor.name)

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
        return target if self.site.is_public else signed_address(self.site.token, target)

    def absolute(self, target: str) -> str:
        """Return an address that can be used from another site or device."""
        return (self.site.url or f"http://{self.request.headers['host']}") + target

    def result_of(self, key: Hashable, work: Work[Result], lane: Lane = Lane.QUICK) -> Result:
        """Return a job's result, waiting for it only as long as the browser does."""
        return self.jobs.result_of(key, work, lane, lambda: from_thread.run(self.request.is_disconnected))

    def page(self, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
        text = self.site.templates.get_template(template).render(visit=self, **values)
        return HTMLResponse(self.site.for_visitors(text).encode("utf-8", "replace"), status)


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


class MeteredRouter(APIRouter):
    """Charges each visitor for the time that a route takes, and for what it saves."""

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **settings: Any) -> None:
        @wraps(endpoint)
        def metered(**arguments: Any) -> Any:
            visit, began = arguments["visit"], time.thread_time()
            try:
                return endpoint(**arguments)
            finally:
                if visit.request.method == "POST":
                    visit.site.storage.measure(visit.visitor.name)
                visit.site.quotas.page_time.charge(visit.visitor, time.thread_time() - began)

        super().add_api_route(path, endpoint if iscoroutinefunction(endpoint) else metered, **settings)


def page_router() -> APIRouter:
    """Return a router for routes that only our own pages use, and that are no part of the API."""
    return MeteredRouter(include_in_schema=False)


def address(path: str, fields: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in fields.items() if value not in (None, "")}, safe=",")
    return f"{path}?{query}" if query else path


def redirect(target: str) -> Response:
    return RedirectResponse(target, 303)


def download(content: bytes | str, name: str, media_type: str) -> Response:
    """Return a file for the browser to save. The name must be plain ASCII."""
    disposition = "inline" if media_type == "image/png" else "attachment"  # a link's preview shows it
    return Response(content, 200, {"Content-Disposition": f'{disposition}; filename="{name}"'}, media_type)


def remember(response: Response, name: str, value: str) -> None:
    """Keep a setting in this browser."""
    response.set_cookie(COOKIE_PREFIX + name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")


def remembered(request: Request, name: str) -> str:
    return request.cookies.get(COOKIE_PREFIX + name, "")
