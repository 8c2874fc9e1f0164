"""Playing a run's chunks on a Dask cluster, or on any `concurrent.futures.Executor`."""

import asyncio
import logging
import platform
import re
import socket
import time
from collections.abc import Collection, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pickle import UnpicklingError
from typing import Any

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.names import PROGRAM
from analyzer.bots.registry import BotLike
from analyzer.common.chunks import Progress, Width, run_chunks
from analyzer.common.console import note
from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, printable, quoted
from analyzer.common.version import VERSION
from analyzer.study.simulation import playing
from analyzer.study.simulation.plan import Plan

CONNECT_SECONDS = 4
POLL_SECONDS = 1.0
ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})", re.ASCII)
STRETCH = 5  # longer chunks than a thread's, as each costs a scheduler some milliseconds
COMPARED_VERSIONS = {"python": 2, "dask": 3, "distributed": 3}  # how many parts of each must agree
INSTALL = 'pip install ".[cluster]"'

UNREACHABLE = Phrase("cannot reach a Dask scheduler at {address}: {cause}")
LOST = Phrase("the connection to the scheduler was lost")
WAITING = Phrase("The cluster has no workers: waiting for one. Start it with: dask worker {address}")
NOT_AN_EXECUTOR = Phrase("executor must be a concurrent.futures.Executor or a Dask Client, not {type}")
OTHER_WORKER = Phrase(
    "a worker on {host} is refused, as it has other code or weights ({differences}). "
    "Install the same release and weights everywhere, and restart the workers"
)
DIFFERENCE = Phrase("{what}: {theirs} there, {ours} here", context="on a worker")
WORKER_FAILED = Phrase("the work failed on a worker: {cause}")
NOT_INSTALLED = Phrase(
    "the workers cannot load their work ({cause}). "
    "Each of them, and the scheduler, needs this release of ninety-nine-sim"
)
WORKERS_DIED = Phrase(
    "{count} worker died while playing the same deals, most recently {address}. "
    "A worker may have been killed or run out of memory: see its log",
    "{count} workers died while playing the same deals, most recently {address}. "
    "A worker may have been killed or run out of memory: see its log",
)
OTHER_DASK = Phrase(
    "the scheduler at {address} has other versions than this computer ({differences}), and the two could not "
    "work together. Install the same versions everywhere, and restart the cluster"
)
VERSIONS = Phrase("{what}: {theirs} there, {ours} here", context="on the scheduler")

Seating = tuple[Any, BotLike | None, BotLike | None]  # what `make_lineup` was given


@dataclass(frozen=True)
class Workers:
    executor: Executor
    jobs: int | Width
    seating: Seating

    def play(
        self,
        plan: Plan,
        lineup: Lineup,
        progress: Progress | None,
        kinds: Collection[str],
        first: int,
        end: int,
    ) -> Generator[playing.Chunk, None, None]:
        # A plain function of a module: a pickled kernel would lose its cache.
        work = partial(play_on_worker, plan, self.seating, kinds)
        size = playing.chunk_size(lineup, kinds, STRETCH)
        try:
            yield from run_chunks(
                work, end, size, jobs=self.jobs, first=first, executor=self.executor, progress=progress
            )
        except (BadInput, Failure):
            raise
        except CancelledError as error:
            raise _ConnectionLost(LOST()) from error
        except Exception as error:
            raise Failure(_why_work_failed(error)) from error


class _ConnectionLost(Failure):
    pass


def _why_work_failed(error: Exception) -> str:
    if worker := getattr(error, "last_worker", None):  # Dask's KilledWorker; Dask may not be installed
        return WORKERS_DIED(
            count=getattr(error, "allowed_failures", 0) + 1, address=printable(worker.address)
        )
    if isinstance(error, BrokenExecutor):
        return _("a worker of the executor died. It may have been killed or run out of memory")
    cannot_load = isinstance(error, ImportError | UnpicklingError) or re.search(
        "deserializ|Can't get attribute", str(error)
    )
    return (NOT_INSTALLED if cannot_load else WORKER_FAILED)(cause=_first_line(error))


def play_on_worker(
    plan: Plan, seating: Seating, kinds: Collection[str], first: int, size: int
) -> playing.Chunk:
    """Play one chunk. The worker's code and weights are checked every time, as workers come and go."""
    try:
        lineup = make_lineup(*seating)
    except BadInput as error:
        raise Failure(
            _("a worker on {host} cannot play: {cause}", host=platform.node(), cause=error)
        ) from None
    with lineup:
        theirs = replace(plan, version=VERSION, code=playing.CODE, weights=lineup.weights)
        if differences := plan.differences(theirs, DIFFERENCE):
            raise Failure(OTHER_WORKER(host=platform.node(), differences="; ".join(differences)))
        return playing.play_chunk(plan, lineup, kinds, first, size)


@contextmanager
def open_workers(executor: Any, jobs: int, seating: Seating, plan: Plan) -> Iterator[Workers]:
    """Prepare to play on `executor`: an executor, a Dask client, or the address of a scheduler."""
    if any(name and name.startswith(f"{PROGRAM}:") for name in (*plan.bots, plan.holder, plan.defenders)):
        raise BadInput(
            _("an outside program (cmd:) is never run on a cluster or an executor; run it on this computer")
        )
    if isinstance(executor, Executor):
        yield Workers(executor, jobs, seating)
    elif isinstance(executor, str):
        with (
            _connected(_checked_address(executor)) as client,
            open_workers(client, jobs, seating, plan) as workers,
        ):
            yield workers
    elif hasattr(executor, "get_executor"):
        yield Workers(executor.get_executor(pure=False), _ThreadCounter(executor), seating)
    else:
        raise BadInput(NOT_AN_EXECUTOR(type=type(executor).__name__))


class _ThreadCounter:
    """Counts a cluster's threads as workers come and go, and says so when there are none."""

    def __init__(self, client: Any) -> None:
        self.client, self.count, self.due = client, -1, 0.0

    def __call__(self) -> int:
        if time.monotonic() >= self.due:
            before, self.count = self.count, self._ask()
            self.due = time.monotonic() + POLL_SECONDS
            if before and not self.count:
                note(WAITING(address=self.client.scheduler.address))
        return max(self.count, 1)

    def _ask(self) -> int:
        try:
            return sum(self.client.nthreads().values())
        except (OSError, AttributeError) as error:  # a client drops its `scheduler` once that is gone
            raise _ConnectionLost(LOST()) from error


def _checked_address(typed: str) -> str:
    """Require a host and a port. Dask would fill in what is missing, and might reach another scheduler."""
    address = normalized(typed)
    found = ADDRESS.fullmatch(address)
    if not found or not 0 < int(found["port"]) < 2**16:
        raise BadInput(
            _("{address} is not a scheduler's address, such as tcp://127.0.0.1:8786", address=quoted(typed))
        )
    return address


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise BadInput(
            _("--scheduler needs Dask. In the project's folder, install it with: {command}", command=INSTALL)
        ) from None

    class Client(distributed.Client):
        def __del__(self) -> None:
            """Do nothing: closing a client that failed to start would hang, and then print a traceback."""

    with _dask_logs_hidden():
        mismatch = None
        try:
            with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
                versions = thread.submit(asyncio.run, _scheduler_versions(distributed, address)).result()
            mismatch = _version_mismatch(versions, distributed.versions.get_versions()["packages"], address)
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            unreachable = UNREACHABLE(address=printable(address), cause=_why_unreachable(error, address))
            raise Failure(mismatch or unreachable) from error
        try:
            yield client
        except _ConnectionLost as error:
            raise Failure(f"{error}: {mismatch}" if mismatch else str(error)) from error
        finally:
            with suppress(OSError, CancelledError, asyncio.CancelledError):
                client.close(timeout=CONNECT_SECONDS)


async def _scheduler_versions(distributed: Any, address: str) -> dict[str, str]:
    """Ask with a time limit. A client would wait for ever on an open port that is not a scheduler's."""
    security = distributed.Security().get_connection_args("client")
    async with asyncio.timeout(CONNECT_SECONDS + 1):
        connection = await distributed.comm.connect(address, CONNECT_SECONDS, **security)
        try:
            await connection.write({"op": "versions", "reply": True})
            return (await connection.read())["packages"]
        finally:
            connection.abort()


def _version_mismatch(theirs: dict[str, str], ours: dict[str, str], address: str) -> str | None:
    """Word the error to give if things go wrong. Versions that are close often work, so they are tried."""
    differences = []
    for package, parts in COMPARED_VERSIONS.items():
        there, here = (".".join(str(each.get(package)).split(".")[:parts]) for each in (theirs, ours))
        if there != here:
            differences.append(VERSIONS(what=package, theirs=printable(there), ours=here))
    return OTHER_DASK(address=printable(address), differences="; ".join(differences)) if differences else None


def _why_unreachable(error: BaseException, address: str) -> str:
    """Dask reports a timeout whatever went wrong; the reason is at the end of the chain."""
    while isinstance(error.__cause__, Exception):
        error = error.__cause__
    reason = getattr(error, "real_error", None) or error
    silent = isinstance(reason, TimeoutError) or not str(reason)
    if isinstance(reason, ConnectionRefusedError) or (silent and _refuses_connections(address)):
        return _("the connection was refused")
    return _("no answer in {seconds} seconds", seconds=CONNECT_SECONDS) if silent else _first_line(reason)


def _refuses_connections(address: str) -> bool:
    """Try once more. Dask keeps only the error of its last try, which may have had no time left."""
    host, _, port = address.rpartition("://")[2].rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), POLL_SECONDS).close()
    except OSError as error:
        return isinstance(error, ConnectionRefusedError)
    return False


def _first_line(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".splitlines()[0])


@contextmanager
def _dask_logs_hidden() -> Iterator[None]:
    """Drop Dask's logs, which hold a traceback for each fault that we go on to name.

    Dask gives several of its loggers their own level and handler, so each is filtered. Every call has a
    filter of its own, so that runs on different threads may overlap.
    """

    def drop(_: logging.LogRecord) -> bool:
        return False

    names = [name for name in list(logging.root.manager.loggerDict) if re.match("distributed|tornado", name)]
    with ExitStack() as stack:
        for logger in map(logging.getLogger, names):
            logger.addFilter(drop)
            stack.callback(logger.removeFilter, drop)
        yield
