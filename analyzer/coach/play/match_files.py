"""Keeping a match in a file as it is played, without ever overwriting another."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import Lock

from analyzer.coach.play.match_session import MatchSession
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.play.saved_matches import match_text, read_match
from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import name_of
from analyzer.common.files.writing import check_writable, retry_if_locked, write_text
from analyzer.common.language import Phrase, _

STEM, SUFFIX = "ninety-nine-", ".jsonl"

EXISTS = Phrase(
    "{path} exists, and is never overwritten: add --resume to go on with it, or give another name"
)
MOVED = Phrase("Something else has changed {old}, so this match is now saved in {new}.")


class MatchFile:
    """A session's file. It replaces only what it last read or wrote, even if the match is open twice."""

    def __init__(self, path: Path, session: MatchSession) -> None:
        self.path, self.session = path, session
        self.content, self._lock = retry_if_locked(path.read_bytes), Lock()

    def save(self) -> None:
        """Write the session's latest state atomically. Any thread may call this.

        If something else has changed the file, the match moves to a new one, with a note.
        """
        with self._lock:
            text = match_text(self.session.state)
            wanted = text.encode("ascii")
            found = retry_if_locked(self.path.read_bytes) if self.path.exists() else None
            if found not in (None, self.content, wanted):
                old, self.path = self.path, _create_any(self.path.parent)
                note(MOVED(old=name_of(old), new=name_of(self.path)))
                self.content = b""
            if found != wanted:
                write_text(self.path, text)
            self.content = wanted


def begin_match(state: MatchState, path: Path | None = None, folder: Path = Path()) -> MatchFile:
    """Start a session and save it at `path`, or else in `folder` under a name made from the time.

    Raises `BadInput` if the file exists or cannot be written.
    """
    if path and path.exists():
        raise BadInput(EXISTS(path=name_of(path)))
    check_writable(path or folder / (STEM + SUFFIX))
    if path and not _create(path):
        raise BadInput(EXISTS(path=name_of(path)))
    file = MatchFile(path or _create_any(folder), MatchSession(state))
    try:
        file.save()
    except BaseException:
        file.path.unlink()
        raise
    return file


def resume_match(path: Path | None = None) -> MatchFile:
    """Open the match at `path`, or else the unfinished match in this folder that was played last."""
    path = path or next(filter(_is_unfinished, match_paths(Path())), None)
    if path is None:
        raise BadInput(
            _("this folder has no unfinished match named ninety-nine-*.jsonl: give the name of the file")
        )
    state = read_match(path)
    check_writable(path)
    return MatchFile(path, MatchSession(state))


def match_paths(folder: Path) -> list[Path]:
    """Return the files that `begin_match` has named in the folder, with the one played last first."""
    return sorted(folder.glob(f"{STEM}*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)


def _is_unfinished(path: Path) -> bool:
    try:
        return not read_match(path).is_over
    except BadInput as error:
        note(_("Skipped: {cause}", cause=error))
        return False


def _create(path: Path) -> bool:
    """Make an empty file, and return False if the name is taken."""
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        return True
    return False


def _create_any(folder: Path) -> Path:
    stem = f"{STEM}{datetime.now():%Y%m%d-%H%M}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(filter(_create, paths))
