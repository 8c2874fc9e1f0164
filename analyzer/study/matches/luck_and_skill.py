"""A club organiser's questions: does dealing first matter, and how long must a match be for skill to tell?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.registry import BotLike
from analyzer.common.clustered_means import ClusterSums
from analyzer.common.statistics import Estimate
from analyzer.engine.rng import draw
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS
from analyzer.study.matches.match import Matches, run_matches

FIRST_DEALER = SEATS - 1
FOUR_IN_FIVE = 0.8


class DealsNeeded(NamedTuple):
    """A match length with its 95% range. None stands for more than `longest`, the length that was played."""

    deals: int | None
    low: int | None
    high: int | None
    longest: int
    matches: int


def first_dealer_edge(matches: Matches) -> Estimate:
    """Return the first dealer's share of the wins, less a third. It is only meaningful among equal bots."""
    share = matches.sums.wins[FIRST_DEALER].mean
    return Estimate(share.value - 1 / SEATS, share.se)


def deals_needed(leads: ClusterSums) -> DealsNeeded:
    """Return the match length from which one player always wins at least four matches in five.

    `leads` holds, for each deal, how often that player would have won had the match ended there.
    """
    rate = leads.rate
    deals, low, high = (_holds_from(curve >= FOUR_IN_FIVE) for curve in (rate.value, rate.high, rate.low))
    return DealsNeeded(deals, low, high, longest=len(rate.value), matches=int(leads.size[0]))


def better_player_leads(
    better: BotLike,
    others: BotLike,
    *,
    rules: Rules,
    matches: int,
    seed: int,
    jobs: int | None,
) -> ClusterSums:
    """Return, for each deal, how often one bot leads two of another once that deal is scored.

    The bot takes each player's place in a third of the matches, so that dealing first cancels out.
    """
    first, second, third = (
        run_matches(
            rules,
            -(-matches // SEATS),
            bot=[better if player == place else others for player in range(SEATS)],
            seed=draw(seed, place),
            jobs=jobs,
        ).sums.leads[:, place]
        for place in range(SEATS)
    )
    return first + second + third


def _holds_from(holds: NDArray[np.bool_]) -> int | None:
    """Return the number of deals from which `holds` is always true, or None if it ends false."""
    return int(np.flatnonzero(~holds).max(initial=-1)) + 2 if holds[-1] else None
