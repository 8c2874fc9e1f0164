"""How `learned` lays its bid cards and calls: the bidding network rates the lays that pass the screening."""

from typing import NamedTuple

import numpy as np

from analyzer.engine.jit import compiled, inlined, wide
from analyzer.engine.policies.bid_features import bid_rows
from analyzer.engine.policies.certain_bids import certain_lay, is_certain
from analyzer.engine.policies.network import (
    BIDDER,
    LOWEST_SCORE,
    MADE_HEADS,
    NET_ROWS,
    OUTPUT_ONE,
    REST_HEADS,
    Weights,
    knows_certain_bids,
)
from analyzer.engine.policies.noise import Noise, noise_for
from analyzer.engine.policies.screening import LAYS, SCREENING_POINTS, screen_lays
from analyzer.engine.simd import Layer, add_rows, dense_layer, no_rows, read_out, stack_array
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL, Auction, is_last_turn
from analyzer.game.cards import CLUBS, DIAMONDS, JOKER, Cards, highest, lowest, suit_cards, without_lowest
from analyzer.game.play import BidView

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
def head_output(weights: Weights, blocks: tuple[Layer, Layer], head: int) -> int:
    return read_out(blocks[0], weights.heads, head, 0) + read_out(blocks[1], weights.heads, head, 1)


@inlined
def rating(weights: Weights, blocks: tuple[Layer, Layer], certain: bool, call: int) -> Rating:
    step = head_output(weights, blocks, MADE_HEADS + call) // (OUTPUT_ONE // CHANCE_STEPS)
    learned_chance = int(_CHANCES[min(max(step + len(_CHANCES) // 2, 0), len(_CHANCES) - 1)])
    chance, caution = (OUTPUT_ONE, 0) if certain else (wide(learned_chance), wide(weights.caution[call]))
    rest = REST_POINTS * head_output(weights, blocks, REST_HEADS + call)
    return Rating(int(chance), int(SWINGS[call] * (chance - _USUAL) + rest - caution))


@compiled
def call_ratings(
    weights: Weights, view: BidView, laid: Cards, standing: int
) -> tuple[Rating, Rating, Rating]:
    """Rate a pass, a declare and a reveal. `standing` is the highest call made before this seat's turn."""
    nine_or_zero = (laid & ~suit_cards(CLUBS) == 0) | (laid & ~suit_cards(DIAMONDS) == 0)
    certain = nine_or_zero and knows_certain_bids(weights) and is_certain(view, laid)
    layer = add_rows(no_rows(weights.rows), weights.rows, BIDDER * NET_ROWS, bid_rows(view, laid, standing))
    blocks = (
        dense_layer(layer, weights.dense, weights.biases, BIDDER, 0),
        dense_layer(layer, weights.dense, weights.biases, BIDDER, 1),
    )
    return (
        rating(weights, blocks, certain, wide(PASS)),
        rating(weights, blocks, certain, wide(DECLARE)),
        rating(weights, blocks, certain, wide(REVEAL)),
    )


@inlined
def call_margins(weights: Weights, view: BidView, laid: Cards, standing: int) -> tuple[int, int, int]:
    passing, declaring, revealing = call_ratings(weights, view, laid, standing)
    return passing.margin, declaring.margin, revealing.margin


@inlined
def lay_margin(weights: Weights, view: BidView, laid: Cards, intent: int) -> int:
    margins = call_margins(weights, view, laid, wide(PASS))
    return max(margins) if intent == ANY_CALL else margins[intent]


@inlined
def intent_in(view: BidView, intent: int) -> int:
    """Return the call to lay for, which is a pass in a game without premiums."""
    return intent if view.premiums else PASS


@inlined
def shortlist_entry(score: int, laid: Cards) -> int:
    """Pack a score with the three cards as its low digits, which break ties."""
    return ((score * JOKER + lowest(laid)) * JOKER + lowest(without_lowest(laid))) * JOKER + highest(laid)


@inlined
def lay_of(entry: int) -> Cards:
    return (1 << entry % JOKER) | (1 << entry // JOKER % JOKER) | (1 << entry // JOKER**2 % JOKER)


@inlined
def margin_noise(noise: Noise, choice: int) -> int:
    return int(SCREENING_POINTS * noise_for(noise, choice))


@compiled
def learned_lay(weights: Weights, view: BidView, intent: int, noise: Noise) -> Cards:
    certain = certain_lay(view) if knows_certain_bids(weights) else 0
    if certain:
        return certain
    intent = intent_in(view, intent)
    lays, scores = stack_array(view.hand, LAYS), stack_array(view.hand, LAYS)
    size = screen_lays(weights, view, intent, lays, scores)
    top_score = LOWEST_SCORE
    for index in range(size):
        scores[index] += noise_for(noise, lays[index])
        top_score = max(top_score, scores[index])

    close, lowest_close = 0, top_score - int(weights.shortlist_gap)
    for index in range(size):
        score = scores[index]
        lays[close], scores[close] = lays[index], score
        close += int(score >= lowest_close)
    if close == 1:
        return lays[0]
    for index in range(close):
        scores[index] = shortlist_entry(scores[index], lays[index])

    best, best_margin, previous = 0, LOWEST_SCORE, -LOWEST_SCORE
    for _ in range(min(close, int(weights.shortlist_size))):
        entry = LOWEST_SCORE
        for index in range(close):
            entry = max(entry, scores[index] if scores[index] < previous else LOWEST_SCORE)
        laid, previous = lay_of(entry), entry
        margin = lay_margin(weights, view, laid, intent) + margin_noise(noise, laid)
        if margin > best_margin:
            best, best_margin = laid, margin
    return best


@inlined
def turn_margins(weights: Weights, view: BidView, laid: Cards, auction: Auction) -> tuple[int, int, int]:
    """Return the margin of each call at this turn of the auction."""
    passing, declaring, revealing = call_margins(weights, view, laid, auction.premium)
    if is_last_turn(auction):  # too rare to learn apart, so the reveal is priced as a first call
        _, _, revealing = call_margins(weights, view, laid, wide(PASS))
    return passing, declaring, revealing


@compiled
def learned_call(weights: Weights, view: BidView, laid: Cards, auction: Auction, noise: Noise) -> int:
    passing, declaring, revealing = turn_margins(weights, view, laid, auction)
    passing += margin_noise(noise, view.hand + PASS)
    declaring += margin_noise(noise, view.hand + DECLARE)
    revealing += margin_noise(noise, view.hand + REVEAL)
    if auction.premium == PASS and declaring > passing and declaring >= revealing:
        return DECLARE
    return REVEAL if revealing > passing else PASS
