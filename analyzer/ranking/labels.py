"""What each card of a hand can do against the sampled hands, whatever a bot went on to do with it.

Touching cards get one label, and no card is more of a winner, or less safe, than a higher one of its suit.
"""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import PACK, Cards, above, below, count, highest, lowest, suit_cards
from analyzer.game.forgotten import is_forgotten
from analyzer.game.names import SUIT_ORDER
from analyzer.game.record import Record
from analyzer.game.seats import next_seat, previous_seat
from analyzer.ranking.playouts import Playouts

USUALLY = 0.75  # of the deals


class Label(StrEnum):
    WINNER = "winner"  # no higher card can beat it when its suit is led from the top
    SAFE = "safe"  # if it is led at once, an opponent who follows suit has to beat it
    FLEXIBLE = "flexible"  # both
    DOUBTFUL = "doubtful"  # neither


_LABELS = {
    (True, False): Label.WINNER,
    (False, True): Label.SAFE,
    (True, True): Label.FLEXIBLE,
    (False, False): Label.DOUBTFUL,
}


def outstanding(view: Record) -> Cards:
    """Return the cards that the seat to move has not seen go, other than its own."""
    played = sum(1 << card for card in view.play if not is_forgotten(card))
    return PACK & ~(view.hands[view.turn] | played | sum(view.laid))


def runs_of(view: Record, held: Cards, suit: int) -> list[Cards]:
    """Split the seat's cards of a suit into runs of touching cards, the highest first."""
    runs, rest, others = [], held & suit_cards(suit), outstanding(view)
    while rest:
        lower = others & below(highest(rest))
        runs.append(rest & above(highest(lower)) if lower else rest)
        rest &= ~runs[-1]
    return runs


def labels_of(playouts: Playouts, held: Cards, trick: int = 0) -> dict[Cards, Label]:
    """Label each run of the cards that the seat holds before a trick, in the order of the hand."""
    view, hands, labels = playouts.view, _opponents_hands(playouts, trick), {}
    for suit in SUIT_ORDER:
        lengths = np.bitwise_count(hands & suit_cards(suit))
        wins = np.ones(hands.shape[1], bool)
        for run in runs_of(view, held, suit):
            higher = above(highest(run))
            wins &= ~((lengths > count(held & higher)) & (hands & higher != 0)).any(axis=0)
            loses = ((lengths > 0) & (hands & below(lowest(run)) == 0)).any(axis=0)
            labels[run] = _LABELS[playouts.share(wins) >= USUALLY, playouts.share(loses) >= USUALLY]
    return labels


def ruffed_share(playouts: Playouts, suit: int, trick: int = 0) -> float:
    """Return how often an opponent could trump the first round of a suit, from a trick on."""
    hands, trumps = _opponents_hands(playouts, trick), suit_cards(playouts.view.trump)
    return playouts.share(((hands & suit_cards(suit) == 0) & (hands & trumps != 0)).any(axis=0))


def _opponents_hands(playouts: Playouts, trick: int) -> NDArray[np.int64]:
    return np.stack([playouts.held_by(other(playouts.seat), trick) for other in (next_seat, previous_seat)])
