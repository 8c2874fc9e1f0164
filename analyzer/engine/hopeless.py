"""Which hands have no hope of their bid, judged from the hand and its lay before any card is played.

Some hands cannot show any bid that they could make, typically for want of diamonds to lay. A good player
then gives the bid up and keeps the cards that best spoil the others' bids. Such hands are counted apart,
since they say nothing of how often a real attempt succeeds. The test is a count that a player can repeat,
and is the same for every bot.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analyzer.engine.jit import inlined, kernel
from analyzer.game.cards import (
    ACE,
    KING,
    NO_TRUMP,
    QUEEN,
    SUITS,
    Cards,
    bid_of,
    card_of,
    count,
    outranked_by,
    suit_cards,
)

ACES, KINGS, QUEENS = (sum(1 << card_of(suit, rank) for suit in range(SUITS)) for rank in (ACE, KING, QUEEN))
LONG_SUIT = 6  # With this many cards, the small ones win once the others have run out.
TRUMPS_TO_DRAW = 3  # With fewer, the opponents keep trumps and ruff the long suit.
HOPELESS_SHORTFALL = 4  # tricks; hands that are three short still make about a third of their bids


def hopeless_hands(hands: ArrayLike, laid: ArrayLike, trumps: ArrayLike) -> NDArray[np.bool_]:
    """Apply `is_hopeless` to arrays of dealt hands, bid cards and trumps, which are broadcast together."""
    arrays = np.broadcast_arrays(hands, laid, trumps)
    hopeless = np.zeros(arrays[0].shape, np.bool_)
    flat_hands, flat_laid, flat_trumps = (np.array(array, np.int64).ravel() for array in arrays)
    _mark_hopeless(flat_hands, flat_laid, flat_trumps, hopeless.reshape(-1))
    return hopeless


@inlined
def is_hopeless(hand: Cards, laid: Cards, trump: int) -> bool:
    """Whether the bid is four or more above the possible winners kept, or below the certain ones.

    Possible winners are trumps, aces and kings; queens at no trump; and all of a suit of six or more, at no
    trump or beside three trumps. Certain winners are the trumps that no unseen trump outranks.
    """
    kept, trumps, bid = hand & ~laid, suit_cards(trump), bid_of(laid)
    possible = trumps | ACES | KINGS | (QUEENS if trump == NO_TRUMP else 0)
    can_run_a_suit = (trump == NO_TRUMP) | (count(kept & trumps) >= TRUMPS_TO_DRAW)
    for suit in range(SUITS):
        possible |= suit_cards(suit) if can_run_a_suit & (count(kept & suit_cards(suit)) >= LONG_SUIT) else 0
    certain = trumps & ~outranked_by(trumps & ~hand)
    return (bid - count(kept & possible) >= HOPELESS_SHORTFALL) | (bid < count(kept & certain))


@kernel
def _mark_hopeless(
    hands: NDArray[np.int64], laid: NDArray[np.int64], trumps: NDArray[np.int64], hopeless: NDArray[np.bool_]
) -> None:
    for index in range(len(hands)):
        hopeless[index] = is_hopeless(hands[index], laid[index], trumps[index])
