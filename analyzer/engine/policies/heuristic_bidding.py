"""How `heuristic` sizes up the nine cards that it would keep.

It counts them twice: the tricks they can win when it tries to win, and the tricks they may take when it
tries to lose. The bid should be no more than the first count and no less than the second. The counts
were fitted by self-play, and rounded.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import inlined
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import (
    CLUBS,
    DEALT,
    DIAMONDS,
    HEARTS,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    PACK,
    RANKS,
    SPADES,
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


class Lay(NamedTuple):  # built up a suit at a time
    cards: Cards
    lacks: int  # cards still to lay
    bid: int
    can_win: int
    may_take: int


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


def _useful_ways() -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """Return the ways that no other in their group matches on both counts, and where each group starts.

    The rest can never lower the risk, and leaving them out shortens the search several times over.
    """
    ways, groups = _every_way()
    order = np.lexsort((ways["laid"], ways["may_take"], -ways["can_win"], groups))
    ways, groups = ways[order], groups[order]
    fewest_so_far = np.minimum.accumulate(ways["may_take"] - (groups << 16))  # each group starts afresh
    useful = np.diff(fewest_so_far, prepend=1 << 16) < 0
    return ways[useful], np.searchsorted(groups[useful], np.arange(len(CAN_WIN) * HOLDINGS * SIZES + 1))


WAYS, GROUP_STARTS = _useful_ways()


@inlined
def ways_to_lay(view: BidView, suit: int, fewest: int, most: int) -> range:
    role = PLAIN_SUIT if view.trump == NO_TRUMP else TRUMP_SUIT if suit == view.trump else SIDE_SUIT
    group = (HOLDINGS * role + holding(view.hand, suit)) * SIZES
    return range(GROUP_STARTS[group + fewest], GROUP_STARTS[group + most + 1])


@inlined
def extended(lay: Lay, suit: int, index: int) -> Lay:
    way = WAYS[index]
    size, cards = int(way["size"]), int(way["laid"]) << card_of(suit, 0)
    can_win, may_take = lay.can_win + int(way["can_win"]), lay.may_take + int(way["may_take"])
    return Lay(lay.cards | cards, lay.lacks - size, lay.bid + suit * size, can_win, may_take)


@inlined
def risk_of(lay: Lay) -> int:
    """Return how far the bid is above what can be won or below what may be taken, whichever is worse."""
    return max(TRICK * lay.bid - lay.can_win, lay.may_take - TRICK * lay.bid)


@inlined
def safest_lay(view: BidView, forced: int) -> Cards:
    """Return the least risky way to lay three cards, if the others force so many tricks on it."""
    least_risk, best, start = TRICK * DEALT * DEALT, 0, Lay(0, LAID, 0, forced, forced)
    for diamonds in ways_to_lay(view, DIAMONDS, 0, LAID):
        one = extended(start, DIAMONDS, diamonds)
        for spades in ways_to_lay(view, SPADES, 0, one.lacks):
            two = extended(one, SPADES, spades)
            for hearts in ways_to_lay(view, HEARTS, 0, two.lacks):
                three = extended(two, HEARTS, hearts)
                for clubs in ways_to_lay(view, CLUBS, three.lacks, three.lacks):
                    lay = extended(three, CLUBS, clubs)
                    risk = risk_of(lay)
                    least_risk, best = min(risk, least_risk), lay.cards if risk < least_risk else best
    return best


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
