import numpy as np
import pytest

from analyzer.engine.policies.weights import load_weights
from analyzer.engine.proposals import known_part
from analyzer.engine.race import POINT, Race
from analyzer.game.auction import DECLARE, PASS
from tests.positions import played, view_at

DEALS = 100


def race_at(row, place):
    return Race(known_part(view_at(row, place)), load_weights())


def after_a_round(gains, spread):
    """Race the opening leads. The first few gain so much over `learned`'s, and the rest lose for sure."""
    race = race_at(played("learned", 1, PASS)[0], 0)
    cards, values = race.cards.tolist(), np.full((len(race.cards), DEALS), -30)
    values[0], values[1 : len(gains) + 1] = 0, np.add.outer(gains, np.tile([spread, -spread], DEALS // 2))
    race.add_round(POINT * values, np.ones(DEALS), worthwhile=0.5)
    return cards.index(race.leader), [cards.index(card) for card in race.cards]


@pytest.mark.parametrize("call", [PASS, DECLARE])
def test_learned_leads_before_any_rollout(call):
    for place, row in enumerate(played("learned", 24, call)):
        assert race_at(row, place).leader == row["play"][place]


def test_a_clear_result_ends_the_race():
    assert after_a_round([10, 2], spread=1) == (1, [0])
    assert after_a_round([-3, -5], spread=1) == (0, [0])


def test_close_cards_race_on_without_the_hopeless():
    assert after_a_round([-25, 6], spread=40) == (2, [0, 2])


def test_a_gain_within_the_noise_leaves_learned_in_the_lead():
    assert after_a_round([1], spread=60) == (0, [0, 1])
