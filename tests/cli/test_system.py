import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer.bots.systems.basic import basic_system
from analyzer.cli.main import main

pytestmark = pytest.mark.usefixtures("in_own_folder")
SMALL = ("--deals", "100", "--seed", "1", "--jobs", "1")


def run(*words, status=0):
    result = CliRunner().invoke(main, words)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_printed_basic_strategy_is_priced_and_plays_as_basic_does(lang):
    run("system", "basic", "--print", "--lang", lang, "--output", "mine.txt")
    assert Path("mine.txt").read_text("utf-8") == basic_system(lang).text
    price = json.loads(run("system", "mine.txt", *SMALL, "--format", "json"))
    assert (
        price["margin"] == json.loads(run("duel", "basic", "learned", *SMALL, "--format", "json"))["margin"]
    )
    assert [(each["line"], each["text"]) for each in price["lines"]] == [
        line[:2] for line in basic_system(lang).lines
    ]
    assert {"used", "worth", "worth_se"} <= price["lines"][0].keys()


def test_the_table_the_sheet_and_the_figure():
    Path("mine.txt").write_text("bid trumps\nif bid 2, declare\nplay the highest winner\n")
    shown = run("system", "mine.txt", *SMALL, "--figure", "worth.svg", "--editable-text")
    assert shown.count("With the line: ") == 3
    assert "With the line: " not in run("system", "mine.txt", *SMALL, "--brief")
    assert "2. if bid 2, declare" in Path("worth.svg").read_text("utf-8")
    rows = csv.DictReader(io.StringIO(run("system", "mine.txt", *SMALL, "--format", "csv")))
    assert [row["line"] for row in rows] == ["1", "2", "3"]


def test_tuning_writes_a_new_file_and_never_the_one_that_it_reads():
    Path("mine.txt").write_text("bid 7\n")
    run("system", "mine.txt", *SMALL, "--tune", "mine.txt", status=2)
    run("duel", "system:file=mine.txt", "learned", *SMALL, "--output", "mine.txt", status=2)
    run("system", "mine.txt", "--deals", "1000", "--seed", "1", "--tune", "tuned.txt")
    assert Path("mine.txt").read_text() == "bid 7\n" > Path("tuned.txt").read_text()


def test_a_card_keeps_the_writers_text_as_text():
    Path("mine.txt").write_text("# <script>\nif aces < 2, pass\n")
    run("system", "mine.txt", "--card", "card.html")
    page = Path("card.html").read_text("utf-8")
    assert "<h2>&lt;script&gt;</h2>" in page
    assert "if aces &lt; 2, pass" in page


def test_a_mistake_stops_the_command():
    Path("mine.txt").write_text("bid 3\nplay the hihgest card\n")
    for words in (["system", "mine.txt"], ["simulate", "--bot", "system:file=mine.txt"]):
        assert "mine.txt, line 2: `hihgest`" in run(*words, status=2)
