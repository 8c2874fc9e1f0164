"""The terminal: its language, its encoding, and notes on standard error."""

import codecs
import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain
from pathlib import Path
from typing import IO

from analyzer.common.errors import BadInput
from analyzer.common.language import LANGUAGES, _, language
from analyzer.common.line_breaks import JAPANESE, broken_lines
from analyzer.common.user_text import printable, quoted

STAND_IN = "analyzer.stand_in"  # the name of our handler of encoding errors
WINDOWS_JAPANESE, WINDOWS_LANGUAGE_BITS = 0x11, 0x3FF


_STAND_INS = dict(zip("♠♥♦♣–—−─━│·×’‘“”≈█", "SHDC-----|.x''\"\"~#", strict=True))
_STAND_INS |= {"±": "+/-", "≥": ">=", "≤": "<=", "→": "->", "←": "<-", "…": ".", "†": "+"}

_collected_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plainer, error.object[error.start : error.end])), error.end


def _plainer(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode("ascii")
    return _STAND_INS.get(character, unaccented or "?")


codecs.register_error(STAND_IN, _stand_in)


def prepare_streams() -> None:
    """Make the standard streams usable if closed, and have them write `S` for a ♠ that they cannot encode."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
        if name != "stdin" and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=STAND_IN)
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.encoding == "ascii":
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")


def as_typed(argument: str) -> str:
    """Decode an argument as UTF-8 in a strict ASCII locale, where Python leaves ♠ as three escaped bytes."""
    if sys.getfilesystemencoding() != "ascii":
        return argument
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")


def for_system(name: str) -> str:
    """Undo `as_typed`, for the name of a file or a program."""
    if sys.getfilesystemencoding() != "ascii":
        return name
    return name.encode("utf-8", "surrogateescape").decode("ascii", "surrogateescape")


def can_show(text: str, stream: IO[str] | None) -> bool:
    try:
        text.encode(getattr(stream, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def system_language() -> str:
    """Return the language of the locale or, on Windows with no locale set, the display language."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return next((lang for lang in LANGUAGES if name.lower().startswith(lang.lower())), "en")
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & WINDOWS_LANGUAGE_BITS == WINDOWS_JAPANESE:
            return "ja"
    return "en"


def checked_language(lang: str | None) -> str:
    """Return one of `LANGUAGES`, or raise `BadInput`. None means the current language."""
    if lang not in (None, *LANGUAGES):
        raise BadInput(_("lang is {known}, not {value}", known=_(" or ").join(LANGUAGES), value=quoted(lang)))
    return lang or language()


def note(text: str) -> None:
    """Tell the user something that is not a result, on standard error unless notes are being collected."""
    text = "\n".join(map(printable, text.split("\n")))
    if (notes := _collected_notes.get()) is None:
        print(_fitted(text) if sys.stderr and sys.stderr.isatty() else text, file=sys.stderr, flush=True)
    else:
        notes.append(text)


def _fitted(text: str) -> str:
    """A terminal would break Japanese inside a word. Other lines may be commands to copy, and stay whole."""
    width = shutil.get_terminal_size().columns
    lines = (broken_lines(line, width) if JAPANESE.match(line) else [line] for line in text.split("\n"))
    return "\n".join(chain.from_iterable(lines))


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Gather this thread's notes in a list instead of printing them, for a user with no terminal."""
    notes: list[str] = []
    token = _collected_notes.set(notes)
    try:
        yield notes
    finally:
        _collected_notes.reset(token)
