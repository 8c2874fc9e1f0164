"""Why the system refused a file, in the user's language."""

import errno
import os

from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

FULL = Phrase("the disk is full")
DENIED = Phrase("permission is denied")

CAUSES = {
    errno.EACCES: DENIED,
    errno.EPERM: DENIED,
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: Phrase("the file is larger than the system allows"),
    errno.EISDIR: Phrase("it is a folder, not a file"),
    errno.ENAMETOOLONG: Phrase("the name is too long"),
    errno.ENOENT: Phrase("there is no such file or folder"),
    errno.ENOTDIR: Phrase("part of the path is a file, not a folder"),
    errno.EROFS: Phrase("the disk is read-only"),
}


def cause_of(error: OSError) -> str:
    if error.errno in CAUSES:
        return CAUSES[error.errno]()
    return printable(error.strerror or str(error))


def system_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


def error_class(error: OSError) -> type[Exception]:
    """Choose the error for a path that fails its check: `Failure` for a full disk, otherwise `BadInput`."""
    return Failure if CAUSES.get(error.errno or 0) is FULL else BadInput
