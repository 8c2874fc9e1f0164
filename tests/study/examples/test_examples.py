import csv
import json
import re
import shlex
from io import StringIO
from pathlib import Path

import pytest
from click.testing import CliRunner

import analyzer
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.cli.main import main
from analyzer.common.language import speaking
from analyzer.conditions.parsing import parse_condition
from analyzer.drawing.options import figure_options
from analyzer.game.names import card_codes, cards_text
from analyzer.study.examples.examples import ExampleSearch, find_examples
from analyzer.study.examples.figures import example_figures
from analyzer.study.simulation.run import make_plan
from tests.figure_checks import assert_legible, words_of
from tests.plain_hand import PlainHand
from tests.tabletop import DOCS

FLAGS = ["--seed", "5", "--bot", "heuristic", "--jobs", "1"]
PAGE = (DOCS / "examples.md").read_text(encoding="utf-8")


def run(*words, command="examples"):
    return CliRunner().invoke(main, [command, *words], env={"LC_ALL": "C"})


def records(*words):
    return [json.loads(line) for line in run(*words, "--format", "json").stdout.splitlines()]


def search_for(condition, bot="heuristic", is_quiz=False):
    lineup = make_lineup(bot)
    return find_examples(
        ExampleSearch(parse_condition(condition), make_plan(lineup, seed=5), 1, is_quiz), lineup, 9999, 1
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "fits"),
    [
        ("dealt: the joker and kept: a void", lambda h: h.joker in h.dealt and h.voids),
        ("declared and failed", lambda h: h.premium == "declare" and h.tricks != h.bid),
        ("a defender and leads a trump", lambda h: h.against and h.lead[:1] == h.trump),
    ],
)
def test_the_examples_are_the_first_deals_with_a_hand_that_fits(condition, fits):
    every = records("--count", "1200", *FLAGS)
    found = records(condition, "--count", "3", *FLAGS)
    assert all(fits(PlainHand(record, record["example_seat"] - 1)) for record in found)
    expected = [record["play"] for record in every if any(fits(PlainHand(record, seat)) for seat in range(3))]
    assert [record["play"] for record in found] == expected[:3]


def test_no_seat_is_favoured():
    assert [record["example_seat"] for record in records("--count", "6", *FLAGS)] == [1, 2, 3] * 2


def test_one_seed_gives_the_same_examples_however_the_work_is_split(monkeypatch):
    whole = run("dealt: 6 trumps", *FLAGS).stdout
    monkeypatch.setattr(Lineup, "chunk_size", 17)
    assert run("dealt: 6 trumps", *FLAGS, "--jobs", "3").stdout == whole


def test_the_records_replay_and_agree_with_the_sheet(tmp_path):
    path = str(tmp_path / "examples.jsonl")
    run("bid 2", "--format", "json", "--output", path, *FLAGS)
    assert run(path, command="replay").exit_code == 0
    rows = csv.DictReader(StringIO(run("bid 2", "--format", "csv", *FLAGS).stdout))
    for row, record in zip(rows, records("bid 2", *FLAGS), strict=True):
        seat = record["example_seat"] - 1
        assert (row["hand"].split(), int(row["points"])) == (record["hands"][seat], record["points"][seat])


@pytest.mark.parametrize("condition", ["dealt: 6 trumps", "dealt: 9 trumps"])
def test_too_few_examples_are_counted(condition):
    result = run(condition, "--count", "50", "--deals", "300", "--format", "json", *FLAGS)
    assert result.exit_code == 0
    assert f"{len(result.stdout.splitlines())} of the 50 asked for, in 300 deals" in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kept: 5 spades and 5 hearts"], "no hand can meet"),
        (["kept: no aces and kings"], "more than one way"),
        (["--count", "0"], "from 1 to 10,000"),
        (["--count", "101", "--figure", "a.png"], "from 1 to 100,"),
        (["--quiz"], "--figure"),
        (["--title", "Mine"], "--title says how to draw"),
        (["--figure", "a.jpg"], ".png or .svg"),
    ],
)
def test_bad_input_is_refused(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("whole_deal", [False, True])
def test_drawings_can_be_read_on_a_phone_and_show_the_joker(lang, whole_deal):
    search = search_for("dealt: the joker and a defender")
    with speaking(lang):
        ((_, figure),) = example_figures(search.found[0], search, figure_options(), whole_deal=whole_deal)
    assert_legible(figure, smallest=5)
    assert "J O K E R" in words_of(figure)


@pytest.mark.slow
def test_a_quiz_has_the_answer_of_advise_and_its_problem_does_not():
    search = search_for("dealt: 5 trumps", "learned", is_quiz=True)
    (example,) = search.found
    record, seat = example.record, example.seat
    trump = example.to_json()["trump"]
    advice = analyzer.advise(card_codes(record.hands[seat]), trump=trump, seat=seat + 1, jobs=1).to_json()[0]
    assert advice["options"][0]["bid_cards"] == card_codes(record.laid[seat])
    figures = dict(example_figures(example, search, figure_options(caption="A hint"), whole_deal=False))
    for words in (cards_text(record.laid[seat]), "A hint"):
        assert words in words_of(figures["answer"])
        assert words not in words_of(figures["problem"])


@pytest.mark.slow
def test_the_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^ninety-nine-sim examples (.*)", PAGE, re.MULTILINE):
        result = run(*shlex.split(line), "--seed", "1", "--jobs", "1")
        assert result.exit_code == 0, result.stderr
    quizzes = {f"quiz-{order}-{part}.png" for order in (1, 2) for part in ("problem", "answer")}
    assert {path.name for path in Path().iterdir()} == {"hand.png", "deal.svg", "nine.jsonl", *quizzes}
