"""A duplicate comparison of two bots: each deal is played with bot A in each seat against two of bot B."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for, make_bot
from analyzer.bots.trump_mix import with_trump_mix
from analyzer.common.arguments import checked_count, checked_deals, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.clustered_means import cluster_sums
from analyzer.common.statistics import json_numbers
from analyzer.common.version import VERSION
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import made_bids, twice_margins
from analyzer.game.rules import Rules
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.rules_writing import unusual_fields
from analyzer.game.scoring import most_points
from analyzer.game.seats import SEATS
from analyzer.study.trials.measuring import DEALS, Sums, result_of
from analyzer.study.trials.rotations import playings_of, rotations

DEFAULT_DEALS = 10_000
MOST_TIMEOUT = 86_400  # seconds
IS_A = np.eye(SEATS, dtype=bool)  # whether A has the seat, indexed by playing and seat


@dataclass(frozen=True)
class Duel:
    """The result of `duel`. Each list holds A's figure, then B's. A figure that needs more deals is None."""

    version: str
    weights: str | None
    seed: int
    deals: int
    complete: bool
    rules: Rules
    bots: list[str]
    margin: float  # A's mean margin a hand
    margin_se: float | None
    hands: list[int]
    made: list[float]
    made_low: list[float]
    made_high: list[float]
    points: list[float]
    premium_count: list[int]  # hands that held a declare or a reveal
    premium_made: list[float | None]
    premium_made_low: list[float | None]
    premium_made_high: list[float | None]

    @property
    def premiums(self) -> bool:
        return self.rules.premiums

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        rules = {"premiums": self.premiums, **unusual_fields(self.rules)}
        fields: dict[str, Any] = {}
        for name, value in asdict(self).items():
            fields |= rules if name == "rules" else {name: value}
        return fields


def duel(
    a: BotLike,
    b: BotLike = DEFAULT_BOT,
    *,
    deals: int | float | str = DEFAULT_DEALS,
    rules: RulesLike = None,
    premiums: bool = True,
    seed: int | None = None,
    jobs: int | None = None,
    timeout: int | None = None,
    progress: Progress | None = None,
) -> Duel:
    """Measure bot `a` against bot `b`. Each deal is played three times, with `a` in each seat.

    Args:
        a, b: A bot's name, `cmd:PROGRAM ARGS`, or a function that is given a view and returns a choice,
            or None to leave the choice to `learned`.
        deals: The number of deals, such as 10000 or "10k".
        rules: "classic", "revised", the path of a rules file, or a dict with such a file's keys.
        premiums: Whether declares and reveals are allowed.
        seed: Fixes the deals. By default one is drawn, and kept in the result.
        jobs: The number of threads. By default all cores are used, unless a bot is a function.
        timeout: The seconds that an outside program may take over one answer.
        progress: Called with the number of deals finished and the total.

    Returns:
        A `Duel`, with A's margin a hand and each side's rates.

    Raises:
        BadInput: An argument is invalid, or a function made an illegal choice.
        Failure: An outside program hung, died or answered wrongly.
        KeyboardInterrupt: On Ctrl-C. If any deals were finished, its `result` is their `Duel`.
    """
    agreed = checked_rules(rules, premiums).for_one_deal
    total, seed = checked_deals(deals, most_points(agreed.scoring)), checked_seed(seed)
    jobs = jobs_for(jobs, a, b)
    timeout = None if timeout is None else checked_count(timeout, "timeout", most=MOST_TIMEOUT)
    with make_bot(a, timeout) as first, make_bot(b, timeout) as second:
        lineups = rotations(first, second)
        agreed = with_trump_mix(agreed, lineups[0])
        read = partial(_result, lineups[0], seed, total, agreed)
        work = partial(_play, lineups, seed, agreed)
        size = -(-total // jobs)  # so that every job gets a chunk
        return result_of(read, work, lineups[0], total, jobs=jobs, progress=progress, largest_chunk=size)


def _play(lineups: list[Lineup], seed: int, rules: Rules, first: int, size: int) -> Sums:
    """Return sums by side (A, then B). A deal with its three playings is one cluster."""
    playings = playings_of(lineups, deal_batch(seed, first, size, rules=rules))
    made, held = made_bids(playings), playings["holder"][..., None] == np.arange(SEATS)
    hands = np.array([SEATS, SEATS * (SEATS - 1)])
    return {
        "margin": cluster_sums(_by_side(twice_margins(playings)), hands, unit=2),
        "made": cluster_sums(_by_side(made), hands),
        "points": cluster_sums(_by_side(playings["points"]), hands),
        "premium_made": cluster_sums(_by_side(made & held), _by_side(held)),
    }


def _by_side(values: np.ndarray) -> np.ndarray:
    """Sum values indexed by playing, deal and seat into totals indexed by deal and side."""
    by_hand = values.transpose(0, 2, 1)
    return np.stack([by_hand[side].sum(axis=0, dtype=np.int64) for side in (IS_A, ~IS_A)], axis=-1)


def _result(lineup: Lineup, seed: int, asked: int, rules: Rules, sums: Sums) -> Duel:
    margin, made, premium_made = sums["margin"][0].mean, sums["made"].rate, sums["premium_made"].rate
    return Duel(
        version=VERSION,
        weights=lineup.weights,
        seed=seed,
        deals=sums[DEALS],
        complete=sums[DEALS] == asked,
        rules=rules,
        bots=lineup.names[:2],
        margin=json_numbers(margin.value),
        margin_se=json_numbers(margin.se),
        hands=sums["made"].size.tolist(),
        made=json_numbers(made.value),
        made_low=json_numbers(made.low),
        made_high=json_numbers(made.high),
        points=json_numbers(sums["points"].mean.value),
        premium_count=sums["premium_made"].size.tolist(),
        premium_made=json_numbers(premium_made.value),
        premium_made_low=json_numbers(premium_made.low),
        premium_made_high=json_numbers(premium_made.high),
    )
