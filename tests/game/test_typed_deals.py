import pytest

from analyzer.common.errors import BadInput
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.notation.parsing import parse_hand
from analyzer.game.typed_deals import TypedDeal, read_play
from tests.tabletop import HAND, card


@pytest.mark.parametrize(
    ("seat", "given", "calls"),
    [
        (0, {}, ()),
        (2, {}, (PASS, PASS)),
        (1, {"declared": 0}, (DECLARE,)),
        (0, {"declared": 0}, (DECLARE, PASS, PASS)),
        (0, {"declared": 0, "revealed": 2}, (DECLARE, PASS, REVEAL)),
        (0, {"declared": 2, "shown": "♣876"}, (PASS, PASS, DECLARE)),
        (1, {"played": "♦K"}, (PASS, PASS, PASS)),
        (0, {"calls": "パス、pass, P"}, (PASS, PASS, PASS)),
    ],
)
def test_calls_that_are_not_given_are_passes(seat, given, calls):
    assert TypedDeal(HAND, HEARTS, seat=seat, bid_cards="♠Q9 ♦A", **given).view().calls == calls


def test_a_hand_may_leave_out_what_is_laid_and_played():
    shown = {"revealed": 0, "shown": "♣6 ♦108", "shown_hand": "♠87 ♥7 ♣10987"}
    typed = TypedDeal("♥J86 ♦Q97 ♣A", HEARTS, seat=1, bid_cards="♠Q9 ♦A", played="DK D6 DJ S6 SA ST", **shown)
    assert typed.view().hands == (parse_hand("♠876 ♥7 ♦K108 ♣109876"), parse_hand(HAND), 0)


@pytest.mark.parametrize(
    "text",
    [
        "HA HK H6 D8 D6",
        "HA HK H6, D8 D6",
        "HA, HK, H6, D8, D6",
        "HA,HK,H6; D8,D6;",
        "HA,HK,H6 D8,D6",
        "HA HK H6,D8 D6",
        "(HA HK H6), (D8 D6)",
        "HA・HK・H6・D8・D6",
        "♥A,K,6,♦8,6",
        "HA HK H6\nD8, D6",
        "ＨＡ　ＨＫ　Ｈ６、Ｄ８　Ｄ６",
    ],
)
def test_tricks_may_be_divided_in_any_usual_way(text):
    assert read_play(text) == tuple(map(card, ("HA", "HK", "H6", "D8", "D6")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HA HK, D8 D6 DK", "trick 1 has 2 cards"),
        ("HA HK H6 / D8 / S6 S7 S8", "trick 2 has 1 card,"),
        ("HA HK H6, D8 D6 DK DQ", "trick 2 has 4 cards"),
        ("HA Hx ?, D8 ?, S6", "trick 2 has 2 cards"),
        ("HA HK。D8 D6 DK", "trick 1 has 2 cards"),
        ("(HA HK) (D8 D6 DK)", "trick 1 has 2 cards"),
        ("HA,HK D8,D6,DK", "trick 1 has 2 cards"),
        ("HA,HK; D8,D6,DK", "trick 1 has 2 cards"),
    ],
)
def test_a_trick_of_the_wrong_length_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_play(text)
