"""Counts as people write them: 1000000, 1e6, 1,000,000, 10k, 1M, 100万, 1億2000万."""

import re
from fractions import Fraction

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized_word, quoted

MOST_DIGITS = 30

NOT_A_COUNT = Phrase("{text} is not a count: write a whole number such as 1000000, 1e6, 1,000,000, 10k or 1M")
TOO_LARGE = Phrase("{text} is too large")
DOT_IN_DOUBT = Phrase("{text} could mean {small} or {large}: write it without the dot")

_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_KANJI_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_DECIMAL = re.compile(r"(\d{1,3}([, ']\d{3})+|\d+(_\d+)*|(?=\.\d))(\.\d*)?(e[+-]?\d{1,3})?", re.ASCII)
_SUFFIXED = re.compile(rf"(.*?) ?({'|'.join(_SUFFIXES)})", re.DOTALL)


class AmbiguousCount(BadInput):
    """The text can be read as two different counts."""


def parse_count(text: str | int | float) -> int:
    """Read a whole number of either sign, or raise `BadInput`. The caller checks its range."""
    typed = normalized_word(str(text)).translate(_KANJI_DIGITS).replace("−", "-")
    if len(typed) > 2 * MOST_DIGITS:
        raise BadInput((TOO_LARGE if typed.isdigit() else NOT_A_COUNT)(text=quoted(text)))
    if re.fullmatch(r"[1-9]\d{0,2}\.000", typed):  # a thousand, in much of Europe
        raise AmbiguousCount(DOT_IN_DOUBT(text=quoted(text), small=typed[:-4], large=typed.replace(".", "")))
    try:
        value = -_amount(typed[1:]) if typed.startswith("-") else _amount(typed.removeprefix("+"))
    except ValueError:
        raise BadInput(NOT_A_COUNT(text=quoted(text))) from None
    if abs(value) >= 10**MOST_DIGITS:
        raise BadInput(TOO_LARGE(text=quoted(text)))
    if value.denominator != 1:
        raise BadInput(_("{text} is not a whole number", text=quoted(text)))
    return int(value)


def _amount(text: str) -> Fraction:
    for kanji, unit in _KANJI_UNITS.items():
        times, found, rest = (part.strip() for part in text.partition(kanji))
        if found:
            remainder = _amount(rest) if rest else Fraction(0)
            if remainder >= unit:
                raise ValueError(text)
            return unit * (_amount(times) if times else 1) + remainder
    suffixed = _SUFFIXED.fullmatch(text)
    if not (suffixed and _DECIMAL.fullmatch(suffixed[1])):
        raise ValueError(text)
    return Fraction(re.sub("[, '_]", "", suffixed[1])) * _SUFFIXES[suffixed[2]]
