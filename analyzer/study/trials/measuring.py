"""How `chart` and `report` measure: play trials in chunks, sum their results by group, and read the sums.

A trial is a function `work(first, size)` that plays those deals and returns whole-number sums. Such sums add
up to the same totals however the deals are split, so one seed gives one result with any number of jobs.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress, Result, run_chunks
from analyzer.common.clustered_means import ClusterSums, cluster_sums, stacked
from analyzer.common.errors import Interrupted
from analyzer.common.statistics import Estimate, clustered_error, ratio, wilson
from analyzer.drawing.readings import Reading

Sums: TypeAlias = dict[Any, Any]  # each is a count, an array, a `ClusterSums`, a `Tallies` or further `Sums`
Clusters: TypeAlias = dict[str, tuple[Any, Any, int]]  # by name, the arguments of `cluster_sums`

DEALS = "deals"  # the name under which sums say how many deals they cover
LARGEST_CHUNK = 8192  # deals; some trials make wide arrays of them


def play_chunks(
    work: Callable[[int, int], Result],
    lineup: Lineup,
    deals: int,
    *,
    jobs: int,
    progress: Progress | None,
    largest_chunk: int = LARGEST_CHUNK,
) -> closing[Generator[Result, None, None]]:
    """Return a context manager that gives the result of each chunk in turn, and stops the work on exit."""
    work(0, 0)  # any compiling happens in this thread, where Ctrl-C can stop it
    size = min(largest_chunk, lineup.chunk_size)
    return closing(run_chunks(work, deals, size, jobs=jobs, progress=progress))


def add_up(work: Callable[[int, int], Sums], lineup: Lineup, deals: int, **settings: Any) -> Sums:
    """Return the total of the trial's sums, with `DEALS`. The settings are those of `play_chunks`.

    On Ctrl-C, raises `Interrupted` with the total so far, if any chunk has finished.
    """
    total: Sums = {}
    try:
        with play_chunks(
            lambda first, size: work(first, size) | {DEALS: size}, lineup, deals, **settings
        ) as chunks:
            for sums in chunks:
                total = _added(total, sums)
    except KeyboardInterrupt:
        if not total:
            raise
        raise Interrupted(total) from None
    return total


def result_of(read: Callable[[Sums], Result], *trial: Any, **settings: Any) -> Result:
    """Return what `read` makes of `add_up`'s total. On Ctrl-C, `Interrupted` has that of the total so far."""
    try:
        return read(add_up(*trial, **settings))
    except Interrupted as stopped:
        raise Interrupted(read(stopped.result)) from None


def _added(total: Sums, more: Sums) -> Sums:
    """A name may be in only one of the two, as when a rare group first occurs."""
    both = {
        name: _added(total[name], part) if isinstance(part, dict) else total[name] + part
        for name, part in more.items()
        if name in total
    }
    return total | more | both


def binned(
    values: ArrayLike, *axes: tuple[ArrayLike, int], where: ArrayLike = True, unit: int = 1
) -> ClusterSums:
    """Sum the values of hands into the cells of a grid, leaving out those for which `where` is false.

    Each axis is a pair: every hand's index along that axis, and the axis's length. The arrays are by deal, or
    by seat and deal. The hands of one deal that fall in one cell are a cluster.
    """
    value, counted, *places = np.atleast_2d(
        *np.broadcast_arrays(values, where, *(place for place, _ in axes))
    )
    value, shape = value.astype(np.int64), tuple(length for _, length in axes)
    cells = np.full(value.shape, -1)
    cells[counted] = np.ravel_multi_index([place[counted].astype(np.int64) for place in places], shape)
    together = cells[:, None] == cells  # by seat, other seat and deal
    size, total = together.sum(axis=1), np.where(together, value, 0).sum(axis=1)  # of each hand's cluster
    # Each hand adds its own part of its cluster's terms, which are in the order of `cluster_sums`.
    terms = (1 / size, np.ones_like(size), value, size, total, value * total)
    sums = np.rint([np.bincount(cells[counted], term[counted], prod(shape)) for term in terms])
    return ClusterSums(sums.astype(np.int64).reshape(len(terms), *shape), unit)


def summed(values: ArrayLike, where: ArrayLike = True, unit: int = 1) -> ClusterSums:
    """Sum the values of hands as `binned` does, but all together."""
    return binned(values, (0, 1), where=where, unit=unit)[0]


def share_sums(part: ClusterSums, whole: ClusterSums) -> ClusterSums:
    """Return the sums behind one cell's share of all hands, including the deals that had none of the cell.

    Each hand's value in `part` must be the number of hands that `whole` counts in its deal.
    """
    deals, hands, _, hand_squares, _, _ = whole.sums
    _, members, products, member_squares, _, _ = part.sums
    return ClusterSums(np.array([deals, hands, members, hand_squares, products, member_squares]))


def paired_sums(first: Clusters, second: Clusters) -> Sums:
    """Sum what the same clusters gave in two trials, along a new first axis, with the products of the two."""
    sums: Sums = {}
    for name, ours in first.items():
        theirs = second[name]
        sums[name] = stacked([cluster_sums(*ours), cluster_sums(*theirs)])
        terms = np.array(np.broadcast_arrays(*ours[:2], *theirs[:2]), np.int64)
        sums[f"{name}_products"] = np.einsum("in...,jn...->ij...", terms[:2], terms[2:])
    return sums


def paired_change(sums: Sums, name: str, cell: tuple[int, ...] = ()) -> Reading:
    """Return the second mean of `paired_sums` less the first. The error allows for their covariance."""
    both = sums[name][:, *cell]
    (first, second), errors = both.mean
    residuals = [np.array([1 / both.unit, -value]) for value in (first, second)]  # weights of total and size
    scatter = residuals[0] @ sums[f"{name}_products"][:, :, *cell] @ residuals[1]
    covariance = scatter * clustered_error(1, both.count, both.size).prod()  # scaled as each variance is
    variance = np.maximum((errors**2).sum() - 2 * covariance, 0)
    return reading_of(Estimate(second - first, np.sqrt(variance)), both.size.min())


def merged(cells: ClusterSums) -> ClusterSums:
    """Add up all the cells. The error is right only if no deal counts in two of them."""
    return ClusterSums(cells.sums.reshape(len(cells.sums), -1).sum(axis=1), cells.unit)


def reading_of(estimate: Estimate, hands: int) -> Reading:
    return Reading(float(estimate.value), float(estimate.low), float(estimate.high), int(hands))


def mean(sums: ClusterSums) -> Reading:
    """Return the mean over all the cells."""
    whole = merged(sums)
    return reading_of(whole.mean, whole.size)


def rate(sums: ClusterSums) -> Reading:
    """Return the rate over all the cells, with Wilson's interval."""
    whole = merged(sums)
    value, _, low, high = map(float, whole.rate)
    return Reading(value, low, high, int(whole.size))


def share(part: float, whole: int) -> Reading:
    """Return the rate of independent events, with Wilson's interval."""
    low, high = wilson(part, whole)
    return Reading(float(ratio(part, whole)), float(low), float(high), int(whole))


def difference(first: Reading, second: Reading) -> Reading:
    """Subtract readings that come from separate deals."""
    estimate = Estimate(first.value - second.value, np.hypot(first.se, second.se))
    return reading_of(estimate, min(first.hands, second.hands))
