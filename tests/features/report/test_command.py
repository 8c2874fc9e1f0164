import html
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from analyzer.features.report.figures.catalogue import FIGURES

KINDS = ("png", "svg", "csv")


def run(*words):
    return CliRunner().invoke(main, ["report", *map(str, words)])


def files_of(folder, name):
    return [(folder / "figures" / f"{name}.{kind}").read_bytes() for kind in KINDS]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    result = run("--out", folder, "--deals", 2000, "--seed", 4, "--jobs", 2, "--dpi", 60, "--lang", "en")
    assert result.exit_code == 0, result.output
    return folder


def test_the_page_shows_every_figure_and_needs_no_network(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<img src="figures/(.+?)\.svg', page)[0] == "declare-gain"
    links = set(re.findall(r'(?:src|href)="([^#].*?)"', page))
    assert links == {"crib-sheet.html", *(f"figures/{name}.{kind}" for name in FIGURES for kind in KINDS)}
    assert all((report / link).is_file() for link in links) and "http" not in page
    assert len(re.findall('class="verdict', page)) == 9


@pytest.mark.parametrize("name", ["reveal-gain-forced", "scores"])
def test_the_command_on_the_page_makes_the_same_files(report, tmp_path, monkeypatch, name):
    page = (report / "index.html").read_text(encoding="utf-8")
    command = html.unescape(re.search(f"<code>ninety-nine-sim report (--figure {name} .*?)</code>", page)[1])
    monkeypatch.chdir(tmp_path)
    assert run(*shlex.split(command), "--jobs", 1).exit_code == 0
    assert files_of(tmp_path / "my-figures", name) == files_of(report, name)


def test_saved_data_is_drawn_the_same(report, tmp_path):
    assert (
        run("--from", report, "--figure", "bids", "--out", tmp_path, "--dpi", 60, "--lang", "en").exit_code
        == 0
    )
    assert files_of(tmp_path, "bids") == files_of(report, "bids")


def test_an_edit_is_refused_before_any_deal_is_played(report, tmp_path):
    folder = Path(shutil.copytree(report, tmp_path / "copy"))
    (folder / "report.md").write_text("my article", encoding="utf-8")
    result = run("--out", folder, "--deals", "1e9", "--lang", "en")
    assert result.exit_code == 2 and "report.md has been edited" in result.output
    assert (folder / "report.md").read_text(encoding="utf-8") == "my article"


def test_a_lone_figure_is_not_mixed_into_a_report(report):
    result = run("--out", report, "--figure", "bids", "--deals", 10, "--lang", "en")
    assert result.exit_code == 2 and "holds a whole report" in result.output


def test_a_saved_run_gets_a_page_of_its_own_figures(tmp_path):
    from analyzer import simulate

    simulate(300, force="declare", seed=1, out=tmp_path)
    assert run("--from", tmp_path, "--out", tmp_path, "--dpi", 60).exit_code == 0
    assert {path.stem for path in (tmp_path / "figures").iterdir()} == {"declare-success-forced"}
    assert "declare-success-forced.png" in (tmp_path / "report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "words",
    [["--width", "wide"], ["--bot", "lerned"], ["--expert", "x"], ["--deals", "0"], ["--from", "nowhere"]],
)
def test_bad_flags_write_nothing(tmp_path, words):
    assert run("--out", tmp_path / "out", *words).exit_code == 2
    assert not (tmp_path / "out").exists()
