"""The auction, the play and the score, in plain Python."""

from functools import reduce
from itertools import product

import pytest

from analyzer.game.auction import PASS, after_call, caller, is_open, may_call, new_auction
from analyzer.game.cards import HEARTS, NO_TRUMP
from analyzer.game.names import CALL_CODES
from analyzer.game.play import after_card, legal_cards, new_table, tricks_left
from analyzer.game.scoring import CLASSIC_SCORING, most_points, score, twice_margin
from analyzer.game.seats import NOBODY
from tests.naive_game import PACK, NaiveGame
from tests.tabletop import card, cards


def table_after(play, trump=HEARTS):
    return reduce(after_card, map(card, play.split()), new_table(trump, new_auction()))


def test_every_auction_goes_as_in_the_naive_game():
    finished = set()
    for calls in product(range(3), repeat=4):
        auction, game = new_auction(), NaiveGame([PACK[:12], PACK[12:24], PACK[24:36]], PACK[36])
        for call in calls:
            assert caller(auction) == game.callers[0]
            assert [CALL_CODES[each] for each in range(3) if may_call(auction, each)] == game.legal_calls()
            call = call if may_call(auction, call) else PASS
            auction = after_call(auction, call)
            game.call(CALL_CODES[call])
            assert is_open(auction) == bool(game.callers)
            if not game.callers:
                break
        assert auction.holder == (NOBODY if game.holder is None else game.holder)
        assert CALL_CODES[auction.premium] == game.premium
        finished.add(tuple(game.calls))
    assert len(finished) == 13  # all pass, three declares, three reveals, and three overcalls with two ends


@pytest.mark.parametrize(
    ("play", "trump", "winner"),
    [
        ("S9 SA SK", HEARTS, 1),
        ("S6 CA DA", HEARTS, 0),
        ("SA SK H6", HEARTS, 2),
        ("SA H7 H6", HEARTS, 1),
        ("SA H6 H7", HEARTS, 2),
        ("H6 SA CA", HEARTS, 0),
        ("S6 HA CA", NO_TRUMP, 0),
        ("DT DJ D9", NO_TRUMP, 1),
    ],
)
def test_the_winner_of_a_trick_leads_to_the_next(play, trump, winner):
    table = table_after(play, trump)
    assert (table.turn, table.won[winner], tricks_left(table)) == (winner, 1, 8)


def test_a_seat_must_follow_suit_but_need_not_win_or_trump():
    hand = cards("SA6 H7 D8")
    assert legal_cards(hand, table_after("").trick) == hand
    assert legal_cards(hand, table_after("SK").trick) == cards("SA6")
    assert legal_cards(hand, table_after("SK H6").trick) == cards("SA6")
    assert legal_cards(hand, table_after("CK").trick) == hand


def test_the_table_remembers_who_played_what_and_who_is_void():
    memory = table_after("S9 SA C6 SK S7 C7 SQ").memory
    assert memory.played_by == (cards("S9 C7"), cards("SAKQ"), cards("C6 S7"))
    assert memory.voids == (cards("SAKQJT9876"), 0, cards("SAKQJT9876"))
    assert (memory.leads, memory.off_suit) == (cards("S9KQ"), cards("C67"))
    assert (memory.overtook, memory.last_trick) == (cards("S9AKQ"), cards("SK7 C7"))


def test_the_most_for_one_deal_is_99():
    assert score(CLASSIC_SCORING, (9, 0, 0), (9, 1, 1), 0, CALL_CODES.index("reveal")) == (99, 0, 0)
    assert most_points(CLASSIC_SCORING) == 99


def test_margin_is_points_less_the_mean_of_the_other_two():
    assert [twice_margin((53, 22, 4), seat) / 2 for seat in range(3)] == [40, -6.5, -33.5]
