"""How `heuristic` sizes up the nine cards that it would keep.

It counts them twice: the tricks they can win when it tries to win, and the tricks they may take when it
tries to lose. The bid should be no more than the first count and no less than the second. The counts
were fitted by self-play, and rounded.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import as_int64, inlined, table
from analyzer.engine.stack import stack_array
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import (
    DEALT,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    PACK,
    RANKS,
    SUITS,
    Cards,
    below,
    bid_of,
    card_of,
    count,
    holding,
    lowest,
    outranked_by,
    suit_cards,
    without_lowest,
)
from analyzer.game.play import BidView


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

# One way to lay from a suit, and the two counts of what is then kept.
WAY = np.dtype([("laid", np.int16), ("size", np.int16), ("can_win", np.int16), ("may_take", np.int16)])
OUT, LAID_AWAY, KEPT = range(3)
SIZES = LAID + 1
USUAL_SINGLES, MOST_SINGLES = 2, 3  # useful ways to lay one card from a suit
TWO_ROUNDS = 2 * SUITS * MOST_SINGLES
PLACE_BITS = 5  # enough to number the useful ways to lay from a suit
RISK_ONE = 1 << SUITS * PLACE_BITS
IMPOSSIBLE = TRICK * DEALT * DEALT * RISK_ONE


class Risks(NamedTuple):
    """How far the bid is above what can be won, and below what may be taken. Both are sums over the suits.

    Under `RISK_ONE`, each holds the place of every suit's way, so the least risk also says which lay it is.
    """

    too_high: int
    too_low: int


def _suit_counts(rule: Count, kept: NDArray[np.bool_], cards_out: NDArray[np.int8]) -> NDArray[np.int64]:
    length, worth = kept.sum(axis=0), np.take(rule.by_cards_out, cards_out, mode="clip")
    return (worth * kept).sum(axis=0) + rule.short * (2 - length).clip(0) + rule.long * (length - 3).clip(0)


def _every_way() -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """Return each way to lay from each holding, and its group: the suit's role, the holding and the size."""
    fates = np.indices((3,) * RANKS, np.int8).reshape(RANKS, -1)  # by rank
    fates = fates[:, (fates == LAID_AWAY).sum(axis=0) <= LAID]
    kept, laid, bits = fates == KEPT, fates == LAID_AWAY, 1 << np.arange(RANKS)
    lower_out = (fates == OUT).cumsum(axis=0, dtype=np.int8)
    ways = np.zeros((len(CAN_WIN), fates.shape[1]), WAY)
    ways["laid"], ways["size"] = bits @ laid, laid.sum(axis=0)
    ways["can_win"] = [_suit_counts(rule, kept, lower_out[-1] - lower_out) for rule in CAN_WIN]
    ways["may_take"] = [_suit_counts(rule, kept, lower_out) for rule in MAY_TAKE]
    roles = np.arange(len(CAN_WIN))[:, None]
    return ways.ravel(), ((HOLDINGS * roles + bits @ (kept | laid)) * SIZES + ways["size"]).ravel()


@cache
def _useful_ways() -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """Return the ways that no other in their group matches on both counts, and their groups.

    The rest can never lower the risk, and leaving them out shortens the search several times over.
    """
    ways, groups = _every_way()
    order = np.lexsort((ways["laid"], ways["may_take"], -ways["can_win"], groups))
    ways, groups = ways[order], groups[order]
    fewest_so_far = np.minimum.accumulate(ways["may_take"] - (groups << 16))  # each group starts afresh
    useful = np.diff(fewest_so_far, prepend=1 << 16) < 0
    return ways[useful], groups[useful]


@table
def ways() -> NDArray[np.void]:
    return _useful_ways()[0]


@table
def group_starts() -> NDArray[np.uint16]:
    groups = np.arange(len(CAN_WIN) * HOLDINGS * SIZES + 1)
    return np.searchsorted(_useful_ways()[1], groups).astype(np.uint16)


@inlined
def first_way(view: BidView, suit: int, size: int) -> int:
    """Return where in `ways` those start that lay so many cards of the suit."""
    role = PLAIN_SUIT if view.trump == NO_TRUMP else TRUMP_SUIT if suit == view.trump else SIDE_SUIT
    return as_int64(group_starts()[np.uint16((HOLDINGS * role + holding(view.hand, suit)) * SIZES + size)])


@inlined
def place_shift(suit: int) -> int:
    return PLACE_BITS * (SUITS - 1 - suit)


@inlined
def added_risks(suit: int, first: int, index: int) -> Risks:
    """Return what a way to lay from the suit adds to the risks of its `first` way, which lays nothing."""
    way, nothing = ways()[np.uint16(index)], ways()[np.uint16(first)]
    bid, place = TRICK * suit * as_int64(way["size"]), (index - first) << place_shift(suit)
    too_high = bid - as_int64(way["can_win"]) + as_int64(nothing["can_win"])
    too_low = as_int64(way["may_take"]) - as_int64(nothing["may_take"]) - bid
    return Risks(RISK_ONE * too_high + place, RISK_ONE * too_low + place)


@inlined
def plus(one: Risks, other: Risks) -> Risks:
    return Risks(one.too_high + other.too_high, one.too_low + other.too_low)


@inlined
def worse(risks: Risks) -> int:
    return max(risks.too_high, risks.too_low)


@inlined
def least_risk(view: BidView, start: Risks, width: int) -> int:
    """Try every lay, if no suit has more than `width` single cards to lay.

    A suit with fewer repeats one. That makes more lays, but the processor foresees where these loops end.
    """
    singles = stack_array(start, TWO_ROUNDS)  # twice over, so that the other three suits follow each suit
    for suit in range(SUITS):
        first, last = first_way(view, suit, 0), first_way(view, suit, 2) - 1
        for place in range(width):
            single = added_risks(suit, first, min(first + 1 + place, last))
            single = Risks(single.too_high + IMPOSSIBLE * int(first == last), single.too_low)
            singles[width * suit + place] = singles[width * (SUITS + suit) + place] = single
    least = IMPOSSIBLE
    for suit in range(SUITS):
        first, others = first_way(view, suit, 0), width * (suit + 1)
        for index in range(first_way(view, suit, 2), first_way(view, suit, SIZES)):
            laid, with_single = plus(start, added_risks(suit, first, index)), IMPOSSIBLE
            for other in range(others, others + width * (SUITS - 1)):
                with_single = min(with_single, worse(plus(laid, singles[other])))
            least = min(least, worse(laid) if index >= first_way(view, suit, LAID) else with_single)
        for one in range(width):
            for two in range(width, 2 * width):
                laid = plus(start, plus(singles[others + one], singles[others + two]))
                for three in range(2 * width, 3 * width):
                    least = min(least, worse(plus(laid, singles[others + three])))
    return least


@inlined
def safest_lay(view: BidView, forced: int) -> Cards:
    """Return the least risky way to lay three cards, if the others force so many tricks on it."""
    can_win, may_take, width = forced, forced, 0
    for suit in range(SUITS):
        whole = ways()[np.uint16(first_way(view, suit, 0))]
        can_win, may_take = can_win + as_int64(whole["can_win"]), may_take + as_int64(whole["may_take"])
        width = max(width, first_way(view, suit, 2) - first_way(view, suit, 1))
    start = Risks(-RISK_ONE * can_win, RISK_ONE * may_take)
    least = (
        least_risk(view, start, USUAL_SINGLES)
        if width <= USUAL_SINGLES
        else least_risk(view, start, MOST_SINGLES)
    )
    cards = 0
    for suit in range(SUITS):
        place = least >> place_shift(suit) & (1 << PLACE_BITS) - 1
        cards |= as_int64(ways()[np.uint16(first_way(view, suit, 0) + place)]["laid"]) << card_of(suit, 0)
    return cards


@inlined
def best_call(view: BidView, laid: Cards) -> int:
    """A hand is fit to show if it keeps as many top cards as its bid, and the others are safely low."""
    out, kept = PACK & ~view.hand, view.hand & ~laid
    others = kept & outranked_by(out)
    if (count(kept & ~others) != bid_of(laid)) | (others & suit_cards(view.trump) != 0):
        return PASS
    exposure = 0
    while others:
        card, others = lowest(others), without_lowest(others)
        # Each lower card of its own ducks a round, and a round draws two of the cards that are out.
        exposure = max(exposure, count(out & below(card)) - 2 * count(kept & below(card)))
    if exposure == 0 and view.scoring.reveal > view.scoring.declare:
        return REVEAL
    return DECLARE if exposure <= 1 and view.scoring.declare else PASS
