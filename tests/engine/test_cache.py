"""The cache is tried on the dealing kernel, which compiles in about a second."""

import errno
import os

import numba
import pytest

from analyzer.engine import cache, dealing
from analyzer.engine.jit import kernel
from analyzer.game.cards import PACK

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    return tmp_path


def start_compiles():
    """Deals with a new copy of the kernel, as a new process would, and says whether it had to compile."""
    deal, batch = kernel(dealing._deal.py_func), dealing.blank_batch(1)
    deal(batch, 1, 0, dealing.ANY_TRUMP, dealing.NEW_PACK.copy())
    assert batch["hands"].sum() == PACK
    return bool(deal.stats.cache_misses)


def test_a_damaged_file_is_compiled_again_and_mended(folder):
    assert start_compiles()
    (path,) = folder.glob("*.kernel")
    whole = path.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:900] + bytes(8) + b"\xff" + whole[909:], b""):
        path.write_bytes(damaged)
        assert start_compiles()
        assert not start_compiles()


def test_a_new_kernel_can_call_one_that_came_from_the_cache():
    assert start_compiles()
    cached, batch, stock = kernel(dealing._deal.py_func), dealing.blank_batch(1), dealing.NEW_PACK.copy()
    kernel(lambda batch, stock, seed, trump: cached(batch, seed, seed, trump, stock))(batch, stock, 1, -1)
    assert cached.stats.cache_hits and not cached.stats.cache_misses
    assert batch["hands"].sum() == PACK


def test_a_full_disk_does_not_stop_a_run(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert start_compiles()
    assert [path.suffix for path in folder.iterdir() if path.suffix != ".lock"] == []


def test_a_cache_that_vanishes_or_is_blocked_does_not_stop_a_run(folder):
    folder.rmdir()
    folder.touch()
    assert start_compiles()


def test_another_processor_gets_another_folder(monkeypatch):
    names = {cache._folder_name()}
    for setting, value in (("CPU_NAME", "other"), ("CPU_FEATURES", "-avx2")):
        monkeypatch.setattr(numba.config, setting, value)
        names.add(cache._folder_name())
    assert len(names) == 3


@pytest.mark.parametrize(
    ("edited", "recompiles"),
    [("game.scoring", True), ("engine.policies.network", True), ("bots.training.self_play", False)],
)
def test_only_code_that_a_kernel_can_reach_recompiles_it(edited, recompiles, monkeypatch):
    before, read = cache.source_hash(["engine.playout"]), cache._source_of
    assert read(edited)
    monkeypatch.setattr(cache, "_source_of", lambda module: read(module) + "#" * (module == edited))
    assert (cache.source_hash(["engine.playout"]) != before) == recompiles
