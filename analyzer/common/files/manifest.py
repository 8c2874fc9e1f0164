"""A folder of generated files, with a manifest that tells them from the user's own.

The manifest holds the hash of each file written. It keeps a promise to users: a file that they have edited,
or one of theirs that has a generated file's name, is never replaced unless they ask for that.
"""

import errno
import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from analyzer.common.errors import BadInput
from analyzer.common.files.os_errors import system_error
from analyzer.common.files.writing import (
    atomic_writer,
    check_writable,
    retry_if_locked,
    write_text,
    writing_to,
)
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

Hashes: TypeAlias = dict[str, list[str]]  # by file name: the contents that are ours

FORMAT = 1
LARGEST_MANIFEST = 1_000_000  # bytes

NOT_OURS = Phrase(
    "{path} was not written by this command. Move it, choose another folder, or replace it with --overwrite"
)
EDITED = Phrase(
    "{path} has been edited since it was written. "
    "Move it, choose another folder, or replace it with --overwrite"
)
BAD_MANIFEST = Phrase(
    "{path}, the list of the files written here, is damaged or from a newer release. "
    "Choose another folder, or replace the files with --overwrite"
)


@dataclass(frozen=True)
class OwnedFolder:
    """A folder that a command writes into again and again. `manifest` is the name of its list of files."""

    path: Path
    manifest: str
    known: Collection[str]  # every name that may be written; no other file is ever touched
    overwrite: bool = False

    def written(self) -> Hashes:
        """Read the manifest. A damaged one raises BadInput, unless the files are to be overwritten anyway."""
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
        """Raise BadInput if any of these files is the user's or cannot be written. Nothing is created."""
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

    def replace(self, files: Mapping[str, bytes], *, keep_others: bool = False) -> None:
        """Write the files, after checking that every one of them can be written.

        Earlier files that are not among these are deleted, unless they were edited or `keep_others` is set.
        """
        self.check(files)
        old, new = self.written(), {name: [_hash(content)] for name, content in files.items()}
        stale = [name for name in old if not keep_others and name not in new and self._is_intact(name, old)]
        with writing_to(self.path):
            for name in files:
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            # If the writing stops midway, old and new files both count as ours, and the next run mends it.
            self._record({name: old.get(name, []) + new.get(name, []) for name in old | new})
            for name, content in files.items():
                with atomic_writer(self.path / name, binary=True) as file:
                    file.write(content)
            for name in stale:
                retry_if_locked((self.path / name).unlink)
            self._record({name: old[name] for name in old if name not in stale} | new)

    def _may_replace(self, name: str, written: Hashes) -> bool:
        return self.overwrite or self._is_intact(name, written)

    def _is_intact(self, name: str, written: Hashes) -> bool:
        path = self.path / name
        return name in written and path.is_file() and _hash(path.read_bytes()) in written[name]

    def _record(self, files: Hashes) -> None:
        stored = {"format": FORMAT, "files": files}
        write_text(self.path / self.manifest, json.dumps(stored, indent=1, sort_keys=True) + "\n")


def _hash(content: bytes) -> str:
    """Hash the content without its line endings, which Git changes on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
