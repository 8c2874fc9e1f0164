"""Answering a question: deals are played in chunks, and only sums by group are kept."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from analyzer.analysis.conditions import quantities
from analyzer.analysis.conditions.condition import Truths
from analyzer.analysis.conditions.quantities import Term
from analyzer.analysis.hands.measures import Counts
from analyzer.analysis.hands.played import PlayedHands
from analyzer.analysis.simulation.plan import Plan
from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.common.statistics import THIN
from analyzer.features.chart.measures import find
from analyzer.features.chart.question import Question
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import TRUMP_ORDER

Group: TypeAlias = tuple[int, ...]  # a value for each thing grouped by

VALUES = 10_000  # more than any value, of which a shape's four digits are the greatest
NO_TRUMPS_TO_COUNT = VALUES - 1  # a group of its own: a no-trump deal is nothing like a hand with no trumps
ALL: Group = ()


class Cell(NamedTuple):
    """What was measured in one group. The error is clustered by deal; NaN where there is none."""

    hands: int
    value: float
    se: float
    low: float
    high: float
    thin: bool


@dataclass(frozen=True)
class Answer:
    question: Question
    plan: Plan
    wanted: int
    deals: int = 0
    matched: int = 0  # hands that met the condition
    sums: dict[Group, ClusterSums] = field(default_factory=dict)

    def __add__(self, other: "Answer") -> "Answer":
        sums = self.sums | {
            group: self.sums[group] + more if group in self.sums else more
            for group, more in other.sums.items()
        }
        return replace(self, deals=self.deals + other.deals, matched=self.matched + other.matched, sums=sums)

    @property
    def examined(self) -> int:
        return self.deals * self.question.measure.seats

    @property
    def overall(self) -> Cell | None:
        return self._cell(ALL) if self.sums else None

    @property
    def cells(self) -> dict[Group, Cell]:
        """The groups that occurred, in order."""
        groups = sorted(self.sums.keys() - {ALL}, key=lambda group: [*map(place_of, self.question.by, group)])
        return {group: self._cell(group) for group in groups}

    def _cell(self, group: Group) -> Cell:
        sums = self.sums[group]
        mean = sums.mean
        figures = sums.rate if self.question.measure.is_rate else (*mean, mean.low, mean.high)
        value, se, low, high = map(float, figures)
        return Cell(int(sums.size), value, se, low, high, thin=bool(sums.size < THIN))


def place_of(term: Term, value: int) -> int:
    """For sorting: trumps go in the order that hands are written."""
    return TRUMP_ORDER.index(value) if term.quantity is quantities.TRUMP else value


def answers(
    start: Answer, lineup: Lineup, jobs: int, progress: Progress | None
) -> Generator[Answer, None, None]:
    """One for each chunk of deals, to be added to `start`."""
    lineup.run(start.plan.deal(0, 0))  # any compiling happens in this thread, where Ctrl-C can stop it
    work = partial(_play, start, lineup)
    return run_chunks(work, start.wanted, lineup.chunk_size, jobs=jobs, progress=progress)


def _play(start: Answer, lineup: Lineup, first: int, size: int) -> Answer:
    condition, by, measure = start.question
    matched, hands, counted, values = find(measure, condition, lineup, start.plan.deal(first, size), first)
    shape = (VALUES,) * len(by)
    keys = np.where(counted, np.ravel_multi_index([_group_values(term, hands) for term in by], shape), -1)

    def summed(members: Truths) -> ClusterSums:
        deals = members.any(axis=0)
        members = members[:, deals]
        return cluster_sums((values[:, deals] * members).sum(axis=0), members.sum(axis=0), measure.unit)

    sums = {
        tuple(map(int, np.unravel_index(key, shape))): summed(keys == key) for key in np.unique(keys[counted])
    }
    return replace(start, deals=size, matched=matched, sums=sums | {ALL: summed(counted)} if sums else {})


def _group_values(term: Term, hands: PlayedHands) -> Counts:
    return np.where(
        term.quantity.is_of_trumps & (hands.trump == NO_TRUMP), NO_TRUMPS_TO_COUNT, term.of(hands)
    )
