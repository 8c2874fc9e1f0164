"""Matching the names of fields and columns. Unknown names are ignored, so misspelt ones must be caught."""

import re
from collections.abc import Iterable

from analyzer.common.user_text import normalized

LONGEST_NAME = 40


def bare_name(name: str) -> str:
    """Drop case and separators, so that `Turn-up`, `turn up` and `TURN_UP` are one name."""
    return re.sub(r"[\s_\-]", "", normalized(name)).lower()


def likely_name(name: str, known: Iterable[str]) -> str | None:
    """Return a known name that differs by at most one letter added, lost, changed or moved, or else None."""
    typed = bare_name(name[:LONGEST_NAME])
    for candidate in known:
        bare = bare_name(candidate)
        if typed[:1] == bare[:1] and (_shortened(typed) & _shortened(bare) or typed == bare + "ed"):
            return candidate
    return None


def _shortened(name: str) -> set[str]:
    return {name[:place] + name[place + 1 :] for place in range(len(name) + 1)}
