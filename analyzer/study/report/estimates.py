"""What the experiments' sums say: rates and means with their ranges, and the rules that follow from them."""

from collections.abc import Iterable
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.statistics import (
    Estimate,
    clustered_from_sums,
    clustered_wilson,
    mean_from_sums,
)
from analyzer.drawing.readings import NO_READING, Reading
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP, RANKS, SUITS, TRUMPS
from analyzer.game.seats import SEATS
from analyzer.study.report.experiments.calls import FEWEST_TRUMPS, SAFE_ZERO_SHARE, SHARE
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.shapes import LONG_TRUMPS, NO_TRUMP_ROW, REVEAL_KINDS
from analyzer.study.simulation.pooling import points_spread
from analyzer.study.simulation.tallies import Tallies
from analyzer.study.trials.measuring import Sums, difference, mean, rate, reading_of, share

TRUMP_SUIT, SIDE_SUIT, NO_TRUMP_SUIT = SUIT_KINDS = range(3)
ROUGHEST_VOID = 1.5  # points; a standard error over this would be as large as the effect
# The rows of the sums by trumps kept, as they are put together for a reader
TRUMP_ROWS = {
    f"{LONG_TRUMPS}+": slice(LONG_TRUMPS, NO_TRUMP_ROW),
    **{str(trumps): slice(trumps, trumps + 1) for trumps in reversed(range(LONG_TRUMPS))},
    "no-trump": slice(NO_TRUMP_ROW, None),
}

_TRUMP, _SUIT, _RANK = np.indices((TRUMPS, SUITS, RANKS))
_KIND = np.select([_TRUMP == NO_TRUMP, _TRUMP == _SUIT], [NO_TRUMP_SUIT, TRUMP_SUIT], SIDE_SUIT)


def sums_of_cards(
    sums: ClusterSums,
    *,
    kinds: Iterable[int] = SUIT_KINDS,
    suits: Iterable[int] = range(SUITS),
    ranks: Iterable[int] = range(RANKS),
) -> ClusterSums:
    """Pick the cells of these cards from sums by trump, suit and rank. A deal counts in one cell only."""
    return sums[np.isin(_KIND, list(kinds)) & np.isin(_SUIT, list(suits)) & np.isin(_RANK, list(ranks))]


def bid_share(tallies: Tallies, bid: int) -> Reading:
    hands, bidding = tallies["hands"].sum(), tallies["hands"][:, :, bid].sum()
    both = tallies["pairs"][:, bid].sum()
    chosen = clustered_from_sums(
        hands, bidding, bidding, pairs=hands, pair_total=2 * bidding, pair_products=both
    )
    low, high = clustered_wilson(chosen, hands)
    return Reading(float(chosen.value), float(low), float(high), int(hands))


def seat_margin(tallies: Tallies, seat: int) -> Reading:
    hands, twice, squares = (
        tallies[name][:, seat].sum() for name in ("hands", "twice_margin", "twice_margin_squares")
    )
    return reading_of(mean_from_sums(hands, twice / 2, squares / 4), hands)


def seat_made(tallies: Tallies, seat: int) -> Reading:
    hands = tallies["hands"][:, seat]
    return share(hands[..., 1].sum(), hands.sum())


def score_share(tallies: Tallies, least: int, most: int) -> Reading:
    """The range is as wide as if the three hands of a deal always scored alike."""
    spread = points_spread(tallies)
    hands = int(spread.sum())
    return share(spread[least : most + 1].sum() / SEATS, hands // SEATS)._replace(hands=hands)


def perfect_scores(tallies: Tallies) -> tuple[int, Reading]:
    """Return how many classic scores of 99 there were, and their share of the deals. No deal has two."""
    spread = points_spread(tallies)
    return int(spread[-1]), share(spread[-1], spread.sum() // SEATS)


def apparent_void_worth(plain: Sums) -> Reading:
    """Return the margin of hands dealt a side void less that of the rest, which have fewer trumps too."""
    return difference(mean(plain["voids"][1:]), mean(plain["voids"][0]))


def void_worth(plain: Sums) -> dict[int, Reading]:
    """Return, by trumps dealt, the margin of hands with a side void less that of hands without."""
    margins = plain["void_by_trumps"]
    found = {
        trumps: difference(mean(margins[trumps, 1]), mean(margins[trumps, 0])) for trumps in range(RANKS + 1)
    }
    return {
        trumps: worth for trumps, worth in found.items() if not worth.is_thin and worth.se < ROUGHEST_VOID
    }


def _first_that_pays(gain: ClusterSums) -> int | None:
    """Return the lowest count, along the last axis, that clearly gains both alone and with all above."""
    for least in range(gain.size.shape[-1]):
        if mean(gain[..., least]).side_of() > 0 and mean(gain[..., least:]).side_of() > 0:
            return least
    return None


def trumps_to_declare(calls: Sums) -> int | None:
    """Return the fewest trumps kept with which a declare pays, whatever else the hand holds."""
    return _first_that_pays(calls["shape_gain"][DECLARE])


def declare_rules(calls: Sums) -> dict[str, tuple[slice, slice]]:
    """Return the cells, by trumps kept and by side aces and sixes, in which a declare clearly pays."""
    least = {name: _first_that_pays(calls["declare_gain"][rows]) for name, rows in TRUMP_ROWS.items()}
    return {
        name: (TRUMP_ROWS[name], slice(count, None)) for name, count in least.items() if count is not None
    }


def trump_rule_gains(evidence: Evidence, trumps: int) -> dict[str, Reading]:
    """Return what declaring with this many trumps or more gains, at each table that the evidence covers."""
    calls = evidence["calls"]
    gains = {"equals": mean(calls["shape_gain"][DECLARE, :, trumps:])}
    if trumps >= FEWEST_TRUMPS:
        weaker, stronger = (
            mean(evidence["opponents"][name][trumps:]) for name in ("against_baseline", "as_baseline")
        )
        gains = {"against-baseline": weaker, **gains, "as-baseline": stronger}
    if evidence.expert_shift:
        shift, own = evidence.expert_shift.declare, gains["equals"]
        change = shift.margin_slope * mean(calls["declare_variance"][trumps:NO_TRUMP_ROW]).value
        error = shift.margin_change_se * abs(change / (shift.margin_change.value or 1))
        gains["experts"] = reading_of(
            Estimate(own.value + change, np.hypot(own.se, error)), min(own.hands, shift.hands)
        )
    return gains


def reveal_gains(calls: Sums) -> dict[str, Reading]:
    """Return, by kind of hand, what a reveal gains over the better of a pass and a declare."""
    gain = calls["reveal_kind_gain"]
    return {
        kind: min(mean(gain[call, place]) for call in (PASS, DECLARE))
        for place, kind in enumerate(REVEAL_KINDS)
    }


def reveal_rival(calls: Sums) -> int:
    """Return the call that a reveal is judged against: a declare, wherever the two were compared."""
    return DECLARE if calls["reveal_grade_over_declare"].size.any() else PASS


def safe_zero_share(calls: Sums) -> float:
    """Return how often a hand is a safe zero. They were sought in more deals than the other kinds."""
    searched = calls["declare_gain"].size.sum() * (SHARE + SAFE_ZERO_SHARE) / SHARE
    return calls["reveal_kind_gain"][PASS, REVEAL_KINDS.index("safe-zero")].size / searched


class HandGrade(NamedTuple):
    """Hands that looked equally good for a call."""

    gain: Reading
    made: Reading
    hidden: Reading  # how often the same hands make their bid after a pass


class BreakEven(NamedTuple):
    made: Reading
    hidden: Reading
    better: Reading  # the share of hands that are above the line


def grades(calls: Sums, call: int, over: int = PASS) -> list[HandGrade]:
    """Return the grades that are not thin, from poor hands to good, with the call's gain over another."""
    gain, shown, hidden = (calls[f"grade_{name}"][call] for name in ("gain", "made", "hidden"))
    if (call, over) == (REVEAL, DECLARE):
        gain = calls["reveal_grade_over_declare"]
    found = (
        HandGrade(mean(gain[each]), rate(shown[each]), rate(hidden[each])) for each in range(len(gain.size))
    )
    return [grade for grade in found if not (grade.made.is_thin or grade.gain.is_thin)]


def break_even(calls: Sums, call: int, over: int = PASS) -> BreakEven:
    """Find where the gain crosses zero, by linear interpolation. The ends of its ranges give the range."""
    steps = grades(calls, call, over)
    gains = np.array([grade.gain[:3] for grade in steps]).reshape(-1, 3)
    places = [_crossing(curve) for curve in gains.T]
    if any(map(isnan, places)):
        return BreakEven(NO_READING, NO_READING, NO_READING)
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
    """Return the place, between two points, at which the curve rises through zero for the last time."""
    rises = np.flatnonzero((curve[:-1] <= 0) & (curve[1:] > 0))
    if not len(rises):
        return nan
    below, above = curve[rises[-1] : rises[-1] + 2]
    return float(rises[-1] + below / (below - above))
