"""How the inputs of `learned`'s networks are numbered.

A feature is a few small numbers, such as (tricks needed, tricks left). It owns a block of rows in a network's
embedding table, one row for each combination of the numbers. The network's first layer is the sum of the rows
that apply, as in the NNUE networks of chess engines.
"""

from math import prod
from typing import Any, TypeAlias

from numba import types
from numba.core import cgutils

from analyzer.engine.jit import inlined, instruction
from analyzer.game.cards import HOLDINGS, NO_TRUMP, RANKS, SIXES, SUIT_BITS, Cards

Feature: TypeAlias = tuple[int, ...]  # its first row, then how many values each of its numbers takes
Rows: TypeAlias = tuple[int, ...]
Patterns: TypeAlias = int  # one pattern for each suit, in the place of that suit's cards

TRUMP_SUIT, SIDE_SUIT, NO_TRUMP_SUIT = range(3)
SUIT_ROLES = 3
PATTERNS = 2 * HOLDINGS
NO_ROW = 0  # belongs to no feature, and pads lists of rows


class Layout:
    """Assigns blocks of rows to features. Saved weights depend on the order, so new features go last."""

    def __init__(self) -> None:
        self.size = NO_ROW + 1

    def feature(self, **sizes: int) -> Feature:
        first, self.size = self.size, self.size + prod(sizes.values())
        return (first, *sizes.values())


def row(feature: Feature, *numbers: int) -> int:
    """Return the feature's row. No number is negative, and one too large counts as "so many or more"."""
    place = 0
    for size, number in zip(feature[1:], numbers, strict=True):
        place = place * size + min(int(number), size - 1)
    return feature[0] + place


@instruction(row)
def _row(feature: Any, *numbers: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, *sizes = cgutils.unpack_tuple(builder, args[0])
        place = first.type(0)
        for size, number in zip(sizes, args[1:], strict=True):
            last = builder.sub(size, size.type(1))
            capped = builder.select(builder.icmp_signed("<", number, last), number, last)
            place = builder.add(builder.mul(place, size), capped)
        return builder.add(first, place)

    return types.int64(feature, *[types.int64] * len(numbers)), emit


@inlined
def patterns_of(mine: Cards, others: Cards) -> Patterns:
    """Encode, for each suit, the order of a seat's own cards among the others that are still out.

    A suit's pattern is a 1 followed by a bit for each card from the lowest up, set for the seat's own. Cards
    that are gone leave no gap, so holdings that play alike share a pattern. All four suits are done at once.
    """
    patterns, live = SIXES, mine | others
    for rank in range(RANKS):
        suits = live >> rank & SIXES
        whole_suits = (suits << RANKS) - suits
        # Adding a pattern to itself shifts it, so only the suits with a card of this rank gain a bit.
        patterns += (patterns & whole_suits) + (mine >> rank & SIXES)
    return patterns


@inlined
def pattern(patterns: Patterns, suit: int) -> int:
    return patterns >> SUIT_BITS * suit & PATTERNS - 1


@inlined
def pattern_without(whole: int, higher_cards: int) -> int:
    """Return a suit's pattern once the card that has so many above it is gone."""
    lower, higher = whole >> (higher_cards + 1), whole & ((1 << higher_cards) - 1)
    return (lower << higher_cards) | higher


@inlined
def suit_role(suit: int, trump: int) -> int:
    """Return TRUMP_SUIT, SIDE_SUIT or NO_TRUMP_SUIT."""
    return int(suit != trump) + int(trump == NO_TRUMP)
