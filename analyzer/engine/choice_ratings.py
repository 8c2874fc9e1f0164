"""What `learned` thinks of given lays and first leads, including those that it would not choose."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import inlined, kernel, wide
from analyzer.engine.playout import bid_view_of, deal_of
from analyzer.engine.policies.learned_bid import intent_in, lay_margin
from analyzer.engine.policies.learned_play import allowed_cards, card_score, position_layer
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.game.batch import Batch
from analyzer.game.cards import Cards, lowest
from analyzer.game.deal import view_of

RULED_OUT = 1000  # taken from the score of a card that would throw away a certain bid


@inlined
def lowest_equivalent(hand: Cards, chosen: Cards) -> Cards:
    """Slide each chosen card down its run of touching cards, to the only form that the networks know."""
    movable = (chosen >> 1) & hand & ~chosen
    while movable:
        chosen ^= movable | (movable << 1)
        movable = (chosen >> 1) & hand & ~chosen
    return chosen


@kernel
def rate_lays(
    batch: Batch,
    seats: NDArray[np.int64],
    lays: NDArray[np.int64],
    intent: int,
    weights: Weights,
    margins: NDArray[np.float64],
) -> None:
    """Write the margin expected of each lay, by deal and lay, for a seat that plans the call `intent`."""
    for index in range(len(batch)):
        view = bid_view_of(batch[index], seats[index])
        for place in range(lays.shape[1]):
            laid, earlier = lowest_equivalent(view.hand, lays[index, place]), place - 1
            while earlier >= 0 and lays[index, earlier] != laid and laid != lays[index, place]:
                earlier -= 1
            if earlier >= 0 and lays[index, earlier] == laid:
                margins[index, place] = margins[index, earlier]
            else:
                margins[index, place] = lay_margin(weights, view, laid, intent_in(view, intent)) / OUTPUT_ONE


@kernel
def rate_leads(batch: Batch, leads: NDArray[np.int64], weights: Weights, scores: NDArray[np.float64]) -> None:
    """Write the log-odds of each first lead, by deal and lead. The deals have been bid."""
    for index in range(len(batch)):
        view = view_of(deal_of(batch[index]))
        summary = summary_of(view)
        position, allowed = position_layer(weights, view, summary), allowed_cards(weights, view, summary)
        for place in range(leads.shape[1]):
            led = lowest_equivalent(view.hand | view.laid | view.shown_laid, wide(1) << leads[index, place])
            # The lowest card of the run that is still in the hand.
            card = lowest(view.hand & -led)
            score = card_score(weights, view, summary, position, card) / OUTPUT_ONE
            scores[index, place] = score - RULED_OUT * (allowed >> card & 1 == 0)
