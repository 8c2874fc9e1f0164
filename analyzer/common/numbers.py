"""Numbers for people to read, in tables and in figures."""

from math import isnan

from analyzer.common.language import language
from analyzer.common.statistics import Z_95, Estimate

EXACT_BELOW = 10_000
UNITS = {
    "en": {"k": 10**3, "M": 10**6, "B": 10**9, "T": 10**12},
    "ja": {"万": 10**4, "億": 10**8, "兆": 10**12},
}


def short_count(count: int) -> str:
    """Abbreviate a count to five characters, or six in Japanese: 9,999, 12k, 2.7M; 1.2万, 2750万."""
    if count < EXACT_BELOW:
        return f"{count:,}"
    rounded, units = float(f"{count:.3g}"), UNITS.get(language(), UNITS["en"])
    name, unit = [(name, unit) for name, unit in units.items() if unit <= rounded][-1]
    return f"{count / unit:.{int(count < 9.95 * unit)}f}{name}"


def percent(rate: float, places: int = 1) -> str:
    """Write a rate as a percentage, without the % sign. Only exactly 0 or 1 is shown as 0 or 100."""
    if rate not in (0, 1) and round(100 * rate, places) in (0, 100):
        places = max(places, 1)  # "99% made" and "1% over" would contradict a table's 99.9%
        rate = min(max(rate, 10.0**-places / 100), 1 - 10.0**-places / 100)
    return f"{100 * rate:.{places}f}"


def share_text(part: int, whole: int) -> str:
    """Write a share as a percentage, with enough decimal places that a rare event does not show as 0."""
    places = next((places for places in range(1, 9) if 100 * part * 10**places >= whole), 1)
    return f"{percent(part / whole, places)}%"


def interval_text(low: float, high: float, places: int = 1) -> str:
    return f"{percent(low, places)}–{percent(high, places)}"


def signed(value: float, places: int = 1) -> str:
    return "" if isnan(value) else f"{value:+z.{places}f}"


def with_error(estimate: Estimate, sign: str = "") -> str:
    """Write the value with ± and its 95% range, if it has one. `sign` is "+" to show either sign."""
    return f"{estimate.value:{sign}z.1f}" + ("" if isnan(estimate.se) else f"±{Z_95 * estimate.se:.1f}")
