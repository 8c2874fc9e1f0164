"""Prices calls at the expert table.

Self-play values a call against its own defence. Experts defend a shown bid or hand better, so the hands
nearest the line are played out by `search` in every seat, and what they lose there becomes the `caution`.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.bots.search_bot import SearchBot
from analyzer.common.chunks import Progress, run_chunks
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, learned_table, play_batch
from analyzer.engine.policies.network import Weights
from analyzer.engine.ratings import rate_bids
from analyzer.game.batch import Batch, twice_margins
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import SEATS

DEALT_AT_ONCE, MOST_DEALT_A_HAND = 30_000, 30_000


class CallPairs(NamedTuple):
    """The same deals bid twice: one seat makes a call, or the next lower one, and lays its cards to suit."""

    seats: NDArray[np.int64]
    called: Batch
    lower: Batch


def call_pairs(
    weights: Weights,
    seed: int,
    call: int,
    gains: tuple[float, float],
    size: int,
    rules: Rules = CLASSIC_RULES,
) -> CallPairs:
    """Find up to `size` hands that may make the call, and of which `learned` expects a gain in that range."""
    found: list[CallPairs] = []
    for first in range(0, size * MOST_DEALT_A_HAND, DEALT_AT_ONCE):
        seats, deals = np.arange(DEALT_AT_ONCE) % SEATS, deal_batch(seed, first, DEALT_AT_ONCE, rules=rules)
        bid_batch(deals, learned_table(weights))
        called, calls, margins = bid_with_intent(deals, seats, call, weights)
        lower, _, lower_margins = bid_with_intent(deals, seats, call - 1, weights)
        kept = (calls == call) & (gains[0] <= margins - lower_margins) & (margins - lower_margins < gains[1])
        found.append(CallPairs(seats[kept], called[kept], lower[kept]))
        if sum(len(pairs.seats) for pairs in found) >= size:
            break
    return CallPairs(
        *(np.concatenate(parts, dtype=parts[0].dtype)[:size] for parts in zip(*found, strict=True))
    )


def played_by(lineup: Lineup, deals: Batch, jobs: int, progress: Progress | None = None) -> Batch:
    """Return a copy of deals that have been bid, played out."""
    work = partial(_play, lineup, deals)
    chunks = run_chunks(work, len(deals), 4 * lineup.chunk_size, jobs=jobs, progress=progress)
    return np.concatenate([deals[:0], *chunks], dtype=deals.dtype)


def seat_margins(deals: Batch, seats: NDArray[np.integer]) -> NDArray[np.float64]:
    return twice_margins(deals)[np.arange(len(deals)), seats] / 2


def expert_losses(weights: Weights, pairs: CallPairs, samples: int, jobs: int) -> NDArray[np.float64]:
    """Return, for each hand, the call's margin at `learned`'s table less that at the experts'."""
    experts = Lineup((SearchBot("search", weights, samples),) * SEATS)
    usual = pairs.called.copy()
    play_batch(usual, learned_table(weights), 0)
    return seat_margins(usual, pairs.seats) - seat_margins(
        played_by(experts, pairs.called, jobs), pairs.seats
    )


def bid_with_intent(
    deals: Batch, seats: NDArray[np.int64], intent: int, weights: Weights
) -> tuple[Batch, NDArray[np.int8], NDArray[np.float64]]:
    """Bid the deals again with the seats planning a call. Return them, the calls made and their ratings."""
    deals, hands = deals.copy(), (np.arange(len(deals)), seats)
    deals["laid"][hands], deals["intent"][hands] = 0, intent
    bid_batch(deals, learned_table(weights))
    calls = deals["calls"][hands]
    return deals, calls, rate_bids(deals, weights)["margin"][*hands, calls]


def _play(lineup: Lineup, deals: Batch, first: int, size: int) -> Batch:
    chunk = deals[first : first + size].copy()
    lineup.play(chunk)
    return chunk
