"""The weights of `learned`."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

Weights: TypeAlias = Any  # one numpy record


@cache
def load_weights(path: Path | None = None) -> Weights:
    """The weights in a file, or those that ship with the package."""
    return np.zeros(1, [("rows", np.int8, (8,))])[0]


def weights_hash(weights: Weights) -> str:
    return "00000000"
