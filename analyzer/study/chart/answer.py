"""The answer to a question: its trial's results, summed by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.common.clustered_means import ClusterSums
from analyzer.common.statistics import json_numbers
from analyzer.conditions import quantities
from analyzer.conditions.measures import Counts
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import UNDEFINED, Term
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import TRUMP_ORDER
from analyzer.study.chart.experiments import Findings, run_trial
from analyzer.study.chart.measures import TrialDesign
from analyzer.study.chart.question import ChartQuestion
from analyzer.study.simulation.plan import Plan
from analyzer.study.trials.measuring import Sums, binned, mean, rate, share_sums

Group: TypeAlias = tuple[int, ...]  # a value for each thing grouped by

# A no-trump deal is not like a hand with no trumps, so it has a group of its own, after every real value.
NO_TRUMPS_TO_COUNT = 9999
FIELDS = ("hands", "value", "se", "low", "high", "thin")  # of a group, in CSV and JSON
ALL: Group = ()


@dataclass(frozen=True)
class ChartAnswer:
    """The sums for one question, and the readings that they give."""

    question: ChartQuestion
    plan: Plan
    wanted: int  # deals
    deals: int
    matched: int  # hands that met the condition
    could_follow: int  # in the trial of a rule, those of them that could meet the rule
    hopeless: int  # hands that would have counted, but were left out as hopeless
    sums: dict[Group, ClusterSums]  # of the groups that occurred, and of `ALL` if any did

    @property
    def examined(self) -> int:
        return self.deals * self.question.seats

    @property
    def overall(self) -> Reading | None:
        return self._reading(ALL) if self.sums else None

    @property
    def readings(self) -> dict[Group, Reading]:
        """The groups that occurred, in order. With nothing to group by, all hands make the one group."""
        by = self.question.by
        groups = [group for group in self.sums if len(group) == len(by)]
        groups.sort(key=lambda group: [*map(sorting_place, by, group)])
        return {group: self._reading(group) for group in groups}

    def hands_in(self, group: Group) -> int:
        """Count the group's own hands. The reading of a share rests on those of all the groups."""
        return int(self.sums[group].size)

    def fields_of(self, group: Group) -> dict[str, Any]:
        """Return the group's `FIELDS`. The error is clustered by deal, and is None where there is none."""
        reading, se = self._reading(group), self._measured(group).mean.se
        figures = self.hands_in(group), reading.value, se, reading.low, reading.high, reading.is_thin
        return dict(zip(FIELDS, map(json_numbers, figures), strict=True))

    def _measured(self, group: Group) -> ClusterSums:
        is_share = self.question.measure.design is TrialDesign.SHARE
        return share_sums(self.sums[group], self.sums[ALL]) if is_share else self.sums[group]

    def _reading(self, group: Group) -> Reading:
        return (rate if self.question.unit is Unit.RATE else mean)(self._measured(group))


def sorting_place(term: Term, value: int) -> int:
    """Return a value's place for sorting. Trumps go in the order in which hands are written."""
    return TRUMP_ORDER.index(value) if term.quantity is quantities.TRUMP else value


def chunk_sums(questions: Sequence[ChartQuestion], plan: Plan, lineup: Lineup, first: int, size: int) -> Sums:
    """Return each question's sums for one chunk, by the question's place. All use the same deals."""
    dealt = plan.deal(first, size)
    return {place: _sums(each, run_trial(each, lineup, dealt, first)) for place, each in enumerate(questions)}


def _sums(question: ChartQuestion, found: Findings) -> Sums:
    group_values = [_group_values(term, found.hands) for term in question.by]
    counted = found.counted & np.all([values != UNDEFINED for values in group_values], axis=0)
    hopeless = counted & found.hopeless & question.without_hopeless
    counted = counted & ~hopeless
    values = counted.sum(axis=0) if question.measure.design is TrialDesign.SHARE else found.values
    summed = partial(binned, values, where=counted, unit=question.measure.scale)
    sums = {ALL: summed((0, 1))[0]} if counted.any() else {}
    if sums and group_values:
        # A shape's values run into thousands, so each axis has only those that occur.
        occurring = [np.unique(each[counted]) for each in group_values]
        cells = summed(
            *(
                (known.searchsorted(each), len(known))
                for known, each in zip(occurring, group_values, strict=True)
            )
        )
        for cell in np.argwhere(cells.size).tolist():
            group = tuple(int(known[index]) for known, index in zip(occurring, cell, strict=True))
            sums[group] = cells[tuple(cell)]
    return {
        "matched": found.matched,
        "could_follow": found.could_follow,
        "hopeless": int(hopeless.sum()),
        "sums": sums,
    }


def _group_values(term: Term, hands: PlayedHands) -> Counts:
    values = term.of(hands)
    has_no_trumps = term.quantity.is_of_trumps & (hands.trump == NO_TRUMP) & (values != UNDEFINED)
    return np.where(has_no_trumps, NO_TRUMPS_TO_COUNT, values)
