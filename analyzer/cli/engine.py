"""`engine`: one of our bots, for another program to talk to."""

import sys

from analyzer.bots.names import NAMED_BOTS
from analyzer.cli.flags.options import command
from analyzer.cli.flags.shared import bot_option, rules_option, seed_option
from analyzer.common.language import Phrase

ABOUT = Phrase(
    "Let another program ask a bot for its choices. Reads one view a line, as JSON, on standard input, and "
    'answers each with one line: {{"bid_cards": [...]}}, {{"call": "pass"}}, {{"card": '
    '"CA"}} or {{"error": "..."}}. The answer depends on the view and the seed alone.'
)
BOT_HELP = Phrase("One of {bots}, with any settings.").fill(bots=NAMED_BOTS)


@command(ABOUT)
@bot_option(BOT_HELP)
@rules_option
@seed_option(default=0)
def engine(bot: str, rules: str | None, seed: int) -> None:
    from analyzer.bots.outside.server import serve
    from analyzer.bots.registry import make_bot
    from analyzer.cli.terminal.progress import compile_notice
    from analyzer.common.arguments import checked_seed
    from analyzer.game.rules_reading import checked_rules

    with make_bot(bot) as player, compile_notice():
        serve(player, checked_seed(seed), sys.stdin.buffer, sys.stdout, checked_rules(rules))
