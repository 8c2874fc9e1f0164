"""A real Dask cluster on this computer: a scheduler, and workers in processes of their own."""

import logging
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import pytest

import analyzer
from analyzer import BadInput, Failure, simulate
from analyzer.bots import lineup
from analyzer.study.simulation import dask_cluster
from analyzer.study.simulation.run import make_plan, open_run

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SETTINGS = {"bot": "heuristic", "seed": 3}


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, closed_port()
        self.address = f"tcp://127.0.0.1:{self.port}"
        self.scheduler = self.start("scheduler", "--port", str(self.port))
        self.client = distributed.Client(self.address, timeout=60, set_as_default=False)

    def start(self, *words, code=None):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        environment = os.environ | ({"PYTHONPATH": str(code)} if code else {})
        process = subprocess.Popen(command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def add_worker(self, code=None):
        return self.start("worker", self.address, "--no-nanny", "--nthreads", "1", code=code)


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.setattr(lineup, "LARGEST_CHUNK", 200)
    with Cluster(tmp_path) as started, started.client:
        yield started


@pytest.mark.slow
def test_a_cluster_gives_the_same_totals_though_a_worker_is_killed(dask, tmp_path):
    victim, _ = dask.add_worker(), dask.add_worker()
    dask.client.wait_for_workers(2, timeout=60)

    def kill_midway(done, total):
        if done > total // 3:
            victim.kill()

    run = simulate(40_000, scheduler=dask.address, record=tmp_path / "far", progress=kill_midway, **SETTINGS)
    assert victim.poll() is not None
    assert run == simulate(40_000, record=tmp_path / "near", **SETTINGS)
    assert (tmp_path / "far").read_bytes() == (tmp_path / "near").read_bytes()
    assert simulate(3000, executor=dask.client, **SETTINGS) == simulate(3000, **SETTINGS)


@pytest.mark.slow
def test_an_empty_cluster_is_waited_for_and_a_dead_one_keeps_the_run(dask, tmp_path, monkeypatch):
    told, logged = [], []
    handler = logging.Handler()
    handler.emit = logged.append
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [handler])

    def add_a_worker(text):
        told.append(text)
        dask.add_worker()

    def kill_scheduler(done, _):
        if done:
            dask.scheduler.kill()

    dask.client.close()
    monkeypatch.setattr(dask_cluster, "note", add_a_worker)
    with pytest.raises(Failure, match="connection to the scheduler was lost"):
        simulate(10**9, scheduler=dask.address, out=tmp_path / "run", progress=kill_scheduler, **SETTINGS)
    assert told == [f"The cluster has no workers: waiting for one. Start it with: dask worker {dask.address}"]
    assert logged == []
    kept = open_run(tmp_path / "run")
    assert kept.tallies == simulate(kept.deals, **SETTINGS).tallies


@pytest.mark.slow
def test_a_worker_with_other_code_is_refused(dask, tmp_path):
    copy = shutil.copytree(Path(analyzer.__file__).parent, tmp_path / "other" / "analyzer")
    with (copy / "study" / "simulation" / "plan.py").open("a", encoding="utf-8") as source:
        source.write("# changed\n")
    dask.add_worker(code=copy.parent)
    with pytest.raises(Failure, match=r"is refused.*the engine's code: \w+ there"):
        simulate(100, scheduler=dask.address, **SETTINGS)


@pytest.mark.slow
def test_workers_that_keep_dying_end_the_run(dask):
    for _ in range(4):
        dask.add_worker()
    with pytest.raises(Failure, match=r"KilledWorker.*enough memory"):
        simulate(1, scheduler=dask.address, bot=lambda view: os._exit(1))


@pytest.mark.parametrize(
    "error", [ModuleNotFoundError("No module named 'analyzer'"), ZeroDivisionError("oops")]
)
def test_each_failure_of_a_worker_is_named(error, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(dask_cluster, "play_on_worker", fail)
    with ThreadPoolExecutor(1) as executor, pytest.raises(Failure, match=f"{type(error).__name__}: {error}"):
        simulate(10, executor=executor, **SETTINGS)


def test_a_worker_with_other_weights_is_refused():
    plan = replace(make_plan(lineup.make_lineup("learned"), seed=1), weights="newer")
    with pytest.raises(Failure, match=r"is refused.*weights: \w+ there, newer here"):
        dask_cluster.play_on_worker(plan, ("learned", None, None), (), 0, 10)


@pytest.mark.slow
def test_a_pool_of_processes_serves_as_an_executor():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert simulate(500, executor=pool, **SETTINGS) == simulate(500, **SETTINGS)


@pytest.mark.slow
def test_an_unreachable_scheduler_fails_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 0.5)
    with pytest.raises(Failure, match=r"cannot reach a Dask scheduler at 127.*no answer in"):
        simulate(100, scheduler=f"127.0.0.1:{closed_port()}", out=tmp_path, **SETTINGS)
    assert not (tmp_path / "run.json").exists()


@pytest.mark.slow
def test_a_port_that_never_answers_fails_with_the_cause(monkeypatch):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(Failure, match="no answer in"):
        simulate(100, scheduler=f"127.0.0.1:{server.getsockname()[1]}", **SETTINGS)


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "http://127.0.0.1:1"]
)
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(BadInput, match="is not a scheduler's address"):
        simulate(100, scheduler=address, **SETTINGS)


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r'folder.*pip install "\.\[cluster\]"'):
        simulate(100, scheduler=f"127.0.0.1:{closed_port()}", **SETTINGS)


@pytest.mark.parametrize("role", ["bot", "holder", "defenders"])
def test_outside_programs_never_run_on_workers(role):
    with ThreadPoolExecutor(1) as executor, pytest.raises(BadInput, match="never run on a cluster"):
        simulate(10, executor=executor, **{role: f'cmd:"{sys.executable}" -c pass'})
