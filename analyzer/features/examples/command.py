"""`examples`: real hands that fit a condition."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import flag_of
from analyzer.output.commands.condition_flags import cards_option
from analyzer.output.commands.figure_flags import figure_flags
from analyzer.output.commands.options import COUNT, OUTPUT_FILE, command, if_interrupted, option
from analyzer.output.commands.shared_flags import (
    bot_option,
    jobs_option,
    no_premiums_option,
    output_options,
    seed_option,
)
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.features.examples.examples import ExampleSearch
    from analyzer.output.drawing.options import FigureOptions

DEFAULT_COUNT, MOST_EXAMPLES, MOST_DRAWN = 5, 10_000, 100

ABOUT = Phrase(
    "Find real hands that fit a condition, as text, records or drawings. The condition is written as for "
    'chart. For example: examples "dealt: 5 trumps and declared" --figure hand.png',
    "条件に合う実際の手札を探し、テキスト、記録、図で出力します。条件の書き方は chart と同じです。"
    '例: examples "配られた12枚で切り札5枚 かつ デクレアした" --figure hand.png',
)
COUNT_HELP = Phrase(
    "How many hands: by default 5, or 1 with --figure.", "探す手札の数。省くと5、--figure があるときは1です。"
)
FIGURE_HELP = Phrase(
    "Also draw each hand in this .png or .svg file. Several are numbered: hand-1.png, hand-2.png.",
    "手札をこのファイル（.png か .svg）に描きます。複数のときは "
    "hand-1.png、hand-2.png のように番号が付きます。",
)
WHOLE_DEAL_HELP = Phrase("Draw all three hands of the deal.", "3人の手札をすべて描きます。")
QUIZ_HELP = Phrase(
    "Draw a problem and its answer, as hand-problem.png and "
    "hand-answer.png. The answer is checked with advise.",
    "問題と答えを hand-problem.png と hand-answer.png のように描きます。答えは advise で確かめます。",
)
DEALS_HELP = Phrase(
    "The most deals to look through. A rare condition needs more.",
    "調べるラウンド数の上限。まれな条件ほど多く必要です。",
)
NEEDS_FIGURE = Phrase(
    "{flag} says how to draw, so give --figure FILE too",
    "{flag} は図の描き方の指定です。--figure FILE も指定してください",
)
DRAWN = Phrase("Drawn: {path}", "図を保存しました: {path}")


@command(ABOUT)
@click.argument("condition", nargs=-1)
@option("--count", type=COUNT, help=COUNT_HELP)
@cards_option
@option("--figure", type=OUTPUT_FILE, help=FIGURE_HELP)
@option("--whole-deal", is_flag=True, help=WHOLE_DEAL_HELP)
@option("--quiz", is_flag=True, help=QUIZ_HELP)
@figure_flags
@option("--deals", type=COUNT, default=1_000_000, show_default=True, help=DEALS_HELP)
@bot_option()
@no_premiums_option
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
    no_premiums: bool,
    seed: int | None,
    jobs: int | None,
    output: Output,
) -> None:
    from analyzer.analysis.conditions.parsing import possible_condition
    from analyzer.analysis.simulation.run import make_plan
    from analyzer.bots.lineup import make_lineup
    from analyzer.bots.registry import jobs_for
    from analyzer.common.arguments import checked_count, checked_deals
    from analyzer.features.examples.examples import ExampleSearch, find_examples
    from analyzer.output.drawing.options import DEFAULT_OPTIONS, OPTION_NAMES, picture_kind
    from analyzer.output.progress import progress_bar

    parsed, deals, jobs = (
        possible_condition(" ".join(condition), cards),
        checked_deals(deals),
        jobs_for(jobs, bot),
    )
    default, most = (1, MOST_DRAWN) if figure else (DEFAULT_COUNT, MOST_EXAMPLES)
    count = checked_count(default if count is None else count, "--count", most=most)
    if figure:
        picture_kind(figure)
    else:
        changed = [name for name in OPTION_NAMES if getattr(options, name) != getattr(DEFAULT_OPTIONS, name)]
        if given := ["quiz"] * quiz + ["whole_deal"] * whole_deal + changed:
            raise BadInput(NEEDS_FIGURE(flag=flag_of(given[0])))
    with if_interrupted(_show, output), make_lineup(bot) as lineup, progress_bar() as progress:
        search = ExampleSearch(parsed, make_plan(lineup, seed=seed, premiums=not no_premiums), count, quiz)
        search = find_examples(search, lineup, deals, jobs, progress)
    _show(search, output)
    if figure:
        _draw(search, figure, options, whole_deal)


def _show(search: "ExampleSearch", output: Output) -> None:
    from analyzer.features.examples.examples import COLUMNS
    from analyzer.features.examples.screen import example_blocks, stamp_of
    from analyzer.features.examples.wording import summary_of

    if output.format != "table" or output.path:
        note("\n".join([*summary_of(search), stamp_of(search)]))
    if output.format == "csv":
        output.write_csv((each.to_row(order) for order, each in enumerate(search.found, start=1)), COLUMNS)
    elif output.format == "json":
        output.write_json(each.to_json() for each in search.found)
    else:
        output.write_table(example_blocks(search))


def _draw(search: "ExampleSearch", path: Path, options: "FigureOptions", whole_deal: bool) -> None:
    from analyzer.features.examples.figures import example_figures
    from analyzer.output.drawing.style import save_figure

    for order, example in enumerate(search.found, start=1):
        for part, figure in example_figures(example, search, options, whole_deal=whole_deal):
            named = path.with_stem(
                "-".join(filter(None, [path.stem, str(order) * (search.wanted > 1), part]))
            )
            save_figure(figure, named)
            note(DRAWN(path=named))
