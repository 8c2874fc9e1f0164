"""The shape of `learned`'s networks, all held in one numpy record of integers.

A network adds up one row a feature, then applies a dense layer and reads out its heads, with ReLU between.
There is one for each part a seat can have in the play, and one for bidding. The glance is a smaller one
with no dense layer.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.engine.policies.bid_features import GLANCE_LAYOUT
from analyzer.engine.policies.reveal_features import PLAY_LAYOUT
from analyzer.engine.simd import DENSE_SHIFT
from analyzer.game.auction import CALLS

Weights: TypeAlias = Any  # one record of WEIGHTS

ORDINARY, DECLARER, DECLARE_DEFENDER, REVEALER, REVEAL_DEFENDER, BIDDER = range(6)
PLAY_NETS, NETS = 5, 6
NET_ROWS = PLAY_LAYOUT.size
UNITS, DENSE_UNITS, GLANCE_UNITS = 64, 32, 16

# Heads. Each play network has one, numbered as the network; the bidder has two for each call.
MADE_HEADS, REST_HEADS, HEADS = PLAY_NETS, PLAY_NETS + CALLS, PLAY_NETS + 2 * CALLS
GLANCE_HEADS = CALLS + 1  # one for each intent

# The integer that stands for 1.0.
ROW_ONE, DENSE_ONE, HEAD_ONE = 64, 1024, 256
GLANCE_ROW_ONE = 256
OUTPUT_ONE = (ROW_ONE * DENSE_ONE >> DENSE_SHIFT) * HEAD_ONE  # the glance's is the same

WEIGHTS = np.dtype(
    [
        ("rows", np.int8, (NETS * NET_ROWS, UNITS)),
        ("dense", np.int16, (NETS, UNITS // 2, DENSE_UNITS, 2)),
        ("biases", np.int32, (NETS, DENSE_UNITS)),
        ("heads", np.int32, (HEADS, DENSE_UNITS)),
        ("glance_heads", np.int16, (GLANCE_HEADS, GLANCE_UNITS)),
        ("glance_rows", np.int16, (GLANCE_LAYOUT.size, GLANCE_UNITS)),
        ("caution", np.int32, (CALLS,)),  # margin taken off each call: what experts' defence costs it
    ]
)
LARGE_PAGE = 2 << 20


def blank_weights() -> Weights:
    """All zero, and placed so that a row is one cache line, in as few large pages as can be."""
    memory = np.zeros(WEIGHTS.itemsize + 2 * LARGE_PAGE, np.uint8)
    start = -memory.ctypes.data % LARGE_PAGE
    return memory[start : start + WEIGHTS.itemsize].view(WEIGHTS).view(np.recarray)[0]
