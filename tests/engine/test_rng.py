"""Random choices, and Python twins against the instructions they compile to."""

import random
from collections import Counter
from math import comb

import numpy as np
import pytest

from analyzer.engine.jit import kernel
from analyzer.engine.rng import KEY_MASK, any_card, any_cards, draw, fraction, nth_card, pick
from analyzer.game.cards import PACK, cards_in, count, highest, lowest
from tests.tabletop import cards, follows_law

KEYS = [0, 1, KEY_MASK, *(draw(1, counter) for counter in range(8000))]
SETS = [1, 1 << 56, PACK, *(key & PACK for key in KEYS[3:500])]


def test_draws_are_those_of_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [draw(0, counter) for counter in range(3)] == [word & KEY_MASK for word in published]


def test_compiled_bit_instructions_equal_their_python_twins():
    def measures(cards):
        return count(cards), lowest(cards), highest(cards)

    assert list(map(kernel(measures), SETS)) == list(map(measures, SETS))


@pytest.mark.slow
def test_compiled_chance_equals_python():
    def choices(key, counter, cards):
        key = draw(key, counter)
        some = any_cards(key, cards, count(cards) // 2)
        return key, pick(key, 64), pick(key, 220), fraction(key), any_card(key, cards), some

    counters = random.Random(1).choices([-1, 0, 1, 2**40, PACK], k=len(SETS))
    assert list(map(kernel(choices), KEYS, counters, SETS)) == list(map(choices, KEYS, counters, SETS))


def test_nth_card_counts_from_the_lowest():
    for each in SETS:
        assert [nth_card(each, place) for place in range(count(each))] == cards_in(each)


@pytest.mark.parametrize("choices", [2, 9, 37, 64, 220])
def test_picks_are_uniform(choices):
    assert follows_law(np.bincount([pick(key, choices) for key in KEYS]), [1] * choices)


def test_the_extreme_keys_stay_in_range():
    assert (pick(0, 9), pick(KEY_MASK, 9), fraction(0)) == (0, 8, 0)
    assert 0.999 < fraction(KEY_MASK) < 1


@pytest.mark.parametrize("wanted", [1, 3, 7])
def test_every_set_of_cards_is_equally_likely(wanted):
    among = cards("SA6 HT9 D7 CAK6")
    chosen = Counter(any_cards(key, among, wanted) for key in KEYS)
    assert all(count(each) == wanted and not each & ~among for each in chosen)
    assert follows_law(list(chosen.values()), [1] * comb(8, wanted))


def test_none_or_all_of_the_cards_may_be_wanted():
    for key, each in zip(KEYS, [0, *SETS], strict=False):
        assert (any_cards(key, each, 0), any_cards(key, each, count(each))) == (0, each)
