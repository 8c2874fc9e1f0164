"""`chart`: a writer's own question."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.common.console import note
from analyzer.common.language import Phrase
from analyzer.output.commands.options import COUNT, OUTPUT_FILE, command, if_interrupted, option
from analyzer.output.commands.shared_flags import (
    bot_option,
    jobs_option,
    no_premiums_option,
    output_options,
    seed_option,
    size_options,
    takeover_options,
)
from analyzer.output.commands.usage import Choice
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.features.chart.chart import Chart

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
    "or anything else that a condition can count.",
    "分類する項目を1つ、またはカンマで区切って2つ: ビッド（既定）、切り札、席、切り札の枚数、ボイド、エース、"
    "シェイプなど、条件に書けるもの。",
)
MEASURE_HELP = Phrase(
    "Success: made (ordinary bids, the default), declare-made, reveal-made. Success when every hand must "
    "make the call: forced-pass-made, forced-declare-made, forced-reveal-made. How often called: "
    "declare-rate, reveal-rate. Score: margin, points. Gain over passing: declare-gain, reveal-gain.",
    "調べる指標: 成功率（通常のビッド、既定）、デクレア成功率、リビール成功率、強制パス成功率、"
    "強制デクレア成功率、強制リビール成功率、デクレア率、リビール率、得点差、得点、"
    "デクレア損得、リビール損得（パスとの比較）。",
)
CARDS_HELP = Phrase(
    "Count the twelve cards dealt or the nine kept, where the words do not say.",
    "条件に指定がないとき、配られた12枚（dealt）と残した9枚（kept）のどちらで数えるか。",
)
FIGURE_HELP = Phrase(
    "Also draw a figure in this .png or .svg file.", "図をこのファイル（.png か .svg）に描きます。"
)
DEALS_HELP = Phrase(
    "How many deals to look through. A rare condition needs more.",
    "調べるラウンド数。まれな条件ほど多く必要です。",
)


@command(ABOUT)
@click.argument("condition", nargs=-1)
@option("--by", metavar="THING", multiple=True, help=BY_HELP)
@option("--measure", metavar="NAME", default="made", help=MEASURE_HELP)
@option("--cards", type=Choice(["dealt", "kept"]), help=CARDS_HELP)
@option("--figure", type=OUTPUT_FILE, help=FIGURE_HELP)
@size_options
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
    figure: Path | None,
    no_premiums: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.features.chart import chart as study
    from analyzer.output.drawing.sizes import checked_size, picture_kind
    from analyzer.output.progress import progress_bar

    size = {name: settings.pop(name) for name in ("width", "height", "dpi")}
    checked_size(**size)
    if figure:
        picture_kind(figure)
    with if_interrupted(_show, output), progress_bar() as progress:
        result = study.chart(
            " ".join(condition), by=by or "bid", premiums=not no_premiums, progress=progress, **settings
        )
    _show(result, output)
    if figure:
        from analyzer.output.drawing.style import save_figure

        save_figure(result.figure(**size), figure)


def _show(result: "Chart", output: Output) -> None:
    from analyzer.features.chart.chart import chart_blocks, chart_warnings

    if output.format != "table" or output.path:
        note("\n".join(chart_warnings(result)))
    if output.format == "csv":
        output.write_csv(result.rows, result.columns)
    else:
        output.emit(table=lambda: chart_blocks(result), json=result.to_json, csv=list)
