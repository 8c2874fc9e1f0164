from itertools import combinations

import numpy as np
import pytest

from analyzer.engine.likelihood import SKILLED_PLAYER, STATE, weigh_call, weigh_cards, weigh_lays
from analyzer.engine.policies.weights import load_weights
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import cards_in
from tests.positions import played, view_at


def copies(row, size):
    deals, states = row[None].repeat(size), np.zeros(size, STATE)
    states["likelihood"], deals["rng_key"] = 1, np.arange(size)
    return deals, states


def lay_chances(row, may_lay, must_lay):
    deals, states = copies(row, len(may_lay))
    states["may_lay"][:, 0], states["must_lay"][:, 0] = may_lay, must_lay
    weigh_lays(deals, states, load_weights(), SKILLED_PLAYER.lays, 0)
    return deals["laid"][:, 0], states["likelihood"]


@pytest.mark.parametrize("number", range(6))
def test_the_chance_of_a_fitting_lay_is_the_sum_over_the_lays_that_fit(number):
    row = played("random", 6)[number]
    cards = [1 << card for card in cards_in(int(row["hands"][0]))]
    lays = np.array([sum(chosen) for chosen in combinations(cards, 3)])
    _, each = lay_chances(row, lays, lays)
    assert each.sum() == pytest.approx(1)

    may_lay = sum(cards[place] for place in np.random.default_rng(number).permutation(12)[:7])
    first_suit = may_lay & 0xFFFF
    for must_lay in {0, first_suit if first_suit.bit_count() <= 3 else 0}:
        fits = (lays & ~may_lay == 0) & (must_lay & ~lays == 0)
        row["laid"][0] = lays[fits][0]
        drawn, together = lay_chances(row, [may_lay] * 50, must_lay)
        assert together == pytest.approx(each[fits].sum())
        assert set(drawn) <= set(lays[fits])


def test_the_chances_of_the_legal_cards_add_up_to_one():
    for place, row in enumerate(played("random", 24, DECLARE)):
        view = view_at(row, place)
        deals, states = copies(row, len(view.legal_choices()))
        deals["play"][:, place] = view.legal_choices()
        earlier = states.copy()
        weigh_cards(deals, earlier, load_weights(), SKILLED_PLAYER.cards, view.turn, place)
        weigh_cards(deals, states, load_weights(), SKILLED_PLAYER.cards, view.turn, place + 1)
        assert (states["likelihood"] / earlier["likelihood"]).sum() == pytest.approx(1)
        assert states["likelihood"].min() > 0


@pytest.mark.parametrize(
    ("before", "legal"),
    [((), (PASS, DECLARE, REVEAL)), ((DECLARE,), (PASS, REVEAL)), ((DECLARE, REVEAL, PASS), (PASS, REVEAL))],
)
def test_the_chances_of_the_legal_calls_add_up_to_one(before, legal):
    deals, states = copies(played("random", 1)[0], len(legal))
    deals["calls"][:, : len(before)], deals["calls"][:, len(before)] = before, legal
    weigh_call(deals, states, load_weights(), SKILLED_PLAYER.calls, len(before) % 3, len(before))
    assert states["likelihood"].sum() == pytest.approx(1)
