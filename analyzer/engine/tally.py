"""The kernel that adds played deals into integer sums, which `study/simulation/tallies.py` names."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.hopeless import is_hopeless
from analyzer.engine.jit import as_int64, kernel
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch
from analyzer.game.cards import BIDS, TRUMPS
from analyzer.game.scoring import Scoring, most_points, twice_margin
from analyzer.game.seats import SEATS, next_seat

UNLIKE_BIDS = BIDS  # in place of a pair's bid, where its two hands bid differently

# By trump, seat, bid, premium held, premium held by another seat, and whether the bid was made.
HAND_SHAPE = (TRUMPS, SEATS, BIDS, CALLS, CALLS, 2)
HAND_SUMS = np.dtype(
    [(name, np.int64) for name in ("hands", "points", "twice_margin", "twice_margin_squares")]
)
# Two hands of one deal, whose results move together: by trump, bid, premium held by either of them, premium
# held by the third seat, and how many of the two made their bids.
PAIR_SHAPE = (TRUMPS, BIDS + 1, CALLS, CALLS, 3)
PAIR_SUMS = np.dtype(
    [(name, np.int64) for name in ("pairs", "pair_twice_margin", "pair_twice_margin_products")]
)


def spread_shape(scoring: Scoring) -> tuple[int, int, int]:
    """Hands by premium held, premium held by another seat, and points scored."""
    return CALLS, CALLS, most_points(scoring) + 1


@kernel
def tally_batch(
    batch: Batch, hands: NDArray[np.void], pairs: NDArray[np.void], spread: NDArray[np.int64]
) -> None:
    """Add the batch to the sums. `hands` and `pairs` have a first axis that is 1 where a hand is hopeless."""
    for index in range(len(batch)):
        row = batch[index]
        # Unsigned, so that indexing skips the test for a negative place.
        trump, premium, holder = np.uint8(row.trump), np.uint8(row.premium), row.holder
        points = (row.points[0], row.points[1], row.points[2])
        hopeless = (
            is_hopeless(row.hands[0], row.laid[0], as_int64(trump)),
            is_hopeless(row.hands[1], row.laid[1], as_int64(trump)),
            is_hopeless(row.hands[2], row.laid[2], as_int64(trump)),
        )
        for seat in range(SEATS):
            bid, made = np.uint8(row.bids[seat]), np.uint8(row.tricks[seat] == row.bids[seat])
            held = np.uint8(premium * (holder == seat))
            against, margin = np.uint8(premium - held), twice_margin(points, seat)
            hand = hands[np.uint8(hopeless[seat]), trump, seat, bid, held, against, made]
            hand.hands += 1
            hand.points += points[seat]
            hand.twice_margin += margin
            hand.twice_margin_squares += margin * margin
            spread[held, against, np.uint16(points[seat])] += 1

            other = next_seat(seat)
            shared = np.uint8(bid if row.bids[other] == bid else UNLIKE_BIDS)
            makers = np.uint8(made + (row.tricks[other] == row.bids[other]))
            held = np.uint8(held + premium * (holder == other))
            either_hopeless = np.uint8(hopeless[seat] | hopeless[other])
            pair = pairs[either_hopeless, trump, shared, held, np.uint8(premium - held), makers]
            beside = twice_margin(points, other)
            pair.pairs += 1
            pair.pair_twice_margin += margin + beside
            pair.pair_twice_margin_products += margin * beside
