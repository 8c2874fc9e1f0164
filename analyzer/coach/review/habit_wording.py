"""A player's habits in words."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.bots.systems.basic import basic_system
from analyzer.coach.review.habits import Habit, HabitCost
from analyzer.common.language import Phrase, _, ngettext

HABITS_NAMED = 3

HABITS_TITLE = Phrase("Your costliest habits")
PRACTISE = Phrase("To practise: ninety-nine-sim quiz --habit {habit}")
NAMES = {
    Habit.OVERBIDDING: Phrase("Bidding too high"),
    Habit.UNDERBIDDING: Phrase("Bidding too low"),
    Habit.BID_CARDS: Phrase("Laying the wrong cards for the right bid"),
    Habit.BOLD_CALLS: Phrase("Calling too boldly"),
    Habit.TIMID_CALLS: Phrase("Calling too timidly"),
    Habit.UNWANTED_TRICKS: Phrase("Winning tricks you can't afford"),
    Habit.MISSED_TRICKS: Phrase("Passing up tricks you need"),
    Habit.LEADS: Phrase("Leading the wrong card"),
    Habit.KEPT_DANGERS: Phrase("Holding on to cards that win too much later"),
    Habit.WASTED_WINNERS: Phrase("Spending cards you need later"),
    Habit.DEFENCE: Phrase("Letting a declarer or a revealer home"),
    Habit.SPOILING: Phrase("Helping the others to their bids and tricks"),
}


class ShownHabit(NamedTuple):
    habit: Habit
    name: str
    cost: str
    remedy: str  # empty if no line of the basic strategy would have helped
    rules: list[str]  # that line, after any counts that it uses
    practise: str


def shown_habits(costs: Sequence[HabitCost]) -> list[ShownHabit]:
    return [
        ShownHabit(
            cost.habit,
            NAMES[cost.habit](),
            ngettext(
                "Once, which costs you {loss:.1f} a deal.",
                "{count} times, which costs you {loss:.1f} a deal.",
                cost.times,
                loss=cost.loss,
            ),
            _remedy(cost),
            rule_texts(cost.line) if cost.line else [],
            PRACTISE(habit=cost.habit.value),
        )
        for cost in costs[:HABITS_NAMED]
    ]


def rule_texts(number: int) -> list[str]:
    """Quote a line of the basic strategy, after the counts that it speaks of."""
    lines = basic_system().lines
    (line,) = (each for each in lines if each.number == number)
    counted = {term.quantity for term in line.rule.terms}
    return [each.text for each in (*(each for each in lines if each.rule.adds_to in counted), line)]


def _remedy(cost: HabitCost) -> str:
    if not cost.line:
        return ""
    if cost.avoided < cost.times:
        return _(
            "Line {line} of the basic strategy would have avoided {count} of them:",
            line=cost.line,
            count=cost.avoided,
        )
    return ngettext(
        "Line {line} of the basic strategy would have avoided it:",
        "Line {line} of the basic strategy would have avoided all {count}:",
        cost.times,
        line=cost.line,
    )
