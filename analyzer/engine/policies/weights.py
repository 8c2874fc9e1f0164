"""The weights file: a zip of integer arrays with a format version, and never a pickle."""

import hashlib
import io
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from analyzer.common.errors import BadInput
from analyzer.common.files.writing import atomic_writer
from analyzer.common.language import Phrase
from analyzer.engine.policies.network import WEIGHTS, Weights, blank_weights

__all__ = ["SHIPPED", "Weights", "load_weights", "save_weights", "weights_hash"]

FORMAT = 1  # also stands for the features and their order
SHIPPED = Path(__file__).with_name("learned.npz")
FIELDS = WEIGHTS.names or ()

UNREADABLE = Phrase("Cannot read the weights {path}: {cause}.", "重みファイル {path} を読めません: {cause}。")
DAMAGED = Phrase(
    "{path} is damaged, or is not a weights file.", "{path} は壊れているか、重みファイルではありません。"
)
NEWER = Phrase(
    "The weights {path} have format {found}, and this version reads {known}. Upgrade ninety-nine-sim.",
    "重みファイル {path} の形式は {found} ですが、この版が読めるのは {known} です。"
    "ninety-nine-sim を更新してください。",
)


def load_weights(path: Path | None = None) -> Weights:
    """The weights in a file, or those that ship with the package. Callers share them, and must not write."""
    path = Path(path or SHIPPED)
    try:
        status = path.stat()
        if not path.is_file():
            raise BadInput(DAMAGED(path=path))
        return _read(path.absolute(), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise BadInput(UNREADABLE(path=path, cause=error.strerror or error)) from None


def save_weights(path: Path, weights: Weights) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, format=np.array(FORMAT, np.int32), **{name: weights[name] for name in FIELDS})
    with atomic_writer(path, binary=True) as file:
        file.write(packed.getvalue())


def weights_hash(weights: Weights) -> str:
    digest = hashlib.sha256()
    for name in FIELDS:
        digest.update(weights[name].data)
    return digest.hexdigest()[:8]


@lru_cache(maxsize=8)
def _read(path: Path, *_file_version: int) -> Weights:
    weights = blank_weights()
    try:
        with zipfile.ZipFile(path) as archive:
            found = int(_array(archive, "format", np.zeros((), np.int32)))
            if found == FORMAT:
                for name in FIELDS:
                    weights[name] = _array(archive, name, weights[name])
                return weights
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        raise BadInput(DAMAGED(path=path)) from None
    raise BadInput(NEWER(path=path, found=found, known=FORMAT) if found > FORMAT else DAMAGED(path=path))


def _array(archive: zipfile.ZipFile, name: str, like: np.ndarray) -> np.ndarray:
    """Reads no more than `like` holds, whatever size the file claims."""
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        if np.lib.format.read_array_header_1_0(member) != (like.shape, False, like.dtype):
            raise ValueError(name)
        return np.frombuffer(member.read(like.nbytes + 1), like.dtype).reshape(like.shape)
