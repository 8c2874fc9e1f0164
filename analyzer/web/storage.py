"""The folders in which visitors' data is kept: how large they may grow, and when they expire."""

import os
import shutil
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from threading import Lock

from analyzer.common.language import Phrase
from analyzer.web.refusals import MOST_BODY_BYTES, Refusal
from analyzer.web.visitors import first_network

TRASH = "deleted"
TRASH_DAYS, IDLE_DAYS, DAY = 7, 90, 24 * 3600
MEGABYTE, BLOCK = 1_000_000, 4096  # A file or a folder takes whole blocks of the disk.
MOST_MEGABYTES = (10, 100, 2000)  # for a visitor, for those who first came from one network, and for everyone
MOST_COPY_BYTES = MOST_MEGABYTES[0] * MEGABYTE + MOST_BODY_BYTES  # the last file saved can pass the limit

YOURS_IS_FULL = Phrase("your data has reached the limit of {most} MB: delete some matches or files")
OURS_IS_FULL = Phrase("this site has no room for more data at present")


class Storage:
    """A private app's, where the whole folder is its owner's."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, name: str) -> Path:
        return self.root

    def check_room(self, name: str) -> None:
        """Raise `Refusal` if this visitor may not write any more."""

    def measure(self, name: str) -> None:
        """Take note of what the visitor has written."""

    def touch(self, name: str) -> None:
        """Take note of a visit, which puts off the expiry."""

    def sweep(self) -> None:
        """Remove what has expired."""
        _empty_trash(self.root)


class PublicStorage(Storage):
    """A folder for each visitor, which is made when something is first saved in it."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._sizes: Counter[str] = Counter()  # by account
        self._lock = Lock()

    def folder(self, name: str) -> Path:
        return self.root / name

    def size(self, name: str) -> int:
        return self._sizes[name]

    def check_room(self, name: str) -> None:
        if self._full(name):
            shutil.rmtree(self.folder(name) / TRASH, ignore_errors=True)
            self.measure(name)
        if full := self._full(name):
            raise Refusal(YOURS_IS_FULL(most=MOST_MEGABYTES[0]) if name in full else OURS_IS_FULL(), 507)

    def measure(self, name: str) -> None:
        size = _size_of(self.folder(name))
        with self._lock:
            growth = size - self._sizes[name]
            for account in _accounts(name):
                self._sizes[account] += growth
                if not self._sizes[account]:
                    del self._sizes[account]

    def touch(self, name: str) -> None:
        with suppress(OSError):
            os.utime(self.folder(name))

    def erase(self, name: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder(name))
        self.measure(name)

    def sweep(self) -> None:
        for folder in self.root.glob("*-*"):
            with suppress(OSError):  # the next sweep tries again
                if _is_older(folder, IDLE_DAYS):
                    self.erase(folder.name)
            _empty_trash(folder)
            self.measure(folder.name)

    def _full(self, name: str) -> list[str]:
        limits = zip(_accounts(name), MOST_MEGABYTES, strict=True)
        return [account for account, most in limits if self._sizes[account] >= most * MEGABYTE]


def _accounts(name: str) -> tuple[str, ...]:
    return name, first_network(name), "everyone"


def _size_of(folder: Path) -> int:
    blocks = 0
    for parent, _, names in os.walk(folder):
        blocks += 1
        for name in names:
            with suppress(FileNotFoundError):
                blocks += Path(parent, name).stat().st_size // BLOCK + 1
    return blocks * BLOCK


def _empty_trash(folder: Path) -> None:
    for deletion in list((folder / TRASH).glob("*")):
        with suppress(OSError):
            if _is_older(deletion, TRASH_DAYS):
                shutil.rmtree(deletion)


def _is_older(path: Path, days: int) -> bool:
    return path.stat().st_mtime < time.time() - days * DAY
