"""A review: every decision of one player in a file of deals, judged on what that player could see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot
from typing import Any, NamedTuple

from analyzer.analysis.ranking.grading import DEFAULT_SAMPLES, Grade, Judge, Verdict
from analyzer.bots.registry import DEFAULT_BOT, MOST_SAMPLES
from analyzer.common.arguments import checked_count, checked_jobs, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.errors import Interrupted
from analyzer.common.statistics import Estimate
from analyzer.common.version import VERSION
from analyzer.engine.policies.weights import load_weights, weights_hash
from analyzer.features.review.hands import Hand
from analyzer.game.cards import bid_of
from analyzer.game.history import moments_of
from analyzer.game.names import CALL_CODES, trump_code
from analyzer.game.record import Record, Stage
from analyzer.game.record_json import choice_code
from analyzer.game.seats import SEATS

LEAST_SAMPLES = 100
COSTLIEST = 3
KINDS = {Stage.BID: "bid", Stage.CALL: "call", Stage.PLAY: "card"}


class Decision(NamedTuple):
    hand: Hand
    verdict: Verdict

    @property
    def trick(self) -> int | None:
        view = self.verdict.view
        return len(view.play) // SEATS + 1 if view.stage is Stage.PLAY else None

    def to_json(self) -> dict[str, Any]:
        view, played, best, loss, grade, best_call = self.verdict
        is_bid = view.stage is Stage.BID
        return {
            "deal": self.hand.number,
            "seat": self.hand.seat + 1,
            "name": self.hand.name,
            "trump": trump_code(view.trump),
            "kind": KINDS[view.stage],
            "trick": self.trick,
            "played": choice_code(view.stage, played),
            "best": choice_code(view.stage, best),
            "played_bid": bid_of(played) if is_bid else None,
            "best_bid": bid_of(best) if is_bid else None,
            "best_call": CALL_CODES[best_call] if is_bid else None,
            "loss": loss.value,
            "loss_se": loss.se,
            "grade": grade.value,
        }


@dataclass(frozen=True)
class Review:
    judge: Judge
    weights: str
    deals: Sequence[Sequence[Decision]]
    complete: bool

    @property
    def decisions(self) -> list[Decision]:
        return [decision for deal in self.deals for decision in deal]

    @property
    def costliest(self) -> list[Decision]:
        """Of those whose loss is beyond error."""
        losing = [each for each in self.decisions if (loss := each.verdict.loss).value > 0 and loss.is_clear]
        return sorted(losing, key=lambda decision: -decision.verdict.loss.value)[:COSTLIEST]

    @property
    def loss(self) -> Estimate:
        """A deal. Its error is that of the sampling, not of how the player does from deal to deal."""
        return Estimate(*(figure / len(self.deals) for figure in total_loss(self.decisions)))

    @property
    def grades(self) -> dict[Grade, int]:
        counts = Counter(decision.verdict.grade for decision in self.decisions)
        return {grade: counts[grade] for grade in Grade}

    def rows(self) -> list[dict[str, Any]]:
        return [decision.to_json() for decision in self.decisions]

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "weights": self.weights,
            "seed": self.judge.seed,
            "bot": DEFAULT_BOT,
            "samples": self.judge.samples,
            "deals": len(self.deals),
            "complete": self.complete,
            "loss": self.loss.value,
            "loss_se": self.loss.se,
            "grades": {f"{grade}_count": count for grade, count in self.grades.items()},
            "costliest": [decision.to_json() for decision in self.costliest],
            "decisions": self.rows(),
        }


def make_judge(samples: object = None, seed: object = 0, jobs: object = None) -> Judge:
    samples = DEFAULT_SAMPLES if samples is None else samples
    samples = checked_count(samples, "samples", least=LEAST_SAMPLES, most=MOST_SAMPLES)
    return Judge(samples, checked_seed(seed), checked_jobs(jobs))


def review(hands: Sequence[Hand], judge: Judge, progress: Progress | None = None) -> Review:
    deals: list[list[Decision]] = []
    result = Review(judge, weights_hash(load_weights()), deals, complete=True)
    try:
        for hand in hands:
            if progress:
                progress(len(deals), len(hands))
            deals.append([Decision(hand, verdict) for verdict in verdicts_on(hand.view, hand.seat, judge)])
    except KeyboardInterrupt:
        if deals:
            raise Interrupted(replace(result, complete=False)) from None
        raise
    return result


def verdicts_on(record: Record, seat: int, judge: Judge) -> list[Verdict]:
    return [judge.verdict(before.seen_by(seat), choice) for before, choice in moments_of(record, seat)]


def total_loss(decisions: Sequence[Decision]) -> Estimate:
    losses = [decision.verdict.loss for decision in decisions]
    return Estimate(sum(loss.value for loss in losses), hypot(*(loss.se for loss in losses)))
