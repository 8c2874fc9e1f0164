"""Chunks played by other processes: those of a Dask cluster, or of any `concurrent.futures.Executor`."""

import asyncio
import logging
import platform
import re
import time
from collections.abc import Collection, Generator, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from analyzer.analysis.simulation import playing
from analyzer.analysis.simulation.plan import Plan
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.names import PROGRAM
from analyzer.bots.registry import BotLike
from analyzer.common.chunks import Progress, Width, run_chunks
from analyzer.common.console import note
from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized, printable, quoted
from analyzer.common.version import VERSION

CONNECT_SECONDS = 4
POLL_SECONDS = 1.0
ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})", re.ASCII)
STRETCH = 5  # longer chunks than a thread's, as each costs a scheduler some milliseconds
INSTALL = 'pip install ".[cluster]"'

NO_EXTRA = Phrase(
    "--scheduler needs Dask. In the project's folder, install it with: {command}",
    "--scheduler には Dask が必要です。プロジェクトのフォルダーで次のコマンドを実行してください: {command}",
)
BAD_ADDRESS = Phrase(
    "{address} is not a scheduler's address, such as tcp://127.0.0.1:8786",
    "{address} はスケジューラーのアドレスとして読めません（例: tcp://127.0.0.1:8786）",
)
UNREACHABLE = Phrase(
    "cannot reach a Dask scheduler at {address}: {cause}",
    "{address} の Dask スケジューラーに接続できません: {cause}",
)
REFUSED = Phrase("the connection was refused", "接続を拒否されました")
NO_ANSWER = Phrase("no answer in {seconds} seconds", "{seconds} 秒待っても応答がありません")
LOST = Phrase("the connection to the scheduler was lost", "スケジューラーとの接続が切れました")
WAITING = Phrase(
    "The cluster has no workers: waiting for one. Start it with: dask worker {address}",
    "クラスターにワーカーがないため、待機しています。次のコマンドで起動できます: dask worker {address}",
)
NO_PROGRAMS = Phrase(
    "an outside program (cmd:) is never run on a cluster or an executor; run it on this computer",
    "外部プログラム（cmd:）は、クラスターや executor では実行しません。このコンピューターで実行してください",
)
NOT_AN_EXECUTOR = Phrase(
    "executor must be a concurrent.futures.Executor or a Dask Client, not {type}",
    "executor には concurrent.futures.Executor か Dask の Client を指定してください（{type} は使えません）",
)
OTHER_WORKER = Phrase(
    "a worker on {host} is refused, as it has other code or weights ({differences}). "
    "Install the same release and weights everywhere, and restart the workers",
    "{host} のワーカーはコードか重みが異なるため使えません（{differences}）。"
    "すべてのコンピューターに同じバージョンと重みを入れて、ワーカーを再起動してください",
)
DIFFERENCE = Phrase("{what}: {theirs} there, {ours} here", "{what}: ワーカーは {theirs}、こちらは {ours}")
WORKER_CANNOT = Phrase(
    "a worker on {host} cannot play: {cause}", "{host} のワーカーで実行できません: {cause}"
)
WORKER_FAILED = Phrase(
    "the workers failed ({cause}). Each of them, and the scheduler, needs this release of ninety-nine-sim",
    "ワーカーでの実行に失敗しました（{cause}）。"
    "ワーカーとスケジューラーにも同じバージョンの ninety-nine-sim が必要です",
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
        except CancelledError as error:
            raise Failure(LOST()) from error
        except Exception as error:
            raise Failure(WORKER_FAILED(cause=_first_line(error))) from error


def play_on_worker(
    plan: Plan, seating: Seating, kinds: Collection[str], first: int, size: int
) -> playing.Chunk:
    """Checks the worker at every chunk, since one may join at any time."""
    try:
        lineup = make_lineup(*seating)
    except BadInput as error:
        raise Failure(WORKER_CANNOT(host=platform.node(), cause=error)) from None
    with lineup:
        theirs = replace(plan, version=VERSION, code=playing.CODE, weights=lineup.weights)
        if differences := plan.differences(theirs, DIFFERENCE):
            raise Failure(OTHER_WORKER(host=platform.node(), differences="; ".join(differences)))
        return playing.play_chunk(plan, lineup, kinds, first, size)


@contextmanager
def hired(executor: Any, jobs: int, seating: Seating, plan: Plan) -> Iterator[Workers]:
    """`executor` is an executor, a Dask client, or the address of a scheduler."""
    if any(name and name.startswith(f"{PROGRAM}:") for name in (*plan.bots, plan.holder, plan.defenders)):
        raise BadInput(NO_PROGRAMS())
    if isinstance(executor, Executor):
        yield Workers(executor, jobs, seating)
    elif isinstance(executor, str):
        with _connected(_checked_address(executor)) as client, hired(client, jobs, seating, plan) as workers:
            yield workers
    elif hasattr(executor, "get_executor"):
        yield Workers(executor.get_executor(pure=False), _Threads(executor), seating)
    else:
        raise BadInput(NOT_AN_EXECUTOR(type=type(executor).__name__))


class _Threads:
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
            raise Failure(LOST()) from error


def _checked_address(typed: str) -> str:
    """Dask would fill in whatever is missing, and so might reach some other scheduler."""
    address = normalized(typed)
    found = ADDRESS.fullmatch(address)
    if not found or not 0 < int(found["port"]) < 2**16:
        raise BadInput(BAD_ADDRESS(address=quoted(typed)))
    return address


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise BadInput(NO_EXTRA(command=INSTALL)) from None
    with _quiet("distributed"), _quiet("tornado"):
        try:
            with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
                thread.submit(asyncio.run, _greet(distributed, address)).result()
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # whatever answered, if anything did, it was no scheduler
            raise Failure(UNREACHABLE(address=printable(address), cause=_why_unreachable(error))) from error
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)


async def _greet(distributed: Any, address: str) -> None:
    """A client would wait for ever on a port that is open but is no scheduler's, such as the dashboard's."""
    security = distributed.Security().get_connection_args("client")
    connecting = distributed.comm.connect(address, CONNECT_SECONDS, **security)
    (await asyncio.wait_for(connecting, CONNECT_SECONDS + 1)).abort()


def _why_unreachable(error: BaseException) -> str:
    """Dask reports a timeout whatever went wrong; the reason is at the end of the chain."""
    while isinstance(error.__cause__, Exception):
        error = error.__cause__
    reason = getattr(error, "real_error", None) or error
    if isinstance(reason, ConnectionRefusedError):
        return REFUSED()
    silent = isinstance(reason, TimeoutError) or not str(reason)
    return NO_ANSWER(seconds=CONNECT_SECONDS) if silent else _first_line(reason)


def _first_line(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".splitlines()[0])


@contextmanager
def _quiet(name: str) -> Iterator[None]:
    """Dask logs a traceback for each fault that we go on to name."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)
