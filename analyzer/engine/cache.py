"""Where compiled code is kept.

Numba notices a change only in a kernel's own file, so the folder is named for all the compiled sources.
"""

import hashlib
import os
import uuid
from functools import cache
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "NINETY_NINE_SIM_CACHE"
PACKAGE = Path(__file__).parent.parent
COMPILED_SOURCES = (
    *(f"game/{name}.py" for name in ("cards", "seats", "auction", "play", "scoring", "deal", "batch")),
    "engine/**/*.py",
    "training/*.py",
)


def source_hash(patterns: tuple[str, ...] = COMPILED_SOURCES) -> str:
    """The same for the same code, whatever line endings a checkout gave it."""
    digest = hashlib.sha256()
    for pattern in patterns:
        for path in sorted(PACKAGE.glob(pattern), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """None where nothing can be written: kernels then compile at every start."""
    root = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("ninety-nine-sim", appauthor=False)
    folder = Path(root) / source_hash()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not `tempfile`, which on Windows tries name after name in a folder that it may not write.
        probe = folder / uuid.uuid4().hex
        probe.touch()
        probe.unlink()
    except OSError:
        return None
    return folder
