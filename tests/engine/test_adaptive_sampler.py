from itertools import combinations

import numpy as np
import pytest

from analyzer.engine.adaptive_sampler import AdaptiveSampler
from analyzer.engine.beliefs import effective_size
from analyzer.engine.likelihood import STATE
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.proposals import NO_SWAPS, known_part, propose, write_proposals
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import ROW, record_of
from analyzer.game.cards import JOKER, cards_in
from analyzer.game.seats import next_seat
from tests.positions import played, view_at


def held(known, deals, weights):
    """Return the chance that the next seat was dealt each unseen card, and each pair of them."""
    cards = [1 << card for card in cards_in(known.unseen)]
    sets = np.array([*cards, *map(sum, combinations(cards, 2))])
    return weights @ (deals["hands"][:, next_seat(known.viewer), None] & sets == sets) / weights.sum()


@pytest.mark.parametrize("place", [4, 13, 20])
def test_proposals_by_odds_stand_for_uniform_ones(place):
    known, size = known_part(view_at(played("learned", 1)[0], place)), 60_000
    uniform, _ = propose(known, size, 1)
    masses = []
    for odds in (np.ones(JOKER), np.random.default_rng(place).uniform(0.5, 2, JOKER)):
        deals, states = np.empty(size, ROW), np.zeros(size, STATE)
        fitted = write_proposals(deals, states, *known, odds, *NO_SWAPS, 2)
        masses.append(fitted * states["prior_weight"].mean())
    usual = held(known, uniform, np.ones(size))
    assert held(known, deals, states["prior_weight"]) == pytest.approx(usual, abs=0.015)
    assert held(known, deals, np.ones(size)) != pytest.approx(usual, abs=0.05)
    assert masses[1] == pytest.approx(masses[0], rel=0.03)  # so rounds can be pooled


def test_later_rounds_are_worth_more_deals():
    ratios = []
    for row in played("learned", 30, PASS):
        sampler = AdaptiveSampler(known_part(view_at(row, 13)), load_weights())
        first, *_, last = (effective_size(sampler.next_round(300, key)[1]) for key in range(3))
        ratios.append(last / first)
    assert np.median(ratios) > 1.5


@pytest.mark.parametrize("call", [PASS, DECLARE, REVEAL])
def test_every_deal_looks_the_same_to_the_seat(call):
    for place, row in enumerate(played("learned", 24, call)):
        view = view_at(row, place)
        deals, weights = AdaptiveSampler(known_part(view), load_weights()).next_round(20, place)
        assert (weights > 0).all()
        for deal in deals:
            seen = record_of(deal).seen_by(view.turn)
            assert (seen.hands, seen.laid, seen.play[:place]) == (view.hands, view.laid, view.play)
