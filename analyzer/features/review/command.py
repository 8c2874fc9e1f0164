"""`review`: price each of a player's decisions."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.common.language import Phrase
from analyzer.output.commands.options import (
    COUNT,
    INPUT_FILE,
    OUTPUT_FILE,
    SEAT,
    command,
    if_interrupted,
    option,
)
from analyzer.output.commands.shared_flags import OUTPUT_HELP, jobs_option, seed_option
from analyzer.output.commands.usage import Choice
from analyzer.output.destination import FORMATS, Output

if TYPE_CHECKING:
    from analyzer.features.review.review import Review

PAGE, PAGE_SUFFIXES = "html", (".html", ".htm")

ABOUT = Phrase(
    "Review a player's bids, calls and cards, and price each mistake. Each is judged only on what that seat "
    "could see at the time. FILE is a match saved by play, or any file of deal records.",
    "ビッド、宣言、カードを1手ずつ検討し、ミスの損失を測ります。その時点でその席に見えていた情報だけで判断します。"
    "FILE は play で保存したマッチか、ラウンドの記録です。",
)
SEAT_HELP = Phrase(
    "Review this seat in every deal. By default, you in a match saved by play, and otherwise seat 1.",
    "各ラウンドのこの席を検討します。省くと、play のマッチならあなた、それ以外は席1です。",
)
PLAYER_HELP = Phrase(
    "Review the player of this name, in whichever seat.", "この名前の人を、席にかかわらず検討します。"
)
DEAL_HELP = Phrase(
    "Only this deal of the file, counted from 1. May be repeated.",
    "ファイルの中のこのラウンド（1 から数えます）だけを検討します。複数回指定できます。",
)
SAMPLES_HELP = Phrase(
    "Samples that pick the best choice; twice as many price it. By default 2,000.",
    "最善手を選ぶサンプル数。損失はその2倍のサンプルで測ります。省くと 2,000 です。",
)
FORMAT_HELP = Phrase(
    "How to print the results; html is a page with the cards drawn. "
    "By default table, or html if --output ends in .html.",
    "結果の形式。html はカードの絵つきのページです。"
    "省くと table、--output が .html で終わるときは html です。",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@option("--seat", type=SEAT, help=SEAT_HELP)
@option("--player", metavar="NAME", help=PLAYER_HELP)
@option("--deal", type=COUNT, multiple=True, default=(), help=DEAL_HELP)
@option("--samples", type=COUNT, help=SAMPLES_HELP)
@seed_option(0)
@jobs_option
@option("--format", type=Choice((*FORMATS, PAGE)), help=FORMAT_HELP)
@option("--output", type=OUTPUT_FILE, help=OUTPUT_HELP)
def review(
    file: Path,
    seat: int | None,
    player: str | None,
    deal: tuple[int, ...],
    format: str | None,
    output: Path | None,
    **effort: int | None,
) -> None:
    from analyzer.features.review import review as study
    from analyzer.features.review.hands import read_hands
    from analyzer.output.progress import progress_bar

    usual = PAGE if output and output.suffix.lower() in PAGE_SUFFIXES else "table"
    destination = Output(format or usual, None if output == Path("-") else output)
    judge = study.make_judge(**effort)
    hands = read_hands(file, seat, player, deal)
    with if_interrupted(_show, destination), progress_bar() as progress:
        result = study.review(hands, judge, progress)
    _show(result, destination)


def _show(result: "Review", output: Output) -> None:
    if output.format == PAGE:
        from analyzer.features.review.page import review_page

        output.write_page(review_page(result))
    else:
        from analyzer.features.review.screen import review_blocks

        output.emit(table=lambda: review_blocks(result), json=result.to_json, csv=result.rows)
