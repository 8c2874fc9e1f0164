"""What one experiment runs with: its players, its own deals, and its part of the progress bar."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import Batch
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.study.trials.call_trials import rotating_seats
from analyzer.study.trials.measuring import LARGEST_CHUNK, Sums, add_up


@dataclass(frozen=True)
class ExperimentSetup:
    lineup: Lineup
    deals: int  # of the whole report
    seed: int
    jobs: int
    rules: Rules = CLASSIC_RULES
    advance: Callable[[float], None] = lambda _: None  # is told what share of the experiment is done
    earlier: Mapping[str, Sums] = field(default_factory=dict)  # the experiments that have finished

    def share(self, part: float, least: int = 1) -> int:
        """Return this share of the report's deals, as a count."""
        return max(ceil(round(part * self.deals, 6)), least)

    def stage(self, number: int, stages: int) -> "ExperimentSetup":
        """Return the setup for one part of the experiment, which has deals of its own."""
        seed = draw(self.seed, number)
        return replace(self, seed=seed, advance=lambda done: self.advance((number + done) / stages))

    def deal(self, first: int, size: int) -> tuple[Batch, NDArray[np.int64]]:
        """Return deals and the one seat that is watched in each, so that no two observations share a deal."""
        return deal_batch(self.seed, first, size, rules=self.rules), rotating_seats(first, size)

    def add_up(self, work: Callable[[int, int], Sums], deals: int, chunk_size: int = LARGEST_CHUNK) -> Sums:
        """Return the total of `work(first, size)` over that many deals."""
        return add_up(
            work, self.lineup, deals, jobs=self.jobs, progress=self.progress, largest_chunk=chunk_size
        )

    def progress(self, done: int, total: int) -> None:
        self.advance(done / max(total, 1))
