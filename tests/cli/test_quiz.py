"""`quiz`, as a player and a program meet it."""

import csv
import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

import analyzer
from analyzer.bots.registry import make_bot
from analyzer.cli.main import main
from analyzer.coach.practice import history_file
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.coach.practice.problems import find_problem, grade_answer, is_right, is_worth_drilling
from analyzer.engine.rng import draw
from analyzer.game.auction import PASS
from analyzer.game.record_json import record_from_json
from analyzer.ranking.answers import answer_for
from analyzer.ranking.grading import Grade
from analyzer.ranking.ranker import Ranker
from tests.tabletop import ALL_TRUMPS, SAMPLES, VIEW

SAMPLE_COUNT = 300
RANKER = Ranker(samples=SAMPLE_COUNT, jobs=1)
BLUNDER = {"trump": "H", "seat": 1, "hands": [ALL_TRUMPS, None, None], "bid_cards": ["HA HK HQ", None, None]}


@pytest.fixture(autouse=True)
def own_data_folder(in_own_folder, monkeypatch):
    monkeypatch.setattr(history_file, "data_folder", lambda: Path("data"))


def run(*args, typed=""):
    words = ["quiz", "--samples", SAMPLE_COUNT, "--jobs", 1, *args]
    return CliRunner().invoke(main, list(map(str, words)), input=typed, env={"LC_ALL": "C"})


def json_lines(*args, typed=""):
    result = run(*args, "--format", "json", typed=typed)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def as_typed(choice):
    return " ".join(choice.get("bid_cards", [])) or choice.get("card") or choice["call"]


def blunder_file():
    Path("deal.json").write_text(json.dumps(BLUNDER), encoding="ascii")
    return "deal.json"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bid", "call", "card"])
def test_a_problem_is_clear_but_defeats_rules_of_thumb(kind):
    view = find_problem(kind, 1, 0, RANKER)
    assert view == view.seen_by(view.turn) == find_problem(kind, 1, 0, RANKER)
    tempting = grade_answer(view, make_bot("heuristic").choose(view, draw(1, 0)), RANKER)
    assert tempting.grade in (Grade.MISTAKE, Grade.BLUNDER)
    best = tempting.best.choice
    # The answer holds in fresh deals, so it was not picked by luck.
    assert is_right(
        grade_answer(view, best.laid if kind == "bid" else best, Ranker(samples=300, seed=9, jobs=1))
    )


@pytest.mark.slow
def test_the_answer_to_a_call_is_not_always_the_same():
    answers = {
        RANKER.rank(find_problem("call", 1, number, RANKER)).best.choice == PASS for number in range(6)
    }
    assert answers == {True, False}


@pytest.mark.slow
def test_the_answers_are_those_of_the_quiz_and_only_misses_come_back():
    flags = ["--seed", 1, "--count", 3]
    solved = json_lines(*flags, "--answers")
    assert [each["kind"] for each in solved] == ["bid", "call", "card"] and not Path("data").exists()
    choices = [solved[0]["best"], solved[1]["best"], solved[2]["candidates"][-1]]
    lines = json_lines(*flags, typed="".join(as_typed(choice) + "\n" for choice in choices))
    problems, results = lines[::2], lines[1::2]
    assert problems == [
        {name: each[name] for name in ("problem", "kind", "seed", "position")} for each in solved
    ]
    assert [each["right"] for each in results] == [True, True, False]
    assert results[2]["loss"] == choices[2]["cost"] and results[2]["best"] == solved[2]["best"]
    assert [each["position"] for each in json_lines("--mistakes", typed="skip\n")] == [solved[2]["position"]]
    rows = list(csv.DictReader(run("--history", "--format", "csv").stdout.splitlines()))
    assert [(row["kind"], row["right"]) for row in rows] == [("bid", "1"), ("call", "1"), ("card", "0")]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.slow
def test_nothing_is_shown_before_the_player_has_chosen(lang):
    result = run(blunder_file(), "--lang", lang, typed="hint\n\nsa sk sq\nha hk hq\n")
    before, after = result.stdout.rsplit("> ha hk hq", 1)
    assert "%" not in before and "♣8 ♣7 ♣6" not in before
    assert "%" in after and "♣8 ♣7 ♣6" in after
    assert max(map(cell_len, result.stdout.splitlines())) <= 80


@pytest.mark.slow
def test_a_reviewed_mistake_is_drilled_at_its_reviewed_cost_until_it_is_answered():
    _, missed = json_lines(blunder_file(), typed="HA HK HQ\n")
    reviewed = analyzer.review("deal.json", samples=SAMPLE_COUNT).to_json()["decisions"][0]
    assert (missed["grade"], missed["loss"]) == ("blunder", reviewed["loss"])
    assert [drill.misses for drill in HistoryFile().read().due(date.max)] == [2]
    assert "Right: lay ♣8 ♣7 ♣6" in run("--mistakes", typed="C876\n").stdout
    again = run("deal.json")
    assert (again.stdout, "(0 new)" in again.stderr, "comes back on" in again.stderr) == ("", True, True)


def test_a_mistake_after_a_forgotten_card_is_not_drilled():
    view = record_from_json(VIEW | {"play": ["Dx"]})
    blunder = replace(grade_answer(view, view.legal_choices()[-1], RANKER), grade=Grade.BLUNDER)
    remembered = replace(blunder, ranking=replace(blunder.ranking, view=record_from_json(VIEW)))
    assert (is_worth_drilling(blunder), is_worth_drilling(remembered)) == (False, True)


def test_a_program_is_told_of_a_bad_answer_and_asked_again():
    _, error, result = json_lines(blunder_file(), typed="SA SK SQ\nC876\n")
    assert "do not hold" in error["error"] and result["right"]


def test_a_history_that_cannot_be_saved_does_not_stop_the_quiz():
    Path("data").write_text("a file, where the folder should be", encoding="ascii")
    result = run("--kind", "call", "--count", 1, "--seed", 1, typed="pass\n")
    assert (result.exit_code, "not being saved" in result.stderr, "of 1 right" in result.stdout) == (
        0,
        True,
        True,
    )


def test_the_history_is_shown_from_the_folder_given():
    Path("mine").mkdir()
    Path("mine/practice.json").write_bytes((SAMPLES / "practice-format-1.json").read_bytes())
    assert "1 / 4" in run("--history", "--data", "mine").stdout
    assert "no mistakes to drill" in run("--history").stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--count", 0], "--count"),
        (["--kind", "lead"], "lead"),
        (["--kind", "call", "--no-premiums"], "no calls"),
        (["--format", "csv"], "need --answers"),
        (["--output", "quiz.txt"], "need --answers"),
        (["--seat", 2], "need a FILE"),
        (["--history", "--mistakes"], "asks no problems"),
        (["-"], "standard input"),
        (["missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_settings_are_refused(flags, cause):
    result = run(*flags)
    assert (result.exit_code, cause in result.stderr, list(Path().iterdir())) == (2, True, [])


@pytest.mark.slow
def test_no_answer_changes_against_experts():
    ranker = Ranker(jobs=1)  # the first position that is otherwise fit is a declare that experts defeat
    assert answer_for(ranker, find_problem("call", 5, 1, ranker)).changes == []
