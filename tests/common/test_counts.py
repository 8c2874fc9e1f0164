import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.common.counts import parse_count
from analyzer.common.errors import BadInput


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1000000",
            "1e6",
            "1E+06",
            "0.1e7",
            "1_000_000",
            "1,000,000",
            "1 000 000",
            "1000k",
            "1M",
            "1 million",
        ),
        *("100万", "百万", "0.01億", "１，０００，０００", "　１ｅ６　", "+1000000", 1_000_000, 1e6),
    ],
)
def test_a_million(text):
    assert parse_count(text) == 1_000_000


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("2.5e5", 250_000),
        ("1億2000万", 120_000_000),
        ("3千5百万", 35_000_000),
        ("-5", -5),
        ("0", 0),
        ("9007199254740993", 2**53 + 1),
    ],
)
def test_other_counts_are_exact(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "not a count")
            for text in ("", "nan", "inf", "ten", "1,5", "1,00", "10⁶", "万万", "--5", "1e9999")
        ),
        ("1.5", "not a whole number"),
        ("1e-3", "not a whole number"),
        ("10.000", "10 or 10000"),
        ("1e400", "too large"),
        ("9" * 5000, "too large"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_count(text)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("0123456789.,_ e+-kM万億千１", max_size=12))
def test_any_text_is_a_count_or_a_refusal(text):
    try:
        assert isinstance(parse_count(text), int)
    except BadInput as refusal:
        assert text in str(refusal)
