"""The shape of `learned`'s networks, all held in one numpy record of integers.

A network adds up one embedding row for each feature, then applies a dense layer and its output heads, with
ReLU between. There is one for each part that a seat can have in the play, and one for bidding. The screening
network is a smaller one with no dense layer.

The play networks work in 8 bits, which is faster. Bidding needs 16, and weights of format 1 play in 16 too.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.engine.jit import inlined
from analyzer.engine.policies.bid_features import SCREENING_LAYOUT
from analyzer.engine.policies.premium_features import PLAY_LAYOUT
from analyzer.engine.simd import BLOCK_UNITS, BYTE_DENSE_SHIFT, DENSE_SHIFT
from analyzer.game.auction import CALLS

Weights: TypeAlias = Any  # one record of WEIGHTS

ORDINARY, DECLARER, DECLARE_DEFENDER, REVEALER, REVEAL_DEFENDER, BIDDER = range(6)
PLAY_NETS, NETS = 5, 6
NET_ROWS = PLAY_LAYOUT.size
UNITS, BLOCKS, SCREENING_UNITS = 64, 2, 16
DENSE_UNITS = BLOCKS * BLOCK_UNITS

# Heads. Each play network has one, numbered as the network; the bidder has two for each call.
MADE_HEADS, REST_HEADS, HEADS = PLAY_NETS, PLAY_NETS + CALLS, PLAY_NETS + 2 * CALLS
SCREENING_HEADS = CALLS + 1  # one for each intent

# The integer that stands for 1.0.
ROW_ONE, DENSE_ONE, HEAD_ONE = 64, 1024, 256
SCREENING_ROW_ONE = 256
OUTPUT_ONE = (ROW_ONE * DENSE_ONE >> DENSE_SHIFT) * HEAD_ONE  # the same for the screening network
BYTE_ROW_ONE = 12  # about one sum of rows in a thousand is then too large for 8 bits
BYTE_DENSE_ONE = (OUTPUT_ONE // HEAD_ONE << BYTE_DENSE_SHIFT) / BYTE_ROW_ONE

LOWEST_SCORE = -(2**62)

LONGEST_SHORTLIST = 16
SHORTLIST_SIZE, SHORTLIST_GAP = 5, 1.0  # the gap is in log-odds
# Looking further ahead would make reveals fail more often than among experts, where the holder searches too.
LOOKAHEAD_TRICKS = 7

WEIGHTS = np.dtype(
    [
        ("rows", np.int8, (NETS * NET_ROWS, UNITS)),
        ("dense", np.int16, (NETS, UNITS // 2, DENSE_UNITS, 2)),
        ("byte_dense", np.int8, (PLAY_NETS, BLOCKS, UNITS // 4, BLOCK_UNITS, 4)),
        ("biases", np.int32, (NETS, DENSE_UNITS)),
        ("heads", np.int32, (HEADS, DENSE_UNITS)),
        ("screening_heads", np.int16, (SCREENING_HEADS, SCREENING_UNITS)),
        ("screening_rows", np.int16, (SCREENING_LAYOUT.size, SCREENING_UNITS)),
        ("caution", np.int32, (CALLS,)),  # margin taken off each call: what experts' defence costs it
        ("dense_units", np.int32, (PLAY_NETS,)),  # that each uses; only ORDINARY may use one block
        ("shortlist_size", np.int32),  # the most lays that the bidding network rates
        ("shortlist_gap", np.int32),  # how far a rated lay's screening score may be behind the best
        ("lookahead_tricks", np.int32),  # the defenders of a reveal look ahead with this many tricks left
        ("format", np.int32),  # of the file; weights of format 1 play without the rules for certain bids
        ("file_hash", np.uint32),  # of weights that were loaded, which never change; otherwise 0
    ]
)
FORMAT = 2  # also stands for the features and their order
LARGE_PAGE = 2 << 20


class _WeightsRecord(np.record):  # type: ignore[misc]
    """Numba asks for `data` at every call of a kernel. NumPy would describe all the fields each time, which
    takes longer than a small kernel runs, so the plain bytes are kept at hand.
    """

    def __getattribute__(self, name: str) -> Any:
        if name == "data" and (kept := object.__getattribute__(self, "__dict__").get(name)):
            return kept
        return super().__getattribute__(name)


def blank_weights() -> Weights:
    """Return all-zero networks, aligned so that a row is one cache line and few large pages are needed."""
    memory = np.zeros(WEIGHTS.itemsize + 2 * LARGE_PAGE, np.uint8)
    start = -memory.ctypes.data % LARGE_PAGE
    aligned = memory[start : start + WEIGHTS.itemsize]
    weights = aligned.view(np.dtype((_WeightsRecord, WEIGHTS)))[0]
    vars(weights)["data"] = aligned.data
    weights["shortlist_size"], weights["shortlist_gap"] = SHORTLIST_SIZE, round(SHORTLIST_GAP * OUTPUT_ONE)
    weights["dense_units"] = DENSE_UNITS
    weights["lookahead_tricks"], weights["format"] = LOOKAHEAD_TRICKS, FORMAT
    return weights


def copy_weights(weights: Weights) -> Weights:
    """Return a copy that may be changed."""
    copy = blank_weights()
    for name in WEIGHTS.names or ():
        copy[name] = weights[name]
    copy["file_hash"] = 0
    return copy


@inlined
def knows_certain_bids(weights: Weights) -> bool:
    return weights.format > 1


@inlined
def plays_in_bytes(weights: Weights) -> bool:
    return weights.format > 1
