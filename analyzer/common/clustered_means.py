"""Means with cluster-robust standard errors, for hands that come in groups such as a deal or a match.

Only whole-number sums are kept, so the result is exactly the same however the work is split.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analyzer.common.statistics import Estimate, Figures, clustered_error, clustered_wilson, ratio


class Rate(NamedTuple):
    value: Figures
    se: Figures
    low: Figures  # with `high`, the 95% Wilson interval
    high: Figures


@dataclass(frozen=True, eq=False)
class ClusterSums:
    """The running sums behind one clustered mean, or behind an array of means that can be indexed."""

    sums: NDArray[np.int64]  # the first axis is in the order of `cluster_sums`
    unit: int = 1  # the totals are this many times the values, to keep them whole

    def __add__(self, other: "ClusterSums") -> "ClusterSums":
        return ClusterSums(self.sums + other.sums, self.unit)

    def __getitem__(self, index: Any) -> "ClusterSums":
        return ClusterSums(self.sums[(slice(None), *np.index_exp[index])], self.unit)

    @property
    def count(self) -> Figures:
        """The number of clusters that have any hands."""
        return self.sums[0]

    @property
    def size(self) -> Figures:
        """The number of hands."""
        return self.sums[1]

    @property
    def total(self) -> Figures:
        return self.sums[2] / self.unit

    @property
    def mean(self) -> Estimate:
        clusters, size, total, size_squares, products, total_squares = self.sums.astype(float)
        mean = ratio(total, size)
        scatter = np.maximum(total_squares - 2 * mean * products + mean**2 * size_squares, 0)
        # Dividing once gives the nearest float: 0.2, where two divisions give 0.19999999999999998.
        return Estimate(ratio(total, size * self.unit), clustered_error(scatter, clusters, size) / self.unit)

    @property
    def rate(self) -> Rate:
        """The mean of values from 0 to 1, with its Wilson interval."""
        mean = self.mean
        return Rate(*mean, *clustered_wilson(mean, self.size))


def cluster_sums(totals: ArrayLike, sizes: ArrayLike = 1, unit: int = 1) -> ClusterSums:
    """Sum up clusters along the first axis, from each one's total and its number of hands."""
    total, size = np.broadcast_arrays(np.asarray(totals, np.int64), np.asarray(sizes, np.int64))
    terms = (size > 0, size, total, size * size, size * total, total * total)
    return ClusterSums(np.stack([term.sum(axis=0, dtype=np.int64) for term in terms]), unit)


def stacked(parts: Sequence[ClusterSums]) -> ClusterSums:
    """Combine several sums into one array, along a new first axis."""
    return ClusterSums(np.stack([part.sums for part in parts], axis=1), parts[0].unit)
