"""`solve`: the trick totals that each seat can force."""

from pathlib import Path

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.options import INPUT_FILE, command
from analyzer.cli.flags.shared import jobs_option, output_options
from analyzer.common.language import Phrase

ABOUT = Phrase(
    "Find the trick totals that each seat can force, with all cards open. FILE holds deal records with every "
    "hand and all bid cards, at any point of the play. For standard input, give - as FILE."
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@jobs_option
@output_options
def solve(file: Path, jobs: int | None, output: Output) -> None:
    from analyzer.cli.screens.solve import solution_sheet
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.solve import seat_rows, solve_file

    with progress_bar() as progress:
        solutions = solve_file(file, jobs=jobs, progress=progress)
    output.emit(
        table=lambda: solution_sheet(solutions),
        json=lambda: (solution.to_json() for solution in solutions),
        csv=lambda: seat_rows(solutions),
    )
