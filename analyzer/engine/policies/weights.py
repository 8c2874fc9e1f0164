"""The weights file: a zip of integer arrays with a format version, and never a pickle."""

import hashlib
import io
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Condition
from tokenize import TokenError
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from analyzer.common.errors import BadInput
from analyzer.common.files.writing import atomic_writer
from analyzer.common.language import Phrase, _
from analyzer.engine.policies.bid_features import FORMAT_1_SCREENING_ROWS
from analyzer.engine.policies.network import (
    DENSE_UNITS,
    FORMAT,
    LONGEST_SHORTLIST,
    NET_ROWS,
    NETS,
    UNITS,
    WEIGHTS,
    Weights,
    blank_weights,
)
from analyzer.engine.policies.premium_features import FORMAT_1_PLAY_ROWS
from analyzer.engine.simd import BLOCK_UNITS

SHIPPED = Path(__file__).with_name("learned.npz")
FIRST_RELEASE = Path(__file__).with_name("learned-1.npz")  # a yardstick, a stranger, and old matches' bot
TRAINED_APART = Path(__file__).with_name("stranger.npz")  # the second of the strangers' bots
FIELDS = tuple(name for name in WEIGHTS.names or () if name not in ("format", "file_hash"))
FORMAT_1_SETTINGS = {"shortlist_size": 3, "shortlist_gap": np.iinfo(np.int32).max, "lookahead_tricks": 7}

DAMAGED = Phrase("{path} is damaged, or is not a weights file.")
OTHER_SHAPE = Phrase(
    "The weights {path} are for a network of another shape: "
    "{name} is {found}, and this version needs {needed}."
)
NEWER = Phrase(
    "The weights {path} have format {found}, and this version reads {known}. Upgrade ninety-nine-sim."
)


def load_weights(path: Path | None = None) -> Weights:
    """Return the weights in a file, by default those that ship with the package.

    Callers share the result, and must not change it. Raises `BadInput` if the file cannot be read, is
    damaged, is of a newer format, or holds a network of another shape.
    """
    path = Path(path or SHIPPED)
    try:
        status = path.stat()
        if not path.is_file():
            raise BadInput(DAMAGED(path=path))
        return _read(path.absolute(), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise BadInput(
            _("Cannot read the weights {path}: {cause}.", path=path, cause=error.strerror or error)
        ) from None


@cache
def preload_weights() -> None:
    """Start to unpack the weights that advice uses, which is a tenth of a short command, on other threads."""
    threads = ThreadPoolExecutor()
    threads.map(load_weights, (SHIPPED, TRAINED_APART, FIRST_RELEASE))
    threads.shutdown(wait=False)


def save_weights(path: Path, weights: Weights) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, format=np.int32(weights["format"]), **_stored_arrays(weights))
    with atomic_writer(path, binary=True) as file:
        file.write(packed.getvalue())


def weights_hash(weights: Weights) -> str:
    """Return the name that results give these weights: the start of a SHA-256 of the stored arrays."""
    if weights["file_hash"]:
        return f"{weights['file_hash']:08x}"
    return _hash_of(_stored_arrays(weights))


def _hash_of(arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256()
    for array in arrays.values():
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:8]


def _stored_arrays(weights: Weights) -> dict[str, Any]:
    """Return the arrays as a file of the weights' own format holds them."""
    if weights["format"] == FORMAT:
        return {name: np.asarray(weights[name]) for name in FIELDS}
    return {
        "rows": _format_1_rows(weights).reshape(-1, UNITS),
        **{name: weights[name] for name in ("dense", "biases", "heads")},
        "glance_heads": weights["screening_heads"],
        "glance_rows": weights["screening_rows"][:FORMAT_1_SCREENING_ROWS],
        "caution": weights["caution"],
    }


def _format_1_rows(weights: Weights) -> np.ndarray:
    return weights["rows"].reshape(NETS, NET_ROWS, UNITS)[:, :FORMAT_1_PLAY_ROWS]


def _migrate_format_1(arrays: dict[str, Any], weights: Weights) -> None:
    """The features that format 1 lacks keep rows of zeros, so the networks give exactly the same outputs."""
    _format_1_rows(weights)[:] = arrays.pop("rows").reshape(NETS, -1, UNITS)
    weights["screening_rows"][:FORMAT_1_SCREENING_ROWS] = arrays.pop("glance_rows")
    weights["screening_heads"] = arrays.pop("glance_heads")
    for name, value in (arrays | FORMAT_1_SETTINGS).items():
        weights[name] = value


@cached(LRUCache(8), condition=Condition())  # so that a thread waits for a file that another is reading
def _read(path: Path, *_file_version: int) -> Weights:
    weights = blank_weights()
    try:
        with zipfile.ZipFile(path) as archive:
            found = int(_read_array(path, archive, "format", np.zeros((), np.int32)))
            if not 1 <= found <= FORMAT:
                raise BadInput(
                    NEWER(path=path, found=found, known=FORMAT) if found > 0 else DAMAGED(path=path)
                )
            weights["format"] = found
            arrays = {
                name: _read_array(path, archive, name, like) for name, like in _stored_arrays(weights).items()
            }
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError, TokenError):
        raise BadInput(DAMAGED(path=path)) from None
    weights["file_hash"] = int(_hash_of(arrays), 16)
    if found == 1:
        _migrate_format_1(arrays, weights)
    else:
        for name, array in arrays.items():
            weights[name] = array
    lowest_setting = min(weights["shortlist_gap"], weights["lookahead_tricks"])
    if not 1 <= weights["shortlist_size"] <= LONGEST_SHORTLIST or lowest_setting < 0:
        raise BadInput(DAMAGED(path=path))
    ordinary, *premium = weights["dense_units"]
    if ordinary not in (BLOCK_UNITS, DENSE_UNITS) or set(premium) != {DENSE_UNITS}:
        needed = [BLOCK_UNITS, *[DENSE_UNITS] * len(premium)]
        raise BadInput(
            OTHER_SHAPE(path=path, name="dense_units", found=weights["dense_units"].tolist(), needed=needed)
        )
    return weights


def _read_array(path: Path, archive: zipfile.ZipFile, name: str, like: np.ndarray) -> np.ndarray:
    """Read an array of the same shape and type as `like`, and no more bytes, whatever the file claims."""
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(member)
        if (shape, dtype) != (like.shape, like.dtype):
            found, needed = f"{dtype.name}{list(shape)}", f"{like.dtype.name}{list(like.shape)}"
            raise BadInput(OTHER_SHAPE(path=path, name=name, found=found, needed=needed))
        # The zip's checksum is tested only at the member's end. A wrong length raises `ValueError` below.
        data = member.read(like.nbytes + 1)
        return np.frombuffer(data, dtype).reshape(shape, order="F" if is_fortran else "C")
