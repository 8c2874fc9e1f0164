"""`match`: whole matches between bots."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.bots.names import NAMED_BOTS
from analyzer.cli.destination import Output
from analyzer.cli.flags.options import COUNT, OUTPUT_FILE, command, if_interrupted, option
from analyzer.cli.flags.shared import (
    bot_option,
    detail_option,
    jobs_option,
    match_options,
    output_options,
    rules_options,
    seed_option,
)
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _

if TYPE_CHECKING:
    from analyzer.game.rules import Rules
    from analyzer.study.matches.match import Matches

ABOUT = Phrase(
    "Play whole matches: how long do they last, and who wins? The deal passes round, and player 3 deals "
    "first. Also prints the success tables of simulate, to compare the two sets of rules."
)
MATCHES = Phrase("matches")
BOT_HELP = Phrase("Who plays: {bots}, or a level. Three names with commas give one a player.").fill(
    bots=NAMED_BOTS
)


@command(ABOUT)
@option("--matches", type=COUNT, default=10_000, show_default=True, help=Phrase("How many matches."))
@match_options
@bot_option(BOT_HELP)
@rules_options
@detail_option
@option("--record", type=OUTPUT_FILE, help=Phrase("Write every deal's record with its match, one a line."))
@seed_option()
@jobs_option
@output_options
def match(
    match_flags: dict[str, Any],
    rules: "Rules",
    detail: bool,
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.game.rules_reading import checked_rules
    from analyzer.study.matches.match import run_matches

    agreed = checked_rules(rules, **match_flags)
    if settings["record"] == Path("-"):
        raise BadInput(_("--record needs the name of a file, not `-`"))
    with if_interrupted(_show, detail, output), progress_bar(MATCHES) as progress:
        result = run_matches(agreed, progress=progress, **settings)
    _show(result, detail, output)


def _show(result: "Matches", detail: bool, output: Output) -> None:
    from analyzer.cli.screens.match import match_blocks, player_rows

    output.emit(
        table=lambda: match_blocks(result, detail=detail),
        json=result.to_json,
        csv=lambda: player_rows(result),
    )
