"""What each network is asked to do better, given its lessons."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.policies.learned_bid import REST_POINTS, SWINGS, USUAL_CHANCE
from analyzer.game.auction import CALLS
from analyzer.training.examples import Lessons
from analyzer.training.learner import Floats, Learner

CARD_POSITIONS, BID_HANDS, GLANCE_HANDS = 512, 2048, 16  # in one step
# By play network: how much wider margins swing than in an ordinary deal.
STAKES = np.array([1.0, 2.2, 1.6, 3.4, 2.2], np.float32)
GLANCE_POINTS = 1.5  # of margin to one unit of the glance's log-odds
REST_WEIGHT = 0.12


class Step(NamedTuple):
    lessons: Lessons
    starts: NDArray[np.int64]  # of each position's choices
    sizes: NDArray[np.int64]

    def total(self, values: Floats) -> Floats:
        """For each choice, the sum over its position."""
        return np.repeat(np.add.reduceat(values, self.starts), self.sizes)

    def softmax(self, scores: Floats) -> Floats:
        odds = np.exp(
            np.maximum(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes), -30)
        )
        return odds / self.total(odds)


def steps(
    rng: np.random.Generator, lessons: Lessons, positions: int, topic: int | None = None
) -> Iterator[Step]:
    """The lessons on a topic, or all of them, shuffled by position."""
    starts = np.flatnonzero(lessons["first"])
    sizes = np.diff(starts, append=len(lessons))
    order = rng.permutation(
        len(starts) if topic is None else np.flatnonzero(lessons["topic"][starts] == topic)
    )
    for chosen in np.array_split(order, max(1, len(order) // positions)) if len(order) else ():
        new_starts = np.cumsum(sizes[chosen]) - sizes[chosen]
        places = np.repeat(starts[chosen] - new_starts, sizes[chosen]) + np.arange(sizes[chosen].sum())
        yield Step(lessons.take(places), new_starts, sizes[chosen])


def teach_cards(learner: Learner, step: Step, rate: float, looseness: float) -> None:
    """Raises the expected margin over all choices. `looseness`, in points, rewards keeping them open."""
    rows = np.ascontiguousarray(step.lessons["rows"])
    values = learner.forward(rows)
    scores = values[-1][:, 0]
    chances = step.softmax(scores)
    worth = step.lessons["margin"] / STAKES[step.lessons["topic"]] - looseness * scores
    wish = chances * (worth - step.total(chances * worth))
    learner.learn(rows, values, wish[:, None], rate)


def teach_bids(learner: Learner, step: Step, rate: float) -> None:
    """Logistic regression for the chance of making, and least squares for the rest of the margin."""
    lessons, hands = step.lessons, np.arange(len(step.lessons))
    rows, calls, made = np.ascontiguousarray(lessons["rows"]), lessons["topic"], lessons["made"]
    values = learner.forward(rows)
    outputs, wish = values[-1], np.zeros_like(values[-1])
    rest = (lessons["margin"] - np.array(SWINGS)[calls] * (made - USUAL_CHANCE)) / REST_POINTS
    wish[hands, calls] = made - 1 / (1 + np.exp(-np.clip(outputs[hands, calls], -30, 30)))
    wish[hands, CALLS + calls] = REST_WEIGHT * (rest - outputs[hands, CALLS + calls])
    learner.learn(rows, values, wish, rate)


def teach_glance(learner: Learner, step: Step, rate: float) -> None:
    """Copies the bidding network's preferences among the ways to lay a hand."""
    lessons, lays = step.lessons, np.arange(len(step.lessons))
    rows, heads = np.ascontiguousarray(lessons["rows"]), lessons["topic"]
    values = learner.forward(rows)
    wish = np.zeros_like(values[-1])
    wish[lays, heads] = step.softmax(lessons["margin"] / GLANCE_POINTS) - step.softmax(
        values[-1][lays, heads]
    )
    learner.learn(rows, values, wish, rate)
