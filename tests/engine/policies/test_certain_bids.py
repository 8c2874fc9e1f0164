from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.bots.training.rare_hands import rare_deals
from analyzer.bots.training.sure_bids import thrown_bids
from analyzer.engine.dealing import deal_around, deal_batch
from analyzer.engine.playout import bid_batch, learned_table, play_batch
from analyzer.engine.policies.certain_bids import cards_keeping_certain, certain_lay
from analyzer.engine.policies.dispatch import HEURISTIC, LEARNED, RANDOM, Policy
from analyzer.engine.policies.network import blank_weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.solver import can_make, new_transposition_table
from analyzer.game.auction import REVEAL
from analyzer.game.batch import force_calls, made_bids, record_of
from analyzer.game.cards import CLUBS, HEARTS, NO_TRUMP, SPADES, cards_in
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import BidView
from analyzer.game.scoring import CLASSIC_SCORING
from tests.tabletop import cards, played

CERTAIN = [
    ("SAKQJT976 HA C876", SPADES, 0, "C876"),
    ("SAKQJT976 HA C876", SPADES, 1, None),  # a heart lead may be trumped
    ("SAKQJT9876 C876", SPADES, 2, "C876"),
    ("SAKQJT HAK DAK C876", SPADES, 0, "C876"),
    ("SAKQJ HAK DAKQ C876", SPADES, 0, None),  # one opponent may hold five trumps
    ("SAKQ HAKQ DAKQ C876", NO_TRUMP, 0, "C876"),
    ("SAKQ HAKQ DAKQ C876", NO_TRUMP, 1, None),  # a club may be led
    ("SAK HAK DAK CAKQ876", NO_TRUMP, 2, "C876"),
    ("S876 H876 DAKQ976", CLUBS, 1, "DAKQ"),
    ("S876 H876 DAKQ976", HEARTS, 1, None),  # a trump may have to win
    ("S876 H876 DAKQT96", CLUBS, 1, None),  # the 7 and the 8 may be led
    ("S876 H876 C876 DAKQ", NO_TRUMP, 0, None),  # six higher cards may all be laid away
    ("S76 H876 C9876 DAKQ", NO_TRUMP, 0, "DAKQ"),
]


@pytest.mark.parametrize(("hand", "trump", "seat", "laid"), CERTAIN)
def test_which_hands_are_certain_of_nine_or_zero(hand, trump, seat, laid):
    assert certain_lay(BidView(cards(hand), trump, seat, True, CLASSIC_SCORING)) == cards(laid or "")


@pytest.mark.parametrize(("hand", "trump", "seat", "laid"), [each for each in CERTAIN if each[-1]])
def test_learned_bids_reveals_and_makes_them_whatever_its_networks_say(hand, trump, seat, laid):
    deals = deal_around(1, 0, 200, BidView(cards(hand), trump, seat, True, CLASSIC_SCORING))
    table = [Policy(RANDOM, blank_weights())] * 3
    table[seat] = learned_table(blank_weights())[0]
    bid_batch(deals, tuple(table))
    play_batch(deals, tuple(table), 0)
    assert (deals["laid"][:, seat] == cards(laid)).all()
    assert (deals["premium"] == REVEAL).all()
    assert made_bids(deals)[:, seat].all()


@pytest.mark.slow
@pytest.mark.parametrize("kind", [LEARNED, HEURISTIC])
def test_every_certain_lay_is_made_when_revealed(kind):
    deals, seats = rare_deals(np.random.default_rng(0), 20_000)
    deals["laid"][np.arange(len(deals)), seats] = lays = [
        certain_lay(BidView(int(deal["hands"][seat]), int(deal["trump"]), seat, True, CLASSIC_SCORING))
        for deal, seat in zip(deals, seats.tolist(), strict=True)
    ]
    deals, seats = deals[np.flatnonzero(lays)], seats[np.flatnonzero(lays)]
    force_calls(deals, seats, REVEAL)
    make_lineup("learned").bid(deals)
    play_batch(deals, (Policy(kind, blank_weights()),) * 3, 0)
    assert set(deals["bids"][np.arange(len(deals)), seats]) == {0, 9}
    assert made_bids(deals)[np.arange(len(deals)), seats].all()


@pytest.mark.slow
def test_the_solver_can_force_every_bid_that_the_rules_call_certain():
    checked = 0
    for row in played(deal_batch(3, 0, 700), "heuristic,random,heuristic"):
        record = record_of(row)
        deal = replace(record, play=()).deal
        for card in record.play:
            view = view_of(deal)
            for certain in cards_in(cards_keeping_certain(view, summary_of(view))):
                assert can_make(with_card(deal, certain), view.table.turn, new_transposition_table())
                checked += 1
            deal = with_card(deal, card)
    assert checked > 1000


@pytest.mark.slow
def test_the_search_finds_sure_bids_that_random_play_throws_away():
    deals = deal_batch(1, 0, 200)
    make_lineup("learned").bid(deals)
    thrown = {}
    for bot in ("random", "learned"):
        make_lineup(bot).play(deals)
        thrown[bot] = thrown_bids(deals)
        for deal, _, place, sure in thrown[bot].tolist():
            assert not sure >> int(deals["play"][deal, place]) & 1
    assert len(thrown["random"]) > 10 > len(thrown["learned"])
