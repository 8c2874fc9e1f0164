"""Figures read from the evidence, each with its 95% interval and the number of hands behind it."""

from math import isnan, nan
from typing import NamedTuple

import numpy as np

from analyzer.analysis.simulation.pooling import points_spread, pool
from analyzer.analysis.simulation.tallies import Tallies
from analyzer.common.clustered_means import ClusterSums, merged
from analyzer.common.statistics import (
    CLEAR,
    THIN,
    Z_95,
    Estimate,
    clustered_from_sums,
    clustered_wilson,
    mean_from_sums,
    ratio,
    wilson,
)
from analyzer.features.report.experiments.evidence import Evidence, Sums
from analyzer.features.report.experiments.runner import PLAIN, RUN
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import BIDS
from analyzer.game.scoring import MOST_POINTS
from analyzer.game.seats import SEATS


class Reading(NamedTuple):
    """NaN where the deals give no figure."""

    value: float
    low: float
    high: float
    hands: int

    @property
    def is_thin(self) -> bool:
        return self.hands < THIN

    @property
    def se(self) -> float:
        return (self.high - self.low) / (2 * Z_95)

    def side_of(self, line: float = 0) -> int:
        """1 if it is above the line beyond error, -1 if below, and 0 if the deals cannot tell."""
        is_clear = not self.is_thin and abs(self.value - line) > CLEAR * self.se
        return int(np.sign(self.value - line)) if is_clear else 0


UNKNOWN = Reading(nan, nan, nan, 0)


def reading_of(estimate: Estimate, hands: int) -> Reading:
    return Reading(float(estimate.value), float(estimate.low), float(estimate.high), int(hands))


def mean(sums: ClusterSums) -> Reading:
    """Over all the cells, as `rate` is."""
    whole = merged(sums)
    return reading_of(whole.mean, whole.size)


def rate(sums: ClusterSums) -> Reading:
    whole = merged(sums)
    value, _, low, high = map(float, whole.rate)
    return Reading(value, low, high, int(whole.size))


def share(part: float, whole: int) -> Reading:
    low, high = wilson(part, whole)
    return Reading(float(ratio(part, whole)), float(low), float(high), int(whole))


def difference(first: Reading, second: Reading) -> Reading:
    """Of figures from separate deals."""
    estimate = Estimate(first.value - second.value, np.hypot(first.se, second.se))
    return reading_of(estimate, min(first.hands, second.hands))


def tallies_of(evidence: Evidence) -> Tallies:
    return evidence[RUN if evidence.has(RUN) else PLAIN]["tallies"]


def made(tallies: Tallies, premium: int | None, **cell: int) -> Reading:
    hands = pool(tallies, premium, **cell)
    return Reading(float(hands.made.value), float(hands.made_low), float(hands.made_high), hands.hands)


def bid_share(tallies: Tallies, bid: int) -> Reading:
    hands, bidding = tallies["hands"].sum(), tallies["hands"][:, :, bid].sum()
    both = tallies["pairs"][:, bid].sum()
    chosen = clustered_from_sums(
        hands, bidding, bidding, pairs=hands, pair_total=2 * bidding, pair_products=both
    )
    low, high = clustered_wilson(chosen, hands)
    return Reading(float(chosen.value), float(low), float(high), int(hands))


def commonest_bid(tallies: Tallies) -> int:
    return max(range(BIDS), key=lambda bid: tallies["hands"][:, :, bid].sum())


def seat_margin(tallies: Tallies, seat: int) -> Reading:
    hands, twice, squares = (
        tallies[name][:, seat].sum() for name in ("hands", "twice_margin", "twice_margin_squares")
    )
    return reading_of(mean_from_sums(hands, twice / 2, squares / 4), hands)


def seat_made(tallies: Tallies, seat: int) -> Reading:
    hands = tallies["hands"][:, seat]
    return share(hands[..., 1].sum(), hands.sum())


def score_share(tallies: Tallies, least: int, most: int) -> Reading:
    """The interval is as wide as if the three hands of a deal always scored alike."""
    spread = points_spread(tallies)
    hands = int(spread.sum())
    return share(spread[least : most + 1].sum() / SEATS, hands // SEATS)._replace(hands=hands)


def perfect_scores(tallies: Tallies) -> tuple[int, Reading]:
    """How many there were, and their share of the deals: no deal can have two."""
    spread = points_spread(tallies)
    return int(spread[MOST_POINTS]), share(spread[MOST_POINTS], spread.sum() // SEATS)


def at_expert_table(usual: Reading, change: ClusterSums, *, is_rate: bool = False) -> Reading:
    """The large run's figure, plus what expert play changed in the same deals."""
    deals, moved = int(change.count), change.mean
    if not deals:
        return UNKNOWN
    found = reading_of(Estimate(usual.value + moved.value, np.hypot(usual.se, moved.se)), deals)
    value, low, high = np.clip(found[:3], 0, 1).tolist()
    return Reading(value, low, high, deals) if is_rate else found


class Headline(NamedTuple):
    """Of the hands on which the bot chooses one call. A pass has no gain."""

    chosen: Reading  # among the hands to which the call is open
    made: Reading
    gain: Reading
    expert_made: Reading
    expert_gain: Reading
    outplayed_made: Reading  # when only the defenders are experts
    baseline_made: Reading


def headline(evidence: Evidence, call: int) -> Headline:
    calls, experts = evidence["calls"], evidence["experts"]
    usual = made(tallies_of(evidence), call)
    gain = UNKNOWN if call == PASS else mean(calls["chosen_gain"][call])
    return Headline(
        chosen=rate(calls["chosen"][call]),
        made=usual,
        gain=gain,
        expert_made=at_expert_table(usual, experts["made"][call], is_rate=True),
        expert_gain=at_expert_table(gain, experts["gain"][call]),
        outplayed_made=at_expert_table(usual, experts["outplayed_made"][call], is_rate=True),
        baseline_made=made(evidence["baseline"]["tallies"], call),
    )


def reveal_over_declare(evidence: Evidence) -> tuple[Reading, Reading]:
    """What the bot's reveals gain over declaring the same hands: at its own table, and at the experts'."""
    usual = mean(evidence["calls"]["reveal_over_declare"])
    return usual, at_expert_table(usual, evidence["experts"]["over_declare"][REVEAL])


class Grade(NamedTuple):
    """Hands that looked equally good for a call."""

    gain: Reading
    made: Reading
    hidden: Reading  # how often the same hands make their bid after a pass


class BreakEven(NamedTuple):
    made: Reading
    hidden: Reading
    better: Reading  # the share of hands that are above the line


def grades(calls: Sums, call: int) -> list[Grade]:
    """From poor hands to good, without the thin grades."""
    gain, shown, hidden = (calls[f"grade_{name}"][call] for name in ("gain", "made", "hidden"))
    found = (Grade(mean(gain[each]), rate(shown[each]), rate(hidden[each])) for each in range(len(gain.size)))
    return [grade for grade in found if not grade.made.is_thin]


def break_even(calls: Sums, call: int) -> BreakEven:
    """Where the gain over passing crosses zero. The ends of the gains' intervals give the interval."""
    steps = grades(calls, call)
    gains = np.array([grade.gain[:3] for grade in steps]).reshape(-1, 3)
    places = [_crossing(curve) for curve in gains.T]
    if any(map(isnan, places)):
        return BreakEven(UNKNOWN, UNKNOWN, UNKNOWN)
    sizes = np.array([grade.gain.hands for grade in steps])

    def read(values: list[float]) -> Reading:
        value, *ends = np.interp(places, range(len(steps)), values).tolist()
        return Reading(value, min(value, *ends), max(value, *ends), int(sizes.sum()))

    return BreakEven(
        made=read([grade.made.value for grade in steps]),
        hidden=read([grade.hidden.value for grade in steps]),
        better=read((1 - (sizes.cumsum() - sizes / 2) / sizes.sum()).tolist()),
    )


def _crossing(curve: np.ndarray) -> float:
    """The place, between two points, at which it rises through zero for the last time."""
    rises = np.flatnonzero((curve[:-1] <= 0) & (curve[1:] > 0))
    if not len(rises):
        return nan
    below, above = curve[rises[-1] : rises[-1] + 2]
    return float(rises[-1] + below / (below - above))
