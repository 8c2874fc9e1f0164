import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from analyzer import BadInput
from analyzer.bots.expert_shift import find_expert_shift, read_expert_shift, shift_path, write_expert_shift
from analyzer.game.auction import DECLARE, PASS, REVEAL

SAMPLE = Path(__file__).parents[1] / "samples" / "experts-format-1.json"


@pytest.fixture
def shift():
    return read_expert_shift(SAMPLE)


def test_format_1_is_read_whole_and_written_back(shift, tmp_path):
    write_expert_shift(tmp_path / "copy.json", shift)
    assert json.loads((tmp_path / "copy.json").read_text()) == json.loads(SAMPLE.read_text())
    assert shift.reveal.expert_made_rate.value == pytest.approx(97 / 120)
    assert shift.reveal.made_change.value == pytest.approx(-3 / 120)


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
        ('"format": 1', '"format": 2', "newer release"),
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
