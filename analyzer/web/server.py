"""Listening on a port, saying where, and running the app until Ctrl-C."""

import asyncio
import errno
import io
import ipaddress
import os
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import psutil
import segno
import uvicorn
from anyio import to_thread
from pydantic import HttpUrl, TypeAdapter, ValidationError

from analyzer.common.console import can_show, note
from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.os_errors import cause_of
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, printable, quoted
from analyzer.web.memory import release_free_memory, share_one_heap
from analyzer.web.tokens import stored_token, write_private

if TYPE_CHECKING:
    from analyzer.web.visits import Site

LOOPBACK = "127.0.0.1"
LOOPBACK_PROXIES = [LOOPBACK, "::1", f"::ffff:{LOOPBACK}"]
LAUNCH_PAGE, PUBLIC_FOLDER = "open.html", "public"
SHUTDOWN_SECONDS, SWEEP_SECONDS, RELEASE_SECONDS, SWITCH_SECONDS = 2, 3600, 5, 0.0005
KEEP_ALIVE_SECONDS = 130  # longer than a proxy's, which would otherwise send a move as the connection closed
REQUEST_THREADS = 200

PORT_IN_USE = Phrase(
    "port {port} is in use. If the app is already running, use the address that it printed; "
    "otherwise choose another port, as in --port {other}"
)
NOT_OUR_ADDRESS = Phrase(
    "{host} is not an address of this computer. For a phone on the same network, use --host 0.0.0.0"
)
RUNNING = Phrase(
    "Ninety-Nine is running at the address above. "
    "Leave this window open, and press Ctrl-C here to stop.\nMatches and practice are kept in {folder}"
)
RUNNING_IN_PUBLIC = Phrase(
    "Ninety-Nine is open to anyone who can reach it. Press Ctrl-C here to stop.\n"
    "The visitors' data is kept in {folder}"
)
THROUGH_PROXY = Phrase("Have your proxy pass {address} on to the address above.")
NOT_A_URL = Phrase("--url is a site's address with no path, such as https://99.example.org, not {value}")
NOT_A_PROXY = Phrase("--proxy is an IP address or a network, such as 172.17.0.0/16, not {value}")
UNENCRYPTED_IN_PUBLIC = Phrase(
    "Warning: the link is unencrypted, so anyone who can listen on this network can reach the visitors' "
    "data. On the internet, put the app behind an HTTPS proxy and give --url."
)
UNENCRYPTED = Phrase(
    "Warning: the link is unencrypted. Anyone who can listen on this network can read the token and use the "
    "app, so do this only on a network that you trust."
)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: "Site") -> None:
        super().__init__(config)
        self.site = site

    async def main_loop(self) -> None:
        # A request that waits for its job holds a thread.
        to_thread.current_default_thread_limiter().total_tokens = REQUEST_THREADS
        chores = [(self.site.storage.sweep, SWEEP_SECONDS), (release_free_memory, RELEASE_SECONDS)]
        tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
        await super().main_loop()
        for task in tasks:
            task.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.pool.close()  # first, since uvicorn waits for the requests that wait for jobs
        await super().shutdown(sockets)


async def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        await to_thread.run_sync(chore)


def serve(
    host: str,
    port: int,
    folder: Path,
    *,
    lang: str | None,
    opens_browser: bool,
    is_public: bool = False,
    url: str | None = None,
    proxy: str | None = None,
) -> None:
    """Run the app. Raises `BadInput` or `Failure` if it cannot listen, or cannot write in the folder."""
    url, proxies = url and _checked_url(url), _checked_proxies(proxy, url)
    folder = folder / PUBLIC_FOLDER if is_public else folder  # apart from the host's own matches and token
    share_one_heap()
    with _listen(host, port) as listener:
        token, (bound, port, *_) = stored_token(folder), listener.getsockname()
        listening_on = ipaddress.ip_address(bound)
        outside = network_addresses() if listening_on.is_unspecified else [bound]
        own_name = socket.gethostname()
        names = [] if listening_on.is_loopback else [own_name, f"{own_name.partition('.')[0]}.local"]

        from analyzer.web.app import make_app  # slow to import, so a port in use is reported first

        app = make_app(
            folder, token, [host, *outside, *names], lang, is_public=is_public, url=url, proxies=proxies
        )
        loopback, query = (
            LOOPBACK if listening_on.version == 4 else "::1",
            "" if is_public else f"?token={token}",
        )
        address = _address(loopback if listening_on.is_unspecified else bound, port) + query
        print(address, flush=True)
        note((RUNNING_IN_PUBLIC if is_public else RUNNING)(folder=printable(str(folder))))
        if url:
            note(THROUGH_PROXY(address=f"{url}/{query}"))
        elif not listening_on.is_loopback:
            _invite_phones([_address(each, port) + query for each in outside])
            note(UNENCRYPTED_IN_PUBLIC() if is_public else UNENCRYPTED())
        if opens_browser and not url and _has_screen():
            Thread(target=webbrowser.open, args=[_launch_page(folder, address)], daemon=True).start()
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        # A move waits for Python's lock after each file that it reads, while a job or a figure holds it.
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            # Windows' default loop logs an error for every request that a browser aborts.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(_Server(config, app.state.site).serve([listener]))
        finally:
            app.state.site.pool.close()


def _checked_url(text: str) -> str:
    """Return the address as a browser writes an origin."""
    with suppress(ValidationError):
        url = TypeAdapter(HttpUrl).validate_python(normalized(text))
        if url.path in (None, "/") and not (url.query or url.fragment or url.username):
            return str(url).removesuffix("/")
    raise BadInput(NOT_A_URL(value=quoted(text)))


def _checked_proxies(text: str | None, url: str | None) -> list[str]:
    if text is None:
        return LOOPBACK_PROXIES if url else []
    if not url:
        raise BadInput(_("--proxy needs --url, the address at which visitors see the app"))
    try:
        return [str(ipaddress.ip_network(normalized(text), strict=False))]
    except ValueError:
        raise BadInput(NOT_A_PROXY(value=quoted(text))) from None


def _launch_page(folder: Path, address: str) -> str:
    """Write a private page that leads to the address, which on a browser's command line anyone could read."""
    path = folder / LAUNCH_PAGE
    write_private(path, f'<meta http-equiv="refresh" content="0; url={address}">\n')
    return path.as_uri()


def network_addresses() -> list[str]:
    """List this machine's IPv4 addresses, those typical of a home network first. No packet is sent."""
    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and is_up.get(name)
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # Containers and virtual machines tend to take 172.x.
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (TypeError, ValueError):
        raise BadInput(NOT_OUR_ADDRESS(host=quoted(host))) from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(PORT_IN_USE(port=port, other=port % 65535 + 1)) from None
        if error.errno == errno.EADDRNOTAVAIL or isinstance(error.__context__, socket.gaierror):
            raise BadInput(NOT_OUR_ADDRESS(host=quoted(host))) from None
        raise Failure(_("cannot listen on port {port}: {cause}", port=port, cause=cause_of(error))) from None
    # Accepted connections inherit this. Without it, each answer waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _invite_phones(addresses: list[str]) -> None:
    note(
        _("On a phone on the same network, scan this code or open {address}", address=addresses[0])
        if addresses
        else _("This computer is on no network, so no phone can reach it.")
    )
    if addresses:
        with suppress(OSError):
            print(_qr_code(addresses[0]), file=sys.stderr)
    for address in addresses[1:]:
        note(_("If that does not open, try {address}", address=address))


def _qr_code(text: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, border=2, compact=can_show("▀▄█", sys.stderr))
    return drawn.getvalue().rstrip("\n")


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, displays))
