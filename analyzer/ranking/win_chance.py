"""What the score of a match in progress is worth: the chance of going on to win.

The chance is found by bootstrap. A pool of deals is played by the default bot, which plays each for its
margin. Continuations of the match are then drawn from that pool, with the deal passing clockwise. Every
result of the present deal is followed by the same continuations, so that results are compared fairly.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.statistics import Estimate, Proved
from analyzer.engine.dealing import deal_batch
from analyzer.game.match import seat_of
from analyzer.game.match_score import MatchScore
from analyzer.game.scoring import MOST_POINTS
from analyzer.game.seats import SEATS

# Maps the points of a deal, with the three seats on the last axis, to one seat's chance of winning the match.
Utility: TypeAlias = Callable[[NDArray[Any]], NDArray[np.float64]]

POOL_DEALS = 8192
CONTINUATIONS = 16_384  # drawing this many adds an error of at most ±0.8 percentage points
POINTS_SHAPE = (MOST_POINTS + 1,) * SEATS


@lru_cache(maxsize=4)  # All the decisions of one seat in one deal share a function.
def win_utility(score: MatchScore, seat: int, premiums: bool = True, seed: int = 0) -> Utility:
    """Return the function from this deal's points to the seat's chance of winning. A tie is shared."""
    return _WinChance(score, seat, premiums, seed)


def win_chance(score: MatchScore, seat: int, premiums: bool = True, seed: int = 0) -> float:
    """Return the seat's chance of winning the match, before this deal's cards are seen."""
    return float(win_utility(score, seat, premiums, seed)(simulated_points(premiums, seed)).mean())


def settled_chance(utility: Utility, seat: int) -> Estimate | None:
    """Return the `Proved` chance of a match that is won or lost whatever happens, and otherwise None."""
    most = MOST_POINTS * (np.arange(SEATS) == seat)
    at_worst, at_best = utility(np.stack([MOST_POINTS - most, most]))
    return Estimate(Proved(at_worst), 0.0) if at_worst == at_best in (0, 1) else None


@lru_cache(maxsize=4)
def simulated_points(premiums: bool, seed: int) -> NDArray[np.int32]:
    """Return the points of the pool of deals, indexed by deal and seat."""
    batch = deal_batch(seed, 0, POOL_DEALS, premiums=premiums)
    make_lineup(DEFAULT_BOT).run(batch)
    return batch["points"].astype(np.int32)


class _WinChance:
    """A `Utility`. It works out each result of the deal once, when that result is first asked for."""

    def __init__(self, score: MatchScore, seat: int, premiums: bool, seed: int) -> None:
        self._seat, self._score, self._target = seat, score, score.target
        self._others = [other for other in range(SEATS) if other != seat]
        endings = _possible_endings(score, _continuations(score, premiums, seed))
        self._totals = np.stack(list(endings), axis=1)  # by seat, ending and continuation
        self._leads = (self._totals[seat] - self._totals[self._others]).reshape(SEATS - 1, -1)
        self._places = np.arange(CONTINUATIONS, dtype=np.int32)
        self._chances: dict[int, float] = {}
        self._reached: dict[tuple[int, int], NDArray[np.int16]] = {}

    def __call__(self, points: NDArray[Any]) -> NDArray[np.float64]:
        codes = np.ravel_multi_index(tuple(np.moveaxis(np.asarray(points), -1, 0)), POINTS_SHAPE)
        results, places = np.unique(codes, return_inverse=True)
        for code in set(results.tolist()).difference(self._chances):
            self._chances[code] = self._chance_after(list(map(int, np.unravel_index(code, POINTS_SHAPE))))
        return np.array([self._chances[code] for code in results.tolist()])[places].reshape(codes.shape)

    def _chance_after(self, points: list[int]) -> float:
        leads = self._leads
        if self._target is not None:
            first, second, third = (self._reaches_target(seat, points[seat]) for seat in range(SEATS))
            ending = np.minimum(np.minimum(first, second), third)
            leads = leads.take(ending * np.int32(CONTINUATIONS) + self._places, axis=1)
        gaps = np.array([[points[other] - points[self._seat]] for other in self._others], np.int32)
        ahead, level_or_ahead = leads > gaps, leads >= gaps
        outright = np.count_nonzero(ahead[0] & ahead[1])
        at_least_shared = level_or_ahead[0] & level_or_ahead[1]
        three_way = np.count_nonzero(at_least_shared & ~(ahead[0] | ahead[1]))
        two_way = np.count_nonzero(at_least_shared) - outright - three_way
        wins, doubt = float(outright + two_way / 2 + three_way / 3), 0 if self._is_decided(points) else 0.5
        return min(max(wins, doubt), CONTINUATIONS - doubt) / CONTINUATIONS

    def _is_decided(self, points: list[int]) -> bool:
        """Return whether no later deal can change the seat's result, so that it may be exactly 0 or 1."""
        totals = np.add(self._score.totals, points)
        if self._score.deals_left is None:
            return totals.max() >= self._target
        later_deals = self._score.deals_left - 1
        return (
            not later_deals
            or abs(totals[self._seat] - totals[self._others].max()) > later_deals * MOST_POINTS
        )

    def _reaches_target(self, seat: int, points: int) -> NDArray[np.int16]:
        """Return, for each continuation, the first ending at which the seat's total is at the target."""
        if (seat, points) not in self._reached:
            is_short = self._totals[seat] + points < self._target
            self._reached[seat, points] = is_short.sum(axis=0, dtype=np.int16)
        return self._reached[seat, points]


def _continuations(score: MatchScore, premiums: bool, seed: int) -> Iterator[NDArray[np.int32]]:
    """Yield the totals after 0, 1, 2... more deals, by seat and continuation, less this deal's points."""
    totals = np.tile(np.array(score.totals, np.int32)[:, None], CONTINUATIONS)
    rng = np.random.default_rng(seed)
    for later in count(1):
        yield totals
        pool = simulated_points(premiums, seed).T[seat_of(np.arange(SEATS), later)]
        totals = totals + pool.take(rng.integers(POOL_DEALS, size=CONTINUATIONS), axis=1)


def _possible_endings(
    score: MatchScore, continuations: Iterable[NDArray[np.int32]]
) -> Iterator[NDArray[np.int32]]:
    """Yield those totals at which the match may end, for some result of this deal."""
    if score.deals_left is not None:
        yield from islice(continuations, score.deals_left - 1, score.deals_left)
        return
    for totals in continuations:
        best = totals.max(axis=0)
        if best.max() + MOST_POINTS >= score.target:
            yield totals
        if best.min() >= score.target:
            return
