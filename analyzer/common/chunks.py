"""Work that is split into chunks, run on threads or on any executor, and returned in order.

Only a few chunks are submitted at a time, so memory use is constant and the finished part has no gaps.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from contextvars import Context, copy_context
from itertools import islice
from typing import TypeAlias, TypeVar

from analyzer.common.arguments import checked_jobs
from analyzer.common.language import in_current_language

Result = TypeVar("Result")
Progress: TypeAlias = Callable[[int, int], None]  # called with the items done and the total
Width: TypeAlias = Callable[[], int]  # how many chunks an executor can run at once, at present
Span: TypeAlias = tuple[int, int]  # a chunk's first item and its size

IN_FLIGHT = 2  # chunks for each job: one running, and one ready for it to take up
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
    """Yield `work(start, size)` for the chunks that cover items `first` to `total` - 1.

    Without an `executor`, `jobs` is the number of threads. With one, it is how many chunks the executor can
    run at once, or a function that returns this. The work runs in the caller's language. Closing the
    generator cancels the chunks that have not started.
    """
    width = jobs if callable(jobs) else _fixed_width(checked_jobs(jobs))
    starts = range(first, total, chunk_size)
    spans = ((start, min(chunk_size, total - start)) for start in starts)
    with ExitStack() as stack:
        if executor is None and min(width(), len(starts)) > 1:
            executor = ThreadPoolExecutor(width(), initializer=_inherit, initargs=(copy_context(),))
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


def _inherit(context: Context) -> None:
    """Give a new thread the context variables of the thread that started the work."""
    for variable, value in context.items():
        variable.set(value)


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
