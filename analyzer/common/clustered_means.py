"""Means over hands that come in clusters, such as a deal played three times or a whole match.

The clusters are kept as whole-number sums, which add up to the same however the work is split.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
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
    """For one figure, or for an array of figures that can be indexed like one."""

    sums: NDArray[np.int64]  # the first axis is in the order of `cluster_sums`
    unit: int = 1  # the totals are this many times the values, to keep them whole

    def __add__(self, other: "ClusterSums") -> "ClusterSums":
        return ClusterSums(self.sums + other.sums, self.unit)

    def __getitem__(self, index: Any) -> "ClusterSums":
        return ClusterSums(self.sums[(slice(None), *np.index_exp[index])], self.unit)

    @property
    def count(self) -> Figures:
        """Of the clusters that have any hands."""
        return self.sums[0]

    @property
    def size(self) -> Figures:
        return self.sums[1]

    @property
    def total(self) -> Figures:
        return self.sums[2] / self.unit

    @property
    def mean(self) -> Estimate:
        clusters, size, total, size_squares, products, total_squares = self.sums.astype(float)
        mean = ratio(total, size)
        scatter = np.maximum(total_squares - 2 * mean * products + mean**2 * size_squares, 0)
        return Estimate(mean / self.unit, clustered_error(scatter, clusters, size) / self.unit)

    @property
    def rate(self) -> Rate:
        """For values from 0 to 1."""
        mean = self.mean
        return Rate(*mean, *clustered_wilson(mean, self.size))


def cluster_sums(totals: ArrayLike, sizes: ArrayLike = 1, unit: int = 1) -> ClusterSums:
    """From each cluster's total and its number of hands, along the first axis."""
    total, size = np.broadcast_arrays(np.asarray(totals, np.int64), np.asarray(sizes, np.int64))
    terms = (size > 0, size, total, size * size, size * total, total * total)
    return ClusterSums(np.stack([term.sum(axis=0, dtype=np.int64) for term in terms]), unit)


def binned(
    values: ArrayLike, *axes: tuple[ArrayLike, int], where: ArrayLike = True, unit: int = 1
) -> ClusterSums:
    """Values from separate deals, by cell. An axis is each value's place on it, and its length."""
    value, chosen, *places = np.broadcast_arrays(values, where, *(place for place, _ in axes))
    shape = tuple(length for _, length in axes)
    cells = np.ravel_multi_index([place[chosen].astype(np.int64) for place in places], shape)
    value = value[chosen].astype(np.int64)
    size, total, squares = (np.bincount(cells, weight, prod(shape)) for weight in (None, value, value**2))
    sums = np.stack([size, size, total, size, total, squares]).astype(np.int64)
    return ClusterSums(sums.reshape(-1, *shape), unit)


def merged(cells: ClusterSums) -> ClusterSums:
    """The cells of `binned` put together."""
    return ClusterSums(cells.sums.reshape(len(cells.sums), -1).sum(axis=1), cells.unit)


def stacked(parts: Sequence[ClusterSums]) -> ClusterSums:
    """With a new first axis."""
    return ClusterSums(np.stack([part.sums for part in parts], axis=1), parts[0].unit)
