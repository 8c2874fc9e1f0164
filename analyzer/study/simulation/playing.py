"""One chunk of a simulation, as a thread or a cluster's worker plays it."""

from collections.abc import Collection
from typing import NamedTuple

from analyzer.bots.lineup import Lineup
from analyzer.engine.cache import source_hash
from analyzer.game.batch_export import LINE_WRITERS
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.tallies import Tallies, no_tallies, tally

# Taken on import, so that it describes the code that runs even if the files are upgraded later.
CODE = source_hash(
    [
        "study.simulation.plan",
        "study.simulation.tallies",
        "game.batch_export",
        "bots.referee",
        "bots.lineup",
        "engine.search",
    ]
)

BATCH_SIZE = 16_384  # deals; small enough to stay in a core's cache
LONGEST_WRITTEN_CHUNK = 4096  # deals, whose lines take about 3 MB


class Chunk(NamedTuple):
    size: int
    tallies: Tallies
    lines: dict[str, bytes]  # by kind of file


def play_chunk(plan: Plan, lineup: Lineup, kinds: Collection[str], first: int, size: int) -> Chunk:
    tallies, lines = no_tallies(), dict.fromkeys(kinds, b"")
    for start in range(first, first + size, BATCH_SIZE):
        batch = plan.deal(start, min(BATCH_SIZE, first + size - start))
        lineup.run(batch)
        tallies += tally(batch)
        for kind in kinds:
            lines[kind] += LINE_WRITERS[kind](batch, start)
    return Chunk(size, tallies, lines)


def load_kernels(plan: Plan, lineup: Lineup) -> None:
    """Load or compile the kernels in the calling thread, where Ctrl-C can interrupt it."""
    nothing = plan.deal(0, 0)
    lineup.run(nothing)
    tally(nothing)


def chunk_size(lineup: Lineup, kinds: Collection[str], stretch: int = 1) -> int:
    size = stretch * lineup.chunk_size
    return min(size, LONGEST_WRITTEN_CHUNK) if kinds else size
