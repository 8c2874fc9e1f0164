from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from analyzer.coach.play import match_session
from analyzer.coach.play.match_session import MatchSession, OutOfTurn
from analyzer.coach.play.match_state import Opponent, new_match
from analyzer.coach.play.moves import IllegalMove, parse_move
from analyzer.common.language import speaking
from analyzer.game.auction import DECLARE, PASS
from analyzer.game.cards import JOKER, cards_in
from analyzer.game.record import Stage
from tests.match_tools import any_move, play_out, settings, shown_by_opponent


def move_on(session):
    session.choose(parse_move(any_move(session.state.view), session.state.view))


def at_once(action, threads=8):
    """Run the action in several threads together, and return how many were not refused."""
    barrier = Barrier(threads)

    def attempt(_):
        barrier.wait()
        try:
            action()
        except OutOfTurn:
            return False
        return True

    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(attempt, range(threads)))


@pytest.mark.slow
def test_only_legal_moves_are_taken():
    session = MatchSession(new_match(settings(length=3)))
    while not session.state.is_over:
        if session.state.is_deal_over:
            session.deal_next()
        session.advance()
        state, view = session.state, session.state.view
        if state.is_deal_over:
            continue
        if view.stage is Stage.BID:
            hand, theirs = cards_in(view.hands[state.seat]), cards_in(state.deals[-1].hands[state.seat - 1])
            sets = (hand[:2], hand[:4], [*hand[:2], theirs[0]], [*hand[:2], JOKER], [])
            wrong = [sum(1 << card for card in cards) for cards in sets]
        else:
            wrong = [move for move in range(JOKER + 2) if move not in view.legal_choices()]
        for move in [*wrong, -1, 10**30, "SA", None, 1.0]:
            with pytest.raises(IllegalMove):
                session.choose(move)
        assert session.state is state
        move_on(session)


def test_nothing_happens_out_of_turn():
    session = MatchSession(new_match(settings(length=1)))
    move_on(session)
    with pytest.raises(OutOfTurn, match="not your turn"):
        session.choose(PASS)
    with pytest.raises(OutOfTurn, match="not over"):
        session.deal_next()
    play_out(session)
    for action in (lambda: session.choose(PASS), session.undo, session.deal_next):
        with pytest.raises(OutOfTurn, match="is over"):
            action()
    assert not session.step()


@pytest.mark.slow
def test_requests_sent_at_once_take_effect_once():
    alone, session = (MatchSession(new_match(settings(length=2))) for _ in range(2))
    play_out(alone)
    while not session.state.is_over:
        at_once(session.advance)
        state = session.state
        if state.is_deal_over:
            assert at_once(lambda state=state: session.deal_next(state.turn_id)) == (not state.is_over)
        else:
            move = parse_move(any_move(state.view), state.view)
            assert at_once(lambda move=move, state=state: session.choose(move, state.turn_id)) == 1
    assert session.state == alone.state


def test_a_move_for_a_position_that_has_passed_is_refused():
    session = MatchSession(shown_by_opponent(PASS))
    seen = session.state.turn_id
    move_on(session)
    session.advance()
    with pytest.raises(OutOfTurn, match="moved on"):
        session.choose(session.state.view.legal_choices()[0], seen)


def test_a_bots_move_is_dropped_if_the_person_undoes_while_it_thinks(monkeypatch):
    start = shown_by_opponent(PASS)
    session = MatchSession(start)
    move_on(session)
    think = session._automatic_move
    monkeypatch.setattr(session, "_automatic_move", lambda state: (session.undo(), think(state))[1])
    session.step()
    assert session.state == start


@pytest.mark.parametrize("deals_before", range(3))
def test_undo_goes_back_choice_by_choice(deals_before):
    session, seen = MatchSession(new_match(settings(level="random"))), []
    while session.state.number < deals_before:
        session.advance()
        session.deal_next() if session.state.is_deal_over else move_on(session)
    for _ in range(3):
        session.advance()
        if session.state.view.stage is not Stage.PLAY or len(session.state.view.legal_choices()) > 1:
            seen.append(session.state.view)
        move_on(session)
    for view in reversed(seen):
        session.advance()
        session.undo()
        assert session.state.view == view and session.state.is_persons_turn
    with pytest.raises(IllegalMove, match="no choice"):
        session.undo()


def test_nobody_bids_again_after_seeing_an_opponents_cards():
    with pytest.raises(IllegalMove, match="has shown cards"):
        MatchSession(shown_by_opponent(DECLARE)).undo()


def test_names_are_in_the_language_of_each_request():
    state = new_match(settings())
    with speaking("ja"):
        assert state.view.names == ("あなた", "西", "東")
    assert state.view.names == ("You", "West", "East")


def test_only_the_expert_is_given_the_score_and_its_own_seat(monkeypatch):
    given = set()

    def spy(bot, score, seat, premiums):
        given.add((bot.name.partition(":")[0], score, seat))
        return match_session.make_bot("random")

    monkeypatch.setattr(match_session, "playing_to_score", spy)
    opponents = Opponent("advanced", "learned"), Opponent("expert", "search", plays_to_score=True)
    session = MatchSession(new_match(replace(settings(length=2), opponents=opponents)))
    play_out(session)
    you, west, east = session.state.points[0]
    assert {(kind, score.totals, score.deals_left, seat) for kind, score, seat in given} == {
        ("search", (0, 0, 0), 2, 2),
        ("search", (west, east, you), 1, 1),
    }


def test_of_the_levels_only_the_expert_plays_to_the_score():
    assert [each.plays_to_score for each in settings(level="advanced,expert").opponents] == [False, True]
