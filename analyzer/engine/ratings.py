"""What `learned` expects of bids, without playing them."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import inlined, kernel
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.learned_bid import call_ratings
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.screening import is_distinct_lay
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import LAID, Cards, cards_in
from analyzer.game.seats import SEATS

RATING = np.dtype([("chance", np.float64), ("margin", np.float64)])


def rate_bids(batch: Batch, weights: Weights) -> NDArray[np.void]:
    """Return each bid's `chance` and `margin` as of the seat's first turn, by deal, seat and call.

    The margin is in classic points, as `stakes.py` says.
    """
    ratings = np.zeros((len(batch), SEATS, CALLS), RATING)
    _rate_bids(batch, weights, ratings)
    return ratings


def distinct_lays(hand: Cards) -> list[Cards]:
    """List the ways to lay three cards. Ways that differ only in which of touching cards goes count once."""
    lays = (sum(1 << card for card in cards) for cards in combinations(cards_in(hand), LAID))
    return [laid for laid in lays if is_distinct_lay(hand, laid)]


@inlined
def standing_before(row: Row, seat: int) -> int:
    """Return the highest call made before the seat's first turn."""
    standing = 0
    for turn in range(min(seat, row.call_count)):
        standing = max(standing, row.calls[turn])
    return standing


@kernel
def _rate_bids(batch: Batch, weights: Weights, ratings: NDArray[np.void]) -> None:
    for index in range(len(batch)):
        row = batch[index]
        for seat in range(SEATS):
            rated = call_ratings(weights, bid_view_of(row, seat), row.laid[seat], standing_before(row, seat))
            for call in range(CALLS):
                chance, margin = rated[call]
                ratings[index, seat, call]["chance"] = chance / OUTPUT_ONE
                ratings[index, seat, call]["margin"] = margin / OUTPUT_ONE
