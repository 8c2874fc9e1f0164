import numpy as np
import pytest

from analyzer.common.clustered_means import cluster_sums
from analyzer.common.statistics import clustered_mean, json_numbers, wilson


def test_sums_added_in_pieces_give_the_clustered_mean():
    chance = np.random.default_rng(1)
    sizes = chance.integers(0, 4, (200, 2))
    totals = chance.integers(-50, 90, (200, 2)) * sizes
    pieces = cluster_sums(totals[:70], sizes[:70], unit=2) + cluster_sums(totals[70:], sizes[70:], unit=2)
    assert pieces[1].mean == pytest.approx(clustered_mean(totals[:, 1] / 2, sizes[:, 1]))


def test_a_hand_repeated_within_its_cluster_adds_no_certainty():
    made = np.arange(400) % 4 == 0
    rate = cluster_sums(3 * made, 3).rate
    assert (rate.value, rate.low, rate.high) == pytest.approx((0.25, *wilson(100, 400)), abs=1e-4)


def test_what_one_cluster_cannot_give_is_none():
    assert [json_numbers(figure) for figure in cluster_sums([[4, 0]], [[2, 0]]).mean] == [
        [2, None],
        [None, None],
    ]
