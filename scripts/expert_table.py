"""Do `learned`'s rates and calls hold among better players? Prints Markdown tables, with standard errors.

    python scripts/expert_table.py

Bids and calls are always `learned`'s. Only who plays the cards changes, on the same deals.
"""

from functools import partial
from typing import NamedTuple

import click
import numpy as np
from markdown_tables import markdown_table, percent, signed
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.common.arguments import checked_jobs
from analyzer.common.statistics import mean_of, paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.weights import Weights, load_weights, weights_hash
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, made_bids
from analyzer.game.names import CALL_CODES
from analyzer.game.seats import SEATS
from analyzer.output.progress import progress_bar
from analyzer.training.pricing import CallPairs, call_pairs, meaning, played_by, seat_margins

JUST_SHORT = {DECLARE: (-4, 0), REVEAL: (-8, 0)}  # the gain that `learned` expects of such a hand
DEFENDERS_SHARE, JUST_SHORT_SHARE = 0.3, 0.6  # of the hands, for the figures that need less precision
USUAL_DEALS = 1_000_000


class Outcome(NamedTuple):  # by hand
    made: NDArray[np.bool_]
    margin: NDArray[np.float64]


def outcome(lineup: Lineup, deals: Batch, seats: NDArray[np.int64], jobs: int) -> Outcome:
    with progress_bar() as progress:
        played = played_by(lineup, deals, jobs, progress)
    return Outcome(made_bids(played)[np.arange(len(played)), seats], seat_margins(played, seats))


def own_calls(deals: Batch, call: int, hands: int, weights: Weights) -> CallPairs:
    called = deals[deals["premium"] == call][:hands]
    seats = called["holder"].astype(np.int64)
    return CallPairs(seats, called, meaning(called, seats, call - 1, weights)[0])


def call_tables(call: int, deals: Batch, hands: int, search: str, seed: int, jobs: int) -> str:
    weights, experts = load_weights(), make_lineup(search)
    own = own_calls(deals, call, hands, weights)
    play = partial(outcome, jobs=jobs)
    usual, expert = (play(lineup, own.called, own.seats) for lineup in (make_lineup("learned"), experts))
    few = round(DEFENDERS_SHARE * hands)
    tables = {
        "`learned` in every seat": usual,
        f"The expert table: `{search}` in every seat": expert,
        "`heuristic` defends": play(make_lineup("learned", defenders="heuristic"), own.called, own.seats),
        f"`{search}` defends": play(
            make_lineup("learned", defenders=search), own.called[:few], own.seats[:few]
        ),
    }
    rates = [
        (
            name,
            f"{len(made):,}",
            percent(mean_of(made)),
            signed(paired_difference(made, usual.made[: len(made)]), scale=100)
            if made is not usual.made
            else "",
            signed(mean_of(margin)),
        )
        for name, (made, margin) in tables.items()
    ]
    short = call_pairs(weights, seed + 1, call, JUST_SHORT[call], round(JUST_SHORT_SHARE * hands))
    margins = {
        f"Its own {CALL_CODES[call]}s": (expert.margin, own),
        f"Hands up to {-JUST_SHORT[call][0]} points short": (
            play(experts, short.called, short.seats).margin,
            short,
        ),
    }
    gains = [
        (name, f"{len(called):,}", signed(paired_difference(called, play(experts, lower, seats).margin)))
        for name, (called, (seats, _, lower)) in margins.items()
    ]
    return "\n\n".join(
        (
            markdown_table(
                (f"Who plays its {CALL_CODES[call]}s", "Hands", "Made", "Change", "Margin"), rates
            ),
            markdown_table(("At the expert table", "Hands", f"Gain over a {CALL_CODES[call - 1]}"), gains),
        )
    )


def calibration_table(deals: Batch) -> str:
    """Each hand as rated for the first call that it made."""
    calls = deals["calls"][:, :SEATS]
    chances = np.take_along_axis(rate_bids(deals, load_weights())["chance"], calls[..., None], axis=2)[..., 0]
    # One hand a deal, so that the errors are those of independent hands.
    one_each = np.arange(len(deals)), np.arange(len(deals)) % SEATS
    chances, made, calls = chances[one_each], made_bids(deals)[one_each], calls[one_each]
    rows = []
    for name, kind in (("Pass", calls == PASS), ("Declare or reveal", calls != PASS)):
        for tens in range(1, 10):
            band = kind & (np.rint(10 * chances) == tens)
            if band.sum() >= 1000:
                label = f"{name}, rated about {tens}0%"
                rows.append(
                    (label, f"{band.sum():,}", f"{chances[band].mean():.1%}", percent(mean_of(made[band])))
                )
    return markdown_table(("Hands", "Count", "Rated", "Made"), rows)


@click.command(help="Plays learned's declares and reveals out at other tables, and prints Markdown.")
@click.option("--declares", type=click.IntRange(min=10), default=1500, show_default=True)
@click.option("--reveals", type=click.IntRange(min=10), default=600, show_default=True)
@click.option("--search", default="search:samples=100", show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(declares: int, reveals: int, search: str, seed: int, jobs: int | None) -> None:
    deals = deal_batch(seed, 0, USUAL_DEALS)
    make_lineup("learned").run(deals)
    click.echo(f"Weights {weights_hash(load_weights())}, seed {seed}.\n\n{calibration_table(deals)}\n")
    for call, hands in ((DECLARE, declares), (REVEAL, reveals)):
        click.echo(call_tables(call, deals, hands, search, seed, checked_jobs(jobs)) + "\n")


if __name__ == "__main__":
    main()
