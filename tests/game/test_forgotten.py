from dataclasses import replace

import pytest

from analyzer import BadInput
from analyzer.game.cards import HEARTS, SPADES
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card
from analyzer.game.history import moments_of, tricks_of
from analyzer.game.names import card_text
from analyzer.game.notation.parsing import parse_card, parse_cards
from analyzer.game.notation.played import read_played_cards
from analyzer.game.record_json import record_from_json, record_to_json

# Seat 1 lacks ♠QJT98, ♥AQJT7, ♦all and ♣KQT8.
VIEW = {
    "trump": "C",
    "seat": 1,
    "hands": ["AK76.K986..AJ96", None, None],
    "bid_cards": ["SA S6 H8", None, None],
}


def view(play, **changes):
    return record_from_json(VIEW | {"premiums": False, "play": play} | changes)


@pytest.mark.parametrize(
    "text",
    ["H9 Hx ?", "h9,hX,?", "♥9♥x ?", "9H xH ?", "Ｈ９　Ｈｘ　？", "ハートの9、はーとの×、?", "♥️9 ♥️x ?"],
)
def test_forgotten_cards_are_read_as_people_type_them(text):
    assert read_played_cards(text) == [parse_card("H9"), forgotten_card(HEARTS), ANY_FORGOTTEN]


@pytest.mark.parametrize("text", ["?9 ?A ?K", "H9 H?", "H9 x", "H9 Hxx", "H9 ??"])
def test_what_is_not_plainly_a_forgotten_card_is_refused(text):
    with pytest.raises(BadInput):
        read_played_cards(text)


def test_the_play_goes_on_past_forgotten_cards_and_is_written_back():
    record = view("H9 ? HQ, Sx S7 ST")
    assert [trick.winner for trick in tricks_of(record)] == [2, 1]
    assert (record.turn, record.deal.table.won) == (1, (0, 1, 1))
    assert record_to_json(record)["play"] == ["H9", "?", "HQ", "Sx", "S7", "ST"]
    assert record_from_json(record_to_json(record)) == record
    assert card_text(forgotten_card(SPADES)) == "♠x"


def test_a_forgotten_card_is_one_that_loses_and_is_never_seen_later():
    record = view("H9 Hx HQ, HT H6 HA")
    assert record.forgotten == (0, parse_cards("HJ H7"), 0, 0, 0, 0)
    assert moments_of(record, 0)[-1].before.seen_by(0).forgotten == record.forgotten
    assert view("H9 ? HQ, HT H6 HA").forgotten == record.forgotten  # it followed later, so it was not void
    assert replace(record, forgotten=()) == record


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("Hx", "trick 1: ♥x is your own card"),
        ("H9 H7 HQ, ?", "trick 2: seat 3 led, and a card that was led needs its suit"),
        ("H6 Hx D6", "trick 1: seat 2's ♥x must have won"),
        ("H9 Cx HQ", "trick 1: seat 2's ♣x must have won"),
        ("H9 H7 HQ, Sx S7 ?", "trick 2: seat 3's ♠x must have won"),
        ("H9 Hx Hx", "trick 1: no unseen card fits seat 3's ♥x"),
        ("HK HA HQ, HJ HT H9, H7 Hx H6", "trick 3: no unseen card fits seat 3's ♥x"),
        ("HK Dx H7, H9 HA", "trick 1: no unseen card fits seat 2's ♦x|trick 2: a revoke"),
        ("HK Dx Dx, H9 Dx Dx, SK Dx Dx", "trick 3: no unseen card fits seat 3's ♦x"),
    ],
)
def test_a_refusal_names_the_trick(play, message):
    with pytest.raises(BadInput, match=message):
        view(play)


def test_only_a_view_can_have_forgotten_cards():
    with pytest.raises(BadInput, match="only one seat's view"):
        view("H9 Hx HQ", seat=None)
