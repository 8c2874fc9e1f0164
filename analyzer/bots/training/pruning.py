"""Removes what does little in the networks: weak dense units, rarely used rows, and long shortlists."""

import numpy as np

from analyzer.bots.training.model import Model
from analyzer.bots.training.objectives import minibatches
from analyzer.bots.training.self_play import self_play
from analyzer.engine.policies.card_scores import MOST_POSITION_ROWS
from analyzer.engine.policies.network import NET_ROWS, ORDINARY, OUTPUT_ONE, PLAY_NETS, Weights, copy_weights
from analyzer.engine.simd import BLOCK_UNITS

NARROWING_DEALS = 10_000
COUNTED_PARTS, COUNTED_DEALS = 12, 25_000
RAREST_KEPT = 2e-5  # of a network's examples
FINAL_SHORTLIST_SIZE, FINAL_SHORTLIST_GAP = 3, 0.5  # the gap is in log-odds


def narrowed(weights: Weights, seed: int) -> Weights:
    """Return a copy whose network for ordinary deals has half the dense layer, which makes it faster.

    The units that are kept are those that do most to tell the cards of one position apart.
    """
    narrow = copy_weights(weights)
    if weights["dense_units"][ORDINARY] == BLOCK_UNITS:
        return narrow
    examples = self_play(weights, seed, 0, NARROWING_DEALS).cards
    [batch] = minibatches(np.random.default_rng(seed), examples, len(examples), ORDINARY)
    network = Model.from_weights(weights).averages[ORDINARY]
    units = network.forward(batch.inputs(MOST_POSITION_ROWS))[1]
    units -= np.repeat(np.add.reduceat(units, batch.starts) / batch.sizes[:, None], batch.sizes, axis=0)
    order = np.argsort(-units.std(axis=0) * abs(network.layers[-1][:, 0]))
    narrow["dense"][ORDINARY] = weights["dense"][ORDINARY][:, order]
    narrow["biases"][ORDINARY] = weights["biases"][ORDINARY][order]
    kept, head = units[:, order[:BLOCK_UNITS]], weights["heads"][ORDINARY]
    narrow["heads"][ORDINARY][:BLOCK_UNITS] = np.rint(np.linalg.lstsq(kept, units @ head)[0])
    narrow["dense_units"][ORDINARY] = BLOCK_UNITS
    return narrow


def prune_rows(weights: Weights, seed: int, parts: int = COUNTED_PARTS) -> None:
    """Zero the rows that play almost never reaches. They hold mostly noise, which does not compress."""
    uses, examples = np.zeros((PLAY_NETS, NET_ROWS)), np.zeros((PLAY_NETS, 1))
    for part in range(parts):
        cards = self_play(weights, seed, part * COUNTED_DEALS, COUNTED_DEALS).cards
        for net in range(PLAY_NETS):
            rows = cards["rows"][cards["output"] == net]
            uses[net] += np.bincount(rows.ravel(), minlength=NET_ROWS)
            examples[net] += len(rows)
    weights["rows"][np.flatnonzero(uses <= RAREST_KEPT * examples)] = 0


def shorten_shortlist(weights: Weights) -> None:
    """Rate fewer lays than in training. Bidding takes a tenth less time, and loses about 0.03 a hand."""
    weights["shortlist_size"] = FINAL_SHORTLIST_SIZE
    weights["shortlist_gap"] = round(FINAL_SHORTLIST_GAP * OUTPUT_ONE)
