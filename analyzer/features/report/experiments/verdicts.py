"""How a saying is judged: by measured effects, each against a bar that was set beforehand."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from analyzer.features.report.experiments.estimates import Reading


class Verdict(Enum):
    HOLDS = "holds"
    FAILS = "does not hold"
    UNKNOWN = "cannot tell"


class Unit(Enum):
    RATE = "a share of the hands"
    RATE_GAP = "the difference of two rates"
    MARGIN = "points of margin"
    TRICKS = "tricks"
    TRICK_GAP = "a difference in tricks"


class Effect(NamedTuple):
    """With neither bar it is shown beside the verdict, and has no part in it."""

    label: str
    reading: Reading
    unit: Unit
    over: float | None = None
    under: float | None = None

    @property
    def sides(self) -> list[int]:
        """For each bar: 1 if it is cleared beyond error, -1 if missed beyond error, else 0."""
        bars = ((self.over, 1), (self.under, -1))
        return [sign * self.reading.side_of(bar) for bar, sign in bars if bar is not None]


class Claim(NamedTuple):
    saying: str
    source: str  # empty for common advice
    effects: Sequence[Effect]

    @property
    def verdict(self) -> Verdict:
        weakest = min(side for effect in self.effects for side in effect.sides)
        return {1: Verdict.HOLDS, 0: Verdict.UNKNOWN, -1: Verdict.FAILS}[weakest]
