"""The things that the report counts in a hand, for arrays of hands."""

from typing import Any

import numpy as np

from analyzer.common.clustered_means import ClusterSums
from analyzer.conditions.measures import (
    card_count,
    holdings,
    rank_cards,
    side_cards,
    top_trumps,
    trump_length,
    unsafe_suits,
)
from analyzer.conditions.played_hands import Column
from analyzer.game.cards import (
    ACE,
    BIDS,
    DIAMONDS,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    RANKS,
    SIX,
    SUIT_BITS,
    SUITS,
    WHOLE_SUIT,
    suit_cards,
)
from analyzer.study.trials.measuring import binned

ACES_AND_SIXES = rank_cards(ACE, SIX)
LONG_TRUMPS = 6
NO_TRUMP_ROW = RANKS + 1  # in sums by the number of trumps
SUIT_SHIFTS = SUIT_BITS * np.arange(SUITS)
# The kinds of hand on which a reveal is tried. A hand belongs to the first that it fits.
REVEAL_KINDS = (
    "safe-zero",
    "safe-no-trump",
    "solid-trumps",
    "nearly-safe-zero",
    "nearly-safe-no-trump",
    "other",
)

# By holding: the ace, and the cards in unbroken sequence under it
_TOP_CARDS = np.array([WHOLE_SUIT & -(1 << (WHOLE_SUIT ^ held).bit_length()) for held in range(HOLDINGS)])


def side_aces_and_sixes(kept: Column, trump: Column) -> Column:
    return card_count(kept, ACES_AND_SIXES & side_cards(trump))


def trumps_or_no_trump(kept: Column, trump: Column) -> Column:
    """Return the number of trumps, or `NO_TRUMP_ROW` in a deal without a trump suit."""
    return np.where(trump == NO_TRUMP, NO_TRUMP_ROW, trump_length(kept, trump))


def by_hand(gains: Column, dealt: Column, trump: Column, bid: Column, **settings: Any) -> ClusterSums:
    """Sum gains by the trumps dealt and by the bid, where a change of sign is most likely to hide."""
    return binned(gains, (trumps_or_no_trump(dealt, trump), NO_TRUMP_ROW + 1), (bid, BIDS), **settings)


def is_safe_zero(kept: Column, trump: Column, bid: Column) -> Column:
    """Whether the bid is 0, with no trump kept and every suit safe."""
    return (bid == 0) & (trump_length(kept, trump) == 0) & (unsafe_suits(kept, trump) == 0)


def may_be_safe_zero(dealt: Column, trump: Column) -> Column:
    """Whether a dealt hand has three diamonds to lay, and its other suits would suit a safe zero."""
    diamonds = suit_cards(DIAMONDS)
    return (card_count(dealt, diamonds) >= LAID) & is_safe_zero(dealt & ~diamonds, trump, np.array(0))


def reveal_kinds(kept: Column, trump: Column, bid: Column) -> Column:
    """Return each hand's place in `REVEAL_KINDS`."""
    trumps, top_cards = trump_length(kept, trump), (_TOP_CARDS[holdings(kept)] << SUIT_SHIFTS).sum(axis=-1)
    is_zero, unsafe = (bid == 0) & (trumps == 0), unsafe_suits(kept, trump)
    bids_its_top_cards = (trump == NO_TRUMP) & (bid == card_count(top_cards))
    unsafe_below = unsafe_suits(kept & ~top_cards, trump)
    fits = [
        is_safe_zero(kept, trump, bid),
        bids_its_top_cards & (unsafe_below == 0),
        (trumps >= LONG_TRUMPS) & (top_trumps(kept, trump) >= 2),
        is_zero & (unsafe == 1),
        bids_its_top_cards & (unsafe_below == 1),
    ]
    return np.select(fits, range(len(fits)), len(fits))
