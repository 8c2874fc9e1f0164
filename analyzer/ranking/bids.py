"""Finds the best ways to lay three cards and call, by successive halving.

All the options are played in the same deals, and the worse half is dropped round by round. A survivor
has been lucky as well as good, so the finalists' figures come from fresh deals.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil, inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.statistics import CLEAR, mean_of
from analyzer.engine.dealing import blank_batch, deal_around
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.stakes import point_worth, stake_ratios
from analyzer.engine.ratings import distinct_lays, rate_bids
from analyzer.engine.rng import RngKey, draw
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.batch import Batch, force_calls
from analyzer.game.cards import BIDS
from analyzer.game.play import BidView
from analyzer.game.record import Force
from analyzer.game.rules import Rules
from analyzer.ranking.candidates import best_first
from analyzer.ranking.choices import Bid, canonical_bid, plannable_calls
from analyzer.ranking.outcomes import Outcomes, margins_of, outcomes_of
from analyzer.ranking.shrinkage import Shrinkages, baseline_bid, shrinkages
from analyzer.ranking.strangers import StrangersLineup
from analyzer.ranking.win_chance import Utility

CONTENDERS = 6  # finalists on merit; the best for each bid and for each call join them
# Play-outs in each round, for each sample of the final. With a prior, the first rounds need very few.
ROUND_EFFORTS, BLIND_ROUND_EFFORTS = (0.5, 0.5, 0.5, 1, 1, 1.5), (8,) * 6
ROUNDS = len(ROUND_EFFORTS)
STAND_IN_SAMPLES = 3000  # the least effort when `learned` does the halving for slower bots
PRIOR_SAMPLES = 200  # how many deals the network's estimate counts for
PRIOR_REACH = (36, 90, 150)  # by call: about two standard deviations of one deal's margin
FAR_BEHIND = 10  # classic points of margin, beyond what the luck of the deals allows
TIE_BREAK = 1e-6  # the utility of a point of margin, which decides only when the match is already won or lost
CHUNKS_A_ROUND = 4  # at least, so that short rounds are shared among the cores too
PILOT_DEALS = 150
FRESH_STREAM = ROUNDS  # each round has the RNG stream of its number, and the final has the next


class Final(NamedTuple):
    """How the same fresh deals ended after each bid."""

    played_out: dict[Bid, Outcomes]
    shrunk_by: Shrinkages


@dataclass(frozen=True)
class BidTrials:
    """Plays bids out for one hand. The deals depend only on the hand, the trump, the seat and the seed."""

    view: BidView
    lineup: Lineup
    seed: int
    force: Force | None = None
    jobs: int | None = None

    @cached_property
    def baseline(self) -> Bid | None:
        """Against strangers, the bid over which gains are shrunk."""
        return baseline_bid(self.view, self.force) if isinstance(self.lineup, StrangersLineup) else None

    def finalists(
        self,
        samples: int,
        own: Sequence[Bid] = (),
        top: int = CONTENDERS,
        utility: Utility | None = None,
        progress: Progress | None = None,
        is_brief: bool = False,
    ) -> Final:
        """Play the finalists in fresh deals, which the halving never sees.

        The finalists are the `top` bids, the best for each number of tricks and for each call, the canonical
        form of each `own` bid, the baseline, and the best cards with every call. With `is_brief`, their
        reveal is left out if it would come last.
        """
        if progress:
            progress(0, samples)
        survivors, dropped = self._successive_halving(samples, utility)
        own = [canonical_bid(self.view.hand, bid) for bid in own]
        waiting = self._with_baseline([*survivors, *dropped[: max(top - CONTENDERS, 0)], *own])
        seat, calls, weights = self.view.seat, self._calls, np.ones(samples)
        played_out: dict[Bid, Outcomes] = {}
        while waiting:
            played_out |= self._fresh_outcomes(waiting, samples, None if played_out else progress)
            shrunk_by = shrinkages(played_out, weights, seat, self.baseline)
            best = best_first(played_out, weights, seat, utility, shrunk_by)[0]
            waiting = [bid for call in calls if (bid := Bid(best.laid, call)) not in played_out]
            if is_brief and waiting and waiting[-1].call == REVEAL and self._is_last(waiting[-1], played_out):
                calls.remove(waiting.pop().call)
        return Final(played_out, shrunk_by)

    def final(self, bids: Sequence[Bid], samples: int, progress: Progress | None = None) -> Final:
        """Play only these bids, in the deals of the finalists."""
        outcomes = self._fresh_outcomes(self._with_baseline(bids), samples, progress)
        shrunk_by = shrinkages(outcomes, np.ones(samples), self.view.seat, self.baseline)
        return Final({bid: outcomes[bid] for bid in bids}, shrunk_by)

    def _with_baseline(self, bids: Sequence[Bid]) -> list[Bid]:
        return list(dict.fromkeys([*bids, self.baseline] if self.baseline else bids))

    def _is_last(self, bid: Bid, played_out: Mapping[Bid, Outcomes]) -> bool:
        """Return whether the first of the final's deals put this bid clearly behind all of those.

        One of those must be far behind the best too, so that a reason never needs this bid to compare with.
        """
        seat = self.view.seat
        means = [margins_of(outcomes["points"], seat).mean() for outcomes in played_out.values()]
        if min(means) >= max(means) - FAR_BEHIND:
            return False
        pilot = mean_of(margins_of(self._fresh_outcomes([bid], PILOT_DEALS)[bid]["points"], seat))
        return bool(pilot.value + CLEAR * pilot.se < min(means))

    def _fresh_outcomes(
        self, bids: Sequence[Bid], samples: int, progress: Progress | None = None
    ) -> dict[Bid, Outcomes]:
        chunks = self._play(self.lineup, bids, FRESH_STREAM, samples, outcomes_of, progress)
        return dict(zip(bids, np.concatenate(list(chunks), axis=1), strict=True))

    @property
    def _calls(self) -> list[int]:
        return plannable_calls(self.view.seat, self.view.premiums, self.force)

    def _successive_halving(self, samples: int, utility: Utility | None) -> tuple[list[Bid], list[Bid]]:
        """Return the bids that survive and those that do not, each with the most promising first."""
        view, lineup = self.view, self.lineup
        if isinstance(lineup, StrangersLineup):  # the final is slower against them, so this saves the time
            lineup, samples = Lineup(lineup.bots), ceil(samples / 2)
        if not lineup.is_compiled:
            lineup = Lineup(tuple(bot if bot.policy else make_bot(DEFAULT_BOT) for bot in lineup.bots))
            samples = max(samples, STAND_IN_SAMPLES)
        alive = [Bid(laid, call) for laid in distinct_lays(view.hand) for call in self._calls]
        weights = None if utility else lineup.learned_weights
        priors = {} if weights is None else dict(zip(alive, _priors(view, alive, weights), strict=True))
        total_of = partial(_total_values, view.seat, utility)
        totals, tried, worth = dict.fromkeys(alive, 0.0), 0, point_worth(view.scoring)
        dropped: list[Bid] = []
        for stream, effort in enumerate(ROUND_EFFORTS if priors else BLIND_ROUND_EFFORTS):
            size = ceil(effort * samples / len(alive))
            tried += size
            for chunk in self._play(lineup, alive, stream, size, total_of):
                for bid, total in zip(alive, chunk.tolist(), strict=True):
                    totals[bid] += total
            means = {
                bid: _shrunk_mean(bid, worth * totals[bid] / tried, tried, priors.get(bid)) for bid in alive
            }
            order = sorted(alive, key=means.__getitem__, reverse=True)
            places = CONTENDERS << (ROUNDS - 1 - stream)
            least = -inf if utility else means[order[0]] - FAR_BEHIND - PRIOR_REACH[REVEAL] / sqrt(tried)
            alive = _survivors(order, places, {bid for bid in order if means[bid] < least})
            kept = set(alive)
            dropped[:0] = [bid for bid in order if bid not in kept]
        return alive, dropped

    def _play(
        self,
        lineup: Lineup,
        bids: Sequence[Bid],
        stream: int,
        deals: int,
        summarize: Callable[[Batch], NDArray[Any]],
        progress: Progress | None = None,
    ) -> Iterator[NDArray[Any]]:
        """Play every bid in the same deals, and yield the summary of each chunk of them."""
        hand, trump, seat, *_ = self.view
        key = draw(draw(draw(draw(self.seed, hand), trump), seat), stream)

        def work(first: int, size: int) -> NDArray[Any]:
            return summarize(play_bids(self.view, lineup, bids, key, first, size, self.force))

        chunk_size = max(min(lineup.chunk_size // len(bids), ceil(deals / CHUNKS_A_ROUND)), 1)
        if stream in (0, FRESH_STREAM):
            work(0, 0)  # kernels load here, where Ctrl-C can stop a compilation
        return run_chunks(work, deals, chunk_size, jobs=self.jobs, progress=progress)


def play_bids(
    view: BidView,
    lineup: Lineup,
    bids: Sequence[Bid],
    key: RngKey,
    first: int,
    size: int,
    force: Force | None = None,
) -> Batch:
    """Return played deals, by bid and deal.

    The opponents cannot see the player's lay, so they lay once, and one auction serves every pass.
    """
    seat, deals = view.seat, deal_around(key, first, size, view)
    if force:
        force_calls(deals, *force)
    deals["laid"][:, seat], deals["intent"][:, seat] = bids[0].laid, PASS
    lineup.bid(deals)
    batch = np.repeat(deals[None], len(bids), axis=0)
    batch["laid"][..., seat] = [[bid.laid] for bid in bids]
    batch["bids"][..., seat] = [[bid.tricks] for bid in bids]
    batch["intent"][..., seat] = [[bid.call] for bid in bids]
    rows = batch.reshape(-1)
    premiums = rows.take(places := np.flatnonzero(rows["intent"][:, seat] != PASS))
    lineup.bid(premiums)
    rows.put(places, premiums)
    lineup.play(rows)
    return batch


def _total_values(seat: int, utility: Utility | None, batch: Batch) -> NDArray[np.float64]:
    """Return each bid's margin, or its utility, summed over the deals."""
    margins = margins_of(batch["points"], seat)
    return (utility(batch) + TIE_BREAK * margins if utility else margins).sum(axis=1)


def _shrunk_mean(bid: Bid, mean: float, tried: int, prior: float | None) -> float:
    """Shrink the mean of a few deals towards the prior, by no more than their own error allows.

    The limit matters on a freak hand, where the network's estimate may be far out.
    """
    if prior is None:
        return mean
    reach = PRIOR_REACH[bid.call] / sqrt(tried)
    return mean + min(max(prior - mean, -reach), reach) * PRIOR_SAMPLES / (PRIOR_SAMPLES + tried)


def _survivors(order: Sequence[Bid], places: int, far_behind: set[Bid]) -> list[Bid]:
    """Return the first `places` bids, and the first few for every number of tricks and every call.

    A reveal takes as long as eight passes, so one that is far behind stays only as the best for its bid.
    """
    by_tricks, by_call, kept = Counter[int](), Counter[int](), []
    for place, bid in enumerate(order):
        by_tricks[tricks := bid.tricks] += 1
        by_call[bid.call] += 1
        is_hopeless = bid.call == REVEAL and bid in far_behind and by_tricks[tricks] > 1
        is_near_top = place < places or min(by_tricks[tricks], by_call[bid.call]) <= ceil(places / BIDS)
        if is_near_top and not is_hopeless:
            kept.append(bid)
    return kept


def _priors(view: BidView, bids: Sequence[Bid], weights: Weights) -> list[float]:
    """Return the classic points of margin that the bidding network expects of each bid among `learned`."""
    hand, trump, seat, premiums, scoring = view
    batch, calls = (
        blank_batch(len(bids), Rules(premiums=premiums, scoring=scoring)),
        [bid.call for bid in bids],
    )
    batch["trump"], batch["hands"], batch["laid"] = trump, hand, [[bid.laid] for bid in bids]
    margins = rate_bids(batch, weights)["margin"][np.arange(len(bids)), seat, calls]
    caution = (
        weights["caution"] * stake_ratios(scoring) / OUTPUT_ONE
    )  # ratings take it off, and play-outs do not
    return (margins + caution[calls]).tolist()
