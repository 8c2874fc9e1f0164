"""What standard error shows while the user waits: a bar with the time left, and a word on compiling."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from numba.core import event
from rich import progress as bars
from rich.console import Console

from analyzer.common.chunks import Progress
from analyzer.common.console import note
from analyzer.common.language import Phrase
from analyzer.engine.cache import CACHE_VARIABLE, cache_folder

QUIET_SECONDS = 0.7  # a job shorter than this shows no bar
LOG_SECONDS = 10  # between lines, where standard error is a file or a pipe

DEALS = Phrase("deals", "ラウンド")
DONE = Phrase("{done:,} of {total:,} {unit}", "{done:,} / {total:,} {unit}")
LEFT = Phrase("{done}, {time} left", "{done}、残り {time}")
COMPILING = Phrase(
    "Compiling the engine for this computer. This happens once, and takes about half a minute.",
    "このコンピューター用にエンジンをコンパイルしています（初回のみ、30秒ほどかかります）。",
)
COMPILING_UNSAVED = Phrase(
    "Compiling the engine. No cache folder can be written, so this happens at every start: "
    "set {variable} to a folder of yours to avoid it.",
    "エンジンをコンパイルしています。キャッシュを保存できないため、起動のたびにコンパイルします。"
    "環境変数 {variable} に書き込めるフォルダーを指定すると避けられます。",
)


class _CompileNotice(event.Listener):
    said = False  # once a process, however many jobs it runs

    def on_start(self, _: event.Event) -> None:
        if not _CompileNotice.said:
            _CompileNotice.said = True
            note(COMPILING() if cache_folder() else COMPILING_UNSAVED(variable=CACHE_VARIABLE))

    def on_end(self, _: event.Event) -> None:
        pass


@contextmanager
def compile_notice() -> Iterator[None]:
    """Says so if a kernel has to be compiled, and nothing if all come from the cache."""
    with event.install_listener("numba:compile", _CompileNotice()):
        yield


class _Origin(NamedTuple):
    """Where a job stood when first heard of. The time left goes by the pace since then."""

    time: float
    done: int
    total: int


class _Meter:
    def __init__(self, unit: Phrase) -> None:
        self.unit = unit
        self.bar = bars.Progress(
            bars.BarColumn(bar_width=24),
            bars.TaskProgressColumn(),
            bars.TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self.task = self.bar.add_task("")
        self.logged = time.monotonic()
        self.origin: _Origin | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self.origin is None or total != self.origin.total or done < self.origin.done:
            self.origin = _Origin(now, done, total)
        spent = now - self.origin.time
        text = DONE(done=done, total=total, unit=self.unit())
        if done > self.origin.done:
            text = LEFT(done=text, time=clock(spent * (total - done) / (done - self.origin.done)))
        self.bar.update(self.task, completed=done, total=total, description=text)
        if done >= total or spent < QUIET_SECONDS:
            return
        if self.bar.console.is_interactive:
            self.bar.start()
        elif now - self.logged >= LOG_SECONDS:
            self.logged = now
            note(text)


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}"


@contextmanager
def progress_bar(unit: Phrase = DEALS) -> Iterator[Progress]:
    """Gives the `progress=` of a long job, and includes `compile_notice`. The bar leaves no trace."""
    meter = _Meter(unit)
    try:
        with compile_notice():
            yield meter
    finally:
        if meter.bar.live.is_started:
            meter.bar.stop()
