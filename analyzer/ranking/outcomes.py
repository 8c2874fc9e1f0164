"""How each sampled deal ended after each choice. Rankings and reasons are both computed from these."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.batch import Batch
from analyzer.game.cards import TRICKS, suit_of
from analyzer.game.seats import SEATS

Outcomes: TypeAlias = NDArray[Any]  # of OUTCOME

OUTCOME = np.dtype(
    [
        ("points", np.int16, (SEATS,)),
        ("tricks", np.int8, (SEATS,)),
        ("bids", np.int8, (SEATS,)),
        ("holder", np.int8),
        ("premium", np.int8),
        ("winning_cards", np.int8, (TRICKS,)),  # the card that won each trick
    ]
)
TRUMP_STRENGTH = 64  # lifts any trump above every other card


def outcomes_of(batch: Batch) -> Outcomes:
    """Return the outcomes of played deals, in the batch's shape."""
    outcomes = np.empty(batch.shape, OUTCOME)
    for name in ("points", "tricks", "bids", "holder", "premium"):
        outcomes[name] = batch[name]
    first, second, third = (np.ascontiguousarray(batch["play"][..., place::SEATS]) for place in range(SEATS))
    led, trump = suit_of(first), batch["trump"][..., None]  # type: ignore[arg-type]

    def strength(cards: Any) -> NDArray[np.int8]:
        suits: Any = suit_of(cards)
        return np.where(suits == trump, cards + TRUMP_STRENGTH, cards * (suits == led))

    best = np.maximum(np.maximum(strength(first), strength(second)), strength(third))
    outcomes["winning_cards"] = best % TRUMP_STRENGTH
    return outcomes


def margins_of(points: NDArray[Any], seat: int) -> NDArray[np.float64]:
    """Return the seat's points less the mean of the other two's. The last axis of `points` is the seat."""
    first, second = (points[..., other] for other in range(SEATS) if other != seat)
    return points[..., seat] - (first.astype(np.float64) + second) / 2


def made_bids(outcomes: Outcomes) -> NDArray[np.bool_]:
    """Return whether each seat took exactly its bid. The last axis is the seat."""
    return outcomes["tricks"] == outcomes["bids"]
