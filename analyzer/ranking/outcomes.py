"""How each sampled deal ended after each choice. Rankings and reasons are both computed from these."""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import MOST_CALLS
from analyzer.game.batch import Batch
from analyzer.game.cards import JOKER, PACK, TRUMPS, Cards, cards_in
from analyzer.game.play import CARDS_PLAYED, cards_beating
from analyzer.game.seats import SEATS

Outcomes: TypeAlias = NDArray[Any]  # of OUTCOME

OUTCOME = np.dtype(
    [
        ("points", np.int16, (SEATS,)),
        ("tricks", np.int8, (SEATS,)),
        ("bids", np.int8, (SEATS,)),
        ("holder", np.int8),
        ("premium", np.int8),
        ("laid", np.int64, (SEATS,)),
        ("call_count", np.int8),
        ("calls", np.int8, (MOST_CALLS,)),
        ("play", np.int8, (CARDS_PLAYED,)),
    ]
)


def outcomes_of(batch: Batch) -> Outcomes:
    """Return the outcomes of played deals, in the batch's shape."""
    outcomes = np.empty(batch.shape, OUTCOME)
    for name in OUTCOME.names or ():
        outcomes[name] = batch[name]
    return outcomes


def with_bid_cards(outcomes: Outcomes, seat: int, hand: Cards, laid: Cards) -> Outcomes:
    """Return deals in which the seat laid the lowest of touching cards, as if it had laid these instead."""
    relaid, names = outcomes.copy(), np.arange(JOKER)
    names[cards_in(hand & ~int(outcomes["laid"][..., seat].flat[0]))] = cards_in(hand & ~laid)
    relaid["laid"][..., seat], relaid["play"] = laid, names[outcomes["play"]]
    return relaid


def winning_cards(outcomes: Outcomes, trump: int) -> NDArray[np.int8]:
    """Return the card that won each trick. The last axis is the trick."""
    first, second, third = (outcomes["play"][..., place::SEATS] for place in range(SEATS))
    better = _better_cards()[trump]
    return better[better[first, second], third]


@cache
def _better_cards() -> NDArray[np.int8]:
    """Tabulate the card that is winning, by the trump, the best so far and the next card."""
    cards = np.arange(PACK.bit_length())
    beating = np.array([[cards_beating(best, trump) for best in cards.tolist()] for trump in range(TRUMPS)])
    return np.where(beating[..., None] >> cards & 1, cards, cards[:, None]).astype(np.int8)


def margins_of(points: NDArray[Any], seat: int) -> NDArray[np.float64]:
    """Return the seat's points less the mean of the other two's. The last axis of `points` is the seat."""
    first, second = (points[..., other] for other in range(SEATS) if other != seat)
    return points[..., seat] - (first.astype(np.float64) + second) / 2


def made_bids(outcomes: Outcomes) -> NDArray[np.bool_]:
    """Return whether each seat took exactly its bid. The last axis is the seat."""
    return outcomes["tricks"] == outcomes["bids"]
