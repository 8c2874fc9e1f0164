import html
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from analyzer.study.report.figures.catalogue import FIGURES
from tests.tabletop import SAMPLES

KINDS = ("png", "svg", "csv")


def run(*words):
    return CliRunner().invoke(main, ["report", *map(str, words)])


def files_of(folder, name):
    return [(folder / "figures" / f"{name}.{kind}").read_bytes() for kind in KINDS]


SAMPLE = SAMPLES / "report-format-2"
TITLE = "$5 <b>& $6"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    flags = "--dpi", 50, "--bids", "0-7", "--title", TITLE, "--lang", "en"
    result = run("--out", folder, "--deals", 2000, "--seed", 4, "--jobs", 2, *flags)
    assert result.exit_code == 0, result.output
    return folder


def test_every_figure_is_written_and_the_page_has_the_writers_title_and_needs_no_network(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<img src="figures/(.+?)\.svg', page)[0] == "strategy-parts"
    assert "Appendix: classic or revised rules?" in page
    links = set(re.findall(r'(?:src|href)="([^#].*?)"', page))
    assert links >= {"crib-sheet.html", *(f"figures/bids.{kind}" for kind in KINDS)}
    assert all(all(files_of(report, name)) for name in FIGURES) and "match-length" not in page
    assert all((report / link).is_file() for link in links) and "http" not in page and "<script" not in page
    assert f"<h1>{html.escape(TITLE)}</h1>" in page


def test_the_command_on_the_page_makes_the_same_files(report, tmp_path, monkeypatch):
    page = (report / "index.html").read_text(encoding="utf-8")
    command = re.search("<code>ninety-nine-sim report (--from . --figure bids .*?)</code>", page)[1]
    monkeypatch.chdir(report)
    assert run(*shlex.split(html.unescape(command)), "--out", tmp_path).exit_code == 0
    assert files_of(tmp_path, "bids") == files_of(report, "bids")


def test_a_figure_measured_alone_is_the_same(report, tmp_path):
    flags = "--deals", 2000, "--seed", 4, "--dpi", 50, "--bids", "0-7", "--lang", "en"
    result = run("--figure", "reveal-gain-all", "--out", tmp_path, *flags)
    assert result.exit_code == 0
    assert files_of(tmp_path, "reveal-gain-all") == files_of(report, "reveal-gain-all")


def test_a_lone_figure_takes_the_writers_title_as_editable_text(tmp_path):
    assert (
        run(
            "--from", SAMPLE, "--figure", "bids", "--title", TITLE, "--editable-text", "--out", tmp_path
        ).exit_code
        == 0
    )
    assert f">{html.escape(TITLE)}</text>" in (tmp_path / "figures/bids.svg").read_text(encoding="utf-8")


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
    [
        ["--width", "wide"],
        ["--bot", "lerned"],
        ["--deals", "0"],
        ["--scale", "0,9"],
        ["--from", "nowhere"],
    ],
)
def test_bad_flags_write_nothing(tmp_path, words):
    assert run("--out", tmp_path / "out", *words).exit_code == 2
    assert not (tmp_path / "out").exists()
