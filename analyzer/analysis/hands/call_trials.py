"""The paired experiment behind "does calling pay?": the same deals, with one seat meaning each call in turn.

The seat lays its bid cards for the call that it means. The other two bid and call for themselves, so after
a pass they may still call, and they may overcall a declare, whereupon the seat's bot takes the last turn.

Bid cards go down before anyone calls. So where an earlier call rules the meant call out, the seat passes
and plays the cards that it laid for the call. Those deals stay in: the difference between two trials is
what the decision is worth when it has to be taken. For a success rate, keep the hands whose `premium` is
the call. Keeping only those whose `standing` is below the call is also fair, since the earlier calls are
the same in every trial.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.hands.played import PlayedHands, played_hands
from analyzer.bots.lineup import Lineup
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.seats import SEATS

OUTCOME = ("play", "tricks", "points")


def rotating_seats(first: int, size: int) -> NDArray[np.int64]:
    """The seat on trial in deals `first` onwards."""
    return np.arange(first, first + size) % SEATS


def call_trials(
    lineup: Lineup, batch: Batch, seats: NDArray[np.integer], intents: Iterable[int] = (PASS, DECLARE, REVEAL)
) -> dict[int, PlayedHands]:
    """The seats' hands under each intent, of which `ANY_CALL` is the bot's own choice.

    `batch` is dealt but not bid, and stays so. Bid cards that it sets for the other seats stand.
    """
    places = np.arange(len(batch)), seats
    laid = batch["laid"]
    trials: dict[int, Batch] = {}
    for intent in intents:
        trial = batch.copy()
        trial["laid"] = laid
        trial["laid"][places], trial["intent"][places] = 0, intent
        lineup.bid(trial)
        _play(lineup, trial, trials.values())
        laid, trials[intent] = trial["laid"], trial
    return {intent: played_hands(trial, seats) for intent, trial in trials.items()}


def _play(lineup: Lineup, trial: Batch, earlier: Iterable[Batch]) -> None:
    """A deal that was laid and called just as in an earlier trial would be played just the same."""
    fresh = np.ones(len(trial), bool)
    for other in earlier:
        same = (trial["laid"] == other["laid"]).all(axis=1) & (trial["calls"] == other["calls"]).all(axis=1)
        for field in OUTCOME:
            trial[field][same] = other[field][same]
        fresh &= ~same
    deals = trial[fresh]
    lineup.play(deals)
    trial[fresh] = deals
