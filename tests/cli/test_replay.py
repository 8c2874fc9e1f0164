import json
import sys
from subprocess import run

import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "records-format-1.jsonl"
DEALS = [json.loads(line) for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
SCORES = [
    {
        "tricks": [1, 5, 3],
        "bids": [4, 2, 1],
        "points": [61, 65, 3],
    },  # a missed reveal pays the others 60 each
    {"tricks": [0, 5, 4], "bids": [4, 2, 7], "points": [0, 5, 4]},
    {"tricks": [6, 1, 2], "bids": [9, 2, 4], "points": [36, 1, 32]},  # and a missed declare 30
]


def replay(content, *flags):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return CliRunner().invoke(main, ["--lang", "en", "replay", "-", *flags], input=text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_deals_are_scored_from_their_play(encoding):
    unscored = [deal | {"tricks": None, "points": None} for deal in DEALS]
    text = json.dumps(unscored, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    lines = replay(text.encode(encoding), "--format", "json").stdout.splitlines()
    assert [json.loads(line) for line in lines] == SCORES


def test_the_table_has_each_deal_and_the_totals():
    rows = [line.split() for line in replay(DEALS).stdout.splitlines()]
    assert ["南", "reveal", "1", "3", "3"] in rows
    assert ["seat", "1", "2", "0", "36"] in rows


def test_a_long_table_is_cut_but_its_totals_are_whole():
    table = replay([DEALS[0]] * 101).stdout
    assert table.count("reveal") == 100
    assert ["North", "101", "0", "6,161"] in [line.split() for line in table.splitlines()]


def test_names_stay_text(tmp_path):
    deal = DEALS[0] | {"names": ["=SUM(A1)", "[bold]x[/]:smile:", "\x1b[2J"]}
    table = replay(deal).stdout
    assert "[bold]x[/]:smile:" in table and "\\x1b[2J" in table
    replay(deal, "--format", "csv", "--output", str(tmp_path / "out.csv"))
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()
    assert lines[:2] == [
        "\ufeffdeal,trump,seat,name,premium,bid,tricks,points",
        "1,H,1,'=SUM(A1),none,4,1,61",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"play": [], "tricks": None, "points": None}, "not finished"),
        ({"seat": 1}, "one seat's view"),
        ({"bid_cards": None}, "every card must be known"),
        ({"points": [0, 0, 0]}, "the score is wrong"),
    ],
)
def test_a_bad_deal_stops_everything(change, cause):
    result = replay(f"{json.dumps(DEALS[0])}\n{json.dumps(DEALS[0] | change)}", "--format", "json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard input, line 2" in result.stderr and cause in result.stderr


def test_a_long_file_shows_progress(monkeypatch):
    monkeypatch.setattr("analyzer.game.replay.PROGRESS_STEP", 2)
    assert replay(DEALS).stderr == "2 deals checked so far\n"


def test_an_empty_file_is_refused():
    assert "holds no deal records" in replay("\n").stderr


def test_the_output_never_replaces_the_input(tmp_path):
    path = tmp_path / "deals.jsonl"
    path.write_bytes(SAMPLE.read_bytes())
    assert CliRunner().invoke(main, ["replay", str(path), "--output", str(path)]).exit_code == 2
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_replay_needs_no_numba():
    program = "import sys; sys.modules['numba'] = None; from analyzer.cli.main import main; main()"
    assert run([sys.executable, "-c", program, "replay", SAMPLE], capture_output=True).returncode == 0
