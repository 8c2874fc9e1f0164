"""`web`: the app in a browser."""

from pathlib import Path

from analyzer.common.arguments import checked_count
from analyzer.common.language import Phrase, language
from analyzer.output.commands.options import COUNT, FOLDER, command, option

DEFAULT_PORT, MOST_PORT = 9939, 65535

ABOUT = Phrase(
    "Opens the app in your browser: advice, play, review, practice and charts, with cards to tap.",
    "ブラウザーでアプリを開きます。カードをタップして、アドバイス、対戦、検討、練習、グラフを使えます。",
)
HOST_HELP = Phrase(
    "The address to listen on. By default this machine only; 0.0.0.0 lets in a phone on the same network.",
    "待ち受けるアドレス。省くとこのコンピューターだけです。"
    "0.0.0.0 なら同じネットワークのスマートフォンからも使えます。",
)
PORT_HELP = Phrase("The port. 0 takes any free one.", "ポート番号。0 なら空いているポートを使います。")
NO_BROWSER_HELP = Phrase("Do not open a browser.", "ブラウザーを開きません。")
DATA_HELP = Phrase(
    "Where matches, practice history and the token are kept. By default your data folder.",
    "マッチ、練習の記録、トークンの保存先。省くとユーザーのデータフォルダーです。",
)


@command(ABOUT)
@option("--host", metavar="ADDRESS", help=HOST_HELP)
@option("--port", type=COUNT, default=DEFAULT_PORT, show_default=True, help=PORT_HELP)
@option("--no-browser", is_flag=True, help=NO_BROWSER_HELP)
@option("--data", type=FOLDER, help=DATA_HELP)
def web(host: str | None, port: int, no_browser: bool, data: Path | None) -> None:
    from analyzer.analysis.practice.history_file import data_folder
    from analyzer.web.server import LOOPBACK, serve

    serve(
        (host or "").strip() or LOOPBACK,
        checked_count(port, "--port", least=0, most=MOST_PORT),
        (data or data_folder()).absolute(),
        # English is also what a terminal gets when nobody chose, so then each browser has its own way.
        lang="ja" if language() == "ja" else None,
        opens_browser=not no_browser,
    )
