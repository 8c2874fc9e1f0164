import numpy as np
import pytest
from pytest import approx

from analyzer.common.statistics import (
    Estimate,
    clustered_mean,
    clustered_wilson,
    mean_from_sums,
    mean_of,
    paired_difference,
    wilson,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("made", "hands"), [(81, 263), (1, 29), (0, 20), (20, 20), (5 * 10**11, 10**12)])
def test_wilson_s_bounds_are_where_the_score_test_just_rejects(made, hands):
    low, high = wilson(made, hands)
    assert 0 <= low <= made / hands <= high <= 1
    assert low < high
    for bound in (low, high):
        assert (made / hands - bound) ** 2 * hands == approx(1.959964**2 * bound * (1 - bound), abs=1e-5)


def test_nothing_to_go_on_is_nan():
    assert np.isnan([*wilson(0, 0), *mean_of([]), mean_of([4]).se, mean_from_sums(1, 4, 16).se]).all()


def test_the_mean_of_independent_values():
    values = np.random.default_rng(1).normal(size=50)
    expected = approx((values.mean(), values.std(ddof=1) / np.sqrt(50)))
    assert mean_of(values) == expected
    assert mean_from_sums(50, values.sum(), (values**2).sum()) == expected


def test_three_copies_of_a_hand_are_worth_one():
    values = np.random.default_rng(2).normal(size=50)
    assert clustered_mean(3 * values, 3) == approx(mean_of(values))


def test_deals_with_no_hand_in_the_group_change_nothing():
    assert clustered_mean([4, 0, 1, 0, 7], [2, 0, 1, 0, 3]) == approx(clustered_mean([4, 1, 7], [2, 1, 3]))


def test_pairing_takes_out_the_luck_of_the_deal():
    luck = np.random.default_rng(3).normal(scale=30, size=100)
    difference = paired_difference(luck + np.tile([0, 2], 50), luck)
    assert difference == approx((1, 1 / np.sqrt(99)))
    assert difference.is_clear
    assert not Estimate(2.9, 1).is_clear


def test_clustering_widens_an_interval_and_never_narrows_it():
    alone = np.sqrt(0.25 / 300)
    assert clustered_wilson(Estimate(0.5, alone * np.sqrt(3)), 300) == approx(wilson(50, 100))
    assert clustered_wilson(Estimate(0.5, alone / 2), 300) == approx(wilson(150, 300))
    assert clustered_wilson(Estimate(1.0, 0.0), 300) == approx(wilson(300, 300))
