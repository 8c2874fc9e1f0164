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
