"""What a report is drawn from: for each experiment, named sums and figures.

Measuring fills them in and drawing only reads them, so a report can be drawn again without playing a deal.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from analyzer.analysis.simulation.plan import Plan

Sums: TypeAlias = dict[str, Any]  # each is an array, `ClusterSums` or `Tallies`

DEALS = "deals"  # among every experiment's sums: how many it dealt


@dataclass(frozen=True)
class Evidence:
    plan: Plan
    deals: int  # as asked for; each experiment takes its share
    experiments: Mapping[str, Sums]
    expert: str | None = None  # None if this is a run of `simulate`

    def __getitem__(self, experiment: str) -> Sums:
        return self.experiments[experiment]

    def has(self, *experiments: str) -> bool:
        return all(name in self.experiments for name in experiments)

    def deals_of(self, experiment: str) -> int:
        return int(self[experiment][DEALS])
