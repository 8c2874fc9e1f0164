import random
from itertools import combinations_with_replacement

import pytest

from analyzer.game.cards import (
    NO_TRUMP,
    PACK,
    above,
    below,
    bid_of,
    cards_in,
    distinct,
    outranked_by,
    suit_cards,
    suit_of,
)
from analyzer.game.seats import NOBODY, add_to_seat, next_seat, of_seat, previous_seat
from tests.naive_game import BID_VALUES
from tests.tabletop import card, cards


def random_sets(seed):
    chance = random.Random(seed)
    return [chance.getrandbits(64) & chance.getrandbits(64) & PACK for _ in range(300)]


def test_the_pack_is_four_suits_of_nine():
    assert [suit_of(each) for each in cards_in(PACK)] == [suit for suit in range(4) for _ in range(9)]
    assert sum(map(suit_cards, range(4))) == PACK and suit_cards(NO_TRUMP) == 0


def test_above_and_below_stay_in_the_suit():
    assert (above(card("HQ")), below(card("H8"))) == (cards("HAK"), cards("H76"))
    assert above(card("CA")) == above(card("DA")) == below(card("S6")) == 0


@pytest.mark.parametrize("suits", list(combinations_with_replacement("DSHC", 3)), ids="".join)
def test_bid_cards_add_up_by_suit(suits):
    laid = cards(" ".join(suit + rank for suit, rank in zip(suits, "6TA", strict=True)))
    assert bid_of(laid) == sum(BID_VALUES[suit] for suit in suits)


def test_outranked_cards_are_those_below_one_of_the_set():
    for each in [0, cards("SA"), *random_sets(1)]:
        assert cards_in(outranked_by(each)) == [low for low in cards_in(PACK) if above(low) & each]


def test_distinct_keeps_the_lowest_of_each_run():
    assert distinct(cards("SAKJ9 H6"), cards("SQ")) == cards("SK9 H6")
    for own, others in zip(random_sets(2), random_sets(3), strict=True):
        others &= ~own
        next_lower = {each: cards_in(below(each) & (own | others))[-1:] for each in cards_in(own)}
        starts = [each for each, lower in next_lower.items() if not set(lower) & next_lower.keys()]
        assert cards_in(distinct(own, others)) == starts


def test_seats_go_round():
    assert [(previous_seat(seat), next_seat(seat)) for seat in range(3)] == [(2, 1), (0, 2), (1, 0)]


def test_values_by_seat():
    assert [of_seat((5, -6, 7), seat) for seat in (0, 1, 2, NOBODY)] == [5, -6, 7, 0]
    assert (add_to_seat((5, 6, 7), 1, -2), add_to_seat((5, 6, 7), NOBODY, 9)) == ((5, 4, 7), (5, 6, 7))
