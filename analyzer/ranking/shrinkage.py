"""Shrinks what a choice gains over `learned`'s, since a part of that gain suits only the strangers' bots.

More samples never average that part away. `learned`'s choice is the baseline because it is seldom much worse
than the best, so a small gain over it is more likely a quirk than a find. A loss against it holds in full.
"""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.beliefs import Turn
from analyzer.engine.dealing import deal_around
from analyzer.engine.playout import bid_batch, learned_table
from analyzer.engine.policies.dispatch import LEARNED, Policy
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.rollouts import ask_policy
from analyzer.game.auction import ANY_CALL, PASS
from analyzer.game.batch import Batch, force_calls
from analyzer.game.cards import TRICKS
from analyzer.game.play import BidView
from analyzer.game.record import Force, Record, Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.choices import Bid, Choice, canonical_bid, canonical_choice
from analyzer.ranking.outcomes import Outcomes, margins_of

Shrinkages: TypeAlias = Mapping[Choice, float]  # the margin that is taken off each choice

MOST_SHRINKAGE = 0.1  # in standard deviations of one deal's gain, so a gain that is sure stays whole
UNSHRUNK_TRICKS = 4  # the last ones, where habits matter too little


def baseline_bid(view: BidView, force: Force | None) -> Bid:
    """Return `learned`'s bid cards, with the call that it makes if the others pass."""
    deal, seat = deal_around(0, 0, 1, view), view.seat
    deal["intent"] = [ANY_CALL if each == seat else PASS for each in range(SEATS)]
    if force:
        force_calls(deal, *force)
    bid_batch(deal, learned_table(load_weights()))
    call = int(deal["premium"][0]) if deal["holder"][0] == seat else PASS
    return canonical_bid(view.hand, Bid(int(deal["laid"][0, seat]), call))


def baseline_choice(view: Record, deals: Batch) -> Choice | None:
    """Return `learned`'s call or card, or None where no gain is shrunk. The deals must fit the view."""
    if len(view.play) // SEATS >= TRICKS - UNSHRUNK_TRICKS:
        return None
    turn = Turn(view.turn, view.stage, len(view.play if view.stage is Stage.PLAY else view.calls))
    return canonical_choice(view, int(ask_policy(Policy(LEARNED, load_weights()), deals[:1], turn)[0]))


def shrinkages(
    played_out: Mapping[Choice, Outcomes], weights: NDArray[np.float64], seat: int, baseline: Choice | None
) -> Shrinkages:
    """Return the shrinkage of each choice. Nothing is shrunk unless the baseline is one of them."""
    margins = {choice: margins_of(outcomes["points"], seat) for choice, outcomes in played_out.items()}
    return {
        choice: shrinkage(each - margins[baseline], weights) if baseline in margins else 0
        for choice, each in margins.items()
    }


def shrinkage(gains: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    """Return what to take off the mean of these gains: most of a small one, and little of a large one."""
    gain = np.average(gains, weights=weights)
    if gain <= 0:
        return 0.0
    most = MOST_SHRINKAGE * np.sqrt(np.average((gains - gain) ** 2, weights=weights))
    return float(most * gain / (most + gain))
