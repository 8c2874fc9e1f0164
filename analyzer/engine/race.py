"""The race between one seat's cards: what each gains over `learned`'s, and which are worth more rollouts.

A gain is estimated by self-normalised importance sampling, and shrunk towards what the network expects. A
card stays in the race for as long as more rollouts may change the choice (the value of information).
Everything here is in classic points.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.card_ratings import CardRatings, choice_for, deal_after, rate_cards
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.policies.learned_play import allowed_cards
from analyzer.engine.policies.network import LOWEST_SCORE, OUTPUT_ONE, Weights
from analyzer.engine.proposals import KnownPart
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import TRICKS, Card, lowest, without_lowest
from analyzer.game.deal import view_of

Runners: TypeAlias = NDArray[np.void]  # of RUNNER, with `learned`'s card first

POINT = 16  # values are whole numbers of this fraction of a point
# Before any rollout, a card is expected to lose this much for each unit of log-odds that it is behind.
LOSS_A_LOG_ODDS, MOST_LOG_ODDS, PRIOR_ERROR = 0.4, 12, 6
HURDLE = 0.3  # the standard errors that a card must gain, to replace `learned`'s
UNSEEN_SWING = 20  # errors allow for one more deal, in which the cards differ this much

RUNNER = np.dtype(
    [
        ("card", np.int64),
        ("expected", np.float64),  # the gain, before any rollout
        ("by_weight", np.float64, (2,)),  # the sums of weight, and of weight × gain
        ("by_square", np.float64, (3,)),  # the sums of weight², weight² × gain, and weight² × gain²
        ("merit", np.float64),
        ("error", np.float64),
    ]
)


class Race:
    def __init__(self, known: KnownPart, weights: Weights) -> None:
        played, runners = len(known.forgotten), np.zeros(TRICKS, RUNNER)
        ratings = rate_cards(known.deal, weights, known.viewer, played, played + 1)
        self._runners = runners[: _enter(runners, known.deal, weights, played, ratings)]
        self.leader: Card = int(runners["card"][0])

    @property
    def cards(self) -> NDArray[np.int64]:
        """The cards to roll out. The race is over when there is only one."""
        return self._runners["card"]

    def add_round(self, values: NDArray[np.int64], weights: NDArray[np.float64], worthwhile: float) -> None:
        """Add values by card and deal. A card stays if more deals promise a `worthwhile` gain from it."""
        self.leader, size = _add_round(self._runners, np.ascontiguousarray(values), weights, worthwhile)
        self._runners = self._runners[:size]


@kernel
def _enter(runners: Runners, known: Batch, weights: Weights, played: int, ratings: CardRatings) -> int:
    """Write the cards that `learned` allows, and return their number."""
    allowed, rating = allowed_cards(weights, view_of(deal_after(known[0], played))), ratings[0, -1]
    usual, top, cards = as_int64(0), LOWEST_SCORE, allowed
    while cards:
        card, score = choice_for(rating, lowest(cards))
        if score >= top:
            usual, top = card, as_int64(score)
        cards = without_lowest(cards)
    runners[0].card, size, cards = usual, 1, allowed & ~(1 << usual)
    while cards:
        runners[size].card, score = choice_for(rating, lowest(cards))
        runners[size].expected = -LOSS_A_LOG_ODDS * min((top - score) / OUTPUT_ONE, MOST_LOG_ODDS)
        size, cards = size + 1, without_lowest(cards)
    return size


@inlined
def add_gain(runner: Row, gain: float, weight: float) -> None:
    runner.by_weight[0] += weight
    runner.by_weight[1] += weight * gain
    runner.by_square[0] += weight * weight
    runner.by_square[1] += weight * weight * gain
    runner.by_square[2] += weight * weight * gain * gain


@inlined
def update_merit(runner: Row) -> None:
    total, squares = runner.by_weight[0], runner.by_square
    mean = runner.by_weight[1] / total
    scatter = max(squares[2] - mean * (2 * squares[1] - mean * squares[0]), 0.0)
    unseen = UNSEEN_SWING * squares[0] / (total * total)
    variance = scatter / (total * total) + unseen * unseen
    trust = PRIOR_ERROR * PRIOR_ERROR / (PRIOR_ERROR * PRIOR_ERROR + variance)
    runner.merit = trust * mean + (1 - trust) * runner.expected - HURDLE * np.sqrt(trust * variance)
    runner.error = np.sqrt(variance)


@inlined
def promised_gain(runner: Row, leader: Row) -> float:
    """Return about what more rollouts of a card may gain: its error, less the further it is behind."""
    spread = max(runner.error, leader.error)
    closeness = max(1 - (leader.merit - runner.merit) / (4 * spread), 0.0)
    return spread * closeness * closeness * closeness * closeness


@kernel
def _add_round(
    runners: Runners, values: NDArray[np.int64], weights: NDArray[np.float64], worthwhile: float
) -> tuple[Card, int]:
    """Return the leader, and the number of cards that go on. `learned`'s stays, to be compared with."""
    best = 0
    for place in range(1, len(runners)):
        for deal in range(len(weights)):
            add_gain(runners[place], (values[place, deal] - values[0, deal]) / POINT, weights[deal])
        update_merit(runners[place])
        best = place if runners[place].merit > runners[best].merit else best
    leader, staying = runners[best].card, 0
    for place in range(len(runners)):
        staying |= int(place != best and promised_gain(runners[place], runners[best]) > worthwhile) << place
    size = 1
    for place in range(1, len(runners) if staying else 1):
        if place == best or staying >> place & 1:
            runners[size], size = runners[place], size + 1
    return leader, size
