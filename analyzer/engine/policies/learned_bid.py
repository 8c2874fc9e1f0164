"""How `learned` lays its bid cards and calls: the bidding network rates the lays that pass the screening."""

from typing import Any, NamedTuple

import numpy as np

from analyzer.engine.jit import as_int64, compiled, inlined
from analyzer.engine.policies.bid_features import BID_ROWS, bid_rows
from analyzer.engine.policies.certain_bids import certain_lay, is_certain
from analyzer.engine.policies.features import NO_ROW, Rows
from analyzer.engine.policies.network import (
    BIDDER,
    LONGEST_SHORTLIST,
    LOWEST_SCORE,
    MADE_HEADS,
    NET_ROWS,
    OUTPUT_ONE,
    REST_HEADS,
    Weights,
    knows_certain_bids,
)
from analyzer.engine.policies.noise import Noise, noise_for
from analyzer.engine.policies.screening import LAYS_ROOM, SCREENING_POINTS, screen_lays
from analyzer.engine.policies.stakes import USUAL_CHANCE, repricing, stake_ratio, swing
from analyzer.engine.simd import Layer, add_rows, dense_layer, locate_rows, no_rows, prefetch_rows, read_out
from analyzer.engine.stack import stack_array
from analyzer.game.auction import ANY_CALL, CALLS, DECLARE, PASS, REVEAL, Auction, is_last_turn
from analyzer.game.cards import (
    CLUBS,
    DIAMONDS,
    JOKER,
    Cards,
    bid_of,
    highest,
    lowest,
    suit_cards,
    without_lowest,
)
from analyzer.game.play import BidView
from analyzer.game.scoring import CLASSIC_SCORING, Scoring
from analyzer.game.seats import of_seat

# A call's margin is its swing times the chance of making the bid less USUAL_CHANCE, plus a learned rest.
# The chance can be learned far more precisely than the margin, and it is most of the margin. That holds
# under classic scoring, and any other is priced from the chance.
SWINGS = tuple(round(swing(CLASSIC_SCORING, call)) for call in range(CALLS))
REST_POINTS = 8
FOR_NOTHING = 1000 * OUTPUT_ONE  # taken off a call that pays nothing, so that it is never chosen
_ROWS = (NO_ROW,) * BID_ROWS
CHANCE_STEPS, CHANCE_RANGE = 256, 8  # steps to one unit of log-odds, and units to each side of evens
_LOG_ODDS = (np.arange(-CHANCE_RANGE * CHANCE_STEPS, CHANCE_RANGE * CHANCE_STEPS) + 0.5) / CHANCE_STEPS
_CHANCES = np.floor(OUTPUT_ONE / (1 + np.exp(-_LOG_ODDS))).astype(np.uint16)
_USUAL = round(USUAL_CHANCE * OUTPUT_ONE)


class Rating(NamedTuple):  # in units of OUTPUT_ONE, with the margin in classic points
    chance: int
    margin: int


@inlined
def head_output(weights: Weights, blocks: tuple[Layer, Layer], head: int) -> int:
    return read_out(blocks[0], weights.heads, head, 0) + read_out(blocks[1], weights.heads, head, 1)


@inlined
def rating(weights: Weights, blocks: tuple[Layer, Layer], certain: bool, call: int) -> Rating:
    step = head_output(weights, blocks, MADE_HEADS + call) // (OUTPUT_ONE // CHANCE_STEPS)
    learned_chance = int(_CHANCES[min(max(step + len(_CHANCES) // 2, 0), len(_CHANCES) - 1)])
    chance, caution = (
        (OUTPUT_ONE, 0) if certain else (as_int64(learned_chance), as_int64(weights.caution[call]))
    )
    rest = REST_POINTS * head_output(weights, blocks, REST_HEADS + call)
    return Rating(int(chance), int(SWINGS[call] * (chance - _USUAL) + rest - caution))


@inlined
def repriced(
    weights: Weights, scoring: Scoring, laid: Cards, certain: bool, call: int, classic: Rating
) -> Rating:
    caution = 0 if certain else as_int64(weights.caution[call])
    gain = int(OUTPUT_ONE * repricing(scoring, call, bid_of(laid), classic.chance / OUTPUT_ONE))
    return Rating(classic.chance, classic.margin + gain + caution - int(caution * stake_ratio(scoring, call)))


@inlined
def bid_offsets(weights: Weights, view: BidView, laid: Cards, standing: int) -> Rows:
    return locate_rows(weights.rows, BIDDER * NET_ROWS, bid_rows(view, laid, standing))


@compiled
def call_ratings(
    weights: Weights, view: BidView, laid: Cards, standing: int
) -> tuple[Rating, Rating, Rating]:
    """Rate a pass, a declare and a reveal. `standing` is the highest call made before this seat's turn."""
    return row_ratings(weights, view, laid, bid_offsets(weights, view, laid, standing))


@compiled
def row_ratings(weights: Weights, view: BidView, laid: Cards, rows: Rows) -> tuple[Rating, Rating, Rating]:
    """Rate the three calls, given the lay's `bid_offsets`."""
    nine_or_zero = (laid & ~suit_cards(CLUBS) == 0) | (laid & ~suit_cards(DIAMONDS) == 0)
    certain = nine_or_zero and knows_certain_bids(weights) and is_certain(view, laid)
    layer = add_rows(no_rows(weights.rows), weights.rows, rows)
    blocks = (
        dense_layer(layer, weights.dense, weights.biases, BIDDER, 0),
        dense_layer(layer, weights.dense, weights.biases, BIDDER, 1),
    )
    passing = rating(weights, blocks, certain, as_int64(PASS))
    declaring = rating(weights, blocks, certain, as_int64(DECLARE))
    revealing = rating(weights, blocks, certain, as_int64(REVEAL))
    if view.scoring == CLASSIC_SCORING:
        return passing, declaring, revealing
    return (
        repriced(weights, view.scoring, laid, certain, as_int64(PASS), passing),
        repriced(weights, view.scoring, laid, certain, as_int64(DECLARE), declaring),
        repriced(weights, view.scoring, laid, certain, as_int64(REVEAL), revealing),
    )


@inlined
def margins_of(view: BidView, ratings: tuple[Rating, Rating, Rating]) -> tuple[int, int, int]:
    passing, declaring, revealing = ratings
    return (
        passing.margin,
        declaring.margin - FOR_NOTHING * (view.scoring.declare == 0),
        revealing.margin - FOR_NOTHING * (view.scoring.reveal == 0),
    )


@inlined
def call_margins(weights: Weights, view: BidView, laid: Cards, standing: int) -> tuple[int, int, int]:
    return margins_of(view, call_ratings(weights, view, laid, standing))


@inlined
def margin_for(margins: tuple[int, int, int], intent: int) -> int:
    return max(margins) if intent == ANY_CALL else of_seat(margins, intent)


@inlined
def lay_margin(weights: Weights, view: BidView, laid: Cards, intent: int) -> int:
    return margin_for(call_margins(weights, view, laid, as_int64(PASS)), intent)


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


@inlined
def best_call(
    margins: tuple[int, int, int], view: BidView, laid: Cards, standing: int, temperature: int
) -> int:
    noise = Noise(temperature, laid)
    passing = margins[PASS] + margin_noise(noise, view.hand + PASS)
    declaring = margins[DECLARE] + margin_noise(noise, view.hand + DECLARE)
    revealing = margins[REVEAL] + margin_noise(noise, view.hand + REVEAL)
    if (standing == PASS) & (declaring > passing) & (declaring >= revealing):
        return DECLARE
    return REVEAL if revealing > passing else PASS


@inlined
def keep_close_lays(lays: Any, scores: Any, size: int, gap: int) -> int:
    """Move the lays whose scores are within `gap` of the best to the front, and return their number."""
    top_score, close = LOWEST_SCORE, 0
    for index in range(size):
        top_score = max(top_score, scores[index])
    for index in range(size):
        if scores[index] >= top_score - gap:
            lays[close], scores[close] = lays[index], scores[index]
            close += 1
    return close


@compiled
def learned_bid(weights: Weights, view: BidView, intent: int, noise: Noise) -> tuple[Cards, int]:
    """Return the bid cards, and the call to make with them if nobody has called (ANY_CALL if unknown)."""
    certain = certain_lay(view) if knows_certain_bids(weights) else 0
    if certain:
        return certain, as_int64(ANY_CALL)
    intent = intent_in(view, intent)
    lays, scores = stack_array(view.hand, LAYS_ROOM), stack_array(view.hand, LAYS_ROOM)
    size = screen_lays(weights, view, intent, lays, scores)
    for index in range(size if noise.temperature else 0):
        scores[index] += noise_for(noise, lays[index])
    size = keep_close_lays(lays, scores, size, as_int64(weights.shortlist_gap))
    if size == 1:
        return lays[0], as_int64(ANY_CALL)
    for index in range(size):
        scores[index] = shortlist_entry(scores[index], lays[index])

    listed, previous = stack_array(_ROWS, LONGEST_SHORTLIST), -LOWEST_SCORE
    shortlisted = min(size, as_int64(weights.shortlist_size))
    for place in range(shortlisted):
        entry = LOWEST_SCORE
        for index in range(size):
            entry = max(entry, scores[index] if scores[index] < previous else LOWEST_SCORE)
        lays[place], previous = lay_of(entry), entry
        listed[place] = bid_offsets(weights, view, lays[place], as_int64(PASS))
        prefetch_rows(weights.rows, listed[place])

    best, best_margin, best_margins = 0, LOWEST_SCORE, (0, 0, 0)
    for place in range(shortlisted):
        laid = lays[place]
        margins = margins_of(view, row_ratings(weights, view, laid, listed[place]))
        margin = margin_for(margins, intent) + margin_noise(noise, laid)
        if margin > best_margin:
            best, best_margin, best_margins = laid, margin, margins
    return best, as_int64(best_call(best_margins, view, best, as_int64(PASS), noise.temperature))


@inlined
def turn_margins(weights: Weights, view: BidView, laid: Cards, auction: Auction) -> tuple[int, int, int]:
    """Return the margin of each call at this turn of the auction."""
    passing, declaring, revealing = call_margins(weights, view, laid, auction.premium)
    if is_last_turn(auction):  # too rare to learn apart, so the reveal is priced as a first call
        _, _, revealing = call_margins(weights, view, laid, as_int64(PASS))
    return passing, declaring, revealing


@compiled
def learned_call(weights: Weights, view: BidView, laid: Cards, auction: Auction, temperature: int) -> int:
    return best_call(turn_margins(weights, view, laid, auction), view, laid, auction.premium, temperature)
