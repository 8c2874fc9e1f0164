import numpy as np
import pytest

from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, play_batch
from analyzer.engine.policies.dispatch import LEARNED, Policy, choose_call, choose_card, choose_lay
from analyzer.engine.policies.network import blank_weights
from analyzer.game.auction import ANY_CALL, REVEAL, after_call, caller, new_auction
from analyzer.game.batch import record_of
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import new_table


@pytest.mark.slow
def test_the_vector_code_makes_the_choices_of_its_numpy_twins():
    weights, rng = blank_weights(), np.random.default_rng(0)
    for name in ("rows", "dense", "biases", "heads", "screening_heads", "screening_rows", "caution"):
        weights[name] = rng.integers(-127, 128, weights[name].shape)
    weights["dense_units"][0], weights["shortlist_gap"] = 16, 50_000
    policy, batch = Policy(LEARNED, weights), deal_batch(1, 0, 12)
    batch["intent"][:6, 1] = REVEAL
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
