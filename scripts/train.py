"""Makes the weights of `learned` in one run: self-play, pruning, and the calibration and pricing of calls.

    python scripts/train.py analyzer/engine/policies/learned.npz

It starts from the first release's weights, or from others with --start. The weights so far and a checkpoint
beside them are saved as it goes, and the same command carries on from there.
"""

import os

from analyzer.bots.trump_mix import with_trump_mix
from analyzer.engine.policies.stakes import point_worth, stake_ratio
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_reading import checked_rules
from analyzer.game.rules_writing import rules_text
from analyzer.game.scoring import premium_points

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the matrices are too small to share out

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import numpy as np

from analyzer import BadInput, Failure
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.bots.training.calibration import calibrate_calls
from analyzer.bots.training.model import Model
from analyzer.bots.training.pricing import call_pairs, expert_losses
from analyzer.bots.training.pruning import narrowed, prune_rows, shorten_shortlist
from analyzer.bots.training.rounds import PART_DEALS, PARTS, Schedule, train
from analyzer.cli.terminal.progress import clock
from analyzer.common.arguments import checked_jobs
from analyzer.common.files.writing import check_writable
from analyzer.common.statistics import Z_95, mean_of
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, save_weights, weights_hash
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import Batch, made_bids
from analyzer.game.names import CALL_CODES

ROUNDS, DEFENCE_ROUNDS, SAVE_ROUNDS = 600, 1000, 20
NEAR_THE_LINE = {DECLARE: (0, 8), REVEAL: (0, 15)}  # the gains expected of the hands that are priced
PRICING_SAMPLES = 100


def summary(deals: Batch) -> str:
    made = made_bids(deals)
    plain = made[~deals["premiums"]]
    parts = [f"bids made without premiums {plain.mean():.1%}"] if len(plain) else []
    for call in (DECLARE, REVEAL):
        if len(held := np.flatnonzero(deals["premium"] == call)):
            parts.append(f"{CALL_CODES[call]}s made {made[held, deals['holder'][held]].sum()} of {len(held)}")
    return ", ".join(parts)


def run_rounds(
    model: Model, schedule: Schedule, out: Path, save_checkpoint: Callable[[], None], jobs: int
) -> None:
    since, first = time.monotonic(), model.rounds
    for weights, deals in train(model, schedule, jobs):
        defence = model.rounds > schedule.rounds
        stage, last = ("the defence", schedule.all_rounds) if defence else ("self-play", schedule.rounds)
        if model.rounds % SAVE_ROUNDS == 0 or model.rounds == last:
            save_weights(out, weights)
            save_checkpoint()
            left = clock((time.monotonic() - since) * (last - model.rounds) / (model.rounds - first))
            click.echo(
                f"Round {model.rounds} of {schedule.all_rounds}, {left} left of {stage}: {summary(deals)}",
                err=True,
            )
            since, first = time.monotonic(), model.rounds


def price_calls(weights: Weights, seed: int, rules: Rules, hands: int, jobs: int) -> None:
    losses = {}
    for call, gains in NEAR_THE_LINE.items():
        if not (rules.premiums and premium_points(rules.scoring, call)):
            continue
        click.echo(f"Pricing {CALL_CODES[call]}s at the expert table", err=True)
        pairs = call_pairs(weights, seed, call, gains, hands if call == DECLARE else hands // 2, rules)
        if len(pairs.seats) > 1:
            losses[call] = loss = mean_of(expert_losses(weights, pairs, PRICING_SAMPLES, jobs))
            click.echo(
                f"{len(pairs.seats)} hands lose {loss.value:.1f} ± {Z_95 * loss.se:.1f} there", err=True
            )
    for call, loss in losses.items():
        classic = loss.value * point_worth(rules.scoring) / (stake_ratio(rules.scoring, call) or 1)
        weights["caution"][call] = round(max(classic, 0) * OUTPUT_ONE)


@click.command(
    help="Trains the weights of `learned` and writes them to OUT. "
    "If it is stopped, the same command resumes from the checkpoint beside OUT."
)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--start",
    type=click.Path(path_type=Path),
    default=FIRST_RELEASE,
    help="The weights to start from; by default the first release's. `random` starts afresh.",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=0),
    default=ROUNDS,
    show_default=True,
    help=f"Rounds in which every network trains. A round is {PARTS * PART_DEALS:,} deals.",
)
@click.option(
    "--defence-rounds",
    type=click.IntRange(min=0),
    default=DEFENCE_ROUNDS,
    show_default=True,
    help="Further rounds, in which only the defence of declares trains.",
)
@click.option(
    "--priced",
    type=click.IntRange(min=0),
    default=6000,
    show_default=True,
    help="Declares to price; half as many reveals.",
)
@click.option("--rules", help="classic, revised or a rules file: the game to train at. By default classic.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Of the deals.")
@click.option("--jobs", type=click.IntRange(min=1), help="Threads to use; by default one for each core.")
def main(
    out: Path,
    start: Path,
    rounds: int,
    defence_rounds: int,
    priced: int,
    rules: str | None,
    seed: int,
    jobs: int | None,
) -> None:
    try:
        check_writable(out, inputs=[rules] if rules else [])
        agreed = with_trump_mix(checked_rules(rules), make_lineup(DEFAULT_BOT))
        schedule = Schedule(rounds, seed, defence_rounds=defence_rounds, rules=agreed)
        make_weights(out, start, schedule, priced, checked_jobs(jobs))
    except (BadInput, Failure) as error:
        raise click.ClickException(str(error)) from None


def make_weights(out: Path, start: Path, schedule: Schedule, priced: int, jobs: int) -> None:
    check_writable(out, inputs=[start])  # A resumed run needs the weights that it started from.
    seed, checkpoint = schedule.seed, out.with_name(f"{out.name}.checkpoint")
    first = Model.random(seed).weights() if start == Path("random") else load_weights(start)
    model = Model.from_weights(narrowed(first, seed))
    settings = (
        f"starting weights {weights_hash(first)}, --rounds {schedule.rounds}, "
        f"--defence-rounds {schedule.defence_rounds} and --seed {seed}"
    )
    if schedule.rules.for_one_deal != CLASSIC_RULES:
        settings += f", under {rules_text(schedule.rules.for_one_deal)}"
    if checkpoint.exists():
        model.load_checkpoint(checkpoint, settings)
        click.echo(f"Resuming after round {model.rounds}", err=True)
    run_rounds(model, schedule, out, partial(model.save_checkpoint, checkpoint, settings), jobs)
    weights = model.weights()
    prune_rows(weights, seed)
    shorten_shortlist(weights)
    for call, shift in calibrate_calls(weights, seed, rules=schedule.rules).items():
        click.echo(f"The log-odds of making a {CALL_CODES[call]} move by {shift:+.3f}", err=True)
    if priced:
        price_calls(weights, seed, schedule.rules, priced, jobs)
    save_weights(out, weights)
    checkpoint.unlink(missing_ok=True)
    click.echo(f"{out}: weights {weights_hash(weights)}, {out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
