"""Runs the report's experiments. Each has deals of its own, so one alone gives what it gives among all."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from analyzer.analysis.simulation.run import Run, make_plan
from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.common.arguments import checked_count, checked_jobs
from analyzer.common.chunks import Progress
from analyzer.engine.rng import draw
from analyzer.features.report.experiments import (
    calls,
    crib_trials,
    examples,
    experts,
    lays,
    matches,
    plain_deals,
)
from analyzer.features.report.experiments.evidence import DEALS, Evidence, Sums
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.seats import SEATS

DEFAULT_DEALS, MOST_DEALS = 1_000_000, 10**10
DEFAULT_EXPERT = "search:samples=100"
PLAIN, RUN = "plain", "run"


class Experiment(NamedTuple):
    run: Callable[[ExperimentSetup], Sums]
    cost: int  # its steps of the progress bar


# An experiment's deals follow from its place here, so add new ones at the end.
EXPERIMENTS = {
    PLAIN: Experiment(plain_deals.play_plain_deals, 140),
    "calls": Experiment(calls.try_calls, 160),
    "baseline": Experiment(calls.play_baseline, 30),
    "experts": Experiment(experts.play_experts, 470),
    "lays": Experiment(lays.try_lays, 25),
    "seats": Experiment(lays.try_seats, 10),
    "early": Experiment(lays.try_early_tricks, 5),
    "crib": Experiment(crib_trials.make_crib, 60),
    "examples": Experiment(examples.try_examples, 5),
    "parlett": Experiment(examples.rank_parlett, 15),
    matches.GAME: Experiment(partial(matches.play_match, matches.RULES[matches.GAME]), 10),
    matches.NINE_DEALS: Experiment(partial(matches.play_match, matches.RULES[matches.NINE_DEALS]), 10),
    "better-player": Experiment(matches.play_better_player, 10),
}


def measure(
    deals: int | float | str | None = None,
    *,
    bot: str | None = None,
    expert: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    only: Collection[str] = EXPERIMENTS.keys(),
    progress: Progress | None = None,
) -> Evidence:
    total = checked_count(DEFAULT_DEALS if deals is None else deals, "deals", most=MOST_DEALS)
    with (
        make_bot(DEFAULT_BOT if bot is None else bot) as player,
        make_bot(DEFAULT_EXPERT if expert is None else expert) as strong,
    ):
        lineup, table = Lineup((player,) * SEATS), Lineup((strong,) * SEATS)
        # `learned` grades the hands whoever plays them, so its weights are always in use.
        weights = Lineup((player, make_bot(DEFAULT_BOT), strong)).weights
        plan = replace(make_plan(lineup, seed=seed), weights=weights)
        setup = ExperimentSetup(lineup, table, total, plan.seed, checked_jobs(jobs), lambda _: None)
        return Evidence(plan, total, _run_all(setup, only, progress), strong.name)


def _run_all(setup: ExperimentSetup, only: Collection[str], progress: Progress | None) -> dict[str, Sums]:
    found: dict[str, Sums] = {}
    steps = sum(EXPERIMENTS[name].cost for name in EXPERIMENTS if name in only)

    def advance(cost: int, share: float) -> None:
        if progress:
            progress(sum(EXPERIMENTS[name].cost for name in found) + int(cost * share), steps)

    for number, (name, experiment) in enumerate(EXPERIMENTS.items()):
        if name in only:
            seed = setup.seed if name == PLAIN else draw(setup.seed, number)
            found[name] = experiment.run(replace(setup, seed=seed, advance=partial(advance, experiment.cost)))
    return found


def evidence_of_run(run: Run) -> Evidence:
    """A run of `simulate` has the tallies and nothing else."""
    sums = {"tallies": run.tallies, DEALS: np.int64(run.deals)}
    return Evidence(run.plan, run.deals, {RUN: sums})
