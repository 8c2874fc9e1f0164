"""The score of a match in progress, and what it is worth: the chance of going on to win.

The chance is found by bootstrap. A pool of deals is played by the default bot, which plays each for its
margin. Continuations of the match are then drawn from that pool, with the deal passing clockwise. Every
result of the present deal is followed by the same continuations, so that results are compared fairly.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized, quoted
from analyzer.engine.dealing import deal_batch
from analyzer.game.match import MOST_LENGTH, MOST_TARGET, MatchRules, player_at, seat_of
from analyzer.game.scoring import MOST_POINTS
from analyzer.game.seats import SEATS, BySeat

# Maps the points of a deal, with the three seats on the last axis, to one seat's chance of winning the match.
Utility: TypeAlias = Callable[[NDArray[Any]], NDArray[np.float64]]

POOL_DEALS = 8192
CONTINUATIONS = 16_384  # drawing this many adds an error of at most ±0.8 percentage points
MOST_TOTAL = MOST_POINTS * MOST_LENGTH
POINTS_SHAPE = (MOST_POINTS + 1,) * SEATS

NOT_THREE_SCORES = Phrase(
    "the scores are three totals in this deal's seat order, such as 120,85,97, not {text}",
    "合計点は、このラウンドの席順に 120,85,97 のように3つ指定してください（指定された値: {text}）",
)
NEEDS_SCORES = Phrase(
    "--deals-left and --to need --scores, the three totals before this deal",
    "--deals-left と --to には、このラウンドの前の3人の合計点（--scores）が必要です",
)
NEEDS_ONE_ENDING = Phrase(
    "with --scores, say how the match ends: give either --deals-left or --to",
    "--scores には、マッチの終わり方として --deals-left か --to のどちらか一方を付けてください",
)
NO_DEALS_LEFT = Phrase(
    "the match is already over: --deals-left counts this deal, so it is 1 in the last deal",
    "マッチはもう終わっています。--deals-left はこのラウンドも数えるので、最終ラウンドなら 1 です",
)
TARGET_REACHED = Phrase(
    "the match is already over: seat {seat} has {total:,}, and the target is {target:,}",
    "マッチはもう終わっています。目標は {target:,} 点で、席{seat}は {total:,} 点です",
)


@dataclass(frozen=True)
class MatchScore:
    """Where a match stands before a deal. Exactly one of `deals_left` and `target` is set."""

    totals: BySeat  # in this deal's seat order
    deals_left: int | None = None  # counting this deal
    target: int | None = None

    def utility(self, seat: int, premiums: bool = True, seed: int = 0) -> Utility:
        """Return the function from this deal's points to the seat's chance of winning. A tie is shared."""
        return _win_chance(self, seat, premiums, seed)

    def chance(self, seat: int, premiums: bool = True, seed: int = 0) -> float:
        """Return the seat's chance of winning the match, before this deal's cards are seen."""
        return float(self.utility(seat, premiums, seed)(simulated_points(premiums, seed)).mean())

    def to_json(self) -> dict[str, Any]:
        return {"scores": list(self.totals), "deals_left": self.deals_left, "to": self.target}


def checked_match_score(scores: object, deals_left: object = None, to: object = None) -> MatchScore | None:
    """Read a user's `scores` ("120,85,97", or three numbers) and ending. Return None if all are None.

    Raises `BadInput` unless there are three totals and one ending, and the match is still going on.
    """
    if scores is None:
        if deals_left is None and to is None:
            return None
        raise BadInput(NEEDS_SCORES())
    totals = _checked_totals(scores)
    if (deals_left is None) == (to is None):
        raise BadInput(NEEDS_ONE_ENDING())
    if to is None:
        if deals_left in (0, "0"):
            raise BadInput(NO_DEALS_LEFT())
        return MatchScore(totals, deals_left=checked_count(deals_left, "--deals-left", most=MOST_LENGTH))
    target, best = checked_count(to, "--to", most=MOST_TARGET), max(totals)
    if best >= target:
        raise BadInput(TARGET_REACHED(seat=totals.index(best) + 1, total=best, target=target))
    return MatchScore(totals, target=target)


def score_before(rules: MatchRules, number: int, totals: Sequence[int]) -> MatchScore:
    """Return the score before deal `number` of a match, counted from 0, from the totals by player."""
    first, second, third = (int(totals[player_at(seat, number)]) for seat in range(SEATS))
    return MatchScore((first, second, third), rules.length and rules.length - number, rules.target)


@lru_cache(maxsize=4)
def simulated_points(premiums: bool, seed: int) -> NDArray[np.int32]:
    """Return the points of the pool of deals, indexed by deal and seat."""
    batch = deal_batch(seed, 0, POOL_DEALS, premiums=premiums)
    make_lineup(DEFAULT_BOT).run(batch)
    return batch["points"].astype(np.int32)


class _WinChance:
    """A `Utility`. It works out each result of the deal once, when that result is first asked for."""

    def __init__(self, score: MatchScore, seat: int, premiums: bool, seed: int) -> None:
        self._seat, self._target = seat, score.target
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
        return float(outright + two_way / 2 + three_way / 3) / CONTINUATIONS

    def _reaches_target(self, seat: int, points: int) -> NDArray[np.int16]:
        """Return, for each continuation, the first ending at which the seat's total is at the target."""
        if (seat, points) not in self._reached:
            is_short = self._totals[seat] + points < self._target
            self._reached[seat, points] = is_short.sum(axis=0, dtype=np.int16)
        return self._reached[seat, points]


# All the decisions of one seat in one deal share a function.
_win_chance = lru_cache(maxsize=4)(_WinChance)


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


def _checked_totals(scores: object) -> BySeat:
    given = re.split(r"\s*[,、/]\s*|\s+", normalized(scores)) if isinstance(scores, str) else scores
    if isinstance(given, Sequence | np.ndarray) and not isinstance(given, bytes) and len(given) == SEATS:
        with suppress(BadInput):
            first, second, third = (checked_count(each, "scores", least=0, most=MOST_TOTAL) for each in given)
            return first, second, third
    raise BadInput(NOT_THREE_SCORES(text=quoted(scores)))
