"""The things that the report tells a reader to count in the nine cards kept, for arrays of hands."""

import numpy as np

from analyzer.conditions.measures import (
    card_count,
    holdings,
    rank_cards,
    side_cards,
    top_trumps,
    trump_length,
)
from analyzer.conditions.played_hands import Column
from analyzer.game.cards import (
    ACE,
    DIAMONDS,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    RANKS,
    SIX,
    WHOLE_SUIT,
    cards_in,
    suit_cards,
)

ACES_AND_SIXES = rank_cards(ACE, SIX)
LONG_TRUMPS = 6
# The kinds of hand on which a reveal is tried. A hand belongs to the first that it fits.
REVEAL_KINDS = (
    "safe-zero",
    "safe-no-trump",
    "solid-trumps",
    "nearly-safe-zero",
    "nearly-safe-no-trump",
    "other",
)

# Both are by holding. The top cards are the ace and those in unbroken sequence under it.
_TOP_CARDS = np.array([WHOLE_SUIT & -(1 << (WHOLE_SUIT ^ held).bit_length()) for held in range(HOLDINGS)])
_IS_UNSAFE = np.array(
    [any(rank > 2 * place for place, rank in enumerate(cards_in(held))) for held in range(HOLDINGS)]
)


def side_aces_and_sixes(kept: Column, trump: Column) -> Column:
    return card_count(kept, ACES_AND_SIXES & side_cards(trump))


def trumps_or_no_trump(kept: Column, trump: Column) -> Column:
    """Return the number of trumps, or `RANKS + 1` in a deal without a trump suit."""
    return np.where(trump == NO_TRUMP, RANKS + 1, trump_length(kept, trump))


def unsafe_suits(suits: Column) -> Column:
    """Count the holdings, along the last axis, in which a player could be forced to win a trick.

    A suit is safe if, from the bottom, its cards are no higher than 6, 8, 10, Q and A. Whatever is led in it,
    there is then always a lower card to play.
    """
    return _IS_UNSAFE[suits].sum(axis=-1)


def is_safe_zero(kept: Column, trump: Column, bid: Column) -> Column:
    """Whether the bid is 0, with no trump kept and every suit safe."""
    return (bid == 0) & (trump_length(kept, trump) == 0) & (unsafe_suits(holdings(kept)) == 0)


def may_be_safe_zero(dealt: Column, trump: Column) -> Column:
    """Whether a dealt hand has three diamonds to lay, and its other suits would suit a safe zero."""
    diamonds = suit_cards(DIAMONDS)
    return (card_count(dealt, diamonds) >= LAID) & is_safe_zero(dealt & ~diamonds, trump, np.array(0))


def reveal_kinds(kept: Column, trump: Column, bid: Column) -> Column:
    """Return each hand's place in `REVEAL_KINDS`."""
    suits, trumps = holdings(kept), trump_length(kept, trump)
    is_zero, unsafe = (bid == 0) & (trumps == 0), unsafe_suits(suits)
    bids_its_top_cards = (trump == NO_TRUMP) & (bid == card_count(_TOP_CARDS[suits]).sum(axis=-1))
    unsafe_below = unsafe_suits(suits & ~_TOP_CARDS[suits])
    fits = [
        is_safe_zero(kept, trump, bid),
        bids_its_top_cards & (unsafe_below == 0),
        (trumps >= LONG_TRUMPS) & (top_trumps(kept, trump) >= 2),
        is_zero & (unsafe == 1),
        bids_its_top_cards & (unsafe_below == 1),
    ]
    return np.select(fits, range(len(fits)), len(fits))
