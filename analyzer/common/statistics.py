"""Confidence intervals and standard errors.

The three hands of a deal are not independent, so errors are clustered by deal. A number that the data cannot
give, such as the error of a single deal, is NaN.

There are three ways to an error, according to what a job keeps: the values of every deal (`clustered_mean`),
running sums over deals or matches (`clustered_means.py`), or the compiled tallies of hands and pairs of hands
(`clustered_from_sums`).
"""

from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Figures: TypeAlias = Any  # one number, or an array of numbers

Z_95 = NormalDist().inv_cdf(0.975)
CLEAR = 3  # standard errors: a smaller difference is within error
THIN = 100  # hands: with fewer, a rate's interval can be 10 percentage points either way


class Proved(float):
    """A chance of 0 or 1 that is proved, and not just what every sample showed. Arithmetic gives a float."""


class Estimate(NamedTuple):
    """A value with its standard error."""

    value: Figures
    se: Figures

    @property
    def low(self) -> Figures:
        """The lower end of the 95% interval."""
        return self.value - Z_95 * self.se

    @property
    def high(self) -> Figures:
        return self.value + Z_95 * self.se

    @property
    def is_clear(self) -> Figures:
        """Whether the value is more than `CLEAR` standard errors from zero."""
        return np.abs(self.value) > CLEAR * self.se


def ratio(top: Figures, bottom: Figures) -> Figures:
    """Divide, giving NaN where the divisor is not positive."""
    return np.divide(top, np.where(np.greater(bottom, 0), bottom, np.nan))


def wilson(successes: Figures, count: Figures) -> tuple[Figures, Figures]:
    """Return the 95% Wilson score interval of a rate."""
    rate, slack = ratio(successes, count), ratio(Z_95**2, count)
    centre, reach = rate + slack / 2, np.sqrt(slack * rate * (1 - rate) + slack**2 / 4)
    # Rounding must not leave a rate of 0 or 1 outside its own interval.
    return np.clip((centre - reach) / (1 + slack), 0, rate), np.clip((centre + reach) / (1 + slack), rate, 1)


def clustered_wilson(rate: Estimate, count: Figures) -> tuple[Figures, Figures]:
    """Return the Wilson interval at the effective sample size, which is at most `count`.

    The effective sample size is the number of independent hands that would give the rate's standard error.
    """
    effective = np.fmin(count, ratio(rate.value * (1 - rate.value), rate.se**2))
    return wilson(rate.value * effective, effective)


def mean_from_sums(count: Figures, total: Figures, squares: Figures) -> Estimate:
    """Estimate the mean of independent values from their number, their sum and the sum of their squares."""
    return clustered_from_sums(count, total, squares, pairs=0, pair_total=0, pair_products=0)


def clustered_from_sums(
    count: Figures,
    total: Figures,
    squares: Figures,
    *,
    pairs: Figures,
    pair_total: Figures,
    pair_products: Figures,
) -> Estimate:
    """Estimate a mean as `mean_from_sums` does, allowing for the covariance of values that share a deal.

    The keywords are the number of such pairs, the sum of their values, and the sum of their products.
    """
    mean = ratio(total, count)
    alone = squares - mean * total
    together = pair_products - mean * pair_total + mean**2 * pairs
    return Estimate(mean, np.sqrt(ratio(np.maximum(alone + 2 * together, 0), count * (count - 1.0))))


def clustered_mean(totals: ArrayLike, counts: ArrayLike) -> Estimate:
    """Estimate a mean over hands from each deal's total and its number (or weight) of hands.

    Deals lie along the last axis.
    """
    sums, sizes = np.broadcast_arrays(np.asarray(totals, float), np.asarray(counts, float))
    count, deals = sizes.sum(axis=-1), np.count_nonzero(sizes, axis=-1)
    mean = ratio(sums.sum(axis=-1), count)
    scatter = ((sums - np.expand_dims(mean, -1) * sizes) ** 2).sum(axis=-1)
    return Estimate(mean, clustered_error(scatter, deals, count))


def clustered_error(scatter: Figures, clusters: Figures, count: Figures) -> Figures:
    """Return the cluster-robust standard error of a mean over `count` hands.

    `scatter` is the sum of squared residuals: each cluster's total less the mean times the cluster's size.
    """
    return ratio(np.sqrt(scatter * ratio(clusters, clusters - 1)), count)


def mean_of(values: ArrayLike) -> Estimate:
    """Estimate the mean of independent values along the last axis."""
    return clustered_mean(values, 1)


def paired_difference(first: ArrayLike, second: ArrayLike) -> Estimate:
    """Estimate how far `first` exceeds `second`, when both were measured on the same deals."""
    return mean_of(np.subtract(first, second, dtype=float))


def json_numbers(figures: Figures) -> Any:
    """Convert to Python numbers or lists of them, with None in place of NaN."""
    return np.ma.masked_invalid(figures).tolist()
