"""The practice history: the player's results day by day, and the mistakes that are being drilled.

Drills follow the Leitner system. A position that is answered rightly waits longer each time before it comes
back, and one that is missed starts again from the beginning.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from analyzer.coach.review.deal_reviews import DECISION_KINDS
from analyzer.common.arguments import checked_count
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json, view_from_json

FORMAT = 2
WAITS = (0, 1, 7)  # days until a drill comes back, by how many times in a row it has been answered rightly
MOST_DRILLS = 1000


class Results(NamedTuple):
    asked: int = 0
    right: int = 0
    loss: float = 0.0  # margin, summed over the problems

    def plus(self, other: "Results") -> "Results":
        return Results(self.asked + other.asked, self.right + other.right, self.loss + other.loss)


class Drill(NamedTuple):
    view: Record
    due: date
    loss: float  # of the latest mistake in this position
    misses: int = 1
    streak: int = 0  # right answers since the last miss

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(WAITS)


@dataclass
class History:
    results: dict[tuple[date, str], Results] = field(default_factory=dict)  # by day and kind of problem
    drills: dict[Record, Drill] = field(default_factory=dict)  # by position, oldest first

    def due(self, today: date) -> list[Drill]:
        """Return the drills to ask today: those missed most often first, and then the costliest."""
        waiting = [drill for drill in self.drills.values() if not drill.is_learnt and drill.due <= today]
        return sorted(waiting, key=lambda drill: (-drill.misses, -drill.loss))

    def next_due(self) -> date | None:
        return min((drill.due for drill in self.drills.values() if not drill.is_learnt), default=None)

    def total(self, kinds: Iterable[str] = DECISION_KINDS.values(), since: date = date.min) -> Results:
        total, wanted = Results(), set(kinds)
        for (day, kind), results in self.results.items():
            if kind in wanted and day >= since:
                total = total.plus(results)
        return total

    def add_mistake(self, view: Record, loss: float, today: date) -> bool:
        """Start drilling a position. Returns False, and changes nothing, if it is there already."""
        view = drill_position(view)
        if view in self.drills:
            return False
        if len(self.drills) >= MOST_DRILLS:  # the best-known position makes room, the oldest among equals
            del self.drills[max(self.drills.values(), key=lambda drill: drill.streak).view]
        self.drills[view] = Drill(view, today, loss)
        return True

    def merge(self, other: "History", is_copy: bool) -> None:
        """Take in another history. If that is an earlier copy of this one, no answer is counted twice."""
        for key, results in other.results.items():
            own = self.results.get(key, Results())
            self.results[key] = max(own, results) if is_copy else own.plus(results)
        for view, drill in other.drills.items():
            if self.add_mistake(view, drill.loss, drill.due):
                self.drills[drill_position(view)] = drill

    def add_answer(self, view: Record, is_right: bool, loss: float, today: date) -> None:
        """Count an answer. A miss becomes a drill, and a drill is rescheduled."""
        key = (today, DECISION_KINDS[view.stage])
        self.results[key] = self.results.get(key, Results()).plus(Results(1, int(is_right), loss))
        drill = self.drills.get(drill_position(view))
        if drill is None:
            if not is_right:
                self.add_mistake(view, loss, today)
        elif not is_right:
            self.drills[drill.view] = Drill(drill.view, today, loss, drill.misses + 1)
        elif drill.due <= today and not drill.is_learnt:
            streak = drill.streak + 1
            wait = timedelta(WAITS[streak] if streak < len(WAITS) else 0)
            self.drills[drill.view] = drill._replace(due=today + wait, streak=streak)


def result_rows(history: History) -> list[dict[str, Any]]:
    """Return a row for each day and kind of problem."""
    return [
        {"day": day.isoformat(), "kind": kind, "asked": asked, "right": right, "loss": round(loss, 2)}
        for (day, kind), (asked, right, loss) in history.results.items()
    ]


def history_text(history: History) -> str:
    drills = [
        {
            "position": record_to_json(view),
            "due": due.isoformat(),
            "loss": round(loss, 2),
            "misses": misses,
            "streak": streak,
        }
        for view, due, loss, misses, streak in history.drills.values()
    ]
    return (
        json.dumps({"format": FORMAT, "results": result_rows(history), "drills": drills}, allow_nan=False)
        + "\n"
    )


def history_from_json(stored: Any) -> History:
    """Raises `ValueError`, `TypeError`, `LookupError` or `OverflowError` if the history is damaged."""
    history = History()
    for row in _rows(stored["results"]):
        asked = checked_count(row["asked"], "asked")
        if row["kind"] not in DECISION_KINDS.values():
            raise ValueError(row["kind"])
        right = checked_count(row["right"], "right", least=0, most=asked)
        history.results[date.fromisoformat(row["day"]), row["kind"]] = Results(asked, right, _loss(row))
    for row in _rows(stored["drills"], MOST_DRILLS):
        view = view_from_json(row["position"])
        if view.turn != view.seat:
            raise ValueError(view.turn)
        misses = checked_count(row["misses"], "misses")
        streak = checked_count(row["streak"], "streak", least=0)
        history.drills[view] = Drill(view, date.fromisoformat(row["due"]), _loss(row), misses, streak)
    return history


def drill_position(view: Record) -> Record:
    """Return the view as a drill keeps it, without the players' names."""
    return replace(view.seen_by(view.turn), names=None)


def _rows(value: Any, most: float = math.inf) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise TypeError(type(value))
    return value


def _loss(row: dict[str, Any]) -> float:
    if not math.isfinite(row["loss"]):
        raise ValueError(row["loss"])
    return float(row["loss"])
