"""Numbers in the report's prose, rounded as a magazine would, and in full for its folds."""

from math import isnan

from analyzer.common.language import Phrase, _, language, pgettext
from analyzer.common.numbers import chance, interval_text, percent, short_count
from analyzer.common.terms import CALL_NAMES, capitalised
from analyzer.drawing.readings import NumberFormat, Reading, Unit

POINTS = Phrase("{value} points")
GAINS, LOSES = Phrase("gains {points}"), Phrase("loses {points}")
ORDINARY = Phrase("ordinary bid")


def rate_text(value: float) -> str:
    """Write 72%."""
    return chance(value, 1 if 0 < value < 0.01 else 0)


def points_text(value: float) -> str:
    """Write the size of a gain or a loss, such as "4.4 points", for a sentence that says which it is."""
    return POINTS(value=f"{abs(value):.{_places(value)}f}")


def change_text(value: float) -> str:
    """Write "gains 4.4 points" or "loses 13 points"."""
    return (GAINS if value >= 0 else LOSES)(points=points_text(value))


def gain_text(value: float) -> str:
    """Write a gain or a loss with its sign, such as +4.4."""
    return NumberFormat(Unit.SIGNED, _places(value))(value)


def _places(points: float) -> int:
    return 1 if abs(points) < 9.95 else 0


def round_count(count: int) -> str:
    """Write a large count as prose does: "3 million", or 300万."""
    if language() == "ja":
        return short_count(count)
    return _("{number} million", number=f"{count / 1e6:.3g}") if 1e6 <= count < 1e9 else f"{count:,}"


def odds_of(rate: float) -> int:
    """Return the N of "one in N", to two significant figures."""
    return round(float(f"{1 / rate:.2g}"))


def one_in_text(rate: float) -> str:
    return _("one hand in {odds:,}", odds=odds_of(rate))


def hands_text(rate: float) -> str:
    """Write "34% of hands", or for a rare thing "one hand in 2,800"."""
    if 0 < rate < 0.02:
        return one_in_text(rate)
    return pgettext("in a sentence", "{share} of hands", share=rate_text(rate))


def exact_text(reading: Reading, unit: Unit) -> str:
    """Write a reading with its 95% range, such as +4.43 ±0.12. A rate's range is given by its ends."""
    if any(map(isnan, reading)):
        return _("too few deals")
    if unit is Unit.RATE:
        return f"{percent(reading.value)}% ({interval_text(reading.low, reading.high)})"
    written = NumberFormat(unit, 2 if reading.high - reading.value < 0.2 else 1)
    return f"{written(reading.value)} {written.range_text(reading)}".rstrip()


def premium_name(premium: int) -> str:
    """Name a kind of bid, as a heading."""
    return capitalised((CALL_NAMES[premium] if premium else ORDINARY)())


def sentences(*texts: str) -> str:
    """Join the texts that are not empty into a paragraph."""
    space = pgettext("two sentences", "{first} {second}", first="", second="")
    return space.join(text for text in texts if text)
