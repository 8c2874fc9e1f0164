from dataclasses import replace

import pytest

from analyzer.coach.play.match_session import OutOfTurn
from analyzer.coach.play.match_state import MatchState, opponents_at
from analyzer.coach.play.moves import IllegalMove
from analyzer.coach.play.play_on import practice_deal
from analyzer.coach.play.tutor import hint_for, warning_for
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record
from analyzer.ranking.grading import Grade
from analyzer.ranking.ranker import Ranker
from tests.tabletop import cards

RANKER = Ranker(samples=600, jobs=1)


@pytest.fixture(scope="module")
def at_call():
    """An everyday hand, with which a reveal is a blunder for margin."""
    view = Record(HEARTS, (cards("SAQ9 HJ86 DAQ976 CA"), 0, 0), (cards("SQ9 DA"), 0, 0), seat=0)
    return practice_deal(view, 0, None, opponents_at("advanced"), 1)


def test_the_score_changes_the_hint_and_silences_the_tutor(at_call, monkeypatch):
    assert hint_for(at_call, RANKER).for_margin is None
    assert warning_for(at_call, REVEAL, RANKER).grade is Grade.BLUNDER
    monkeypatch.setattr(MatchState, "score", MatchScore((0, 68, 0), deals_left=1))
    hint = hint_for(at_call, RANKER)
    assert hint.for_margin.choice != hint.best.choice == REVEAL
    assert warning_for(at_call, REVEAL, RANKER) is None


def test_only_a_legal_move_at_the_persons_turn_is_judged(at_call):
    with pytest.raises(IllegalMove):
        warning_for(at_call, 7, RANKER)
    later = at_call.with_current_deal(replace(at_call.deals[0], calls=(DECLARE,)))
    for ask in (lambda: hint_for(later, RANKER), lambda: warning_for(later, PASS, RANKER)):
        with pytest.raises(OutOfTurn):
            ask()
