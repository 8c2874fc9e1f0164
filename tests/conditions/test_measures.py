from functools import cache

import numpy as np
import pytest

from analyzer.conditions import measures as hand_measures
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, NO_TRUMP, SPADES
from analyzer.game.notation.parsing import parse_cards

HANDS = np.array([parse_cards("♠AKJ6 ♥A ♦KQJ7"), parse_cards("♠76 ♥98 ♦A6 ♣AKQ")])


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("suit_lengths", [[4, 4, 1, 0], [2, 2, 2, 3]]),
        ("aces", [2, 2]),
        ("longest_suit", [4, 3]),
        ("shortest_suit", [0, 2]),
        ("shape", [4410, 3222]),
    ],
)
def test_measures_that_ignore_trump(measure, expected):
    assert getattr(hand_measures, measure)(HANDS).tolist() == expected


@pytest.mark.parametrize(
    ("measure", "trump", "expected"),
    [
        ("trump_length", [SPADES, CLUBS], [4, 3]),
        ("trump_length", NO_TRUMP, [0, 0]),
        ("top_trumps", [SPADES, CLUBS], [2, 3]),
        ("top_trumps", DIAMONDS, [0, 1]),
        ("top_trumps", NO_TRUMP, [0, 0]),
        ("voids", NO_TRUMP, [1, 0]),
        ("voids", CLUBS, [0, 0]),
        ("side_aces", [HEARTS, NO_TRUMP], [1, 2]),
    ],
)
def test_measures_that_depend_on_trump(measure, trump, expected):
    assert getattr(hand_measures, measure)(HANDS, np.array(trump)).tolist() == expected


@pytest.mark.parametrize(
    ("length", "trump", "expected"), [(1, SPADES, [1, 0]), (1, HEARTS, [0, 0]), (2, HEARTS, [0, 2])]
)
def test_singletons_and_doubletons_are_of_side_suits(length, trump, expected):
    assert hand_measures.side_suits_of_length(HANDS, np.array(trump), length).tolist() == expected


@cache
def can_lose_every_trick(mine, theirs):
    """Try every lead of the other cards of the suit, and every card that loses to it."""
    return not mine or all(
        any(card < led and can_lose_every_trick(mine - {card}, theirs - {led}) for card in mine)
        for led in theirs
    )


def test_a_safe_suit_is_a_side_suit_in_which_every_trick_can_be_lost():
    for holding in range(512):
        mine = frozenset(rank for rank in range(9) if holding >> rank & 1)
        is_safe = bool(mine) and can_lose_every_trick(mine, frozenset(range(9)) - mine)
        assert [hand_measures.safe_suits(np.int64(holding), trump) for trump in (0, 1)] == [0, is_safe], mine
