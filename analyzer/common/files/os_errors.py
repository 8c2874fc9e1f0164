"""Why the system refused a file, in the user's language."""

import errno
import os

from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

FULL = Phrase("the disk is full", "ディスクの空き容量がありません")
DENIED = Phrase("permission is denied", "アクセスが許可されていません")

CAUSES = {
    errno.EACCES: DENIED,
    errno.EPERM: DENIED,
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: Phrase(
        "the file is larger than the system allows", "ファイルの大きさがシステムの上限を超えました"
    ),
    errno.EISDIR: Phrase("it is a folder, not a file", "ファイルではなくフォルダーです"),
    errno.ENAMETOOLONG: Phrase("the name is too long", "名前が長すぎます"),
    errno.ENOENT: Phrase("there is no such file or folder", "そのファイルまたはフォルダーはありません"),
    errno.ENOTDIR: Phrase(
        "part of the path is a file, not a folder", "パスの途中がフォルダーではなくファイルです"
    ),
    errno.EROFS: Phrase("the disk is read-only", "ディスクが読み取り専用です"),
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
