"""All of a visitor's data as one ZIP file, laid out as a data folder is."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from analyzer.coach.play.saved_matches import read_match
from analyzer.coach.practice.history import History, history_from_json
from analyzer.coach.practice.history_file import FILE_NAME, HistoryFile
from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import Content, read_text
from analyzer.common.language import Phrase
from analyzer.web.review import progress, uploads
from analyzer.web.shared import matches
from analyzer.web.storage import BLOCK, MOST_COPY_BYTES, MOST_MEGABYTES, TRASH
from analyzer.web.visits import Visit

NOT_OURS = Phrase("this is not a file from “Download my data”, or it is damaged")
TOO_LARGE = Phrase("with this file, your data would pass the limit of {most} MB")


def files_in(folder: Path) -> dict[str, Path]:
    """Return whatever any screen has saved, by its name in the archive."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if name.parts[0] not in (TRASH, progress.FOLDER) and name.suffix not in (".lock", ".tmp")
    }


def packed(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in files_in(folder).items():
            archive.write(path, name)
    return content.getvalue()


def unpack(visit: Visit, content: bytes, used: int, is_copy: bool) -> None:
    """Add an archive's matches, deals and practice to the visitor's own. No name in it becomes a path."""
    files = _files_of(content)
    own_files = {path.read_bytes() for path in files_in(visit.folder).values()}
    _check_room(used, (len(data) for data in files.values() if data not in own_files))
    saved = [
        read_match(Content(data, name.name))
        for name, data in files.items()
        if name.parent.name == matches.FOLDER
    ]
    history = next((_history_in(data) for name, data in files.items() if name.name == FILE_NAME), None)
    deals = {name: data for name, data in files.items() if name.parent.name == uploads.FOLDER}
    if not (saved or history or deals):
        raise BadInput(NOT_OURS())
    visit.jobs.wait_until_warm()
    matches.add_matches(visit, saved)
    for name, data in deals.items():
        uploads.keep_upload(visit, data, name.name[uploads.ID_LENGTH + 1 :])
    if history:
        with HistoryFile(visit.folder).editing() as own:
            own.merge(history, is_copy)


def _check_room(used: int, sizes: Iterable[int]) -> None:
    if used + sum(size // BLOCK + 1 for size in sizes) * BLOCK > MOST_COPY_BYTES:
        raise BadInput(TOO_LARGE(most=MOST_MEGABYTES[0]))


def _files_of(content: bytes) -> dict[PurePosixPath, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            _check_room(0, (each.file_size for each in entries))
            # Only these methods are unpacked a piece at a time, and so only up to the size that is stated.
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in entries):
                raise BadInput(NOT_OURS())
            return {
                PurePosixPath(each.filename): archive.open(each).read(each.file_size)
                for each in entries
                if not PurePosixPath(each.filename).name.startswith(".")  # a Mac adds these
            }
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput(NOT_OURS()) from None


def _history_in(data: bytes) -> History:
    try:
        return history_from_json(parse_json(read_text(Content(data))))
    except (ValueError, TypeError, LookupError, OverflowError):
        raise BadInput(NOT_OURS()) from None
