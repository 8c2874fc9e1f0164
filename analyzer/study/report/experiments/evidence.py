"""What a report is drawn from: the named results of each experiment.

Measuring fills them in and drawing only reads them, so a report can be drawn again without playing a deal.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.bots.expert_shift import ExpertRate, ExpertShift, rate_name
from analyzer.drawing.readings import Reading
from analyzer.game.auction import CALLS
from analyzer.game.record import Record
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.tallies import Tallies
from analyzer.study.trials.measuring import DEALS, Sums, reading_of

PLAIN = "plain"  # the experiment in which the bots play as they like


class CheckedExample(NamedTuple):
    """A decision, with the figures that `advise` gives for the choice shown and for a tempting rival."""

    view: Record
    choice: int  # three bid cards as a mask, a call or a card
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
    # How often bids are made, by table and premium. The tables are "experts" and "outplayed", where only the
    # defenders are experts.
    expert_rates: Mapping[tuple[str, int], Reading] = field(default_factory=dict)
    is_run: bool = False  # a run of `simulate`, which has the tallies and nothing else
    omitted: frozenset[str] = frozenset()  # the figures that old data cannot give
    unconverted: Mapping[str, Sums] | None = None  # old data as it was stored, which is how it is saved again

    def __getitem__(self, experiment: str) -> Sums:
        return self.experiments[experiment]

    @property
    def tallies(self) -> Tallies:
        return self[PLAIN]["tallies"]

    def deals_of(self, experiment: str) -> int:
        return int(self[experiment][DEALS])


def expert_rates(shift: ExpertShift | None) -> dict[tuple[str, int], Reading]:
    """Return the rates among experts that are stored with the weights."""
    rates = [shift.rates.get(rate_name(premium)) for premium in range(CALLS)] if shift else []
    return {("experts", premium): expert_reading(rate) for premium, rate in enumerate(rates) if rate}


def expert_reading(rate: ExpertRate) -> Reading:
    return reading_of(rate.among_experts, rate.expert_hands)
