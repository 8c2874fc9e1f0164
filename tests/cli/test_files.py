"""What every command does with the files that it is given."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from analyzer.coach.play.match_files import resume_match
from tests.cli.test_main import spawn
from tests.tabletop import HAND, SAMPLES

pytestmark = pytest.mark.usefixtures("in_own_folder")
MATCH, PAD, RECORDS = (
    str(SAMPLES / name) for name in ("match-format-2.jsonl", "score-pad.txt", "records-format-1.jsonl")
)
ADVISE = ["advise", HAND, "--trump", "H", "--seat", "1", "--samples", "100", "--jobs", "1"]
REVIEW = ["--deal", "2", "--samples", "100", "--jobs", "1"]


def run(*words):
    return CliRunner().invoke(main, ["--lang", "en", *words])


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["--deals", "10", "--record"], "m.jsonl"),
        (["--deals", "10", "--export-hands"], "m"),
        (["match", "--record"], "m.jsonl"),
        (["review", PAD, "--output"], "m.jsonl"),
        ([*ADVISE, "--plot"], "m.png"),
    ],
)
def test_no_output_replaces_a_saved_match(words, name):
    shutil.copy(MATCH, name)
    result = run(*words, name)
    assert (result.exit_code, Path(name).read_bytes()) == (2, Path(MATCH).read_bytes())
    assert f"{name} holds a saved match" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("format", ["table", "json", "csv"])
@pytest.mark.parametrize(
    "words",
    [
        ADVISE,
        ["review", PAD, *REVIEW],
        ["replay", RECORDS],
        ["--deals", "10", "--export-hands", "hands.csv"],
        ["examples", "kept: a void", "--deals", "20"],
        ["chart", "kept: a void", "--deals", "20"],
    ],
)
def test_an_earlier_result_is_written_over(words, format):
    for lang in ("en", "ja", "en"):
        assert run(*words, "--format", format, "--output", "result", "--lang", lang).exit_code == 0


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ([*ADVISE, "--output"], f"hand,trump\n{HAND},H\n"),
        (["--deals", "10", "--export-hands"], f"hand,trump\n{HAND},H\n"),
        (["system", "basic", "--print", "--output"], "bid trumps\n"),
        (["system", "basic", "--tune"], "bid trumps\n"),
        (["duel", "cmd:python 'my file' --fast", "random", "--output"], "print()\n"),
    ],
)
def test_no_output_replaces_what_a_user_wrote(words, text):
    Path("my file").write_text(text)
    result = run(*words, "my file")
    assert (result.exit_code, Path("my file").read_text()) == (2, text)
    assert "choose another name" in result.stderr


def test_the_ending_chooses_the_format_and_may_not_contradict_it():
    assert run("replay", RECORDS, "--output", "a.csv").exit_code == 0
    assert Path("a.csv").read_text(encoding="utf-8-sig").startswith("deal,trump,")
    for words in (["replay", RECORDS, "--format", "csv", "--output"], ["--export-hands"], ["--record"]):
        assert "hands.xlsx ends in .xlsx" in run(*words, "hands.xlsx").stderr


def test_replay_totals_one_player_under_one_name():
    deal = json.loads(Path(RECORDS).read_text(encoding="utf-8").splitlines()[0])
    names = (["Ann", "山田 太郎", "Cy"], ["ａｎｎ ", "山田太郎", "CY"])
    Path("club.json").write_text(json.dumps([deal | {"names": each} for each in names]))
    totals = [line.rsplit(maxsplit=3)[:2] for line in run("replay", "club.json").stdout.splitlines()[-3:]]
    assert totals == [[name, "2"] for name in names[0]]


def test_resume_passes_over_a_newer_file_that_is_no_match():
    shutil.copy(MATCH, "ninety-nine-1.jsonl")
    shutil.copy(RECORDS, "ninety-nine-1-deals.jsonl")
    Path("ninety-nine-2.jsonl").touch()
    assert resume_match().path == Path("ninety-nine-1.jsonl")


@pytest.mark.slow
def test_wildcards_are_expanded_where_the_shell_leaves_them():
    for name in ("a.txt", "b.txt"):
        shutil.copy(PAD, name)
    rows = csv.DictReader(run("review", "*.txt", *REVIEW, "--format", "csv").stdout.splitlines())
    assert {row["file"] for row in rows} == {"a.txt", "b.txt"}


@pytest.mark.slow
def test_only_the_rows_with_scores_are_ranked_by_the_chance_of_winning():
    Path("a.csv").write_text(f"hand,scores,to\n{HAND},,\n{HAND},10 80 45,100\n")
    words = ["advise", "--file", "a.csv", *ADVISE[2:], "--top", "1"]
    rows = csv.DictReader(run(*words, "--format", "csv").stdout.splitlines())
    assert [bool(row["win"]) for row in rows] == [False, True]
    assert run(*words).exit_code == 0


@pytest.mark.slow
def test_a_figure_is_drawn_under_jupyter_and_names_the_letters_that_it_lacks():
    backend = "module://matplotlib_inline.backend_inline"
    result = spawn(
        *ADVISE, "--plot", "a.png", "--title", "한국 ♠ 親 नम", MPLBACKEND=backend, encoding="utf-8"
    )
    first, last = result.stderr.decode().splitlines()
    assert (result.returncode, last) == (0, "The figure is in a.png.")
    assert "fonts lack `한국नम`" in first
