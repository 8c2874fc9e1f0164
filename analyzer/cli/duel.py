"""`duel`: which of two bots is the stronger, and by how much."""

from typing import TYPE_CHECKING, Any

import click

from analyzer.bots.names import NAMED_BOTS
from analyzer.cli.destination import Output
from analyzer.cli.flags.options import COUNT, command, if_interrupted, option
from analyzer.cli.flags.shared import deals_option, jobs_option, output_options, rules_options, seed_option
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.study.duel import Duel

ABOUT = Phrase(
    "Measure one bot against another. Each deal is played three times, with A in each seat against two of B. "
    'A bot is one of {bots}, with any settings (search:samples=200), or "cmd:PROGRAM ARGS" for a program '
    "that speaks the engine protocol."
).fill(bots=NAMED_BOTS)
TIMEOUT_HELP = Phrase(
    "Seconds that an outside program may take over an answer: by default 20, and 40 more for its first."
)


@command(ABOUT)
@click.argument("a")
@click.argument("b")
@deals_option(10_000, Phrase("How many deals; each is played three times."))
@rules_options
@option("--timeout", type=COUNT, help=TIMEOUT_HELP)
@seed_option()
@jobs_option
@output_options
def duel(a: str, b: str, output: Output, **settings: Any) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.duel import duel as run_duel

    with if_interrupted(_show, output), progress_bar() as progress:
        result = run_duel(a, b, progress=progress, **settings)
    _show(result, output)


def _show(result: "Duel", output: Output) -> None:
    from analyzer.cli.screens.duel import duel_rows, duel_summary

    output.emit(table=lambda: duel_summary(result), json=result.to_json, csv=lambda: duel_rows(result))
