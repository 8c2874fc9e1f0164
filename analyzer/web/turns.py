"""Sharing a few threads' worth of time fairly: among networks, then their visitors, then their jobs."""

from collections.abc import Callable, Hashable
from itertools import count
from threading import Event, Lock

from cachetools import LRUCache

CHECK_SECONDS = 0.2
MOST_REMEMBERED = 1000


class Turns:
    """Lets `width` jobs run at once. The next turn goes to whoever has gone longest without one."""

    def __init__(self, width: int) -> None:
        self._free, self._lock, self._clock = width, Lock(), count(1)
        self._waiting: dict[Event, tuple[Hashable, ...]] = {}
        self._last_turn: LRUCache[Hashable, int] = LRUCache(MOST_REMEMBERED)

    def take(self, groups: tuple[Hashable, ...], check: Callable[[], None]) -> None:
        """Wait for a turn. `groups` are those that the job is in, the widest first. `check` may raise."""
        given = Event()
        with self._lock:
            self._waiting[given] = groups
            self._hand_out()
        try:
            while not given.wait(CHECK_SECONDS):
                check()
        except BaseException:
            with self._lock:
                was_waiting = self._waiting.pop(given, None)
            if not was_waiting:
                self.give_back()
            raise

    def give_back(self) -> None:
        with self._lock:
            self._free += 1
            self._hand_out()

    def _last_turns(self, waiting: Event) -> list[int]:
        return [self._last_turn.get(group, 0) for group in self._waiting[waiting]]

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            given = min(self._waiting, key=self._last_turns)
            self._last_turn.update(dict.fromkeys(self._waiting.pop(given), next(self._clock)))
            self._free -= 1
            given.set()
