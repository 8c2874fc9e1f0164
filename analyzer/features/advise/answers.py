"""The answer to one question: its ranking, and the parts of it that teach."""

from dataclasses import dataclass, replace
from typing import Any

from analyzer.analysis.ranking.bids import Bid, plain_twin
from analyzer.analysis.ranking.rated import Rated
from analyzer.features.advise.questions import Question
from analyzer.game.auction import PASS
from analyzer.game.cards import Cards
from analyzer.game.record import Record, Stage


@dataclass(frozen=True)
class Answer:
    """A choice is a `Bid`, a call or a card, by the view's stage."""

    question: Question
    ranking: list[Rated[Any]]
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
    def best(self) -> Rated[Any]:
        return self.ranking[0]

    @property
    def shown(self) -> list[Rated[Any]]:
        """The top of the ranking, with the player's own choices in their places."""
        shown = []
        for place, rated in enumerate(self.ranking):
            twins = [own for own in self.own if plain_twin(self.hand, own.choice) == rated.choice]
            if self.top is None or place < self.top:
                twins = [rated, *(own for own in twins if own.choice != rated.choice)]
            shown += twins
        return shown

    @property
    def own(self) -> list[Rated[Bid]]:
        return [replace(self.rated(plain_twin(self.hand, bid)), choice=bid) for bid in self.question.own]

    @property
    def by_bid(self) -> list[Rated[Bid]]:
        """The best way to make each bid that the hand allows."""
        best = {rated.choice.tricks: rated for rated in reversed(self.ranking)}
        return [best[tricks] for tricks in sorted(best)]

    @property
    def by_call(self) -> list[Rated[Any]]:
        """The best option with each call."""
        best = {self.call_of(rated): rated for rated in reversed(self.ranking)}
        return [best[call] for call in sorted(best)]

    @property
    def same_cards(self) -> list[Rated[Bid]]:
        """The best bid cards with each call."""
        return [self.rated(Bid(self.best.choice.laid, rated.choice.call)) for rated in self.by_call]

    @property
    def safer(self) -> Rated[Any] | None:
        """The next lower call, if the advised call leads it by less than experts' defence would cost."""
        call = self.call_of(self.best)
        lower = [rated for rated in self.by_call if self.call_of(rated) < call]
        return lower[-1] if lower and lower[-1].cost.value < self.caution[call] else None

    def rated(self, choice: Any) -> Rated[Any]:
        return next(rated for rated in self.ranking if rated.choice == choice)

    def call_of(self, rated: Rated[Any]) -> int:
        if self.view.stage is Stage.BID:
            return rated.choice.call
        return rated.choice if self.view.stage is Stage.CALL else PASS


def choice_for_every_seat(answers: list[Answer]) -> Bid | None:
    """Of the choices that are within error of the best in every seat, the one that costs least."""
    costs = [{rated.choice: rated.cost.value for rated in each.ranking if rated.is_close} for each in answers]
    common = [choice for choice in costs[0] if all(choice in seat for seat in costs)]
    return min(common, key=lambda choice: sum(seat[choice] for seat in costs), default=None)
