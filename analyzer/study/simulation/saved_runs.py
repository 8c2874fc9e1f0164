"""Saved runs: a folder whose `run.json` is replaced whole at each checkpoint, by one process at a time."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from analyzer.common.errors import BadInput
from analyzer.common.files.os_errors import cause_of, error_class
from analyzer.common.files.versioned_json import read_stored
from analyzer.common.files.writing import check_writable, write_text
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable
from analyzer.study.simulation.deal_files import Mark
from analyzer.study.simulation.plan import Plan, plan_from_json
from analyzer.study.simulation.tallies import Tallies, no_tallies, tallies_from_json, tallies_to_json

FORMAT = 2
RUN_FILE, LOCK_FILE = "run.json", "run.lock"
LARGEST_RUN_FILE = 16_000_000  # bytes; one takes about 0.2 MB, however many deals it counts

IN_USE = Phrase("another process is writing the run in {path}; wait for it, or choose another folder")


@dataclass(frozen=True)
class Checkpoint:
    """The state of a run that has played the first `deals` of its `wanted` deals."""

    plan: Plan
    wanted: int
    deals: int = 0
    tallies: Tallies = field(default_factory=no_tallies)
    marks: dict[str, Mark] = field(default_factory=dict)  # by kind of file


def save_checkpoint(folder: Path, checkpoint: Checkpoint) -> None:
    stored = {
        "format": FORMAT,
        "plan": checkpoint.plan.to_json(),
        "wanted": checkpoint.wanted,
        "deals": checkpoint.deals,
        "files": {kind: mark._asdict() for kind, mark in checkpoint.marks.items()},
        "tallies": tallies_to_json(checkpoint.tallies),
    }
    write_text(folder / RUN_FILE, _compact({**stored, "checksum": _checksum(stored)}) + "\n")


def load_checkpoint(place: Path) -> Checkpoint:
    """Read a saved run from its folder, or from the `run.json` in it."""
    path = place / RUN_FILE if place.is_dir() else place
    try:
        return read_stored(path, _checkpoint_from, newest=FORMAT, largest=LARGEST_RUN_FILE)
    except FileNotFoundError:
        raise BadInput(_("there is no saved run at {path}", path=printable(str(place)))) from None


def _checkpoint_from(stored: dict[str, Any]) -> Checkpoint:
    if stored.pop("checksum") != _checksum(stored):
        raise ValueError("checksum")
    return Checkpoint(
        plan_from_json(stored["plan"]),
        wanted=stored["wanted"],
        deals=stored["deals"],
        tallies=tallies_from_json(stored["tallies"]),
        marks={kind: Mark(*(mark[name] for name in Mark._fields)) for kind, mark in stored["files"].items()},
    )


def _compact(stored: dict[str, Any], *, sort_keys: bool = False) -> str:
    return json.dumps(stored, separators=(",", ":"), sort_keys=sort_keys)


def _checksum(stored: dict[str, Any]) -> str:
    """Hash the content rather than the bytes, so that new line endings or indentation do no harm."""
    return hashlib.sha256(_compact(stored, sort_keys=True).encode("ascii")).hexdigest()[:16]


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Make the folder and lock it. The system frees the lock even if the process is killed."""
    name, lock = printable(str(folder)), FileLock(folder / LOCK_FILE, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise BadInput(IN_USE(path=name)) from None
    except OSError as error:
        cause = _("it is a file, not a folder") if isinstance(error, FileExistsError) else cause_of(error)
        raise error_class(error)(_("cannot save a run in {path}: {cause}", path=name, cause=cause)) from error
    try:
        for half_written in folder.glob(f".{RUN_FILE}.*.tmp"):
            with suppress(OSError):
                half_written.unlink()
        check_writable(folder / RUN_FILE)
        yield
    finally:
        lock.release()
