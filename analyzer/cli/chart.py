"""`chart`: a writer's own question."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.figures import figure_file_flags
from analyzer.cli.flags.options import command, if_interrupted, option
from analyzer.cli.flags.shared import (
    bot_option,
    cards_option,
    deals_option,
    jobs_option,
    output_options,
    rules_options,
    seed_option,
    takeover_options,
)
from analyzer.common.console import note
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.drawing.options import FigureOptions
    from analyzer.study.chart.chart import Chart

ABOUT = Phrase(
    "Ask your own question, and get a table and a figure. Put the condition in quotes, and begin it with "
    'dealt: for the twelve cards dealt or kept: for the nine kept. For example: chart "kept: '
    'four trumps and a void" --by bid --measure forced-declare-made --figure void.png'
)
BY_HELP = Phrase(
    "One thing to group by, or two with a comma: bid (the default), trump, seat, trumps, voids, aces, shape, "
    "lead, or anything else that a condition can count. none gives one figure for all the hands."
)
MEASURE_HELP = Phrase(
    "What to measure; name several to compare them. Ordinary bids: made (the default), over, under. Means: "
    "margin, points, tricks, mean-bid. Share of hands: share. The bots' own calls: declare-rate, "
    "declare-made, declare-gain-chosen. If every hand makes the call: forced-pass-made, forced-declare-made, "
    "declare-gain-all. The same with reveal, and reveal-over-declare. Defence: defeated."
)
RULE_HELP = Phrase(
    'Try your own way to lay or to play against the best other way, on the same hands: "kept: '
    'a void", "♣♦♦", "leads a trump" or "plays a winner".'
)


@command(ABOUT)
@click.argument("condition", nargs=-1)
@option("--by", metavar="THING", multiple=True, help=BY_HELP)
@option("--measure", metavar="NAME", multiple=True, help=MEASURE_HELP)
@option(
    "--compare",
    metavar="CONDITION",
    multiple=True,
    help=Phrase("Another condition to show beside the first. It may be given several times."),
)
@option("--rule", metavar="CONDITION", help=RULE_HELP)
@option("--versus", metavar="CONDITION", help=Phrase("A second rule, to try the first against."))
@option(
    "--trick",
    type=int,
    metavar="N",
    help=Phrase("The trick, from 1 to 9, at which a rule about a card is tried. By default it is the first."),
)
@option(
    "--without-hopeless",
    is_flag=True,
    help=Phrase("Leave out hands that have no hope of their bid, and say how many."),
)
@cards_option
@figure_file_flags
@deals_option(300_000, Phrase("How many deals to look through. A rare condition needs more."))
@bot_option()
@takeover_options
@rules_options
@seed_option()
@jobs_option
@output_options
def chart(
    condition: tuple[str, ...],
    by: tuple[str, ...],
    measure: tuple[str, ...],
    compare: tuple[str, ...],
    figure: Path | None,
    options: "FigureOptions",
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.chart.chart import answer_questions, draw
    from analyzer.study.chart.question import check_figure, parse_questions

    asked = {name: settings.pop(name) for name in ("cards", "rule", "versus", "trick", "without_hopeless")}
    questions = parse_questions([" ".join(condition), *compare], by or ["bid"], measure, **asked)
    if figure:
        check_figure(questions, options)
    with if_interrupted(_show, output), progress_bar() as progress:
        result = answer_questions(questions, progress=progress, **settings)
    try:
        _show(result, output)
    finally:  # a pager that quits early must not cost the figure
        if figure:
            from analyzer.drawing.style import save_figure

            save_figure(draw(result, options), figure)


def _show(result: "Chart", output: Output) -> None:
    from analyzer.cli.screens.chart import chart_blocks, chart_warnings

    if output.format != "table" or output.path:
        note("\n".join(chart_warnings(result._answers)))
    output.emit(
        table=lambda: chart_blocks(result._answers),
        json=result.to_json,
        csv=lambda: result.rows,
        columns=result.columns,
    )
