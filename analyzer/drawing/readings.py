"""The numbers that figures show, and how they are rounded for a reader."""

from collections.abc import Iterable
from enum import Enum, auto
from math import isnan, nan
from typing import NamedTuple

from analyzer.common.numbers import interval_text, percent, plus_minus
from analyzer.common.statistics import CLEAR, THIN, Z_95


class Unit(Enum):
    RATE = auto()  # a fraction, shown as a percentage
    SIGNED = auto()  # a margin or a gain, shown with its sign
    PLAIN = auto()  # tricks or points


class Reading(NamedTuple):
    """A measured value, its 95% range and the number of hands behind it. NaN stands for no measurement."""

    value: float
    low: float
    high: float
    hands: int

    @property
    def is_thin(self) -> bool:
        """Whether it rests on too few hands to rely on."""
        return self.hands < THIN

    @property
    def all_or_none(self) -> str:
        """For a rate, "0/4" or "4/4" if a few hands all ended alike, since "<1%" would claim too much."""
        is_alike = self.is_thin and self.value in (0, 1)
        return f"{self.value * self.hands:.0f}/{self.hands}" if is_alike else ""

    @property
    def se(self) -> float:
        return (self.high - self.low) / (2 * Z_95)

    def side_of(self, line: float = 0) -> int:
        """Return 1 if it is clearly above the line, -1 if clearly below, and 0 if the deals cannot tell."""
        if self.is_thin or not abs(self.value - line) > CLEAR * self.se:
            return 0
        return 1 if self.value > line else -1


NO_READING = Reading(nan, nan, nan, 0)


class NumberFormat(NamedTuple):
    """The one precision with which a figure writes all its numbers."""

    unit: Unit
    places: int = 0

    def __call__(self, value: float) -> str:
        if isnan(value):
            return "–"
        if self.unit is Unit.RATE:
            return f"{percent(value, self.places)}%"
        sign = "+" if self.unit is Unit.SIGNED and round(value, self.places) else ""
        return f"{value:{sign}z.{self.places}f}".replace("-", "−")

    def label(self, reading: Reading) -> str:
        return (self.unit is Unit.RATE and reading.all_or_none) or self(reading.value)

    def range_text(self, reading: Reading) -> str:
        """Write the 95% range: by its ends for a rate, whose range is lopsided, and otherwise as ±."""
        if isnan(reading.low):
            return ""
        if self.unit is Unit.RATE:
            return interval_text(reading.low, reading.high, self.places)
        return plus_minus(reading.high - reading.value, max(self.places, 1))

    def tick(self, value: float) -> str:
        """Write a round number on an axis, with no more places than it has."""
        if self.unit is Unit.RATE:
            return f"{100 * value:zg}%"
        return f"{value:{'+' if self.unit is Unit.SIGNED and value else ''}zg}".replace("-", "−")

    def shown(self, value: float) -> float:
        """Return the value as it is printed. A rate that is printed as <1% or >99% is not rounded."""
        if self.unit is not Unit.RATE:
            return round(value, self.places)
        rounded = round(value, self.places + 2)
        return value if rounded in (0, 1) else rounded


def reliable_values(readings: Iterable[Reading]) -> list[float]:
    """Return the values that may set a scale: those of thin groups only when there are no others."""
    known = [reading for reading in readings if not isnan(reading.value)]
    return [each.value for each in known if not each.is_thin] or [each.value for each in known]


def number_format(unit: Unit, readings: Iterable[Reading]) -> NumberFormat:
    """Choose whole numbers, or one decimal place where all are under 10% or under 10 points."""
    largest = max(map(abs, reliable_values(readings)), default=0)
    return NumberFormat(unit, int(largest < (0.1 if unit is Unit.RATE else 10)))
