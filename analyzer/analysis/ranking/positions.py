"""Tries the calls or the cards of a position in deals drawn from the belief sampler."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.bots.search_bot import SearchBot
from analyzer.common.chunks import Progress, run_chunks
from analyzer.engine.beliefs import (
    Beliefs,
    Opponent,
    Particles,
    Sample,
    Turn,
    effective_size,
    likely_deals,
    resample,
)
from analyzer.engine.likelihood import RANDOM_PLAYER
from analyzer.engine.policies.dispatch import LEARNED, RANDOM, Policy
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import ask_policy, roll_out
from analyzer.game.batch import ROW, Batch, record_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS

POSITION_SAMPLES = 4000
LARGEST_CHUNK = 1000  # particles to roll out
POOL_STREAM, RESAMPLING_STREAM = range(2)


class Effort(NamedTuple):
    """How large a pool of particles may grow. Work is counted, not timed, so that results repeat."""

    proposals: int  # in a chunk
    work_a_sample: int
    fewest_samples: int  # the pool is never made for fewer, since a small pool is a biased one


COMPILED_EFFORT = Effort(proposals=1000, work_a_sample=150, fewest_samples=500)
SLOW_EFFORT = Effort(proposals=100, work_a_sample=60, fewest_samples=100)
ADAPTATIONS, PILOT_SHARE = 3, 0.1  # the most pilot runs, and the share of the work that each takes
SLOW_PACE = 0.5  # of the effective samples wanted: a pilot run that promises fewer is adapted
# A slow bot gives way to a stand-in if asking it yields fewer effective samples than either of these.
ENOUGH_SAMPLES, ENOUGH_SHARE = 100, 0.25


class PositionTrials(NamedTuple):
    """Each choice played out in the same sampled deals."""

    choices: list[int]
    deals: Batch  # played to the end, by choice and particle
    weights: NDArray[np.int64]  # the importance weight of each particle
    stand_ins: dict[int, str]  # by seat: the bot that explained the earlier choices of one too slow to ask

    @property
    def effective_samples(self) -> float:
        return effective_size(self.weights)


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
    """Play the given calls or cards, or all the legal ones, with the lineup's bots in their seats.

    The deals are weighted by how well they explain the opponents' choices so far, and do not depend on
    `choices` or `jobs`. Each `stream` gives independent deals. Raises `BadInput` if no deal fits the view.
    """
    view = view.seen_by(view.turn)
    key = draw(draw(draw(seed, view.hands[view.turn]), len(view.calls) + len(view.play)), stream)
    if progress:
        progress(0, samples)
    (deals, weights), stand_ins = sample_deals(view, lineup, samples, key, jobs)
    tried = list(choices or view.legal_choices())

    def play(first: int, size: int) -> Batch:
        return roll_out(view, deals[first : first + size], tried, lineup)

    play(0, 0)  # kernels load here, where Ctrl-C can stop a compilation
    played, done = np.empty((len(tried), len(deals)), ROW), 0
    chunk_size = min(max(lineup.chunk_size // len(tried), 1), LARGEST_CHUNK)
    for chunk in run_chunks(play, len(deals), chunk_size, jobs=jobs):
        played[:, done : done + chunk.shape[1]] = chunk
        done += chunk.shape[1]
        if progress:
            progress(samples * done // len(deals), samples)
    return PositionTrials(tried, played, weights, stand_ins)


def sample_deals(
    view: Record, lineup: Lineup, samples: int, key: RngKey, jobs: int | None = None
) -> tuple[Sample, dict[int, str]]:
    """Draw whole deals for the seat that is to choose. Also returns the stand-ins that were needed, by seat.

    Compiled bots are always asked what they would have chosen, and `search` never is. A function or a
    program is asked unless too few deals turn out to fit what it did.
    """
    bots = {seat: lineup.bots[seat] for seat in range(SEATS) if not view.seen_by(view.turn).hands[seat]}
    slow = [seat for seat, bot in bots.items() if not bot.policy and not isinstance(bot, SearchBot)]
    opponents = {seat: _compiled_opponent(bot) for seat, bot in bots.items()}
    pool_key, pool = draw(key, POOL_STREAM), None
    if slow:
        asked = {seat: Opponent(load_weights(), ask=partial(_ask_bot, bots[seat])) for seat in slow}
        enough = min(ENOUGH_SAMPLES, ENOUGH_SHARE * max(samples, SLOW_EFFORT.fewest_samples))
        pool = _pool(Beliefs(view, opponents | asked), samples, SLOW_EFFORT, pool_key, jobs, enough)
    replaced = [seat for seat, bot in bots.items() if not bot.policy and not (pool and seat in slow)]
    pool = pool or _pool(Beliefs(view, opponents), samples, COMPILED_EFFORT, pool_key, jobs)
    return resample(pool, samples, draw(key, RESAMPLING_STREAM)), dict.fromkeys(replaced, DEFAULT_BOT)


def _pool(
    beliefs: Beliefs, samples: int, effort: Effort, key: RngKey, jobs: int | None, enough: float = 0
) -> list[Particles]:
    """Gather particles until they are worth `samples`, or the work allowed is spent.

    While a short pilot run falls behind that pace, the proposal is adapted to the deals that it found, and
    the run begins again. The list is empty if the pool comes to fewer than `enough` effective samples.
    """
    wanted = max(samples, effort.fewest_samples)
    budget, near = effort.work_a_sample * wanted, None
    pilot = PILOT_SHARE * budget
    beliefs.load_kernels()
    for attempt in range(ADAPTATIONS + 1):
        pool, work, total, squares, effective = [], 0, 0.0, 0.0, 0.0
        propose = partial(_propose, beliefs, draw(key, attempt), near)
        with closing(run_chunks(propose, sys.maxsize, effort.proposals, jobs=jobs)) as chunks:
            for particles in chunks:
                in_pilot = work < pilot and attempt < ADAPTATIONS
                pool.append(particles)
                total, squares = total + particles.weights.sum(), squares + np.square(particles.weights).sum()
                work, effective = work + particles.work, total**2 / squares
                if effective >= wanted or work >= budget:
                    return pool if effective >= enough else []
                if in_pilot and work >= pilot and effective < SLOW_PACE * wanted * work / budget:
                    break
        budget, near = budget - work, likely_deals(pool, draw(key, -attempt - 1))
    raise AssertionError  # the last attempt has no pilot run


def _propose(beliefs: Beliefs, key: RngKey, near: Batch | None, first: int, size: int) -> Particles:
    return beliefs.particles(draw(key, first), size, near)


def _compiled_opponent(bot: Bot) -> Opponent:
    """The bot itself if it is compiled, and otherwise `learned`, with the weights of a `search`."""
    policy = bot.policy or Policy(
        LEARNED, bot.search.weights if isinstance(bot, SearchBot) else load_weights()
    )
    if policy.kind == RANDOM:  # its chances are known exactly, which is better than asking
        return Opponent(policy.weights, RANDOM_PLAYER)
    return Opponent(policy.weights, ask=partial(ask_policy, policy))


def _ask_bot(bot: Bot, deals: Batch, turn: Turn) -> NDArray[np.int64]:
    """Return what any bot would have chosen at an earlier turn, in each of the deals."""
    requests = [
        ChoiceRequest(_view_at(record_of(row), turn), int(row["rng_key"]), int(row["intent"][turn.seat]))
        for row in deals
    ]
    return np.array(bot.choose_each(requests), np.int64)


def _view_at(record: Record, turn: Turn) -> Record:
    if turn.stage is Stage.BID:
        before = replace(record, laid=(0, 0, 0), calls=(), play=())
    elif turn.stage is Stage.CALL:
        before = replace(record, calls=record.calls[: turn.place], play=())
    else:
        before = replace(record, play=record.play[: turn.place])
    return before.seen_by(turn.seat)
