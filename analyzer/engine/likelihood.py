"""How likely another seat was to do what it did, if it held certain cards.

`learned` is the model. Every chance has a floor, because people do things that no policy would. The
arithmetic is floating point, but only its four exact operations, so every machine agrees.
"""

from typing import NamedTuple

from analyzer.engine.jit import compiled, inlined, wide
from analyzer.engine.playout import bid_view_of, deal_of
from analyzer.engine.policies.learned_bid import call_margins
from analyzer.engine.policies.learned_play import card_choices, card_score, position_layer
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.policies.screening import LAYS, screening_score
from analyzer.engine.ratings import standing_before
from analyzer.engine.rng import RngKey, draw, fraction
from analyzer.game.auction import CALLS, PASS
from analyzer.game.batch import Row
from analyzer.game.cards import (
    LAID,
    Card,
    Cards,
    bid_of,
    count,
    filled_up,
    highest,
    lowest,
    next_choice,
    without_lowest,
)
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import BidView, PlayView

LAY_SHARPNESS, CALL_SHARPNESS, CARD_SHARPNESS = 1.3, 0.7, 0.7  # log-odds to one unit of a network's output
ODD_LAYS, ODD_CALLS, ODD_CARDS = 0.02, 0.015, 0.06  # the share of choices taken to be made at random


class Guess(NamedTuple):
    laid: Cards
    likelihood: float


@inlined
def odds(score: int, sharpness: float) -> float:
    """Near enough `exp`, whose last digits differ between machines."""
    power = min(max(1 + score * (sharpness / OUTPUT_ONE / 1024), 0.8), 1.2)
    for _ in range(10):
        power *= power
    return power


@compiled
def guess_lay(
    weights: Weights, view: BidView, intent: int, may_lay: Cards, must_lay: Cards, key: RngKey
) -> Guess:
    """One of the lays that fit what was seen, drawn by its chance, and the mean chance of those lays."""
    total, fitting, fits = 0.0, 0.0, 0
    likely, odd = wide(0), wide(0)
    laid = filled_up(wide(0), view.hand, LAID)
    while laid:
        # Lays that differ only in which of touching cards goes are one choice, and share its odds.
        twins = 1 + count((laid << 1 | laid >> 1) & view.hand & ~laid)
        lay_odds = odds(screening_score(weights, view, laid, bid_of(laid), intent), LAY_SHARPNESS) / twins
        total += lay_odds
        if laid & ~may_lay == 0 and must_lay & ~laid == 0:
            fitting, fits, rng_key = fitting + lay_odds, fits + 1, fraction(draw(key, laid))
            likely = laid if rng_key * fitting < lay_odds else likely
            odd = laid if rng_key * fits < 1 else odd
        laid = next_choice(laid, view.hand)
    sensible, careless = (1 - ODD_LAYS) * fitting / total, ODD_LAYS * fits / LAYS
    chosen = likely if fraction(key) * (sensible + careless) < sensible else odd
    return Guess(chosen, (sensible + careless) / fits)


@inlined
def call_likelihood(weights: Weights, row: Row, seat: int) -> float:
    """Of the seat's first call."""
    standing = standing_before(row, seat)
    margins = call_margins(weights, bid_view_of(row, seat), row.laid[seat], standing)
    total = 0.0
    for call in range(CALLS):
        if call == PASS or call > standing:
            total += odds(margins[call] - margins[row.calls[seat]], CALL_SHARPNESS)
    return (1 - ODD_CALLS) / total + ODD_CALLS / CALLS


@inlined
def card_likelihood(weights: Weights, view: PlayView, played: Card) -> float:
    summary = summary_of(view)
    choices = card_choices(view, summary)
    if not without_lowest(choices):
        return 1.0
    position, stand_in = position_layer(weights, view, summary), highest(choices & ((2 << played) - 1))
    total, chosen, floor = 0.0, 0.0, ODD_CARDS / count(choices)
    while choices:
        card, choices = lowest(choices), without_lowest(choices)
        card_odds = odds(card_score(weights, view, summary, position, card), CARD_SHARPNESS)
        total += card_odds
        chosen = card_odds if card == stand_in else chosen
    return (1 - ODD_CARDS) * chosen / total + floor


@inlined
def play_likelihood(weights: Weights, row: Row, viewer: int, played: int) -> float:
    """Of what the other two seats chose among the first `played` cards."""
    deal, likelihood = deal_of(row), 1.0
    for place in range(played):
        card = wide(row.play[place])
        if deal.table.turn != viewer:
            likelihood *= card_likelihood(weights, view_of(deal), card)
        deal = with_card(deal, card)
    return likelihood
