"""What the score of a match in progress is worth: the chance of going on to win.

The chance is found by bootstrap. A pool of deals is played by the default bot, which plays each for its
margin. Continuations of the match are then drawn from that pool, with the deal passing clockwise. Every
result of the present deal is followed by the same continuations, so that results are compared fairly.
Under revised rules there is a pool for each trump, and each deal drawn says which pool the next comes from.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.statistics import Estimate, Proved
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import ROW, Batch, made_bids
from analyzer.game.cards import SUITS
from analyzer.game.match import seat_of
from analyzer.game.match_score import MatchScore
from analyzer.game.rules import CLASSIC_RULES, REVISED, Rules
from analyzer.game.scoring import most_points
from analyzer.game.seats import SEATS

POOL_DEALS = 8192
CONTINUATIONS = 16_384  # drawing this many adds an error of at most ±0.8 percentage points


class Utility:
    """Maps finished deals, as a batch or its outcomes, to one seat's chance of winning. A tie is shared."""

    def __init__(self, score: MatchScore, seat: int, rules: Rules, seed: int) -> None:
        self._seat, self._rules = seat, rules
        self._future = cache(partial(_Future, score, seat, rules, seed))

    def __call__(self, deals: NDArray[Any]) -> NDArray[np.float64]:
        shape = (SUITS, *(most_points(self._rules.scoring) + 1,) * SEATS)
        codes = np.ravel_multi_index(
            (_next_pools(deals, self._rules), *np.moveaxis(deals["points"], -1, 0)), shape
        )
        distinct, places = np.unique(codes, return_inverse=True)
        results = np.transpose(np.unravel_index(distinct, shape)).tolist()
        chances = [self._future(pool).chance_after(*points) for pool, *points in results]
        return np.array(chances)[places].reshape(codes.shape)

    @property
    def settled_chance(self) -> Estimate | None:
        """The `Proved` chance of a match that is won or lost whatever happens, and otherwise None."""
        most, future = most_points(self._rules.scoring), self._future(0)
        own = most * (np.arange(SEATS) == self._seat)
        at_worst, at_best = (future.chance_after(*points.tolist()) for points in (most - own, own))
        return Estimate(Proved(at_worst), 0.0) if at_worst == at_best in (0, 1) else None


@lru_cache(maxsize=4)  # All the decisions of one seat in one deal share a function.
def win_utility(score: MatchScore, seat: int, rules: Rules = CLASSIC_RULES, seed: int = 0) -> Utility:
    return Utility(score, seat, rules.for_one_deal, seed)


@lru_cache(maxsize=4)
def simulated_deals(rules: Rules, seed: int) -> Batch:
    """Return the deals, played, by pool and deal. Revised rules have a pool for each suit as trump."""
    trumps = range(SUITS) if rules.base == REVISED else [None]
    pools = [deal_batch(seed, 0, POOL_DEALS, trump=trump, rules=rules) for trump in trumps]
    batch = np.concatenate(pools, dtype=ROW)
    make_lineup(DEFAULT_BOT).run(batch)
    return batch.reshape(len(pools), POOL_DEALS)


def _next_pools(deals: NDArray[Any], rules: Rules) -> NDArray[np.int64]:
    """Return the pool that the deal after each of these comes from."""
    trumps = rules.next_trump(made_bids(deals).sum(axis=-1))
    return np.zeros(deals.shape, np.int64) if trumps is None else trumps


class _Future:
    """The rest of a match whose next deal is from one pool. Each result of this deal is worked out once."""

    def __init__(self, score: MatchScore, seat: int, rules: Rules, seed: int, pool: int) -> None:
        self._seat, self._score, self._target = seat, score, score.target or 0
        self._others = [other for other in range(SEATS) if other != seat]
        self._most_points = most_points(rules.scoring)
        endings = _possible_endings(score, rules, _continuations(score, rules, seed, pool))
        self._totals = np.stack(list(endings), axis=1)  # by seat, ending and continuation
        self._leads = (self._totals[seat] - self._totals[self._others]).reshape(SEATS - 1, -1)
        self._places = np.arange(CONTINUATIONS, dtype=np.int32)
        self._chances: dict[tuple[int, ...], float] = {}
        self._reached: dict[tuple[int, int], NDArray[np.int16]] = {}

    def chance_after(self, *points: int) -> float:
        if points not in self._chances:
            self._chances[points] = self._chance_after(list(points))
        return self._chances[points]

    def _chance_after(self, points: list[int]) -> float:
        leads = self._leads
        if self._target:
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
            or abs(totals[self._seat] - totals[self._others].max()) > later_deals * self._most_points
        )

    def _reaches_target(self, seat: int, points: int) -> NDArray[np.int16]:
        """Return, for each continuation, the first ending at which the seat's total is at the target."""
        if (seat, points) not in self._reached:
            is_short = self._totals[seat, :-1] + points < self._target
            self._reached[seat, points] = is_short.sum(axis=0, dtype=np.int16)
        return self._reached[seat, points]


def _continuations(score: MatchScore, rules: Rules, seed: int, pool: int) -> Iterator[NDArray[np.int32]]:
    """Yield the totals after 0, 1, 2... more deals, by seat and continuation, less this deal's points."""
    totals = np.tile(np.array(score.totals, np.int32)[:, None], CONTINUATIONS)
    rng, deals = np.random.default_rng(seed), simulated_deals(rules, seed).reshape(-1)
    points, next_pools, pools = deals["points"].T.copy(), _next_pools(deals, rules), np.array(pool)
    for later in count(1):
        yield totals
        drawn = pools * POOL_DEALS + rng.integers(POOL_DEALS, size=CONTINUATIONS)
        totals, pools = (
            totals + points[seat_of(np.arange(SEATS), later)].take(drawn, axis=1),
            next_pools[drawn],
        )


def _possible_endings(
    score: MatchScore, rules: Rules, continuations: Iterable[NDArray[np.int32]]
) -> Iterator[NDArray[np.int32]]:
    """Yield those totals at which the match may end, for some result of this deal."""
    if score.deals_left is not None:
        yield from islice(continuations, score.deals_left - 1, score.deals_left)
        return
    longest = replace(rules, length=None, target=score.target).most_deals
    for later, totals in enumerate(continuations):
        best, is_last = totals.max(axis=0), later == longest
        if is_last or best.max() + most_points(rules.scoring) >= score.target:
            yield totals
        if is_last or best.min() >= score.target:
            return
