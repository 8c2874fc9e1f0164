"""Grades the choices that a player made, each by its cost in the ranking that `advise` would give."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from analyzer.common.statistics import Estimate
from analyzer.engine.policies.stakes import point_worth
from analyzer.game.history import moments_of
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record, Stage
from analyzer.game.scoring import CLASSIC_SCORING, Scoring
from analyzer.game.seats import SEATS
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid, Choice, has_no_choice, plannable_calls
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import Reasons, reasons_for
from analyzer.ranking.win_chance import Utility, win_utility

NO_LOSS = Estimate(0.0, 0.0)


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least that each loses: in classic points of margin, or in percentage points of the chance of winning.
FAULTS = {Grade.INACCURACY: 1, Grade.MISTAKE: 3, Grade.BLUNDER: 8}


@dataclass(frozen=True)
class Verdict:
    """One graded decision. Bid cards are graded as a `Bid`, with the call that suits them best."""

    ranking: Ranking  # without its sampled deals
    played: Candidate
    grade: Grade
    loss: Estimate  # the margin given up against the best choice
    reasons: Reasons
    for_margin: Candidate | None = None  # the best choice for margin, where the score changes the answer
    was_planned: bool = False  # a call that is not marked down, because the advice on the bid allowed it
    without_score: "Verdict | None" = None  # of a fault, where the score changes the answer

    @property
    def view(self) -> Record:
        return self.ranking.view

    @property
    def best(self) -> Candidate:
        """The choice that came first, which is the one played if nothing did better."""
        return self.played if self.grade in (Grade.FORCED, Grade.BEST) else self.ranking.best

    @property
    def is_clearly_behind(self) -> bool:
        """Whether a better choice was open, and the samples leave no doubt of it."""
        return not (self.played.is_close or self.was_planned or self.grade is Grade.FORCED)


def review_choice(
    ranker: Ranker, view: Record, played: int, score: MatchScore | None = None, by_score: bool = False
) -> Verdict:
    """Grade bid cards, a call or a card, on what the seat whose turn it is can see.

    With a `score`, the grade is for the chance of winning the match where that changes the best choice, and
    always if `by_score` is set.
    """
    utility = win_utility(score, view.turn, view.rules) if score else None
    own: list[Choice] = [played]
    if view.stage is Stage.BID:
        own = [Bid(played, call) for call in plannable_calls(view.turn, view.rules.premiums, view.force)]
    ranking = ranker.rank(view, own=own)
    if not utility:
        return _verdict(ranking, own)
    for_match = ranker.rank_for_match(ranking, utility, own)
    for_margin = for_match.replaced(ranking)
    if not (by_score or for_margin):
        return _verdict(ranking, own)
    verdict = replace(_verdict(for_match, own, utility), for_margin=for_margin)
    if not (for_margin and verdict.grade in FAULTS):
        return verdict
    # The best choice for the match gives up margin, so a loss measured against it would hide the fault.
    without_score = _verdict(ranking, own)
    return replace(verdict, loss=without_score.loss, without_score=without_score)


def review_deal(
    ranker: Ranker, record: Record, seat: int, score: MatchScore | None = None, by_score: bool = False
) -> Iterator[Verdict]:
    """Grade each of the seat's decisions in a deal, in order. The arguments are as for `review_choice`."""
    bids = None
    for before, choice in moments_of(record, seat):
        verdict = review_choice(ranker, before.seen_by(seat), choice, score, by_score)
        if bids is None:
            bids = verdict.ranking
        elif verdict.grade in FAULTS and _was_planned(bids, verdict):
            verdict = replace(verdict, grade=Grade.GOOD, was_planned=True)
        yield verdict


def grade_of(candidate: Candidate, scoring: Scoring = CLASSIC_SCORING) -> Grade:
    """Grade a choice by its gap to the best. One that is too close to tell apart is never a fault."""
    gap = fault_size(candidate, scoring)
    if gap <= 0 and candidate.cost.value <= 0 and not candidate.is_outranked:
        return Grade.BEST
    reached = [grade for grade, least in FAULTS.items() if gap >= least]
    return reached[-1] if reached and not candidate.is_close else Grade.GOOD


def fault_size(candidate: Candidate, scoring: Scoring) -> float:
    """Return a choice's gap to the best, in the unit of `FAULTS`."""
    return candidate.gap.value * (point_worth(scoring) if candidate.win is None else 100)


def _verdict(ranking: Ranking, own: list[Choice], utility: Utility | None = None) -> Verdict:
    candidates = [ranking.candidate(choice) for choice in own]
    played = min(candidates, key=lambda each: (each.gap.value, each.cost.value))
    reasons, figures = reasons_for(ranking, played.choice, utility), ranking.without_outcomes()
    if has_no_choice(ranking.view):
        return Verdict(figures, played, Grade.FORCED, NO_LOSS, reasons._replace(comparison=None))
    # In a ranking for the match, the best choice may give up margin, and so may the call that suits a bid.
    grade, least = grade_of(played, ranking.view.rules.scoring), min(each.cost for each in candidates)
    return Verdict(
        figures, played, grade, least if least.value > 0 and grade is not Grade.BEST else NO_LOSS, reasons
    )


def _was_planned(bids: Ranking, verdict: Verdict) -> bool:
    """Return whether a first call follows advice on the bid that nothing since has given cause to change."""
    view = verdict.view
    if view.stage is not Stage.CALL or any(view.calls) or len(view.calls) >= SEATS:
        return False
    return bids.candidate(Bid(view.laid[view.turn], verdict.played.choice)).is_close
