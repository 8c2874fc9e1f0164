from itertools import combinations

import numpy as np
import pytest

import analyzer
from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.features import Layout, pattern, row
from analyzer.engine.policies.network import blank_weights
from analyzer.engine.policies.screening import LAYS_ROOM, screen_lays, screening_score
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import distinct_lays, rate_bids
from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import made_bids, record_of
from analyzer.game.cards import bid_of, cards_in, filled_up, next_choice


def test_features_get_rows_of_their_own_and_large_numbers_share_the_last():
    layout = Layout()
    first, second = layout.feature(need=3, left=4), layout.feature(place=2)
    rows = [row(first, need, left) for need in range(3) for left in range(4)] + [
        row(second, 0),
        row(second, 1),
    ]
    assert rows == list(range(1, layout.size))
    assert row(first, 7, 1) == row(first, 2, 1)


def test_a_pattern_ignores_the_cards_that_are_gone():
    assert pattern(0b100000001, 0b000010000) == pattern(0b000000101, 0b000000010)
    assert pattern(0b101, 0b010) != pattern(0b110, 0b001)
    assert pattern(0b001, 0b110) != pattern(0b001, 0b010)


def test_next_choice_visits_every_lay_once():
    hand = int(deal_batch(1, 0, 1)["hands"][0, 0])
    lays = [filled_up(0, hand, 3)]
    while laid := next_choice(lays[-1], hand):
        lays.append(laid)
    assert lays == sorted(sum(1 << card for card in cards) for cards in combinations(cards_in(hand), 3))


def test_screening_all_lays_at_once_gives_each_distinct_lay_its_own_score():
    weights = blank_weights()
    for name in ("screening_rows", "screening_heads"):
        weights[name] = np.random.default_rng(0).integers(-300, 300, weights[name].shape)
    for deal in deal_batch(2, 0, 8):
        view, lays, scores = record_of(deal, played=False).bid_view(0), [0] * LAYS_ROOM, [0] * LAYS_ROOM
        size = screen_lays(weights, view, ANY_CALL, lays, scores)
        assert sorted(zip(lays[:size], scores[:size], strict=True)) == sorted(
            (laid, screening_score(weights, view, laid, bid_of(laid), ANY_CALL))
            for laid in distinct_lays(view.hand)
        )


@pytest.mark.parametrize("premiums", [True, False])
def test_learned_beats_the_heuristic(premiums):
    duel = analyzer.duel("learned", "heuristic", deals=6000, premiums=premiums, seed=1)
    assert duel.margin > 3 * duel.margin_se


def test_bids_are_made_about_as_often_as_learned_expects():
    batch = deal_batch(4, 0, 40_000, premiums=False)
    make_lineup("learned").run(batch)
    chances, made = rate_bids(batch, load_weights())["chance"][..., 0], made_bids(batch)
    for low in (0.4, 0.5, 0.6, 0.7, 0.8):
        band = (low <= chances) & (chances < low + 0.1)
        assert np.mean(made[band]) == pytest.approx(np.mean(chances[band]), abs=0.025)
