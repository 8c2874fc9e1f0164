"""A club organiser's questions, answered from played matches.

How long a game to 100 lasts is the `length` of `run_matches(match_rules(target=100))`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.matches.match import Matches, run_matches
from analyzer.bots.registry import BotLike
from analyzer.common.clustered_means import ClusterSums
from analyzer.common.statistics import Estimate
from analyzer.engine.rng import draw
from analyzer.game.match import match_rules
from analyzer.game.seats import SEATS

FIRST_DEALER = SEATS - 1
FOUR_IN_FIVE = 0.8


class DealsNeeded(NamedTuple):
    """With its 95% interval. None is more than `longest`, the length of the matches played."""

    deals: int | None
    low: int | None
    high: int | None
    longest: int
    matches: int


def first_dealer_edge(matches: Matches) -> Estimate:
    """The first dealer's share of the wins, less a third. Only among equal bots is that the deal's doing."""
    share = matches.sums.wins[FIRST_DEALER].mean
    return Estimate(share.value - 1 / SEATS, share.se)


def deals_needed(leads: ClusterSums, chance: float = FOUR_IN_FIVE) -> DealsNeeded:
    """From one player's `leads` by deal: the length from which on that player wins with this chance."""
    rate = leads.rate
    deals, low, high = (_holds_from(curve >= chance) for curve in (rate.value, rate.high, rate.low))
    return DealsNeeded(deals, low, high, longest=len(rate.value), matches=int(leads.size[0]))


def better_player_leads(
    better: BotLike,
    others: BotLike,
    *,
    length: int,
    matches: int,
    seed: int,
    jobs: int | None,
) -> ClusterSums:
    """By deal, the wins of one bot against two of another. It is each player in a third of the matches."""
    first, second, third = (
        run_matches(
            match_rules(length=length),
            -(-matches // SEATS),
            bot=[better if player == place else others for player in range(SEATS)],
            seed=draw(seed, place),
            jobs=jobs,
        ).sums.leads[:, place]
        for place in range(SEATS)
    )
    return first + second + third


def _holds_from(holds: NDArray[np.bool_]) -> int | None:
    """The number of deals from which on it always holds."""
    return int(np.flatnonzero(~holds).max(initial=-1)) + 2 if holds[-1] else None
