"""The screening network, which scores every way to lay a hand so that only the best few need rating."""

from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import as_int64, compiled, inlined, table
from analyzer.engine.policies.bid_features import (
    kept_patterns,
    screening_contract_row,
    screening_suit_rows,
)
from analyzer.engine.policies.features import Rows, pattern
from analyzer.engine.policies.network import LOWEST_SCORE, Weights
from analyzer.engine.simd import (
    READ_OUTS,
    Layer,
    add_layers,
    add_rows,
    locate_rows,
    no_rows,
    read_out,
    read_outs,
)
from analyzer.engine.stack import stack_array, whole_vectors
from analyzer.game.auction import ANY_CALL
from analyzer.game.cards import (
    DEALT,
    HOLDINGS,
    LAID,
    PACK,
    SUITS,
    Cards,
    Holding,
    bid_of,
    cards_in,
    count,
    filled_up,
    holding,
    lowest,
    next_choice,
    suit_of,
    without_lowest,
)
from analyzer.game.play import BidView

LAYS, PAIRS = comb(DEALT, LAID), comb(DEALT, 2)
LAYS_ROOM = LAYS + -LAYS % READ_OUTS  # for the last `read_outs`
SCREENING_POINTS = 1.5  # of margin to one unit of a screening score
BID_SHIFT = 58  # while lays are listed, each carries its bid in the unused bits above the cards
SUIT_SUMS = SUITS * HOLDINGS
ANY_CALL_HEAD = 0  # the heads for the three calls follow it


@inlined
def is_distinct_lay(hand: Cards, laid: Cards) -> bool:
    """Touching cards are worth the same, so the higher is laid only together with the lower."""
    return (laid >> 1) & hand & ~laid == 0


def _ways_to_lay(dealt: int) -> list[int]:
    bits = [1 << rank for rank in cards_in(dealt)]
    ways = (sum(chosen) for size in range(LAID + 1) for chosen in combinations(bits, size))
    return [laid for laid in ways if is_distinct_lay(dealt, laid)]


@table
def suit_ways() -> NDArray[np.void]:
    """Every distinct way to lay from each holding in turn, with the pattern of the cards that it keeps."""
    ways = [
        (laid, pattern(kept_patterns(dealt, laid), 0))
        for dealt in range(HOLDINGS)
        for laid in _ways_to_lay(dealt)
    ]
    return np.array(ways, [("laid", np.uint16), ("kept_pattern", np.uint16)])


@table
def way_starts() -> NDArray[np.uint16]:
    return np.cumsum([0, *(len(_ways_to_lay(dealt)) for dealt in range(HOLDINGS))]).astype(np.uint16)


@inlined
def sum_of(weights: Weights, rows: Rows) -> Layer:
    embedding = weights.screening_rows
    return add_rows(no_rows(embedding), embedding, locate_rows(embedding, 0, rows))


@inlined
def write_suit_sum(
    weights: Weights, view: BidView, sums: Any, laid: Holding, kept_pattern: int, suit: int
) -> None:
    """Sum one suit's rows, for all the lays that take the same cards from it."""
    sums[suit * HOLDINGS + laid] = sum_of(weights, screening_suit_rows(view, laid, kept_pattern, suit))


@inlined
def lay_layer(weights: Weights, view: BidView, sums: Any, laid: Cards, bid: int) -> Layer:
    layer = sum_of(weights, (screening_contract_row(view, bid),))
    for suit in range(SUITS):
        layer = add_layers(layer, sums[suit * HOLDINGS + holding(laid, suit)])
    return layer


@inlined
def list_lays(hand: Cards, lays: Any) -> int:
    """Write every distinct lay, with its bid at `BID_SHIFT`, and return their number.

    Each card in turn extends the single cards and pairs below it. A card that touches the one before extends
    only those that end in that card.
    """
    singles, pairs = stack_array(hand, DEALT), stack_array(hand, PAIRS)
    single_count = pair_count = lay_count = newest_singles = newest_pairs = 0
    cards = hand
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        code, touching = (1 << card) + (suit_of(card) << BID_SHIFT), hand << 1 >> card & 1
        for index in range(newest_pairs * touching, pair_count):
            lays[lay_count] = pairs[index] + code
            lay_count += 1
        newest_pairs = pair_count
        for index in range(newest_singles * touching, single_count):
            pairs[pair_count] = singles[index] + code
            pair_count += 1
        newest_singles, singles[single_count] = single_count, code
        single_count += 1 - touching
    return lay_count


@compiled
def screen_lays(weights: Weights, view: BidView, intent: int, lays: Any, scores: Any) -> int:
    """Write every distinct lay and its score, and return their number.

    `lays` and `scores` are stack arrays of `LAYS_ROOM`. A score is the log-odds that this is the lay to make,
    in units of `OUTPUT_ONE`.
    """
    sums = stack_array(no_rows(weights.screening_rows), SUIT_SUMS)
    for suit in range(SUITS):
        dealt = holding(view.hand, suit)
        for place in range(way_starts()[dealt], way_starts()[dealt + 1]):
            way = suit_ways()[np.uint16(place)]
            write_suit_sum(weights, view, sums, int(way["laid"]), int(way["kept_pattern"]), suit)
    size = list_lays(view.hand, lays)
    layers = stack_array(no_rows(weights.screening_rows), LAYS_ROOM)
    for index in range(size):
        layers[index] = lay_layer(weights, view, sums, lays[index], lays[index] >> BID_SHIFT)
    for index in range(whole_vectors(size)):
        lays[index] &= PACK
    for first in range(0, size, READ_OUTS):
        read_outs(layers, first, weights.screening_heads, intent - ANY_CALL, 0, scores)
    return size


@inlined
def best_lay_among(weights: Weights, view: BidView, among: Cards, required: Cards) -> Cards:
    """Return the best lay of three cards from `among` that include the `required` ones, for any call."""
    sums = stack_array(no_rows(weights.screening_rows), SUIT_SUMS)
    for suit in range(SUITS):
        dealt, free, extra = holding(view.hand, suit), holding(among & ~required, suit), as_int64(0)
        for _ in range(1 << count(free)):
            laid, extra = holding(required, suit) | extra, (extra - free) & free  # the next subset
            if count(laid) <= LAID:
                write_suit_sum(weights, view, sums, laid, pattern(kept_patterns(dealt, laid), 0), suit)
    best, best_score, laid = 0, LOWEST_SCORE, filled_up(0, among, LAID)
    while laid:
        if required & ~laid == 0:
            layer = lay_layer(weights, view, sums, laid, bid_of(laid))
            score = read_out(layer, weights.screening_heads, ANY_CALL_HEAD, 0)
            if score > best_score:
                best, best_score = laid, score
        laid = next_choice(laid, among)
    return best
