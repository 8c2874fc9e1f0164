"""Tallies: named arrays of whole numbers that add up to the same totals however the deals were split.

`engine/tally.py` says what each array's axes are. Margins are doubled to keep them whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.tally import HAND_SHAPE, HAND_SUMS, PAIR_SHAPE, PAIR_SUMS, spread_shape, tally_batch
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch, scoring_in
from analyzer.game.scoring import CLASSIC_SCORING

Tally: TypeAlias = NDArray[np.int64]

HAND_NAMES, PAIR_NAMES = HAND_SUMS.names or (), PAIR_SUMS.names or ()
GROUP_SHAPES = dict.fromkeys(HAND_NAMES, HAND_SHAPE) | dict.fromkeys(PAIR_NAMES, PAIR_SHAPE)
ATTEMPTS = "attempts_"  # A name with this prefix holds the same sums without the hopeless hands.
REQUIRED_SHAPES = GROUP_SHAPES | {"spread": (CALLS, CALLS, -1)}  # as wide as the scoring needs
SHAPES = REQUIRED_SHAPES | {ATTEMPTS + name: shape for name, shape in GROUP_SHAPES.items()}


@dataclass(frozen=True, eq=False)
class Tallies:
    sums: Mapping[str, Tally]

    def __getitem__(self, name: str) -> Tally:
        return self.sums[name]

    def __add__(self, other: "Tallies") -> "Tallies":
        if not other["hands"].any():  # tallies of no deals fit any scoring
            return self
        if not self["hands"].any():
            return other
        return Tallies({name: self[name] + other[name] for name in self.sums if name in other.sums})

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Tallies)
            and self.sums.keys() == other.sums.keys()
            and all(np.array_equal(self[name], other[name]) for name in self.sums)
        )

    @property
    def hopeless_count(self) -> int | None:
        """How many hands were hopeless. None for a run of version 0.1, which did not count them."""
        if ATTEMPTS + "hands" not in self.sums:
            return None
        return int(self["hands"].sum() - self[ATTEMPTS + "hands"].sum())

    @property
    def attempts(self) -> "Tallies":
        """The sums of hands and pairs without the hopeless hands, if those were counted."""
        return Tallies({name: self.sums.get(ATTEMPTS + name, self[name]) for name in GROUP_SHAPES})


def no_tallies() -> Tallies:
    shapes = SHAPES | {"spread": spread_shape(CLASSIC_SCORING)}
    return Tallies({name: np.zeros(shape, np.int64) for name, shape in shapes.items()})


def tally(batch: Batch) -> Tallies:
    """Count a batch of deals that have been played."""
    hands, pairs = np.zeros((2, *HAND_SHAPE), HAND_SUMS), np.zeros((2, *PAIR_SHAPE), PAIR_SUMS)
    sums = {"spread": np.zeros(spread_shape(scoring_in(batch)), np.int64)}
    tally_batch(np.ascontiguousarray(batch), hands, pairs, sums["spread"])
    for attempts, hopeless in (hands, pairs):
        for name in attempts.dtype.names or ():
            sums[name], sums[ATTEMPTS + name] = attempts[name] + hopeless[name], attempts[name]
    return Tallies(sums)


def tallies_to_json(tallies: Tallies) -> dict[str, Any]:
    return {
        name: {"shape": tallies[name].shape, "values": tallies[name].ravel().tolist()}
        for name in SHAPES
        if name in tallies.sums
    }


def tallies_from_json(stored: dict[str, Any]) -> Tallies:
    """Read stored tallies, ignoring any that a later release has added."""
    shapes = SHAPES if ATTEMPTS + "hands" in stored else REQUIRED_SHAPES
    return Tallies(
        {name: np.array(stored[name]["values"], np.int64).reshape(shape) for name, shape in shapes.items()}
    )
