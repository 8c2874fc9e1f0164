"""`report`: the strategy article and its figures."""

from pathlib import Path
from typing import Any

from analyzer.common.language import Phrase
from analyzer.output.commands.options import COUNT, FOLDER, command, option
from analyzer.output.commands.shared_flags import jobs_option, seed_option, size_options

ABOUT = Phrase(
    "Writes the strategy report: an article, a crib sheet, and figures ready to publish. "
    "Open index.html in the folder.",
    "戦略レポートを作ります。記事、早見表、そのまま掲載できる図ができます。"
    "フォルダーの index.html を開いてください。",
)
OUT_HELP = Phrase("The folder to write.", "書き出し先のフォルダー。")
DEALS_HELP = Phrase(
    "How many deals; every experiment scales with it. By default 1e6.",
    "ラウンド数。すべての実験の規模がこれに比例します。省くと100万です。",
)
BOT_HELP = Phrase(
    "The bot in all three seats. By default learned.", "3席でプレイするボット。省くと learned です。"
)
EXPERT_HELP = Phrase(
    "The bot at the expert table. By default search:samples=100.",
    "エキスパートの卓のボット。省くと search:samples=100 です。",
)
FROM_HELP = Phrase(
    "Draw from the folder of an earlier report, or of simulate --out, without simulating.",
    "シミュレーションをせずに、以前のレポートか simulate --out のフォルダーから描きます。",
)
FIGURE_HELP = Phrase(
    "Make only this figure, such as declare-gain. Repeatable.",
    "この図だけを作ります（例: declare-gain）。複数回指定できます。",
)
OVERWRITE_HELP = Phrase(
    "Replace files that you have edited, or that have a report's names.",
    "編集済みのファイルや、レポートと同じ名前のファイルも上書きします。",
)


@command(ABOUT)
@option("--out", type=FOLDER, required=True, help=OUT_HELP)
@option("--deals", type=COUNT, help=DEALS_HELP)
@option("--bot", metavar="NAME", help=BOT_HELP)
@option("--expert", metavar="NAME", help=EXPERT_HELP)
@option("--from", "source", type=FOLDER, help=FROM_HELP)
@option("--figure", "figures", metavar="NAME", multiple=True, help=FIGURE_HELP)
@size_options
@option("--overwrite", is_flag=True, help=OVERWRITE_HELP)
@seed_option()
@jobs_option
def report(out: Path, **settings: Any) -> None:
    from analyzer.features.report.report import make_report
    from analyzer.output.progress import progress_bar

    make_report(out, progress_bar, **settings)
