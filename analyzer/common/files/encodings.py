"""Working out the encoding of a text file that does not declare one.

Excel saves CSV as Shift-JIS on Japanese Windows and as Windows-1252 on Western Windows, and many files are
valid in both. Our files are mostly ASCII, often with a single name that is not, which is too little for
detectors that go by letter frequencies. So both readings are scored for what real text rarely has, such as a
kanji in the middle of a Latin word.
"""

import codecs
import io
import re
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized_word, quoted

UTF_8, SHIFT_JIS, WESTERN = "utf-8", "cp932", "cp1252"
DISPLAY_NAMES = {UTF_8: "UTF-8", SHIFT_JIS: "Shift-JIS", WESTERN: "Windows-1252"}
SCORED_BYTES = 100_000
CLEAR_LEAD = 2  # in oddness; anything closer is a toss-up

UNKNOWN = Phrase(
    "{name} is not a known encoding: write utf-8, shift-jis, windows-1252 or another of Python's names"
)
NOT_TEXT = Phrase(
    "it is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252; save it again as UTF-8, or give --encoding"
)
MIXED = Phrase(
    "it is partly UTF-8 and partly not, near {text}; save all of it in one encoding, or give --encoding"
)

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: UTF_8,
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_ASCII = r"[^\x00-\x7f]"
_KANJI = "[\u4e00-\u9fff\uf900-\ufaff]"
_HALF_KANA = "[\uff61-\uff9f]"
# Each match of a pattern adds its weight to the oddness of a reading.
_ODD_IN_JAPANESE = {
    r"[\x80\ue000-\uf8ff]": 5,  # unassigned or private codes
    rf"(?<=[a-z]){_KANJI}(?!{_NOT_ASCII})": 2,  # it痴 for it’s
    rf"(?<=[A-Z]){_KANJI}(?!{_NOT_ASCII})": 1,
    rf"(?<!{_NOT_ASCII}){_KANJI}(?=[a-z])": 2,  # 塗ello for “hello
    rf"(?<!{_HALF_KANA}){_HALF_KANA}(?!{_HALF_KANA})": 2,  # ﾉmile for Émile
    rf"(?<=[A-Za-z]){_HALF_KANA}+(?=[A-Za-z])": 2,
}
_ODD_IN_WESTERN = {
    "[ƒ‚†‡ˆ‰‹›˜¤¦¨¬¯¸¶]": 2,
    "[ŠŽšžŒŸ„ÐÞðþ¢¥©®¹²³¼½¾÷µª]": 1,
    rf"{_NOT_ASCII}(?={_NOT_ASCII})": 1,
    r"“(?![^\n]{0,200}”)|‘(?![^\n]{0,200}’)": 2,  # a quotation that is never closed
    r"(?<![A-Za-zà-ü0-9.!?])[’”•–—™](?=[A-Za-z@\[\]\\^_`{|}~])": 1,
    r"(?<![A-Za-zà-ü])[’”™](?=[^\x00-\x3f])": 1,
}


class Guess(NamedTuple):
    encoding: str
    is_clear: bool


def checked_encoding(name: str) -> str:
    """Return Python's name for a text encoding, or raise `BadInput`."""
    try:
        encoding = codecs.lookup(normalized_word(name)).name
        io.TextIOWrapper(io.BytesIO(), encoding)  # this refuses codecs that are not for text, such as zlib
    except (LookupError, ValueError):
        raise BadInput(UNKNOWN(name=quoted(name))) from None
    return SHIFT_JIS if encoding == "shift_jis" else encoding  # Windows adds characters such as ① and 髙


def marked_encoding(start: bytes) -> str | None:
    """Return the encoding that a byte order mark declares, if the file starts with one."""
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)), None)


def unmarked_utf_16(start: bytes) -> str | None:
    """Recognise UTF-16 by the zero half of each ASCII character."""
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(odd - even) <= len(start) // 32:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def guess_encoding(data: bytes) -> Guess:
    """Choose one of UTF-8, Shift-JIS and Windows-1252 for all the data, or raise `BadInput`."""
    try:
        data.decode(UTF_8)
    except UnicodeDecodeError as error:
        near = data[max(error.start - 15, 0) : error.end + 15].decode(UTF_8, "replace")
    else:
        return Guess(UTF_8, is_clear=True)
    sample = b"\n".join(line for line in data.split(b"\n") if not line.isascii())[:SCORED_BYTES]
    oddness = {name: _oddness(sample, name) for name in (SHIFT_JIS, WESTERN) if _is_valid(data, name)}
    if _has_utf_8(sample):
        raise BadInput(MIXED(text=quoted(near)))
    if not oddness:
        raise BadInput(NOT_TEXT())
    best = min(oddness, key=oddness.__getitem__)
    is_ahead = all(other - oddness[best] >= CLEAR_LEAD for name, other in oddness.items() if name != best)
    # A reading that is odd throughout suggests a third encoding, even if it has no rival.
    is_natural = oddness[best] <= 1 + len(re.findall(_NOT_ASCII, sample.decode(best, "ignore"))) / 3
    return Guess(best, is_ahead and is_natural)


def _is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _oddness(sample: bytes, encoding: str) -> int:
    text = sample.decode(encoding, "ignore")
    patterns = _ODD_IN_JAPANESE if encoding == SHIFT_JIS else _ODD_IN_WESTERN
    oddness = sum(weight * len(re.findall(pattern, text)) for pattern, weight in patterns.items())
    if encoding == SHIFT_JIS:  # the rare kanji of JIS level 2 share their first bytes with à to ê
        oddness += sum(kanji.encode(SHIFT_JIS) > b"\x98\x72" for kanji in re.findall(_KANJI, text))
    return oddness


def _has_utf_8(sample: bytes) -> bool:
    """Look for a word that is UTF-8 for a suit symbol, kana, or a Latin word with an accent."""
    for word in set(re.split(rb"[\x00-\x2f\x3a-\x3f]", sample)):
        text = word.decode(UTF_8, "replace")
        if "\ufffd" not in text and re.search("[♠-♧ぁ-ヿ’]|[a-z][à-ü]|[À-ü][a-z]|[一-鿿]{2}", text):
            return True
    return False
