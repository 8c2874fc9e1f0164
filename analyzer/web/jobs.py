"""Work that is too slow for one request, done on a background thread.

A job runs only while someone watches it: the work calls `Job.progress`, which raises `Cancelled` once nobody
does. That call is also where it lets other jobs have their turn.
"""

import logging
import secrets
import time
from collections.abc import Callable
from enum import Enum
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput, Failure, Interrupted
from analyzer.web.refusals import stopped

Result = TypeVar("Result")

PATIENCE = 5.0  # seconds that a job runs on after its page was last heard from


class LaneSize(NamedTuple):
    at_once: int
    most: int  # running or waiting, in a private app
    most_public: tuple[int, int, int]  # for a visitor, a network and everyone
    niceness: int


class Lane(Enum):
    """Each lane has turns of its own, so that a hint never waits for a simulation.

    On a busy processor, pages come before quick jobs, and those before long ones. Drawing keeps its priority,
    because it holds Python's lock, for which the pages would have to wait.
    """

    QUICK = LaneSize(2, 32, (8, 50, 150), niceness=5)
    LONG = LaneSize(2, 6, (6, 20, 60), niceness=12)
    DRAWING = LaneSize(1, 64, (12, 40, 120), niceness=0)


class Cancelled(KeyboardInterrupt):
    """Raised inside the work, which treats it as it would Ctrl-C."""


class JobState(NamedTuple, Generic[Result]):
    """A job at one moment, so that it cannot change while a page is being drawn."""

    id: str
    has_ended: bool
    revision: int
    done: int
    total: int
    result: Result | None
    error: Exception | None
    was_cancelled: bool


class Job(Generic[Result]):
    """One piece of work. While it runs, `result` may hold a first, rough answer."""

    def __init__(self, lane: Lane | None = None, accounts: tuple[str, ...] = ()) -> None:
        self.id, self.lane, self.accounts = secrets.token_hex(8), lane, accounts
        self.pause: Callable[[], None] | None = None  # lets another job run for a while
        self.done, self.total = 0, 0
        self.result: Result | None = None
        self.revision = 0  # goes up whenever the page should be drawn again
        self.error: Exception | None = None
        self.was_stopped = self.was_cancelled = False
        self._ended = Event()
        self.watch()

    @property
    def has_ended(self) -> bool:
        return self._ended.is_set()

    @property
    def is_complete(self) -> bool:
        return self.has_ended and not (self.error or self.was_cancelled)

    def state(self) -> JobState[Result]:
        ended, revision = self.has_ended, self.revision  # read first, so that the rest is no older
        return JobState(
            self.id, ended, revision, self.done, self.total, self.result, self.error, self.was_cancelled
        )

    def watch(self, seconds: float = PATIENCE) -> None:
        """Let the job run for this much longer."""
        self._deadline = time.monotonic() + seconds

    def stop(self) -> None:
        self.was_stopped = True

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def progress(self, done: int, total: int) -> None:
        """Record how far the work has got. Raises `Cancelled` if it is not wanted any more."""
        self.done, self.total = done, total
        self.check()
        if pause := self.pause:
            pause()

    def check(self) -> None:
        if self.was_stopped or (self.lane and time.monotonic() > self._deadline):
            self.was_cancelled = True
            raise Cancelled

    def preview(self, result: Result) -> None:
        """Give the page something to show until the work is finished."""
        self.result = result
        self.revision += 1

    def outcome(self) -> Result:
        """Return the result of a job that has ended, or raise what kept it from having one."""
        if self.error or self.result is None:
            raise self.error or stopped()
        return self.result

    def run(self, work: "Work[Result]") -> None:
        try:
            with collecting_notes():  # they are meant for a terminal
                self.result = work(self)
        except Interrupted as interrupted:
            self.result = interrupted.result
        except Cancelled:
            pass
        except Exception as error:
            if not (isinstance(error, BadInput | Failure | OSError) or self.was_stopped):
                logging.getLogger(__name__).exception("A job failed")
            self.error = error.with_traceback(None)
        finally:
            self.revision += 1
            self._ended.set()


Work = Callable[[Job[Result]], Result]
