"""Mistakes that other programs for this game have shipped."""

from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.common.errors import BadInput
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import HEARTS, NO_TRUMP, cards_in, count, trump_of
from analyzer.game.deal import bids_of, still_held, view_of
from analyzer.game.record_json import record_from_json
from analyzer.game.scoring import CLASSIC_SCORING, score
from analyzer.game.seats import NOBODY
from tests.tabletop import card, cards, played

# The seven of hearts is turned up, and seat 1 has the joker.
DEAL = {
    "turn_up": "H7",
    "hands": [
        "SA SK SQ JK HK HQ DA DK DQ CA CK CQ",
        "SJ ST S9 HA HJ H8 DJ DT D9 CJ CT C9",
        "S8 S7 S6 HT H9 H6 D8 D7 D6 C8 C7 C6",
    ],
    "bid_cards": ["DA DK DQ", "SJ ST S9", "C8 C7 C6"],
    "calls": ["pass", "pass", "pass"],
}
WON = (4, 3, 2)


def read(**changes):
    return record_from_json(DEAL | changes)


def test_the_fewer_make_their_bids_the_more_each_earns():
    assert score(CLASSIC_SCORING, WON, (4, 0, 0), NOBODY, PASS)[0] == 4 + 30
    assert score(CLASSIC_SCORING, WON, (4, 3, 0), NOBODY, PASS)[:2] == (4 + 20, 3 + 20)
    assert score(CLASSIC_SCORING, WON, (4, 3, 2), NOBODY, PASS) == (4 + 10, 3 + 10, 2 + 10)


def test_a_missed_bid_earns_no_bonus():
    assert score(CLASSIC_SCORING, WON, (3, 4, 9), NOBODY, PASS) == WON
    assert score(CLASSIC_SCORING, WON, (3, 3, 3), NOBODY, PASS) == (4, 33, 2)


@pytest.mark.parametrize(("premium", "worth"), [(DECLARE, 30), (REVEAL, 60)])
def test_a_premium_goes_to_its_holder_if_made_and_to_both_others_if_missed(premium, worth):
    assert score(CLASSIC_SCORING, WON, (0, 3, 0), 1, premium) == (4, 33 + worth, 2)
    assert score(CLASSIC_SCORING, WON, (4, 0, 0), 1, premium) == (34 + worth, 3, 2 + worth)


def test_a_turned_nine_or_joker_means_no_trump():
    assert {trump_of(card(code)) for code in ("S9", "H9", "D9", "C9", "JK")} == {NO_TRUMP}
    assert trump_of(card("H8")) == trump_of(card("HT")) == HEARTS


def test_the_joker_ranks_as_the_turn_up_and_not_as_the_top_trump():
    assert read(play=["JK", "H8", "H6"]).deal.table.won == (0, 1, 0)


def test_the_joker_must_follow_the_suit_of_the_turn_up():
    only_the_joker = ["HK HQ DA", *DEAL["bid_cards"][1:]]
    play = ["SA", "HA", "S6", "H8", "H6"]
    assert read(bid_cards=only_the_joker, play=[*play, "JK"]).deal.table.won == (0, 2, 0)
    with pytest.raises(BadInput, match="revoke"):
        read(bid_cards=only_the_joker, play=[*play, "CA"])


def test_the_joker_bids_as_the_suit_of_the_turn_up():
    assert bids_of(read(bid_cards=["JK DK DQ", *DEAL["bid_cards"][1:]]).deal)[0] == 2


def test_a_revoke_is_refused():
    assert read(play=["CA", "C9"]).turn == 2
    with pytest.raises(BadInput, match="revoke"):
        read(play=["CA", "H8"])


@pytest.mark.parametrize(("laid", "size"), [("DA DK DQ SA", "4"), ("DA DK", "2")])
def test_a_bid_is_exactly_three_cards(laid, size):
    with pytest.raises(BadInput, match=size):
        read(bid_cards=[laid, *DEAL["bid_cards"][1:]])


def test_played_cards_and_bid_cards_leave_the_hand():
    play = ["CA", "C9", "D6"]
    assert still_held(read(play=play).deal, 0) == cards("SAKQ HKQ7 CKQ")
    for gone in ("CA", "DA"):
        with pytest.raises(BadInput, match=r"[♣♦]A"):
            read(play=[*play, gone])


@pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])
def test_nothing_is_carried_into_the_next_deal(bot):
    batch = deal_batch(1, 0, 301)
    together = played(batch, bot)
    assert (played(batch[::-1], bot)[::-1] == together).all()
    assert played(batch[300:], bot)[0] == together[300]


@pytest.mark.parametrize("calls", [["declare"], ["reveal", "pass"], ["declare", "reveal", "pass"]])
def test_nothing_is_shown_while_the_auction_is_open(calls):
    view = read(calls=calls).seen_by(2)
    assert view.hands[:2] == view.laid[:2] == (0, 0)


def test_only_the_holder_shows_cards_once_the_auction_is_over():
    declared = read(calls=["declare", "pass", "pass"]).seen_by(2)
    assert (declared.hands[:2], declared.laid[:2]) == ((0, 0), (cards("DAKQ"), 0))
    overcalled = read(calls=["declare", "reveal", "pass", "pass"]).seen_by(2)
    assert (overcalled.hands[0], overcalled.laid[0]) == (0, 0)
    assert (count(overcalled.hands[1]), overcalled.laid[1]) == (12, cards("SJT9"))


def with_hidden_cards_changed(row, place, chance):
    """Deals again all that the seat to play cannot see, but for suits that somebody has failed to follow."""
    record = record_of(row)
    record = replace(record, play=record.play[:place])
    view = record.seen_by(record.turn)
    known = sum(view.hands) | sum(view.laid) | record.deal.table.played
    for voids in record.deal.table.memory.voids:
        known |= voids
    hidden = [each for each in cards_in(sum(record.hands)) if not known >> each & 1]
    swaps = dict(zip(hidden, chance.permutation(hidden).tolist(), strict=True))
    for field in ("hands", "laid"):
        row[field] = [sum(1 << swaps.get(each, each) for each in cards_in(int(old))) for old in row[field]]
    assert view_of(replace(record_of(row), play=record.play).deal) == view_of(record.deal)


@pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])
def test_no_bot_reads_hidden_cards_in_the_play(bot):
    chance, batch = np.random.default_rng(1), deal_batch(2, 0, 60)
    batch["intent"][:, 1] = np.arange(60) % 3
    batch = played(batch, bot)
    for place in (0, 1, 2, 7, 12, 17):
        changed = batch.copy()
        for row in changed:
            with_hidden_cards_changed(row, place, chance)
        make_lineup(bot).play(changed, preset=place)
        assert (changed["hands"] != batch["hands"]).any()
        assert (changed["play"][:, place] == batch["play"][:, place]).all()


@pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])
def test_no_bot_reads_hidden_cards_in_the_bidding(bot):
    batch = deal_batch(3, 0, 2000)
    changed = batch.copy()
    changed["hands"] = batch["hands"][:, [0, 2, 1]]
    batch, changed = played(batch, bot), played(changed, bot)
    assert (changed["laid"][:, 0] == batch["laid"][:, 0]).all()
    assert (changed["calls"][:, 0] == batch["calls"][:, 0]).all()
