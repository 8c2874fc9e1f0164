"""Work that is too slow for one request, done on background threads.

A page asks for its job by a key, so asking again finds the same job, or its result. A job runs only while
someone watches it: the work calls `Job.progress`, which raises `Cancelled` once nobody does.
"""

import logging
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from threading import Event, Lock, Thread
from typing import Any, Generic, NamedTuple, TypeVar

from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput, Failure, Interrupted
from analyzer.common.language import Phrase, in_current_language
from analyzer.web.refusals import Refusal, stopped

Result = TypeVar("Result")

PATIENCE = 5.0  # seconds that a job runs on after its page was last heard from
FIRST_WAIT_SECONDS = (
    0.15  # seconds that a request waits for its job, so that a quick answer needs no second request
)
MOST_KEPT = 100  # finished jobs

TOO_MANY = Phrase("{most} jobs of this kind are already running or waiting: try again when one has finished")


class LaneSize(NamedTuple):
    threads: int
    most_jobs: int  # running or waiting


class Lane(Enum):
    """Each lane has its own threads, so that a hint never waits for a simulation."""

    QUICK = LaneSize(threads=2, most_jobs=32)
    LONG = LaneSize(threads=2, most_jobs=6)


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

    def __init__(self, lane: Lane | None = None) -> None:
        self.id, self.lane = secrets.token_hex(8), lane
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


class Jobs:
    """All the jobs of one server. None starts until `warm_up` has compiled the engine."""

    def __init__(self, warm_up: Work[None]) -> None:
        self._pools = {lane: ThreadPoolExecutor(lane.value.threads) for lane in Lane}
        self._by_key: OrderedDict[Hashable, Job[Any]] = OrderedDict()  # the one used last is at the end
        self._lock, self._is_closed = Lock(), False
        self.warm_up: Job[None] = Job()
        # Compiling cannot be cancelled, and must not keep the server from ending.
        Thread(target=in_current_language(self.warm_up.run), args=[warm_up], daemon=True).start()

    def request(self, key: Hashable, work: Work[Result], lane: Lane = Lane.QUICK) -> Job[Result]:
        """Return the job with this key, starting it if need be. Raises `Refusal` if the lane is full."""
        with self._lock:
            job = self._by_key.get(key)
            if job is None or (job.was_cancelled and not job.was_stopped):
                job = self._by_key[key] = self._start(work, lane)
            self._by_key.move_to_end(key)
            job.watch()
        return job

    def for_page(self, key: Hashable, work: Work[Result], lane: Lane = Lane.QUICK) -> JobState[Result]:
        """As `request`, with a short wait. A job that failed is reported once, and then tried again."""
        job = self.request(key, work, lane)
        job.wait(FIRST_WAIT_SECONDS)
        state = job.state()
        if state.error:
            self.forget(job.id)
        return state

    def result_of(
        self,
        key: Hashable,
        work: Work[Result],
        lane: Lane = Lane.QUICK,
        has_gone: Callable[[], bool] = lambda: False,
    ) -> Result:
        """Wait for the job until the client has gone, and return its result or raise its error."""
        job = self.request(key, work, lane)
        while not job.wait(FIRST_WAIT_SECONDS):
            if self._is_closed or has_gone():
                raise stopped()
            job.watch()
        if job.error:
            self.forget(job.id)
        return job.outcome()

    def find(self, job_id: str) -> Job[Any] | None:
        with self._lock:
            return next((job for job in (self.warm_up, *self._by_key.values()) if job.id == job_id), None)

    def forget(self, job_id: str) -> None:
        """Drop a job that has ended, so that the next request for it starts afresh."""
        with self._lock:
            for key in [key for key, each in self._by_key.items() if each.id == job_id and each.has_ended]:
                del self._by_key[key]

    def forget_if_stopped(self, key: Hashable) -> None:
        with self._lock:
            if key in self._by_key and self._by_key[key].was_stopped:
                del self._by_key[key]

    def wait_until_warm(self) -> None:
        """Wait for the engine to be compiled. Raises `Refusal` if the server is stopped first."""
        while not self.warm_up.wait(FIRST_WAIT_SECONDS):
            if self._is_closed:
                raise stopped()

    def close(self) -> None:
        """Stop every job, and let go of the requests that wait for one."""
        with self._lock:
            self._is_closed = True
            for job in (self.warm_up, *self._by_key.values()):
                job.stop()
        for pool in self._pools.values():
            pool.shutdown(wait=False)

    def _start(self, work: Work[Result], lane: Lane) -> Job[Result]:
        if self._is_closed:
            raise stopped()
        jobs = self._by_key
        if sum(job.lane is lane and not job.has_ended for job in jobs.values()) >= lane.value.most_jobs:
            raise Refusal(TOO_MANY(most=lane.value.most_jobs), 429)
        for key in [key for key, job in jobs.items() if job.has_ended][:-MOST_KEPT]:
            del jobs[key]

        def when_warm(job: Job[Result]) -> Result:
            job.progress(0, 0)
            while not self.warm_up.wait(0.2):
                job.progress(0, 0)
            return work(job)

        job: Job[Result] = Job(lane)
        self._pools[lane].submit(in_current_language(job.run), when_warm)
        return job
