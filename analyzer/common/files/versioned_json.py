"""Reading what an earlier run stored: a JSON object with a `format` number, which may be gzipped."""

import gzip
import json
import operator
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from analyzer.common.errors import BadInput
from analyzer.common.files.os_errors import cause_of
from analyzer.common.files.writing import retry_if_locked
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable

Stored = TypeVar("Stored")

NEWER = Phrase(
    "{path} was saved by a newer release (format {found}; this one reads format {known}). "
    "Upgrade ninety-nine-sim"
)

_DAMAGE = (
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    RecursionError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
)


def read_stored(
    path: Path, build: Callable[[dict[str, Any]], Stored], *, newest: int, largest: int
) -> Stored:
    """Read the file and return `build(fields)`. Raises `BadInput` if it is damaged or its format is too new.

    `build` need not check the fields, since any error that it raises is reported as damage. `newest` is the
    latest known format, and `largest` limits the unpacked size in bytes. `FileNotFoundError` is left to the
    caller, which can say what was expected there.
    """
    name = printable(str(path))
    try:
        with retry_if_locked(lambda: gzip.open(path) if path.suffix == ".gz" else path.open("rb")) as file:
            fields = json.loads(file.read(largest))
        if operator.index(fields["format"]) <= newest:
            return build(fields)
    except FileNotFoundError:
        raise
    except _DAMAGE as error:
        raise BadInput(_("{path} is damaged, or is not a saved run", path=name)) from error
    except OSError as error:
        raise BadInput(
            _("cannot read the saved run {path}: {cause}", path=name, cause=cause_of(error))
        ) from error
    raise BadInput(NEWER(path=name, found=fields["format"], known=newest))
