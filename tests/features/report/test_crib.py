from itertools import combinations

import numpy as np

from analyzer.common.clustered_means import binned, stacked
from analyzer.engine.dealing import deal_batch
from analyzer.features.report.experiments.crib import Crib, crib_calls, crib_lays, products, whole_fit
from analyzer.features.report.experiments.crib_trials import LEAST_RISK, NEVER, RISKS, crib_of, fit_limits
from analyzer.features.report.experiments.estimates import mean
from analyzer.features.report.experiments.runner import measure
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS, NO_TRUMP, cards_in, rank_of, suit_of


def by_the_printed_rules(crib, hand, trump):
    """The miss beyond the leeway, the risk and the miss of every lay."""

    def total(table, kept):
        rows = [table[2 if trump == NO_TRUMP else int(suit != trump)] for suit in range(4)]
        voids = set(range(4)) - set(map(suit_of, kept))
        return sum(rows[suit_of(card)][rank_of(card)] for card in kept) + sum(rows[suit][9] for suit in voids)

    for laid in combinations(cards_in(hand), 3):
        kept, bid = set(cards_in(hand)) - set(laid), sum(map(suit_of, laid))
        miss, risk = (
            abs(total(crib.tricks, kept) - 4 * bid),
            total(crib.risks, kept) + crib.zero_risk * (bid == 0),
        )
        yield (max(miss, 1), risk, miss), sum(1 << card for card in laid)


def test_the_lay_that_is_priced_is_the_lay_that_the_sheet_tells():
    chance = np.random.default_rng(2)
    crib = Crib(chance.integers(-2, 6, (3, 10)), chance.integers(-2, 5, (3, 10)), np.int64(-2))
    batch = deal_batch(5, 0, 40)
    hands, trumps = batch["hands"][:, 0], batch["trump"]
    assert NO_TRUMP in trumps
    for hand, trump, laid, risk in zip(hands.tolist(), trumps, *crib_lays(crib, hands, trumps), strict=True):
        order, best = min(by_the_printed_rules(crib, hand, trump), key=lambda lay: lay[0])
        assert (laid, risk) == (best, order[1])


def test_a_fit_finds_planted_whole_numbers():
    chance = np.random.default_rng(1)
    terms, planted = chance.integers(0, 3, (4000, 6)), np.array([3, -1, 0, 2, 5, -2])
    target = 2 * terms @ planted + chance.integers(-4, 5, 4000)
    assert whole_fit(products(terms, target), step=2).tolist() == planted.tolist()


def test_limits_fall_where_a_call_stops_beating_the_one_below():
    risk = np.repeat(np.arange(20), 100)
    gains = (0 * risk, 21 - 2 * risk, 28 - 4 * risk)
    limits = fit_limits(stacked([binned(gain, (0, 2), (risk - LEAST_RISK, RISKS)) for gain in gains]))
    assert limits[DECLARE].tolist() == [10, NEVER] and limits[REVEAL].tolist() == [3, NEVER]
    calls = crib_calls(limits, np.array([3, 4, 10, 11, 0]), np.array([HEARTS] * 4 + [NO_TRUMP]))
    assert calls.tolist() == [REVEAL, DECLARE, DECLARE, PASS, PASS]


def test_the_fitted_sheet_counts_high_trumps_and_costs_little():
    sums = measure(120_000, seed=1, only=["crib"])["crib"]
    trump, side, _ = crib_of(sums).tricks
    assert trump[8] > trump[0] > side[0] and side[8] > side[0]
    assert mean(sums["given_up"]).high < 6
