"""Consoles of every kind: their language, their encoding, and notes on standard error."""

import codecs
import io
import os
import sys
import unicodedata
from pathlib import Path
from typing import IO

from analyzer.text.errors import BadInput
from analyzer.text.phrases import LANGUAGES, Phrase, language
from analyzer.text.typed import printable, quoted

STAND_IN = "analyzer.stand_in"  # the name of our handler of encoding errors
WINDOWS_JAPANESE, WINDOWS_LANGUAGE_BITS = 0x11, 0x3FF

NO_LANGUAGE = Phrase("lang is en or ja, not {value}", "lang は en か ja です（指定された値: {value}）")

_STAND_INS = dict(zip("♠♥♦♣–—−─━│·×’‘“”≈█", "SHDC-----|.x''\"\"~#", strict=True))
_STAND_INS |= {"±": "+/-", "≥": ">=", "≤": "<=", "→": "->", "←": "<-", "…": "."}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plainer, error.object[error.start : error.end])), error.end


def _plainer(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode("ascii")
    return _STAND_INS.get(character, unaccented or "?")


codecs.register_error(STAND_IN, _stand_in)


def prepare_streams() -> None:
    """After this, the standard streams are there even if they were closed, and take any character."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    tolerate_encoding(sys.stdout)
    tolerate_encoding(sys.stderr)


def tolerate_encoding(stream: IO[str]) -> None:
    """From now on the stream writes a stand-in, such as `S` for ♠, where its encoding lacks a character."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=STAND_IN)


def can_show(text: str, stream: IO[str] | None) -> bool:
    try:
        text.encode(getattr(stream, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def system_language() -> str:
    """That of the locale; on Windows, where none is set, the display language."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return "ja" if name.lower().startswith("ja") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & WINDOWS_LANGUAGE_BITS == WINDOWS_JAPANESE:
            return "ja"
    return "en"


def checked_language(lang: str | None) -> str:
    """None is the one being spoken."""
    if lang not in (None, *LANGUAGES):
        raise BadInput(NO_LANGUAGE(value=quoted(lang)))
    return lang or language()


def note(text: str) -> None:
    """Tell the user something that is not a result."""
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr, flush=True)
