"""`review`: grade each of a player's decisions, and say why."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.destination import FORMATS, Output
from analyzer.cli.flags.deals import deal_flags, opponents_option, score_flags
from analyzer.cli.flags.options import COUNT, INPUT_FILE, command, if_interrupted, option
from analyzer.cli.flags.shared import jobs_option, output_options, seed_option
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.coach.review.results import ReviewResults
    from analyzer.game.typed_deals import TypedDeal

PAGE = "html"

ABOUT = Phrase(
    "Grade a player's bids, calls and cards, and say why each mistake costs what it does. "
    "Each is judged only on what that seat could see at the time. "
    "FILE is a match saved by play, a file of deal records, or a deal written as on a score pad. Several "
    "files show your progress. For one deal, --hand and the flags of advise can take the place of a file."
)
SEAT_HELP = Phrase(
    "Review this seat in every deal. By default, you in a match saved by play, and otherwise seat 1."
)
FORMAT_HELP = Phrase(
    "How to print the results; html is a page with the cards drawn. "
    "By default table, or what the name of --output ends in."
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, nargs=-1)
@option("--player", metavar="NAME", help=Phrase("Review the player of this name, in whichever seat."))
@option(
    "--deal",
    type=COUNT,
    multiple=True,
    default=(),
    help=Phrase("Only this deal of the file, counted from 1. May be repeated."),
)
@option("--hand", metavar="CARDS", help=Phrase("Your twelve cards, in place of a file."))
@deal_flags(SEAT_HELP)
@score_flags
@opponents_option
@option(
    "--detail", is_flag=True, help=Phrase("Give every decision its reasons in full, with an example deal.")
)
@option(
    "--samples",
    type=COUNT,
    help=Phrase("Deals in which each choice is played out. By default, as many as in advise."),
)
@seed_option(0)
@jobs_option
@partial(output_options, formats=(*FORMATS, PAGE), help=FORMAT_HELP)
def review(
    file: tuple[Path, ...],
    typed: "TypedDeal",
    player: str | None,
    deal: tuple[int, ...],
    typed_score: dict[str, Any],
    detail: bool,
    samples: int | None,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.cli.terminal.trump_prompt import asking_for_trump
    from analyzer.coach.review.results import checked_samples, review_deals
    from analyzer.coach.review.review import chosen_deals
    from analyzer.coach.review.seat_deals import with_score
    from analyzer.game.match_score import checked_match_score
    from analyzer.ranking.ranker import open_ranker

    score = checked_match_score(**typed_score)
    with open_ranker(samples=checked_samples(samples), **settings) as ranker:
        deals = with_score(
            asking_for_trump(partial(chosen_deals, file, player=player, numbers=deal), typed), score
        )
        with if_interrupted(_show, output, detail), progress_bar() as progress:
            results = review_deals(deals, ranker, progress)
    _show(results, output, detail)


def _show(results: "ReviewResults", output: Output, detail: bool) -> None:
    if output.format == PAGE:
        from analyzer.coach.review.page import review_page

        output.write_page(review_page(results))
        return
    from analyzer.cli.screens.review import review_blocks
    from analyzer.coach.review.exports import review_json, review_rows

    output.emit(
        table=lambda: review_blocks(results, detail),
        json=lambda: review_json(results),
        csv=lambda: review_rows(results),
    )
