"""The compiled referee, card by card against the naive game."""

from itertools import product
from math import comb

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.engine.beliefs import Turn
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.rollouts import ask_policy
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import BIDS
from analyzer.game.deal import view_of, with_card
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.play import CARDS_PLAYED, legal_cards
from analyzer.game.record import Record, Stage
from analyzer.game.rules import Rules
from analyzer.game.seats import NOBODY
from tests.naive_game import NaiveGame
from tests.tabletop import follows_law, played


def with_random_intents(batch, seed):
    batch["intent"] = np.random.default_rng(seed).choice([ANY_CALL, PASS, DECLARE, REVEAL], (len(batch), 3))
    return batch


def naive_auction(record):
    joker = record.turn_up
    game = NaiveGame(
        [card_codes(hand, joker) for hand in record.hands], card_code(joker), record.rules.premiums
    )
    for seat, laid in enumerate(record.laid):
        game.lay(seat, card_codes(laid, joker))
    for call in record.calls:
        game.call(CALL_CODES[call])
    assert not game.callers
    return game


def check_play(game, record):
    joker = record.turn_up
    deal = Record(record.trump, record.hands, record.laid, record.calls).deal
    for card in record.play:
        view = view_of(deal)
        assert (view.table.turn, list(view.table.won)) == (game.turn(), game.tricks)
        assert set(card_codes(legal_cards(view.hand, view.table.trick), joker)) == set(game.legal_cards())
        assert set(card_codes(view.shown_laid, joker)) == set(game.shown_bid_cards())
        assert set(card_codes(view.shown_hand, joker)) == set(game.shown_hand())
        game.play(card_code(card, joker))
        deal = with_card(deal, card)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "premiums", "intents"),
    [
        ("random", True, True),
        ("random", False, False),
        ("heuristic", True, False),
        ("heuristic", True, True),
        ("random,heuristic:early=no,learned", True, True),
    ],
)
def test_the_engine_agrees_with_the_naive_game(bots, premiums, intents):
    batch = deal_batch(len(bots), 0, 1001, rules=Rules(premiums=premiums))
    for row in played(with_random_intents(batch, 1) if intents else batch, bots):
        record = record_of(row)
        game = naive_auction(record)
        check_play(game, record)
        assert trump_code(row["trump"]) == game.trump
        assert row["bids"].tolist() == [game.bid(seat) for seat in range(3)]
        assert row["holder"] == (NOBODY if game.holder is None else game.holder)
        assert CALL_CODES[row["premium"]] == game.premium
        assert (row["tricks"].tolist(), row["points"].tolist()) == (game.tricks, game.points())


def test_an_overcalled_declarer_with_a_perfect_hand_takes_the_premium_back():
    batch = played(deal_batch(1, 0, 5000), "heuristic")
    batch = batch[batch["calls"][:, 0] == REVEAL]
    batch["intent"] = DECLARE, REVEAL, PASS
    batch = played(batch, "heuristic")
    assert len(batch) > 3
    for row in batch:
        game = naive_auction(record := record_of(row))
        check_play(game, record)
        assert game.calls == ["declare", "reveal", "pass", "reveal"]
        assert (row["holder"], row["points"].tolist()) == (0, game.points())


def test_a_seat_makes_the_call_it_intends_unless_outranked():
    batch = deal_batch(1, 0, 3)
    batch["intent"] = [(DECLARE, DECLARE, PASS), (REVEAL, DECLARE, REVEAL), (PASS, DECLARE, REVEAL)]
    assert [record_of(row).calls for row in played(batch, "random")] == [
        (DECLARE, PASS, PASS),
        (REVEAL, PASS, PASS),
        (PASS, DECLARE, REVEAL, PASS),
    ]


def test_a_forced_seat_holds_the_premium():
    batch, seats = deal_batch(1, 0, 300), np.arange(300) % 3
    force_calls(batch, seats, REVEAL)
    batch = played(batch, "heuristic")
    assert (batch["holder"] == seats).all() and (batch["premium"] == REVEAL).all()


def test_bid_cards_laid_beforehand_stand():
    batch = deal_batch(1, 0, 50)
    batch["laid"][:, 1] = played(batch, "random")["laid"][:, 1]
    assert (played(batch, "heuristic")["laid"][:, 1] == batch["laid"][:, 1]).all()


def test_cards_played_beforehand_stand():
    before = played(deal_batch(1, 0, 200), "random")
    after = before.copy()
    make_lineup("heuristic").play(after, preset=10)
    assert (after["play"][:, :10] == before["play"][:, :10]).all()
    assert (after["play"][:, 10] != before["play"][:, 10]).any()


def test_the_fast_play_out_for_random_seats_plays_the_same_cards_as_the_general_one():
    fast = played(with_random_intents(deal_batch(2, 0, 2001), 2), "random")
    general = fast.copy()
    general["play"][:, 1:] = general["tricks"] = general["points"] = 0
    make_lineup("random").play(general, preset=1)
    assert (general == fast).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "bots",
    [
        "learned",
        "learned,learned:noise=2,learned:weights=released",
        "learned:noise=1,heuristic,learned:noise=1",
    ],
)
def test_a_deal_is_played_alike_in_any_group_and_each_seat_by_its_own_bot(bots):
    together = played(with_random_intents(deal_batch(5, 0, 4 * GROUP + 7), 5), bots)
    alone, lineup = together.copy(), make_lineup(bots)
    alone["play"] = alone["tricks"] = alone["points"] = 0
    for index in range(len(alone)):
        lineup.play(alone[index : index + 1])
    assert (alone == together).all()
    assert np.bincount(together["premium"]).max() > 2 * GROUP
    for seat, bot in enumerate(lineup.bots):
        for place in range(CARDS_PLAYED):
            cards = ask_policy(bot.policy, together, Turn(seat, Stage.PLAY, place))
            its_turn = together["hands"][:, seat] >> together["play"][:, place] & 1 == 1
            assert (cards == together["play"][:, place])[its_turn].all()


def test_random_bids_follow_the_hypergeometric_law():
    chances = np.zeros(BIDS)
    for sizes in product(range(4), repeat=4):
        if sum(sizes) == 3:
            chances[np.dot(sizes, range(4))] += np.prod([comb(9, size) for size in sizes])
    assert chances.sum() == comb(36, 3)
    bids = played(deal_batch(3, 0, 200_000), "random")["bids"]
    for seat in range(3):
        assert follows_law(np.bincount(bids[:, seat]), chances)
    assert not follows_law(np.bincount(bids[:, 0]), np.convolve(np.convolve([1] * 4, [1] * 4), [1] * 4))


def test_random_leads_each_of_its_cards_equally_often():
    batch = played(deal_batch(4, 0, 50_000), "random")
    lower = (batch["hands"][:, 0] & ~batch["laid"][:, 0]) & ((1 << batch["play"][:, 0].astype(np.int64)) - 1)
    assert follows_law(np.bincount(np.bitwise_count(lower)), [1] * 9)
