import numpy as np
import pytest

from analyzer import BadInput
from analyzer.common import arguments
from analyzer.common.arguments import checked_deals, checked_jobs, checked_seed, usable_cores


@pytest.mark.parametrize("deals", [10**6, 1e6, "1e6", "100万", np.int64(10**6), np.float64(1e6)])
def test_a_count_may_be_written_many_ways(deals):
    assert checked_deals(deals) == 1_000_000


@pytest.mark.parametrize("deals", [0, -5, 1.5, float("nan"), float("inf"), True, 10**12 + 1, [3], None])
def test_bad_deals_are_refused_with_the_limits(deals):
    with pytest.raises(BadInput, match="deals must be a whole number from 1 to 1,000,000,000,000"):
        checked_deals(deals)


def test_a_count_that_reads_two_ways_is_refused_with_both():
    with pytest.raises(BadInput, match=r"deals: `1\.000` could mean 1 or 1000"):
        checked_deals("1.000")


def test_a_drawn_seed_is_new_and_has_at_most_nine_digits():
    seeds = {checked_seed(None) for _ in range(20)}
    assert len(seeds) > 15
    assert max(seeds) < 10**9
    assert [checked_seed(seed) for seed in (0, "9007199254740991")] == [0, 2**53 - 1]


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("max 100000", 8), ("5000 100000", 1)])
def test_a_container_s_quota_limits_the_cores(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr(arguments.os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(arguments, "CPU_QUOTA", tmp_path / "cpu.max")
    arguments.CPU_QUOTA.write_text(quota, encoding="ascii")
    assert usable_cores() == checked_jobs(None) == cores


def test_large_scores_lower_the_limit_on_deals():
    assert checked_deals(1e12, 99) == 10**12
    with pytest.raises(BadInput, match="deals must be"):
        checked_deals(1e10, 11_000)
