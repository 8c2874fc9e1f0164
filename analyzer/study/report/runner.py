"""Runs the report's experiments. Each has deals of its own, so one alone gives what it gives among all."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from analyzer.bots.expert_shift import find_expert_shift
from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.common.arguments import checked_count, checked_deals, checked_jobs
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.engine.rng import draw
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.scoring import most_points
from analyzer.game.seats import SEATS
from analyzer.study.report import example_hands as examples
from analyzer.study.report.experiments import calls, lays, matches, plain_deals, strategy, variants
from analyzer.study.report.experiments.evidence import PLAIN, Evidence, expert_rates
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.simulation.run import Run, make_plan
from analyzer.study.trials.measuring import DEALS, Sums

DEFAULT_DEALS, MOST_DEALS = 1_000_000, 10**10


class Experiment(NamedTuple):
    run: Callable[[ExperimentSetup], Sums]
    steps: int  # of the progress bar, in proportion to its time


# An experiment's deals follow from its place here. The examples come last, since they read the other results.
EXPERIMENTS = {
    PLAIN: Experiment(plain_deals.play_plain_deals, 140),
    "calls": Experiment(calls.try_calls, 220),
    "baseline": Experiment(calls.play_baseline, 30),
    "opponents": Experiment(calls.try_other_opponents, 20),
    "lays": Experiment(lays.try_lays, 30),
    "seats": Experiment(lays.try_seats, 10),
    "early": Experiment(lays.try_early_tricks, 5),
    strategy.STRATEGY: Experiment(strategy.price_strategy, 220),
    matches.GAME: Experiment(partial(matches.play_match, matches.GAME), 10),
    matches.NINE_DEALS: Experiment(partial(matches.play_match, matches.NINE_DEALS), 10),
    "better-player": Experiment(matches.play_better_player, 10),
    "parlett": Experiment(examples.rank_parlett, 30),
    variants.VARIANTS: Experiment(variants.compare_variants, 40),
    examples.EXAMPLES: Experiment(examples.find_example_hands, 100),
}


def measure(
    deals: int | float | str | None = None,
    *,
    bot: str | None = None,
    rules: RulesLike = None,
    seed: int | None = None,
    jobs: int | None = None,
    only: Collection[str] = EXPERIMENTS.keys(),
    progress: Progress | None = None,
) -> Evidence:
    """Run the experiments named in `only`, each at a size in proportion to `deals`."""
    total = checked_count(DEFAULT_DEALS if deals is None else deals, "deals", most=MOST_DEALS)
    agreed = checked_rules(rules)
    checked_deals(total, most_points(agreed.scoring))
    if not agreed.premiums:
        raise BadInput(_("the report is about when to declare and reveal, so it needs rules with premiums"))
    with make_bot(DEFAULT_BOT if bot is None else bot) as player:
        lineup = Lineup((player,) * SEATS)
        plan = make_plan(lineup, seed=seed, rules=agreed)
        # `learned` grades the hands whoever plays them, so its weights are always in use.
        plan = replace(plan, weights=Lineup((player, make_bot(DEFAULT_BOT))).weights)
        shift = find_expert_shift(lineup.weights, player.name, agreed)
        setup = ExperimentSetup(
            lineup, total, plan.seed, checked_jobs(jobs), replace(agreed, trump_mix=plan.rules.trump_mix)
        )
        return Evidence(plan, total, _run_all(setup, only, progress), shift, expert_rates(shift))


def _run_all(setup: ExperimentSetup, only: Collection[str], progress: Progress | None) -> dict[str, Sums]:
    found: dict[str, Sums] = {}
    all_steps = sum(EXPERIMENTS[name].steps for name in EXPERIMENTS if name in only)

    def advance(steps: int, share: float) -> None:
        if progress:
            progress(sum(EXPERIMENTS[name].steps for name in found) + int(steps * share), all_steps)

    for number, (name, experiment) in enumerate(EXPERIMENTS.items()):
        if name in only:
            seed = setup.seed if name == PLAIN else draw(setup.seed, number)
            own = replace(setup, seed=seed, advance=partial(advance, experiment.steps), earlier=found)
            found[name] = experiment.run(own)
    return found


def evidence_of_run(run: Run) -> Evidence:
    return Evidence(run.plan, run.deals, {PLAIN: {"tallies": run.tallies, DEALS: run.deals}}, is_run=True)
