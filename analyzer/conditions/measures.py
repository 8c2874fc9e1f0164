"""What a player counts in a hand, for whole arrays of hands at once.

`hands` is an array of card masks of any shape, and `trump` one trump or an array that broadcasts to it.
A result "by suit" has one more axis, last, in the order ♦♠♥♣. With no trump, every suit is a side suit.

Compiled code calls the same functions for one hand, when a system plays. So they have no branch, and use
`where` and `bit_count` in place of numpy's own. Only those whose result is by suit cannot be compiled.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import (
    ACE,
    HOLDINGS,
    PACK,
    RANKS,
    SIXES,
    SUIT_BITS,
    SUITS,
    TRUMPS,
    WHOLE_SUIT,
    card_of,
    holding,
    suit_cards,
)

Counts: TypeAlias = NDArray[np.int64]
Masks: TypeAlias = Any  # one set of cards, or an array of them
Trumps: TypeAlias = Any

_SUITS = np.arange(SUITS)
_TRUMP_CARDS = np.array([suit_cards(trump) for trump in range(TRUMPS)])
_TOP_RUNS = np.array([RANKS - (WHOLE_SUIT ^ ranks).bit_length() for ranks in range(HOLDINGS)])
# A safe holding has the 6, a second card no higher than the 8, a third no higher than the 10, and so on.
_IS_SAFE = np.array(
    [
        ranks > 0
        and all((ranks >> (2 * n + 1)).bit_count() < ranks.bit_count() - n for n in range(ranks.bit_count()))
        for ranks in range(HOLDINGS)
    ]
)
_SHAPES = 10**_SUITS @ np.sort(np.indices((RANKS + 1,) * SUITS).reshape(SUITS, -1), 0)  # by `lengths_code`


def where(is_met: Any, if_met: Any, otherwise: Any) -> Counts:
    return np.where(is_met, if_met, otherwise)


def bit_count(bits: Masks) -> Counts:
    return np.bitwise_count(bits).astype(np.int64)


def rank_cards(*ranks: int) -> int:
    """Return the set of every card of these ranks."""
    return sum(1 << card_of(suit, rank) for suit in range(SUITS) for rank in set(ranks))


def trump_cards(trump: Trumps) -> Masks:
    return _TRUMP_CARDS[trump]


def side_cards(trump: Trumps) -> Masks:
    return PACK & ~trump_cards(trump)


def card_count(hands: Masks, among: Masks = PACK) -> Counts:
    """Count the cards of each hand that are also in the set `among`."""
    return bit_count(hands & among)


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


def suit_length(hands: Masks, suit: int) -> Counts:
    return bit_count(holding(hands, suit))


def ranks_among(hands: Masks) -> Masks:
    """Return the ranks that a hand has in any suit, as one bit a rank."""
    return holding(hands, 0) | holding(hands, 1) | holding(hands, 2) | holding(hands, 3)


def suits_of_length(hands: Masks, length: Any) -> Masks:
    """Return every card of the suits in which a hand has so many."""
    found = hands & 0
    for suit in range(SUITS):
        found = found | where(suit_length(hands, suit) == length, suit_cards(suit), 0)
    return found


def side_suits_of_length(hands: Masks, trump: Trumps, length: int, containing: Masks = 0) -> Counts:
    """Count the side suits of this length, or only those of them that hold a card of the set `containing`."""
    wanted = where(containing == 0, PACK, whole_suits(hands & containing))
    return bit_count(suits_of_length(hands, length) & side_cards(trump) & wanted & SIXES)


def whole_suits(hands: Masks) -> Masks:
    """Return every card of the suits in which a hand has any. Adding carries a bit out of each such suit."""
    return ((hands + PACK) >> RANKS & SIXES) * WHOLE_SUIT


def voids(hands: Masks, trump: Trumps) -> Counts:
    """Count the empty side suits. Having no trumps is not a void, since there is nothing to ruff with."""
    return side_suits_of_length(hands, trump, 0)


def aces(hands: Masks) -> Counts:
    return card_count(hands, rank_cards(ACE))


def side_aces(hands: Masks, trump: Trumps) -> Counts:
    return aces(hands & side_cards(trump))


def top_trumps(hands: Masks, trump: Trumps) -> Counts:
    """Count the unbroken run down from the ace of trumps: A K J has two, and K Q J none."""
    return _TOP_RUNS[ranks_among(hands & trump_cards(trump))]


def safe_suits(hands: Masks, trump: Trumps) -> Counts:
    """Count the side suits held in which every trick that others lead can be lost, however the rest lie."""
    sides, found = hands & side_cards(trump), hands & 0
    for suit in range(SUITS):
        found = found + _IS_SAFE[holding(sides, suit)]
    return found


def unsafe_suits(hands: Masks, trump: Trumps) -> Counts:
    """Count the other side suits held."""
    return bit_count(whole_suits(hands) & side_cards(trump) & SIXES) - safe_suits(hands, trump)


def longest_suit(hands: Masks) -> Counts:
    longest = suit_length(hands, 0)
    for suit in range(1, SUITS):
        longest = np.maximum(longest, suit_length(hands, suit))
    return longest


def shortest_suit(hands: Masks) -> Counts:
    return RANKS - longest_suit(PACK & ~hands)


def lengths_code(hands: Masks) -> Counts:
    """Return the suit lengths, in the order ♦♠♥♣, as the digits of one number."""
    code = hands & 0
    for suit in range(SUITS):
        code = 10 * code + suit_length(hands, suit)
    return code


def shape(hands: Masks) -> Counts:
    """Return the suit lengths, longest first, as the digits of one number, such as 4320."""
    return _SHAPES[lengths_code(hands)]


def shape_text(digits: int) -> str:
    """Write a shape such as 4320 as players do: 4-3-2-0."""
    return "-".join(str(digits))
