"""Measures how `learned`'s declares and reveals fare when experts play all three seats.

    python scripts/expert_table.py [--weights FILE]

The bids and calls are always `learned`'s, and only who plays the cards changes, on the same deals. The
figures are stored beside the weights, where the rest of the program reads them, and printed as Markdown.
"""

from typing import NamedTuple

import click
import numpy as np
from markdown_tables import markdown_table, percent, signed
from numpy.typing import NDArray

from analyzer import BadInput, Failure
from analyzer.bots.expert_shift import CallShift, ExpertShift, shift_path, shifted_chance, write_expert_shift
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import weights_path
from analyzer.bots.search_bot import SearchBot
from analyzer.bots.training.pricing import bid_with_intent, call_pairs, played_by, seat_margins
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.arguments import checked_jobs
from analyzer.common.files.writing import check_writable
from analyzer.common.statistics import mean_of, paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.weights import SHIPPED, Weights, load_weights, weights_hash
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import ROW, Batch, made_bids
from analyzer.game.names import CALL_CODES
from analyzer.game.seats import SEATS

DEALT_AT_ONCE, MOST_DEALT = 50_000, 100_000_000
JUST_SHORT = {DECLARE: (-4, 0), REVEAL: (-8, 0)}  # the gain that `learned` expects of a hand just short
LARGEST_SHIFT, BISECTIONS = 8.0, 40


class Outcome(NamedTuple):  # by hand
    made: NDArray[np.bool_]
    margin: NDArray[np.float64]


class Experiment(NamedTuple):
    weights: Weights
    usual: Lineup
    experts: Lineup
    seed: int
    jobs: int

    def outcome(self, lineup: Lineup, deals: Batch, seats: NDArray[np.int64]) -> Outcome:
        with progress_bar() as progress:
            played = played_by(lineup, deals, self.jobs, progress)
        return Outcome(made_bids(played)[np.arange(len(played)), seats], seat_margins(played, seats))

    def deals_with(self, call: int, hands: int) -> Batch:
        """The first deals of the seed in which `learned`'s auction ends in this premium."""
        found = np.zeros(0, ROW)
        for first in range(0, MOST_DEALT, DEALT_AT_ONCE):
            deals = deal_batch(self.seed, first, DEALT_AT_ONCE)
            self.usual.bid(deals)
            found = np.concatenate([found, deals[deals["premium"] == call]], dtype=ROW)
            if len(found) >= hands:
                return found[:hands]
        raise click.ClickException(f"These weights {CALL_CODES[call]} too seldom to be measured.")


def call_shift(chances: NDArray[np.float64], usual: Outcome, expert: Outcome) -> CallShift:
    """`chances` are what `learned` gives each hand at its own table."""
    made_change = paired_difference(expert.made, usual.made)
    margin_change = paired_difference(expert.margin, usual.margin)
    low, high = -LARGEST_SHIFT, LARGEST_SHIFT
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        too_low = np.mean(shifted_chance(chances, middle) - chances) < made_change.value
        low, high = (middle, high) if too_low else (low, middle)
    return CallShift(
        hands=len(chances),
        made=int(usual.made.sum()),
        expert_made=int(expert.made.sum()),
        made_change_se=round(float(made_change.se), 6),
        margin=round(float(usual.margin.mean()), 4),
        expert_margin=round(float(expert.margin.mean()), 4),
        margin_change_se=round(float(margin_change.se), 4),
        log_odds_shift=round(low, 4),
        margin_slope=round(float(margin_change.value / np.mean(chances * (1 - chances))), 4),
    )


def measure(experiment: Experiment, call: int, hands: int, lower_hands: int) -> tuple[CallShift, list[tuple]]:
    """The call's shift, and rows that say what the call gains over the next lower one among experts."""
    weights, usual, experts, seed, _ = experiment
    deals = experiment.deals_with(call, hands)
    seats = deals["holder"].astype(np.int64)
    chances = rate_bids(deals, weights)["chance"][np.arange(hands), seats, call]
    expert = experiment.outcome(experts, deals, seats)
    shift = call_shift(chances, experiment.outcome(usual, deals, seats), expert)
    if not lower_hands:
        return shift, []

    def gain_row(name: str, called: NDArray[np.float64], lower: Batch, seats: NDArray[np.int64]) -> tuple:
        gain = paired_difference(called, experiment.outcome(experts, lower, seats).margin)
        return name, f"{len(called):,}", CALL_CODES[call - 1], signed(gain)

    few = slice(lower_hands)
    own_lower = bid_with_intent(deals[few], seats[few], call - 1, weights)[0]
    short = call_pairs(weights, seed + 1, call, JUST_SHORT[call], lower_hands)
    return shift, [
        gain_row(f"`learned`'s {CALL_CODES[call]}s", expert.margin[few], own_lower, seats[few]),
        gain_row(
            f"Hands up to {-JUST_SHORT[call][0]} points short of a {CALL_CODES[call]}",
            experiment.outcome(experts, short.called, short.seats).margin,
            short.lower,
            short.seats,
        ),
    ]


def shift_table(shift: ExpertShift) -> str:
    rows = [
        (
            name,
            f"{each.hands:,}",
            percent(each.made_rate),
            percent(each.expert_made_rate),
            signed(each.made_change, scale=100),
            signed(each.margin_change),
        )
        for name, each in (("Declare", shift.declare), ("Reveal", shift.reveal))
    ]
    headings = ("Call", "Hands", "Made by `learned`", "Made among experts", "Change", "Change in margin")
    return markdown_table(headings, rows)


def calibration_table(experiment: Experiment, size: int) -> str:
    """The chance that `learned` gives a hand for its first call, against how often the bid is made."""
    deals = deal_batch(experiment.seed, 0, size)
    experiment.usual.run(deals)
    calls = deals["calls"][:, :SEATS]
    rated = rate_bids(deals, experiment.weights)["chance"]
    chances = np.take_along_axis(rated, calls[..., None], axis=2)[..., 0]
    # One hand a deal, so that the errors are those of independent hands.
    one_each = np.arange(len(deals)), np.arange(len(deals)) % SEATS
    chances, made, calls = chances[one_each], made_bids(deals)[one_each], calls[one_each]
    rows = []
    for call, name in enumerate(CALL_CODES):
        for tens in range(11):
            band = (calls == call) & (np.rint(10 * chances) == tens)
            if band.sum() >= 1000:
                label = f"{name.capitalize()}, rated about {10 * tens}%"
                rows.append(
                    (label, f"{band.sum():,}", f"{chances[band].mean():.1%}", percent(mean_of(made[band])))
                )
    return markdown_table(("Hands", "Count", "Rated", "Made"), rows)


@click.command(help="Plays learned's declares and reveals at the expert table, and stores the figures.")
@click.option(
    "--weights",
    "named",
    metavar="FILE",
    default=str(SHIPPED),
    help="The weights to measure, or `released`; by default those that ship with the package.",
)
@click.option("--declares", type=click.IntRange(min=10), default=10_000, show_default=True)
@click.option("--reveals", type=click.IntRange(min=10), default=3000, show_default=True)
@click.option(
    "--lower-calls",
    type=click.IntRange(min=0),
    default=0,
    help="Also play this many hands of each call, and of those just short of it, with the next lower call.",
)
@click.option(
    "--calibration",
    type=click.IntRange(min=0),
    default=0,
    help="Also check learned's own chances of making on this many deals.",
)
@click.option("--samples", type=click.IntRange(min=1), default=100, show_default=True, help="Of search.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(
    named: str,
    declares: int,
    reveals: int,
    lower_calls: int,
    calibration: int,
    samples: int,
    seed: int,
    jobs: int | None,
) -> None:
    try:
        path = weights_path(named)
        weights = load_weights(path)
        check_writable(shift_path(path))
    except (BadInput, Failure) as error:
        raise click.ClickException(str(error)) from None
    expert = SearchBot(f"search:samples={samples}", weights, samples)
    usual = make_lineup([f"learned:weights={path}"])
    experiment = Experiment(weights, usual, make_lineup(expert), seed, checked_jobs(jobs))
    declare, declare_gains = measure(experiment, DECLARE, declares, lower_calls)
    reveal, reveal_gains = measure(experiment, REVEAL, reveals, lower_calls)
    shift = ExpertShift(weights_hash(weights), expert.name, seed, declare, reveal)
    write_expert_shift(shift_path(path), shift)
    click.echo(f"Weights {shift.weights}, seed {seed}, expert `{shift.expert}`.\n\n{shift_table(shift)}\n")
    if lower_calls:
        headings = ("At the expert table", "Hands", "Compared with", "Gain in margin")
        click.echo(markdown_table(headings, declare_gains + reveal_gains) + "\n")
    if calibration:
        click.echo(calibration_table(experiment, calibration) + "\n")
    click.echo(f"Stored in {shift_path(path)}.", err=True)


if __name__ == "__main__":
    main()
