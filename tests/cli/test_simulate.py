import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from analyzer import simulate
from analyzer.cli.main import main
from analyzer.common.files import csv_writing
from analyzer.study.simulation.pooling import ROW_FIELDS

QUICK = ["--deals", "2000", "--seed", "1"]


pytestmark = pytest.mark.usefixtures("in_own_folder")


def command(*words, lang="en"):
    return CliRunner().invoke(main, [*words, "--lang", lang], catch_exceptions=False)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_json_has_the_documented_shape():
    result = json.loads(
        command("simulate", *QUICK, "--bot", "random,heuristic,random", "--format", "json").stdout
    )
    assert result == {
        **{"version": result["version"], "weights": None, "seed": 1, "deals": 2000, "complete": True},
        **{"rules": "classic", "premiums": True, "trump": None, "bots": ["random", "heuristic", "random"]},
        **{"holder": None, "defenders": None, "force": None},
        "rows": simulate(2000, seed=1, bot=["random", "heuristic", "random"]).rows,
    }


def test_csv_prints_the_rows():
    rows = list(csv.reader(command(*QUICK, "--format", "csv").stdout.splitlines()))
    assert tuple(rows[0]) == ROW_FIELDS
    assert rows[1:] == [
        ["" if value is None else str(value) for value in row.values()] for row in simulate(2000, seed=1).rows
    ]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_default_output_fits_one_screen_and_says_whose_rates_they_are(lang):
    lines = command("--deals", "20000", lang=lang).stdout.splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert len(lines) <= 33
    assert "learned" in lines[-2]
    assert lines[-1].startswith({"en": "Among experts: declares", "ja": "エキスパートどうしの成功率"}[lang])


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--no-premiums"], "Among experts: --bot search"),
        (["--force", "reveal"], "one reveal forced a deal"),
        (["--trump", "♥"], "trump fixed: hearts"),
        (["--defenders", "random"], "learned (holder: learned, defenders: random)"),
        (["--bot", "random"], "Nobody declared or revealed."),
        (["--detail"], "Ordinary bids, by bid and trump"),
    ],
)
def test_the_table_says_what_was_played(flags, said):
    assert said in command(*QUICK, *flags).stdout


@pytest.mark.slow
def test_out_saves_the_run_with_its_heat_maps_and_other_files_may_go_beside_them():
    result = command(
        *QUICK, "--out", "new/run", "--record", "new/run/deals.jsonl", "--output", "new/run/a.txt"
    )
    maps = {f"{name}.{kind}" for name in ("ordinary", "declare", "reveal") for kind in ("png", "csv")}
    assert result.exit_code == 0
    assert {path.name for path in files()} - {"run.lock"} == {"run.json", "deals.jsonl", "a.txt", *maps}


def test_an_export_too_long_for_excel_is_noted(monkeypatch):
    monkeypatch.setattr(csv_writing, "EXCEL_ROWS", 6000)
    assert "6,001 rows" in command(*QUICK, "--export-hands", "hands.csv").stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--deals 0", "from 1 to"),
        ("--deals -5", "from 1 to"),
        ("--deals 1.5", "not a whole number"),
        ("--deals nan", "not a count"),
        ("--deals 1e13", "1,000,000,000,000"),
        ("--jobs 0", "jobs must be"),
        ("--seed -1", "seed must be"),
        ("--seed 1e19", "seed must be"),
        ("--bot wizard", "no bot called"),
        ("--bot random,random", "2 were named"),
        ("--holder wizard", "no bot called"),
        ("--trump X", "X"),
        ("--force pass", "declare, reveal"),
        ("--force declare --no-premiums", "--force cannot go with --no-premiums"),
        ("--defenders random --no-premiums", "--defenders cannot go with --no-premiums"),
        ("--resume", "--resume needs --out"),
        ("--out notes.txt", "it is a file"),
        ("--out notes.txt/run", "cannot save a run in"),
        ("--out held", "already holds a run"),
        ("--out held --resume --bot heuristic", "--bot: random then, heuristic now"),
        ("--out held --resume --output held/run.json", "holds a saved run"),
        ("--out held --resume --export-hands held/declare.csv", "one of the files that --out writes"),
        ("--out .", "a heat map would replace declare.png"),
        ("--record missing/deals.jsonl", "does not exist"),
        ("--record held", "it is a folder"),
        ("--record -", "need the name of a file"),
        ("--record notes.txt --export-hands notes.txt", "also uses that file"),
        ("--record notes.txt --output notes.txt", "also uses that file"),
        ("--record notes.txt --scheduler 127.0.0.1", "not a scheduler's address"),
    ],
)
def test_bad_input_is_refused_before_any_work_and_changes_nothing(flags, cause):
    simulate(10, bot="random", out="held")
    Path("notes.txt").write_bytes(b"mine")
    Path("declare.png").write_bytes(b"mine too")
    before = files()
    result = command("--deals", "1e12", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert files() == before
