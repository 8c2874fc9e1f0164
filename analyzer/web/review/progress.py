"""Each match's loss and mistakes, kept so that progress and habits need no second review.

These files are only a cache. One that is missing, damaged or out of date counts as a match not yet reviewed.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from analyzer.bots.systems.basic import basic_system
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.review.habits import Habit, HabitCost, Mistake, habit_costs
from analyzer.coach.review.results import ReviewResults
from analyzer.common.errors import Failure
from analyzer.common.files.writing import write_text
from analyzer.common.statistics import Estimate
from analyzer.common.version import VERSION
from analyzer.web.visits import Visit

FOLDER = "cache"


class Summary(NamedTuple):
    loss: Estimate  # a deal
    mistakes: list[Mistake]


def stored_summary(visit: Visit, state: MatchState) -> Summary | None:
    lines = {None: None} | {line.number: line.number for line in basic_system("en").lines}
    try:
        (value, error), rows = json.loads(_path(visit, state).read_bytes())
        mistakes = [Mistake(Habit(habit), float(loss), lines[line]) for habit, loss, line in rows]
        return Summary(Estimate(float(value), float(error)), mistakes)
    except (OSError, ValueError, TypeError, KeyError):
        return None


def habits_in(summaries: Iterable[tuple[MatchState, Summary | None]]) -> list[HabitCost]:
    """Group the mistakes of the matches that are reviewed, leaving out practice deals."""
    reviewed = [
        (state, summary) for state, summary in summaries if summary and not state.settings.is_practice
    ]
    deals = sum(state.finished_count for state, _ in reviewed)
    return habit_costs((mistake for _, summary in reviewed for mistake in summary.mistakes), deals)


def store_summary(visit: Visit, state: MatchState, results: ReviewResults) -> None:
    path = _path(visit, state)
    with suppress(OSError, Failure):  # a full disk must not cost the player the review itself
        path.parent.mkdir(exist_ok=True)
        write_text(path, json.dumps(Summary(results.typical_loss, results.mistakes)))


def _path(visit: Visit, state: MatchState) -> Path:
    graded = repr((VERSION, basic_system("en").text, state.settings, state.deals[: state.finished_count]))
    return (
        visit.folder
        / FOLDER
        / f"loss-{hashlib.sha256(graded.encode('utf-8', 'replace')).hexdigest()[:16]}.json"
    )
