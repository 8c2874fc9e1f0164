"""Played deals with every kind of call, whatever the bots of the day would choose."""

import numpy as np

from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.rollout.dealing import deal_batch
from analyzer.running.lineup import make_lineup


def played_batch(size, seed=1):
    batch = deal_batch(seed, 0, size)
    batch["intent"] = np.random.default_rng(seed).choice(
        [PASS, DECLARE, REVEAL], (size, 3), p=[0.8, 0.1, 0.1]
    )
    make_lineup("heuristic").run(batch)
    return batch
