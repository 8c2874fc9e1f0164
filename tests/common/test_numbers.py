import pytest

from analyzer.common.language import speaking
from analyzer.common.numbers import percent, share_text, short_count, signed


@pytest.mark.parametrize(
    ("count", "english", "japanese"),
    [
        (9_999, "9,999", "9,999"),
        (12_345, "12k", "1.2万"),
        (99_800, "100k", "10万"),
        (999_800, "1.0M", "100万"),
        (27_500_000, "28M", "2750万"),
        (99_999_000, "100M", "1.0億"),
        (3 * 10**12, "3.0T", "3.0兆"),
    ],
)
def test_short_counts(count, english, japanese):
    assert short_count(count) == english
    with speaking("ja"):
        assert short_count(count) == japanese


def test_only_never_and_always_are_0_and_100():
    assert [percent(rate) for rate in (0, 1e-9, 0.5724, 0.99999, 1)] == [
        "0.0",
        "0.1",
        "57.2",
        "99.9",
        "100.0",
    ]


def test_a_whole_percentage_takes_a_decimal_place_next_to_0_and_100():
    rates = (0, 1e-9, 0.0013, 0.006, 0.994, 0.9987, 0.99999, 1)
    assert [percent(rate, 0) for rate in rates] == ["0", "0.1", "0.1", "1", "99", "99.9", "99.9", "100"]


def test_a_rare_share_keeps_a_figure():
    assert [share_text(part, 10**6) for part in (81_234, 412, 3)] == ["8.1%", "0.04%", "0.0003%"]


def test_signed_numbers():
    assert [signed(value) for value in (1.26, -0.01, -3, float("nan"))] == ["+1.3", "+0.0", "-3.0", ""]
