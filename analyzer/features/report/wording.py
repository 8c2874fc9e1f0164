"""Readings in words. A figure never appears without its interval, and a thin one is starred."""

from math import isnan

from analyzer.analysis.simulation.plan import bots_text
from analyzer.common.language import Phrase
from analyzer.common.terms import BRACKETED, NO_TRUMP_NAME, SPAN
from analyzer.features.report.experiments.estimates import Reading
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_text
from analyzer.output.numbers import percent, signed

PERCENTAGE_POINTS = Phrase("{value} pp", "{value} ポイント")
TOO_FEW = Phrase("too few deals", "データ不足")
TRUMP_IS = Phrase("{suit} trump", "切り札{suit}")
SPACE = Phrase(" ", "")


def number_text(value: float, unit: Unit, places: int = 1) -> str:
    """Without its unit."""
    if unit is Unit.RATE:
        return "<" * (0 < 200 * value < 10**-places) + percent(value, places)
    if unit is Unit.TRICKS:
        return f"{value:.{places}f}"
    return signed(100 * value if unit is Unit.RATE_GAP else value, places).replace("-", "−")


def value_text(value: float, unit: Unit, places: int = 1) -> str:
    number = number_text(value, unit, places)
    if unit is Unit.RATE_GAP:
        return PERCENTAGE_POINTS(value=number)
    return number + "%" * (unit is Unit.RATE)


def places_for(reading: Reading, unit: Unit) -> int:
    """A second decimal only where the interval is narrow enough to need it."""
    width = (reading.high - reading.low) * (100 if unit in (Unit.RATE, Unit.RATE_GAP) else 1)
    return 2 if width < 0.2 or unit in (Unit.TRICKS, Unit.TRICK_GAP) else 1


def parts_of(reading: Reading, unit: Unit) -> tuple[str, str]:
    """The figure and its interval."""
    if any(map(isnan, reading)):
        return TOO_FEW(), ""
    places = places_for(reading, unit)
    low, high = (number_text(end, unit, places) for end in (reading.low, reading.high))
    return value_text(reading.value, unit, places) + "*" * reading.is_thin, SPAN(low=low, high=high)


def reading_text(reading: Reading, unit: Unit) -> str:
    value, interval = parts_of(reading, unit)
    return BRACKETED(text=value, aside=interval) if interval else value


def rate_text(reading: Reading) -> str:
    return reading_text(reading, Unit.RATE)


def margin_text(reading: Reading) -> str:
    return reading_text(reading, Unit.MARGIN)


def deal_text(trump: int) -> str:
    return NO_TRUMP_NAME().capitalize() if trump == NO_TRUMP else TRUMP_IS(suit=trump_text(trump))


def sentences(*texts: str) -> str:
    return SPACE().join(text for text in texts if text)


def bot_of(evidence: Evidence) -> str:
    return bots_text(evidence.plan.bots)
