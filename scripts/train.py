"""Makes the weights of `learned` in one run: self-play, pruning, and the calibration and pricing of calls.

    python scripts/train.py analyzer/engine/policies/learned.npz

It starts from the first release's weights, or from others with --start. The weights so far and a checkpoint
beside them are saved as it goes, and the same command carries on from there.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the matrices are too small to share out

import time
from pathlib import Path

import click
import numpy as np

from analyzer import BadInput
from analyzer.common.arguments import checked_jobs
from analyzer.common.statistics import Z_95, mean_of
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, save_weights, weights_hash
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import Batch, made_bids
from analyzer.game.names import CALL_CODES
from analyzer.output.progress import clock
from analyzer.training.calibration import calibrate_calls
from analyzer.training.model import Model
from analyzer.training.pricing import call_pairs, expert_losses
from analyzer.training.pruning import narrowed, prune_rows, shorten_shortlist
from analyzer.training.rounds import PART_DEALS, PARTS, Schedule, train

ROUNDS, SAVE_ROUNDS = 600, 20
DEFENCE_ROUNDS_EACH = 3  # for each of `--rounds`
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


def run_rounds(model: Model, schedule: Schedule, out: Path, checkpoint: Path, jobs: int) -> None:
    began, first = time.monotonic(), model.rounds
    for weights, deals in train(model, schedule, jobs):
        if model.rounds % SAVE_ROUNDS == 0 or model.rounds == schedule.all_rounds:
            save_weights(out, weights)
            model.save_checkpoint(checkpoint)
            left = (time.monotonic() - began) * (schedule.all_rounds - model.rounds) / (model.rounds - first)
            click.echo(
                f"Round {model.rounds} of {schedule.all_rounds}, {clock(left)} left: {summary(deals)}",
                err=True,
            )


def price_calls(weights: Weights, seed: int, hands: int, jobs: int) -> None:
    losses = {}
    for call, gains in NEAR_THE_LINE.items():
        click.echo(f"Pricing {CALL_CODES[call]}s at the expert table", err=True)
        pairs = call_pairs(weights, seed, call, gains, hands if call == DECLARE else hands // 2)
        if len(pairs.seats) > 1:
            losses[call] = loss = mean_of(expert_losses(weights, pairs, PRICING_SAMPLES, jobs))
            click.echo(
                f"{len(pairs.seats)} hands lose {loss.value:.1f} ± {Z_95 * loss.se:.1f} there", err=True
            )
    for call, loss in losses.items():
        weights["caution"][call] = round(max(loss.value, 0) * OUTPUT_ONE)


@click.command(help="Trains the weights of `learned` and writes them to OUT.")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--start",
    type=click.Path(path_type=Path),
    default=FIRST_RELEASE,
    help="The weights to start from; by default the first release's.",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=ROUNDS,
    show_default=True,
    help=f"A round is {PARTS * PART_DEALS:,} deals. "
    f"{DEFENCE_ROUNDS_EACH} times as many follow, for the defence of declares alone.",
)
@click.option(
    "--priced",
    type=click.IntRange(min=0),
    default=6000,
    show_default=True,
    help="Declares to price; half as many reveals.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1))
def main(out: Path, start: Path, rounds: int, priced: int, seed: int, jobs: int | None) -> None:
    try:
        first = load_weights(start)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    jobs, model = checked_jobs(jobs), Model.from_weights(narrowed(first, seed))
    checkpoint = out.with_suffix(f".{weights_hash(first)}-{seed}.checkpoint")
    if checkpoint.exists():
        model.load_checkpoint(checkpoint)
    schedule = Schedule(rounds, seed, defence_rounds=DEFENCE_ROUNDS_EACH * rounds)
    run_rounds(model, schedule, out, checkpoint, jobs)
    weights = model.weights()
    prune_rows(weights, seed)
    shorten_shortlist(weights)
    for call, shift in calibrate_calls(weights, seed).items():
        click.echo(f"The log-odds of making a {CALL_CODES[call]} move by {shift:+.3f}", err=True)
    if priced:
        price_calls(weights, seed, priced, jobs)
    save_weights(out, weights)
    checkpoint.unlink()
    click.echo(f"{out}: weights {weights_hash(weights)}, {out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
