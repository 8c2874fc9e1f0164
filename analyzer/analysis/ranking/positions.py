"""Plays out the calls or the cards that a seat may choose in the middle of a deal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress, run_chunks
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.rng import draw
from analyzer.engine.rollouts import weigh_choices
from analyzer.game.auction import is_last_turn
from analyzer.game.batch import ROW, Batch
from analyzer.game.record import Record, Stage

POSITION_SAMPLES = 4000
# Worlds are drawn a chunk at a time, so the size of a chunk is part of the question, whatever the jobs.
CHUNK_SAMPLES, SLOW_CHUNK_SAMPLES = 500, 10


class PositionTrials(NamedTuple):
    """Each choice played out in the same sampled deals."""

    choices: list[int]
    deals: Batch  # played to the end, by choice and particle
    weights: NDArray[np.int64]  # the importance weight of each particle
    stand_ins: dict[int, str]  # by seat: the bot that explained the earlier choices of one too slow to ask

    @property
    def effective_samples(self) -> float:
        return float(self.weights.sum() ** 2 / (self.weights**2).sum())


def try_position(
    view: Record,
    lineup: Lineup,
    samples: int = POSITION_SAMPLES,
    seed: int = 0,
    *,
    choices: Sequence[int] | None = None,
    stream: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> PositionTrials:
    """Play the given calls or cards, or all the legal ones. Each `stream` gives independent samples."""
    view = view.seen_by(view.turn)
    key = draw(draw(draw(seed, view.hands[view.turn]), len(view.calls) + len(view.play)), stream)
    tried, weights = list(choices or view.legal_choices()), lineup.learned_weights

    def work(first: int, size: int) -> tuple[Batch, NDArray[np.int64]]:
        model = load_weights() if weights is None else weights
        weighing = weigh_choices(view, model, size, draw(key, first), tried)
        at_card, deals = view.stage is Stage.PLAY, weighing.batch.reshape(-1)
        if weights is None:
            if not at_card and not is_last_turn(view.auction):
                lineup.bid(deals)
            lineup.play(deals, len(view.play) + at_card)
        return weighing.batch, weighing.counts

    chunk_size = CHUNK_SAMPLES if lineup.is_compiled else SLOW_CHUNK_SAMPLES
    work(0, 1)  # kernels load here, where Ctrl-C can stop a compilation
    deals, counts = zip(*run_chunks(work, samples, chunk_size, jobs=jobs, progress=progress), strict=True)
    return PositionTrials(tried, np.concatenate(deals, axis=1, dtype=ROW), np.concatenate(counts), {})
