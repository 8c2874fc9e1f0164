"""`chart`: a writer's own question."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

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
    takeover_options,
)
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.features.chart.chart import Chart
    from analyzer.output.drawing.options import FigureOptions

ABOUT = Phrase(
    "Ask your own question, and get a table and a figure. Put the condition in quotes, and begin it with "
    "dealt: for the twelve cards dealt or kept: for the nine kept. For example: "
    'chart "kept: four trumps and a void" --by bid --measure forced-declare-made --figure void.png',
    "知りたいことを条件で指定して、表と図にします。条件は引用符で囲み、"
    "先頭に「配られた12枚で」か「残した9枚で」を付けます。例: "
    'chart "残した9枚で 切り札4枚以上 かつ ボイドあり" '
    "--by ビッド --measure 強制デクレア成功率 --figure void.png",
)
BY_HELP = Phrase(
    "One thing to group by, or two with a comma: bid (the default), trump, seat, trumps, voids, aces, shape, "
    "lead, or anything else that a condition can count. none gives one figure for all the hands.",
    "分類する項目を1つ、またはカンマで区切って2つ: ビッド（既定）、切り札、席、切り札の枚数、ボイド、エース、"
    "シェイプ、リードなど、条件に書けるもの。「なし」なら、全体をひとつの数字にまとめます。",
)
MEASURE_HELP = Phrase(
    "What to measure; name several to compare them. Ordinary bids: made (the default), over, under. "
    "Means: margin, points, tricks, mean-bid. Share of hands: share. The bots' own calls: declare-rate, "
    "declare-made, declare-gain-chosen. If every hand makes the call: forced-pass-made, forced-declare-made, "
    "declare-gain-all (or declare-gain). The same with reveal, and reveal-over-declare. Defence: defeated.",
    "調べる指標。複数書くと並べて比べます。通常のビッド: 成功率（既定）、取りすぎ率、不足率。"
    "平均: 得点差、得点、平均トリック数、平均ビッド。手札の割合: "
    "割合。ボットが選んだ宣言: デクレア率、デクレア成功率、"
    "選択デクレア損得。すべての手札で宣言: 強制パス成功率、"
    "強制デクレア成功率、全手札デクレア損得（デクレア損得）。"
    "リビールも同様で、リビール対デクレア損得もあります。守備: 阻止率。",
)
COMPARE_HELP = Phrase(
    "Another condition to show beside the first. It may be given several times.",
    "並べて比べる別の条件。何回でも指定できます。",
)
RULE_HELP = Phrase(
    'Try your own way to lay or to lead against the best other way, on the same hands: "kept: a void", '
    '"♣♦♦" or "leads a trump".',
    "自分で考えた伏せ方やリードを、同じ手札で、それ以外の最善の選択と比べます"
    "（例: 「残した9枚でボイドあり」「♣♦♦」「切り札をリード」）。",
)
VERSUS_HELP = Phrase("A second rule, to try the first against.", "--rule と比べる、もう1つのルール。")
HOPELESS_HELP = Phrase(
    "Leave out hands that have no hope of their bid, and say how many.",
    "見込みのない手を除き、その回数を表示します。",
)
FIGURE_HELP = Phrase(
    "Also draw a figure in this .png or .svg file.", "図をこのファイル（.png か .svg）に描きます。"
)
DEALS_HELP = Phrase(
    "How many deals to look through. A rare condition needs more.",
    "調べるラウンド数。まれな条件ほど多く必要です。",
)
NEEDS_FIGURE = Phrase(
    "{flag} changes a figure, so it needs --figure",
    "{flag} は図の設定なので、--figure と一緒に指定してください",
)
SIZES = ("width", "height", "dpi")  # accepted without a figure, as in version 0.1


@command(ABOUT)
@click.argument("condition", nargs=-1)
@option("--by", metavar="THING", multiple=True, help=BY_HELP)
@option("--measure", metavar="NAME", multiple=True, help=MEASURE_HELP)
@option("--compare", metavar="CONDITION", multiple=True, help=COMPARE_HELP)
@option("--rule", metavar="CONDITION", help=RULE_HELP)
@option("--versus", metavar="CONDITION", help=VERSUS_HELP)
@option("--without-hopeless", is_flag=True, help=HOPELESS_HELP)
@cards_option
@option("--figure", type=OUTPUT_FILE, help=FIGURE_HELP)
@figure_flags
@option("--deals", type=COUNT, default=300_000, show_default=True, help=DEALS_HELP)
@bot_option()
@takeover_options
@no_premiums_option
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
    no_premiums: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.features.chart.chart import answer_questions, draw
    from analyzer.features.chart.question import check_figure, parse_questions
    from analyzer.output.drawing.options import DEFAULT_OPTIONS, OPTION_NAMES, picture_kind
    from analyzer.output.progress import progress_bar

    asked = {name: settings.pop(name) for name in ("cards", "rule", "versus", "without_hopeless")}
    questions = parse_questions([" ".join(condition), *compare], by or ["bid"], measure, **asked)
    if figure:
        picture_kind(figure)
        check_figure(questions, options)
    for name in () if figure else OPTION_NAMES:
        if name not in SIZES and getattr(options, name) != getattr(DEFAULT_OPTIONS, name):
            raise BadInput(NEEDS_FIGURE(flag=flag_of(name)))
    with if_interrupted(_show, output), progress_bar() as progress:
        result = answer_questions(questions, premiums=not no_premiums, progress=progress, **settings)
    _show(result, output)
    if figure:
        from analyzer.output.drawing.style import save_figure

        save_figure(draw(result, options), figure)


def _show(result: "Chart", output: Output) -> None:
    from analyzer.features.chart.screen import chart_blocks, chart_warnings

    if output.format != "table" or output.path:
        note("\n".join(chart_warnings(result._answers)))
    if output.format == "csv":
        output.write_csv(result.rows, result.columns)
    else:
        output.emit(table=lambda: chart_blocks(result._answers), json=result.to_json, csv=list)
