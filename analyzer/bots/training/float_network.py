"""A network in floating point that can be trained: a sum of embedding rows, then dense layers with ReLU.

The optimiser is RMSprop, with one running mean square for each whole row of the embedding table.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import float_kernel
from analyzer.engine.policies.features import NO_ROW

Floats: TypeAlias = NDArray[np.float32]

ROW_LIMIT = 1.98  # what fits in eight bits
DENSE_LIMIT = 4.0
DENSE_RATE_FACTOR = 0.25  # every example moves a dense weight, so it takes smaller steps than a row
ROW_DECAY = 0.003
MEAN_SQUARE_DECAY = 0.995


class Inputs(NamedTuple):
    """The embedding rows of a minibatch. The examples of one group, such as a position, share some rows."""

    rows: NDArray[np.uint16]  # by example, padded with NO_ROW
    starts_group: NDArray[np.bool_]
    shared: int  # this many leading rows are read from the group's first example


@dataclass
class FloatNetwork:
    rows: Floats
    layers: list[Floats]  # the last is the output heads
    biases: list[Floats]  # of the layers before it

    @classmethod
    def random(cls, rng: np.random.Generator, rows: int, units: tuple[int, ...]) -> "FloatNetwork":
        layers = [rng.normal(0, 1.2 / np.sqrt(shape[0]), shape) for shape in pairwise(units)]
        return cls(
            0.03 * rng.standard_normal((rows, units[0]), np.float32),
            [layer.astype(np.float32) for layer in layers],
            [np.full(size, 0.1, np.float32) for size in units[1:-1]],
        )

    @property
    def arrays(self) -> list[Floats]:
        return [self.rows, *self.layers, *self.biases]

    def forward(self, inputs: Inputs) -> list[Floats]:
        """Return every layer's activations. The last are the outputs."""
        values = [np.empty((len(inputs.rows), self.rows.shape[1]), np.float32)]
        _sum_rows(self.rows, *inputs, np.empty_like(self.rows[0]), values[0])
        for layer, bias in zip(self.layers, self.biases, strict=False):
            hidden = values[-1] @ layer
            hidden += bias
            values.append(np.maximum(hidden, 0, out=hidden))
        return [*values, values[-1] @ self.layers[-1]]


class Optimiser:
    """Trains one network in place."""

    def __init__(self, network: FloatNetwork) -> None:
        self.network = network
        self.mean_squares = [np.zeros(len(network.rows), np.float32), *map(np.zeros_like, network.arrays[1:])]
        self._row_gradients = np.zeros(network.rows.shape, np.float32)
        self._touched = np.zeros(len(network.rows), np.bool_)

    def ascend(self, inputs: Inputs, activations: list[Floats], gradient: Floats, rate: float) -> None:
        """Backpropagate the gradient of an objective with respect to the outputs, and take one step up it."""
        network = self.network
        layer_gradients: list[Floats] = []
        bias_gradients: list[Floats] = []
        for depth in reversed(range(len(network.layers))):
            layer_gradients.insert(0, activations[depth].T @ gradient)
            gradient = np.dot(gradient, np.ascontiguousarray(network.layers[depth].T))
            _through_relu(gradient.ravel(), activations[depth].ravel())
            if depth:
                bias_gradients.insert(0, np.ones(len(gradient), np.float32) @ gradient)
        _scatter(*inputs, gradient, self._row_gradients, self._touched)
        _step_rows(network.rows, self._row_gradients, self._touched, self.mean_squares[0], rate)
        dense = zip(network.arrays[1:], layer_gradients + bias_gradients, self.mean_squares[1:], strict=True)
        for weights, gradients, mean_squares in dense:
            _step_dense(weights.ravel(), gradients.ravel(), mean_squares.ravel(), rate * DENSE_RATE_FACTOR)


@float_kernel
def move_towards(average: Floats, values: Floats, share: float) -> None:
    """Update a moving average in place. Both arrays have one dimension."""
    for place in range(len(average)):
        average[place] += np.float32(share) * (values[place] - average[place])


@float_kernel
def _sum_rows(
    table: Floats,
    rows: NDArray[np.uint16],
    starts_group: NDArray[np.bool_],
    shared: int,
    base: Floats,
    sums: Floats,
) -> None:
    units = table.shape[1]
    for index in range(len(rows)):
        if starts_group[index]:
            for unit in range(units):
                base[unit] = 0
            for row in rows[index, :shared]:
                if row != NO_ROW:
                    for unit in range(units):
                        base[unit] += table[row, unit]
        total = sums[index]
        for unit in range(units):
            total[unit] = base[unit]
        for row in rows[index, shared:]:
            if row != NO_ROW:
                for unit in range(units):
                    total[unit] += table[row, unit]
        for unit in range(units):
            total[unit] = max(total[unit], np.float32(0))


@float_kernel
def _through_relu(gradient: Floats, activations: Floats) -> None:
    for place in range(len(gradient)):
        gradient[place] *= np.float32(activations[place] > 0)


@float_kernel
def _scatter(
    rows: NDArray[np.uint16],
    starts_group: NDArray[np.bool_],
    shared: int,
    gradient: Floats,
    row_gradients: Floats,
    touched: NDArray[np.bool_],
) -> None:
    """Add each example's gradient to its rows. Going backwards, `gradient` gathers each group's total."""
    units = gradient.shape[1]
    for index in range(len(rows) - 1, -1, -1):
        own = gradient[index]
        for place in range(rows.shape[1] - 1, -1, -1):
            if place == shared - 1:
                if index + 1 < len(rows) and not starts_group[index + 1]:
                    for unit in range(units):
                        own[unit] += gradient[index + 1, unit]
                if not starts_group[index]:
                    break
            row = rows[index, place]
            if row != NO_ROW:
                touched[row] = True
                for unit in range(units):
                    row_gradients[row, unit] += own[unit]


@float_kernel
def _step_rows(
    rows: Floats, gradients: Floats, touched: NDArray[np.bool_], mean_squares: Floats, rate: float
) -> None:
    keep, limit = np.float32(1 - rate * ROW_DECAY), np.float32(ROW_LIMIT)
    for row in range(len(rows)):
        if not touched[row]:
            continue
        gradient, square = gradients[row], np.float32(0)
        for unit in range(len(gradient)):
            square += gradient[unit] * gradient[unit]
        square /= len(gradient)
        old = mean_squares[row]
        mean_squares[row] = (
            MEAN_SQUARE_DECAY * old + (1 - MEAN_SQUARE_DECAY) * square if old else square + 1e-3
        )
        step = np.float32(rate / np.sqrt(mean_squares[row] + 1e-8))
        for unit in range(len(gradient)):
            rows[row, unit] = min(max(keep * rows[row, unit] + step * gradient[unit], -limit), limit)
            gradient[unit] = 0
        touched[row] = False


@float_kernel
def _step_dense(weights: Floats, gradient: Floats, mean_squares: Floats, rate: float) -> None:
    for place in range(len(weights)):
        old, square = mean_squares[place], gradient[place] * gradient[place]
        new = MEAN_SQUARE_DECAY * old + (1 - MEAN_SQUARE_DECAY) * square + 1e-9 if old else square + 1e-3
        mean_squares[place] = new
        step = rate * gradient[place] / np.sqrt(new)
        weights[place] = min(max(weights[place] + step, -DENSE_LIMIT), DENSE_LIMIT)
