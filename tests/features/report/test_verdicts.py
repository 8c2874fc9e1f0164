import numpy as np
import pytest

from analyzer.analysis.simulation.tallies import tally
from analyzer.common.clustered_means import binned, cluster_sums, stacked
from analyzer.common.statistics import Estimate, mean_of
from analyzer.features.report.experiments.estimates import (
    UNKNOWN,
    at_expert_table,
    bid_share,
    break_even,
    reading_of,
)
from analyzer.features.report.experiments.verdicts import Claim, Effect, Unit, Verdict
from analyzer.game.auction import DECLARE
from tests.tabletop import played_batch


def effect(value, se, hands=1000, **bars):
    return Effect("", reading_of(Estimate(value, se), hands), Unit.MARGIN, **bars)


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [
        ([effect(1, 0.2, over=0.2)], Verdict.HOLDS),
        ([effect(0.7, 0.2, over=0.2)], Verdict.UNKNOWN),
        ([effect(0, 0.05, over=0.2)], Verdict.FAILS),
        ([effect(9, 0.1, hands=99, over=0)], Verdict.UNKNOWN),
        ([Effect("", UNKNOWN, Unit.RATE, over=0)], Verdict.UNKNOWN),
        ([effect(3, 0.01, over=2.75, under=3.25)], Verdict.HOLDS),
        ([effect(3.4, 0.01, over=2.75, under=3.25)], Verdict.FAILS),
        ([effect(1, 0.1, over=0), effect(0, 1, over=0)], Verdict.UNKNOWN),
        ([effect(-1, 0.1, over=0), effect(0, 1, over=0)], Verdict.FAILS),
        ([effect(1, 0.1, over=0), effect(-9, 0.1)], Verdict.HOLDS),
    ],
)
def test_the_verdict_follows_from_the_numbers(effects, verdict):
    assert Claim("", "", effects).verdict is verdict


def planted(chances):
    """A call that wins 40 or loses 60 breaks even at 60%."""
    grade = np.repeat(np.arange(len(chances)), 20_000)
    made = np.random.default_rng(1).random(len(grade)) < np.array(chances)[grade]
    values = {"gain": np.where(made, 40, -60), "made": made, "hidden": made}
    return {
        f"grade_{name}": stacked([binned(each, (grade, len(chances)))] * 3) for name, each in values.items()
    }


def test_break_even_finds_a_planted_line():
    made, _, better = break_even(planted([0.3, 0.5, 0.7, 0.9]), DECLARE)
    assert made.value == pytest.approx(0.6) and 0.59 < made.low < 0.6 < made.high < 0.61
    assert better.value == pytest.approx(0.5, abs=0.02)


def test_break_even_is_unknown_if_no_hand_gains():
    assert break_even(planted([0.3, 0.5]), DECLARE).made.hands == 0


def test_the_experts_change_is_added_with_its_error():
    changes = [-1, 0, 0, 0] * 50
    found = at_expert_table(reading_of(Estimate(0.7, 0.01), 10**6), cluster_sums(changes), is_rate=True)
    assert (found.value, found.hands) == (pytest.approx(0.45), 200)
    assert found.se == pytest.approx(np.hypot(0.01, mean_of(changes).se))


def test_a_bids_share_is_counted_over_all_hands():
    batch = played_batch(2000)
    by_deal = mean_of((batch["bids"] == 3).mean(axis=1))
    share = bid_share(tally(batch), 3)
    assert share.value == pytest.approx(by_deal.value) and share.se >= 0.99 * by_deal.se
