"""`learned` at the bid and the auction: a glance at every way to lay, then a full look at the best few."""

from typing import NamedTuple, TypeAlias

import numpy as np

from analyzer.engine.jit import compiled, inlined, wide
from analyzer.engine.policies.bid_features import bid_rows, glance_rows
from analyzer.engine.policies.learned_play import LOWEST_SCORE
from analyzer.engine.policies.network import BIDDER, MADE_HEADS, NET_ROWS, OUTPUT_ONE, REST_HEADS, Weights
from analyzer.engine.simd import Layer, add_rows, dense_layer, no_rows, read_out
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL, Auction, is_last_turn
from analyzer.game.cards import JOKER, Cards, lowest, suit_of, without_lowest
from analyzer.game.play import BidView

Shortlist: TypeAlias = tuple[int, int, int]  # each entry is a score, with three cards as its low digits

# A call's margin is its swing times the chance of making the bid less USUAL_CHANCE, plus a learned rest.
# The chance can be learned far more precisely than the margin, and it is most of the margin.
SWINGS = (24, 84, 144)
USUAL_CHANCE = 0.55
REST_POINTS = 8
CHANCE_STEPS, CHANCE_RANGE = 256, 8  # steps to one unit of log-odds, and units to each side of evens
_LOG_ODDS = (np.arange(-CHANCE_RANGE * CHANCE_STEPS, CHANCE_RANGE * CHANCE_STEPS) + 0.5) / CHANCE_STEPS
_CHANCES = np.floor(OUTPUT_ONE / (1 + np.exp(-_LOG_ODDS))).astype(np.uint16)
_USUAL = round(USUAL_CHANCE * OUTPUT_ONE)


class Rating(NamedTuple):  # in units of OUTPUT_ONE
    chance: int
    margin: int


@inlined
def bid_layer(weights: Weights, view: BidView, laid: Cards, standing: int) -> Layer:
    layer = add_rows(no_rows(weights.rows), weights.rows, BIDDER * NET_ROWS, bid_rows(view, laid, standing))
    return dense_layer(layer, weights.dense, weights.biases, BIDDER)


@inlined
def rating(weights: Weights, layer: Layer, call: int) -> Rating:
    step = read_out(layer, weights.heads, MADE_HEADS + call) // (OUTPUT_ONE // CHANCE_STEPS)
    chance = int(_CHANCES[min(max(step + len(_CHANCES) // 2, 0), len(_CHANCES) - 1)])
    rest = REST_POINTS * read_out(layer, weights.heads, REST_HEADS + call)
    return Rating(chance, SWINGS[call] * (chance - _USUAL) + rest - int(weights.caution[call]))


@compiled
def call_margins(weights: Weights, view: BidView, laid: Cards, standing: int) -> tuple[int, int, int]:
    layer = bid_layer(weights, view, laid, standing)
    return (
        rating(weights, layer, PASS).margin,
        rating(weights, layer, DECLARE).margin,
        rating(weights, layer, REVEAL).margin,
    )


@inlined
def lay_margin(weights: Weights, view: BidView, laid: Cards, intent: int) -> int:
    margins = call_margins(weights, view, laid, wide(PASS))
    return max(margins) if intent == ANY_CALL else margins[intent]


@inlined
def glance(weights: Weights, view: BidView, laid: Cards, bid: int, intent: int) -> int:
    """The log of the odds that this is the lay to make, in units of `OUTPUT_ONE`."""
    layer = add_rows(no_rows(weights.glance_rows), weights.glance_rows, 0, glance_rows(view, laid, bid))
    return read_out(layer, weights.glance_heads, intent - ANY_CALL)


@inlined
def lays_after(hand: Cards, card: int) -> Cards:
    """Touching cards are worth the same, so the higher is laid only together with the lower."""
    return hand & (~(hand << 1) | (2 << card)) & -(2 << card)


@inlined
def with_entry(best: Shortlist, entry: int) -> Shortlist:
    """The three highest, in order, with no jump."""
    first, second, third = best
    return max(first, entry), max(second, min(first, entry)), max(third, min(second, entry))


@inlined
def shortlist(weights: Weights, view: BidView, intent: int) -> Shortlist:
    """The best lays at a glance."""
    best = (LOWEST_SCORE, LOWEST_SCORE, LOWEST_SCORE)
    firsts = view.hand & ~(view.hand << 1)
    while firsts:
        first, firsts = lowest(firsts), without_lowest(firsts)
        seconds = lays_after(view.hand, first)
        while seconds:
            second, seconds = lowest(seconds), without_lowest(seconds)
            thirds = lays_after(view.hand, second)
            while thirds:
                third, thirds = lowest(thirds), without_lowest(thirds)
                laid = (1 << first) | (1 << second) | (1 << third)
                score = glance(weights, view, laid, suit_of(first) + suit_of(second) + suit_of(third), intent)
                best = with_entry(best, ((score * JOKER + first) * JOKER + second) * JOKER + third)
    return best


@inlined
def lay_of(entry: int) -> Cards:
    return (1 << entry % JOKER) | (1 << entry // JOKER % JOKER) | (1 << entry // JOKER**2 % JOKER)


@inlined
def intent_in(view: BidView, intent: int) -> int:
    return intent if view.premiums else PASS


@compiled
def learned_lay(weights: Weights, view: BidView, intent: int) -> Cards:
    intent = intent_in(view, intent)
    best, best_margin = 0, LOWEST_SCORE
    for entry in shortlist(weights, view, intent):
        margin = lay_margin(weights, view, lay_of(entry), intent)
        if margin > best_margin:
            best, best_margin = lay_of(entry), margin
    return best


@inlined
def turn_margins(weights: Weights, view: BidView, laid: Cards, auction: Auction) -> tuple[int, int, int]:
    passing, declaring, revealing = call_margins(weights, view, laid, auction.premium)
    if is_last_turn(auction):  # too rare to learn apart, so the reveal is priced as a first call
        _, _, revealing = call_margins(weights, view, laid, wide(PASS))
    return passing, declaring, revealing


@compiled
def learned_call(weights: Weights, view: BidView, laid: Cards, auction: Auction) -> int:
    passing, declaring, revealing = turn_margins(weights, view, laid, auction)
    if auction.premium == PASS and declaring > passing and declaring >= revealing:
        return DECLARE
    return REVEAL if revealing > passing else PASS
