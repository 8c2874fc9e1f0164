import errno
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from analyzer.cli import main as program
from analyzer.cli.destination import Output
from analyzer.cli.flags.options import SEAT, TRUMP, command, option
from analyzer.cli.flags.shared import output_options, seed_option
from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import Phrase, language
from analyzer.common.version import VERSION
from tests.tabletop import HAND, SAMPLES

SAMPLE = SAMPLES / "records-format-1.jsonl"
HELP = Phrase("Help.")


def run(*args, locale="C"):
    return CliRunner().invoke(program.main, args, env={"LC_ALL": locale})


def spawn(*args, encoding="utf-8", stdout=subprocess.PIPE, **variables):
    usual = {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": "", "LC_ALL": "C"}
    environment = os.environ | usual | variables
    words = [sys.executable, "-m", "analyzer", *args]
    return subprocess.run(words, stdout=stdout, stderr=subprocess.PIPE, env=environment)


@pytest.fixture
def echo(monkeypatch):
    """Every command becomes one that prints what it was given."""

    @command(HELP)
    @click.argument("cards", nargs=-1)
    @option("--trump", type=TRUMP, help=HELP)
    @option("--seat", type=SEAT, help=HELP)
    @seed_option()
    @output_options
    def echo(output, **values):
        name = click.get_current_context().info_name.split()[-1]
        output.write_json(values | {"format": output.format, "lang": language(), "command": name})

    monkeypatch.setattr(program, "load_command", lambda name: echo)
    return lambda *args, **settings: json.loads(run(*args, **settings).stdout)


def test_simulate_is_the_default(echo):
    assert [echo(*args)["command"] for args in ([], ["--seed", "1"], ["replay"])] == ["simulate"] * 2 + [
        "replay"
    ]


def test_the_language_may_come_anywhere_or_from_the_locale(echo):
    for args in (["--lang", "ja", "replay"], ["replay", "--lang=JA"], ["--lang=ja", "--seed", "1"]):
        assert echo(*args)["lang"] == "ja"
    assert echo(locale="ja_JP.UTF-8")["lang"] == "ja"
    assert echo("--lang", "en", locale="ja_JP.UTF-8")["lang"] == "en"


def test_full_width_values_and_spaces(echo):
    given = echo("replay　--seed　１０万　--format　ＣＳＶ", "--seat", "　２", "--trump", "ＮＴ")
    assert [given[name] for name in ("seed", "format", "seat", "trump")] == [100_000, "csv", 1, 4]


@pytest.mark.parametrize("cards", [["-.AK.Q.J"], ["--.AK.Q.J"], ["♠", "-", "♥AK"], ["♠", "--", "♥AK"]])
def test_a_void_is_not_a_flag(echo, cards):
    given = echo("replay", *cards, "--seed", "-1")
    assert ([card.strip() for card in given["cards"]], given["seed"]) == (cards, -1)


@pytest.mark.parametrize(
    ("args", "english", "japanese"),
    [
        (["repaly"], "Did you mean replay?", "replay のことですか"),
        (["replay"], "FILE is required", "FILE を指定してください"),
        (["replay", "a", "b"], "`b` was not expected", "余分な引数"),
        (["replay", "a", "--formt"], "Did you mean --format?", "--format のことですか"),
        (["replay", "a", "--format"], "--format needs a value", "値が必要です"),
        (["replay", "a", "--format", "xml"], "not one of table, json, csv", "から選んでください"),
        (["replay", "a", "--help=1"], "takes no value", "値は付けられません"),
        (["replay", "a", "--output", ""], "--output: the name is empty", "名前が空です"),
        (["replay", "absent"], "no such file", "ありません"),
    ],
)
def test_usage_errors_in_both_languages(args, english, japanese):
    for lang, cause in (("en", english), ("ja", japanese)):
        result = run("--lang", lang, *args)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (BadInput("no"), 2, "Error: no\n"),
        (Failure("broken"), 1, "Error: broken\n"),
        (OSError(errno.ENOSPC, "", "run"), 1, "Error: run: the disk is full\n"),
        (MemoryError(), 1, "Error: there is not enough memory\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_exit_statuses(monkeypatch, error, status, said):
    @command(HELP)
    def failing():
        raise error

    monkeypatch.setattr(program, "load_command", lambda name: failing)
    result = run()
    assert (result.exit_code, result.stderr) == (status, said)


def test_a_plain_kill_is_an_interruption(monkeypatch):
    @command(HELP)
    def killed():
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(program, "load_command", lambda name: killed)
    assert run().exit_code == 130
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


@pytest.mark.parametrize("name", program.COMMANDS)
def test_every_command_and_flag_has_help_in_both_languages(name):
    assert name in run("--help").stdout
    assert run("help", name).stdout.startswith(f"Usage: ninety-nine-sim {name}")
    japanese = run(name, "--help", "--lang", "ja").stdout
    entries = re.split(r"\n  (?=-)", japanese)
    assert all(re.search("[ぁ-ヿ]", entry) for entry in entries)


def test_help_loads_nothing_heavy():
    block = (
        "import sys; sys.modules.update(dict.fromkeys(['numba', 'numpy', 'pandas', 'matplotlib', 'rich']))"
    )
    words = [sys.executable, "-c", f"{block}; from analyzer.cli.main import main; main()", "--help"]
    assert subprocess.run(words, capture_output=True).stderr == b""


@pytest.mark.slow
def test_advice_from_a_warm_cache_sets_up_no_compiler():
    command = ["advise", "AQ9.J86.AQ976.A", "--trump", "H", "--seat", "1", "--samples", "20"]
    subprocess.run([sys.executable, "-m", "analyzer", *command], capture_output=True, check=True)
    block = "import sys; sys.modules.update(dict.fromkeys(['numba.np.linalg', 'pydantic', 'pandas']))"
    words = [sys.executable, "-c", f"{block}; from analyzer.cli.main import main; main()", *command]
    assert subprocess.run(words, capture_output=True).returncode == 0


def test_an_output_never_replaces_a_bots_weights(tmp_path):
    path = tmp_path / "mine.npz"
    path.write_bytes(b"weights")
    result = run("--bot", f"random,learned:weights={path},random", "--output", str(path))
    assert result.exit_code == 2
    assert "also uses that file" in result.stderr


def test_version():
    assert spawn("--version").stdout.decode().strip() == f"ninety-nine-sim {VERSION}"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "ascii"])
def test_a_console_without_suit_symbols_gets_letters(encoding):
    result = spawn("replay", SAMPLE, "--lang", "ja", encoding=encoding)
    assert result.returncode == 0
    assert re.search(r"1\W+H\W+North", result.stdout.decode(encoding))
    assert (b"has no Japanese" in result.stderr) == (encoding != "cp932")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = spawn("replay", SAMPLE, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize("words", [["chart"], ["compare", "revised"], ["examples", "bid 3", "--count=1"]])
def test_a_closed_pipe_does_not_cost_the_figure(words, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = spawn(*words, "--deals=300", "--jobs=1", "--figure", tmp_path / "x.png", stdout=writer)
    os.close(writer)
    assert result.returncode == 0
    assert list(tmp_path.glob("x*.png"))


class Unread(io.RawIOBase):
    """A pipe with no reader, as Windows reports it."""

    is_unread = True

    def writable(self):
        return True

    def fileno(self):
        return -1

    def write(self, content):
        if self.is_unread:
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(content)


def fail_elsewhere():
    raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(
    ("action", "ending"),
    [
        (lambda: print("little"), (0, "")),
        (lambda: print("much" * 10_000), (0, "")),
        (lambda: Output().write_table(["one", "two"]), (0, "")),
        (fail_elsewhere, (1, "Error: Invalid argument\n")),
    ],
)
def test_on_windows_only_standard_output_counts_as_a_closed_pipe(monkeypatch, capsys, action, ending):
    import_module("analyzer.cli.terminal.tables")  # so that rich knows the real system
    pipe = Unread()
    pipe.is_unread = action is not fail_elsewhere
    with monkeypatch.context() as windows, pytest.raises(SystemExit) as stop:
        windows.setattr(program, "load_command", lambda name: command(HELP)(action))
        windows.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(pipe), encoding="utf-8"))
        windows.setattr(os, "dup2", lambda null, _: (os.close(null), setattr(pipe, "is_unread", False)))
        windows.setattr(sys, "platform", "win32")
        program.main(["--lang", "en"])
    assert (stop.value.code, capsys.readouterr().err) == ending


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems' arguments are never ASCII")
def test_a_strict_ascii_locale_reads_suits_and_keeps_file_names(tmp_path):
    weights, answer = tmp_path / "重み.npz", tmp_path / "答え.json"
    shutil.copy(Path(program.__file__).parents[1] / "engine" / "policies" / "learned.npz", weights)
    question = ["advise", HAND, "--trump", "ハート", "--seat", "親", "--samples", "100", "--format", "json"]
    files = ["--bot", f"learned:weights={weights}", "--output", answer]
    result = spawn(*question, *files, encoding="", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert result.returncode == 0, result.stderr
    fields = json.loads(answer.read_bytes())
    assert (fields["hand"][:3], fields["trump"], fields["seat"]) == (["SA", "SQ", "S9"], "H", 3)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_once():
    with Path("/dev/full").open("wb") as full:
        result = spawn("replay", SAMPLE, "--format", "csv", stdout=full)
    assert (result.returncode, result.stderr) == (1, b"Error: the disk is full\n")


@pytest.mark.parametrize("name", ["advise", "play", "replay", "review", "solve"])
def test_a_command_that_reads_text_takes_an_encoding(name):
    refused = run(name, "file", "--encoding", "klingon")
    assert (refused.exit_code, "--encoding: `klingon` is not a known encoding" in refused.stderr) == (2, True)


def test_the_encoding_applies_to_the_file(tmp_path):
    deal = json.loads(SAMPLE.read_text(encoding="utf-8").splitlines()[0]) | {"names": ["Иван", "b", "c"]}
    (tmp_path / "deal").write_text(json.dumps(deal, ensure_ascii=False), encoding="cp1251")
    assert "Иван" in run("replay", str(tmp_path / "deal"), "--encoding", "Windows-1251").stdout


@pytest.mark.slow
def test_matplotlib_is_quiet_about_a_home_that_cannot_be_written(tmp_path):
    (tmp_path / "home").touch()
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    script = "from analyzer.cli.main import main\ntry: main(['--version'])\nfinally: import matplotlib"
    environment = os.environ | homes | {"MPLCONFIGDIR": ""}
    assert subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True).stderr == b""
