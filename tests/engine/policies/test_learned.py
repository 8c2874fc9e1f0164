from itertools import combinations

import numpy as np
import pytest

import analyzer
from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.bid_features import screening_rows
from analyzer.engine.policies.features import Layout, pattern, pattern_without, patterns_of, row
from analyzer.engine.policies.network import blank_weights
from analyzer.engine.policies.screening import LAYS_ROOM, best_lay_among, screen_lays
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import distinct_lays, rate_bids
from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import made_bids, record_of
from analyzer.game.cards import bid_of, cards_in, count, filled_up, next_choice, suit_cards
from analyzer.game.rules import Rules


def test_features_get_rows_of_their_own_and_large_numbers_share_the_last():
    layout = Layout()
    first, second = layout.feature(need=3, left=4), layout.feature(place=2)
    rows = [row(first, need, left) for need in range(3) for left in range(4)] + [
        row(second, 0),
        row(second, 1),
    ]
    assert rows == list(range(1, layout.size))
    assert row(first, 7, 1) == row(first, 2, 1)


def test_a_pattern_lists_the_owners_of_the_cards_that_are_not_gone():
    for mine, others, _ in deal_batch(1, 0, 200)["hands"].tolist():
        for suit in range(4):
            cards = cards_in((mine | others) & suit_cards(suit))
            owners = "".join("1" if mine >> card & 1 else "0" for card in cards)
            assert f"{pattern(patterns_of(mine, others), suit):b}" == "1" + owners
    assert pattern(patterns_of(suit_cards(3), 0), 3) == 0b1111111111


def test_a_pattern_without_a_card_is_that_of_the_rest():
    for mine, others, _ in deal_batch(2, 0, 50)["hands"].tolist():
        for card in cards_in(mine):
            suit = card // 16
            higher = count((mine | others) & suit_cards(suit) & -(2 << card))
            rest = pattern(patterns_of(mine & ~(1 << card), others), suit)
            assert pattern_without(pattern(patterns_of(mine, others), suit), higher) == rest


def test_next_choice_visits_every_lay_once():
    hand = int(deal_batch(1, 0, 1)["hands"][0, 0])
    lays = [filled_up(0, hand, 3)]
    while laid := next_choice(lays[-1], hand):
        lays.append(laid)
    assert lays == sorted(sum(1 << card for card in cards) for cards in combinations(cards_in(hand), 3))


@pytest.fixture(scope="module")
def random_screening():
    weights = blank_weights()
    for name in ("screening_rows", "screening_heads"):
        weights[name] = np.random.default_rng(0).integers(-300, 300, weights[name].shape)
    return weights


def screening_score(weights, view, laid):
    layer = weights["screening_rows"][list(screening_rows(view, laid, bid_of(laid)))].sum(axis=0)
    return layer.clip(0) @ weights["screening_heads"][0]


def test_screening_all_lays_at_once_gives_each_distinct_lay_its_own_score(random_screening):
    for deal in deal_batch(2, 0, 8):
        view, lays, scores = record_of(deal, played=False).bid_view(0), [0] * LAYS_ROOM, [0] * LAYS_ROOM
        size = screen_lays(random_screening, view, ANY_CALL, lays, scores)
        assert sorted(zip(lays[:size], scores[:size], strict=True)) == sorted(
            (laid, screening_score(random_screening, view, laid)) for laid in distinct_lays(view.hand)
        )


@pytest.mark.parametrize("sure", [0, 1, 3])
def test_the_best_lay_among_some_cards_is_the_one_with_the_best_score(random_screening, sure):
    for deal in deal_batch(3, 0, 6):
        view = record_of(deal, played=False).bid_view(0)
        among = [1 << card for card in cards_in(view.hand)[2:11]]
        required = sum(among[:sure])
        lays = [sum(cards) for cards in combinations(among, 3) if sum(cards) & required == required]
        best = max(lays, key=lambda laid: screening_score(random_screening, view, laid))
        assert best_lay_among(random_screening, view, sum(among), required) == best


@pytest.mark.parametrize("premiums", [True, False])
def test_learned_beats_the_heuristic(premiums):
    duel = analyzer.duel("learned", "heuristic", deals=6000, premiums=premiums, seed=1)
    assert duel.margin > 3 * duel.margin_se


def test_bids_are_made_about_as_often_as_learned_expects():
    batch = deal_batch(4, 0, 40_000, rules=Rules(premiums=False))
    make_lineup("learned").run(batch)
    chances, made = rate_bids(batch, load_weights())["chance"][..., 0], made_bids(batch)
    for low in (0.4, 0.5, 0.6, 0.7, 0.8):
        band = (low <= chances) & (chances < low + 0.1)
        assert np.mean(made[band]) == pytest.approx(np.mean(chances[band]), abs=0.025)
