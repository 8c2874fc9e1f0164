"""The kinds of mistake by which a player's losses are grouped, and what each has cost."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Habit(StrEnum):
    OVERBIDDING = "overbidding"
    UNDERBIDDING = "underbidding"
    BID_CARDS = "bid-cards"  # the right number, with the wrong cards
    BOLD_CALLS = "bold-calls"
    TIMID_CALLS = "timid-calls"
    UNWANTED_TRICKS = "unwanted-tricks"
    MISSED_TRICKS = "missed-tricks"
    LEADS = "leads"  # that miss the bid in some later trick
    KEPT_DANGERS = "kept-dangers"
    WASTED_WINNERS = "wasted-winners"
    DEFENCE = "defence"
    SPOILING = "spoiling"


class Mistake(NamedTuple):
    habit: Habit
    loss: float
    line: int | None  # of the basic strategy, if that decides the position and makes no fault in it


class HabitCost(NamedTuple):
    habit: Habit
    times: int
    loss: float  # a deal
    line: int | None  # of the basic strategy: the one that would have saved most
    avoided: int  # the mistakes that this line would have avoided


def habit_costs(mistakes: Iterable[Mistake], deals: int) -> list[HabitCost]:
    """Group the mistakes of so many deals, the costliest habit first. One deal shows no habit."""
    by_habit: dict[Habit, list[Mistake]] = {}
    for mistake in mistakes if deals > 1 else ():
        by_habit.setdefault(mistake.habit, []).append(mistake)
    costs = []
    for habit, alike in by_habit.items():
        lines = Counter(each.line for each in alike if each.line)
        line = max(
            lines, key=lambda line: sum(each.loss for each in alike if each.line == line), default=None
        )
        loss = sum(each.loss for each in alike) / deals
        costs.append(HabitCost(habit, len(alike), loss, line, lines[line] if line else 0))
    return sorted(costs, key=lambda cost: -cost.loss)
