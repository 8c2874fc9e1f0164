"""Reading tallies: a row for each kind of hand, and figures pooled over many kinds."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from analyzer.common.statistics import THIN, Estimate, clustered_from_sums, clustered_wilson, wilson
from analyzer.game.auction import CALLS
from analyzer.game.cards import BIDS
from analyzer.game.names import PREMIUM_CODES, TRUMP_ORDER, trump_code
from analyzer.game.seats import SEATS
from analyzer.study.simulation.tallies import ATTEMPTS, HAND_NAMES, PAIR_NAMES, Tallies, Tally

ALL_HAND_FIELDS = (
    *("trump", "seat", "bid", "premium", "against", "hands", "made_count", "points_sum", "margin_sum"),
    *("made", "made_low", "made_high", "points", "margin"),
)
ATTEMPT_FIELDS = (
    *("hopeless_count", "attempts", "attempts_made_count", "attempts_margin_sum"),
    *("attempts_made", "attempts_made_low", "attempts_made_high"),
)
ROW_FIELDS = ALL_HAND_FIELDS + ATTEMPT_FIELDS


class Pool(NamedTuple):
    """The figures of a group of hands; NaN if there are none. Errors are clustered by deal."""

    hands: int
    made_count: int
    made: Estimate
    made_low: float
    made_high: float
    margin: Estimate

    @property
    def is_thin(self) -> bool:
        return self.hands < THIN


def pool(tallies: Tallies, premium: int | None, *, bid: int | None = None, trump: int | None = None) -> Pool:
    """Pool the hands with this premium (`PASS` for none), bid and trump. None stands for any."""
    one = {name: _by_made(tallies[name].sum(axis=1), trump, bid, premium) for name in HAND_NAMES}
    # Only one hand of a deal holds a premium, so a group of holders has no pairs.
    two = {name: _by_made(tallies[name], trump, bid, premium) * (not premium) for name in PAIR_NAMES}
    missed, made_count = one["hands"]
    _, one_made, both_made = two["pairs"]
    hands, pairs = missed + made_count, two["pairs"].sum()
    made = clustered_from_sums(
        hands,
        made_count,
        made_count,
        pairs=pairs,
        pair_total=one_made + 2 * both_made,
        pair_products=both_made,
    )
    margin = clustered_from_sums(
        hands,
        one["twice_margin"].sum() / 2,
        one["twice_margin_squares"].sum() / 4,
        pairs=pairs,
        pair_total=two["pair_twice_margin"].sum() / 2,
        pair_products=two["pair_twice_margin_products"].sum() / 4,
    )
    return Pool(int(hands), int(made_count), made, *clustered_wilson(made, hands), margin)


def _by_made(sums: Tally, trump: int | None, bid: int | None, premium: int | None) -> Tally:
    chosen = tuple(
        slice(None) if place is None else slice(place, place + 1) for place in (trump, bid, premium)
    )
    return sums[chosen].sum(axis=(0, 1, 2, 3))


def points_spread(tallies: Tallies) -> Tally:
    """How many hands scored each number of points."""
    return tallies["spread"].sum(axis=(0, 1))


def rows_of(tallies: Tallies) -> list[dict[str, Any]]:
    """Return a row for each kind of hand that occurred. A row has one seat, so its hands are independent."""
    cells = product(TRUMP_ORDER, range(SEATS), range(BIDS), range(CALLS), range(CALLS))
    return [_row(tallies, cell) for cell in cells if np.any(tallies["hands"][cell])]


def _row(tallies: Tallies, cell: tuple[int, int, int, int, int]) -> dict[str, Any]:
    trump, seat, bid, premium, against = cell
    missed, made = tallies["hands"][cell].tolist()
    hands, points = missed + made, int(tallies["points"][cell].sum())
    margin = int(tallies["twice_margin"][cell].sum()) / 2
    kind = (trump_code(trump), seat + 1, bid, PREMIUM_CODES[premium], PREMIUM_CODES[against])
    means = (made / hands, *map(float, wilson(made, hands)), points / hands, margin / hands)
    values = (*kind, hands, made, points, margin, *means, *_attempt_values(tallies, cell, hands))
    return dict(zip(ROW_FIELDS, values, strict=True))


def _attempt_values(tallies: Tallies, cell: tuple[int, ...], hands: int) -> tuple[Any, ...]:
    """Return the `ATTEMPT_FIELDS` of a row, with None for whatever the run cannot give."""
    if ATTEMPTS + "hands" not in tallies.sums:
        return (None,) * len(ATTEMPT_FIELDS)
    missed, made = tallies[ATTEMPTS + "hands"][cell].tolist()
    attempts, margin = missed + made, int(tallies[ATTEMPTS + "twice_margin"][cell].sum()) / 2
    rates = (made / attempts, *map(float, wilson(made, attempts))) if attempts else (None,) * 3
    return hands - attempts, attempts, made, margin, *rates
