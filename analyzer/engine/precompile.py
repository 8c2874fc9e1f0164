"""Compiles the kernels behind `simulate`, `advise` and `review` together, on several cores.

Numba compiles on one thread, so other cores are used by starting this module in other processes, which
leave their kernels in the disk cache. Kernels that share code are compiled in one process, where the second
costs a fraction of the first. All other kernels, such as those of `search`, compile when they are first used.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from analyzer.common.arguments import usable_cores
from analyzer.common.chunks import Progress
from analyzer.engine.beliefs import Beliefs, Opponent
from analyzer.engine.cache import cache_folder
from analyzer.engine.certainty import Prover
from analyzer.engine.dealing import blank_batch, deal_around, deal_batch
from analyzer.engine.jit import watching_cache_misses
from analyzer.engine.likelihood import SKILLED_PLAYER, STATE, weigh_cards
from analyzer.engine.playout import LearnedPlayers, bid_batch, learned_table, play_batch
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.engine.slips import as_solved, forced_bids
from analyzer.engine.solver import EVERY_TOTAL, forceable, new_transposition_table
from analyzer.engine.tally import HAND_SHAPE, HAND_SUMS, PAIR_SHAPE, PAIR_SUMS, spread_shape, tally_batch
from analyzer.game.auction import PASS
from analyzer.game.batch import record_of
from analyzer.game.cards import LAID, filled_up
from analyzer.game.play import BidView
from analyzer.game.record import Record
from analyzer.game.scoring import CLASSIC_SCORING

Step: TypeAlias = Callable[[], object]  # calls some kernels with next to no work


def _position() -> Record:
    """Return any deal in which seat 1 has passed and seat 2 is to call."""
    record = record_of(deal_batch(0, 0, 1)[0], played=False)
    first, second, third = (filled_up(0, hand, LAID) for hand in record.hands)
    return replace(record, laid=(first, second, third), calls=(PASS,))


def _deal() -> None:
    deal_batch(0, 0, 0)


def _deal_around() -> None:
    deal_around(0, 0, 0, BidView(0, 0, 0, True, CLASSIC_SCORING))


def _bid() -> None:
    bid_batch(blank_batch(0), learned_table(load_weights()))


def _rate_bids() -> None:
    rate_bids(blank_batch(0), load_weights())


def _weigh_bids() -> None:
    Beliefs(_position(), dict.fromkeys((0, 2), Opponent(load_weights()))).particles(0, 1)


def _play() -> None:
    play_batch(blank_batch(0), learned_table(load_weights()), 0)


def _weigh_cards() -> None:
    weigh_cards(blank_batch(0), np.zeros(0, STATE), load_weights(), SKILLED_PLAYER.cards, 0, 0)


def _tally() -> None:
    hands, pairs = np.zeros((2, *HAND_SHAPE), HAND_SUMS), np.zeros((2, *PAIR_SHAPE), PAIR_SUMS)
    tally_batch(blank_batch(0), hands, pairs, np.zeros(spread_shape(CLASSIC_SCORING), np.int64))


def _solve() -> None:
    forceable(replace(_position(), calls=(PASS,) * 3).deal)


def _prove() -> None:
    Prover(replace(_position(), calls=(PASS,) * 3), 0).can_ensure(EVERY_TOTAL, None)


def _correct_slips() -> None:
    made, transpositions = blank_batch(1), new_transposition_table()  # no tricks on a bid of none
    forced_bids(made[:0], 0, 0, transpositions)
    as_solved(made, 0, 0, np.ones(1, np.bool_), LearnedPlayers(load_weights()), transpositions)


# One group a process, each step with its rough share of the work. The first group is this process's own.
GROUPS: tuple[dict[Step, int], ...] = (
    {_deal: 1, _bid: 8, _rate_bids: 1, _weigh_bids: 6},
    {_play: 14, _weigh_cards: 4},
    {_deal_around: 1, _tally: 1, _solve: 2, _prove: 2, _correct_slips: 2},
)
STEPS = {step: share for group in GROUPS for step, share in group.items()}


class _NotCached(Exception):
    pass


def missing_steps() -> dict[Step, Any]:
    """Return the steps that would have to compile, each with the first kernel that it lacks."""

    def stop(kernel: Any) -> None:
        raise _NotCached(kernel)

    missing = {}
    with watching_cache_misses(stop):
        for step in STEPS:
            try:
                step()
            except _NotCached as miss:
                (missing[step],) = miss.args
    return missing


def precompile(progress: Progress | None = None) -> None:
    """Compile whatever the cache lacks of these kernels. `progress` is told the share of the work done."""
    missing = missing_steps()
    groups = [number for number, group in enumerate(GROUPS) if missing.keys() & group]
    # With no cache, another process has no way to hand its kernels over.
    delegated = groups[1 : usable_cores()] if cache_folder() else []
    done, total = 0, sum(STEPS[step] for step in missing)
    with ExitStack() as stack, watching_cache_misses(None):
        for number in delegated:
            stack.enter_context(_compiling_elsewhere(number))
        # The delegated steps come last. Each waits for its process, or compiles here if that has failed.
        for number in sorted(groups, key=delegated.__contains__):
            for step in filter(missing.__contains__, GROUPS[number]):
                if progress:
                    progress(done, total)
                step()
                done += STEPS[step]
    if progress and total:
        progress(total, total)


@contextmanager
def _compiling_elsewhere(group: int) -> Iterator[None]:
    """Run this module on a group in another process, which finds its imports where this one did."""
    with ExitStack() as stack:
        with suppress(OSError):  # Some systems start no processes.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(group)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        yield


if __name__ == "__main__":
    # Having done its own group, a process helps with the last one from the far end.
    for each in (*GROUPS[int(sys.argv[1])], *reversed(GROUPS[-1])):
        each()
