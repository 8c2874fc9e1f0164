import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer import BadInput, Failure, simulate
from analyzer.cli.main import main
from analyzer.study.simulation import checkpointing, saved_runs
from analyzer.study.simulation.run import open_run
from analyzer.study.simulation.saved_runs import load_checkpoint, locked_folder, save_checkpoint
from tests.tabletop import SAMPLES, stop_after

SAMPLE = SAMPLES / "run-format-1"
SETTINGS = {"bot": "random", "force": "declare", "seed": 7}


pytestmark = pytest.mark.usefixtures("in_own_folder")


def saved(deals=None, **changes):
    return simulate(deals, out="run", **SETTINGS | changes)


def resumed(deals=None, **changes):
    return saved(deals, resume=True, **changes)


def contents(*names):
    return [Path(name).read_bytes() for name in names]


def unbroken(deals):
    run = simulate(deals, record="whole.jsonl", export_hands="whole.csv", **SETTINGS)
    return run, contents("whole.jsonl", "whole.csv")


FILES = {"record": "deals.jsonl", "export_hands": "hands.csv"}


def test_the_stored_sample_still_opens():
    run = open_run(SAMPLE)
    totals = run.frame().groupby("premium")[["hands", "made_count"]].sum()
    assert (run.deals, run.seed, run.complete, run.plan.bots) == (3000, 99, True, ("random",) * 3)
    assert totals.to_dict("list") == {"hands": [3000, 6000], "made_count": [383, 719]}


def test_a_run_of_the_first_release_is_shown_under_its_own_version(capsys):
    shutil.copytree(SAMPLE, "run")
    before = contents("run/run.json")
    for deals in (None, 3000):
        assert resumed(deals, seed=None) == open_run(SAMPLE)
    assert "version 0.1.0" in capsys.readouterr().err
    for more in ({"deals": 3001}, FILES):
        with pytest.raises(BadInput, match="another engine made"):
            resumed(seed=None, **more)
    assert contents("run/run.json") == before
    assert open_run("run").rows[0]["hopeless_count"] is None


def test_other_flags_for_a_run_of_the_first_release_are_named_without_its_version():
    shutil.copytree(SAMPLE, "run")
    with pytest.raises(BadInput, match=r"differently:\n  --seed: \d+ then, 12345 now$"):
        resumed(None, seed=12345)


@pytest.mark.slow
def test_an_unfinished_run_of_another_release_is_printed_and_drawn():
    saved(50, bot="learned", force=None)
    checkpoint = load_checkpoint(Path("run"))
    older = replace(checkpoint.plan, version="0.0.9", weights="0ddba115")
    save_checkpoint(Path("run"), replace(checkpoint, plan=older, wanted=100))
    result = CliRunner().invoke(main, ["--out", "run", "--resume", "--lang", "en"])
    assert result.exit_code == 0
    assert "version 0.0.9; weights 0ddba115" in result.stdout
    assert "Unfinished" in result.stdout
    assert Path("run/declare.png").stat().st_size


def test_an_extended_run_equals_an_unbroken_one():
    Path(FILES["record"]).write_bytes(b"an older file of that name\n")
    saved(1000, **FILES)
    assert (resumed(2500, seed=None, **FILES), contents(*FILES.values())) == unbroken(2500)
    assert open_run("run") == unbroken(2500)[0]


def test_lines_past_the_checkpoint_are_dropped():
    saved(1000, **FILES)
    for name in FILES.values():
        with Path(name).open("ab") as file:
            file.write(b'{"format": 1, "tru' * 50_000)
    assert (resumed(1100, **FILES), contents(*FILES.values())) == unbroken(1100)


def test_files_that_were_left_out_or_lost_catch_up(capsys):
    saved(500, record=FILES["record"])
    resumed(900)
    assert "without --record" in capsys.readouterr().err
    assert (resumed(1200, **FILES), contents(*FILES.values())) == unbroken(1200)
    Path(FILES["record"]).unlink()
    assert (resumed(**FILES), contents(*FILES.values())) == unbroken(1200)


@pytest.mark.parametrize("change", [lambda data: data[:-1], lambda data: data.replace(b"SA", b"SK", 1)])
def test_a_changed_file_is_refused_and_left_alone(change):
    saved(100, **FILES)
    Path("deals.jsonl").write_bytes(change(Path("deals.jsonl").read_bytes()))
    before = contents("run/run.json", *FILES.values())
    with pytest.raises(BadInput, match=r"deals\.jsonl is not the file that this run wrote"):
        resumed(200, **FILES)
    assert contents("run/run.json", *FILES.values()) == before


def test_fewer_deals_than_are_done_discards_nothing(capsys):
    first = saved(1000, **FILES)
    before = contents("run/run.json", *FILES.values())
    assert resumed(10, **FILES) == first
    assert contents("run/run.json", *FILES.values()) == before
    assert "already has 1,000 deals" in capsys.readouterr().err


def test_resuming_goes_on_to_the_deals_first_wanted():
    with pytest.raises(KeyboardInterrupt):
        saved(120_000, progress=stop_after(1))
    assert not open_run("run").complete
    assert resumed(seed=None) == simulate(120_000, **SETTINGS)


def test_resuming_where_nothing_was_saved_starts_afresh(capsys):
    assert resumed(50) == simulate(50, **SETTINGS)
    assert "holds no run yet" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("changes", "difference"),
    [
        ({"seed": 8}, "--seed: 7 then, 8 now"),
        ({"bot": "heuristic"}, "--bot: random then, heuristic now"),
        ({"force": "reveal"}, "--force: declare then, reveal now"),
        ({"force": None, "premiums": False}, r"\(--no-premiums\): on then, off now"),
        ({"trump": "H"}, "--trump: none then, H now"),
        ({"holder": "heuristic"}, "--holder: none then, heuristic now"),
        ({"defenders": "heuristic"}, "--defenders: none then, heuristic now"),
    ],
)
def test_other_settings_are_refused_by_name(changes, difference):
    first = saved(50)
    with pytest.raises(BadInput, match=difference):
        resumed(100, **changes)
    assert open_run("run") == first


@pytest.mark.parametrize("name", ["weights", "version", "code"])
def test_a_run_of_another_release_is_refused_by_name(name):
    saved(50)
    checkpoint = load_checkpoint(Path("run"))
    save_checkpoint(Path("run"), replace(checkpoint, plan=replace(checkpoint.plan, **{name: "older"})))
    with pytest.raises(BadInput, match=f"{name}: older then"):
        resumed(100)


def test_a_folder_with_a_run_is_never_started_over():
    first = saved(50)
    with pytest.raises(BadInput, match="already holds a run of 50 deals"):
        saved(100)
    assert open_run("run") == first


def test_two_cannot_write_one_run():
    with locked_folder(Path("run")), pytest.raises(BadInput, match="another process is writing"):
        resumed(50)
    assert saved(50).complete


def rewritten(change):
    shutil.copytree(SAMPLE, "run")
    path = Path("run/run.json")
    path.write_bytes(change(path.read_bytes()))
    return path


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b'"deals":3000', b'"deals":3001'),
        lambda data: data.replace(b"0,0,0", b"0,1,0", 1),
        lambda data: b"[1, 2]",
        lambda data: b'{"format": "one"}',
        lambda data: b'{"format": NaN}',
        lambda data: b"[" * 100_000,
        lambda data: b"\xff\x00\xfe" * 99,
    ],
)
def test_a_damaged_run_is_refused_by_name_and_kept(damage):
    path = rewritten(damage)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=r"run\.json is damaged"):
        resumed(100)
    assert path.read_bytes() == before


def test_a_newer_format_is_refused():
    rewritten(lambda data: data.replace(b'"format":1', b'"format":99'))
    with pytest.raises(BadInput, match="newer release"):
        open_run("run")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_run_saved_again_by_an_editor_still_opens(encoding):
    rewritten(lambda data: json.dumps(json.loads(data), indent=1).replace("\n", "\r\n").encode(encoding))
    assert open_run("run") == open_run(SAMPLE)


def test_what_a_later_release_adds_is_passed_over():
    def add(data):
        stored = json.loads(data)
        del stored["checksum"]
        stored["tallies"]["ruffs"], stored["plan"]["rubber"] = {"shape": [1], "values": [4]}, "new"
        return json.dumps(stored | {"checksum": saved_runs._checksum(stored)}).encode("ascii")

    rewritten(add)
    assert open_run("run") == open_run(SAMPLE)


def failing_saves(monkeypatch, code, failing):
    """Makes the checkpoints with those numbers fail, and one fall due at every chunk."""
    replace_file, count = Path.replace, iter(range(1000))

    def flaky(path, target):
        if target.name == "run.json" and next(count) in failing:
            raise OSError(code, os.strerror(code))
        return replace_file(path, target)

    monkeypatch.setattr(Path, "replace", flaky)
    monkeypatch.setattr(checkpointing, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(checkpointing, "RETRY_SECONDS", 3600)


def test_a_full_disk_leaves_the_last_checkpoint(monkeypatch):
    with monkeypatch.context() as patch:
        failing_saves(patch, errno.ENOSPC, range(1, 1000))
        with pytest.raises(Failure, match="the disk is full"):
            saved(10_000, **FILES)
    assert 0 < open_run("run").deals < 10_000
    assert (resumed(**FILES), contents(*FILES.values())) == unbroken(10_000)


def test_a_file_held_open_for_a_moment_does_not_end_the_run(monkeypatch):
    failing_saves(monkeypatch, errno.EACCES, [0, 1])
    assert saved(10_000, **FILES) == open_run("run")
