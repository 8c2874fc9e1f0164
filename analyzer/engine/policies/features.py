"""What the features of bidding and of play have in common.

A feature is a few small numbers, such as (tricks needed, tricks left). It owns a block of a network's rows,
one for each combination, and the network starts by adding up the rows that apply.
"""

from math import prod
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.core import cgutils

from analyzer.engine.jit import inlined, instruction
from analyzer.game.cards import HOLDINGS, NO_TRUMP, RANKS, Holding

Feature: TypeAlias = tuple[int, ...]  # its first row, then how many values each of its numbers takes
Rows: TypeAlias = tuple[int, ...]

TRUMP_SUIT, SIDE_SUIT, NO_TRUMP_SUIT = range(3)
SUIT_KINDS = 3
PATTERNS = 2 * HOLDINGS
NO_ROW = 0  # belongs to no feature, and pads lists of rows


class Layout:
    """Hands out the rows of one network. Saved weights depend on the order in which it is asked."""

    def __init__(self) -> None:
        self.size = NO_ROW + 1

    def feature(self, **sizes: int) -> Feature:
        first, self.size = self.size, self.size + prod(sizes.values())
        return (first, *sizes.values())


def row(feature: Feature, *numbers: int) -> int:
    """A number out of its range counts as the largest: "three or more"."""
    place = 0
    for size, number in zip(feature[1:], numbers, strict=True):
        place = place * size + (int(number) if 0 <= number < size else size - 1)
    return feature[0] + place


@instruction(row)
def _row(_: Any, feature: Any, *numbers: Any) -> Any:
    if len(numbers) != len(feature) - 1:
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, *sizes = cgutils.unpack_tuple(builder, args[0])
        place = first.type(0)
        for size, value, kind in zip(sizes, cgutils.unpack_tuple(builder, args[1]), numbers, strict=True):
            number, last = context.cast(builder, value, kind, types.int64), builder.sub(size, size.type(1))
            number = builder.select(builder.icmp_unsigned("<", number, last), number, last)
            place = builder.add(builder.mul(place, size), number)
        return builder.add(first, place)

    return types.int64(feature, types.StarArgTuple.from_types(numbers)), emit


def _pattern_tables() -> tuple[np.ndarray, np.ndarray]:
    powers = 3 ** np.arange(RANKS)
    ternary = (np.arange(HOLDINGS)[:, None] >> np.arange(RANKS) & 1) @ powers
    patterns = np.ones(3**RANKS, np.int16)
    for power in powers:
        owner = np.arange(3**RANKS) // power % 3
        patterns = np.where(owner > 0, 2 * patterns + (owner == 1), patterns)
    return ternary.astype(np.uint16), patterns.astype(np.uint16)


_TERNARY, _PATTERNS = _pattern_tables()


@inlined
def pattern(mine: Holding, others: Holding) -> int:
    """A suit as the order of my cards among the others still out. Cards that are gone leave no gap."""
    return int(_PATTERNS[np.uint16(_TERNARY[mine] + 2 * _TERNARY[others])])


@inlined
def suit_kind(suit: int, trump: int) -> int:
    return int(suit != trump) + int(trump == NO_TRUMP)
