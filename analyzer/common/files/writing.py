"""Writing files so that a failure leaves the old file as it was."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.os_errors import cause_of, error_class, system_error
from analyzer.common.language import _
from analyzer.common.user_text import printable

PathLike: TypeAlias = str | os.PathLike[str]
Result = TypeVar("Result")

PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.7)  # seconds between tries at a held file


def check_writable(
    path: PathLike, inputs: Iterable[PathLike | None] = (), to_make: Iterable[PathLike] = ()
) -> None:
    """Raise an error now if the file could not be written, rather than after a long job.

    `inputs` are files that it must not replace, and `to_make` are folders that will exist by then.
    """
    try:
        if is_stream(path):
            if not os.access(path, os.W_OK):
                raise system_error(errno.EACCES)
            return
        target = _real(path)
        if any(other is not None and _same_file(target, other) for other in inputs):
            raise BadInput(_cannot_write(path, _("this command also uses that file; choose another name")))
        if not target.parent.exists():
            if any(_real(folder).is_relative_to(target.parent) for folder in to_make):
                return
            raise BadInput(
                _cannot_write(
                    path, _("the folder {folder} does not exist", folder=printable(str(Path(path).parent)))
                )
            )
        _try_existing(target)
        trial = _scratch_beside(target)
        trial.touch(exist_ok=False)
        retry_if_locked(trial.unlink)
    except OSError as error:
        raise error_class(error)(_cannot_write(path, _cause(error, path))) from error


@contextmanager
def atomic_writer(path: PathLike, binary: bool = False) -> Iterator[IO[Any]]:
    """Open a temporary file that replaces `path` only if the block succeeds.

    Text is written as UTF-8, and newlines are not translated.
    """
    with (
        writing_to(path),
        _in_place(path, binary) if is_stream(path) else _replacing(_real(path), binary) as file,
    ):
        yield file


@contextmanager
def writing_to(path: PathLike, kind: type[Exception] = Failure) -> Iterator[None]:
    """Turn an `OSError` into an error that names the path and the cause. A closed pipe is left alone."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise kind(_cannot_write(path, _cause(error, path))) from error


def write_text(path: PathLike, text: str) -> None:
    with atomic_writer(path) as file:
        file.write(text)


def retry_if_locked(action: Callable[..., Result], *arguments: object) -> Result:
    """Call `action`, retrying on Windows while an antivirus or an indexer has the file locked."""
    for pause in PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return action(*arguments)
        time.sleep(pause)
    return action(*arguments)


def is_stream(path: PathLike) -> bool:
    """Return whether the path is a device, a pipe or an open descriptor, which must not be replaced."""
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    return not stat.S_ISDIR(mode) and (not stat.S_ISREG(mode) or _names_descriptor(path))


def _names_descriptor(path: PathLike) -> bool:
    return os.fspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))


def _in_place(path: PathLike, binary: bool) -> IO[Any]:
    return _open(Path(path), "a" if _names_descriptor(path) else "w", binary)


@contextmanager
def _replacing(target: Path, binary: bool) -> Iterator[IO[Any]]:
    _try_existing(target)
    scratch = _scratch_beside(target)
    try:
        with _open(scratch, "x", binary) as file:
            with suppress(OSError):  # no old file, or a disk that keeps no permissions
                scratch.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        retry_if_locked(scratch.replace, target)
    finally:
        with suppress(FileNotFoundError):
            retry_if_locked(scratch.unlink)


def _open(path: Path, mode: str, binary: bool) -> IO[Any]:
    if binary:
        return path.open(mode + "b")
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")


def _try_existing(target: Path) -> None:
    """Raise `OSError` for a folder, a read-only file, or a file that Windows has locked."""
    if target.is_dir():
        raise system_error(errno.EISDIR)
    with suppress(FileNotFoundError):
        os.close(retry_if_locked(os.open, target, os.O_WRONLY))


def _real(path: PathLike) -> Path:
    """Follow symbolic links, so that the file is replaced and the link is kept."""
    return Path(os.path.realpath(path))


def _scratch_beside(target: Path) -> Path:
    """Name a hidden temporary file. One from `tempfile` could be read by its owner alone."""
    return target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"


def _same_file(target: Path, other: PathLike) -> bool:
    try:
        if os.fspath(other) == "-":
            return os.path.samestat(target.stat(), os.fstat(sys.stdin.fileno()))
        return target.samefile(other)
    except (OSError, ValueError):
        return target == _real(other)


def _cause(error: OSError, path: PathLike) -> str:
    locked = sys.platform == "win32" and isinstance(error, PermissionError) and Path(path).is_file()
    if locked:
        return _("it is read-only or open in another program, such as Excel; close it and try again")
    return cause_of(error)


def _cannot_write(path: PathLike, cause: str) -> str:
    return _("cannot write {path}: {cause}", path=printable(os.fspath(path)), cause=cause)
