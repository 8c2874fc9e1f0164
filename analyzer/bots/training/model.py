"""All of `learned`'s networks in floating point, with their checkpoints and their conversion to integers."""

import io
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from analyzer.bots.training.float_network import FloatNetwork, Optimiser, move_towards
from analyzer.common.errors import BadInput
from analyzer.common.files.writing import atomic_writer
from analyzer.engine.policies.bid_features import BID_LAYOUT, SCREENING_LAYOUT
from analyzer.engine.policies.network import (
    BYTE_DENSE_ONE,
    BYTE_ROW_ONE,
    DENSE_ONE,
    DENSE_UNITS,
    HEAD_ONE,
    NET_ROWS,
    NETS,
    OUTPUT_ONE,
    PLAY_NETS,
    ROW_ONE,
    SCREENING_HEADS,
    SCREENING_ROW_ONE,
    SCREENING_UNITS,
    UNITS,
    Weights,
    blank_weights,
    plays_in_bytes,
)
from analyzer.engine.simd import BLOCK_UNITS
from analyzer.game.auction import CALLS

SCREENING = NETS  # the screening network's number, after those that the weights number
USUAL_CAUTION = (0, 4, 4)  # in points; until calls are priced, this keeps self-play's calls realistic
_SCALES = {False: (ROW_ONE, DENSE_ONE), True: (BYTE_ROW_ONE, BYTE_DENSE_ONE)}  # by whether it is in bytes


class Model:
    """The networks being trained, and a moving average of each (Polyak averaging).

    The average is what plays, because it lacks the noise of the latest gradient steps.
    """

    def __init__(self, networks: list[FloatNetwork]) -> None:
        self.optimisers = [Optimiser(network) for network in networks]
        self.averages = deepcopy(networks)
        self.rounds = 0  # of training done

    @classmethod
    def random(cls, seed: int) -> "Model":
        return cls(_random_networks(seed, [BLOCK_UNITS] + [DENSE_UNITS] * (PLAY_NETS - 1)))

    @classmethod
    def from_weights(cls, weights: Weights) -> "Model":
        *networks, screening = _random_networks(0, weights["dense_units"])
        for net, network in enumerate(networks):
            in_bytes = net < PLAY_NETS and plays_in_bytes(weights)
            row_one, dense_one = _SCALES[in_bytes]
            network.rows[:] = weights["rows"][net * NET_ROWS :][: len(network.rows)] / np.float32(row_one)
            dense, heads = network.layers
            units, outputs = heads.shape
            dense[:] = _dense_view(weights, net, in_bytes).reshape(UNITS, -1)[:, :units] / dense_one
            heads[:] = weights["heads"][net : net + outputs, :units].T / HEAD_ONE
            network.biases[0][:] = weights["biases"][net, :units] / (row_one * dense_one)
        screening.rows[:] = weights["screening_rows"] / SCREENING_ROW_ONE
        screening.layers[0][:] = weights["screening_heads"].T / HEAD_ONE
        return cls([*networks, screening])

    def load_checkpoint(self, path: Path, settings: str) -> None:
        """Raises `BadInput` if the file is damaged, or was saved by a run with other `settings`."""
        try:
            with path.open("rb") as file, np.load(file) as stored:
                if (saved := str(stored["settings"])) != settings:
                    raise BadInput(
                        f"{path} is the checkpoint of a run with {saved}, and this run has {settings}. "
                        "Use the same settings to resume that run, or delete the file to start again."
                    )
                self.rounds = int(stored["rounds"])
                for place, array in enumerate(self._arrays()):
                    array[:] = stored[f"arr_{place}"]
        except BadInput:
            raise
        except (OSError, BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise BadInput(f"{path} is damaged, or is not a checkpoint. Delete it to start again.") from None

    def save_checkpoint(self, path: Path, settings: str) -> None:
        packed = io.BytesIO()
        np.savez(packed, *self._arrays(), rounds=self.rounds, settings=settings)
        with atomic_writer(path, binary=True) as file:
            file.write(packed.getbuffer())

    def update_average(self, net: int, share: float) -> None:
        for average, latest in zip(
            self.averages[net].arrays, self.optimisers[net].network.arrays, strict=True
        ):
            move_towards(average.ravel(), latest.ravel(), share)

    def weights(self) -> Weights:
        """Round the averaged networks to integers."""
        weights, (*networks, screening) = blank_weights(), self.averages
        for net, network in enumerate(networks):
            row_one, dense_one = _SCALES[net < PLAY_NETS]
            rows, (dense, heads) = network.rows * row_one, network.layers
            weights["rows"][net * NET_ROWS :][: len(rows)] = np.rint(rows, out=rows)
            units, outputs = heads.shape
            stored = _dense_view(weights, net, net < PLAY_NETS)
            padded, limit = np.pad(dense, ((0, 0), (0, DENSE_UNITS - units))), np.iinfo(stored.dtype).max
            stored[:] = np.rint(padded * dense_one).clip(-limit, limit).reshape(stored.shape)
            weights["heads"][net : net + outputs, :units] = np.rint(heads.T * HEAD_ONE)
            weights["biases"][net, :units] = np.rint(network.biases[0] * row_one * dense_one)
        weights["dense_units"] = [len(network.biases[0]) for network in networks[:PLAY_NETS]]
        weights["screening_rows"] = np.rint(screening.rows * SCREENING_ROW_ONE)
        weights["screening_heads"] = np.rint(screening.layers[0].T * HEAD_ONE)
        weights["caution"] = np.multiply(USUAL_CAUTION, OUTPUT_ONE)
        return weights

    def _arrays(self) -> list[np.ndarray]:
        return [
            array
            for optimiser, average in zip(self.optimisers, self.averages, strict=True)
            for array in (*optimiser.network.arrays, *optimiser.mean_squares, *average.arrays)
        ]


def _dense_view(weights: Weights, net: int, in_bytes: bool) -> np.ndarray:
    """Return a network's dense weights, with the axes of its inputs before those of its units."""
    if in_bytes:
        return weights["byte_dense"][net].transpose(1, 3, 0, 2)
    return weights["dense"][net].transpose(0, 2, 1)


def _random_networks(seed: int, dense_units: Iterable[int]) -> list[FloatNetwork]:
    rng = np.random.default_rng(seed)
    return [
        *(FloatNetwork.random(rng, NET_ROWS, (UNITS, units, 1)) for units in dense_units),
        FloatNetwork.random(rng, BID_LAYOUT.size, (UNITS, DENSE_UNITS, 2 * CALLS)),
        FloatNetwork.random(rng, SCREENING_LAYOUT.size, (SCREENING_UNITS, SCREENING_HEADS)),
    ]
