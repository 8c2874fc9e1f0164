"""What standard error shows while the user waits: a bar with the time left, and a word on compiling."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple

from rich.console import Console

from analyzer.common.chunks import Progress
from analyzer.common.console import note
from analyzer.common.language import Phrase, _
from analyzer.engine.cache import CACHE_VARIABLE, cache_folder
from analyzer.engine.jit import watching_cache_misses
from analyzer.engine.precompile import missing_steps, precompile

QUIET_SECONDS = 0.7  # a job shorter than this shows no bar
LOG_SECONDS = 10  # between lines, where standard error is a file or a pipe

DEALS = Phrase("deals")
PARTS = Phrase("parts compiled")
LEFT = Phrase("{done}, {time} left")
COMPILING_MORE = Phrase(
    "Compiling a part of the engine that has not been used here before. It is saved for later starts."
)
COMPILING_UNSAVED = Phrase(
    "Compiling the engine. No cache folder can be written, so this happens at every start: "
    "set {variable} to a folder of yours to avoid it."
)


@contextmanager
def compile_notice() -> Iterator[None]:
    """Say so if a kernel has to be compiled. The first of the main kernels has them all compiled at once."""
    first_miss = Lock()  # Taken by the first miss in any thread, and never released.

    def before_compiling(kernel: Any) -> None:
        if not first_miss.acquire(blocking=False):
            return
        if cache_folder() is None:
            note(COMPILING_UNSAVED(variable=CACHE_VARIABLE))
        elif kernel in missing_steps().values():
            note(_("Compiling the engine for this computer. It is saved, so later starts are quick."))
            with _meter(PARTS) as meter:
                precompile(meter)
        else:
            note(COMPILING_MORE())

    with watching_cache_misses(before_compiling):
        yield


class _Origin(NamedTuple):
    """Where a job stood when first heard of. The time left goes by the pace since then."""

    time: float
    done: int
    total: int


class _Meter:
    def __init__(self, unit: Phrase) -> None:
        self.unit = unit
        self.console = Console(stderr=True)
        self.bar: Any = None
        self.logged = time.monotonic()
        self.origin: _Origin | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self.origin is None or total != self.origin.total or done < self.origin.done:
            self.origin = _Origin(now, done, total)
        spent = now - self.origin.time
        text = _("{done:,} of {total:,} {unit}", done=done, total=total, unit=self.unit())
        if done > self.origin.done:
            text = LEFT(done=text, time=clock(spent * (total - done) / (done - self.origin.done)))
        is_slow = done < total and spent >= QUIET_SECONDS
        if self.bar:
            self.bar.update(self.bar.task_ids[0], completed=done, total=total, description=text)
        elif is_slow and self.console.is_interactive:
            self.bar = _new_bar(self.console)
            self.bar.add_task(text, completed=done, total=total)
            self.bar.start()
        elif is_slow and now - self.logged >= LOG_SECONDS:
            self.logged = now
            note(text)


def _new_bar(console: Console) -> Any:
    from rich import progress as bars  # a short command does without it

    return bars.Progress(
        bars.BarColumn(bar_width=24),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}"


@contextmanager
def progress_bar(unit: Phrase = DEALS) -> Iterator[Progress]:
    """Yield the `progress=` of a long job, inside `compile_notice`. The bar is erased at the end."""
    with _meter(unit) as meter, compile_notice():
        yield meter


@contextmanager
def _meter(unit: Phrase) -> Iterator[Progress]:
    meter = _Meter(unit)
    try:
        yield meter
    finally:
        if meter.bar:
            meter.bar.stop()
