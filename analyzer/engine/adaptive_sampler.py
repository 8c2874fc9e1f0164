"""The belief sampler as `search` runs it: in short rounds, each of which improves the proposals of the next.

The deals so far show which opponent probably holds each unseen card, and the next round deals the cards by
those odds (the cross-entropy method). That about doubles the effective sample size. A round is one kernel,
because with so few deals, calling each step from Python would cost as much as the steps.
"""

import numpy as np
from numpy.typing import NDArray

from analyzer.common.errors import BadInput
from analyzer.engine.beliefs import ROULETTE_LEVEL, roulette
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.likelihood import (
    SKILLED_PLAYER,
    STATE,
    Softmax,
    States,
    weigh_call,
    weigh_cards,
    weigh_lays,
)
from analyzer.engine.policies.network import Weights
from analyzer.engine.proposals import IMPOSSIBLE_VIEW, NO_SWAPS, KnownPart, Odds, write_proposals
from analyzer.engine.rng import RngKey, draw
from analyzer.game.auction import PASS, REVEAL, after_call, caller, new_auction
from analyzer.game.batch import ROW, Batch, Row
from analyzer.game.cards import JOKER, Cards, count, lowest, without_lowest
from analyzer.game.seats import NOBODY, next_seat, third_seat

# A little sharper than the model of a skilled player, which makes up for the tempering.
LAYS, CALLS, CARDS = Softmax(1.6, 0.02), SKILLED_PLAYER.calls, Softmax(0.6, 0.06)
EVEN_DEALS = 6  # the odds allow for this many more deals, in which any card is as likely as another
ROLLOUT_LEVEL = 0.5  # of the roulette that picks the deals worth rolling out

# Weighted sums over the deals so far: by card, of those in which the next seat was dealt it, and of them all.
SHARES = np.dtype([("held", np.float64, (JOKER,)), ("total", np.float64), ("squares", np.float64)])


class AdaptiveSampler:
    def __init__(self, known: KnownPart, weights: Weights) -> None:
        self._known, self._weights = known, weights
        self._odds, self._shares = np.ones(JOKER), np.zeros(1, SHARES)

    def next_round(self, proposals: int, key: RngKey) -> tuple[Batch, NDArray[np.float64]]:
        """Return some of so many proposals, with weights that are on the same scale in every round.

        Raises `BadInput` if no deal fits the view.
        """
        deals, states = np.empty(proposals, ROW), np.zeros(proposals, STATE)
        size = _round(deals, states, self._weights, self._shares, *self._known, self._odds, *NO_SWAPS, key)
        if not size:
            raise BadInput(IMPOSSIBLE_VIEW())
        return deals[:size], states["likelihood"][:size].copy()


@inlined
def weigh_choices(deals: Batch, states: States, weights: Weights, seat: int, played: int) -> None:
    """Make the likelihood that of the seat's lay, declare or reveal, and cards. A pass says too little.

    It is tempered to the power 3/4. With so few deals, the variance saved is worth the bias.
    """
    for state in states:
        state.prior_weight, state.likelihood = state.prior_weight * state.likelihood, 1.0
    weigh_lays(deals, states, weights, LAYS, seat)
    row, auction = deals[0], new_auction()
    for place in range(row.call_count if row.forced == NOBODY else 0):
        if caller(auction) == seat and row.calls[place] != PASS:
            weigh_call(deals, states, weights, CALLS, seat, as_int64(place))
        auction = after_call(auction, as_int64(row.calls[place]))
    weigh_cards(deals, states, weights, CARDS, seat, played)
    for state in states:
        state.likelihood = np.sqrt(state.likelihood * np.sqrt(state.likelihood))


@inlined
def add_share(shares: Row, share: Cards, weight: float) -> None:
    shares.total, shares.squares = shares.total + weight, shares.squares + weight * weight
    while share:
        shares.held[lowest(share)] += weight
        share = without_lowest(share)


@inlined
def update_odds(odds: Odds, shares: Row, unseen: Cards, size: int) -> None:
    even, deals = size / count(unseen), shares.total * shares.total / shares.squares
    while unseen:
        card, unseen = lowest(unseen), without_lowest(unseen)
        held = deals * shares.held[card] / shares.total
        odds[card] = (held + EVEN_DEALS * even) / (deals - held + EVEN_DEALS * (1 - even))


@kernel
def _round(
    deals: Batch,
    states: States,
    weights: Weights,
    shares: NDArray[np.void],
    known: Batch,
    forgotten: NDArray[np.int64],
    viewer: int,
    unseen: Cards,
    size: int,
    odds: Odds,
    centres: NDArray[np.int64],
    swaps: NDArray[np.float64],
    key: RngKey,
) -> int:
    """Write the deals, with each one's whole weight as its likelihood, and return their number."""
    fitted = write_proposals(deals, states, known, forgotten, viewer, unseen, size, odds, centres, swaps, key)
    if not fitted:
        return 0
    holder, kept = as_int64(known[0].holder), len(deals)
    first = next_seat(viewer) if holder in (viewer, NOBODY) else holder  # A declarer has shown the most.
    for seat in (first, third_seat(viewer, first)):
        if seat != holder or known[0].premium != REVEAL:  # A revealer chose on cards that all can see.
            kept = roulette(deals[:kept], states[:kept], ROULETTE_LEVEL, draw(key, -2 - seat))
            weigh_choices(deals[:kept], states[:kept], weights, seat, len(forgotten))
    for index in range(kept):
        state, share = states[index], deals[index].hands[next_seat(viewer)] & unseen
        state.likelihood *= state.prior_weight * fitted
        add_share(shares[0], share, np.sqrt(state.likelihood))  # so that no single deal sets the odds
    if 0 < size < count(unseen):
        update_odds(odds, shares[0], unseen, size)
    return roulette(deals[:kept], states[:kept], ROLLOUT_LEVEL, draw(key, -1))
