"""Sharing a few threads' worth of time fairly: among networks, then their visitors, then their jobs."""

from collections.abc import Callable
from itertools import count
from threading import Event, Lock
from typing import NamedTuple

from cachetools import LRUCache

from analyzer.web.jobs import Lane

CHECK_SECONDS = 0.2
MOST_REMEMBERED = 1000


class Claim(NamedTuple):
    network: str
    visitor: str
    job: str
    lane: Lane


class Turns:
    """Lets a few jobs of each lane run at once, and one of each visitor. Whoever ran longest ago is next."""

    def __init__(self) -> None:
        self._lock, self._clock = Lock(), count(1)
        self._waiting: dict[Claim, Event] = {}
        self._running: set[Claim] = set()
        self._last_turn: LRUCache[str, int] = LRUCache(MOST_REMEMBERED)

    @property
    def running(self) -> int:
        return len(self._running)

    def take(self, claim: Claim, check: Callable[[], None]) -> None:
        """Wait for a turn, or until `check` raises."""
        with self._lock:
            given = self._waiting[claim] = Event()
            self._hand_out()
        try:
            while not given.wait(CHECK_SECONDS):
                check()
        except BaseException:
            self.give_back(claim)
            raise

    def give_back(self, claim: Claim) -> None:
        with self._lock:
            self._waiting.pop(claim, None)
            self._running.discard(claim)
            self._hand_out()

    def _hand_out(self) -> None:
        while ready := list(filter(self._has_room, self._waiting)):
            claim = min(ready, key=lambda claim: [self._last_turn.get(each, 0) for each in claim[:-1]])
            self._last_turn.update(dict.fromkeys(claim[:-1], next(self._clock)))
            self._running.add(claim)
            self._waiting.pop(claim).set()

    def _has_room(self, claim: Claim) -> bool:
        in_lane = sum(each.lane is claim.lane for each in self._running)
        return in_lane < claim.lane.value.at_once and all(
            each.visitor != claim.visitor for each in self._running
        )
