"""Sorts a fault by its kind, and asks whether a line of the basic strategy would have avoided it."""

from analyzer.bots.systems.basic import basic_system
from analyzer.bots.systems.decisions import SystemChoice, decide
from analyzer.coach.review.habits import Habit, Mistake
from analyzer.game.cards import bid_of
from analyzer.game.record import Record, Stage
from analyzer.ranking.choices import Bid, canonical_bid, plannable_calls
from analyzer.ranking.grading import FAULTS, Verdict, grade_of
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import Comparison, Lesson

HABITS = {  # in the play
    Lesson.UNWANTED_TRICK: Habit.UNWANTED_TRICKS,
    Lesson.MISSING_TRICK: Habit.MISSED_TRICKS,
    Lesson.TOO_MANY_TRICKS: Habit.KEPT_DANGERS,
    Lesson.TOO_FEW_TRICKS: Habit.WASTED_WINNERS,
    Lesson.HOLDER_MAKES: Habit.DEFENCE,
}


def habit_in(view: Record, comparison: Comparison) -> Habit:
    """Name the kind of mistake that the worse choice is."""
    worse, better = comparison.worse.choice, comparison.better.choice
    if view.stage is Stage.CALL:
        return Habit.BOLD_CALLS if worse > better else Habit.TIMID_CALLS
    if view.stage is Stage.BID:
        if worse.tricks == better.tricks:
            return Habit.BID_CARDS
        return Habit.OVERBIDDING if worse.tricks > better.tricks else Habit.UNDERBIDDING
    habit = HABITS.get(comparison.lesson, Habit.SPOILING)
    return Habit.LEADS if habit in (Habit.KEPT_DANGERS, Habit.WASTED_WINNERS) and not view.on_table else habit


def habit_of(verdict: Verdict) -> Habit | None:
    """Return None unless the choice is a fault that clearly loses margin, whatever the match score."""
    verdict = verdict.without_score or verdict
    comparison = verdict.reasons.comparison
    is_fault = verdict.grade in FAULTS and verdict.played.trails and verdict.loss.value > 0
    return habit_in(verdict.view, comparison) if comparison and is_fault else None


def mistake_in(verdict: Verdict, ranker: Ranker) -> Mistake | None:
    verdict = verdict.without_score or verdict
    if not (habit := habit_of(verdict)):
        return None
    decision = decide(basic_system("en"), verdict.view)
    line = _deciding_line(verdict, decision)
    return Mistake(
        habit, verdict.loss.value, line if line and _is_sound(verdict, decision.choice, ranker) else None
    )


def _deciding_line(verdict: Verdict, decision: SystemChoice) -> int | None:
    """Several lines share in a lay: take the one for the number, or else the first that changes the cards."""
    view, lines = verdict.view, list(decision.lines)
    if view.stage is Stage.BID:
        is_number = bid_of(decision.choice) != verdict.played.choice.tricks
        lines = [
            line
            for line in lines
            if bool(line.rule.divisor) == is_number
            and (is_number or decide(basic_system("en").without(line), view).choice != decision.choice)
        ]
    return lines[0].number if lines else None


def _is_sound(verdict: Verdict, choice: int, ranker: Ranker) -> bool:
    """Return whether the review would find no fault with this other choice."""
    view, ranking = verdict.view, verdict.ranking
    if view.stage is Stage.BID:
        calls = plannable_calls(view.turn, view.rules.premiums, view.force)
        bids = [canonical_bid(view.hands[view.turn], Bid(choice, call)) for call in calls]
        ranking = ranker.rank_bids(view, list(dict.fromkeys([ranking.best.choice, *bids])))
        return any(grade_of(ranking.candidate(bid), view.rules.scoring) not in FAULTS for bid in bids)
    return grade_of(ranking.candidate(choice), view.rules.scoring) not in FAULTS
