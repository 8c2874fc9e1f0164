"""`examples`: real hands that fit a condition."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.figures import figure_flags
from analyzer.cli.flags.options import COUNT, OUTPUT_FILE, command, if_interrupted, option
from analyzer.cli.flags.shared import (
    bot_option,
    cards_option,
    deals_option,
    jobs_option,
    output_options,
    rules_options,
    seed_option,
)
from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import flag_of

if TYPE_CHECKING:
    from analyzer.drawing.options import FigureOptions
    from analyzer.game.rules import Rules
    from analyzer.study.examples.examples import ExampleSearch

DEFAULT_COUNT, MOST_EXAMPLES, MOST_DRAWN = 5, 10_000, 100

ABOUT = Phrase(
    "Find real hands that fit a condition, as text, records or drawings. The condition is written as for "
    'chart. For example: examples "dealt: 5 trumps and declared" --figure hand.png'
)
FIGURE_HELP = Phrase(
    "Also draw each hand in this .png or .svg file. Several are numbered: hand-1.png, hand-2.png."
)
QUIZ_HELP = Phrase(
    "Draw a problem and its answer, as hand-problem.png and hand-answer.png. "
    "The answer is checked with advise."
)


@command(ABOUT)
@click.argument("condition", nargs=-1)
@option("--count", type=COUNT, help=Phrase("How many hands: by default 5, or 1 with --figure."))
@cards_option
@option("--figure", type=OUTPUT_FILE, help=FIGURE_HELP)
@option("--whole-deal", is_flag=True, help=Phrase("Draw all three hands of the deal."))
@option("--quiz", is_flag=True, help=QUIZ_HELP)
@figure_flags
@deals_option(1_000_000, Phrase("The most deals to look through. A rare condition needs more."))
@bot_option()
@rules_options
@seed_option()
@jobs_option
@output_options
def examples(
    condition: tuple[str, ...],
    count: int | None,
    cards: str | None,
    figure: Path | None,
    whole_deal: bool,
    quiz: bool,
    options: "FigureOptions",
    deals: int,
    bot: str,
    rules: "Rules",
    seed: int | None,
    jobs: int | None,
    output: Output,
) -> None:
    from analyzer.bots.lineup import make_lineup
    from analyzer.bots.registry import jobs_for
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.common.arguments import checked_count, checked_deals
    from analyzer.conditions.parsing import possible_condition
    from analyzer.drawing.options import picture_kind
    from analyzer.study.examples.examples import ExampleSearch, find_examples
    from analyzer.study.simulation.run import make_plan

    parsed = possible_condition(" ".join(condition), cards)
    deals = checked_deals(deals)
    jobs = jobs_for(jobs, bot)
    default, most = (1, MOST_DRAWN) if figure else (DEFAULT_COUNT, MOST_EXAMPLES)
    count = checked_count(default if count is None else count, "--count", most=most)
    if figure:
        picture_kind(figure)
    elif given := ["quiz"] * quiz + ["whole_deal"] * whole_deal + options.changed:
        raise BadInput(_("{flag} says how to draw, so give --figure FILE too", flag=flag_of(given[0])))
    with if_interrupted(_show, output), make_lineup(bot) as lineup, progress_bar() as progress:
        search = ExampleSearch(parsed, make_plan(lineup, seed=seed, rules=rules), count, quiz)
        search = find_examples(search, lineup, deals, jobs, progress)
    try:
        _show(search, output)
    finally:  # a pager that quits early must not cost the figures
        if figure:
            _draw(search, figure, options, whole_deal)


def _show(search: "ExampleSearch", output: Output) -> None:
    from analyzer.cli.screens.examples import search_blocks, stamp_of
    from analyzer.game.rules_writing import rules_column
    from analyzer.study.examples.examples import COLUMNS
    from analyzer.study.examples.wording import summary_of

    if output.format != "table" or output.path:
        note("\n".join([*summary_of(search), stamp_of(search)]))
    output.emit(
        table=lambda: search_blocks(search),
        json=lambda: (each.to_json() for each in search.found),
        csv=lambda: (each.to_row(order) for order, each in enumerate(search.found, start=1)),
        columns=[*COLUMNS, *rules_column(search.plan.rules)],
    )


def _draw(search: "ExampleSearch", path: Path, options: "FigureOptions", whole_deal: bool) -> None:
    from analyzer.drawing.style import save_figure
    from analyzer.study.examples.figures import example_figures

    for order, example in enumerate(search.found, start=1):
        number = str(order) if search.wanted > 1 else ""
        for part, figure in example_figures(example, search, options, whole_deal=whole_deal):
            named = path.with_stem("-".join(filter(None, [path.stem, number, part])))
            save_figure(figure, named)
            note(_("Drawn: {path}", path=named))
