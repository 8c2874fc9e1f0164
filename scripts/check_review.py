"""Checks `review` and `play`, and prints the results as Markdown.

python scripts/check_review.py [--deals N] [--samples N] [--positions N] [--seeds N] [--timed N]
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import click
from markdown_tables import markdown_table, signed

from analyzer.analysis.duel import duel
from analyzer.analysis.ranking.choices import has_no_choice
from analyzer.analysis.ranking.grading import FAULTS, Grade, review_choice, review_deal
from analyzer.analysis.ranking.ranker import DEFAULT_SAMPLES, Ranker
from analyzer.analysis.ranking.warm_up import warm_up
from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.common.arguments import usable_cores
from analyzer.common.statistics import Estimate, mean_of, paired_difference, wilson
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.weights import load_weights, weights_hash
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.history import moments_of
from analyzer.game.names import PREMIUM_CODES
from analyzer.game.record import Record
from analyzer.game.seats import SEATS

BOTS = [level.bot for level in LEVELS.values()]  # weakest first
EXPERT = LEVELS["expert"].bot
REFERENCE_EFFORT = 8  # times the review's samples
DUEL_DEALS = 20_000
LOSS_HEADINGS = ("Bot", "Loss a deal", "Less than the bot above by", "Margin against `learned` (deals)")
TIME_HEADINGS = (
    "Premium held",
    "Review, mean",
    "Review, slowest",
    "Review, mean CPU",
    "Slowest expert move, CPU",
)


def played(bot: str, seed: int, number: int, premium: int | None = None) -> tuple[Record, int]:
    """A deal with the bot in one seat against two of `learned`, and that seat."""
    batch, seat = deal_batch(seed, number, 1), number % SEATS
    if premium is not None:
        force_calls(batch, number // SEATS % SEATS, premium)
    make_lineup([bot if each == seat else DEFAULT_BOT for each in range(SEATS)]).run(batch)
    return replace(record_of(batch[0]), force=None), seat


def loss_table(deals: int, samples: int, seed: int, search_duel: int) -> Iterator[str]:
    yield f"Each bot played the same {deals} deals against two of `learned`, at {samples} samples.\n"
    ranker, above, rows = Ranker(samples=samples, seed=seed), None, []
    for bot in BOTS:
        reviews = (review_deal(ranker, *played(bot, seed, number)) for number in range(deals))
        losses = [sum(verdict.loss.value for verdict in verdicts) for verdicts in reviews]
        step = signed(paired_difference(above, losses), 2) if above else ""
        margin = duel_margin(bot, search_duel if bot == EXPERT else DUEL_DEALS, seed)
        rows.append((f"`{bot}`", signed(mean_of(losses), 2).removeprefix("+"), step, margin))
        above = losses
    yield markdown_table(LOSS_HEADINGS, rows)


def duel_margin(bot: str, deals: int, seed: int) -> str:
    if deals < 2:
        return "not run"
    result = duel(bot, DEFAULT_BOT, deals=deals, seed=seed)
    return f"{signed(Estimate(result.margin, result.margin_se), 2)} ({deals:,})"


def free_views(seed: int) -> Iterator[Record]:
    for number in count():
        record, seat = played(DEFAULT_BOT, seed, number)
        views = (before.seen_by(seat) for before, _ in moments_of(record, seat))
        yield from (view for view in views if not has_no_choice(view))


def false_alarms(positions: int, seeds: int, samples: int, seed: int) -> Iterator[str]:
    """The rate errs on the high side: where the longer look is wrong, a true fault counts as an alarm."""
    reference, grades = Ranker(samples=REFERENCE_EFFORT * samples, seed=seed + seeds), []
    for view in islice(free_views(seed), positions):
        best = reference.rank(view).best.choice
        rankers = (Ranker(samples=samples, seed=seed + offset) for offset in range(seeds))
        grades += [review_choice(ranker, view, getattr(best, "laid", best)).grade for ranker in rankers]
    alarms = sum(grade in FAULTS for grade in grades)
    yield (
        f"In {positions} positions with a real choice, the best at {reference.samples:,} samples was "
        f"reviewed with {seeds} other seeds at {samples:,} (the default is {DEFAULT_SAMPLES:,}). Another "
        f"choice was preferred in {grades.count(Grade.GOOD) + alarms} of the {len(grades)} verdicts, and "
        f"{alarms} were an inaccuracy or worse: at most {wilson(alarms, len(grades))[1]:.2%} by the 95% "
        "interval, taking them as independent."
    )


def time_table(deals: int, seed: int) -> Iterator[str]:
    yield f"Seconds at the default settings with {usable_cores()} cores, over {deals} deals of each kind.\n"
    expert, rows = make_bot(EXPERT), []
    for premium in (PASS, DECLARE, REVEAL):
        walls, cpus, moves = [], [], []
        for number in range(deals):
            record, seat = played("heuristic", seed, number, premium)
            wall, cpu = time.perf_counter(), time.process_time()
            list(review_deal(Ranker(), record, seat))
            walls.append(time.perf_counter() - wall)
            cpus.append(time.process_time() - cpu)
            for before, _ in moments_of(record, seat):
                cpu = time.process_time()
                expert.choose(before.seen_by(seat), seed)
                moves.append(time.process_time() - cpu)
        figures = (sum(walls) / deals, max(walls), sum(cpus) / deals, max(moves))
        rows.append((PREMIUM_CODES[premium], *(f"{figure:.2f}" for figure in figures)))
    yield markdown_table(TIME_HEADINGS, rows)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--deals", type=click.IntRange(2), default=42, help="Deals reviewed for each bot.")
@click.option("--samples", type=click.IntRange(100), default=300, help="For losses and false alarms.")
@click.option("--search-duel", type=click.IntRange(0), default=0, help="Deals of the slow duel of search.")
@click.option("--positions", type=click.IntRange(1), default=120, help="Positions tried for false alarms.")
@click.option("--seeds", type=click.IntRange(1), default=6, help="Reviews of each of those positions.")
@click.option("--timed", type=click.IntRange(1), default=2, help="Deals timed for each kind of premium.")
@click.option("--seed", type=click.IntRange(0), default=1)
def main(
    deals: int, samples: int, search_duel: int, positions: int, seeds: int, timed: int, seed: int
) -> None:
    warm_up(LEVELS)
    print(f"Weights {weights_hash(load_weights())}, seed {seed}; ± is one standard error.")
    sections = {
        "Loss a deal": loss_table(deals, samples, seed, search_duel),
        "False alarms": false_alarms(positions, seeds, samples, seed),
        "Time": time_table(timed, seed),
    }
    for title, lines in sections.items():
        began = time.process_time()
        print(f"\n### {title}\n", *lines, sep="\n", flush=True)
        click.echo(f"({time.process_time() - began:.0f} CPU seconds)", err=True)


if __name__ == "__main__":
    main()
