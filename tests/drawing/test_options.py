import pytest

from analyzer.common.errors import BadInput
from analyzer.drawing.options import figure_options


@pytest.mark.parametrize("typed", ["40%,80%", "40-80%", "40,80", "４０％〜８０％", "0.4 to 0.8", (0.4, 0.8)])
def test_a_scale_of_rates_is_read_however_it_is_typed(typed):
    assert figure_options(scale=typed).scale_for(rates=True) == (0.4, 0.8)


@pytest.mark.parametrize("typed", ["-10,-2", "−10〜−2", "-10--2", "-10 -2", [-10, -2]])
def test_a_scale_of_points_keeps_its_signs(typed):
    assert figure_options(scale=typed).scale_for(rates=False) == (-10, -2)


@pytest.mark.parametrize("typed", ["0-2,7", "0 1 2 7", "７、０〜２", [7, 0, 1, 2]])
def test_bids_are_listed_or_spanned(typed):
    assert figure_options(bids=typed).bids == (0, 1, 2, 7)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"scale": "80,40"}, "the lower first"),
        ({"scale": (0, float("inf"))}, "two numbers"),
        ({"reference": "half"}, "one number"),
        ({"bids": "3-10"}, "from 0 to 9"),
        ({"bids": "7-3"}, "from 0 to 9"),
        ({"bids": []}, "from 0 to 9"),
        ({"title": "x" * 201}, "at most 200"),
        ({"width": 0}, "width must be"),
        ({"height": float("nan")}, "height must be"),
        ({"width": 24, "height": 24, "dpi": 600}, "pixels"),
    ],
)
def test_a_bad_value_names_its_cause(given, cause):
    with pytest.raises(BadInput, match=cause):
        figure_options(**given)


def test_a_value_must_suit_the_unit_of_the_figure():
    with pytest.raises(BadInput, match="cannot be a percentage"):
        figure_options(reference="5%").reference_for(rates=False)
    with pytest.raises(BadInput, match="between 0% and 100%"):
        figure_options(scale="-10,10").scale_for(rates=True)


def test_a_misspelt_keyword_is_named():
    with pytest.raises(TypeError, match=r"titel.*title"):
        figure_options(titel="x")
