import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.common.clustered_means import cluster_sums
from analyzer.common.errors import Interrupted
from analyzer.study.trials.measuring import add_up, binned, share_sums


def hands(seats):
    values, places, counted = np.random.default_rng(1).integers(0, [[[50]], [[3]], [[2]]], (3, seats, 200))
    return values - 20, places, counted > 0


@pytest.mark.parametrize("seats", [1, 3])
def test_binning_agrees_with_one_cell_at_a_time(seats):
    values, places, counted = hands(seats)
    cells = binned(values, (places, 3), where=counted)
    for place in range(3):
        members = (places == place) & counted
        alone = cluster_sums((values * members).sum(axis=0), members.sum(axis=0))
        assert np.array_equal(cells[place].sums, alone.sums)


def test_a_share_is_clustered_over_every_deal():
    _, places, counted = hands(3)
    part, whole = (binned(counted.sum(axis=0), (each, 3), where=counted)[0] for each in (places, 0))
    direct = cluster_sums(((places == 0) & counted).sum(axis=0), counted.sum(axis=0))
    assert np.array_equal(share_sums(part, whole).sums, direct.sums)


def count_by_tens(first, size):
    if first >= 24:
        raise KeyboardInterrupt
    tens, counts = np.unique(np.arange(first, first + size) // 10, return_counts=True)
    return {"tens": dict(zip(tens.tolist(), counts.tolist(), strict=True))}


def test_groups_that_only_some_chunks_have_add_up():
    total = add_up(count_by_tens, make_lineup("random"), 23, jobs=2, progress=None, largest_chunk=4)
    assert total == {"tens": {0: 10, 1: 10, 2: 3}, "deals": 23}


def test_ctrl_c_gives_the_total_so_far():
    with pytest.raises(Interrupted) as stopped:
        add_up(count_by_tens, make_lineup("random"), 99, jobs=1, progress=None, largest_chunk=4)
    assert stopped.value.result == {"tens": {0: 10, 1: 10, 2: 4}, "deals": 24}
