"""The training loop: rounds of self-play and gradient steps, with one result on any number of threads."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import tee
from typing import NamedTuple

import numpy as np

from analyzer.bots.training.model import SCREENING, Model
from analyzer.bots.training.objectives import bid_step, card_step, minibatches, screening_step
from analyzer.bots.training.self_play import Experience, defence_play, self_play
from analyzer.engine.policies.network import BIDDER, DECLARE_DEFENDER, Weights
from analyzer.game.batch import Batch
from analyzer.game.rules import CLASSIC_RULES, Rules

PARTS, PART_DEALS = 4, 25_000  # a round has this many parts of self-play
CARD_POSITIONS, BID_HANDS, SCREENING_HANDS = 1024, 4096, 64  # in one minibatch
LAST_RATE = 0.3
AVERAGED_SHARE = 0.25  # the moving average reaches back over about this share of a stage's rounds so far


class Schedule(NamedTuple):
    """Every network trains for `rounds`, and then only the defence of a declare for `defence_rounds`.

    The learning rates are those of a stage's first round, and fall evenly to `LAST_RATE` times as much.
    """

    rounds: int
    seed: int = 0
    card_rates: tuple[float, ...] = (0.0018, 0.0025, 0.003, 0.0015, 0.0015)  # by play network
    bid_rate: float = 0.004
    screening_rate: float = 0.01
    entropy_bonus: float = 0.3  # in points
    part_deals: int = PART_DEALS
    defence_rounds: int = 0
    defence_rate: float = 0.001
    rules: Rules = CLASSIC_RULES

    @property
    def all_rounds(self) -> int:
        return self.rounds + self.defence_rounds


def train(model: Model, schedule: Schedule, jobs: int) -> Iterator[tuple[Weights, Batch]]:
    """Train the model in place. After each round, yield the weights so far and some of the round's deals."""
    weights = model.weights()
    with ThreadPoolExecutor(jobs) as pool:
        while model.rounds < schedule.all_rounds:
            defence = model.rounds >= schedule.rounds
            play = partial(
                defence_play if defence else self_play,
                weights,
                schedule.seed,
                size=schedule.part_deals,
                rules=schedule.rules,
            )
            firsts = (schedule.part_deals * (PARTS * model.rounds + part) for part in range(PARTS))
            parts, as_played = tee(pool.map(play, firsts))
            if defence:  # One network would leave threads idle, so it learns while later parts are played.
                _train_network(model, schedule, as_played, DECLARE_DEFENDER)
            else:
                list(
                    pool.map(partial(_train_network, model, schedule, list(as_played)), range(SCREENING + 1))
                )
            model.rounds += 1
            weights = model.weights()
            yield weights, next(parts).deals


def _train_network(model: Model, schedule: Schedule, parts: Iterable[Experience], net: int) -> None:
    defence = model.rounds >= schedule.rounds
    done = model.rounds - schedule.rounds if defence else model.rounds  # in this stage
    decay = 1 - (1 - LAST_RATE) * done / (schedule.defence_rounds if defence else schedule.rounds)
    rng, optimiser = np.random.default_rng((schedule.seed, model.rounds, net)), model.optimisers[net]
    for part in parts:
        if net == BIDDER:
            for batch in minibatches(rng, part.bids, BID_HANDS):
                bid_step(optimiser, batch, decay * schedule.bid_rate)
        elif net == SCREENING:
            for batch in minibatches(rng, part.screenings, SCREENING_HANDS):
                screening_step(optimiser, batch, decay * schedule.screening_rate)
        else:
            rate = schedule.defence_rate if defence else schedule.card_rates[net]
            for batch in minibatches(rng, part.cards, CARD_POSITIONS, net):
                card_step(optimiser, batch, decay * rate, schedule.entropy_bonus)
    model.update_average(net, 1 / (1 + AVERAGED_SHARE * done))
