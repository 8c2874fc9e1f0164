"""The sampled deals after one choice, card by card: who held what, and what became of each trick."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import JOKER, TRICKS, suit_of
from analyzer.game.record import Stage
from analyzer.game.seats import SEATS, next_seat, previous_seat
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.choices import Choice, canonical_choice
from analyzer.ranking.outcomes import winning_cards, with_bid_cards


class Playouts:
    """Arrays are by deal, and then by trick. `deals` picks some of the ranking's."""

    def __init__(self, ranking: Ranking, choice: Choice, deals: slice = slice(None)) -> None:
        self.view = view = ranking.view
        self.seat, self.weights = view.turn, ranking.weights[deals]
        self.outcomes = ranking.outcomes(choice)[deals]
        if (canonical := canonical_choice(view, choice)) != choice:
            self._rename(canonical, choice)
        self.tricks = self.outcomes["play"].reshape(-1, TRICKS, SEATS)
        self.winning = winning_cards(self.outcomes, view.trump)
        self.excess = (self.outcomes["tricks"] - self.outcomes["bids"])[:, self.seat]

    def share(self, values: NDArray[Any], among: NDArray[np.bool_] | None = None) -> float:
        """Return the weighted mean of one value for each deal, or for some of the deals."""
        weights = self.weights if among is None else self.weights * among
        return float((values * weights).sum() / weights.sum())

    @cached_property
    def leaders(self) -> NDArray[np.int64]:
        steps = (self.tricks[..., 1] == self.winning) + 2 * (self.tricks[..., 2] == self.winning)
        return (steps.cumsum(axis=1) - steps) % SEATS

    @cached_property
    def suits_led(self) -> NDArray[np.int8]:
        leads: Any = self.tricks[..., 0]
        return np.asarray(suit_of(leads))

    def cards_of(self, seat: int) -> NDArray[np.int8]:
        """Return the card that the seat played to each trick."""
        return self._by_seat[seat]

    def held_by(self, seat: int, trick: int = 0) -> NDArray[np.int64]:
        """Return the cards that the seat held before a trick, counted from 0."""
        return as_sets(self.cards_of(seat)[:, trick:])

    @cached_property
    def _by_seat(self) -> list[NDArray[np.int8]]:
        first, second, third = np.moveaxis(self.tricks, 2, 0)
        leads = [self.leaders == seat for seat in range(SEATS)]
        return [
            first * leads[seat] + second * leads[previous_seat(seat)] + third * leads[next_seat(seat)]
            for seat in range(SEATS)
        ]

    def _rename(self, canonical: Choice, choice: Choice) -> None:
        """Only the lowest of touching cards was played out, so they change places."""
        if self.view.stage is Stage.BID:
            self.outcomes = with_bid_cards(self.outcomes, self.seat, self.view.hands[self.seat], choice.laid)
            return
        self.outcomes, names = self.outcomes.copy(), np.arange(JOKER)
        names[[canonical, choice]] = choice, canonical
        self.outcomes["play"] = names[self.outcomes["play"]]


def as_sets(cards: NDArray[np.int8]) -> NDArray[np.int64]:
    """Turn each row of cards into a set."""
    return np.left_shift(1, cards.T, dtype=np.int64, order="C").sum(axis=0)
