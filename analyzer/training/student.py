"""All of `learned`'s networks in floating point, and the way between them and integer weights."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analyzer.common.files.writing import atomic_writer
from analyzer.engine.policies.bid_features import BID_LAYOUT, GLANCE_LAYOUT
from analyzer.engine.policies.network import (
    BIDDER,
    DENSE_ONE,
    DENSE_UNITS,
    GLANCE_HEADS,
    GLANCE_ROW_ONE,
    GLANCE_UNITS,
    HEAD_ONE,
    NET_ROWS,
    PLAY_NETS,
    ROW_ONE,
    UNITS,
    Weights,
    blank_weights,
)
from analyzer.game.auction import CALLS
from analyzer.training.learner import Learner


@dataclass
class Student:
    nets: list[Learner]  # numbered as in the weights
    glance: Learner
    rounds: int = 0  # of training done

    @classmethod
    def new(cls, seed: int) -> "Student":
        rng = np.random.default_rng(seed)
        players = [Learner.new(rng, NET_ROWS, (UNITS, DENSE_UNITS, 1)) for _ in range(PLAY_NETS)]
        bidder = Learner.new(rng, BID_LAYOUT.size, (UNITS, DENSE_UNITS, 2 * CALLS))
        return cls([*players, bidder], Learner.new(rng, GLANCE_LAYOUT.size, (GLANCE_UNITS, GLANCE_HEADS)))

    @classmethod
    def from_weights(cls, weights: Weights) -> "Student":
        student = cls.new(0)
        for net, learner in enumerate(student.nets):
            learner.rows[:] = weights["rows"][net * NET_ROWS :][: len(learner.rows)] / ROW_ONE
            learner.sizes[0][:] = 0.1 * learner.rows.any(axis=1)
            dense, heads = learner.layers
            dense[:] = weights["dense"][net].transpose(0, 2, 1).reshape(UNITS, DENSE_UNITS) / DENSE_ONE
            heads[:] = weights["heads"][net:][: heads.shape[1]].T / HEAD_ONE
            learner.biases[0][:] = weights["biases"][net] / (ROW_ONE * DENSE_ONE)
        student.glance.rows[:] = weights["glance_rows"] / GLANCE_ROW_ONE
        student.glance.sizes[0][:] = 0.1
        student.glance.layers[0][:] = weights["glance_heads"].T / HEAD_ONE
        return student

    @classmethod
    def from_checkpoint(cls, path: Path) -> "Student":
        student = cls.new(0)
        with np.load(path) as stored:
            student.rounds = int(stored["rounds"])
            for place, array in enumerate(student._arrays()):
                array[:] = stored[f"arr_{place}"]
        return student

    def save_checkpoint(self, path: Path) -> None:
        packed = io.BytesIO()
        np.savez(packed, *self._arrays(), rounds=self.rounds)
        with atomic_writer(path, binary=True) as file:
            file.write(packed.getbuffer())

    def weights(self, into: Weights | None = None) -> Weights:
        weights = blank_weights() if into is None else into
        for net, learner in enumerate(self.nets):
            learner.write_rows(weights["rows"][net * NET_ROWS :], ROW_ONE)
            dense, heads = learner.layers
            weights["dense"][net] = np.rint(dense * DENSE_ONE).reshape(-1, 2, DENSE_UNITS).transpose(0, 2, 1)
            weights["heads"][net:][: heads.shape[1]] = np.rint(heads.T * HEAD_ONE)
            weights["biases"][net] = np.rint(learner.biases[0] * ROW_ONE * DENSE_ONE)
        self.glance.write_rows(weights["glance_rows"], GLANCE_ROW_ONE)
        weights["glance_heads"] = np.rint(self.glance.layers[0].T * HEAD_ONE)
        return weights

    def share_play(self) -> None:
        """Makes every play network a copy of the first."""
        for learner in self.nets[1:BIDDER]:
            for array, source in zip(learner.arrays, self.nets[0].arrays, strict=True):
                array[:] = source

    def _arrays(self) -> list[np.ndarray]:
        return [array for learner in (*self.nets, self.glance) for array in learner.arrays]
