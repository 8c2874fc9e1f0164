"""What `learned` thinks of given lays and cards, including those that it would not choose."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.card_ratings import CardRatings, allowed_after, choice_for, rate_cards
from analyzer.engine.jit import inlined, kernel
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.learned_bid import intent_in, lay_margin
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.game.batch import Batch
from analyzer.game.cards import Cards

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


def rate_plays(
    batch: Batch, seat: int, played: int, cards: NDArray[np.int64], weights: Weights
) -> NDArray[np.float64]:
    """Return the log-odds of each legal card, by deal and card. After so many cards it is the seat's turn."""
    allowed, scores = np.zeros(len(batch), np.int64), np.zeros(cards.shape)
    allowed_after(batch, weights, played, allowed)
    _look_up_cards(rate_cards(batch, weights, seat, played, played + 1), allowed, cards, scores)
    return scores


@kernel
def _look_up_cards(
    ratings: CardRatings, allowed: NDArray[np.int64], cards: NDArray[np.int64], scores: NDArray[np.float64]
) -> None:
    for index in range(len(cards)):
        rating = ratings[index, -1]
        for place in range(cards.shape[1]):
            choice, score = choice_for(rating, cards[index, place])
            scores[index, place] = score / OUTPUT_ONE - RULED_OUT * (allowed[index] >> choice & 1 == 0)
