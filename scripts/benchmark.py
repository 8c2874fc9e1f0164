"""Measures deals a second for each bot, beside OpenSpiel's random play of Oh Hell, as a Markdown table.

    pip install -e ".[benchmark]"
    python scripts/benchmark.py

Each round times every player in turn, and a ratio is the median of the rounds' own ratios, so a machine
whose speed drifts treats all alike. One thread is timed by the processor's clock, and two by the wall's.
Compiling and starting up are left out on both sides.

OpenSpiel plays the nearest game it has (three players, nine tricks, exact bids), and stays in C++ for a
whole deal. It cannot share Python's lock between threads, so its two threads are two processes.
"""

import platform
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from importlib.util import find_spec
from multiprocessing import get_context
from statistics import median
from typing import Any, NamedTuple, TypeAlias

import click
from markdown_tables import markdown_table

import analyzer

PEER = "OpenSpiel, random"
PEER_GAME = "oh_hell(players=3,num_suits=4,num_cards_per_suit=10,num_tricks_fixed=9)"
BOTS = ("random", "heuristic", "basic", "learned")
THREADS = 2
HEADINGS = ("Player", "Deals a second", "Times OpenSpiel", "Range", "On two threads", "Times one thread")

Player: TypeAlias = Callable[[int, int], object]  # plays so many deals on so many threads


class Timing(NamedTuple):  # in deals a second
    one_thread: float
    one_by_wall: float
    two_threads: float


@cache
def peer_table() -> tuple[Any, list[Any]]:
    import pyspiel

    game = pyspiel.load_game(PEER_GAME)
    return game, [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]


def peer_deals(deals: int) -> None:
    from pyspiel import evaluate_bots

    game, bots = peer_table()
    new_state = game.new_initial_state
    for seed in range(deals):
        evaluate_bots(new_state(), bots, seed)


def play_peer(processes: Executor, deals: int, threads: int) -> None:
    if threads == 1:
        peer_deals(deals)
    else:
        list(processes.map(peer_deals, [deals // threads] * threads))


def play_bot(bot: str, deals: int, threads: int) -> None:
    analyzer.simulate(deals, bot=bot, seed=1, jobs=threads)


def rates(player: Player, deals: int, threads: int) -> tuple[float, float]:
    """Return the deals a second by the processor's clock, and by the wall's."""
    processor, wall = time.process_time(), time.perf_counter()
    player(deals, threads)
    processor, wall = time.process_time() - processor, time.perf_counter() - wall
    return deals / (processor or wall), deals / wall  # the processor's clock ticks slowly on Windows


def deals_lasting(seconds: float, player: Player) -> int:
    """Return how many deals take the player about this long. This also warms it up."""
    deals = THREADS
    player(deals, 1)
    player(deals, THREADS)
    while (rate := rates(player, deals, 1)[0]) * seconds > 4 * deals:
        deals *= 4
    return max(round(rate * seconds), 1)


def timing(player: Player, deals: int) -> Timing:
    return Timing(*rates(player, deals, 1), two_threads=rates(player, THREADS * deals, THREADS)[1])


def table_row(name: str, timings: list[Timing], peer: list[Timing]) -> tuple[str, ...]:
    ratios = [ours.one_thread / theirs.one_thread for ours, theirs in zip(timings, peer, strict=True)]
    return (
        name if name == PEER else f"`{name}`",
        rate_text(median(each.one_thread for each in timings)),
        f"{median(ratios):.3g}",
        "" if name == PEER else f"{min(ratios):.3g} to {max(ratios):.3g}",
        rate_text(median(each.two_threads for each in timings)),
        f"{median(each.two_threads / each.one_by_wall for each in timings):.2f}",
    )


def rate_text(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.10g}"


def markdown(timings: dict[str, list[Timing]]) -> str:
    rows = [table_row(name, each, timings[PEER]) for name, each in timings.items()]
    return markdown_table(HEADINGS, rows)


@click.command(help="Times the bots beside OpenSpiel, and prints a Markdown table.")
@click.option("--bot", "bots", multiple=True, default=BOTS, show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=7, show_default=True)
@click.option(
    "--seconds", type=click.FloatRange(min=0.05), default=1.0, show_default=True, help="Of each timing."
)
def main(bots: tuple[str, ...], rounds: int, seconds: float) -> None:
    if find_spec("pyspiel") is None:
        raise click.ClickException('OpenSpiel is missing. Install it with: pip install -e ".[benchmark]"')
    with ProcessPoolExecutor(THREADS, get_context("spawn")) as processes:
        players: dict[str, Player] = {PEER: partial(play_peer, processes)}
        players |= {bot: partial(play_bot, bot) for bot in bots}
        try:
            deals = {name: deals_lasting(seconds, player) for name, player in players.items()}
        except analyzer.BadInput as error:
            raise click.UsageError(str(error)) from None
        timings: dict[str, list[Timing]] = {name: [] for name in players}
        for _ in range(rounds):
            for name, player in players.items():
                timings[name].append(timing(player, deals[name]))
    click.echo(markdown(timings))
    click.echo(
        f"\nMedians of {rounds} rounds of {seconds:g} s on {platform.system()} {platform.machine()}, "
        f"with Python {platform.python_version()}, Numba {version('numba')} "
        f"and OpenSpiel {version('open-spiel')}."
    )


if __name__ == "__main__":
    main()
