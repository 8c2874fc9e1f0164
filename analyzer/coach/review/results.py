"""A review of many deals, and its totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from analyzer.coach.review.deal_reviews import DealReview, review_seat_deal, total_loss
from analyzer.coach.review.habits import HabitCost, Mistake, habit_costs
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.common.arguments import checked_count
from analyzer.common.chunks import Progress
from analyzer.common.errors import Interrupted
from analyzer.common.statistics import Estimate, mean_of
from analyzer.game.record import Stage
from analyzer.ranking.grading import Grade, Verdict, fault_size
from analyzer.ranking.ranker import Ranker

LEAST_SAMPLES, MOST_SAMPLES = 100, 100_000
COSTLIEST = 3


class Decision(NamedTuple):
    deal: SeatDeal
    verdict: Verdict


@dataclass(frozen=True)
class ReviewResults:
    ranker: Ranker
    deals: Sequence[DealReview]
    complete: bool = True  # False after Ctrl-C

    @property
    def decisions(self) -> list[Decision]:
        return [Decision(each.deal, verdict) for each in self.deals for verdict in each.verdicts]

    @property
    def by_size(self) -> list[Decision]:
        """The decisions, the one furthest behind the best first."""
        return sorted(
            self.decisions, key=lambda each: -fault_size(each.verdict.played, each.deal.record.rules.scoring)
        )

    @property
    def costliest(self) -> list[Decision]:
        """The decisions that lost most, among those that are clearly behind the best."""
        return [each for each in self.by_size if each.verdict.is_clearly_behind][:COSTLIEST]

    @property
    def mistakes(self) -> list[Mistake]:
        return [mistake for each in self.deals for mistake in each.mistakes]

    @property
    def habits(self) -> list[HabitCost]:
        """The losses by kind of mistake, the costliest first."""
        return habit_costs(self.mistakes, len(self.deals))

    @property
    def loss(self) -> Estimate:
        """The mean loss a deal. Its standard error covers sampling only."""
        return self.loss_in(*Stage)

    @property
    def typical_loss(self) -> Estimate:
        """The mean loss a deal, with the error that comes from how it varies between deals."""
        return Estimate(*map(float, mean_of([each.loss.value for each in self.deals])))

    @property
    def grades(self) -> dict[Grade, int]:
        counts = Counter(decision.verdict.grade for decision in self.decisions)
        return {grade: counts[grade] for grade in Grade}

    @property
    def by_file(self) -> list["ReviewResults"]:
        """The same review file by file, in the order given."""
        groups = groupby(self.deals, key=lambda each: each.deal.file_number)
        return [replace(self, deals=list(deals)) for _, deals in groups]

    def loss_in(self, *stages: Stage) -> Estimate:
        """Return the mean loss a deal in the bidding, the calling or the card play."""
        value, error = total_loss(
            each.verdict for each in self.decisions if each.verdict.view.stage in stages
        )
        return Estimate(value / len(self.deals), error / len(self.deals))


def checked_samples(samples: object) -> int | None:
    """Refuse a number of samples too small for grades to mean anything."""
    return (
        None if samples is None else checked_count(samples, "samples", least=LEAST_SAMPLES, most=MOST_SAMPLES)
    )


def review_deals(
    deals: Sequence[SeatDeal], ranker: Ranker, progress: Progress | None = None
) -> ReviewResults:
    """Review each deal. After Ctrl-C, raises `Interrupted` with those that were finished."""
    done: list[DealReview] = []
    try:
        for deal in deals:
            if progress:
                progress(len(done), len(deals))
            done.append(review_seat_deal(ranker, deal, for_habits=len(deals) > 1))
    except KeyboardInterrupt:
        if done:
            raise Interrupted(ReviewResults(ranker, done, complete=False)) from None
        raise
    if progress:
        progress(len(done), len(deals))
    return ReviewResults(ranker, done)


def uses_score(results: ReviewResults) -> bool:
    """Return whether any decision was ranked by the chance of winning the match."""
    return any(deal.by_score or verdict.for_margin for deal, verdict in results.decisions)
