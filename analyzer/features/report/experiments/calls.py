"""Does a call pay? One seat a deal passes, declares, reveals and chooses for itself, with the same cards.

Sums have the call as their first axis, and count only hands to which no earlier call had closed it.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.hands.call_trials import call_trials
from analyzer.analysis.hands.measures import trump_length, voids
from analyzer.analysis.hands.played import PlayedHands
from analyzer.analysis.simulation.tallies import tally
from analyzer.bots.lineup import make_lineup
from analyzer.common.clustered_means import binned, stacked
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.features.report.experiments.evidence import Sums
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.auction import ANY_CALL, CALLS, DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import BIDS, NO_TRUMP, RANKS, SUITS, TRUMPS

SHARE, BASELINE_SHARE, BASELINE_TRIAL_SHARE = 0.35, 0.2, 0.1  # of the report's deals
BASELINE = "heuristic"
PREMIUMS = (DECLARE, REVEAL)
GRADES = 25  # equal steps of the chance that `learned` gives a hand


def try_calls(setup: ExperimentSetup, share: float = SHARE) -> Sums:
    return setup.add_up(partial(_try, setup), setup.share(share))


def play_baseline(setup: ExperimentSetup) -> Sums:
    """The plain deals' tallies and the trials again, at a table of `heuristic`."""
    setup = replace(setup, lineup=make_lineup(BASELINE))
    plain = setup.stage(0, 2)

    def play(first: int, size: int) -> Sums:
        batch, _ = plain.deal(first, size)
        plain.lineup.run(batch)
        return {"tallies": tally(batch)}

    played = plain.add_up(play, setup.share(BASELINE_SHARE))
    return try_calls(setup.stage(1, 2), BASELINE_TRIAL_SHARE) | played


def _try(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    trials = call_trials(setup.lineup, batch, seats, (ANY_CALL, PASS, *PREMIUMS))
    by_call = [
        _call_sums(call, trials[call], trials[PASS], trials[ANY_CALL], _grades(batch, trials[call], call))
        for call in range(CALLS)
    ]
    sums = {name: stacked([each[name] for each in by_call]) for name in by_call[PASS]}
    chosen = trials[ANY_CALL]
    over_declare = chosen.twice_margin - trials[DECLARE].twice_margin
    is_free = (chosen.call == REVEAL) & (chosen.standing == PASS)
    return sums | {"reveal_over_declare": binned(over_declare, (0, 1), where=is_free, unit=2)}


def _call_sums(
    call: int, forced: PlayedHands, passed: PlayedHands, chosen: PlayedHands, grades: NDArray[np.int64]
) -> Sums:
    is_open, is_held = forced.standing < call, forced.premium == call
    gain = partial(binned, forced.twice_margin - passed.twice_margin, where=is_open, unit=2)
    cell, own_cell = (((each.trump, TRUMPS), (each.bid, BIDS)) for each in (forced, chosen))
    is_chosen, grade = chosen.call == call, (grades, GRADES)
    shape = (voids(forced.kept, forced.trump), SUITS), (trump_length(forced.kept, forced.trump), RANKS + 1)
    return {
        "gain": gain(*cell),
        "made": binned(forced.made, *cell, where=is_held),
        "chosen": binned(is_chosen, *own_cell, where=is_open),
        "chosen_gain": binned(chosen.twice_margin - passed.twice_margin, *own_cell, where=is_chosen, unit=2),
        "shape_gain": gain(*shape, where=is_open & (forced.trump != NO_TRUMP)),
        "grade_gain": gain(grade),
        "grade_made": binned(forced.made, grade, where=is_open & is_held),
        "grade_hidden": binned(passed.made, grade, where=is_open),
    }


def _grades(batch: Batch, hands: PlayedHands, call: int) -> NDArray[np.int64]:
    """Sorts hands from poor to good before they are played. What each grade then scores is measured."""
    rated = batch.copy()
    rated["laid"] = hands.laid[:, None]
    rated["hands"] = hands.dealt[:, None]
    chance = rate_bids(rated, load_weights(None))["chance"][np.arange(len(batch)), hands.seat, call]
    return np.minimum(GRADES * chance, GRADES - 1).astype(np.int64)
