"""Random numbers with no state: each is a hash of a key and a counter.

So deal i is the same however the work is split, and a bot's luck depends on nothing but its key and its view.
"""

from typing import Any, TypeAlias

import numba

from analyzer.game.cards import Cards, count, lowest, without_lowest
from analyzer.kernel.jit import inlined, instruction

Key: TypeAlias = int  # 63 random bits

KEY_MASK = 2**63 - 1
WORD_MASK = 2**64 - 1
# The constants of SplitMix64 (Steele, Lea and Flood).
STRIDE = 0x9E3779B97F4A7C15
ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))


def draw(key: Key, counter: int) -> Key:
    """The key's number for this counter, which serves as a key in its turn."""
    word = (int(key) + (int(counter) + 1) * STRIDE) & WORD_MASK
    for shift, factor in ROUNDS:
        word = (word ^ (word >> shift)) * factor & WORD_MASK
    return word & KEY_MASK


@instruction(draw)
def _draw(_: Any, key: Any, counter: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        constant = args[0].type
        word = builder.add(args[0], builder.mul(builder.add(args[1], constant(1)), constant(STRIDE)))
        for shift, factor in ROUNDS:
            word = builder.mul(builder.xor(word, builder.lshr(word, constant(shift))), constant(factor))
        return builder.and_(word, constant(KEY_MASK))

    return numba.int64(numba.int64, numba.int64), emit


@inlined
def pick(key: Key, choices: int) -> int:
    """One of 0 to `choices` - 1. For up to 64 choices the bias is under one part in 2**50."""
    return ((key >> 7) * choices) >> 56 if choices <= 64 else key % choices


@inlined
def fraction(key: Key) -> float:
    """At least 0 and under 1."""
    return (key >> 10) / 2.0**53


@inlined
def any_card(key: Key, cards: Cards) -> int:
    for _ in range(pick(key, count(cards))):
        cards = without_lowest(cards)
    return lowest(cards)


@inlined
def any_cards(key: Key, cards: Cards, wanted: int) -> Cards:
    """`wanted` of the cards, every such set being equally likely."""
    chosen = 0
    for left in range(count(cards), 0, -1):
        taken = int(pick(draw(key, left), left) < wanted)
        chosen |= cards & -cards & -taken
        wanted -= taken
        cards = without_lowest(cards)
    return chosen
