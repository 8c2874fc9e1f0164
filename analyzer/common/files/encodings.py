"""The encoding of a text file. Excel saves CSV as Shift-JIS in Japan, and as Windows-1252 in the West."""

import codecs
import io
import math
import re
from contextlib import suppress

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized_word, quoted

UTF_8, SHIFT_JIS, WESTERN = "utf-8", "cp932", "cp1252"
SHORTEST_SAMPLE = 64  # bytes
DISPLAY_NAMES = {
    UTF_8: "UTF-8",
    SHIFT_JIS: "Shift-JIS",
    "euc_jp": "EUC-JP",
    **{f"cp{page}": f"Windows-{page}" for page in (1252, 1250, 1251, 1253, 1254, 1257)},
    "mac-roman": "Mac Roman",
    "gbk": "GBK",
    "cp950": "Big5",
    "cp949": "EUC-KR",
}

UNKNOWN = Phrase(
    "{name} is not a known encoding: write utf-8, shift-jis, windows-1252 or another of Python's names"
)
NOT_TEXT = Phrase(
    "it is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252; save it again as UTF-8, or give --encoding"
)

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: UTF_8,
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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


def guess_encoding(data: bytes) -> str:
    """Return the likeliest encoding of text that has no byte order mark, or raise `BadInput`."""
    from charset_normalizer import from_bytes

    candidates = ["utf_16_le", "utf_16_be"]
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            data.decode(UTF_8)
            return UTF_8
        # Our files are nearly all ASCII, which would drown their few names. A short sample is judged badly.
        words = b"".join(word + b" " for word in re.split(rb"[\x00-\x3f]", data) if not word.isascii())
        data = words * (1 + SHORTEST_SAMPLE // len(words))
        # This byte begins a full-width letter such as Ｈ, which the library would take for Western.
        candidates = [SHIFT_JIS] if b"\x82" in words else [SHIFT_JIS, WESTERN]
    if best := from_bytes(data, cp_isolation=candidates, threshold=math.inf).best():
        return best.encoding
    raise BadInput(NOT_TEXT())
