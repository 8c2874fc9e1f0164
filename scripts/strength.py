"""Ranks the bots by duels on paired deals with the seats rotated, and prints a Markdown table.

    python scripts/strength.py [--rival "cmd:python path/to/engine"]

Each margin is the first bot's, a hand, against two of the second, with its 95% range.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import click
from markdown_tables import markdown_table, signed

import analyzer
from analyzer.bots.levels import LEVELS
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.statistics import Estimate

HEADINGS = ("One of", "Against two of", "Rules", "Deals", "Margin", "Bids made", "Theirs")
YARDSTICK = "learned:weights=released"


class Pairing(NamedTuple):
    bot: str
    against: str
    deals: int
    rules: str = "classic"


def pairings(rival: str | None, search: str) -> Iterator[Pairing]:
    yield Pairing("heuristic", "random", 200_000)
    yield Pairing("heuristic", "heuristic:early=no", 100_000)
    yield Pairing("learned", "heuristic", 120_000)
    yield Pairing("learned", YARDSTICK, 600_000)
    yield Pairing("learned", YARDSTICK, 300_000, "classic premiums no")
    for weaker, stronger in pairwise(LEVELS):
        yield Pairing(stronger, weaker, 250 if LEVELS[stronger].kind == "search" else 30_000)
    if rival:
        yield Pairing(search, YARDSTICK, 800)
        yield Pairing("learned", rival, 10_000)
        yield Pairing(search, rival, 800)


def house_pairings(search: str) -> Iterator[Pairing]:
    """`learned` was trained under classic scoring. The same deals show whether it loses more under others."""
    for rules in ("classic", "classic exact 10/10/10", "classic declare 15 reveal 30"):
        yield Pairing(search, "learned", 2000, rules)


def basic_pairings(rival: str | None) -> Iterator[Pairing]:
    yield from (Pairing(bot, "learned", 200_000) for bot in ("basic", "heuristic"))
    yield Pairing("basic", "heuristic", 200_000)
    yield from (Pairing(bot, rival, 3000) for bot in ("basic", "heuristic") if rival)


def duel_row(pairing: Pairing, scale: float, seed: int, jobs: int | None) -> tuple[str, ...]:
    bot, against, deals, rules = pairing
    with progress_bar() as progress:
        duel = analyzer.duel(
            bot,
            against,
            deals=max(round(deals * scale), 2),
            rules=rules,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    margin = signed(Estimate(duel.margin, duel.margin_se), digits=2)
    click.echo(f"{bot} against {against}: {margin} (weights {duel.weights})", err=True)
    rates = (f"{made:.1%}" for made in duel.made)
    return f"`{bot}`", f"`{against}`", f"`{rules}`", f"{duel.deals:,}", margin, *rates


@click.command(help="Duels the bots, and prints a Markdown table.")
@click.option("--rival", help="Another bot to measure against, such as cmd:PROGRAM.")
@click.option("--search", default="search:samples=100", show_default=True)
@click.option("--house", is_flag=True, help="Instead, set search against learned under house scoring.")
@click.option("--basic", is_flag=True, help="Instead, set the basic strategy beside the heuristic.")
@click.option("--only", help="Only the duels whose first bot starts so.")
@click.option(
    "--scale", type=click.FloatRange(min=0), default=1.0, help="Multiplies the deals of every duel."
)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(
    rival: str | None,
    search: str,
    house: bool,
    basic: bool,
    only: str | None,
    scale: float,
    seed: int,
    jobs: int | None,
) -> None:
    listed = house_pairings(search) if house else basic_pairings(rival) if basic else pairings(rival, search)
    chosen = [pairing for pairing in listed if pairing.bot.startswith(only or "")]
    try:
        click.echo(markdown_table(HEADINGS, [duel_row(pairing, scale, seed, jobs) for pairing in chosen]))
    except (analyzer.BadInput, analyzer.Failure) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
