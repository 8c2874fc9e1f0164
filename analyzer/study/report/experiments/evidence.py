"""What a report is drawn from: the named results of each experiment.

Measuring fills them in and drawing only reads them, so a report can be drawn again without playing a deal.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from analyzer.bots.expert_shift import ExpertShift
from analyzer.game.record import Record
from analyzer.study.simulation.plan import Plan

Sums: TypeAlias = dict[str, Any]  # each is an array, a `ClusterSums`, a `Tallies` or an `Example`

DEALS = "deals"  # every experiment's sums say, under this name, how many deals it dealt
PLAIN, RUN = "plain", "run"  # the report's own large run, and a saved run of `simulate`


class Example(NamedTuple):
    """A decision, with the figures that `advise` gives for the choice shown and for a tempting rival."""

    view: Record
    choice: int  # three bid cards as a mask, or the card to lead
    call: int
    made: float
    rival: int
    rival_call: int
    rival_made: float
    gain: float  # the margin of the choice less that of the rival
    gain_se: float


@dataclass(frozen=True)
class Evidence:
    plan: Plan
    deals: int  # as asked for; each experiment takes its share
    experiments: Mapping[str, Sums]
    expert_shift: ExpertShift | None = None

    def __getitem__(self, experiment: str) -> Sums:
        return self.experiments[experiment]

    def has(self, *names: str) -> bool:
        """Whether it holds these experiments. "calls.gain" asks for one result, which older data may lack."""
        parts = (name.partition(".") for name in names)
        return all(
            (result or DEALS) in self.experiments.get(experiment, ()) for experiment, _, result in parts
        )

    def deals_of(self, experiment: str) -> int:
        return int(self[experiment][DEALS])
