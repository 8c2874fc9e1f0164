from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.registry import make_bot
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.history import moments_of
from analyzer.game.record import Force, Stage
from analyzer.ranking.choices import Bid, canonical_choice
from analyzer.ranking.outcomes import margins_of
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import compare
from analyzer.ranking.shrinkage import baseline_bid, baseline_choice, shrinkage
from tests.positions import played, view_at

RANKER = Ranker(samples=100, jobs=1)


def taken_off(ranking):
    return {
        each.choice: ranking.average(margins_of(ranking.outcomes(each.choice)["points"], ranking.view.turn))
        - each.margin.value
        for each in ranking.distinct_candidates
    }


@pytest.mark.parametrize(
    ("gains", "expected"),
    [([22, -18], 1), ([38, -2], 1.8), ([62, -58], 1.5), ([5, 5], 0), ([18, -22], 0), ([0, 0], 0)],
)
def test_a_gain_is_shrunk_by_how_small_and_how_uneven_it_is(gains, expected):
    assert shrinkage(np.array(gains, float), np.ones(2)) == pytest.approx(expected)


def test_a_deal_counts_by_its_weight():
    weighted = shrinkage(np.array([30.0, -20]), np.array([2.0, 1]))
    assert weighted == pytest.approx(shrinkage(np.array([30.0, 30, -20]), np.ones(3)))


@pytest.mark.parametrize("call", [PASS, DECLARE, REVEAL])
def test_the_baseline_is_what_learned_chose_until_the_last_four_tricks(call):
    for deal in played("learned", 4, call)[:, None]:
        for seat in range(3):
            for before, choice in moments_of(record_of(deal[0]), seat):
                view = before.seen_by(seat)
                if view.stage is Stage.BID:
                    assert baseline_bid(view.bid_view(seat), view.force).laid == choice
                elif not (view.stage is Stage.CALL and view.force):
                    expected = canonical_choice(view, choice) if len(view.play) < 15 else None
                    assert baseline_choice(view, deal) == expected


def test_the_baseline_bid_has_the_call_that_learned_would_make_or_must():
    learned, calls = make_bot("learned"), set()
    for row in played("learned", 60):
        view = moments_of(record_of(row), 0)[0][0].seen_by(0)
        laid = learned.choose(view, 0)
        calls.add(call := learned.choose(view.after(laid), 0))
        assert baseline_bid(view.bid_view(0), None) == Bid(laid, call)
        assert [baseline_bid(view.bid_view(0), Force(seat, REVEAL)).call for seat in (0, 1)] == [REVEAL, PASS]
    assert len(calls) > 1


def test_only_early_gains_over_learned_are_shrunk_and_only_against_strangers():
    shrunk = 0
    for row in played("learned", 10, PASS):
        view = view_at(row, 3)
        ranking = RANKER.rank(view)
        usual = ranking.candidate(int(row["play"][3]))
        for card, amount in taken_off(ranking).items():
            assert (amount > 1e-9) == (ranking.candidate(card).margin.value > usual.margin.value + 1e-9)
            shrunk += amount > 1e-9
        for other in (RANKER.rank(view_at(row, 15)), RANKER.against_default_bot().rank(view)):
            assert list(taken_off(other).values()) == pytest.approx([0] * len(other.distinct_candidates))
    assert shrunk > 3


def test_a_shrunk_bid_has_one_price_and_its_parts_add_up_to_it():
    shrunk = 0
    for row in played("learned", 6):
        view = replace(moments_of(record_of(row), 0)[0][0].seen_by(0), force=None)
        ranking = RANKER.rank(view)
        best, worst = ranking.best, ranking.candidates[-1]
        shrunk += taken_off(ranking)[best.choice] > 0.1
        prices = (
            RANKER.rank_bids(view, [best.choice]).best,
            RANKER.rank(view.after(best.choice.laid)).candidate(best.choice.call),
            ranking.reranked(None).best,
        )
        assert [each.margin.value for each in prices] == pytest.approx([best.margin.value] * 3)
        assert sum(compare(ranking, worst.choice, best.choice).parts) == pytest.approx(worst.cost.value)
    assert shrunk > 2
