"""How much a public app does for one visitor, for one network address, and for everyone together.

A network's limits are enough for a club of fifty behind one router.
"""

import math
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from threading import Lock
from weakref import WeakValueDictionary

import anyio
from cachetools import TTLCache

from analyzer.common.language import Phrase
from analyzer.web.refusals import Refusal
from analyzer.web.visitors import Visitor

# Each is for a visitor, a network and everyone. The time of everyone is limited by the number of threads.
REQUESTS = (200, 1000, 3000)  # in SHORT_PERIOD
PAGE_SECONDS = (2, 8)  # of processor time in SHORT_PERIOD, outside jobs
JOB_SECONDS = (120, 450)  # of processor time in LONG_PERIOD
AT_ONCE = (3, 32, 160)  # requests; any more wait their turn
SHORT_PERIOD, LONG_PERIOD = 10, 300  # seconds
MOST_ACCOUNTS = 100_000

TOO_FAST = Phrase("too many requests have come at once: try again in {seconds} seconds")
TOO_MUCH_WORK = Phrase(
    "this site is shared, and its limit on calculation has been reached: try again in {seconds} seconds"
)


@dataclass
class Usage:
    renewal: float  # when it is forgotten
    amount: float = 0


class Quota:
    """An amount for each of a visitor's accounts, which is renewed a period after its first use."""

    def __init__(self, amounts: tuple[int, ...], period: int, message: Phrase) -> None:
        self._amounts, self._message, self._lock = amounts, message, Lock()
        self._used: TTLCache[str, Usage] = TTLCache(MOST_ACCOUNTS, period)

    def check(self, visitor: Visitor) -> None:
        """Raise `Refusal` if any account has nothing left."""
        for most, account in zip(self._amounts, visitor.accounts, strict=False):
            with self._lock:
                usage = self._used.get(account)
            if usage and usage.amount >= most:
                seconds = max(math.ceil(usage.renewal - time.monotonic()), 2)
                raise Refusal(self._message(seconds=seconds), 429, {"Retry-After": str(seconds)})

    def charge(self, visitor: Visitor, amount: float) -> None:
        with self._lock:
            for account in visitor.accounts:
                self._used.setdefault(account, Usage(time.monotonic() + self._used.ttl)).amount += amount


class Quotas:
    def __init__(self) -> None:
        self.requests = Quota(REQUESTS, SHORT_PERIOD, TOO_FAST)
        self.page_time = Quota(PAGE_SECONDS, SHORT_PERIOD, TOO_FAST)
        self.job_time = Quota(JOB_SECONDS, LONG_PERIOD, TOO_MUCH_WORK)
        self._places: WeakValueDictionary[str, anyio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def admitting(self, visitor: Visitor) -> AsyncIterator[None]:
        """Count a request, and hold a place for it. One that is refused costs its network nothing."""
        self.requests.check(visitor)
        self.page_time.check(visitor)
        self.requests.charge(visitor, 1)
        async with AsyncExitStack() as held:
            for most, account in zip(AT_ONCE, visitor.accounts, strict=False):
                await held.enter_async_context(self._places.setdefault(account, anyio.Semaphore(most)))
            self.page_time.check(visitor)  # the requests ahead of this one may have used it up
            yield
