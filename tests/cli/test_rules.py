"""`--rules`, through every command."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import analyzer
from analyzer.cli.main import main
from analyzer.coach.play.saved_matches import read_match
from analyzer.coach.practice.history import history_from_json
from analyzer.game.rules import Rules
from analyzer.game.scoring import Scoring
from analyzer.study.report.data_file import open_evidence
from analyzer.study.simulation.run import open_run
from tests.naive_game import JOKER, NaiveGame
from tests.tabletop import HAND, SAMPLES

HOUSE = 'base = "revised"\nexact = [10, 10, 10]\ndeclare = 200\n'
SCORING = {"trick": 1, "exact": [10, 10, 10], "declare": 200, "reveal": 60}
HOUSE_RULES = Rules("revised", scoring=Scoring(1, (10, 10, 10), 200, 60))
NO_POINTS = {"trick": 0, "exact": [0, 0, 0], "declare": 0, "reveal": 0}
SEEDED = ["--seed", "1", "--jobs", "1"]
ADVISE = ["advise", HAND, "--trump", "H", "--seat", "1", "--samples", "100"]
COMMANDS = {
    "simulate": ["--deals", "200", *SEEDED],
    "duel": ["duel", "heuristic", "random", "--deals", "50", *SEEDED],
    "match": ["match", "--matches", "20", *SEEDED],
    "chart": ["chart", "dealt: a void", "--deals", "300", *SEEDED],
    "examples": ["examples", "dealt: a void", "--count", "1", *SEEDED],
    "advise": ADVISE,
    "review": ["review", "--hand", *ADVISE[1:], "--bid-cards", "SQ S9 DA"],
    "quiz": ["quiz", "--answers", "--kind", "card", "--count", "1", "--samples", "150", *SEEDED],
}


@pytest.fixture(autouse=True)
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE, encoding="utf-8")


def run(*words, status=0, typed=None):
    result = CliRunner().invoke(main, [*words, "--lang", "en"], input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr if status else result.stdout


def json_lines(*words):
    return [json.loads(line) for line in run(*words, "--format", "json").splitlines()]


def naive_points(record, keys):
    """The naive game always has a turn-up, so for revised rules the joker is turned and the trump is set."""
    game = NaiveGame(record["hands"], record.get("turn_up", JOKER), record["premiums"], keys)
    game.trump = record["trump"]
    for seat, laid in enumerate(record["bid_cards"]):
        game.lay(seat, laid)
    for call in record["calls"]:
        game.call(call)
    for card in record["play"]:
        game.play(card)
    return game.points()


@pytest.mark.parametrize("seed", range(6))
def test_scores_under_random_rules_are_those_of_the_naive_game(seed):
    rng = np.random.default_rng(seed)
    trick, *exact, declare, reveal = rng.choice([0, 1, 50, 1000, *rng.integers(1001, size=8)], 6).tolist()
    keys = {"base": ["classic", "revised"][seed % 2], "trick": trick, "exact": exact}
    keys |= (
        {"declare": declare, "reveal": reveal} if seed else {"trick": 1000, "declare": 1000, "reveal": 1000}
    )
    Path("r.toml").write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    bot = ["learned", "heuristic,random,learned", [lambda view: None] * 3][seed % 3]
    force = [None, "declare", "reveal"][seed // 2]
    result = analyzer.simulate(
        300, bot=bot, rules="r.toml", force=force, record="d.jsonl", export_hands="h.csv", seed=seed
    )
    records = [json.loads(line) for line in Path("d.jsonl").read_text().splitlines()]
    points = [naive_points(record, keys) for record in records]
    assert [record["points"] for record in records] == points
    assert [line["points"] for line in json_lines("replay", "d.jsonl")] == points
    rows = list(csv.DictReader(io.StringIO(Path("h.csv").read_text(encoding="utf-8-sig"))))
    assert [int(row["points"]) for row in rows] == np.ravel(points).tolist()
    margins = 1.5 * np.array(points) - np.sum(points, axis=1, keepdims=True) / 2
    assert [float(row["margin"]) for row in rows] == margins.ravel().tolist()
    by_seat = result.frame().groupby("seat")
    assert by_seat["points_sum"].sum().tolist() == np.sum(points, axis=0).tolist()
    assert by_seat["margin_sum"].sum().tolist() == margins.sum(axis=0).tolist()
    spread = result.tallies["spread"].sum(axis=(0, 1))
    assert spread.tolist() == np.bincount(np.ravel(points), minlength=len(spread)).tolist()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_result_names_the_rules(command):
    words = [*COMMANDS[command], "--rules", "house.toml"]
    text = " ".join(run(*words).split())
    assert "revised rules" in text and "house scoring (exact bid 10/10/10, declare 200)" in text
    assert "Among experts: declares" not in text
    fields = json_lines(*words)[0]
    fields = fields.get("position", fields)
    assert (fields["rules"], fields["scoring"]) == ("revised", SCORING)
    row = next(csv.DictReader(io.StringIO(run(*words, "--format", "csv"))))
    assert row.get("rules") == "revised exact 10/10/10 declare 200" or '"declare": 200' in row["position"]


def test_a_record_keeps_its_own_scoring_and_the_flag_fills_in_the_rest():
    sample = str(SAMPLES / "records-format-1.jsonl")
    records = [json.loads(line) for line in Path(sample).read_text(encoding="utf-8").splitlines()]
    rescored = json_lines("replay", sample, "--rules", "house.toml")
    assert [line["points"] for line in rescored] == [naive_points(each, SCORING) for each in records]
    Path("own.json").write_text(json.dumps(records[0] | {"scoring": {"trick": 7}, "points": None}))
    [own] = json_lines("replay", "own.json", "--rules", "house.toml")
    assert own["points"] == naive_points(records[0], {"trick": 7})
    Path("own.json").write_text(json.dumps(records[0] | {"scoring": {"trick": 7}}))
    assert "the score is wrong" in run("replay", "own.json", status=2)


def test_pads_and_sheets_name_their_own_rules():
    Path("pad.txt").write_text(f"Rules: declare 5\nTrump: H\nSeat: 1\nHand: {HAND}\nBid cards: SQ S9 DA\n")
    assert (
        json_lines("review", "pad.txt", "--samples=100", "--rules=house.toml")[0]["scoring"]["declare"] == 5
    )
    Path("hands.csv").write_text(f"hand,trump,seat,rules\n{HAND},H,1,classic\n{HAND},H,1,\n")
    words = ["advise", "--file", "hands.csv", "--samples=100", "--top=1", "--rules=house.toml"]
    assert [line.get("scoring") for line in json_lines(*words)] == [None, SCORING]
    rows = csv.DictReader(io.StringIO(run(*words, "--format=csv")))
    assert [row["rules"] for row in rows] == ["classic", "revised exact 10/10/10 declare 200"]


def test_advice_ranks_by_the_real_points():
    strong = {"hand": "AKQJT.A76.76.A6", "trump": "S", "seat": 1, "samples": 400}
    paid, unpaid = (
        analyzer.advise(**strong, rules={"declare": n, "reveal": 0}).options[0] for n in (1000, 0)
    )
    assert (paid.call, unpaid.call) == ("declare", "pass") and paid.margin > 300 > 30 > unpaid.margin


def test_advice_never_calls_for_nothing():
    advice = analyzer.advise(HAND, trump="H", seat=1, samples=50, rules=NO_POINTS)
    assert advice.options[0].call == "pass"


def test_the_target_in_the_file_ends_the_match_for_advice():
    Path("to.toml").write_text("to = 120")
    assert json_lines(*ADVISE, "--rules", "to.toml", "--scores", "1,2,3")[0]["to"] == 120
    Path("pad.txt").write_text(f"Scores: 1, 2, 3\nTrump: H\nSeat: 1\nHand: {HAND}\nBid cards: SQ S9 DA\n")
    assert "game to 120" in run("review", "pad.txt", "--samples=100", "--rules=to.toml")


def test_a_frame_of_advice_names_the_rules():
    advice = analyzer.advise(HAND, trump="H", seat=1, samples=50, rules={"declare": 5})
    assert set(advice.frame()["rules"]) == {"classic declare 5"}


def test_outside_bots_are_told_the_rules():
    views = []
    analyzer.duel(views.append, "random", deals=2, rules="house.toml")
    assert views and all((view["rules"], view["scoring"]) == ("revised", SCORING) for view in views)


def test_a_saved_run_resumes_only_under_its_own_rules():
    analyzer.simulate(100, rules="house.toml", out="run", seed=1)
    whole = analyzer.simulate(300, rules="house.toml", seed=1)
    assert analyzer.simulate(300, rules="house.toml", out="run", resume=True).to_json() == whole.to_json()
    with pytest.raises(
        analyzer.BadInput, match="--rules: revised exact 10/10/10 declare 200 then, classic now"
    ):
        analyzer.simulate(400, out="run", resume=True)


def test_the_tables_behind_figures_name_the_rules():
    run("--deals=100", "--rules=house.toml", "--out=run")
    run("report", "--from", "run", "--figure", "bids", "--out", "drawn")
    for name in ("run/declare.csv", "drawn/figures/bids.csv"):
        rows = csv.DictReader(io.StringIO(Path(name).read_text(encoding="utf-8-sig")))
        assert {row["rules"] for row in rows} == {"revised exact 10/10/10 declare 200"}


@pytest.mark.slow
def test_every_part_of_a_report_that_stands_alone_names_the_rules():
    rules = "revised, first_trump D, declare 0"
    run("report", "--out=r", "--deals=17000", "--rules", rules, "--dpi=50", "--editable-text", *SEEDED)
    files = Path("r/figures").glob("*.svg")
    texts = {file.stem: " ".join(re.sub("<.*?>", " ", file.read_text("utf-8")).split()) for file in files}
    assert any(name.startswith("example") for name in texts)
    assert [name for name, text in texts.items() if "declare 0" not in text] == []
    article = Path("r/report.md").read_text("utf-8")
    assert "These games start with ♦" in article and "--first-trump D" in article
    assert article.count("A declare scores nothing") == 2


def test_stored_files_keep_their_rules():
    assert open_run(SAMPLES / "run-format-2").plan.rules == HOUSE_RULES
    assert open_evidence(SAMPLES / "report-format-3").plan.rules == HOUSE_RULES
    match = read_match(SAMPLES / "match-format-3.jsonl")
    assert {match.settings.rules.for_one_deal, *(deal.rules for deal in match.deals)} == {HOUSE_RULES}
    history = history_from_json(json.loads((SAMPLES / "practice-format-2.json").read_bytes()))
    assert [view.rules for view in history.drills] == [HOUSE_RULES]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["advise", HAND, "--seat", "1", "--rules", "revised"], "--trump NT)\n"),
        (["advise", HAND[:-1] + " joker", "--seat", "1", "--rules", "revised"], "there is no joker"),
        (["--rules", "revized"], "Did you mean revised"),
        (["--rules", "house.toml", "--output", "house.toml"], "house.toml"),
        (["advise", HAND, "--turn-up", "H7", "--rules", "revised"], "no card is turned up"),
        (
            ["report", "--out", "r", "--from", str(SAMPLES / "run-format-1"), "--rules", "revised"],
            "rules cannot",
        ),
    ],
)
def test_refusals(words, cause):
    assert cause in run(*words, status=2)
    assert Path("house.toml").read_text(encoding="utf-8") == HOUSE
