"""Checks the belief sampler against simulated deals, and prints Markdown.

    python scripts/check_sampler.py [agreement] [function] [calibration]

The tests compare it with exact posteriors. These checks need many positions, and so take a few minutes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import click
import numpy as np
from markdown_tables import markdown_table, signed

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.chunks import run_chunks
from analyzer.common.language import verbatim
from analyzer.common.statistics import Z_95, Estimate, clustered_mean, mean_of
from analyzer.engine.dealing import deal_around, deal_batch
from analyzer.engine.rng import draw
from analyzer.game.auction import PASS
from analyzer.game.batch import Batch, Row, made_bids, record_of, twice_margins
from analyzer.game.history import Moment, moments_of
from analyzer.game.record import Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.positions import try_position

Item = TypeVar("Item")
Result = TypeVar("Result")

POSITIONS = verbatim("positions")
CHECKS = ("agreement", "function", "calibration")
SAMPLES, FUNCTION_SAMPLES, CALIBRATION_SAMPLES = 3000, 200, 100
PHASES = {"Tricks 1–3": (0, 1, 2), "Tricks 5–8": (4, 5, 6, 7)}
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


class Answer(NamedTuple):
    made: Estimate
    margin: Estimate
    effective_samples: float
    had_stand_in: bool = False


def each(work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None) -> list[Result]:
    with progress_bar(POSITIONS) as progress:
        chunks = run_chunks(lambda place, _: work(items[place]), len(items), 1, jobs=jobs, progress=progress)
        return list(chunks)


def played_deals(table: Lineup, seed: int, size: int) -> Batch:
    deals = deal_batch(seed, 0, size)
    table.run(deals)
    return deals


def moment_in_trick(row: Row, seat: int, trick: int) -> Moment:
    return [moment for moment in moments_of(record_of(row), seat) if moment.before.stage is Stage.PLAY][trick]


def as_position(moment: Moment, lineup: Lineup, samples: int, seed: int) -> Answer:
    """What the sampler promises for the choice that was really made."""
    view, choice = moment
    trials = try_position(view, lineup, samples, seed, choices=[choice], jobs=1)
    deals, weights = trials.deals[0], trials.weights
    made, margins = made_bids(deals)[:, view.turn], twice_margins(deals)[:, view.turn] / 2
    estimates = (clustered_mean(values * weights, weights) for values in (made, margins))
    return Answer(*estimates, trials.effective_samples, bool(trials.stand_ins))


def as_lay(moment: Moment, lineup: Lineup, seed: int) -> Answer:
    """The same call with no sampler: deals are played from the start, and kept if the earlier calls agree."""
    view, call = moment
    seat = view.turn
    hand, key = view.hands[seat], draw(seed, view.hands[seat])
    deals = deal_around(key, 0, 3 * SAMPLES, hand=hand, seat=seat, trump=view.trump, premiums=True)
    deals["laid"][:, seat], deals["intent"][:, seat] = view.laid[seat], call
    lineup.bid(deals)
    deals = deals[(deals["calls"][:, :seat] == view.calls).all(axis=1)]
    lineup.play(deals)
    return Answer(mean_of(made_bids(deals)[:, seat]), mean_of(twice_margins(deals)[:, seat] / 2), len(deals))


def difference_rows(name: str, pairs: Sequence[tuple[Answer, Answer]]) -> list[tuple]:
    """If two answers differ by chance alone, the spread is about 1 and 95% are within their ranges."""
    rows = []
    for measure, field, scale in (("Made, in percentage points", "made", 100), ("Margin", "margin", 1)):
        first, second = (np.array([getattr(pair[side], field) for pair in pairs]) for side in (0, 1))
        differences, errors = first[:, 0] - second[:, 0], np.hypot(first[:, 1], second[:, 1])
        scores = differences[errors > 0] / errors[errors > 0]
        spread, within = np.sqrt(np.mean(scores**2)), np.mean(np.abs(scores) < Z_95)
        mean = signed(mean_of(differences), 2, scale)
        rows.append((name, measure, len(pairs), mean, f"{spread:.2f}", f"{within:.0%}"))
    return rows


def agreement_rows(lineup: Lineup, seed: int, hands: int, jobs: int | None) -> list[tuple]:
    deals = played_deals(lineup, seed, hands)
    moments = [moments_of(record_of(row), number % SEATS)[1] for number, row in enumerate(deals)]
    pairs = each(lambda at: (as_position(at, lineup, SAMPLES, seed), as_lay(at, lineup, seed)), moments, jobs)
    return difference_rows("A position, less the same lay", pairs)


def function_rows(seed: int, size: int, jobs: int | None) -> list[tuple]:
    usual, deferring = make_lineup("learned"), make_lineup(lambda view: None)
    deals = played_deals(usual, seed, size)
    moments = [moment_in_trick(row, number % SEATS, number % 8) for number, row in enumerate(deals)]

    def both(moment: Moment) -> tuple[Answer, Answer]:
        asked = as_position(moment, deferring, FUNCTION_SAMPLES, seed)
        return asked, as_position(moment, usual, SAMPLES, seed + 1)

    pairs = each(both, moments, jobs)
    stand_ins = sum(asked.had_stand_in for asked, _ in pairs)
    return difference_rows(f"A function that defers, less `learned` (a stand-in in {stand_ins})", pairs)


def calibration(table: Lineup, assumed: Lineup, seed: int, size: int, jobs: int | None) -> str:
    """One position from each deal, so that the errors are those of independent positions."""
    deals = played_deals(table, seed, 40 * size)
    plain, held = deals[deals["premium"] == PASS], deals[deals["premium"] != PASS]
    roles = {
        "No premium": (plain, np.arange(len(plain))),
        "Holder": (held[::2], held["holder"][::2]),
        "Defender": (held[1::2], held["holder"][1::2] + 1 + np.arange(len(held) // 2) % 2),
    }
    promise = partial(as_position, lineup=assumed, samples=CALIBRATION_SAMPLES, seed=seed)
    rows, results = [], []
    for role, (pool, seats) in roles.items():
        for phase, (name, tricks) in enumerate(PHASES.items()):
            numbers = range(phase * size, min((phase + 1) * size, len(pool)))
            cases = [(pool[n], int(seats[n]) % SEATS, tricks[n // 6 % len(tricks)]) for n in numbers]
            answers = each(promise, [moment_in_trick(*case) for case in cases], jobs)
            made = [made_bids(row)[seat] for row, seat, _ in cases]
            results.append(np.array([[answer.made.value for answer in answers], made]))
            rows.append(calibration_row(f"{role}, {name.lower()}", *results[-1]))
    promised, made = np.concatenate(results, axis=1)
    bands = np.digitize(promised, BANDS[1:-1])
    for band in np.unique(bands):
        label = f"All, promised {100 * BANDS[band]:.0f}–{BANDS[band + 1]:.0%}"
        rows.append(calibration_row(label, promised[bands == band], made[bands == band]))
    return markdown_table(("Positions", "Count", "Promised", "Made", "Made less promised"), rows)


def calibration_row(name: str, promised: np.ndarray, made: np.ndarray) -> tuple:
    difference = signed(mean_of(made - promised), scale=100)
    return name, f"{len(made):,}", f"{promised.mean():.1%}", f"{made.mean():.1%}", difference


@click.command(help="Checks the belief sampler against simulated deals, and prints Markdown.")
@click.argument("checks", nargs=-1, type=click.Choice(CHECKS))
@click.option("--hands", type=click.IntRange(min=3), default=120, show_default=True, help="For agreement.")
@click.option(
    "--function-positions", type=click.IntRange(min=3), default=40, show_default=True, help="For function."
)
@click.option(
    "--positions", type=click.IntRange(min=3), default=250, show_default=True, help="A row of calibration."
)
@click.option("--bot", default="learned", show_default=True, help="Plays the deals.")
@click.option("--assumed", help="The bot that the sampler is told of in calibration; by default --bot.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(
    checks: tuple[str, ...],
    hands: int,
    function_positions: int,
    positions: int,
    bot: str,
    assumed: str | None,
    seed: int,
    jobs: int | None,
) -> None:
    checks = checks or CHECKS
    with make_lineup(bot) as table, make_lineup(assumed or bot) as named:
        click.echo(f"`{bot}`, weights {table.weights}, seed {seed}.\n")
        rows = agreement_rows(table, seed, hands, jobs) if "agreement" in checks else []
        rows += function_rows(seed, function_positions, jobs) if "function" in checks else []
        if rows:
            headings = ("Asked", "Figure", "Positions", "Mean difference", "Spread", "Within range")
            click.echo(markdown_table(headings, rows) + "\n")
        if "calibration" in checks:
            click.echo(calibration(table, named, seed, positions, jobs))


if __name__ == "__main__":
    main()
