"""Makes the weights of `learned` from nothing, or trains a copy of some further.

    python scripts/train.py analyzer/engine/policies/learned.npz
    python scripts/train.py further.npz --start analyzer/engine/policies/learned.npz --rounds 200

The weights so far and a checkpoint beside them are saved as it goes. The same command carries on from there.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the matrices are too small to share out

import time
from pathlib import Path

import click
import numpy as np

from analyzer import BadInput
from analyzer.common.arguments import checked_jobs
from analyzer.common.statistics import mean_of
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.weights import load_weights, save_weights, weights_hash
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import Batch, made_bids
from analyzer.game.names import CALL_CODES
from analyzer.output.progress import clock
from analyzer.training.course import FIRST_COURSE, FURTHER_COURSE, Course, train
from analyzer.training.pricing import call_pairs, expert_losses
from analyzer.training.pruning import prune
from analyzer.training.student import Student

SAVE_ROUNDS = 25
NEAR_THE_LINE = {DECLARE: (0, 8), REVEAL: (0, 15)}  # the gains expected of the hands that are priced
PRICING_SAMPLES = 100


def summary(deals: Batch) -> str:
    made = made_bids(deals)
    parts = [f"bids made without premiums {made[~deals['premiums']].mean():.1%}"]
    for call in (DECLARE, REVEAL):
        held = np.flatnonzero(deals["premium"] == call)
        parts.append(f"{CALL_CODES[call]}s made {made[held, deals['holder'][held]].sum()} of {len(held)}")
    return ", ".join(parts)


def take_course(student: Student, course: Course, out: Path, checkpoint: Path, jobs: int) -> None:
    began, first = time.monotonic(), student.rounds
    for weights, deals in train(student, course, jobs):
        if student.rounds % SAVE_ROUNDS == 0 or student.rounds == course.rounds:
            save_weights(out, weights)
            student.save_checkpoint(checkpoint)
            left = (time.monotonic() - began) * (course.rounds - student.rounds) / (student.rounds - first)
            click.echo(
                f"Round {student.rounds} of {course.rounds}, {clock(left)} left: {summary(deals)}", err=True
            )


def price_calls(weights: Weights, seed: int, hands: int, jobs: int) -> None:
    losses = {}
    for call, gains in NEAR_THE_LINE.items():
        click.echo(f"Pricing {CALL_CODES[call]}s at the expert table", err=True)
        pairs = call_pairs(weights, seed, call, gains, hands if call == DECLARE else hands // 2)
        if len(pairs.seats) > 1:
            losses[call] = loss = mean_of(expert_losses(weights, pairs, PRICING_SAMPLES, jobs))
            click.echo(f"{len(pairs.seats)} hands lose {loss.value:.1f} ± {loss.se:.1f} there", err=True)
    for call, loss in losses.items():
        weights["caution"][call] = round(max(loss.value, 0) * OUTPUT_ONE)


@click.command(help="Trains the weights of `learned` and writes them to OUT.")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--start", type=click.Path(path_type=Path), help="Weights to train further.")
@click.option("--rounds", type=click.IntRange(min=1), help="Of each course; a round is 24,000 deals.")
@click.option(
    "--priced",
    type=click.IntRange(min=0),
    default=2400,
    show_default=True,
    help="Declares to price; half as many reveals.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1))
def main(out: Path, start: Path | None, rounds: int | None, priced: int, seed: int, jobs: int | None) -> None:
    try:
        student = Student.from_weights(load_weights(start)) if start else Student.new(seed)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    jobs, checkpoints = checked_jobs(jobs), []
    for course in (FURTHER_COURSE,) if start else (FIRST_COURSE, FURTHER_COURSE):
        course = course._replace(rounds=rounds or course.rounds, seed=course.seed + seed)
        checkpoints.append(checkpoint := out.with_suffix(f".{course.seed}-{course.rounds}.checkpoint"))
        student.rounds = 0
        student = Student.from_checkpoint(checkpoint) if checkpoint.exists() else student
        take_course(student, course, out, checkpoint, jobs)
    weights = student.weights()
    prune(weights, seed)
    if priced:
        price_calls(weights, seed, priced, jobs)
    elif start:
        weights["caution"] = load_weights(start)["caution"]
    save_weights(out, weights)
    for checkpoint in checkpoints:
        checkpoint.unlink()
    click.echo(f"{out}: weights {weights_hash(weights)}, {out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
