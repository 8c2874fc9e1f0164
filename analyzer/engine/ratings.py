"""What `learned` expects of bids, without playing them."""

from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import inlined, kernel
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.learned_bid import bid_layer, rating
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import DEALT, LAID, Cards, cards_in
from analyzer.game.seats import SEATS

LAYS = comb(DEALT, LAID)
RATING = np.dtype([("chance", np.float64), ("margin", np.float64)])


def rate_bids(batch: Batch, weights: Weights) -> NDArray[np.void]:
    """By deal, seat and call: the bid's `chance` and `margin`, as of the seat's first turn."""
    ratings = np.zeros((len(batch), SEATS, CALLS), RATING)
    _rate_bids(batch, weights, ratings)
    return ratings


def distinct_lays(hand: Cards) -> list[Cards]:
    """Every way to lay three cards, but for those that differ only in which of touching cards goes."""
    lays = (sum(1 << card for card in cards) for cards in combinations(cards_in(hand), LAID))
    return [laid for laid in lays if is_distinct_lay(hand, laid)]


@inlined
def is_distinct_lay(hand: Cards, laid: Cards) -> bool:
    return (laid >> 1) & hand & ~laid == 0


@inlined
def standing_before(row: Row, seat: int) -> int:
    standing = 0
    for turn in range(min(seat, row.call_count)):
        standing = max(standing, row.calls[turn])
    return standing


@kernel
def _rate_bids(batch: Batch, weights: Weights, ratings: NDArray[np.void]) -> None:
    for index in range(len(batch)):
        row = batch[index]
        for seat in range(SEATS):
            layer = bid_layer(weights, bid_view_of(row, seat), row.laid[seat], standing_before(row, seat))
            for call in range(CALLS):
                chance, margin = rating(weights, layer, call)
                ratings[index, seat, call]["chance"] = chance / OUTPUT_ONE
                ratings[index, seat, call]["margin"] = margin / OUTPUT_ONE
