"""Work that holds the interpreter's lock, such as drawing, shared with helper processes."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def share_out(
    work: Callable[[Item], Result], items: Sequence[Item], helpers: int
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result. Helpers work from the last item, and this process from the first.

    So nobody waits for a helper to start, and this process does whatever they could not.
    """
    with ExitStack() as stack:
        futures: list[Future[Result]] = []
        if helpers:
            with suppress(OSError, NotImplementedError, BrokenExecutor):  # some systems start no processes
                pool = ProcessPoolExecutor(helpers, multiprocessing.get_context("spawn"), _follow_parent)
                stack.callback(pool.shutdown, cancel_futures=True)
                futures = [pool.submit(work, item) for item in reversed(items)]
        for item in items:
            future = futures.pop() if futures else None
            is_done_there = future and not future.cancel() and future.exception() is None
            yield item, future.result() if future and is_done_there else work(item)


def _follow_parent() -> None:
    """A helper leaves Ctrl-C to its parent, and ends if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
