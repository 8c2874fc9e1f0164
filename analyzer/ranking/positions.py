"""Tries the calls or the cards of a position in deals drawn from the belief sampler."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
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
from analyzer.engine.likelihood import RANDOM_PLAYER, SKILLED_PLAYER, noisy_player
from analyzer.engine.policies.dispatch import LEARNED, RANDOM, Policy
from analyzer.engine.policies.noise import TEMPERATURE_ONE
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.proposals import known_part
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import ask_policy, roll_out
from analyzer.game.batch import ROW, Batch, record_of
from analyzer.game.cards import count
from analyzer.game.forgotten import is_forgotten
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.strangers import Strangers

LARGEST_CHUNK = 1000  # particles to roll out
POOL_STREAM, RESAMPLING_STREAM = range(2)

# The work allowed for a pool of particles is counted in cards weighed, and not timed, so that results repeat.
WORK_A_SAMPLE = 110
# A small pool is a biased one, because it misses the few deals that explain the play best. So a request for
# few samples gets the work of this many times as many, within these limits.
POOL_FACTOR, POOL_LIMITS = 15, (500, 3000)
CHUNK_PROPOSALS = 500
PILOT_RUNS, WHOLE_RUNS = 2, 5  # at most
PILOT_SHARE = 0.12  # of the work
POOR_SHARE = 0.04  # of the samples that the work is for: a whole run worth fewer is made again
SLOW_PACE = 0.5  # of the effective samples wanted: a pilot run that promises fewer has fallen behind

# Between these two points of a deal, too few of the many deals fit all of `learned`'s cards for a pool to
# find them, so its cards are weighed by the softmax of its own scores.
FEW_CARDS_PLAYED, FEW_CARDS_UNSEEN = 3, 14
FEW_CARDS_FORGOTTEN = 2  # these do not count as unseen, so that forgetting a card does not change the model

# The work for a function or a program, whose answers are slow.
ASK_WORK, ASKS_A_SAMPLE = 300, 12
FEWEST_SLOW_SAMPLES, SLOW_CHUNK_PROPOSALS = 100, 50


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
    samples: int,
    seed: int = 0,
    *,
    choices: Sequence[int] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> PositionTrials:
    """Play the given calls or cards, or all the legal ones, with the lineup's bots in their seats.

    The deals are weighted by how well they explain the opponents' choices so far, and do not depend on
    `choices` or `jobs`. Raises `BadInput` if no deal fits the view.
    """
    key = draw(draw(seed, view.hands[view.turn]), len(view.calls) + len(view.play))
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

    Compiled bots are always asked what they would have chosen, and strangers and `search` never are. A
    function or a program is asked unless too few deals turn out to fit what it did.
    """
    view = view.seen_by(view.turn)
    bots = {seat: lineup.bots[seat] for seat in range(SEATS) if not view.hands[seat]}
    if strangers := next((bot for bot in bots.values() if isinstance(bot, Strangers)), None):
        tables = product(strangers.opponents, repeat=len(bots))
        beliefs = [Beliefs(view, dict(zip(bots, table, strict=True))) for table in tables]
        chunks = _gather(beliefs, samples, draw(key, POOL_STREAM), jobs).chunks
        return resample(chunks, samples, draw(key, RESAMPLING_STREAM)), {}
    slow = [seat for seat, bot in bots.items() if not bot.policy and not isinstance(bot, SearchBot)]
    opponents = {
        seat: _compiled_opponent(bot, view, lineup.weaker_opponents(seat)) for seat, bot in bots.items()
    }
    pool_key, pool = draw(key, POOL_STREAM), None
    if slow:
        asked = {
            seat: Opponent(load_weights(), ask=partial(_ask_bot, bots[seat]), ask_work=ASK_WORK)
            for seat in slow
        }
        pool = _gather_slowly(Beliefs(view, opponents | asked), samples, pool_key, jobs)
    stand_ins = {
        seat: DEFAULT_BOT for seat, bot in bots.items() if not (bot.policy or (pool and seat in slow))
    }
    pool = pool or _gather([Beliefs(view, opponents)], samples, pool_key, jobs)
    return resample(pool.chunks, samples, draw(key, RESAMPLING_STREAM)), stand_ins


class _Pool:
    """Chunks of particles from one proposal distribution."""

    def __init__(self) -> None:
        self.chunks: list[Particles] = []
        self.work, self._total, self._squares = 0, 0.0, 0.0

    @property
    def effective_size(self) -> float:
        return self._total**2 / self._squares if self.chunks else 0.0

    def normalised_chunks(self) -> list[Particles]:
        """The chunks, scaled to count for the pool's work beside those of another proposal distribution."""
        return [each._replace(weights=each.weights * (self.work / self._total)) for each in self.chunks]

    def keeps_pace(self, samples: int, work: float) -> bool:
        """Whether this much work in all promises to bring the pool reasonably near this many samples."""
        return self.effective_size * work >= SLOW_PACE * samples * self.work

    def fill(self, source: Iterator[Particles], samples: float, work: float) -> None:
        """Add chunks until the pool is worth this many samples, or has cost this much work."""
        while self.effective_size < samples and self.work < work:
            self.chunks.append(chunk := next(source))
            self.work += chunk.work
            self._total += chunk.weights.sum()
            self._squares += np.square(chunk.weights).sum()


def _gather(beliefs: Sequence[Beliefs], samples: int, key: RngKey, jobs: int | None) -> _Pool:
    """Gather particles until they are worth `samples`, or the work allowed is spent.

    If a short pilot run falls behind that pace, or a whole run ends with a few particles holding most of the
    weight, the proposal is adapted to the deals found so far, and the run begins again.
    """
    least = int(np.clip(POOL_FACTOR * samples, *POOL_LIMITS))
    wanted, budget = max(samples, least // 2), WORK_A_SAMPLE * max(samples, least)
    near, found = None, []
    for attempt in range(PILOT_RUNS + WHOLE_RUNS):
        pool = _Pool()
        with closing(_chunks(beliefs, draw(key, attempt), near, CHUNK_PROPOSALS, jobs)) as source:
            pool.fill(source, wanted, PILOT_SHARE * budget)
            if attempt >= PILOT_RUNS or pool.keeps_pace(wanted, budget):
                pool.fill(source, wanted, (1 - min(attempt, PILOT_RUNS) * PILOT_SHARE) * budget)
                if pool.effective_size >= min(POOR_SHARE * least, wanted):
                    break
        found += pool.normalised_chunks()
        near = likely_deals(found, draw(key, -1 - attempt))
    return pool


def _gather_slowly(beliefs: Beliefs, samples: int, key: RngKey, jobs: int | None) -> _Pool | None:
    """Gather particles by asking slow bots. Returns None if that falls behind the pace."""
    wanted, pool = max(samples, FEWEST_SLOW_SAMPLES), _Pool()
    budget = ASK_WORK * ASKS_A_SAMPLE * wanted
    with closing(_chunks([beliefs], key, None, SLOW_CHUNK_PROPOSALS, jobs)) as source:
        for work in (PILOT_SHARE * budget, budget):
            pool.fill(source, wanted, work)
            if not pool.keeps_pace(wanted, budget):
                return None
    return pool


def _chunks(
    beliefs: Sequence[Beliefs], key: RngKey, near: Batch | None, proposals: int, jobs: int | None
) -> Generator[Particles, None, None]:
    """Yield chunks of particles without end, in an order that does not depend on `jobs`.

    The beliefs take turns. Weights are not normalised, so a pool of the chunks is a sample of their mixture.
    """

    def particles(first: int, size: int) -> Particles:
        return beliefs[first // proposals % len(beliefs)].particles(draw(key, first), size, near)

    beliefs[0].load_kernels()
    return run_chunks(particles, sys.maxsize, proposals, jobs=jobs)


def _compiled_opponent(bot: Bot, view: Record, weaker_opponents: int) -> Opponent:
    """Return the bot itself if it is compiled, and otherwise `learned` as its stand-in."""
    if isinstance(bot, SearchBot):  # it lays as `learned` does, but calls for its table and plays other cards
        weights = bot.against(weaker_opponents).stand_in_weights
        return Opponent(weights, ask=partial(ask_policy, Policy(LEARNED, weights)), asks_cards=False)
    policy = bot.policy or Policy(LEARNED, load_weights())
    # Where a bot draws its choices at random, their known chances say more than one draw would.
    if policy.kind == RANDOM:
        return Opponent(policy.weights, RANDOM_PLAYER)
    model = noisy_player(policy.noise / TEMPERATURE_ONE) if policy.noise else SKILLED_PLAYER
    unseen = count(known_part(view).unseen) - min(sum(map(is_forgotten, view.play)), FEW_CARDS_FORGOTTEN)
    is_searchable = len(view.play) <= FEW_CARDS_PLAYED or unseen <= FEW_CARDS_UNSEEN
    asks_cards = policy.kind != LEARNED or (is_searchable and not policy.noise)
    return Opponent(policy.weights, model, partial(ask_policy, policy), asks_cards)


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
