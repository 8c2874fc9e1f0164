"""Answering questions: deals are played in chunks, and only sums by group are kept."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.common.statistics import THIN
from analyzer.conditions import quantities
from analyzer.conditions.condition import Truths
from analyzer.conditions.measures import Counts
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import UNDEFINED, Term
from analyzer.drawing.readings import Unit
from analyzer.game.batch import Batch
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import TRUMP_ORDER
from analyzer.study.chart.experiments import find
from analyzer.study.chart.measures import Design
from analyzer.study.chart.question import Question
from analyzer.study.simulation.plan import Plan
from analyzer.study.trials import rules

Group: TypeAlias = tuple[int, ...]  # a value for each thing grouped by

VALUE_LIMIT = 10_000  # more than any value, of which a shape's four digits are the greatest
NO_TRUMPS_TO_COUNT = VALUE_LIMIT - 1  # a group of its own: a no-trump deal is not like a hand with no trumps
ALL: Group = ()
_OF_SIZES = np.array(
    [True, True, False, True, False, False]
)  # those of a `ClusterSums` that ignore the totals


class Cell(NamedTuple):
    """What was measured in one group. The error is clustered by deal, and is NaN where there is none."""

    hands: int
    value: float
    se: float
    low: float
    high: float
    thin: bool


@dataclass(frozen=True)
class Answer:
    """The sums so far for one question. Adding two answers joins their deals."""

    question: Question
    plan: Plan
    wanted: int  # deals
    deals: int = 0
    matched: int = 0  # hands that met the condition
    able: int = 0  # in the trial of a rule, those of them that could meet the rule
    hopeless: int = 0  # hands that would have counted, but were left out as hopeless
    sums: dict[Group, ClusterSums] = field(default_factory=dict)

    def __add__(self, other: "Answer") -> "Answer":
        sums = self.sums | {
            group: self.sums[group] + more if group in self.sums else more
            for group, more in other.sums.items()
        }
        counts = {
            name: getattr(self, name) + getattr(other, name)
            for name in ("deals", "matched", "able", "hopeless")
        }
        return replace(self, sums=sums, **counts)

    @property
    def examined(self) -> int:
        return self.deals * self.question.seats

    @property
    def overall(self) -> Cell | None:
        return self._cell(ALL) if self.sums else None

    @property
    def cells(self) -> dict[Group, Cell]:
        """The groups that occurred, in order. With nothing to group by, all hands make the one group."""
        groups = {group for group in self.sums if len(group) == len(self.question.by)}
        return {group: self._cell(group) for group in in_order(self.question, groups)}

    def _cell(self, group: Group) -> Cell:
        sums = self.sums[group]
        hands = int(sums.size)
        if self.question.measure.design is Design.SHARE:
            # A share is out of every hand that counted, including those of deals that had none of the group.
            hands, sums = int(sums.total), ClusterSums(np.where(_OF_SIZES, self.sums[ALL].sums, sums.sums))
        mean = sums.mean
        figures = sums.rate if self.question.unit is Unit.RATE else (*mean, mean.low, mean.high)
        value, se, low, high = map(float, figures)
        return Cell(hands, value, se, low, high, thin=bool(sums.size < THIN))


def place_of(term: Term, value: int) -> int:
    """Return a value's place for sorting. Trumps go in the order in which hands are written."""
    return TRUMP_ORDER.index(value) if term.quantity is quantities.TRUMP else value


def in_order(question: Question, groups: set[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: [*map(place_of, question.by, group)])


def chunk_answers(
    empty: Sequence[Answer], lineup: Lineup, jobs: int, progress: Progress | None
) -> Generator[list[Answer], None, None]:
    """Yield the answers to all the questions for each chunk of deals in turn. All use the same deals."""
    work = partial(_answer_chunk, empty, lineup)
    work(0, 0)  # any compiling happens in this thread, where Ctrl-C can stop it
    size = min(lineup.chunk_size, rules.LARGEST_CHUNK) if empty[0].question.rule else lineup.chunk_size
    return run_chunks(work, empty[0].wanted, size, jobs=jobs, progress=progress)


def _answer_chunk(empty: Sequence[Answer], lineup: Lineup, first: int, size: int) -> list[Answer]:
    dealt = empty[0].plan.deal(first, size)
    return [_answer(each, lineup, dealt, first) for each in empty]


def _answer(empty: Answer, lineup: Lineup, dealt: Batch, first: int) -> Answer:
    _, by, measure, _, without_hopeless = empty.question
    found = find(empty.question, lineup, dealt, first)
    group_values = [_group_values(term, found.hands) for term in by]
    counted = found.counted & np.all([values != UNDEFINED for values in group_values], axis=0)
    hopeless = counted & found.hopeless if without_hopeless else np.zeros_like(counted)
    counted = counted & ~hopeless
    shape = (VALUE_LIMIT,) * len(by)
    keys = np.ravel_multi_index([values * counted for values in group_values], shape) if by else 0
    keys = np.where(counted, keys, -1)

    def summed(members: Truths) -> ClusterSums:
        deals = members.any(axis=0)
        members = members[:, deals]
        sizes = counted[:, deals] if measure.design is Design.SHARE else members
        return cluster_sums((found.values[:, deals] * members).sum(axis=0), sizes.sum(axis=0), measure.scale)

    sums = {
        tuple(map(int, np.unravel_index(key, shape))): summed(keys == key) for key in np.unique(keys[counted])
    }
    return replace(
        empty,
        deals=len(dealt),
        matched=found.matched,
        able=found.able,
        hopeless=int(hopeless.sum()),
        sums=sums | {ALL: summed(counted)} if sums else {},
    )


def _group_values(term: Term, hands: PlayedHands) -> Counts:
    values = term.of(hands)
    has_no_trumps = term.quantity.is_of_trumps & (hands.trump == NO_TRUMP) & (values != UNDEFINED)
    return np.where(has_no_trumps, NO_TRUMPS_TO_COUNT, values)
