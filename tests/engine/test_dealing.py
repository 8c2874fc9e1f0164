from math import comb

import numpy as np
import pytest

from analyzer.engine.dealing import deal_around, deal_batch
from analyzer.game.cards import HEARTS, JOKER, NO_TRUMP, PACK, TRUMPS, cards_in, suit_cards, trump_of
from analyzer.game.play import BidView
from analyzer.game.scoring import CLASSIC_SCORING
from tests.tabletop import cards, follows_law

HAND = cards("SAQ9 HJ86 DAQ976 CA")


@pytest.fixture(scope="module")
def batch():
    return deal_batch(1, 0, 200_000)


def owners(batch, among=PACK):
    """By deal and card, the seat that was dealt it."""
    return (batch["hands"][:, :, None] >> np.array(cards_in(among)) & 1).argmax(axis=1)


def test_every_card_is_dealt_once_and_each_seat_gets_twelve(batch):
    assert (np.bitwise_count(batch["hands"]) == 12).all()
    assert (np.bitwise_or.reduce(batch["hands"], axis=1) == PACK).all()


def test_trump_comes_8_8_8_8_and_5_times_in_37(batch):
    assert follows_law(np.bincount(batch["trump"]), [8, 8, 8, 8, 5])


def test_each_of_the_37_cards_is_turned_up_equally_often(batch):
    turn_ups, counts = np.unique(batch["turn_up"], return_counts=True)
    assert turn_ups.tolist() == [*cards_in(PACK), JOKER]
    assert follows_law(counts, [1] * 37)


def test_each_card_goes_to_each_seat_equally_often(batch):
    counts = [np.bincount(seats) for seats in owners(batch[:50_000]).T]
    assert follows_law(counts, np.ones((36, 3)))


def test_any_two_cards_lie_together_11_times_in_35(batch):
    seats = owners(batch[:30_000]).T
    together = np.array([(one == other).mean() for place, one in enumerate(seats) for other in seats[:place]])
    assert np.abs(together - 11 / 35).max() < 5 * (11 * 24 / 35**2 / 30_000) ** 0.5


@pytest.mark.parametrize("seat", range(3))
def test_suit_lengths_follow_the_hypergeometric_law(batch, seat):
    chances = [comb(9, length) * comb(27, 12 - length) for length in range(10)]
    for suit in range(4):
        lengths = np.bitwise_count(batch["hands"][:, seat] & suit_cards(suit))
        assert follows_law(np.bincount(lengths.clip(max=7)), [*chances[:7], sum(chances[7:])])


def test_the_joker_goes_to_each_seat_equally_often(batch):
    dealt = batch[batch["turn_up"] != JOKER]
    assert follows_law((dealt["hands"] >> dealt["turn_up"][:, None] & 1).sum(axis=0), [1, 1, 1])


def test_a_deal_depends_on_its_seed_and_number_alone(batch):
    assert (deal_batch(1, 1234, 100) == batch[1234:1334]).all()
    assert not np.isin(deal_batch(2, 0, 100)["hands"], batch["hands"][:1000]).any()


@pytest.mark.parametrize("trump", range(TRUMPS))
def test_a_given_trump_comes_from_any_of_its_turn_ups_and_changes_no_hand(batch, trump):
    fixed = deal_batch(1, 0, 5000, trump=trump)
    turn_ups, counts = np.unique(fixed["turn_up"], return_counts=True)
    assert {trump_of(int(turn_up)) for turn_up in turn_ups} == set(fixed["trump"].tolist()) == {trump}
    assert follows_law(counts, [1] * (5 if trump == NO_TRUMP else 8))
    assert (fixed["hands"] == batch["hands"][:5000]).all()


@pytest.mark.parametrize("seat", range(3))
def test_dealing_around_a_hand_shares_the_rest_evenly(seat):
    batch = deal_around(7, 0, 20_000, BidView(HAND, HEARTS, seat, True, CLASSIC_SCORING))
    assert (batch["hands"][:, seat] == HAND).all() and (np.bitwise_count(batch["hands"]) == 12).all()
    counts = [np.delete(np.bincount(seats, minlength=3), seat) for seats in owners(batch, PACK & ~HAND).T]
    assert follows_law(counts, np.ones((24, 2)))
