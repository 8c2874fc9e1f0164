"""Hints and warnings during a match. They are the answers and grades of `advise` and `review`."""

from analyzer.coach.play.match_session import check_turn
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.play.moves import check_move
from analyzer.common.chunks import Progress
from analyzer.ranking.answers import Answer, answer_for
from analyzer.ranking.choices import has_no_choice
from analyzer.ranking.grading import FAULTS, Grade, Verdict, review_choice
from analyzer.ranking.ranker import Ranker


def hint_for(state: MatchState, ranker: Ranker, progress: Progress | None = None) -> Answer:
    """Rank the person's choices by margin, or for the match where the score changes the answer.

    Raises `OutOfTurn` unless it is the person's turn.
    """
    check_turn(state)
    return answer_for(ranker, state.view, score=state.score, progress=progress)


def warning_for(state: MatchState, move: int, ranker: Ranker, least: Grade = Grade.BLUNDER) -> Verdict | None:
    """Return the verdict on a move that the person is about to make, if its grade is `least` or worse.

    A move that the match score justifies gets no warning. Raises `IllegalMove` as `MatchSession.choose` does.
    """
    check_turn(state)
    view = state.view
    check_move(view, move)
    if has_no_choice(view):
        return None
    verdict = review_choice(ranker, view, move, state.score)
    return verdict if FAULTS.get(verdict.grade, 0) >= FAULTS[least] else None
