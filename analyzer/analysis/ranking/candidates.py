"""Choices tried in the same deals, and the figures that rank them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from analyzer.common.statistics import Estimate, clustered_mean
from analyzer.game.batch import Batch, twice_margins

Choice = TypeVar("Choice")
Trials: TypeAlias = NDArray[Any]  # of TRIAL, by choice and deal

TRIAL = np.dtype(
    [
        ("twice_margin", np.int16),
        ("twice_worth", np.int16),  # what the choices are ranked by
        ("points", np.int8),
        ("excess", np.int8),  # tricks over the bid
        ("held", np.bool_),
    ]
)


@dataclass(frozen=True)
class Candidate(Generic[Choice]):
    choice: Choice
    made: Estimate
    margin: Estimate
    points: Estimate
    cost: Estimate  # how far it is behind the best, in the same deals
    over: float
    under: float
    held: float

    @property
    def is_close(self) -> bool:
        """Whether it is within error of the best."""
        return not self.cost.is_clear


def trials_of(batch: Batch, seat: int) -> Trials:
    """How the seat fared in played deals."""
    trials = np.zeros(batch.shape, TRIAL)
    trials["twice_margin"] = trials["twice_worth"] = twice_margins(batch)[..., seat]
    trials["points"], trials["held"] = batch["points"][..., seat], batch["holder"] == seat
    trials["excess"] = batch["tricks"][..., seat] - batch["bids"][..., seat]
    return trials


def ranked(
    choices: Sequence[Choice], trials: Trials | Sequence[Trials], counts: NDArray[np.int64]
) -> list[Candidate[Choice]]:
    """Best first; of equals, the one given first. Each deal weighs as much as its count."""

    def mean(values: NDArray[Any]) -> Estimate:
        return Estimate(*map(float, clustered_mean(values * counts, counts)))

    order = np.argsort([-(each["twice_worth"] @ counts) for each in trials], kind="stable")
    best = trials[order[0]]
    return [
        Candidate(
            choice,
            made=mean(each["excess"] == 0),
            margin=mean(each["twice_margin"] / 2),
            points=mean(each["points"]),
            cost=mean((best["twice_worth"] - each["twice_worth"]) / 2),
            over=mean(each["excess"] > 0).value,
            under=mean(each["excess"] < 0).value,
            held=mean(each["held"]).value,
        )
        for choice, each in ((choices[place], trials[place]) for place in order)
    ]
