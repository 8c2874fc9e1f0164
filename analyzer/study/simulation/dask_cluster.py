"""Playing a run's chunks on a Dask cluster, or on any `concurrent.futures.Executor`.

Dask does the bookkeeping: it retries the chunks of a worker that dies, and warns of mismatched versions.
"""

import asyncio
import logging
import platform
import re
from collections.abc import Collection, Generator, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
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
ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})", re.ASCII)
STRETCH = 5  # longer chunks than a thread's, as each costs a scheduler some milliseconds
# These log a traceback for each fault that we go on to name.
NOISY_LOGGERS = ("distributed.client", "distributed.batched", "tornado.application")
INSTALL = 'pip install ".[cluster]"'

UNREACHABLE = Phrase("cannot reach a Dask scheduler at {address}: {cause}")
WAITING = Phrase("The cluster has no workers: waiting for one. Start it with: dask worker {address}")
NOT_AN_EXECUTOR = Phrase("executor must be a concurrent.futures.Executor or a Dask Client, not {type}")
OTHER_WORKER = Phrase(
    "a worker on {host} is refused, as it has other code or weights ({differences}). "
    "Install the same release and weights everywhere, and restart the workers"
)
DIFFERENCE = Phrase("{what}: {theirs} there, {ours} here")
WORK_FAILED = Phrase(
    "the work failed on the cluster ({cause}). See its logs, and check that every machine has enough memory "
    "and the same release, Python and Dask"
)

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
        except (CancelledError, OSError) as error:
            raise Failure(_("the connection to the scheduler was lost")) from error
        except Exception as error:
            raise Failure(WORK_FAILED(cause=_first_line(error))) from error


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
        if not executor.nthreads():
            note(WAITING(address=executor.scheduler.address))
        yield Workers(executor.get_executor(pure=False), partial(_threads_of, executor), seating)
    else:
        raise BadInput(NOT_AN_EXECUTOR(type=type(executor).__name__))


def _threads_of(client: Any) -> int:
    """Count a cluster's threads, which come and go. A client drops its `scheduler` once that is gone."""
    return max(sum(client.nthreads().values()) if client.scheduler else 0, 1)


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
    with ExitStack() as stack:
        for name in NOISY_LOGGERS:
            stack.callback(logging.getLogger(name).setLevel, logging.getLogger(name).level)
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        try:
            with ThreadPoolExecutor(1) as thread:  # A notebook's own thread already runs an event loop.
                thread.submit(asyncio.run, _greet(distributed, address)).result()
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            is_silent = isinstance(error, TimeoutError)
            cause = (
                _("no answer in {seconds} seconds", seconds=CONNECT_SECONDS)
                if is_silent
                else _first_line(error)
            )
            raise Failure(UNREACHABLE(address=printable(address), cause=cause)) from error
        try:
            yield client
        finally:
            with suppress(OSError, CancelledError, asyncio.CancelledError):
                client.close(timeout=CONNECT_SECONDS)


async def _greet(distributed: Any, address: str) -> None:
    """A client would wait for ever on an open port that is not a scheduler's, so try it with a time limit."""
    security = distributed.Security().get_connection_args("client")
    async with asyncio.timeout(CONNECT_SECONDS):
        (await distributed.comm.connect(address, 2 * CONNECT_SECONDS, **security)).abort()


def _first_line(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".splitlines()[0])
