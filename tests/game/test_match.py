import pytest

from analyzer.common.errors import BadInput
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, NO_TRUMP, SPADES
from analyzer.game.match import player_at, seat_of, winners
from analyzer.game.rules_reading import checked_rules


def test_the_third_player_deals_first_and_the_deal_passes_clockwise():
    assert [player_at(2, deal) for deal in range(4)] == [2, 0, 1, 2]
    assert [player_at(seat, 1) for seat in range(3)] == [1, 2, 0]
    assert all(player_at(seat_of(player, deal), deal) == player for player in range(3) for deal in range(4))


def test_revised_trump_follows_from_the_bids_made():
    trumps = [checked_rules("revised").next_trump(makers) for makers in (None, 0, 1, 2, 3)]
    assert trumps == [NO_TRUMP, DIAMONDS, SPADES, HEARTS, CLUBS]
    assert checked_rules("revised", first_trump=DIAMONDS).next_trump(None) == DIAMONDS
    assert checked_rules().next_trump(2) is None


def test_endings():
    assert [checked_rules().is_over(deals, 500) for deals in (8, 9)] == [False, True]
    assert [checked_rules(target=100).is_over(20, best) for best in (99, 100)] == [False, True]
    assert checked_rules(target=100).most_deals == 34
    assert checked_rules({"trick": 0, "to": 100}).is_over(3334, 0)
    assert (winners([5, 9, 2]), winners([9, 2, 9])) == ([1], [0, 2])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"length": 9, "target": 100}, "only one"),
        ({"length": 0}, "--length must be a whole number from 1 to 1,000"),
        ({"target": 10_001}, "--to must be a whole number from 1 to 10,000"),
        ({"first_trump": DIAMONDS}, "needs --rules revised"),
        ({"rules": "modern"}, "classic, revised or a rules file"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(BadInput, match=cause):
        checked_rules(**settings)
