"""Ranks every way to lay three cards, with every call, by successive halving.

All the options are played in the same deals, and the worse half is dropped round by round. A survivor
has been lucky as well as good, so the finalists' figures come from fresh deals.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from analyzer.analysis.ranking.candidates import Candidate, Trials, ranked, trials_of
from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.common.chunks import Progress, run_chunks
from analyzer.engine.dealing import blank_batch, deal_around
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.ratings import distinct_lays, rate_bids
from analyzer.engine.rng import RngKey, draw
from analyzer.game.auction import CALLS, PASS
from analyzer.game.batch import Batch
from analyzer.game.cards import BIDS, Cards, bid_of
from analyzer.game.play import BidView

BID_SAMPLES = 3000
CONTENDERS = 6  # finalists on merit; the best for each bid and for each call join them
ROUNDS = 6
ROUND_EFFORT, BLIND_ROUND_EFFORT = 2, 8  # trials a round for each fresh sample: with a prior, and without
PRIOR_SAMPLES = 200  # what `learned`'s own estimate counts for in the thinning
PRIOR_REACH = (36, 90, 150)  # by call: about two standard deviations of one deal's margin
CHUNKS_A_ROUND = 4  # at least, so that short rounds are shared among the cores too
FRESH_STREAM = ROUNDS


class Bid(NamedTuple):
    laid: Cards
    call: int

    @property
    def tricks(self) -> int:
        return bid_of(self.laid)


@dataclass(frozen=True)
class _BidTrials:
    view: BidView
    key: RngKey
    jobs: int | None

    def trials(
        self, lineup: Lineup, bids: Sequence[Bid], stream: int, size: int, progress: Progress | None = None
    ) -> Iterator[Trials]:
        """Every bid in the same `size` deals, a chunk at a time."""
        chunk_size = max(min(lineup.chunk_size // len(bids), ceil(size / CHUNKS_A_ROUND)), 1)
        work = partial(self._play, lineup, bids, draw(self.key, stream))
        work(0, 0)  # kernels load here, where Ctrl-C can stop a compilation
        return run_chunks(work, size, chunk_size, jobs=self.jobs, progress=progress)

    def _play(self, lineup: Lineup, bids: Sequence[Bid], key: RngKey, first: int, size: int) -> Trials:
        return trials_of(play_bids(self.view, lineup, bids, key, first, size), self.view.seat)


def rank_bids(
    view: BidView,
    lineup: Lineup,
    samples: int = BID_SAMPLES,
    seed: int = 0,
    *,
    own: Sequence[Bid] = (),
    top: int = CONTENDERS,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Candidate[Bid]]:
    """The finalists, best first: the `top`, the best for each bid and each call, and the player's `own`.

    The best cards are listed with every call, and an own bid as its `canonical_bid`.
    """
    experiment = _BidTrials(view, draw(draw(draw(seed, view.hand), view.trump), view.seat), jobs)
    if progress:
        progress(0, samples)
    survivors, dropped = _successive_halving(experiment, *_halving_setup(lineup, samples))
    waiting = [
        *survivors,
        *dropped[: max(top - CONTENDERS, 0)],
        *(canonical_bid(view.hand, bid) for bid in own),
    ]
    finalists: dict[Bid, Trials] = {}
    best = survivors[0]
    # Should other cards come out best, their calls join the finalists in turn.
    while waiting := _unseen([*waiting, *(Bid(best.laid, call) for call in calls_in(view))], finalists):
        chunks = experiment.trials(lineup, waiting, FRESH_STREAM, samples, None if finalists else progress)
        finalists |= zip(waiting, np.concatenate(list(chunks), axis=1), strict=True)
        ranking = ranked(list(finalists), list(finalists.values()), np.ones(samples, np.int64))
        best = ranking[0].choice
    return ranking


def play_bids(
    view: BidView, lineup: Lineup, bids: Sequence[Bid], key: RngKey, first: int, size: int
) -> Batch:
    """Played deals, by bid and deal. The opponents lay once, since they cannot see what the player lays."""
    hand, trump, seat, premiums = view
    deals = deal_around(key, first, size, hand=hand, seat=seat, trump=trump, premiums=premiums)
    deals["laid"][:, seat], deals["intent"][:, seat] = bids[0]
    lineup.bid(deals)
    batch = np.repeat(deals[None], len(bids), axis=0)
    batch["laid"][..., seat] = [[bid.laid] for bid in bids]
    batch["intent"][..., seat] = [[bid.call] for bid in bids]
    lineup.run(batch.reshape(-1))
    return batch


def calls_in(view: BidView) -> range:
    return range(CALLS if view.premiums else PASS + 1)


def canonical_bid(hand: Cards, bid: Bid) -> Bid:
    """Of touching cards it makes no difference which is laid, so options always lay the lowest."""
    laid = bid.laid
    while lower := (laid >> 1) & hand & ~laid:
        laid ^= lower | (lower << 1)
    return Bid(laid, bid.call)


def _halving_setup(lineup: Lineup, samples: int) -> tuple[Lineup, int]:
    """Who plays in the thinning, and for how many samples. `learned` stands in for bots too slow for it."""
    if lineup.is_compiled:
        return lineup, samples
    bots = tuple(bot if bot.policy else make_bot(DEFAULT_BOT) for bot in lineup.bots)
    return Lineup(bots), max(samples, BID_SAMPLES)


def _successive_halving(experiment: _BidTrials, lineup: Lineup, samples: int) -> tuple[list[Bid], list[Bid]]:
    """The options that survive and those that do not, each with the most promising first."""
    view, weights = experiment.view, lineup.learned_weights
    alive = [Bid(laid, call) for laid in distinct_lays(view.hand) for call in calls_in(view)]
    priors = {} if weights is None else dict(zip(alive, _priors(view, alive, weights), strict=True))
    effort = samples * (ROUND_EFFORT if priors else BLIND_ROUND_EFFORT)
    totals, tried = dict.fromkeys(alive, 0), 0
    dropped: list[Bid] = []
    for stream in range(ROUNDS):
        for chunk in experiment.trials(lineup, alive, stream, ceil(effort / len(alive))):
            tried += chunk.shape[1]
            for bid, total in zip(alive, chunk["twice_margin"].sum(axis=1).tolist(), strict=True):
                totals[bid] += total
        promise = {
            bid: _shrunk_margin(bid, totals[bid] / (2 * tried), tried, priors.get(bid)) for bid in alive
        }
        order = sorted(alive, key=promise.__getitem__, reverse=True)
        places = CONTENDERS << (ROUNDS - 1 - stream)
        alive = _survivors(order, places, ceil(places / BIDS))
        dropped[:0] = [bid for bid in order if bid not in alive]
    return alive, dropped


def _shrunk_margin(bid: Bid, margin: float, tried: int, prior: float | None) -> float:
    """The prior steadies a few trials but cannot overrule them: it may be far out on a freak hand."""
    if prior is None:
        return margin
    reach = PRIOR_REACH[bid.call] / sqrt(tried)
    return margin + min(max(prior - margin, -reach), reach) * PRIOR_SAMPLES / (PRIOR_SAMPLES + tried)


def _survivors(order: Sequence[Bid], overall: int, each: int) -> list[Bid]:
    """The first `overall`, and the first `each` for every bid and every call."""
    by_tricks, by_call, kept = Counter[int](), Counter[int](), []
    for place, bid in enumerate(order):
        by_tricks[bid.tricks] += 1
        by_call[bid.call] += 1
        if place < overall or min(by_tricks[bid.tricks], by_call[bid.call]) <= each:
            kept.append(bid)
    return kept


def _unseen(bids: Sequence[Bid], seen: Container[Bid]) -> list[Bid]:
    return [bid for bid in dict.fromkeys(bids) if bid not in seen]


def _priors(view: BidView, bids: Sequence[Bid], weights: Weights) -> list[float]:
    """The margin that `learned` expects of each."""
    hand, trump, seat, premiums = view
    batch, calls = blank_batch(len(bids), premiums), [bid.call for bid in bids]
    batch["trump"], batch["hands"], batch["laid"] = trump, hand, [[bid.laid] for bid in bids]
    margins = rate_bids(batch, weights)["margin"][np.arange(len(bids)), seat, calls]
    margins += weights["caution"][calls] / OUTPUT_ONE  # the trials are not marked down
    return margins.tolist()
