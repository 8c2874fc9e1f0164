"""The READMEs' examples run, their sample is real, and every page's links lead somewhere."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from analyzer.cli.main import main

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
GUIDES = [README, ROOT / "README.ja.md", ROOT / "docs" / "install.md"]
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = sorted({*GUIDES, *DOCS, ROOT / "CHANGELOG.md"})

COMMAND = re.compile(r"(?:^|&& \.venv/bin/)ninety-nine-sim (.+)", re.MULTILINE)
FEW_DEALS = ["--deals", "2000"]
# Added after a command's own flags, which they override.
SCALED_DOWN = {
    "--deals": FEW_DEALS,
    "advise": ["--samples", "100"],
    "chart": FEW_DEALS,
    "web": ["--help"],  # It would serve for ever, and has tests of its own.
    "report": [*FEW_DEALS, "--figure", "declare-gain-chosen"],
}
# By a command's last word.
PROMISED_FILES = {
    "first-run": "first-run/declare.png",
    "void.png": "void.png",
    "card.html": "card.html",
    "report": "report/figures/declare-gain-chosen.png",
}


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page, *languages):
    return [token.content for token in parsed(page) if token.type == "fence" and token.info in languages]


def commands(page):
    return COMMAND.findall("".join(blocks(page, "sh", "powershell")))


def links(page):
    spans = (span for token in parsed(page) for span in token.children or ())
    return [link for span in spans if (link := span.attrGet("href") or span.attrGet("src"))]


def anchors(page):
    """As GitHub names them."""
    tokens = parsed(page)
    titles = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, page):
    parts = urlsplit(link)
    target = page.parent / unquote(parts.path) if parts.path else page
    return target.exists() and (not parts.fragment or unquote(parts.fragment) in anchors(target))


def run(words, page=README):
    locale = "ja_JP.UTF-8" if ".ja" in page.suffixes else "en_GB.UTF-8"
    result = CliRunner().invoke(main, words, input="quit\n", env={"LC_ALL": locale}, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_the_commands_run_and_write_what_is_promised(page):
    assert commands(page)
    for command in commands(page):
        words = shlex.split(command)
        printed = run([*words, *SCALED_DOWN.get(words[0], [])], page)
        if words[-1] in PROMISED_FILES:
            assert Path(PROMISED_FILES[words[-1]]).stat().st_size, command
        else:
            assert printed, command


@pytest.mark.slow
def test_the_python_example_runs(capsys):
    (example,) = blocks(README, "python")
    exec(example.replace("1_000_000", "2000"), {})
    assert "margin" in capsys.readouterr().out


@pytest.mark.slow
def test_the_sample_is_what_its_command_prints():
    (sample,) = blocks(README, "console")
    prompt, shown = sample.split("\n", 1)
    assert run(shlex.split(prompt.removeprefix("$ ninety-nine-sim "))) == shown


def test_ci_runs_the_readmes_test_command():
    (command,) = (block.strip() for block in blocks(README, "sh") if "pytest" in block)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    relative = (link for link in links(page) if not urlsplit(link).scheme)
    assert [link for link in relative if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS} <= set(links(README))


def test_nothing_installs_the_project_by_name():
    """It is not on PyPI, so the name would fetch nothing, or a stranger's package."""
    by_name = re.compile(r"\binstall [\"']?ninety-nine-sim")
    files = [*PAGES, *(ROOT / "analyzer").rglob("*.py"), *(ROOT / "scripts").glob("*.py")]
    assert [file for file in files if by_name.search(file.read_text(encoding="utf-8"))] == []
