"""Work split into chunks, run on threads or on any executor, and handed back in order.

Only a few chunks are in flight at once. So memory is flat, and what is finished has no gaps.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from itertools import islice
from typing import TypeAlias, TypeVar

from analyzer.common.arguments import checked_jobs
from analyzer.common.language import in_current_language

Result = TypeVar("Result")
Progress: TypeAlias = Callable[[int, int], None]  # told how much is done, and of what total
Width: TypeAlias = Callable[[], int]  # how many chunks an executor can run at once, just now
Span: TypeAlias = tuple[int, int]  # a chunk's first item and its size

IN_FLIGHT = 2  # chunks a job: one running, and one ready for it to take up
WAKE_SECONDS = 0.2  # on Windows, Ctrl-C cannot interrupt a wait that has no timeout


def run_chunks(
    work: Callable[[int, int], Result],
    total: int,
    chunk_size: int,
    *,
    jobs: int | Width | None = None,
    first: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Generator[Result, None, None]:
    """Yields `work(start, size)` for the chunks that cover items `first` to `total` - 1.

    With an `executor`, `jobs` is how many chunks it can run at once. Closing the generator drops the rest.
    """
    width = jobs if callable(jobs) else _fixed_width(checked_jobs(jobs))
    starts = range(first, total, chunk_size)
    spans = ((start, min(chunk_size, total - start)) for start in starts)
    with ExitStack() as stack:
        if executor is None and min(width(), len(starts)) > 1:
            executor = ThreadPoolExecutor(width())
            stack.callback(executor.shutdown, wait=False)
        if executor is None:
            results = (work(*span) for span in spans)
        else:
            results = stack.enter_context(
                closing(_in_order(executor, in_current_language(work), spans, width))
            )
        if progress:
            progress(first, total)
        for start, result in zip(starts, results, strict=True):
            yield result
            if progress:
                progress(min(start + chunk_size, total), total)


def _fixed_width(jobs: int) -> Width:
    return lambda: jobs


def _in_order(
    executor: Executor, work: Callable[[int, int], Result], spans: Iterator[Span], width: Width
) -> Generator[Result, None, None]:
    pending: deque[Future[Result]] = deque()
    try:
        while True:
            room = max(IN_FLIGHT * width() - len(pending), 0)
            pending.extend(executor.submit(work, *span) for span in islice(spans, room))
            if not pending:
                return
            if pending[0].done() or wait([pending[0]], WAKE_SECONDS).done:
                yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
