import pytest

from analyzer.common.language import speaking
from analyzer.common.numbers import (
    chance,
    percent,
    percent_with_reach,
    places_for,
    share_text,
    short_count,
    signed,
    with_error,
)
from analyzer.common.statistics import Estimate, Proved


@pytest.mark.parametrize(
    ("count", "english", "japanese"),
    [
        (9_999, "9,999", "9,999"),
        (12_345, "12k", "1.2万"),
        (99_800, "100k", "10万"),
        (999_800, "1M", "100万"),
        (27_500_000, "28M", "2750万"),
        (99_999_000, "100M", "1億"),
        (3 * 10**12, "3T", "3兆"),
    ],
)
def test_short_counts(count, english, japanese):
    assert short_count(count) == english
    with speaking("ja"):
        assert short_count(count) == japanese


def test_only_what_is_proved_is_0_or_100():
    rates = (Proved(0), 0, 0.0013, 0.006, 0.5724, 0.9987, 1, Proved(1))
    assert [percent(rate) for rate in rates] == ["0", "<0.1", "0.1", "0.6", "57.2", "99.9", ">99.9", "100"]
    assert [percent(rate, 0) for rate in rates] == ["0", "<1", "<1", "1", "57", ">99", ">99", "100"]
    assert [chance(rate) for rate in (*rates[:2], *rates[-2:])] == ["0%", "under 1%", "over 99%", "100%"]
    with speaking("ja"):
        assert [chance(rate) for rate in (0, 0.5, 1)] == ["1%未満", "50%", "99%超"]


def test_no_range_is_written_as_zero_or_beside_a_bound():
    errors = (0.5, 0.001, 0, float("nan"))
    assert [with_error(Estimate(2, se)) for se in errors] == ["2.0±1.0", "2.0±0.1", "2.0", "2.0"]
    cells = [percent_with_reach(rate, 0.012) for rate in (0.5, 0.999, 0, Proved(1))]
    assert cells == ["50.0±1.2", ">99", "<1", "100"]


def test_a_rare_share_keeps_a_figure():
    assert [share_text(part, 10**6) for part in (81_234, 412, 3)] == ["8.1%", "0.04%", "0.0003%"]


def test_signed_numbers():
    assert [signed(value) for value in (1.26, -0.01, -3, float("nan"))] == ["+1.3", "+0.0", "-3.0", ""]


def test_a_rare_rate_keeps_two_figures():
    rates = (0, 1 / 7258, 0.0076, 0.01, 0.5)
    assert [percent(rate, places_for(rate)) for rate in rates] == ["<0.1", "0.014", "0.76", "1.0", "50.0"]
