"""A counter-based random number generator: each number is a SplitMix64 hash of an RNG key and a counter.

So deal i is the same however the work is split, and a bot's random choices depend only on its key and view.
"""

from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite.ir import FunctionType
from numba.core.cgutils import false_bit, get_or_insert_function

from analyzer.engine.jit import has_feature, inlined, instruction
from analyzer.game.cards import (
    HOLDINGS,
    SUIT_BITS,
    SUITS,
    Card,
    Cards,
    card_of,
    count,
    holding,
    without_lowest,
)

RngKey: TypeAlias = int  # 63 random bits

KEY_MASK = 2**63 - 1
WORD_MASK = 2**64 - 1
# The constants of SplitMix64 (Steele, Lea and Flood).
STRIDE = 0x9E3779B97F4A7C15
ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
FRACTION_BITS = 57
FRACTION_MASK = 2**FRACTION_BITS - 1
PICKS_A_DRAW = 6  # among 36 cards they use 31 bits, so no run of six is off by over one part in 2**26

# By holding, its ranks from the lowest up.
NTH_RANK = np.argsort(~np.arange(HOLDINGS)[:, None] >> np.arange(SUIT_BITS) & 1, stable=True).astype(np.uint8)


def draw(key: RngKey, counter: int) -> RngKey:
    """Return the key's random number for this counter. The result is itself an RNG key."""
    word = (int(key) + (int(counter) + 1) * STRIDE) & WORD_MASK
    for shift, factor in ROUNDS:
        word = (word ^ (word >> shift)) * factor & WORD_MASK
    return word & KEY_MASK


@instruction(draw)
def _draw(key: Any, counter: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        constant = args[0].type
        word = builder.add(args[0], builder.mul(builder.add(args[1], constant(1)), constant(STRIDE)))
        for shift, factor in ROUNDS:
            word = builder.mul(builder.xor(word, builder.lshr(word, constant(shift))), constant(factor))
        return builder.and_(word, constant(KEY_MASK))

    return numba.int64(numba.int64, numba.int64), emit


@inlined
def pick(key: RngKey, choices: int) -> int:
    """Return one of 0 to `choices` - 1. For up to 64 choices the bias is under one part in 2**50."""
    return ((key >> 7) * choices) >> 56 if choices <= 64 else key % choices


@inlined
def fraction(key: RngKey) -> float:
    """Return a uniform number that is at least 0 and under 1."""
    return (key >> 10) / 2.0**53


def nth_card(cards: Cards, place: int) -> Card:
    """Return the card that has `place` lower ones in the set. There is no branch to mispredict."""
    suit = 0
    for boundary in range(1, SUITS):
        suit += int(place >= count(cards & suits_before(boundary)))
    place -= count(cards & suits_before(suit))
    return card_of(suit, int(NTH_RANK[holding(cards, suit), place & (SUIT_BITS - 1)]))


def _deposited_card(cards: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = args[0].type
        deposit = get_or_insert_function(
            builder.module, FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
        )
        return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), false_bit)

    return numba.int64(numba.int64, numba.int64), emit


if has_feature("bmi2"):  # one instruction moves a bit to the nth card
    instruction(nth_card)(_deposited_card)
else:
    inlined(nth_card)


@inlined
def suits_before(suit: int) -> Cards:
    return (1 << card_of(suit, 0)) - 1


@inlined
def any_card(key: RngKey, cards: Cards) -> int:
    return nth_card(cards, pick(key, count(cards)))


@inlined
def next_pick(rest: int, choices: int) -> tuple[int, int]:
    """Return a pick and the unused bits of the key, which serve for `PICKS_A_DRAW` picks in all."""
    product = (rest & FRACTION_MASK) * choices
    return product >> FRACTION_BITS, product


@inlined
def any_cards(key: RngKey, cards: Cards, wanted: int) -> Cards:
    """Draw `wanted` of the cards by selection sampling, so that every such set is equally likely."""
    chosen = 0
    for left in range(count(cards), 0, -PICKS_A_DRAW):
        rest = draw(key, left)
        for step in range(PICKS_A_DRAW):  # steps past the last card take nothing
            place, rest = next_pick(rest, left - step)
            taken = -int(place < wanted)
            chosen, wanted, cards = chosen | (cards & -cards & taken), wanted + taken, without_lowest(cards)
    return chosen
