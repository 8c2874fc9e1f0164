"""What is at stake on a bid under any scoring, for the bots that were tuned under the classic one.

They reckon in classic points, of which a deal has about as many at stake whatever the scoring. So their
thresholds hold whether a trick scores 1 or 100. A call, a bid or a chance may also be a numpy array.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import inlined
from analyzer.game.auction import CALLS
from analyzer.game.cards import TRICKS
from analyzer.game.scoring import CLASSIC_SCORING, Scoring, premium_points
from analyzer.game.seats import SEATS

USUAL_CHANCE = 0.55  # of making a bid
USUAL_TRICKS = TRICKS // SEATS
TRICK_MARGIN = 1.5  # a trick is also half a trick less for each opponent


@inlined
def bonus_swing(scoring: Scoring) -> float:
    """Return the margin that making a bid gains, if each opponent makes six bids in ten.

    What all three get for making theirs is no part of anyone's margin.
    """
    return (4 * scoring.exact[0] + 6 * scoring.exact[1]) / 10


@inlined
def at_stake(scoring: Scoring) -> float:
    """The premiums count only where they dwarf the rest."""
    return max(
        bonus_swing(scoring) + USUAL_TRICKS * scoring.trick, max(scoring.declare, scoring.reveal, 1) / 10
    )


@inlined
def point_worth(scoring: Scoring) -> float:
    """Return how many classic points one point of this scoring stands for."""
    return at_stake(CLASSIC_SCORING) / at_stake(scoring)


@inlined
def swing(scoring: Scoring, call: int) -> float:
    """Return the difference, in classic points of margin, between making and missing a bid with this call."""
    return (bonus_swing(scoring) + 2 * premium_points(scoring, call)) * point_worth(scoring)


@inlined
def stake_ratio(scoring: Scoring, call: int) -> float:
    """Return what hangs on a bid with this call, as a multiple of what does under classic scoring."""
    return swing(scoring, call) / swing(CLASSIC_SCORING, call)


def stake_ratios(scoring: Scoring) -> NDArray[np.float64]:
    """Return the `stake_ratio` of each call."""
    return np.array([stake_ratio(scoring, call) for call in range(CALLS)])


@inlined
def foreseen_margin(scoring: Scoring, call: Any, bid: Any, chance: Any) -> Any:
    """Return the classic points of margin that follow from a bid and its chance alone."""
    bonus = bonus_swing(scoring) * (chance - USUAL_CHANCE)
    premium = premium_points(scoring, call) * (2 * chance - 1)
    tricks = scoring.trick * TRICK_MARGIN * chance * (bid - USUAL_TRICKS)
    return (bonus + premium + tricks) * point_worth(scoring)


@inlined
def repricing(scoring: Scoring, call: Any, bid: Any, chance: Any) -> Any:
    """Return what to add to a bid's margin under classic scoring, to get its margin under this one."""
    return foreseen_margin(scoring, call, bid, chance) - foreseen_margin(CLASSIC_SCORING, call, bid, chance)
