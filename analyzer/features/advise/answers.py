"""The answer to one question: its ranking, and the parts of it that teach."""

from dataclasses import dataclass, replace
from typing import Any

from analyzer.analysis.ranking.bids import Bid, canonical_bid
from analyzer.analysis.ranking.candidates import Candidate
from analyzer.features.advise.questions import Question
from analyzer.game.auction import PASS
from analyzer.game.cards import Cards
from analyzer.game.record import Record, Stage


@dataclass(frozen=True)
class Answer:
    """A choice is a `Bid`, a call or a card, by the view's stage."""

    question: Question
    ranking: list[Candidate[Any]]
    top: int | None  # how many to show; None is all
    samples: int
    seed: int
    bot: str
    opponents: str
    weights: str | None
    caution: tuple[float, ...]  # by call: what experts' defence takes off its margin, if that is known

    @property
    def view(self) -> Record:
        return self.question.view

    @property
    def hand(self) -> Cards:
        return self.view.hands[self.view.turn]

    @property
    def best(self) -> Candidate[Any]:
        return self.ranking[0]

    @property
    def shown(self) -> list[Candidate[Any]]:
        """The top of the ranking, with the player's own choices in their places."""
        shown = []
        for place, candidate in enumerate(self.ranking):
            twins = [own for own in self.own if canonical_bid(self.hand, own.choice) == candidate.choice]
            if self.top is None or place < self.top:
                twins = [candidate, *(own for own in twins if own.choice != candidate.choice)]
            shown += twins
        return shown

    @property
    def own(self) -> list[Candidate[Bid]]:
        return [
            replace(self.candidate(canonical_bid(self.hand, bid)), choice=bid) for bid in self.question.own
        ]

    @property
    def by_bid(self) -> list[Candidate[Bid]]:
        """The best way to make each bid that the hand allows."""
        best = {candidate.choice.tricks: candidate for candidate in reversed(self.ranking)}
        return [best[tricks] for tricks in sorted(best)]

    @property
    def by_call(self) -> list[Candidate[Any]]:
        """The best option with each call."""
        best = {self.call_of(candidate): candidate for candidate in reversed(self.ranking)}
        return [best[call] for call in sorted(best)]

    @property
    def same_cards(self) -> list[Candidate[Bid]]:
        """The best bid cards with each call."""
        return [
            self.candidate(Bid(self.best.choice.laid, candidate.choice.call)) for candidate in self.by_call
        ]

    @property
    def safer(self) -> Candidate[Any] | None:
        """The next lower call, if the advised call leads it by less than experts' defence would cost."""
        call = self.call_of(self.best)
        lower = [candidate for candidate in self.by_call if self.call_of(candidate) < call]
        return lower[-1] if lower and lower[-1].cost.value < self.caution[call] else None

    def candidate(self, choice: Any) -> Candidate[Any]:
        return next(candidate for candidate in self.ranking if candidate.choice == choice)

    def call_of(self, candidate: Candidate[Any]) -> int:
        if self.view.stage is Stage.BID:
            return candidate.choice.call
        return candidate.choice if self.view.stage is Stage.CALL else PASS


def choice_for_every_seat(answers: list[Answer]) -> Bid | None:
    """Of the choices that are within error of the best in every seat, the one that costs least."""
    costs = [
        {candidate.choice: candidate.cost.value for candidate in each.ranking if candidate.is_close}
        for each in answers
    ]
    common = [choice for choice in costs[0] if all(choice in seat for seat in costs)]
    return min(common, key=lambda choice: sum(seat[choice] for seat in costs), default=None)
