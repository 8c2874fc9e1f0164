"""All the jobs of one server: whose they are, how many may run, and which answers are shared.

A page asks for its job by a key, so asking again finds the same job, or its result. Each visitor's jobs are
that visitor's alone, whatever their keys. Only the result for a `Shared` key is given to anyone who asks.
"""

import os
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from threading import Lock, Thread, get_ident
from typing import Any

from cachetools import LRUCache

from analyzer.common.language import Phrase, in_current_language
from analyzer.web.jobs import Cancelled, Job, JobState, Lane, Result, Work
from analyzer.web.quotas import Quota
from analyzer.web.refusals import Refusal, stopped
from analyzer.web.turns import Claim, Turns
from analyzer.web.visitors import Visitor

FIRST_WAIT_SECONDS = 0.15  # A request waits this long for its job, so a quick answer needs no second request.
TURN_SECONDS, FOLLOW_SECONDS = 0.1, 0.03
MOST_KEPT, MOST_KEPT_EACH = 200, 40  # jobs that have ended: in all, and of one visitor
MOST_SHARED = 200  # results

TOO_MANY = Phrase("{most} jobs of this kind are already running or waiting: try again when one has finished")


@dataclass(frozen=True)
class Shared:
    """The key of work that reads and writes nobody's data, and whose result follows from the key alone."""

    key: Hashable


class JobPool:
    """No job starts until `warm_up` has compiled the engine."""

    def __init__(self, warm_up: Work[None], quota: Quota) -> None:
        self._turns, self._quota = Turns(), quota
        self._jobs: OrderedDict[tuple[str, Hashable], Job[Any]] = OrderedDict()  # the last used at the end
        self._leaders: LRUCache[Shared, Job[Any]] = LRUCache(
            MOST_SHARED
        )  # the job that does the work for all
        self._lock, self.is_closed = Lock(), False
        self.warm_up: Job[None] = Job()
        # Compiling cannot be cancelled, and must not keep the server from ending.
        Thread(target=in_current_language(self.warm_up.run), args=[warm_up], daemon=True).start()

    def request(self, visitor: Visitor, key: Hashable, work: Work[Result], lane: Lane) -> Job[Result]:
        with self._lock:
            job = self._jobs.get(own := (visitor.name, key))
            if job is None or (job.was_cancelled and not (job.was_stopped or job.error)):
                job = self._jobs[own] = self._start(visitor, key, work, lane)
            self._jobs.move_to_end(own)
            job.watch()
        return job

    def jobs_of(self, visitor: Visitor) -> dict[Hashable, Job[Any]]:
        with self._lock:
            return {key: job for (name, key), job in self._jobs.items() if name == visitor.name}

    def forget(self, visitor: Visitor, key: Hashable, for_everyone: bool = False) -> None:
        with self._lock:
            self._jobs.pop((visitor.name, key), None)
            if for_everyone and isinstance(key, Shared):
                self._leaders.pop(key, None)

    def close(self) -> None:
        """Stop every job, and let go of the requests that wait for one."""
        with self._lock:
            self.is_closed = True
            for job in (self.warm_up, *self._jobs.values()):
                job.stop()

    def _start(self, visitor: Visitor, key: Hashable, work: Work[Result], lane: Lane) -> Job[Result]:
        if self.is_closed:
            raise stopped()
        self._drop_old(visitor)
        job: Job[Result] = Job(lane, visitor.accounts)
        leader = self._leaders.get(key) if isinstance(key, Shared) else None
        if leader and leader.is_complete:
            job.run(lambda _: leader.outcome())
            return job
        self._check_room(visitor, lane, only_follows=bool(leader and not leader.has_ended))

        def when_warm(job: Job[Result]) -> Result:
            while not self.warm_up.wait(FIRST_WAIT_SECONDS):
                job.progress(0, 0)
            while isinstance(key, Shared) and (leader := self._leader(key, job)) is not job:
                _follow(job, leader)
                if leader.is_complete:
                    return leader.outcome()
            return self._in_turns(visitor, job, work, lane)

        Thread(target=in_current_language(job.run), args=[when_warm]).start()
        return job

    def _drop_old(self, visitor: Visitor) -> None:
        ended = [own for own, job in self._jobs.items() if job.has_ended]
        for own in {*ended[:-MOST_KEPT], *[own for own in ended if own[0] == visitor.name][:-MOST_KEPT_EACH]}:
            del self._jobs[own]

    def _check_room(self, visitor: Visitor, lane: Lane, only_follows: bool) -> None:
        running = [job for job in self._jobs.values() if job.lane is lane and not job.has_ended]
        counts = [sum(account in job.accounts for job in running) for account in visitor.accounts]
        limits = list(zip(counts, lane.value.most_public, strict=False)) or [(len(running), lane.value.most)]
        for count, most in limits[-2:] if only_follows else limits:
            if count >= most:
                raise Refusal(TOO_MANY(most=most), 429)
        if not only_follows:
            self._quota.check(visitor)

    def _leader(self, key: Shared, job: Job[Result]) -> Job[Result]:
        """Return the job that answers this question, which is the one given if no other does."""
        with self._lock:
            leader = self._leaders.get(key)
            if leader is None or (leader.has_ended and not leader.is_complete):
                leader = self._leaders[key] = job
            return leader

    def _in_turns(self, visitor: Visitor, job: Job[Result], work: Work[Result], lane: Lane) -> Result:
        """Do the work, and let another job have a turn whenever this one reports its progress."""
        account, network, *_ = visitor.accounts or (job.id, job.id)  # an owner may have all the turns
        claim, thread = Claim(network, account, job.id, lane), get_ident()
        began: tuple[float, float] | None = None  # the turn, by the wall's clock and by the processor's

        def take() -> None:
            nonlocal began
            job.check()
            try:
                self._quota.check(visitor)
            except Refusal as refusal:  # the work ends as if it were stopped, and keeps what it has done
                job.error, job.was_cancelled = refusal.with_traceback(None), True
                raise Cancelled from None
            self._turns.take(claim, job.check)
            began = time.monotonic(), time.process_time()

        def give_back() -> None:
            nonlocal began
            if began is not None:
                # A job has threads of its own, so it is charged its share of the server's processor time.
                self._quota.charge(visitor, (time.process_time() - began[1]) / self._turns.running)
                self._turns.give_back(claim)
                began = None

        def pause() -> None:
            if get_ident() == thread and began is not None and time.monotonic() - began[0] > TURN_SECONDS:
                give_back()
                take()

        if sys.platform == "linux":  # Elsewhere the whole process would lose priority, not this thread.
            os.nice(lane.value.niceness)
        take()
        job.pause = pause
        try:
            return work(job)
        finally:
            job.pause = None
            give_back()


def _follow(job: Job[Result], leader: Job[Result]) -> None:
    """Show the leader's progress and its rough answers as this job's own, until the leader ends."""
    while not leader.wait(FOLLOW_SECONDS):
        job.progress(leader.done, leader.total)
        if leader.result is not None and leader.result is not job.result:
            job.preview(leader.result)


@dataclass(frozen=True)
class Jobs:
    """One visitor's jobs."""

    pool: JobPool
    visitor: Visitor

    @property
    def warm_up(self) -> Job[None]:
        return self.pool.warm_up

    def request(self, key: Hashable, work: Work[Result], lane: Lane = Lane.QUICK) -> Job[Result]:
        """Return the job with this key, starting it if need be. Raises `Refusal` past a limit."""
        return self.pool.request(self.visitor, key, work, lane)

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
            if self.pool.is_closed or has_gone():
                raise stopped()
            job.watch()
        if job.error:
            self.forget(job.id)
        return job.outcome()

    def find(self, job_id: str) -> Job[Any] | None:
        return next((job for job in self.pool.jobs_of(self.visitor).values() if job.id == job_id), None)

    def forget(self, job_id: str, for_everyone: bool = False) -> None:
        """Drop a job that has ended, so that the next request for it starts afresh."""
        for key, job in self.pool.jobs_of(self.visitor).items():
            if job.id == job_id and job.has_ended:
                self.pool.forget(self.visitor, key, for_everyone)

    def forget_if_stopped(self, key: Hashable) -> None:
        if (job := self.pool.jobs_of(self.visitor).get(key)) and job.was_stopped:
            self.pool.forget(self.visitor, key)

    def forget_all(self) -> None:
        for key, job in self.pool.jobs_of(self.visitor).items():
            job.stop()
            self.pool.forget(self.visitor, key)

    def wait_until_warm(self) -> None:
        """Wait for the engine to be compiled. Raises `Refusal` if the server is stopped first."""
        while not self.warm_up.wait(FIRST_WAIT_SECONDS):
            if self.pool.is_closed:
                raise stopped()
