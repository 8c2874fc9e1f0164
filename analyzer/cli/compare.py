"""`compare`: what changes from one set of rules to another."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.figures import figure_file_flags
from analyzer.cli.flags.options import RULES, command, if_interrupted, option
from analyzer.cli.flags.shared import (
    bot_option,
    deals_option,
    jobs_option,
    match_options,
    no_premiums_option,
    output_options,
    seed_option,
)
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _

if TYPE_CHECKING:
    from analyzer.drawing.options import FigureOptions
    from analyzer.study.comparison.comparison import Comparison

ABOUT = Phrase(
    "Compare two sets of rules on the same deals: the calls, the seats, a game's length, and skill. Each is "
    'classic, revised, a rules file, or a line such as "declare 20". One alone is compared with '
    "classic. For example: compare revised --figure revised.png"
)
RULES_HELP = Phrase("Another way to name a set of rules. It may be given twice.")
STRONGER_HELP = Phrase("The bot whose win rate measures skill.")
WEAKER_HELP = Phrase("Its two opponents in those matches.")
DEALS_HELP = Phrase("How many single deals under each set of rules. The matches scale with it.")
ONE_OR_TWO = Phrase("name one set of rules or two, as in `compare classic revised`. Put a line in quotes")


@command(ABOUT)
@click.argument("named", metavar="[A] B", type=RULES, nargs=-1)
@option("--rules", type=RULES, multiple=True, help=RULES_HELP)
@no_premiums_option
@match_options
@deals_option(100_000, DEALS_HELP)
@bot_option(Phrase("The bot in all three seats."))
@option("--stronger", metavar="NAME", default="learned", show_default=True, help=STRONGER_HELP)
@option("--weaker", metavar="NAME", default="heuristic", show_default=True, help=WEAKER_HELP)
@figure_file_flags
@option("--by-trump", is_flag=True, help=Phrase("Draw the calls by trump, in place of the overview."))
@seed_option()
@jobs_option
@output_options
def compare(
    named: tuple[str, ...],
    rules: tuple[str, ...],
    no_premiums: bool,
    match_flags: dict[str, Any],
    figure: Path | None,
    options: "FigureOptions",
    by_trump: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.comparison.comparison import checked_sides, compare_rules

    if len(named + rules) not in (1, 2):
        raise BadInput(ONE_OR_TWO())
    if by_trump and not figure:
        raise BadInput(_("{flag} changes a figure, so it needs --figure", flag="--by-trump"))
    options.check_unit(rates=True)
    first, second = checked_sides(named + rules, not no_premiums, **match_flags)
    with if_interrupted(_show, output), progress_bar() as progress:
        result = compare_rules(first, second, progress=progress, **settings)
    try:
        _show(result, output)
    finally:  # a pager that quits early must not cost the figure
        if figure:
            from analyzer.drawing.style import save_figure
            from analyzer.study.comparison.figure import comparison_figure, figure_text

            save_figure(comparison_figure(result, figure_text(result), options, by_trump=by_trump), figure)


def _show(result: "Comparison", output: Output) -> None:
    from analyzer.cli.screens.compare import comparison_blocks, comparison_rows

    output.emit(
        table=lambda: comparison_blocks(result), json=result.to_json, csv=lambda: comparison_rows(result)
    )
