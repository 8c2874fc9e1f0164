"""`solve`: the trick totals that each seat can force."""

from pathlib import Path

import click

from analyzer.cli.options import INPUT_FILE, command
from analyzer.cli.shared_flags import jobs_option, output_options
from analyzer.publishing.output import Output
from analyzer.text.phrases import Phrase

ABOUT = Phrase(
    "Find the trick totals that each seat can force, with all cards open. FILE holds deal records with every "
    "hand and all bid cards, at any point of the play. For standard input, give - as FILE.",
    "全員のカードが見えているときに、各席が確実に取れるトリック数を求めます。"
    "FILE は、全員の手札とビッドカードがそろったディールの記録です。プレイの途中でもかまいません。"
    "標準入力から読むには - を指定します。",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@jobs_option
@output_options
def solve(file: Path, jobs: int | None, output: Output) -> None:
    from analyzer.publishing.solve import solution_sheet
    from analyzer.studies import solve as study
    from analyzer.terminal.progress import progress_bar

    with progress_bar() as progress:
        solutions = study.solve(file, jobs=jobs, progress=progress)
    output.emit(
        table=lambda: solution_sheet(solutions),
        json=lambda: (solution.to_json() for solution in solutions),
        csv=lambda: study.seat_rows(solutions),
    )
