"""The paired trial behind "does calling pay?": the same deals, with one seat planning each call in turn.

The seat lays its bid cards for the call that it plans. The other two bid and call for themselves, so after
a pass they may still call, and they may overcall a declare, whereupon the seat's bot takes the last turn.

Bid cards go down before anyone calls. So where an earlier call rules the planned call out, the seat passes
and plays the cards that it laid for the call. Those deals stay in: the difference between two trials is
what the decision is worth when it has to be taken. For a success rate, keep the hands whose `premium` is
the call. Keeping only those whose `standing` is below the call is also fair, since the earlier calls are
the same in every trial.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.conditions.played_hands import PlayedHands
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.seats import SEATS
from analyzer.study.trials.hands import played_hands

OUTCOME = ("play", "tricks", "points")


def rotating_seats(first: int, size: int) -> NDArray[np.int64]:
    """Return the seat on trial in each of `size` deals, from deal number `first`. Seats take turns."""
    return np.arange(first, first + size) % SEATS


def call_trials(
    lineup: Lineup, batch: Batch, seats: NDArray[np.integer], intents: Iterable[int] = (PASS, DECLARE, REVEAL)
) -> dict[int, PlayedHands]:
    """Play the deals once for each planned call in `intents`, and return the hands of `seats` by that call.

    `ANY_CALL` leaves the choice to the bot. `batch` must be dealt but not bid, and is not changed. Any bid
    cards that it already has for the other seats are kept.
    """
    places = np.arange(len(batch)), seats
    laid = batch["laid"]
    trials: dict[int, Batch] = {}
    for intent in intents:
        trial = batch.copy()
        trial["laid"] = laid
        trial["laid"][places], trial["intent"][places] = 0, intent
        lineup.bid(trial)
        _play_new_deals(lineup, trial, trials.values())
        laid, trials[intent] = trial["laid"], trial
    return {intent: played_hands(trial, seats) for intent, trial in trials.items()}


def _play_new_deals(lineup: Lineup, trial: Batch, earlier: Iterable[Batch]) -> None:
    """Play the trial, but copy the outcome of any deal that was laid and called as in an earlier one."""
    fresh = np.ones(len(trial), bool)
    for other in earlier:
        same = (trial["laid"] == other["laid"]).all(axis=1) & (trial["calls"] == other["calls"]).all(axis=1)
        for field in OUTCOME:
            trial[field][same] = other[field][same]
        fresh &= ~same
    deals = trial[fresh]
    lineup.play(deals)
    trial[fresh] = deals
