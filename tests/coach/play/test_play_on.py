from dataclasses import replace

import pytest

from analyzer.coach.play.match_session import MatchSession
from analyzer.coach.play.match_state import opponents_at
from analyzer.coach.play.play_on import AT_BID, AT_CALL, decision_at, parse_decision, practice_deal
from analyzer.coach.play.saved_matches import match_text, read_match
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import DIAMONDS, JOKER, suit_of
from analyzer.game.history import moments_of
from analyzer.game.record_checks import check_record
from analyzer.game.record_json import record_from_json
from analyzer.game.rules import Rules
from tests.match_tools import play_out
from tests.tabletop import VIEW, played_batch


def practice(record, seat, decision=None):
    return practice_deal(record, seat, decision, opponents_at("intermediate"), 1)


def seen(state):
    return replace(state.view, names=None)


@pytest.mark.parametrize("seat", range(3))
def test_every_decision_of_a_whole_deal_can_be_played_on_from(seat):
    whole = record_of(played_batch(3)[seat])
    for before, _ in reversed(moments_of(whole, seat)):
        state = practice(whole, seat, decision_at(before))
        assert seen(state) == before.seen_by(seat) and state.is_persons_turn and state.score is None
        assert state.deals[0].hands == whole.hands
        assert read_match(Content(match_text(state))) == state
    assert practice(whole, seat) == practice(whole, seat, AT_BID)


def test_an_overcalled_declarer_plays_on_from_either_call():
    whole = replace(record_of(played_batch(1)[0]), calls=(DECLARE, REVEAL, PASS, PASS), play=())
    _, *calls = moments_of(whole, 0)
    assert [len(practice(whole, 0, decision_at(before)).view.calls) for before, _ in calls] == [0, 3]


@pytest.mark.slow
@pytest.mark.parametrize("cards", [0, 1, 8, 16, 27])
def test_unseen_cards_are_dealt_to_fit_the_view(cards):
    for place, whole in enumerate(map(record_of, played_batch(12))):
        seat = place % 3
        view = replace(whole, play=whole.play[:cards]).seen_by(seat)
        state = practice(view, seat, 9 if cards == 27 else None)
        check_record(state.deals[0])
        assert (
            state.view.play == view.play[: len(state.view.play)]
            and state.view.hands[seat] == view.hands[seat]
        )
        if view.turn == seat:
            assert seen(state) == view
        session = MatchSession(state)
        play_out(session)
        check_record(session.state.deals[0])
        assert session.state.view.names[seat] == "You" and session.state.view.names[seat - 2] == "West"


@pytest.mark.slow
def test_forgotten_cards_are_dealt_too():
    fields = VIEW | {"play": ["Dx", "DQ", "?"]}
    state = practice(record_from_json(fields), 1)
    led, _, last = check_record(state.deals[0]).play
    assert state.is_persons_turn and suit_of(led) == DIAMONDS and max(led, last) < JOKER
    assert read_match(Content(match_text(state))) == state


def test_a_point_that_the_deal_lacks_is_refused():
    whole = record_of(played_batch(1)[0])
    with pytest.raises(BadInput, match="stops before your card in trick 5"):
        practice(replace(whole, play=whole.play[:6]), 0, 5)
    with pytest.raises(BadInput, match="no call"):
        practice(replace(whole, rules=Rules(premiums=False), calls=()), 0, AT_CALL)
    with pytest.raises(BadInput, match="hand is needed"):
        practice(replace(whole, calls=(), play=()).seen_by(0), 1)


def test_points_in_a_deal_as_people_type_them():
    typed = ("Bid", "ビッド", "call", "宣言", "５", "trick 5", "第5トリック")
    assert list(map(parse_decision, typed)) == [AT_BID, AT_BID, AT_CALL, AT_CALL, 5, 5, 5]
    for text in ("0", "10", "-1", "lead", ""):
        with pytest.raises(BadInput, match="number of a trick"):
            parse_decision(text)
