"""Reading text as Notepad, Excel and PowerShell save it, within stated limits.

Every reader takes a `Source`: a path, `-` for standard input, or `Content` that is already in memory. A plain
string is always a path, so text from a request must be wrapped in `Content` and can then never name a file.
"""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.files.encodings import (
    DISPLAY_NAMES,
    NOT_TEXT,
    SHIFT_JIS,
    UTF_8,
    checked_encoding,
    guess_encoding,
    marked_encoding,
)
from analyzer.common.files.os_errors import cause_of, system_error
from analyzer.common.files.writing import PathLike, retry_if_locked
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable, quoted

MEGABYTE = 2**20
LARGEST_TEXT = 32 * MEGABYTE  # for what is read whole: a file, or one line of a file that is streamed
SNIFFED = 1024  # bytes in which to look for a byte order mark or UTF-16
ZIP_START = b"PK\x03\x04"  # an .xlsx file is a zip archive

WRONG_ENCODING = Phrase(
    "line {line} is not valid {encoding}; save the whole file as UTF-8, or give the right --encoding"
)
MIXED = Phrase(
    "line {valid} is in UTF-8 but line {invalid} is not, as when two files are joined; "
    "save each part as UTF-8, or give --encoding"
)
GUESSED = Phrase(
    "Note: {name} is not Unicode. It was read as {encoding}, which gives {text}. "
    "If that is wrong, choose another with --encoding."
)

_PACKED_STARTS = (ZIP_START, b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # zip, xls, gzip
_RAW = "latin-1"  # passes bytes through unchanged, so that lines can be split before they are decoded
_chosen_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)


@dataclass(frozen=True)
class Content:
    """What a file would hold, such as pasted text or an upload. `name` is used only in messages."""

    data: str | bytes = field(repr=False)
    name: str = ""
    encoding: str | None = None  # for bytes; by default it is worked out


Source: TypeAlias = PathLike | Content


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Set the encoding of the files that this thread reads inside the block, as `--encoding` does."""
    token = _chosen_encoding.set(encoding)
    try:
        yield
    finally:
        _chosen_encoding.reset(token)


def read_content(source: Source) -> Content:
    """Load a whole source into memory without decoding it."""
    with _opened(source) as file:
        data = file.read(LARGEST_TEXT + 1)
    if len(data) > LARGEST_TEXT:
        raise _too_large(source)
    return source if isinstance(source, Content) else Content(data, name_of(source))


def read_text(source: Source) -> str:
    """Return the whole text, with `\\n` for every kind of line ending."""
    return within_limit(read_lines(source), source)


def within_limit(lines: Iterable[str], source: Source) -> str:
    """Join the lines of a source, refusing at once if it is known to be too large."""
    if known_size(source) > LARGEST_TEXT:
        raise _too_large(source)
    text = io.StringIO(newline="")
    for line in lines:
        text.write(line)
        if text.tell() > LARGEST_TEXT:
            raise _too_large(source)
    return text.getvalue()


def read_lines(source: Source, *, interactive: bool = False) -> Iterator[str]:
    """Yield the lines of a source of any length, all decoded in one encoding.

    A byte order mark decides the encoding, or else the user's choice. Failing both it is guessed, which means
    reading ahead. With `interactive`, for a pipe whose writer waits for our answers, each line is
    decoded alone.
    """
    with _opened(source) as file:
        start = file.peek(SNIFFED)[:SNIFFED]
        if start.startswith(_PACKED_STARTS):
            raise cannot_read(source, _("it is a workbook or an archive, and a text file is needed here"))
        encoding = marked_encoding(start) or _stated_encoding(source)
        if encoding is None and b"\0" in start:  # UTF-16, whose lines cannot be split before they are decoded
            encoding = _guess(start[: len(start) // 2 * 2], source)
        lines = _split_lines(io.TextIOWrapper(file, encoding or _RAW, "surrogateescape"), source)
        if encoding is None:
            lines = _decode_each(lines) if interactive else _decode_together(lines, source)
        # Files that were joined keep their marks of start and end.
        yield from _without_fence(line.lstrip("\ufeff").removesuffix("\x1a") for line in lines)


def decode_line(line: bytes) -> str:
    """Decode a line that stands alone, such as one request to the engine. Raises `BadInput`."""
    return line.decode(guess_encoding(line))


def name_of(source: Source) -> str:
    """Return what messages call the source."""
    if isinstance(source, Content):
        return printable(source.name) or _("the text")
    return _("standard input") if os.fspath(source) == "-" else printable(os.fspath(source))


def place_of(source: Source, line: int) -> str:
    return _("{name}, line {line}", name=name_of(source), line=line)


def cannot_read(source: Source, cause: str) -> BadInput:
    return BadInput(_("cannot read {name}: {cause}", name=name_of(source), cause=cause))


def _too_large(source: Source) -> BadInput:
    return cannot_read(source, _("it is larger than the limit of {limit} MB", limit=LARGEST_TEXT // MEGABYTE))


def known_size(source: Source) -> int:
    if isinstance(source, Content):
        return len(source.data)
    return Path(source).stat().st_size if os.path.isfile(source) else 0  # noqa: PTH113 - never raises


def _stated_encoding(source: Source) -> str | None:
    if isinstance(source, Content) and isinstance(source.data, str):
        return UTF_8
    name = (isinstance(source, Content) and source.encoding) or _chosen_encoding.get()
    return checked_encoding(name) if name else None


@contextmanager
def _opened(source: Source) -> Iterator[io.BufferedReader]:
    try:
        with _open(source) as opened:
            file: Any = opened
            yield file if hasattr(file, "peek") else io.BufferedReader(file)
    except OSError as error:
        raise cannot_read(source, cause_of(error)) from error


def _open(source: Source) -> IO[bytes] | nullcontext[IO[bytes]]:
    if isinstance(source, Content):
        data = source.data
        return io.BytesIO(data.encode(UTF_8, "replace") if isinstance(data, str) else data)
    if os.fspath(source) == "-":
        return nullcontext(sys.stdin.buffer)
    if Path(source).is_dir():  # which Windows reports as permission denied
        raise system_error(errno.EISDIR)
    return retry_if_locked(lambda: Path(source).open("rb"))


def _split_lines(file: io.TextIOWrapper, source: Source) -> Iterator[str]:
    number = 1
    try:
        while line := file.readline(LARGEST_TEXT + 1):
            if len(line) > LARGEST_TEXT:
                raise _too_large(source)
            if "\0" in line:
                raise cannot_read(source, NOT_TEXT())
            if not line.isascii():
                line.encode(UTF_8)  # fails for the surrogates that stand for invalid bytes
            yield line
            number += 1
    except UnicodeError:
        raise _wrong_encoding(source, number, file.encoding) from None


def _without_fence(lines: Iterator[str]) -> Iterator[str]:
    """Blank out the Markdown fence around text that was copied from a chat or a page."""
    first = next(lines, "")
    if re.fullmatch(r"```\w*\s*", first):
        yield "\n"
        yield from ("\n" if line.strip() == "```" else line for line in lines)
    elif first:
        yield first
        yield from lines


def _decode_each(raw_lines: Iterator[str]) -> Iterator[str]:
    """Decode a player's commands. They are in English or Japanese, so what is not UTF-8 is Shift-JIS."""
    for line in raw_lines:
        try:
            yield line.encode(_RAW).decode(UTF_8)
        except UnicodeDecodeError:
            yield line.encode(_RAW).decode(SHIFT_JIS, "replace")


def _decode_together(raw_lines: Iterator[str], source: Source) -> Iterator[str]:
    """Pass ASCII through. At the first other line, read ahead to choose an encoding for all the rest."""
    ascii_lines = 0
    for first in raw_lines:
        if not first.isascii():
            break
        ascii_lines += 1
        yield first
    else:
        return
    ahead = io.StringIO(newline="")
    for line in chain([first], raw_lines):
        ahead.write(line)
        if ahead.tell() > LARGEST_TEXT:
            break
    data = ahead.getvalue().encode(_RAW)
    _refuse_mixed(data, ascii_lines + 1, source)
    if (encoding := _guess(data, source)) != UTF_8:
        word = re.search(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@]*", data.decode(encoding))
        note(GUESSED(name=name_of(source), encoding=DISPLAY_NAMES[encoding], text=quoted(word and word[0])))
    ahead.seek(0)
    for number, line in enumerate(chain(ahead, raw_lines), start=ascii_lines + 1):
        try:
            yield line.encode(_RAW).decode(encoding)
        except UnicodeError:
            raise _wrong_encoding(source, number, encoding) from None


def _refuse_mixed(data: bytes, first_line: int, source: Source) -> None:
    """Refuse text that is only partly UTF-8, as when two files were joined. No encoding reads it all."""
    lines: dict[bool, int] = {}  # the first that is UTF-8, and the first that is not
    for number, line in enumerate(data.split(b"\n"), start=first_line):
        if not line.isascii():
            lines.setdefault(line.decode(UTF_8, "ignore").encode() == line, number)
    if len(lines) > 1:
        raise cannot_read(source, MIXED(valid=lines[True], invalid=lines[False]))


def _guess(data: bytes, source: Source) -> str:
    try:
        return guess_encoding(data)
    except BadInput as error:
        raise cannot_read(source, str(error)) from None


def _wrong_encoding(source: Source, line: int, encoding: str) -> BadInput:
    return cannot_read(source, WRONG_ENCODING(line=line, encoding=DISPLAY_NAMES.get(encoding, encoding)))
