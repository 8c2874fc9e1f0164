"""Numbers for people to read, in tables and in figures."""

from math import floor, isnan, log10

from analyzer.common.language import _, language
from analyzer.common.statistics import Z_95, Estimate, Proved

EXACT_BELOW = 10_000
ROUNDING_NOISE = 1e-9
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
    return f"{count / unit:.{int(count < 9.95 * unit)}f}".removesuffix(".0") + name


def percent(rate: float, places: int = 1) -> str:
    """Write a rate for a table or a figure, without the % sign.

    Only a `Proved` rate is ever 0 or 100. Any other that rounds so is a bound, such as <1 or >99.9.
    """
    if isinstance(rate, Proved):
        return f"{100 * rate:.0f}"
    rounded, step = round(100 * rate, places), 10.0**-places
    return f"<{step:g}" if rounded == 0 else f">{100 - step:g}" if rounded == 100 else f"{rounded:.{places}f}"


def chance(rate: float, places: int = 0) -> str:
    """Write a rate for a sentence: "62%", "over 99%" or "under 1%", and "100%" or "0%" if it is `Proved`."""
    text = percent(rate, places)
    if text[0] == ">":
        return _("over {bound}%", bound=text[1:])
    return _("under {bound}%", bound=text[1:]) if text[0] == "<" else f"{text}%"


def percent_with_reach(rate: float, reach: float, gap: str = "") -> str:
    """Write a rate with ± and the reach of its 95% range. One that is proved, or only a bound, has none."""
    if isinstance(rate, Proved) or percent(rate, 0)[0] in "<>":
        return percent(rate, 0)
    return percent(rate) + plus_minus(100 * reach, gap=gap)


def places_for(rate: float) -> int:
    """Return the decimal places of a percentage: one, or enough for two figures of an event that is rare."""
    return max(1, 1 - floor(log10(100 * rate))) if rate > 0 else 1


def share_text(part: int, whole: int) -> str:
    """Write a share as a percentage, with enough decimal places that a rare event does not show as 0."""
    places = next((places for places in range(1, 9) if 100 * part * 10**places >= whole), 1)
    return chance(part / whole, places if 0 < part < whole else 0)


def interval_text(low: float, high: float, places: int = 1) -> str:
    """Write the ends of a range of rates. Unlike a rate, an end may well be 0 or 100."""
    return f"{100 * low:z.{places}f}–{100 * high:.{places}f}"


def signed(value: float, places: int = 1) -> str:
    return "" if isnan(value) else f"{value:+z.{places}f}"


def plus_minus(reach: float, places: int = 1, gap: str = "") -> str:
    """Write ± and a reach, never as zero. Samples that all agree give no reach, and nothing is written."""
    return f"{gap}±{max(reach, 10.0**-places):.{places}f}" if reach > ROUNDING_NOISE else ""


def with_error(estimate: Estimate, sign: str = "") -> str:
    """Write the value with ± and its 95% range, if it has one. `sign` is "+" to show either sign."""
    return f"{estimate.value:{sign}z.1f}" + plus_minus(Z_95 * estimate.se)
