"""Measures the two exact searches behind advice on cards.

    python scripts/check_exact_search.py

First, how often the search for a certain bid ends with an answer. Then whom experts bear out in a reveal,
where the solver and a rollout by `learned` disagree on it.
"""

from collections import Counter
from dataclasses import replace

import click
import numpy as np
from markdown_tables import markdown_table, percent

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.bots.training.pricing import played_by
from analyzer.common.arguments import checked_jobs
from analyzer.common.statistics import Estimate, clustered_mean
from analyzer.engine.certainty import Prover
from analyzer.engine.dealing import deal_batch
from analyzer.engine.slips import forced_bids
from analyzer.engine.solver import new_transposition_table
from analyzer.game.auction import REVEAL
from analyzer.game.batch import Batch, made_bids, record_of
from analyzer.game.cards import bid_of
from analyzer.game.seats import SEATS

TRICK_GROUPS = {"1–2": range(0, 6), "3–5": range(6, 15), "6–8": range(15, 24)}  # by cards played
DEALS_A_REVEAL = 100
SOLVED_AFTER = (1, 4, 7, 10)  # cards


def certainty_table(deals: Batch) -> str:
    rows = []
    for name, places in TRICK_GROUPS.items():
        answers = Counter[bool | None]()
        for number, record in enumerate(map(record_of, deals)):
            position = replace(record, play=record.play[: places[number % len(places)]])
            seat = position.turn
            prover, bid = Prover(position.seen_by(seat), seat), bid_of(record.laid[seat])
            answers.update(prover.can_ensure(1 << bid, card) for card in position.legal_choices())
        rows.append((name, *(f"{answers[each]:,}" for each in (True, False, None))))
    return markdown_table(("Cards in tricks", "Certain", "Not certain", "Gave up"), rows)


def reveal_line(reveals: Batch) -> str:
    """`reveals` were played by experts."""
    holders = np.arange(len(reveals)), reveals["holder"]
    disputed, borne_out = np.zeros((2, len(reveals)))
    for played in SOLVED_AFTER:
        rollouts = reveals.copy()
        make_lineup(DEFAULT_BOT).play(rollouts, played)
        forced = np.array(
            [forced_bids(row[None], played, row["holder"], new_transposition_table())[0] for row in reveals]
        )
        differs = forced != made_bids(rollouts)[holders]
        disputed += differs
        borne_out += differs & (forced == made_bids(reveals)[holders])
    return (
        f"In {len(reveals):,} reveals, the solver and the rollout disagreed in {disputed.sum():.0f} of "
        f"{len(SOLVED_AFTER) * len(reveals):,} positions. The experts ended as the solver said in "
        f"{percent(Estimate(*clustered_mean(borne_out, disputed)))}."
    )


@click.command(help="Measures the search for certain bids, and the solver's say in reveals.")
@click.option("--deals", type=click.IntRange(min=SEATS), default=2000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(deals: int, seed: int, jobs: int | None) -> None:
    batch = deal_batch(seed, 0, deals * DEALS_A_REVEAL)
    make_lineup(DEFAULT_BOT).run(batch)
    reveals = batch[batch["premium"] == REVEAL][:deals]
    click.echo(certainty_table(batch[:deals]) + "\n")
    click.echo(reveal_line(played_by(make_lineup("search:samples=100"), reveals, checked_jobs(jobs))))


if __name__ == "__main__":
    main()
