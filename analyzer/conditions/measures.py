"""What a player counts in a hand, for whole arrays of hands at once.

`hands` is an array of card masks of any shape, and `trump` one trump or an array that broadcasts to it.
A result "by suit" has one more axis, last, in the order ♦♠♥♣. With no trump, every suit is a side suit.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import (
    ACE,
    HOLDINGS,
    PACK,
    RANKS,
    SUIT_BITS,
    SUITS,
    TRUMPS,
    WHOLE_SUIT,
    card_of,
    suit_cards,
)

Counts: TypeAlias = NDArray[np.int64]
Masks: TypeAlias = Any  # one set of cards, or an array of them
Trumps: TypeAlias = Any

_SUITS = np.arange(SUITS)
_TRUMP_CARDS = np.array([suit_cards(trump) for trump in range(TRUMPS)])
_TOP_RUNS = np.array([RANKS - (WHOLE_SUIT ^ holding).bit_length() for holding in range(HOLDINGS)])
# A safe holding has the 6, a second card no higher than the 8, a third no higher than the 10, and so on.
_IS_SAFE = np.array(
    [
        holding > 0
        and all(
            (holding >> (2 * n + 1)).bit_count() < holding.bit_count() - n for n in range(holding.bit_count())
        )
        for holding in range(HOLDINGS)
    ]
)
_SHAPE_PLACES = 10**_SUITS


def rank_cards(*ranks: int) -> int:
    """Return the set of every card of these ranks."""
    return sum(1 << card_of(suit, rank) for suit in range(SUITS) for rank in set(ranks))


def trump_cards(trump: Trumps) -> Masks:
    return _TRUMP_CARDS[trump]


def side_cards(trump: Trumps) -> Masks:
    return PACK & ~trump_cards(trump)


def card_count(hands: Masks, among: Masks = PACK) -> Counts:
    """Count the cards of each hand that are also in the set `among`."""
    return np.bitwise_count(hands & among).astype(np.int64)


def holdings(hands: Masks) -> Counts:
    """Return the ranks held in each suit, as one bit a rank."""
    return (np.expand_dims(hands, -1) >> (SUIT_BITS * _SUITS)) & WHOLE_SUIT


def suit_lengths(hands: Masks) -> Counts:
    """Count the cards of each hand by suit."""
    return card_count(holdings(hands))


def bids_of(lays: Masks) -> Counts:
    return np.sum([suit * card_count(lays, suit_cards(suit)) for suit in range(1, SUITS)], axis=0)


def trump_length(hands: Masks, trump: Trumps) -> Counts:
    return card_count(hands, trump_cards(trump))


def side_suits_of_length(hands: Masks, trump: Trumps, length: int, containing: Masks = None) -> Counts:
    """Count the side suits of this length, or only those of them that hold a card of the set `containing`."""
    found = np.zeros(np.broadcast_shapes(np.shape(hands), np.shape(trump)), np.int64)
    for suit in range(SUITS):  # one suit at a time is several times faster than a short last axis
        cards = hands & suit_cards(suit)
        counts = (np.bitwise_count(cards) == length) & np.not_equal(trump, suit)
        found += counts if containing is None else counts & (cards & containing != 0)
    return found


def whole_suits(hands: Masks) -> Masks:
    """Return every card of the suits in which a hand has any."""
    return ((holdings(hands) != 0) * _TRUMP_CARDS[:SUITS]).sum(axis=-1)


def voids(hands: Masks, trump: Trumps) -> Counts:
    """Count the empty side suits. Having no trumps is not a void, since there is nothing to ruff with."""
    return side_suits_of_length(hands, trump, 0)


def aces(hands: Masks) -> Counts:
    return card_count(hands, rank_cards(ACE))


def side_aces(hands: Masks, trump: Trumps) -> Counts:
    return aces(hands & side_cards(trump))


def top_trumps(hands: Masks, trump: Trumps) -> Counts:
    """Count the unbroken run down from the ace of trumps: A K J has two, and K Q J none."""
    return _TOP_RUNS[holdings(hands & trump_cards(trump))].sum(axis=-1)


def safe_suits(hands: Masks, trump: Trumps) -> Counts:
    """Count the side suits held in which every trick that others lead can be lost, however the rest lie."""
    return _IS_SAFE[holdings(hands & side_cards(trump))].sum(axis=-1)


def longest_suit(hands: Masks) -> Counts:
    return suit_lengths(hands).max(axis=-1)


def shortest_suit(hands: Masks) -> Counts:
    return suit_lengths(hands).min(axis=-1)


def shape(hands: Masks) -> Counts:
    """Return the suit lengths, longest first, as the digits of one number, such as 4320."""
    return np.sort(suit_lengths(hands), axis=-1) @ _SHAPE_PLACES


def shape_text(digits: int) -> str:
    """Write a shape such as 4320 as players do: 4-3-2-0."""
    return "-".join(str(digits))
