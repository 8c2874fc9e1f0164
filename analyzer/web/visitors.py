"""Who sends a request. A private app has one visitor, its owner. A public one tells visitors by a cookie."""

import hmac
import ipaddress
import secrets
import time
from typing import NamedTuple

from analyzer.web.tokens import signature

IPV6_PREFIX = 48  # One subscriber can be given every address that begins with the same 48 bits.
INVITATION_MINUTES = 10


class Visitor(NamedTuple):
    name: str  # of the folder that holds the visitor's data
    # What a request counts against: the visitor, the network address and everyone. An owner has no limits.
    accounts: tuple[str, ...] = ()
    is_new: bool = False


OWNER = Visitor("")


def identify(token: str, cookie: str, address: str, is_api: bool = False) -> Visitor:
    """Return the visitor to whom we gave this cookie, or else a new one.

    Requests from one network without a cookie share one visitor's limits, so dropping it gains nothing.
    Programs seldom keep one, so they are counted apart from people who have just arrived.
    """
    network = signature(token, f"network {network_of(address)}")[:12]
    name = cookie.partition(".")[0]
    if _is_same(cookie, cookie_for(token, name)):
        return Visitor(name, (name, network, "everyone"))
    return Visitor(new_name(network), (f"{network} {is_api}", network, "everyone"), is_new=True)


def new_name(network: str) -> str:
    return f"{network}-{secrets.token_hex(12)}"


def first_network(name: str) -> str:
    """Return the network from which a visitor first came. The visitor's files count against it."""
    return name.partition("-")[0]


def network_of(address: str) -> str:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), IPV6_PREFIX), strict=False))
    return str(ip)


def cookie_for(token: str, name: str) -> str:
    return f"{name}.{signature(token, f'visitor {name}')}"


def invitation_for(token: str, name: str, until: int | None = None) -> str:
    """Return a code with which another device can become this visitor, for a few minutes."""
    until = until or round(time.time()) + 60 * INVITATION_MINUTES
    return f"{name}.{until}.{signature(token, f'invitation {name} {until}')}"


def invited_by(token: str, code: str) -> str | None:
    """Return the name of the visitor who made the code, unless it is false or out of date."""
    try:
        name, written, _ = code.split(".")
        until = int(written)
    except ValueError:
        return None
    return name if until > time.time() and _is_same(code, invitation_for(token, name, until)) else None


def _is_same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), expected.encode("utf-8", "replace"))
