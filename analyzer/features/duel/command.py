"""`duel`: which of two bots is the stronger, and by how much."""

from typing import TYPE_CHECKING, Any

import click

from analyzer.bots.names import NAMED_BOTS
from analyzer.common.language import Phrase
from analyzer.output.commands.options import COUNT, command, if_interrupted, option
from analyzer.output.commands.shared_flags import jobs_option, no_premiums_option, output_options, seed_option
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.analysis.duel import Duel

ABOUT = Phrase(
    "Measure one bot against another. Each deal is played three times, with A in each seat against two of B. "
    f"A bot is one of {NAMED_BOTS.en}, with any settings (search:samples=200), or "
    '"cmd:PROGRAM ARGS" for a program that speaks the engine protocol.',
    "2つのボットの強さを比べます。A が席を替えながら B 2人を相手に、同じラウンドを3回ずつプレイします。"
    f"ボットは {NAMED_BOTS.ja}（設定の例: search:samples=200）か、"
    'engine と同じ形式で答える外部プログラム "cmd:プログラム 引数" です。',
)
DEALS_HELP = Phrase("How many deals; each is played three times.", "ラウンド数。それぞれを3回プレイします。")
TIMEOUT_HELP = Phrase(
    "Seconds that an outside program may take over an answer: by default 20, and 40 more for its first.",
    "外部プログラムの答えを待つ秒数。省くと20秒で、最初の答えはさらに40秒待ちます。",
)


@command(ABOUT)
@click.argument("a")
@click.argument("b")
@option("--deals", type=COUNT, default=10_000, show_default=True, help=DEALS_HELP)
@no_premiums_option
@option("--timeout", type=COUNT, help=TIMEOUT_HELP)
@seed_option()
@jobs_option
@output_options
def duel(a: str, b: str, no_premiums: bool, output: Output, **settings: Any) -> None:
    from analyzer.analysis.duel import duel as run_duel
    from analyzer.output.progress import progress_bar

    with if_interrupted(_show, output), progress_bar() as progress:
        result = run_duel(a, b, premiums=not no_premiums, progress=progress, **settings)
    _show(result, output)


def _show(result: "Duel", output: Output) -> None:
    from analyzer.features.duel.screen import duel_rows, duel_summary

    output.emit(table=lambda: duel_summary(result), json=result.to_json, csv=lambda: duel_rows(result))
