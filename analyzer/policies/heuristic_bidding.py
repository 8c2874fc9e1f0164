"""How `heuristic` sizes up the nine cards that it would keep.

It counts them twice: the tricks they can win when it tries to win, and the tricks they may take when it
tries to lose. The bid should be no more than the first count and no less than the second.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import DECLARE
from analyzer.game.cards import (
    HOLDINGS,
    JOKER,
    NO_TRUMP,
    PACK,
    RANKS,
    SUIT_BITS,
    SUITS,
    Cards,
    above,
    below,
    bid_of,
    count,
    holding,
    lowest,
    rank_of,
    suit_of,
    without_lowest,
)
from analyzer.game.play import BidView
from analyzer.kernel.jit import compiled, inlined


class Count(NamedTuple):
    by_cards_out: tuple[int, ...]  # a card's worth with 0, 1, 2... cards out; the last is "or more"
    short: int  # for each card by which the suit is shorter than two
    long: int  # for each card by which it is longer than three


TRICK = 10  # counts are in tenths of a trick
SIDE_SUIT, TRUMP_SUIT, PLAIN_SUIT = range(3)  # at no trump every suit is plain
CAN_WIN = (  # by the higher cards out
    Count((9, 1, -2, -2), short=-1, long=-3),
    Count((15, 11, 7, 3), short=-1, long=3),
    Count((9, 4, 0, 0), short=-4, long=-2),
)
MAY_TAKE = (  # by the lower cards out
    Count((-3, -2, 0, 1, 6), short=1, long=0),
    Count((7, 7, 7, 7, 8), short=2, long=2),
    Count((-2, -1, 1, 7, 8), short=1, long=-1),
)

# Both counts are tabled for every way a suit can lie, so that sizing up a lay takes four look-ups. A suit's
# place in the table is a number in base three, a digit a rank. A layout is the four places side by side.
Layout: TypeAlias = int
OUT, LAID_AWAY, KEPT = range(3)
PLACES = 3**RANKS
PLACE_MASK = (1 << SUIT_BITS) - 1
PACKING = 1 << 16  # an entry is PACKING times the first count, plus the second


def _suit_counts(rule: Count, kept: NDArray[np.bool_], cards_out: NDArray[np.int8]) -> NDArray[np.int64]:
    length, worth = kept.sum(axis=0), np.take(rule.by_cards_out, cards_out, mode="clip")
    return (worth * kept).sum(axis=0) + rule.short * (2 - length).clip(0) + rule.long * (length - 3).clip(0)


def _count_table() -> NDArray[np.int32]:
    digits = np.indices((3,) * RANKS, np.int8).reshape(RANKS, PLACES)[::-1]
    kept, lower_out = digits == KEPT, (digits == OUT).cumsum(axis=0, dtype=np.int8)
    higher_out = lower_out[-1] - lower_out
    by_kind = [
        PACKING * _suit_counts(can_win, kept, higher_out) + _suit_counts(may_take, kept, lower_out)
        for can_win, may_take in zip(CAN_WIN, MAY_TAKE, strict=True)
    ]
    return np.concatenate(by_kind).astype(np.int32)


COUNTS = _count_table()
PLACE_IF_KEPT = np.array([KEPT * int(f"{cards:b}", 3) for cards in range(HOLDINGS)])
LAYING = np.array([3 ** min(rank_of(card), RANKS) << SUIT_BITS * suit_of(card) for card in range(JOKER)])


@inlined
def layout_of(view: BidView) -> Layout:
    """With all twelve cards kept. Laying a card takes its `LAYING` off the layout."""
    layout = 0
    for suit in range(SUITS):
        kind = PLAIN_SUIT if view.trump == NO_TRUMP else TRUMP_SUIT if suit == view.trump else SIDE_SUIT
        layout += (PLACES * kind + PLACE_IF_KEPT[holding(view.hand, suit)]) << SUIT_BITS * suit
    return layout


@inlined
def risk_of(layout: Layout, bid: int) -> int:
    """By how much the bid is above what can be won or below what may be taken, whichever is worse."""
    both = PACKING // 2
    for suit in range(SUITS):
        both += COUNTS[(layout >> SUIT_BITS * suit) & PLACE_MASK]
    can_win, may_take = both >> 16, (both & (PACKING - 1)) - PACKING // 2
    return max(TRICK * bid - can_win, may_take - TRICK * bid)


@compiled
def flaws_of(view: BidView, laid: Cards, call: int) -> int:
    """A hand fit to be shown has as many top cards as its bid, and every other card is safely low."""
    out, kept = PACK & ~view.hand, view.hand & ~laid
    tops, unsafe, rest = 0, 0, kept
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        # Each lower card of its own ducks a round, and a round draws two of the cards that are out.
        allowance = 2 * count(kept & below(card)) + int(call == DECLARE)
        top = out & above(card) == 0
        tops += int(top)
        unsafe += int((not top) & ((suit_of(card) == view.trump) | (count(out & below(card)) > allowance)))
    bid = bid_of(laid)
    return max(bid - tops, 0) + max(tops + unsafe - bid, 0)
