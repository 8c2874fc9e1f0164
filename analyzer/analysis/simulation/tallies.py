"""Tallies: named arrays of whole numbers that add up to the same totals however the deals were split.

`engine/tally.py` says what each array's axes are. Margins are doubled to keep them whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.tally import HAND_SHAPE, HAND_SUMS, PAIR_SHAPE, PAIR_SUMS, SPREAD_SHAPE, tally_batch
from analyzer.game.batch import Batch

Sums: TypeAlias = NDArray[np.int64]

HAND_NAMES, PAIR_NAMES = HAND_SUMS.names or (), PAIR_SUMS.names or ()
SHAPES = {
    **dict.fromkeys(HAND_NAMES, HAND_SHAPE),
    **dict.fromkeys(PAIR_NAMES, PAIR_SHAPE),
    "spread": SPREAD_SHAPE,
}


@dataclass(frozen=True, eq=False)
class Tallies:
    sums: Mapping[str, Sums]

    def __getitem__(self, name: str) -> Sums:
        return self.sums[name]

    def __add__(self, other: "Tallies") -> "Tallies":
        return Tallies({name: self[name] + other[name] for name in SHAPES})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tallies) and all(np.array_equal(self[name], other[name]) for name in SHAPES)


def no_tallies() -> Tallies:
    return Tallies({name: np.zeros(shape, np.int64) for name, shape in SHAPES.items()})


def tally(batch: Batch) -> Tallies:
    """Of deals that have been played."""
    hands, pairs = np.zeros(HAND_SHAPE, HAND_SUMS), np.zeros(PAIR_SHAPE, PAIR_SUMS)
    spread = np.zeros(SPREAD_SHAPE, np.int64)
    tally_batch(np.ascontiguousarray(batch), hands, pairs, spread)
    named = {name: sums[name] for sums in (hands, pairs) for name in sums.dtype.names or ()}
    return Tallies({**named, "spread": spread})


def tallies_to_json(tallies: Tallies) -> dict[str, Any]:
    return {
        name: {"shape": shape, "values": tallies[name].ravel().tolist()} for name, shape in SHAPES.items()
    }


def tallies_from_json(stored: dict[str, Any]) -> Tallies:
    """Passes over names that a later release has added."""
    return Tallies(
        {name: np.array(stored[name]["values"], np.int64).reshape(shape) for name, shape in SHAPES.items()}
    )
