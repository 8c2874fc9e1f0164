"""Measures what `search` gains by its closest declares, at tables with none, one and two weaker opponents.

    python scripts/check_search_calls.py

Hands near the line are sorted by the strongest table at which `search` declares them. Each is played as a
declare and as a pass, with the bid cards that `search` lays for each. `learned` bids for the other two seats.
"""

from dataclasses import replace

import click
import numpy as np
from markdown_tables import markdown_table, signed
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.bots.search_bot import SearchBot
from analyzer.bots.training.pricing import bid_with_intent, played_by, seat_margins
from analyzer.common.arguments import checked_jobs
from analyzer.common.statistics import mean_of
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.weights import load_weights
from analyzer.game.auction import ANY_CALL, DECLARE, PASS
from analyzer.game.batch import Batch, Row, record_of
from analyzer.game.seats import SEATS

NEAR = (-16, 8)  # the gain that `learned` expects of the declares that are tried
GROUPS = ("Declared at every table", "Declared with one weaker opponent or two", "Declared only with two")
TABLES = ("Two equals", "One equal and `learned`", "Two of `learned`")


def choice_of(bot: SearchBot, row: Row, seat: int, weaker: int, intent: int = ANY_CALL) -> tuple[int, int]:
    """Return the bot's bid cards, and its call after the passes of the earlier seats."""
    view = replace(record_of(row, played=False), laid=(0, 0, 0), calls=()).seen_by(seat)
    laid = bot.choose(view, row["rng_key"], intent, weaker)
    view = replace(view.after(laid), calls=(PASS,) * seat)
    return laid, bot.choose(view, row["rng_key"], weaker_opponents=weaker) if intent == ANY_CALL else intent


def gains(
    bot: SearchBot, pairs: Batch, seats: NDArray[np.int64], weaker: int, jobs: int
) -> NDArray[np.float64]:
    """Return each declare's gain over its pass. One weaker opponent sits on each side in turn."""
    found, learned = np.zeros(len(seats)), make_bot(DEFAULT_BOT)
    for seat, side in np.ndindex(SEATS, 2):
        others = [other for other in range(SEATS) if other != seat][:: 1 - 2 * side]
        lineup = Lineup(tuple(learned if each in others[:weaker] else bot for each in range(SEATS)))
        rows = np.flatnonzero((seats == seat) & (np.arange(len(seats)) // SEATS % 2 == side))
        declared, passed = (
            seat_margins(played_by(lineup, deals[rows], jobs), seats[rows]) for deals in pairs
        )
        found[rows] = declared - passed
    return found


@click.command(help="Plays the closest declares of search both ways, at three tables.")
@click.option("--deals", type=click.IntRange(min=1000), default=60_000, show_default=True)
@click.option("--hands", type=click.IntRange(min=10), default=2000, show_default=True, help="A group.")
@click.option("--samples", type=click.IntRange(min=1), default=100, show_default=True, help="Of search.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(deals: int, hands: int, samples: int, seed: int, jobs: int | None) -> None:
    weights, usual = load_weights(), Lineup((make_bot(DEFAULT_BOT),) * SEATS)
    bot, dealt = SearchBot(f"search:samples={samples}", weights, samples), deal_batch(seed, 0, deals)
    all_seats = np.arange(deals) % SEATS
    usual.bid(dealt)
    _, calls, declared = bid_with_intent(dealt, all_seats, DECLARE, weights)
    expected = declared - bid_with_intent(dealt, all_seats, PASS, weights)[2]
    groups: list[list[tuple[int, int]]] = [[] for _ in GROUPS]  # each hand's deal and bid cards
    for deal in np.flatnonzero((calls == DECLARE) & (NEAR[0] <= expected) & (expected < NEAR[1])).tolist():
        for weaker, group in enumerate(groups):
            laid, call = choice_of(bot, dealt[deal], deal % SEATS, weaker)
            if call == DECLARE:
                group.append((deal, laid))
                break
    rows = []
    for name, group in zip(GROUPS, groups, strict=True):
        places, lays = map(np.array, zip(*group[:hands], strict=True))
        seats, pairs = all_seats[places], np.stack([dealt[places]] * 2, dtype=dealt.dtype)
        passes = [choice_of(bot, dealt[deal], deal % SEATS, 0, PASS)[0] for deal in places.tolist()]
        for batch, laid, intent in zip(pairs, (lays, passes), (DECLARE, PASS), strict=True):
            own = np.arange(len(batch)), seats
            batch["laid"][own], batch["intent"][own] = laid, intent
            usual.bid(batch)
        figures = [
            signed(mean_of(gains(bot, pairs, seats, weaker, checked_jobs(jobs))))
            for weaker in range(len(TABLES))
        ]
        rows.append((name, f"{len(group) / deals:.1%}", f"{len(places):,}", *figures))
    click.echo(f"`{bot.name}`, weights {bot.weights}, seed {seed}. A declare's gain in margin over a pass:\n")
    click.echo(markdown_table(("Hands near the line", "Of all hands", "Played", *TABLES), rows))


if __name__ == "__main__":
    main()
