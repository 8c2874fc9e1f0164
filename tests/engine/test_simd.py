import os
import subprocess
import sys

import numpy as np
import pytest

from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, play_batch
from analyzer.engine.policies.dispatch import LEARNED, Policy, choose_call, choose_card, choose_lay
from analyzer.engine.policies.network import blank_weights
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL, after_call, caller, new_auction
from analyzer.game.batch import record_of
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import new_table


@pytest.mark.slow
@pytest.mark.parametrize("format_number", [1, 2])
def test_the_vector_code_makes_the_choices_of_its_numpy_twins(format_number):
    weights, rng = blank_weights(), np.random.default_rng(0)
    for name in ("rows", "dense", "biases", "heads", "screening_heads", "screening_rows", "caution"):
        weights[name] = rng.integers(-127, 128, weights[name].shape)
    weights["byte_dense"] = rng.integers(-127, 128, weights["byte_dense"].shape)  # Many sums saturate.
    weights["format"] = format_number
    weights["dense_units"][0], weights["shortlist_gap"] = 16, 50_000
    policy, batch = Policy(LEARNED, weights), deal_batch(1, 0, 12)
    batch["intent"][:8, 1] = [REVEAL] * 4 + [DECLARE] * 2 + [PASS] * 2
    batch["intent"][:8, ::2] = PASS
    bid_batch(batch, (policy,) * 3)
    play_batch(batch, (policy,) * 3, 0)
    for row in batch:
        record, intents = record_of(row), row["intent"].tolist()
        assert record.laid == tuple(choose_lay(policy, record.bid_view(s), intents[s], 0) for s in range(3))
        auction = new_auction()
        for call in record.calls:
            seat = caller(auction)
            if intents[seat] == ANY_CALL:
                assert call == choose_call(policy, record.bid_view(seat), record.laid[seat], auction)
            auction = after_call(auction, call)
        deal = record.deal._replace(table=new_table(record.trump, auction))
        for card in record.play:
            assert card == choose_card(policy, view_of(deal), 0)
            deal = with_card(deal, card)


BYTE_DENSE_CHECK = """
import numpy as np
from analyzer.engine.jit import has_feature, kernel
from analyzer.engine.policies.network import blank_weights
from analyzer.engine.simd import add_rows, byte_dense_layers, locate_rows, no_block, no_byte_rows
from analyzer.engine.simd import read_out, relu
from analyzer.engine.stack import stack_array

def score(weights, row):
    table = weights.rows
    layers, hidden = stack_array(no_byte_rows(table), 4), stack_array(no_block(), 4)
    for place in range(4):
        layers[place] = relu(add_rows(no_byte_rows(table), table, locate_rows(table, 4 * row, (place, 4))))
    byte_dense_layers(layers, 0, weights.byte_dense, weights.biases, 1, 1, hidden)
    return read_out(hidden[row % 4], weights.heads, 1, 1)

weights, rng, compiled = blank_weights(), np.random.default_rng(0), kernel(score)
for array in (weights["rows"][:400], weights["byte_dense"], weights["biases"], weights["heads"]):
    array[:] = rng.integers(-127, 128, array.shape)
scores = [score(weights, row) for row in range(90)]
assert not has_feature("avx2") and len(set(scores)) > 80
assert [compiled(weights, row) for row in range(90)] == scores
"""


@pytest.mark.slow
def test_a_processor_without_avx2_gets_the_same_scores():
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", BYTE_DENSE_CHECK], env=environment, check=True)
