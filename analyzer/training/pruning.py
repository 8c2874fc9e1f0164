"""Zeroes the rows that play almost never reaches. They hold mostly noise, which does not compress."""

import numpy as np

from analyzer.engine.policies.network import NET_ROWS, PLAY_NETS, Weights
from analyzer.training.course import PART_DEALS
from analyzer.training.self_play import self_play

PARTS = 12
RAREST_KEPT = 2e-5  # of a network's lessons


def prune(weights: Weights, seed: int, parts: int = PARTS) -> None:
    uses, lessons = np.zeros((PLAY_NETS, NET_ROWS)), np.zeros((PLAY_NETS, 1))
    for part in range(parts):
        cards = self_play(weights, seed, part * PART_DEALS, PART_DEALS).cards
        for net in range(PLAY_NETS):
            rows = cards["rows"][cards["topic"] == net]
            uses[net] += np.bincount(rows.ravel(), minlength=NET_ROWS)
            lessons[net] += len(rows)
    weights["rows"][np.flatnonzero(uses <= RAREST_KEPT * lessons)] = 0
