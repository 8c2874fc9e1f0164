"""`review`: grade each of a player's decisions, and say why."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.common.language import Phrase
from analyzer.output.commands.deal_flags import deal_flags, hand_option, opponents_option, score_flags
from analyzer.output.commands.options import COUNT, INPUT_FILE, OUTPUT_FILE, command, if_interrupted, option
from analyzer.output.commands.shared_flags import OUTPUT_HELP, jobs_option, no_premiums_option, seed_option
from analyzer.output.commands.usage import Choice
from analyzer.output.destination import FORMATS, Output

if TYPE_CHECKING:
    from analyzer.analysis.matches.score import MatchScore
    from analyzer.analysis.typed_deals import TypedDeal
    from analyzer.features.review.results import ReviewResults

PAGE, PAGE_SUFFIXES = "html", (".html", ".htm")

ABOUT = Phrase(
    "Grade a player's bids, calls and cards, and say why each mistake costs what it does. Each is judged "
    "only on what that seat could see at the time. FILE is a match saved by play, a file of deal records, or "
    "a deal written as on a score pad. Several files show your progress. For one deal, --hand and the flags "
    "of advise can take the place of a file.",
    "ビッド、宣言、カードを1手ずつ検討し、ミスの損失とその理由を示します。"
    "その時点でその席に見えていた情報だけで判断します。"
    "FILE は play で保存したマッチ、ラウンドの記録、またはテキストのスコアメモです。"
    "複数のファイルを並べると上達の様子がわかります。"
    "1ラウンドだけなら、ファイルの代わりに --hand と advise と同じオプションでも指定できます。",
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
DETAIL_HELP = Phrase(
    "Give the reasons for every decision, not only for the faults.",
    "ミスだけでなく、すべての手について理由を表示します。",
)
SAMPLES_HELP = Phrase(
    "Deals in which each choice is played out. By default, as many as in advise.",
    "候補ごとに試す配札の数。省くと advise と同じ数です。",
)
FORMAT_HELP = Phrase(
    "How to print the results; html is a page with the cards drawn. "
    "By default table, or html if --output ends in .html.",
    "結果の形式。html はカードの絵つきのページです。"
    "省くと table、--output が .html で終わるときは html です。",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, nargs=-1)
@option("--player", metavar="NAME", help=PLAYER_HELP)
@option("--deal", type=COUNT, multiple=True, default=(), help=DEAL_HELP)
@hand_option
@deal_flags(SEAT_HELP)
@no_premiums_option
@score_flags
@opponents_option
@option("--detail", is_flag=True, help=DETAIL_HELP)
@option("--samples", type=COUNT, help=SAMPLES_HELP)
@seed_option(0)
@jobs_option
@option("--format", type=Choice((*FORMATS, PAGE)), help=FORMAT_HELP)
@option("--output", type=OUTPUT_FILE, help=OUTPUT_HELP)
def review(
    file: tuple[Path, ...],
    typed: "TypedDeal",
    player: str | None,
    deal: tuple[int, ...],
    score: "MatchScore | None",
    detail: bool,
    samples: int | None,
    format: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    from analyzer.analysis.ranking.ranker import open_ranker
    from analyzer.analysis.seat_deals import with_score
    from analyzer.features.review.results import checked_samples, review_deals
    from analyzer.features.review.review import chosen_deals
    from analyzer.output.commands.trump_prompt import asking_for_trump
    from analyzer.output.progress import progress_bar

    usual = PAGE if output and output.suffix.lower() in PAGE_SUFFIXES else "table"
    destination = Output(format or usual, None if output == Path("-") else output)
    with open_ranker(samples=checked_samples(samples), **settings) as ranker:
        deals = with_score(
            asking_for_trump(partial(chosen_deals, file, player=player, numbers=deal), typed), score
        )
        with if_interrupted(_show, destination, detail), progress_bar() as progress:
            results = review_deals(deals, ranker, progress)
    _show(results, destination, detail)


def _show(results: "ReviewResults", output: Output, detail: bool) -> None:
    if output.format == PAGE:
        from analyzer.features.review.page import review_page

        output.write_page(review_page(results))
        return
    from analyzer.features.review.exports import review_json, review_rows
    from analyzer.features.review.screen import review_blocks

    output.emit(
        table=lambda: review_blocks(results, detail),
        json=lambda: review_json(results),
        csv=lambda: review_rows(results),
    )
