"""What every bot is: given a seat's view, it makes one of the legal choices."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import NamedTuple, Self

from analyzer.engine.policies.dispatch import Policy
from analyzer.game.auction import ANY_CALL
from analyzer.game.cards import Card, Cards, lowest, without_lowest
from analyzer.game.deal import Deal, still_held
from analyzer.game.play import legal_cards
from analyzer.game.record import Record, Stage


class ChoiceRequest(NamedTuple):
    view: Record
    rng_key: int
    intent: int = ANY_CALL  # the call that bid cards are laid for


class Bot(ABC):
    """A choice is bid cards, a call or a card, by the view's stage. Several threads may ask at once."""

    name: str
    seconds: float  # counted, not timed: what a deal costs at a table of three such bots
    policy: Policy | None = None  # of a bot that compiled code can run
    weights: str | None = None  # the hash of those it reads
    _abandoned = False  # after Ctrl-C or a failure, so that other threads do not play on for minutes

    def choose(self, view: Record, rng_key: int, intent: int = ANY_CALL) -> int:
        return self.choose_each([ChoiceRequest(view, int(rng_key), int(intent))])[0]

    def choose_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        return self.fill_in([only_choice(request.view) for request in requests], requests)

    def fill_in(self, choices: Sequence[int | None], requests: Sequence[ChoiceRequest]) -> list[int]:
        """Answers the requests that have no choice yet."""
        if self._abandoned:
            raise CancelledError
        free = [request for request, choice in zip(requests, choices, strict=True) if choice is None]
        answers = iter(self.answer_each(free) if free else ())
        return [next(answers) if choice is None else choice for choice in choices]

    @abstractmethod
    def answer_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        """Asked only where there is a choice to make."""

    def close(self) -> None:  # noqa: B027 (most bots hold nothing)
        """Ends any process that the bot has started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._abandoned = error_type is not None
        self.close()


def playable(deal: Deal) -> Cards:
    return legal_cards(still_held(deal, deal.table.turn), deal.table.trick)


def only_card(deal: Deal) -> Card | None:
    cards = playable(deal)
    return None if without_lowest(cards) else lowest(cards)


def only_choice(view: Record) -> int | None:
    stage = view.stage
    if stage is Stage.PLAY:
        return only_card(view.deal)
    if stage is Stage.CALL and len(calls := view.legal_choices()) == 1:
        return calls[0]
    return None
