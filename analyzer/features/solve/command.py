"""`solve`: the trick totals that each seat can force."""

from pathlib import Path

import click

from analyzer.common.language import Phrase
from analyzer.output.commands.options import INPUT_FILE, command
from analyzer.output.commands.shared_flags import jobs_option, output_options
from analyzer.output.destination import Output

ABOUT = Phrase(
    "Find the trick totals that each seat can force, with all cards open. FILE holds deal records with every "
    "hand and all bid cards, at any point of the play. For standard input, give - as FILE.",
    "全員のカードが見えているときに、各席が確実に取れるトリック数を求めます。"
    "FILE は、全員の手札とビッドカードがそろったラウンドの記録です。プレイの途中でもかまいません。"
    "標準入力から読むには - を指定します。",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@jobs_option
@output_options
def solve(file: Path, jobs: int | None, output: Output) -> None:
    from analyzer.features.solve.screen import solution_sheet
    from analyzer.features.solve.solve import seat_rows, solve_file
    from analyzer.output.progress import progress_bar

    with progress_bar() as progress:
        solutions = solve_file(file, jobs=jobs, progress=progress)
    output.emit(
        table=lambda: solution_sheet(solutions),
        json=lambda: (solution.to_json() for solution in solutions),
        csv=lambda: seat_rows(solutions),
    )
