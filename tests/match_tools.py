"""What the tests of `play`, its sessions and the quiz share."""

from dataclasses import replace

from analyzer.coach.play.match_session import MatchSession
from analyzer.coach.play.match_state import MatchSettings, MatchState, new_match, opponents_at
from analyzer.coach.play.moves import parse_move
from analyzer.game.auction import PASS
from analyzer.game.cards import cards_in
from analyzer.game.names import card_code, card_codes
from analyzer.game.record import Stage
from analyzer.game.rules_reading import checked_rules


def settings(seed=1, level="intermediate", name=None, **rules):
    return MatchSettings(checked_rules(**rules), opponents_at(level), seed, name)


def any_move(view):
    """A legal move, as typed."""
    if view.stage is Stage.BID:
        return " ".join(card_codes(view.hands[view.seat])[::4])
    return "pass" if view.stage is Stage.CALL else card_code(view.legal_choices()[0])


def play_out(session):
    """Finish the match with `any_move`, and return the lines typed."""
    lines = []
    while not session.state.is_over:
        if session.state.is_deal_over:
            session.deal_next()
        session.advance()
        if not session.state.is_deal_over:
            lines.append(any_move(session.state.view))
            session.choose(parse_move(lines[-1], session.state.view))
    return [line + "\n" for line in lines]


def moves_for(agreed):
    return play_out(MatchSession(new_match(agreed)))


def shown_by_opponent(premium, **rules):
    """A match at the person's first card, in which an opponent holds the premium."""
    record = new_match(settings()).deals[0]
    laid = tuple(sum(1 << card for card in cards_in(hand)[::4]) for hand in record.hands)
    return MatchState(settings(**rules), (replace(record, laid=laid, calls=(PASS, premium, PASS)),))
