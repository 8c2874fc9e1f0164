"""What a report is drawn from: for each experiment, named sums and figures.

Measuring fills them in and drawing only reads them, so a report can be drawn again without playing a deal.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from analyzer.running.simulation.plan import Plan
from analyzer.studies.clusters import Clusters

Sums: TypeAlias = dict[str, Any]  # each is an array, `Clusters` or `Tallies`

DEALS = "deals"  # among every experiment's sums: how many it dealt


@dataclass(frozen=True)
class Evidence:
    plan: Plan
    deals: int  # as asked for; each experiment takes its share
    experiments: Mapping[str, Sums]
    expert: str | None = None  # None if this is a run of `simulate`

    def __getitem__(self, experiment: str) -> Sums:
        return self.experiments[experiment]

    def has(self, *experiments: str) -> bool:
        return all(name in self.experiments for name in experiments)

    def deals_of(self, experiment: str) -> int:
        return int(self[experiment][DEALS])


def binned(
    values: ArrayLike, *axes: tuple[ArrayLike, int], where: ArrayLike = True, unit: int = 1
) -> Clusters:
    """Values from separate deals, by cell. An axis is each value's place on it, and its length."""
    value, chosen, *places = np.broadcast_arrays(values, where, *(place for place, _ in axes))
    shape = tuple(length for _, length in axes)
    cells = np.ravel_multi_index([place[chosen].astype(np.int64) for place in places], shape)
    value = value[chosen].astype(np.int64)
    size, total, squares = (np.bincount(cells, weight, prod(shape)) for weight in (None, value, value**2))
    sums = np.stack([size, size, total, size, total, squares]).astype(np.int64)
    return Clusters(sums.reshape(-1, *shape), unit)


def merged(cells: Clusters) -> Clusters:
    """The cells of `binned` put together."""
    return Clusters(cells.sums.reshape(len(cells.sums), -1).sum(axis=1), cells.unit)


def stacked(parts: Sequence[Clusters]) -> Clusters:
    """With a new first axis."""
    return Clusters(np.stack([part.sums for part in parts], axis=1), parts[0].unit)
