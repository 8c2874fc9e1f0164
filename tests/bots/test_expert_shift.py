import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from analyzer import BadInput
from analyzer.bots.expert_shift import (
    find_expert_shift,
    rate_name,
    read_expert_shift,
    shift_path,
    write_expert_shift,
)
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import TRUMPS

SAMPLE = Path(__file__).parents[1] / "samples" / "experts-format-1.json"
SAMPLE_2 = SAMPLE.with_name("experts-format-2.json")


@pytest.fixture
def shift():
    return read_expert_shift(SAMPLE)


def test_format_1_is_read_whole_and_its_counts_stand_for_the_rates(shift, tmp_path):
    write_expert_shift(tmp_path / "copy.json", shift)
    written = json.loads((tmp_path / "copy.json").read_text())
    assert written == json.loads(SAMPLE.read_text()) | {"format": 2, "rates": written["rates"]}
    assert list(shift.rates) == ["declare", "reveal"]
    assert shift.rates["reveal"].among_experts == pytest.approx((97 / 120, 0.036), abs=1e-3)
    assert shift.reveal.made_change.value == pytest.approx(-3 / 120)


def test_format_2_is_read_whole_and_written_back(tmp_path):
    shift = read_expert_shift(SAMPLE_2)
    write_expert_shift(tmp_path / "copy.json", shift)
    assert json.loads((tmp_path / "copy.json").read_text()) == json.loads(SAMPLE_2.read_text())
    assert shift.rates.keys() >= {rate_name(PASS), *(rate_name(DECLARE, trump) for trump in range(TRUMPS))}


def test_figures_belong_to_one_set_of_weights_and_to_plain_learned(shift, tmp_path):
    mine, other = tmp_path / "mine.npz", tmp_path / "other.npz"
    stored = replace(shift, weights="0123abcd")
    write_expert_shift(shift_path(mine), stored)
    assert find_expert_shift("0123abcd", f"learned:weights={mine}") == stored
    assert find_expert_shift("ffffffff", f"learned:weights={mine}") is None  # trained further since
    assert find_expert_shift("0123abcd", f"learned:weights={other}") is None
    for bot in ("learned", f"search:weights={mine}", "heuristic", "my_function"):
        assert find_expert_shift("0123abcd", bot) is None


def test_a_certain_bid_and_a_pass_lose_nothing_among_experts(shift):
    chances = np.array([0.0, 0.5, 1.0])
    evens = 1 / (1 + np.exp(-shift.reveal.log_odds_shift))
    assert shift.chance_among_experts(REVEAL, chances) == pytest.approx([0, evens, 1])
    assert shift.margin_change_among_experts(REVEAL, chances) == pytest.approx([0, -46.2929 / 4, 0])
    assert shift.chance_among_experts(PASS, 0.5) == 0.5
    assert shift.margin_change_among_experts(PASS, 0.5) == 0
    assert shift.of_call(DECLARE) is shift.declare


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 3', "newer release"),
        ('"format": 1', '"format": 2, "rates": [1]', "damaged"),
        ('"format": 1', '"format": 2, "rates": {"none": {"hands": 5}}', "damaged"),
        ('"hands": 300', '"hands": 0', "damaged"),
        ('"made": 209', '"made": "209"', "damaged"),
        ("4.5619", "1e999", "damaged"),
        ('"reveal"', '"other"', "damaged"),
        ("{", "[", "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(old, new, message, tmp_path):
    path = tmp_path / "mine.experts.json"
    path.write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(BadInput, match=f"mine.experts.json.*{message}"):
        read_expert_shift(path)
