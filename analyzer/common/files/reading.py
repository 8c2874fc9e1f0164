"""Reading text as Notepad, Excel and PowerShell save it, within stated limits. `-` is standard input."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from analyzer.common.errors import BadInput
from analyzer.common.files.os_errors import cause_of, system_error
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

MEGABYTE = 2**20
LARGEST_TEXT = 32 * MEGABYTE  # what is read whole: a file, or one line of a file that is streamed
SNIFFED = 1024  # bytes from which the encoding is told

STANDARD_INPUT = Phrase("standard input", "標準入力")
CANNOT_READ = Phrase("cannot read {name}: {cause}", "{name} を読み込めません: {cause}")
AT_LINE = Phrase("{name}, line {line}", "{name} の {line} 行目")
TOO_LARGE = Phrase("it is larger than the limit of {limit} MB", "上限の {limit} MB を超えています")
NOT_TEXT = Phrase(
    "it is not text in UTF-8, UTF-16 or Shift-JIS; save it again as UTF-8",
    "UTF-8、UTF-16、Shift-JIS のどのテキストでもありません。UTF-8 で保存し直してください",
)
A_WORKBOOK = Phrase(
    "it is a workbook or an archive; in Excel, save it as CSV UTF-8",
    "Excel のブックか圧縮ファイルです。Excel で「CSV UTF-8」として保存してください",
)

_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # xlsx and zip, xls, gzip
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BYTES = "latin-1"  # passes bytes through unchanged, until each line shows whether it is UTF-8 or Shift-JIS


def read_text(path: PathLike) -> str:
    """The whole file, with `\\n` for every kind of line ending."""
    return within_limit(read_lines(path), path)


def within_limit(lines: Iterable[str], path: PathLike) -> str:
    """The lines of a file as one text, which is refused at once if the file is known to be too large."""
    if os.path.isfile(path) and Path(path).stat().st_size > LARGEST_TEXT:  # noqa: PTH113 - never raises
        raise _too_large(path)
    text = io.StringIO(newline="")
    for line in lines:
        text.write(line)
        if text.tell() > LARGEST_TEXT:
            raise _too_large(path)
    return text.getvalue()


def read_lines(path: PathLike) -> Iterator[str]:
    """A line at a time, however long the file is."""
    with _opened(path) as file:
        try:
            while line := file.readline(LARGEST_TEXT + 1):
                if len(line) > LARGEST_TEXT:
                    raise _too_large(path)
                if "\0" in line:
                    raise _cannot_read(path, NOT_TEXT())
                if file.encoding == _BYTES and not line.isascii():
                    line = decoded(line.encode(_BYTES))
                # Files that were joined keep their marks of start and end.
                yield line.lstrip("\ufeff").removesuffix("\x1a")
        except UnicodeError:
            raise _cannot_read(path, NOT_TEXT()) from None


def decoded(line: bytes) -> str:
    """UTF-8 if it can be; else Shift-JIS, as Japanese Windows saves; else as Western Windows does."""
    for encoding in ("utf-8", "cp932"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("cp1252")


def name_of(path: PathLike) -> str:
    return STANDARD_INPUT() if os.fspath(path) == "-" else printable(os.fspath(path))


def place_of(path: PathLike, line: int) -> str:
    return AT_LINE(name=name_of(path), line=line)


def _too_large(path: PathLike) -> BadInput:
    return _cannot_read(path, TOO_LARGE(limit=LARGEST_TEXT // MEGABYTE))


@contextmanager
def _opened(path: PathLike) -> Iterator[io.TextIOWrapper]:
    try:
        with nullcontext(sys.stdin.buffer) if os.fspath(path) == "-" else _open(Path(path)) as source:
            buffered: Any = source if hasattr(source, "peek") else io.BufferedReader(source)
            start = buffered.peek(SNIFFED)[:SNIFFED]
            if start.startswith(_PACKED):
                raise _cannot_read(path, A_WORKBOOK())
            yield io.TextIOWrapper(buffered, encoding=_encoding_of(start))
    except OSError as error:
        raise _cannot_read(path, cause_of(error)) from error


def _open(path: Path) -> IO[bytes]:
    if path.is_dir():  # which Windows reports as permission denied
        raise system_error(errno.EISDIR)
    return path.open("rb")


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(odd - even) <= len(start) // 32:
        return _BYTES
    return "utf-16-le" if odd > even else "utf-16-be"


def _cannot_read(path: PathLike, cause: str) -> BadInput:
    return BadInput(CANNOT_READ(name=name_of(path), cause=cause))
