"""A folder of generated files that are replaced all together or not at all.

Its manifest holds the hash of each file written, so that the user's own files and edits are never lost.
"""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from analyzer.common.errors import BadInput
from analyzer.common.files.os_errors import system_error
from analyzer.common.files.writing import check_writable, retry_if_locked, write_text, writing_to
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

Hashes: TypeAlias = dict[str, list[str]]  # by file name: the contents that are ours

FORMAT = 1
LARGEST_MANIFEST = 1_000_000  # bytes

NOT_OURS = Phrase(
    "{path} was not written by this command. Move it, choose another folder, or replace it with --overwrite",
    "{path} はこのコマンドが書いたファイルではありません。移動するか、別のフォルダーを指定するか、"
    "--overwrite で上書きしてください",
)
EDITED = Phrase(
    "{path} has been edited since it was written. Move it, choose another folder, or replace it with "
    "--overwrite",
    "{path} は書き出されたあとに編集されています。移動するか、別のフォルダーを指定するか、"
    "--overwrite で上書きしてください",
)
BAD_MANIFEST = Phrase(
    "{path}, the list of the files written here, is damaged or from a newer release. Choose another folder, "
    "or replace the files with --overwrite",
    "書き出したファイルの一覧 {path} が、壊れているか、新しいバージョンのものです。"
    "別のフォルダーを指定するか、--overwrite で上書きしてください",
)


@dataclass(frozen=True)
class OwnedFolder:
    path: Path
    manifest: str
    known: Collection[str]  # every name that may be written; no other file is ever touched
    overwrite: bool = False

    def written(self) -> Hashes:
        path = self.path / self.manifest
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(LARGEST_MANIFEST))
            if stored["format"] <= FORMAT:
                return {
                    name: list(map(str, each)) for name, each in stored["files"].items() if name in self.known
                }
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, LookupError, ValueError, TypeError, AttributeError, RecursionError):
            pass
        if self.overwrite:
            return {}
        raise BadInput(BAD_MANIFEST(path=printable(str(path))))

    def check(self, names: Iterable[str]) -> None:
        """Refuses if any of these could not, or should not, be replaced. It makes no folder."""
        written = self.written()
        for name in (*names, self.manifest):
            path = self.path / name
            with writing_to(path, BadInput):
                nearest = next(each for each in path.parents if each.exists())
                if not nearest.is_dir():
                    raise system_error(errno.ENOTDIR)
                check_writable(nearest / path.relative_to(nearest).parts[0])
                if name != self.manifest and path.exists() and not self._may_replace(name, written):
                    raise BadInput((EDITED if name in written else NOT_OURS)(path=printable(str(path))))

    def replace(self, files: Iterable[tuple[str, bytes]], *, keep_others: bool = False) -> None:
        """Unless `keep_others`, earlier files that are not among these go, if they are still as written."""
        with writing_to(self.path), self._scratch() as scratch:
            new: Hashes = {}
            for name, content in files:
                (scratch / str(len(new))).write_bytes(content)
                new[name] = [_hash(content)]
            self.check(new)
            old = self.written()
            stale = [
                name for name in old if not keep_others and name not in new and self._is_intact(name, old)
            ]
            # Were the process killed midway, both the old files and the new would count as ours.
            self._record({name: old.get(name, []) + new.get(name, []) for name in old | new})
            moves = [(scratch / str(number), self.path / name) for number, name in enumerate(new)]
            _swap([*moves, *((None, self.path / name) for name in stale)], scratch)
            self._record({name: old[name] for name in old if name not in stale} | new)

    def _may_replace(self, name: str, written: Hashes) -> bool:
        return self.overwrite or self._is_intact(name, written)

    def _is_intact(self, name: str, written: Hashes) -> bool:
        path = self.path / name
        return name in written and path.is_file() and _hash(path.read_bytes()) in written[name]

    def _record(self, files: Hashes) -> None:
        stored = {"format": FORMAT, "files": files}
        write_text(self.path / self.manifest, json.dumps(stored, indent=1, sort_keys=True) + "\n")

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """In the folder itself, so that moving a file into place is only a rename."""
        scratch = self.path / f".writing-{os.urandom(6).hex()}"
        scratch.mkdir(parents=True)  # on Windows, files would keep `mkdtemp`'s owner-only permissions
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _swap(moves: Iterable[tuple[Path | None, Path]], scratch: Path) -> None:
    """Moves each new file to its place, or with none clears the place. Any failure puts everything back."""
    begun: list[tuple[Path, Path, bool]] = []
    try:
        for new, place in moves:
            aside = scratch / f"old-{len(begun)}"
            begun.append((place, aside, place.exists()))
            with writing_to(place):
                place.parent.mkdir(exist_ok=True)
                if place.exists():
                    retry_if_locked(place.replace, aside)
                if new:
                    retry_if_locked(new.replace, place)
    except BaseException:
        for place, aside, existed in begun:
            with suppress(OSError):
                if existed:
                    retry_if_locked(aside.replace, place)
                else:
                    retry_if_locked(place.unlink)
        raise


def _hash(content: bytes) -> str:
    """Git on Windows changes line endings, and that is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
