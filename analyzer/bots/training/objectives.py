"""What each network is trained to do, as one gradient step on a minibatch of its examples."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.training.examples import Examples
from analyzer.bots.training.float_network import Floats, Inputs, Optimiser
from analyzer.engine.policies.card_scores import MOST_POSITION_ROWS
from analyzer.engine.policies.learned_bid import REST_POINTS, SWINGS
from analyzer.engine.policies.screening import SCREENING_POINTS
from analyzer.engine.policies.stakes import USUAL_CHANCE
from analyzer.game.auction import CALLS

# Cards are weighted by a flatter softmax than the policy's, which makes more use of each noisy play-out.
WEIGHTING_TEMPERATURE = 2.5
REST_WEIGHT = 0.5  # of the squared error, beside the log-likelihood of making the bid


class Minibatch(NamedTuple):
    examples: Examples
    starts: NDArray[np.int64]  # of each position's choices
    sizes: NDArray[np.int64]

    def inputs(self, shared_rows: int = 0) -> Inputs:
        rows, first = (np.ascontiguousarray(self.examples[name]) for name in ("rows", "first"))
        return Inputs(rows, first, shared_rows)

    def position_sums(self, values: Floats) -> Floats:
        """Return, for each choice, the sum over its position."""
        return np.repeat(np.add.reduceat(values, self.starts), self.sizes)

    def softmax(self, scores: Floats) -> Floats:
        best = np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)
        odds = np.exp(np.maximum(scores - best, -30))
        return odds / self.position_sums(odds)


def minibatches(
    rng: np.random.Generator, examples: Examples, positions: int, output: int | None = None
) -> Iterator[Minibatch]:
    """Shuffle the positions of the examples for one output, or of all, and yield about so many at a time."""
    starts = np.flatnonzero(examples["first"])
    sizes = np.diff(starts, append=len(examples))
    wanted = (
        np.arange(len(starts)) if output is None else np.flatnonzero(examples["output"][starts] == output)
    )
    order = rng.permutation(wanted)
    for chosen in np.array_split(order, max(1, len(order) // positions)) if len(order) else ():
        new_starts = np.cumsum(sizes[chosen]) - sizes[chosen]
        places = np.repeat(starts[chosen] - new_starts, sizes[chosen]) + np.arange(sizes[chosen].sum())
        yield Minibatch(examples.take(places), new_starts, sizes[chosen])


def card_step(optimiser: Optimiser, batch: Minibatch, rate: float, entropy_bonus: float) -> None:
    """Take one policy-gradient step over all the cards tried, with an entropy bonus in points."""
    inputs = batch.inputs(MOST_POSITION_ROWS)
    activations = optimiser.network.forward(inputs)
    scores = activations[-1][:, 0]
    chances = batch.softmax(scores / WEIGHTING_TEMPERATURE)
    values = batch.examples["margin"] - entropy_bonus * scores
    gradient = chances * (values - batch.position_sums(chances * values))
    optimiser.ascend(inputs, activations, gradient[:, None], rate)


def bid_step(optimiser: Optimiser, batch: Minibatch, rate: float) -> None:
    """Take one step of logistic regression for the chance of making, and of least squares for the rest."""
    examples, inputs, hands = batch.examples, batch.inputs(), np.arange(len(batch.examples))
    calls, made = examples["output"], examples["made"]
    activations = optimiser.network.forward(inputs)
    outputs, gradient = activations[-1], np.zeros_like(activations[-1])
    rest = (examples["margin"] - np.array(SWINGS)[calls] * (made - USUAL_CHANCE)) / REST_POINTS
    gradient[hands, calls] = made - 1 / (1 + np.exp(-np.clip(outputs[hands, calls], -30, 30)))
    gradient[hands, CALLS + calls] = REST_WEIGHT * (rest - outputs[hands, CALLS + calls])
    optimiser.ascend(inputs, activations, gradient, rate)


def screening_step(optimiser: Optimiser, batch: Minibatch, rate: float) -> None:
    """Take one step of distillation: the cross-entropy with the bidding network's preferences among lays."""
    inputs, outputs = batch.inputs(), (np.arange(len(batch.examples)), batch.examples["output"])
    activations = optimiser.network.forward(inputs)
    gradient = np.zeros_like(activations[-1])
    target = batch.softmax(batch.examples["margin"] / SCREENING_POINTS)
    gradient[outputs] = target - batch.softmax(activations[-1][outputs])
    optimiser.ascend(inputs, activations, gradient, rate)
