import numpy as np
import pytest

from analyzer.bots.expert_shift import read_expert_shift
from analyzer.common.clustered_means import stacked
from analyzer.common.statistics import Estimate, mean_of
from analyzer.drawing.readings import NO_READING, Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.study.report import estimates
from analyzer.study.report.article.claims import Claim, Effect
from analyzer.study.report.estimates import bid_share, break_even
from analyzer.study.report.experiments.evidence import expert_rates
from analyzer.study.simulation.tallies import tally
from analyzer.study.trials.measuring import binned, reading_of
from tests.tabletop import SAMPLES, played_batch


def effect(value, se, hands=1000, **bars):
    return Effect("", reading_of(Estimate(value, se), hands), Unit.SIGNED, **bars)


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [
        ([effect(1, 0.2, over=0.2)], 1),
        ([effect(0.7, 0.2, over=0.2)], 0),
        ([effect(0, 0.05, over=0.2)], -1),
        ([effect(9, 0.1, hands=99, over=0)], 0),
        ([Effect("", NO_READING, Unit.RATE, over=0)], 0),
        ([effect(3, 0.01, over=2.75, under=3.25)], 1),
        ([effect(3.4, 0.01, over=2.75, under=3.25)], -1),
        ([effect(1, 0.1, over=0), effect(0, 1, over=0)], 0),
        ([effect(-1, 0.1, over=0), effect(0, 1, over=0)], -1),
    ],
)
def test_the_verdict_follows_from_the_numbers(effects, verdict):
    assert Claim(None, effects).verdict == verdict


def planted(chances):
    """A call that wins 40 or loses 60 breaks even at 60%. Against a declare, 20 or 80 breaks even at 80%."""
    grade = np.repeat(np.arange(len(chances)), 20_000)
    made, axis = np.random.default_rng(1).random(len(grade)) < np.array(chances)[grade], (grade, len(chances))
    values = {"gain": np.where(made, 40, -60), "made": made, "hidden": made}
    sums = {f"grade_{name}": stacked([binned(each, axis)] * 3) for name, each in values.items()}
    return sums | {"reveal_grade_over_declare": binned(np.where(made, 20, -80), axis)}


def test_break_even_finds_a_planted_line():
    calls = planted([0.3, 0.5, 0.7, 0.9])
    made, _, better = break_even(calls, DECLARE)
    assert made.value == pytest.approx(0.6) and 0.59 < made.low < 0.6 < made.high < 0.61
    assert better.value == pytest.approx(0.5, abs=0.02)
    assert break_even(calls, REVEAL, DECLARE).made.value == pytest.approx(0.8)


def test_break_even_is_unknown_if_no_hand_gains():
    assert break_even(planted([0.3, 0.5]), DECLARE).made.hands == 0


def test_a_reveal_is_compared_with_the_better_of_the_other_calls():
    kinds = np.repeat([0, 1], 200)
    over_pass, over_declare = np.where(kinds, -40, 50), np.where(kinds, -25, 20)
    gains = estimates.reveal_gains(
        {"reveal_kind_gain": stacked([binned(each, (kinds, 6)) for each in (over_pass, over_declare)])}
    )
    assert [gain.value for gain in gains.values()][:2] == [20, -40]


def test_the_rates_among_experts_are_those_stored_with_the_weights():
    old, new = (read_expert_shift(SAMPLES / f"experts-format-{number}.json") for number in (1, 2))
    assert {key: each.value for key, each in expert_rates(old).items()} == {
        ("experts", call): old.of_call(call).expert_made / old.of_call(call).hands
        for call in (DECLARE, REVEAL)
    }
    assert [each.value for each in expert_rates(new).values()] == [
        new.rates[name].expert_rate for name in ("none", "declare", "reveal")
    ]
    assert expert_rates(None) == {}


def test_a_bids_share_is_counted_over_all_hands():
    batch = played_batch(2000)
    by_deal = mean_of((batch["bids"] == 3).mean(axis=1))
    share = bid_share(tally(batch), 3)
    assert share.value == pytest.approx(by_deal.value) and share.se >= 0.99 * by_deal.se
