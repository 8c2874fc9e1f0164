"""What only a process of its own can show: signals, limits, pipes and first starts."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from analyzer import simulate
from analyzer.engine.cache import CACHE_VARIABLE
from analyzer.study.simulation.run import open_run
from tests.tabletop import SAMPLES

COMMAND = [sys.executable, "-m", "analyzer", "--bot", "random", "--seed", "1", "--lang", "en"]
ENDLESS = ["--deals", "1e12"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(autouse=True)
def compiled(in_own_folder):
    simulate(1, bot="random")  # so that no process has to compile


@contextmanager
def started(*words, **how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
    with subprocess.Popen([*COMMAND, *words], **pipes | how) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_checkpoint(process, past=0):
    while not (Path("run/run.json").exists() and open_run("run").deals > past):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def assert_resumes_as_if_unbroken(**files):
    deals = open_run("run").deals + 1000
    whole = simulate(deals, bot="random", seed=1, **{kind: f"whole-{name}" for kind, name in files.items()})
    assert simulate(deals, bot="random", out="run", resume=True, **files) == whole
    assert all(Path(name).read_bytes() == Path(f"whole-{name}").read_bytes() for name in files.values())


@pytest.mark.slow
@posix
def test_ctrl_c_prints_what_is_finished():
    def heed_ctrl_c():  # a job in the background inherits the signal as ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started(*ENDLESS, "--out", "run", "--format", "json", preexec_fn=heed_ctrl_c) as process:
        wait_for_checkpoint(process)
        process.send_signal(signal.SIGINT)
        output, notes = process.communicate(timeout=60)
    result = json.loads(output)
    assert (process.returncode, result["complete"]) == (130, False)
    assert result["rows"] == simulate(result["deals"], bot="random", seed=1).rows == open_run("run").rows
    assert "--resume" in notes
    assert "Traceback" not in notes


@pytest.mark.slow
def test_a_run_killed_at_any_moment_is_resumed():
    moments, deals = random.Random(1), 0
    for _ in range(3):
        with started(*ENDLESS, "--out", "run", "--resume", "--record", "r", "--export-hands", "h") as process:
            wait_for_checkpoint(process, past=deals)
            time.sleep(moments.uniform(0, 0.1))
        deals = open_run("run").deals
    assert_resumes_as_if_unbroken(record="r", export_hands="h")


@pytest.mark.slow
@posix
def test_a_disk_that_fills_up_is_named_and_the_run_survives():
    def limit_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (6_000_000, 6_000_000))

    with started(*ENDLESS, "--out", "run", "--record", "r", preexec_fn=limit_files) as process:
        _, notes = process.communicate(timeout=60)
    assert process.returncode == 1
    assert notes.splitlines()[-1] == "Error: cannot write r: the file is larger than the system allows"
    assert Path("r").read_bytes().count(b"\n") == open_run("run").deals > 0
    assert_resumes_as_if_unbroken(record="r")


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    "flags", [["--deals", "1e4", "--format", "csv"], [*ENDLESS, "--record", "/dev/stdout"]]
)
def test_a_closed_pipe_ends_quietly(flags):
    with started(*flags) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_without_suit_symbols_gets_letters(encoding):
    with started("--deals", "1e4", env=os.environ | {"PYTHONIOENCODING": encoding}) as process:
        output, _ = process.communicate(timeout=60)
    assert process.returncode == 0
    assert "\n S " in output
    assert "?" not in output


@pytest.mark.slow
def test_two_first_starts_at_once_both_work_and_no_main_command_compiles_again(tmp_path):
    fresh = {"env": os.environ | {CACHE_VARIABLE: str(tmp_path / "cache")}}
    words = ["--deals", "1000", "--format", "json"]
    with started(*words, **fresh) as one, started(*words, **fresh) as other:
        firsts = [process.communicate(timeout=600) for process in (one, other)]
    with started(*words, **fresh) as later:
        output, notes = later.communicate(timeout=600)
    assert json.loads(output)["rows"] == simulate(1000, bot="random", seed=1).rows
    assert [first for first, _ in firsts] == [output, output]
    assert any(said.count("Compiling") == 1 for _, said in firsts)
    assert notes == ""
    for command in (
        ["simulate", "--deals", "10"],
        ["advise", "AQ9.J86.AQ976.A", "--trump", "H", "--seat", "1", "--samples", "100"],
        ["review", str(SAMPLES / "records-format-1.jsonl"), "--deal", "1", "--seat", "3", "--samples", "100"],
    ):
        ended = subprocess.run([sys.executable, "-m", "analyzer", *command], capture_output=True, **fresh)
        assert ended.returncode == 0
        assert b"Compiling" not in ended.stderr
