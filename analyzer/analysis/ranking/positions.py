"""Ranks the calls or the cards that a seat may choose in the middle of a deal."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.ranking.candidates import Candidate, Trials, ranked, trials_of
from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress, run_chunks
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import weigh_choices
from analyzer.engine.search import card_worths
from analyzer.game.auction import is_last_turn
from analyzer.game.record import Record, Stage

POSITION_SAMPLES = 4000
# Worlds are drawn a chunk at a time, so the size of a chunk is part of the question, whatever the jobs.
CHUNK_SAMPLES, SLOW_CHUNK_SAMPLES = 500, 10


def rank_position(
    view: Record,
    lineup: Lineup,
    samples: int = POSITION_SAMPLES,
    seed: int = 0,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Candidate[int]]:
    """Every legal call or card, best first. Cards are ranked, and their costs counted, as `search` does."""
    view = view.seen_by(view.turn)
    key = draw(draw(seed, view.hands[view.turn]), len(view.calls) + len(view.play))
    work = partial(_weigh, view, lineup, lineup.learned_weights, key)
    chunk_size = CHUNK_SAMPLES if lineup.is_compiled else SLOW_CHUNK_SAMPLES
    work(0, 1)  # kernels load here, where Ctrl-C can stop a compilation
    trials, counts = zip(*run_chunks(work, samples, chunk_size, jobs=jobs, progress=progress), strict=True)
    return ranked(view.legal_choices(), np.concatenate(trials, axis=1), np.concatenate(counts))


def _weigh(
    view: Record, lineup: Lineup, weights: Weights | None, key: RngKey, first: int, size: int
) -> tuple[Trials, NDArray[np.int64]]:
    weighing = weigh_choices(view, load_weights() if weights is None else weights, size, draw(key, first))
    at_card, deals = view.stage is Stage.PLAY, weighing.batch.reshape(-1)
    if weights is None:  # other bots than `learned` play on in the same worlds
        if not at_card and not is_last_turn(view.auction):
            lineup.bid(deals)
        lineup.play(deals, len(view.play) + at_card)
    trials = trials_of(weighing.batch, view.turn)
    if at_card:
        trials["twice_worth"] = card_worths(view, weighing)
    return trials, weighing.counts
