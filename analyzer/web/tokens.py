"""The token that admits a private app's owner, and the signed addresses that stand in for it.

It is never a cookie or a command's argument, since other ports of the host and other users can see those.
"""

import hmac
import re
import secrets
from contextlib import suppress
from pathlib import Path

from analyzer.common.files.writing import atomic_writer, writing_to

TOKEN_FILE = "token"
SIGNED = re.compile("/signed/(?P<signature>[0-9a-f]{32})(?P<path>/.*)")


def stored_token(folder: Path) -> str:
    """Return the token that is kept in the folder, making one that only this user can read if need be."""
    path = folder / TOKEN_FILE
    with writing_to(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            # A shorter token was once a cookie, which browsers still send to other ports.
            if re.fullmatch(rb"[\w-]{40,}", stored := path.read_bytes().strip()):
                return stored.decode("ascii")
    token = secrets.token_urlsafe(32)
    write_private(path, token + "\n")
    return token


def write_private(path: Path, text: str) -> None:
    """Write a file that only this user can read."""
    with writing_to(path):
        path.touch(mode=0o600)
        path.chmod(0o600)
    with atomic_writer(path) as file:
        file.write(text)


def signed_address(token: str, address: str) -> str:
    """Return an address for reading one file or, if its path ends in a slash, any file in that folder."""
    return f"/signed/{signature(token, address.partition('?')[0])}{address}"


def path_signed_for(token: str, path: str) -> str | None:
    """Return the plain path of a signed one, or None unless it was signed with this token."""
    if not (found := SIGNED.fullmatch(path)):
        return None
    plain = found["path"]
    grants = [plain, *(plain[: slash.end()] for slash in re.finditer("/", plain))]
    is_valid = any(hmac.compare_digest(found["signature"], signature(token, grant)) for grant in grants)
    return plain if is_valid else None


def signature(token: str, text: str) -> str:
    return hmac.digest(token.encode(), text.encode("utf-8", "replace"), "sha256").hex()[:32]
