"""The checks that every request passes before it reaches a route, and the headers that every answer gets.

The token keeps other users of the machine and of the network out of a private app. A public one lets anyone
in, within the quotas. The Host check stops DNS rebinding, and the Origin check stops other sites, and other
ports of this machine, from posting to the app.
"""

import re
import secrets
from collections.abc import Awaitable, Callable, Collection
from contextlib import nullcontext, suppress
from urllib.parse import urlsplit

import anyio
from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from analyzer.common.language import LANGUAGES, Phrase, _, speaking
from analyzer.web.refusals import MOST_ADDRESS_BYTES, MOST_BODY_BYTES, Refusal
from analyzer.web.storage import MOST_COPY_BYTES
from analyzer.web.tokens import path_signed_for
from analyzer.web.visitors import OWNER, Visitor, identify
from analyzer.web.visits import Site, remember, remembered

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
OPEN_TO_ALL = ("/static/", "/favicon.ico")  # Styles and scripts are the same for everyone.
BODY_SECONDS = 60  # A request that is still arriving holds a place that others may be waiting for.
COPY_PATH = "/data/import"  # Only a copy of the data may be large.
LARGE_AT_ONCE = 2  # such requests, since each is held in memory
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

NO_TOKEN = Phrase(
    "this needs the token: open the whole address that `ninety-nine-sim web` printed when it started"
)
WRONG_HOST = Phrase(
    "the server does not answer to this name: use the address that it printed when it started"
)
WRONG_ORIGIN = Phrase("requests from other sites are refused")
ADDRESS_TOO_LONG = Phrase("the address is longer than the limit of {most:,} characters")


class Gate:
    """ASGI middleware that checks a request, sets its language, and answers any error with `explain`.

    The language is the visitor's choice, or else `lang`, or else the browser's.
    """

    def __init__(
        self,
        app: ASGIApp,
        site: Site,
        hosts: Collection[str],
        lang: str | None,
        explain: Callable[[Request, Exception], Awaitable[Response]],
    ) -> None:
        self.app, self.site, self.lang, self.explain = app, site, lang, explain
        self.proxied_host = urlsplit(site.url).hostname if site.url else None
        self.hosts = {host.lower() for host in (*LOOPBACK_NAMES, *hosts)}
        self.large_bodies = anyio.Semaphore(LARGE_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if scope["method"] == "HEAD":  # as sites that preview a link send. The server leaves out the body.
            scope = {**scope, "method": "GET"}
        request = Request(scope, receive)
        visitor = request.state.visitor = self._visitor(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.raw[:0] = self._new_cookies(request)  # first, so that a route's own cookies win
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        with speaking(self._language_of(request)), suppress(ClientDisconnect):
            try:
                self._check(request)
                is_large = self._is_large_copy(request)
                async with (
                    self.site.quotas.admitting(visitor),
                    self.large_bodies if is_large else nullcontext(),
                ):
                    self.site.storage.touch(visitor.name)
                    body = await _read_body(request, MOST_COPY_BYTES if is_large else MOST_BODY_BYTES)
                    await self.app(scope, _replaying(body, receive), send_with_headers)
            except ClientDisconnect:
                raise
            except Exception as error:
                await (await self.explain(request, error))(scope, receive, send_with_headers)

    def _visitor(self, request: Request) -> Visitor:
        if not self.site.is_public:
            return OWNER
        cookie, client = request.cookies.get(self.site.visitor_cookie, ""), request.client
        is_api = request.scope["path"].startswith("/api/")
        return identify(self.site.token, cookie, client.host if client else "", is_api)

    def _is_large_copy(self, request: Request) -> bool:
        is_copy = self.site.is_public and request.scope["path"] == COPY_PATH
        return is_copy and int(request.headers.get("content-length", 0)) > MOST_BODY_BYTES

    def _check(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        found = re.fullmatch(r"(?:\[(.+)\]|([^:]+))(?::\d+)?", host)
        name = (found[1] or found[2]) if found else ""
        if name not in (*self.hosts, self.proxied_host):
            raise Refusal(WRONG_HOST(), 403)
        own_origins = (self.site.url, f"http://{host}" if name in self.hosts else None)
        if "origin" in request.headers and request.headers["origin"].lower() not in own_origins:
            raise Refusal(WRONG_ORIGIN(), 403)
        if not self.site.is_public:
            self._check_token(request)
        request.state.is_admitted = True
        if len(request.scope["path"]) + len(request.scope["query_string"]) > MOST_ADDRESS_BYTES:
            raise Refusal(ADDRESS_TOO_LONG(most=MOST_ADDRESS_BYTES), 414)

    def _check_token(self, request: Request) -> None:
        if request.method == "GET" and (path := path_signed_for(self.site.token, request.scope["path"])):
            request.scope["path"] = path
        elif not (self._has_token(request) or request.scope["path"].startswith(OPEN_TO_ALL)):
            raise Refusal(NO_TOKEN(), 401)

    def _has_token(self, request: Request) -> bool:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = [
            request.query_params.get("token", ""),
            bearer.strip() if scheme.lower() == "bearer" else "",
        ]
        return any(
            secrets.compare_digest(each.encode("utf-8", "replace"), self.site.token.encode())
            for each in offered
        )

    def _new_cookies(self, request: Request) -> list[tuple[bytes, bytes]]:
        """Return the headers that keep the language, if the address names one, and who the visitor is."""
        carrier, asked = Response(), request.query_params
        if asked.get("lang") in LANGUAGES:
            remember(carrier, "lang", asked["lang"])
        if self.site.is_public and getattr(request.state, "is_admitted", False):
            # Each whole page renews the cookie. A file that comes late must not bring back an earlier one.
            is_page = "text/html" in request.headers.get("accept", "")
            if (is_page or request.state.visitor.is_new) and not request.scope["path"].startswith(
                OPEN_TO_ALL
            ):
                self.site.welcome(carrier, request.state.visitor.name)
        return [header for header in carrier.raw_headers if header[0] == b"set-cookie"]

    def _language_of(self, request: Request) -> str:
        accepted = [
            item.strip()[:2].lower() for item in request.headers.get("accept-language", "").split(",")
        ]
        chosen = [request.query_params.get("lang", ""), remembered(request, "lang"), self.lang or ""]
        return next(lang for lang in (*chosen, *accepted, "en") if lang in LANGUAGES)


async def _read_body(request: Request, most: int) -> bytes:
    too_large = Refusal(_("the request is larger than the limit of {most:,} bytes", most=most), 413)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    with anyio.move_on_after(BODY_SECONDS):
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
        return bytes(body)
    raise Refusal(_("the request took too long to arrive"), 408)


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Return a channel that delivers the body again, and after it whatever else the client does."""
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
