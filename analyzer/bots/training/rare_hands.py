"""Deals in which one seat has a hand that a fair shuffle hardly ever gives.

Only that seat's hand is chosen, and the other 24 cards are shuffled fairly. So what the seat learns from
them is true of its hand however often the hand is shown to it, and it does not learn to overbid. The other
seats would learn to expect freak hands, so they learn nothing here unless the hand is revealed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.dealing import NEW_PACK, deal_batch
from analyzer.game.batch import Batch
from analyzer.game.cards import CLUBS, DEALT, DIAMONDS, LAID, RANKS, SUITS
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import SEATS


class Tilt(NamedTuple):
    """What is added to a card's log-odds of being in the hand, at the most."""

    trump: float
    rank: float  # for each rank
    suit_spread: float  # the standard deviation of a random amount for each suit, which makes voids
    laid_suit: int = -1  # the hand also has three cards of this suit, whatever their ranks


TILTS = (
    Tilt(trump=4, rank=0, suit_spread=1),  # long trumps
    Tilt(trump=0, rank=0, suit_spread=3),  # voids and long side suits
    Tilt(trump=3, rank=1, suit_spread=1),  # high bids
    Tilt(trump=1, rank=1.5, suit_spread=4),  # solid suits
    Tilt(trump=6, rank=1.5, suit_spread=1.5, laid_suit=CLUBS),  # nines
    Tilt(trump=-5, rank=-1.5, suit_spread=2, laid_suit=DIAMONDS),  # zeros
)


def rare_deals(
    rng: np.random.Generator, size: int, rules: Rules = CLASSIC_RULES
) -> tuple[Batch, NDArray[np.int64]]:
    """Return fresh deals, and the seat that has the rare hand in each."""
    deals, seats = deal_batch(int(rng.integers(2**62)), 0, size, rules=rules), rng.integers(SEATS, size=size)
    trump, rank, suit_spread, laid_suit = np.array(TILTS)[rng.integers(len(TILTS), size=size)].T[..., None]
    suits, ranks = np.divmod(np.arange(SUITS * RANKS), RANKS)
    tilt = trump * (suits == deals["trump"][:, None]) + rank * ranks
    tilt += suit_spread * rng.normal(size=(size, SUITS))[:, suits]
    # The twelve highest after Gumbel noise are a weighted sample without replacement.
    priority = rng.uniform(0.3, 1, (size, 1)) * tilt + rng.gumbel(size=tilt.shape)
    any_three = rng.random((size, RANKS)).argsort(axis=1)[:, ranks] < LAID
    priority[any_three & (suits == laid_suit)] = np.inf
    order = np.argsort(-priority, axis=1)
    order[:, DEALT:] = rng.permuted(order[:, DEALT:], axis=1)
    places = (seats[:, None] + np.arange(SEATS)) % SEATS
    np.put_along_axis(deals["hands"], places, NEW_PACK[order].reshape(size, SEATS, DEALT).sum(axis=2), axis=1)
    return deals, seats
