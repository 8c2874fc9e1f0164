"""Corrects the bidding network's chances for the hands that declare or reveal.

A close call is made when its rating errs upward, so the calls that are made are overrated (the winner's
curse). The cure is to lower each call's log-odds until those hands are rated as they fare.
"""

import numpy as np

from analyzer.bots.training.examples import Examples, bid_examples
from analyzer.bots.training.float_network import Floats, Inputs
from analyzer.bots.training.model import Model
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, learned_table, play_batch
from analyzer.engine.policies.network import BIDDER, HEAD_ONE, MADE_HEADS, Weights
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import SEATS

CALIBRATION_DEALS, DEALT_AT_ONCE = 2_000_000, 50_000


def calibrate_calls(
    weights: Weights, seed: int, size: int = CALIBRATION_DEALS, rules: Rules = CLASSIC_RULES
) -> dict[int, float]:
    """Shift the log-odds of making a declare and a reveal, in place, and return the shift for each."""
    network = Model.from_weights(weights).averages[BIDDER]

    def activations(examples: Examples) -> list[Floats]:
        return network.forward(Inputs(examples["rows"].copy(), examples["first"].copy(), 0))

    parts = [
        _first_calls(weights, seed, first, min(DEALT_AT_ONCE, size - first), rules)
        for first in range(0, size, DEALT_AT_ONCE)
    ]
    # A head has no bias, so the shift goes on the mix of dense units that is nearest to 1 for every hand.
    units = activations(parts[0])[-2]
    constant = np.linalg.lstsq(units, np.ones(len(units)))[0]
    shifts = {}
    for call in (DECLARE, REVEAL):
        called = np.concatenate([part[part["output"] == call] for part in parts])
        chances = 1 / (1 + np.exp(-activations(called)[-1][:, call]))
        # One step of Newton's method. The 1 keeps it short if few hands call.
        shifts[call] = float((called["made"] - chances).sum() / (1 + chances @ (1 - chances)))
        weights["heads"][MADE_HEADS + call] += np.rint(HEAD_ONE * shifts[call] * constant).astype(np.int32)
    return shifts


def _first_calls(weights: Weights, seed: int, first: int, size: int, rules: Rules) -> Examples:
    """Return how each hand fared with its first call, in the deals that have a premium."""
    deals = deal_batch(seed, first, size, rules=rules)
    bid_batch(deals, learned_table(weights))
    deals = deals[deals["premium"] != PASS]
    play_batch(deals, learned_table(weights), 0)
    return np.concatenate([bid_examples(deals, np.full(len(deals), seat)) for seat in range(SEATS)])
