"""A network in floating point, which learns: rows added up, then dense layers with ReLU between."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import float_kernel
from analyzer.engine.policies.features import NO_ROW

Floats: TypeAlias = NDArray[np.float32]
RowLists: TypeAlias = NDArray[np.uint16]  # by example: the rows to add up

ROW_LIMIT = 1.98  # what fits in eight bits
DENSE_LIMIT = 4.0
DENSE_PACE = 0.25  # a dense weight is moved by every example, so it takes smaller steps than a row
ROW_DECAY = 0.003
MEMORY = 0.995  # of the running size of a gradient


@dataclass
class Learner:
    """Each array has a twin in `sizes`, the running square of its gradient (RMSprop)."""

    rows: Floats
    layers: list[Floats]  # the last is the heads
    biases: list[Floats]  # of the layers before it
    sizes: list[Floats]

    @classmethod
    def new(cls, rng: np.random.Generator, rows: int, units: tuple[int, ...]) -> "Learner":
        layers = [
            rng.normal(0, 1.2 / np.sqrt(shape[0]), shape).astype(np.float32) for shape in pairwise(units)
        ]
        biases = [np.full(size, 0.1, np.float32) for size in units[1:-1]]
        sizes = [np.zeros(rows, np.float32), *map(np.zeros_like, layers + biases)]
        return cls(rng.normal(0, 0.03, (rows, units[0])).astype(np.float32), layers, biases, sizes)

    def __post_init__(self) -> None:
        self._row_gradients = np.zeros_like(self.rows)
        self._touched = np.zeros(len(self.rows), np.bool_)

    @property
    def arrays(self) -> list[Floats]:
        return [self.rows, *self.layers, *self.biases, *self.sizes]

    def write_rows(self, table: NDArray[np.integer], one: int) -> None:
        """Rounds the rows into a table of integers. Rows that no example has reached are left as they are."""
        _round_rows(self.rows, self.sizes[0], table, np.float32(one))

    def forward(self, examples: RowLists) -> list[Floats]:
        """Every layer's values. The last are the outputs."""
        values = [np.zeros((len(examples), self.rows.shape[1]), np.float32)]
        _add_rows(self.rows, examples, values[0])
        for layer, bias in zip(self.layers, self.biases, strict=False):
            values.append(np.maximum(values[-1] @ layer + bias, 0))
        return [*values, values[-1] @ self.layers[-1]]

    def learn(self, examples: RowLists, values: list[Floats], wish: Floats, rate: float) -> None:
        """One step that moves the outputs in the direction `wish`."""
        layer_gradients: list[Floats] = []
        bias_gradients: list[Floats] = []
        for depth in reversed(range(len(self.layers))):
            layer_gradients.insert(0, values[depth].T @ wish)
            wish = np.dot(wish, self.layers[depth].T)
            wish *= values[depth] > 0
            if depth:
                bias_gradients.insert(0, wish.sum(axis=0))
        _spread(examples, wish, self._row_gradients, self._touched)
        _step_rows(self.rows, self._row_gradients, self._touched, self.sizes[0], rate)
        dense = zip(self.layers + self.biases, layer_gradients + bias_gradients, self.sizes[1:], strict=True)
        for weights, gradient, size in dense:
            _step_dense(weights.ravel(), gradient.ravel(), size.ravel(), rate * DENSE_PACE)


@float_kernel
def _add_rows(rows: Floats, examples: RowLists, totals: Floats) -> None:
    for index in range(len(examples)):
        total = totals[index]
        for row in examples[index]:
            if row != NO_ROW:
                for unit in range(len(total)):
                    total[unit] += rows[row, unit]
        for unit in range(len(total)):
            total[unit] = max(total[unit], np.float32(0))


@float_kernel
def _spread(examples: RowLists, wish: Floats, gradients: Floats, touched: NDArray[np.bool_]) -> None:
    for index in range(len(examples)):
        for row in examples[index]:
            if row != NO_ROW:
                touched[row] = True
                for unit in range(wish.shape[1]):
                    gradients[row, unit] += wish[index, unit]


@float_kernel
def _step_rows(
    rows: Floats, gradients: Floats, touched: NDArray[np.bool_], sizes: Floats, rate: float
) -> None:
    keep, limit = np.float32(1 - rate * ROW_DECAY), np.float32(ROW_LIMIT)
    for row in range(len(rows)):
        if not touched[row]:
            continue
        gradient, size = gradients[row], np.float32(0)
        for unit in range(len(gradient)):
            size += gradient[unit] * gradient[unit]
        size /= len(gradient)
        sizes[row] = MEMORY * sizes[row] + (1 - MEMORY) * size if sizes[row] else size + 1e-3
        step = np.float32(rate / np.sqrt(sizes[row] + 1e-8))
        for unit in range(len(gradient)):
            rows[row, unit] = min(max(keep * rows[row, unit] + step * gradient[unit], -limit), limit)
            gradient[unit] = 0
        touched[row] = False


@float_kernel
def _step_dense(weights: Floats, gradient: Floats, sizes: Floats, rate: float) -> None:
    for place in range(len(weights)):
        size = gradient[place] * gradient[place]
        sizes[place] = MEMORY * sizes[place] + (1 - MEMORY) * size + 1e-9 if sizes[place] else size + 1e-3
        step = rate * gradient[place] / np.sqrt(sizes[place])
        weights[place] = min(max(weights[place] + step, -DENSE_LIMIT), DENSE_LIMIT)


@float_kernel
def _round_rows(rows: Floats, sizes: Floats, table: NDArray[np.integer], one: np.float32) -> None:
    for row in range(len(rows)):
        if sizes[row]:
            for unit in range(rows.shape[1]):
                table[row, unit] = np.rint(rows[row, unit] * one)
