"""The files that grow with a run: deal records and exported hands."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.files.csv_writing import BOM
from analyzer.common.files.writing import atomic_writer, is_stream, writing_to
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.game.batch_export import HANDS, hand_columns
from analyzer.game.rules import Rules

BLOCK = 1 << 20  # bytes read at a time

NOT_THIS_RUNS = Phrase(
    "{path} is not the file that this run wrote, or has been changed since. It is left as it is: "
    "name another file, and that one is written from the first deal"
)


class Mark(NamedTuple):
    """How far a file had been written. Anything past the mark is unfinished work."""

    deals: int = 0
    size: int = 0
    crc: int = 0


class DealFile(NamedTuple):
    kind: str
    path: Path
    rules: Rules
    descriptor: int  # unbuffered, so that a failed write leaves nothing to be flushed later

    def append(self, mark: Mark, lines: bytes, deals: int) -> Mark:
        if not mark.deals:  # an older file of this name is kept until there is something to write
            self.truncate(mark)
            lines = self._header() + lines
        with writing_to(self.path):
            rest = memoryview(lines)
            while rest:
                rest = rest[os.write(self.descriptor, rest) :]
        return Mark(mark.deals + deals, mark.size + len(lines), zlib.crc32(lines, mark.crc))

    def truncate(self, mark: Mark) -> None:
        if not is_stream(self.path):
            with writing_to(self.path):
                os.ftruncate(self.descriptor, mark.size)
                os.lseek(self.descriptor, mark.size, os.SEEK_SET)

    def sync(self) -> None:
        if not is_stream(self.path):
            with writing_to(self.path):
                os.fsync(self.descriptor)

    def _header(self) -> bytes:
        if self.kind != HANDS:
            return b""
        mark = "" if is_stream(self.path) else BOM
        return (mark + ",".join(hand_columns(self.rules)) + "\n").encode("utf-8")


@contextmanager
def deal_file(kind: str, path: Path, rules: Rules, *, in_place: bool) -> Iterator[DealFile]:
    """Open the file. A saved run appends in place, so that it can resume; any other run writes atomically."""
    with writing_to(path):
        opened = path.open("ab") if in_place and not is_stream(path) else atomic_writer(path, binary=True)
    with opened as file:
        yield DealFile(kind, path, rules, file.fileno())


def checked_mark(path: Path, mark: Mark | None) -> Mark:
    """Return where to continue: at the mark, or at the start if there is no file. Refuse a changed file."""
    if mark is None or not mark.deals or is_stream(path) or not path.exists():
        return Mark()
    crc, left = 0, mark.size
    with writing_to(path), path.open("rb") as file:
        while block := file.read(min(BLOCK, left)):
            crc, left = zlib.crc32(block, crc), left - len(block)
    if left or crc != mark.crc:
        raise BadInput(NOT_THIS_RUNS(path=printable(str(path))))
    return mark
