"""`match`: whole matches between bots."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.bots.names import NAMED_BOTS
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.game.match import match_rules
from analyzer.output.commands.options import COUNT, OUTPUT_FILE, command, if_interrupted, option
from analyzer.output.commands.shared_flags import (
    bot_option,
    detail_option,
    jobs_option,
    match_options,
    no_premiums_option,
    output_options,
    seed_option,
)
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.analysis.matches.match import Matches

ABOUT = Phrase(
    "Play whole matches: how long do they last, and who wins? The deal passes round, "
    "and player 3 deals first. Also prints the success tables of simulate, to compare the two sets of rules.",
    "マッチ全体をプレイして、長さと勝率を調べます。ディーラーは順に交代し、最初はプレイヤー3です。"
    "simulate と同じ成功率の表も出るので、2つのルールを比べられます。",
)
MATCHES = Phrase("matches", "マッチ")
MATCHES_HELP = Phrase("How many matches.", "マッチの回数。")
BOT_HELP = Phrase(
    f"Who plays: {NAMED_BOTS.en}, or a level. Three names with commas give one a player.",
    f"プレイするボット: {NAMED_BOTS.ja}、またはレベル名。カンマで3つ並べるとプレイヤーごとの指定になります。",
)
RECORD_HELP = Phrase(
    "Write every deal's record with its match, one a line.",
    "すべてのラウンドの記録を、マッチの番号付きで1行ずつ書き出します。",
)
NEEDS_A_NAME = Phrase(
    "--record needs the name of a file, not `-`", "--record には `-` ではなくファイル名を指定してください"
)


@command(ABOUT)
@option("--matches", type=COUNT, default=10_000, show_default=True, help=MATCHES_HELP)
@match_options
@bot_option(BOT_HELP)
@no_premiums_option
@detail_option
@option("--record", type=OUTPUT_FILE, help=RECORD_HELP)
@seed_option()
@jobs_option
@output_options
def match(
    match_flags: dict[str, Any],
    no_premiums: bool,
    detail: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.analysis.matches.match import run_matches
    from analyzer.output.progress import progress_bar

    agreed = match_rules(**match_flags, premiums=not no_premiums)
    if settings["record"] == Path("-"):
        raise BadInput(NEEDS_A_NAME())
    with if_interrupted(_show, detail, output), progress_bar(MATCHES) as progress:
        result = run_matches(agreed, progress=progress, **settings)
    _show(result, detail, output)


def _show(result: "Matches", detail: bool, output: Output) -> None:
    from analyzer.features.match.screen import match_blocks, player_rows

    output.emit(
        table=lambda: match_blocks(result, detail=detail),
        json=result.to_json,
        csv=lambda: player_rows(result),
    )
