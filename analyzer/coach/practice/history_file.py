"""The file that holds the practice history. A damaged one is set aside, and never overwritten."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from analyzer.coach.practice.history import FORMAT, History, history_from_json, history_text
from analyzer.common.arguments import checked_count
from analyzer.common.console import note
from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import LARGEST_TEXT, Content, name_of, read_text
from analyzer.common.files.writing import write_text, writing_to
from analyzer.common.language import Phrase, _

FILE_NAME = "practice.json"
LOCK_SECONDS = 10

SET_ASIDE = Phrase("The practice history {path} is damaged. It is kept as {kept}, and a new history begins.")
NEWER = Phrase(
    "the practice history {path} has format {format}, which is newer than this release can read: "
    "upgrade ninety-nine-sim, or give another folder with --data"
)


def data_folder() -> Path:
    """Return this program's place in the user's data folder."""
    return platformdirs.user_data_path("ninety-nine-sim", appauthor=False)


class HistoryFile:
    """Several threads and programs may use one file at once, since each change is made under a lock."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE_NAME

    def read(self) -> History:
        """Return the history, which is empty if there is no file yet. Raises as `editing` does."""
        if not self.path.exists():
            return History()
        with self._locked():
            return self._load()

    @contextmanager
    def editing(self) -> Iterator[History]:
        """Give the latest history, and save it atomically if the block ends well.

        Raises `BadInput` for a history of a newer format, and `Failure` if the folder cannot be used.
        """
        with self._locked():
            history = self._load()
            yield history
            write_text(self.path, history_text(history))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with writing_to(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS):
                    yield
            except Timeout:
                raise Failure(
                    _("another program is holding the practice history {path}", path=name_of(self.path))
                ) from None

    def _load(self) -> History:
        if not self.path.exists():
            return History()
        # It is read apart from parsing, so that a refusal is not taken for damage.
        with self.path.open("rb") as file:
            content = Content(file.read(LARGEST_TEXT + 1))
        try:
            stored = parse_json(read_text(content))
            version = checked_count(stored["format"], "format")
            if version <= FORMAT:
                return history_from_json(stored)
        except (ValueError, TypeError, LookupError, OverflowError):
            self._set_aside()
            return History()
        raise BadInput(NEWER(path=name_of(self.path), format=version))

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        kept = self.path.rename(next(name for name in names if not name.exists()))
        note(SET_ASIDE(path=name_of(self.path), kept=kept.name))
