"""Text that users type: normalized for reading, and escaped for showing back to them."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from analyzer.common.language import _

LONGEST_QUOTE = 40


# Variation selectors, zero-width marks, direction marks and soft hyphens come along with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff]")
# What would move the cursor, change colours or reverse the line; and halves of characters.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Their compatibility forms are plain digits, so that 10⁶ would read as 106.
_RAISED = re.compile("([²³¹\u2070-\u209f])")


def normalized(text: str) -> str:
    """Apply Unicode NFKC, which evens out full-width and half-width forms, and drop invisible marks."""
    pieces = _RAISED.split(_INVISIBLE.sub("", text))
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    return "".join(pieces).strip()


def normalized_word(text: str) -> str:
    """Normalize the text and put it in lower case."""
    return normalized(text).lower()


def printable(text: str) -> str:
    """Escape every control character, so that the text is one harmless line."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode("ascii"), text)


def quoted(value: object) -> str:
    """Quote a user's value for a message, shortened and on one line."""
    text = str(value)
    return f"`{printable(text[:LONGEST_QUOTE])}{'...' if len(text) > LONGEST_QUOTE else ''}`"


def near_miss(word: str, known: Iterable[str], most: int = 1) -> str:
    """Return a sentence that suggests up to `most` of the nearest known words, or "" if none is near."""
    near = get_close_matches(word, list(known))
    near.sort(key=lambda name: sorted(name) != sorted(word))  # swapped letters are the likeliest slip
    return _(" Did you mean {name}?", name=_(" or ").join(near[:most])) if near else ""


def flag_of(setting: str) -> str:
    """Return the flag for a keyword: `--turn-up` for `turn_up`."""
    return "--" + setting.replace("_", "-")


def shell_word(text: str) -> str:
    """Quote the text so that this system's shell reads it as one argument."""
    if re.fullmatch(r"[\w./:=-]+", text):
        return text
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.search('[$`"]', text):  # PowerShell acts on these inside double quotes
        return "'" + re.sub("['‘’]", r"\g<0>\g<0>", text) + "'"
    return f'"{text}"'
