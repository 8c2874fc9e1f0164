"""`match`: whole matches between bots."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.cli.options import (
    COUNT,
    OUTPUT_FILE,
    TRUMP,
    command,
    jobs_option,
    no_premiums_option,
    option,
    output_options,
    seed_option,
)
from analyzer.cli.usage import Choice
from analyzer.game.match import CLASSIC, RULE_SETS, match_rules
from analyzer.publishing.output import Output
from analyzer.text.errors import BadInput
from analyzer.text.phrases import Phrase

if TYPE_CHECKING:
    from analyzer.studies.matches.match import Matches

ABOUT = Phrase(
    "Play whole matches: how long do they last, and who wins? The deal passes round, "
    "and player 3 deals first. Also prints the success tables of simulate, to compare the two sets of rules.",
    "マッチ全体をプレイして、長さと勝率を調べます。ディーラーは順に交代し、最初はプレイヤー3です。"
    "simulate と同じ成功率の表も出るので、2つのルールを比べられます。",
)
MATCHES = Phrase("matches", "マッチ")
MATCHES_HELP = Phrase("How many matches.", "マッチの回数。")
LENGTH_HELP = Phrase(
    "Deals in a match, up to 1,000. By default 9.", "1マッチのディール数（1,000 まで）。省くと9です。"
)
TO_HELP = Phrase(
    "Instead, play until someone has this many points, up to 10,000.",
    "ディール数の代わりに、誰かがこの点数（10,000 まで）に達するまでプレイします。",
)
RULES_HELP = Phrase(
    "Under revised rules, trump follows from how many bids were made in the deal before.",
    "revised（改訂ルール）では、前のディールでビッドに成功した人数で切り札が決まります。",
)
FIRST_TRUMP_HELP = Phrase(
    "The first deal's trump under revised rules. By default NT.",
    "改訂ルールでの最初のディールの切り札。省くと NT です。",
)
BOT_HELP = Phrase(
    "Who plays: random, heuristic, learned or search. Three names with commas give one a player.",
    "プレイするボット: random、heuristic、learned、search。"
    "カンマで3つ並べるとプレイヤーごとの指定になります。",
)
DETAIL_HELP = Phrase(
    "Also show the whole grid of bid by trump.", "ビッドと切り札のすべての組み合わせも表示します。"
)
RECORD_HELP = Phrase(
    "Write every deal's record with its match, one a line.",
    "すべてのディールの記録を、マッチの番号付きで1行ずつ書き出します。",
)
NEEDS_A_NAME = Phrase(
    "--record needs the name of a file, not `-`", "--record には `-` ではなくファイル名を指定してください"
)


@command(ABOUT)
@option("--matches", type=COUNT, default=10_000, show_default=True, help=MATCHES_HELP)
@option("--length", type=COUNT, help=LENGTH_HELP)
@option("--to", type=COUNT, help=TO_HELP)
@option("--rules", type=Choice(RULE_SETS), default=CLASSIC, show_default=True, help=RULES_HELP)
@option("--first-trump", type=TRUMP, help=FIRST_TRUMP_HELP)
@option("--bot", metavar="NAME", default="learned", show_default=True, help=BOT_HELP)
@no_premiums_option
@option("--detail", is_flag=True, help=DETAIL_HELP)
@option("--record", type=OUTPUT_FILE, help=RECORD_HELP)
@seed_option()
@jobs_option
@output_options
def match(
    rules: str,
    length: int | None,
    to: int | None,
    first_trump: int | None,
    no_premiums: bool,
    detail: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.studies.matches.match import MatchesInterrupted, run_matches
    from analyzer.terminal.progress import progress_bar

    agreed = match_rules(rules, length=length, target=to, first_trump=first_trump, premiums=not no_premiums)
    if settings["record"] == Path("-"):
        raise BadInput(NEEDS_A_NAME())
    try:
        with progress_bar(MATCHES) as progress:
            result = run_matches(agreed, progress=progress, **settings)
    except MatchesInterrupted as interrupted:
        _show(interrupted.result, detail, output)
        raise
    _show(result, detail, output)


def _show(result: "Matches", detail: bool, output: Output) -> None:
    from analyzer.publishing.match import match_blocks

    output.emit(
        table=lambda: match_blocks(result, detail=detail), json=result.to_json, csv=result.player_rows
    )
