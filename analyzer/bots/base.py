"""The interface of a bot: given what one seat can see, it makes one of the legal choices."""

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
    """One decision put to a bot. Any random choice that it makes follows from `rng_key` and the view."""

    view: Record
    rng_key: int
    intent: int = ANY_CALL  # when laying bid cards, the call that the seat plans to make
    weaker_opponents: int = 0  # how many of the other two seats are known not to search


class Bot(ABC):
    """A player. A choice is bid cards, a call or a card, according to the stage of the view.

    A subclass implements `answer_each`. Several threads may use one bot at once. Use it as a context
    manager, so that any process that it starts is ended.
    """

    name: str
    seconds: float  # a fixed estimate of one deal's time with this bot in every seat, for sizing chunks
    policy: Policy | None = None  # set if compiled code can run this bot
    weights: str | None = None  # the hash of the weights that it uses, if any
    searches = False  # whether it is an expert, which plays deals out before it chooses
    _abandoned = False  # set by Ctrl-C or a failure, so that other threads do not play on for minutes

    def choose(self, view: Record, rng_key: int, intent: int = ANY_CALL, weaker_opponents: int = 0) -> int:
        """Return the bot's choice for the seat whose turn it is in `view`."""
        return self.choose_each([ChoiceRequest(view, int(rng_key), int(intent), weaker_opponents)])[0]

    def choose_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        """Return a choice for each request. Forced calls and cards are made without asking the bot."""
        return self.fill_in([only_choice(request.view) for request in requests], requests)

    def fill_in(self, choices: Sequence[int | None], requests: Sequence[ChoiceRequest]) -> list[int]:
        """Return `choices` with each None replaced by the bot's answer to the matching request.

        Raises `CancelledError` once the bot's `with` block has ended in an error.
        """
        if self._abandoned:
            raise CancelledError
        free = [request for request, choice in zip(requests, choices, strict=True) if choice is None]
        answers = iter(self.answer_each(free) if free else ())
        return [next(answers) if choice is None else choice for choice in choices]

    @abstractmethod
    def answer_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        """Return a legal choice for each request. Every request has more than one."""

    def close(self) -> None:  # noqa: B027 (most bots hold nothing)
        """End any process that the bot has started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._abandoned = error_type is not None
        self.close()


def playable(deal: Deal) -> Cards:
    """Return the cards that the seat to play may legally play."""
    return legal_cards(still_held(deal, deal.table.turn), deal.table.trick)


def only_card(deal: Deal) -> Card | None:
    """Return the one legal card, or None if there are several."""
    cards = playable(deal)
    return None if without_lowest(cards) else lowest(cards)


def only_choice(view: Record) -> int | None:
    """Return the one legal call or card, or None if the seat has a real choice."""
    stage = view.stage
    if stage is Stage.PLAY:
        return only_card(view.deal)
    if stage is Stage.CALL and len(calls := view.legal_choices()) == 1:
        return calls[0]
    return None
