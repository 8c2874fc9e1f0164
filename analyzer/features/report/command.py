"""`report`: the strategy article and its figures."""

from pathlib import Path
from typing import Any

from analyzer.common.console import note
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.output.commands.figure_flags import figure_flags
from analyzer.output.commands.options import COUNT, FOLDER, command, option
from analyzer.output.commands.shared_flags import jobs_option, seed_option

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
    "Changes nothing: the rates among experts are stored with the weights.",
    "結果には影響しません。エキスパートどうしの成功率は、重みと一緒に保存されています。",
)
FROM_HELP = Phrase(
    "Draw from the folder of an earlier report, or of simulate --out, without simulating.",
    "シミュレーションをせずに、以前のレポートか simulate --out のフォルダーから描きます。",
)
FIGURE_HELP = Phrase(
    "Make only this figure, such as when-to-declare. Repeatable.",
    "この図だけを作ります（例: when-to-declare）。複数回指定できます。",
)
OVERWRITE_HELP = Phrase(
    "Replace files that you have edited, or that have a report's names.",
    "編集済みのファイルや、レポートと同じ名前のファイルも上書きします。",
)
STEPS = Phrase("steps", "ステップ")
WRITTEN = Phrase("Done. Open {path}", "完了しました。{path} を開いてください。")


@command(ABOUT)
@option("--out", type=FOLDER, required=True, help=OUT_HELP)
@option("--deals", type=COUNT, help=DEALS_HELP)
@option("--bot", metavar="NAME", help=BOT_HELP)
@option("--expert", metavar="NAME", help=EXPERT_HELP)
@option("--from", "source", type=FOLDER, help=FROM_HELP)
@option("--figure", "figures", metavar="NAME", multiple=True, help=FIGURE_HELP)
@figure_flags
@option("--overwrite", is_flag=True, help=OVERWRITE_HELP)
@seed_option()
@jobs_option
def report(out: Path, **settings: Any) -> None:
    from analyzer.features.report.report import make_report
    from analyzer.output.progress import progress_bar

    with progress_bar(STEPS) as progress:
        written = make_report(out, progress=progress, **settings)
    note(WRITTEN(path=printable(str(written))))
