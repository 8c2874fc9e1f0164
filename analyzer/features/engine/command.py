"""`engine`: one of our bots, for another program to talk to."""

import sys

from analyzer.bots.names import NAMED_BOTS
from analyzer.common.language import Phrase
from analyzer.output.commands.options import command
from analyzer.output.commands.shared_flags import bot_option, seed_option

ABOUT = Phrase(
    "Let another program ask a bot for its choices. Reads one view a line, as JSON, on standard input, and "
    'answers each with one line: {{"bid_cards": [...]}}, {{"call": "pass"}}, {{"card": "CA"}} or '
    '{{"error": "..."}}. The answer depends on the view and the seed alone.',
    "ほかのプログラムからの問い合わせにボットが答えます。標準入力から JSON の局面を1行に1つ読み、"
    '{{"bid_cards": [...]}}、{{"call": "pass"}}、{{"card": "CA"}}、{{"error": "..."}} のどれかを1行で'
    "答えます。答えは局面とシードだけで決まります。",
)
BOT_HELP = Phrase(
    f"One of {NAMED_BOTS.en}, with any settings.",
    f"{NAMED_BOTS.ja} のどれか。設定も付けられます。",
)


@command(ABOUT)
@bot_option(BOT_HELP)
@seed_option(default=0)
def engine(bot: str, seed: int) -> None:
    from analyzer.bots.registry import make_bot
    from analyzer.common.arguments import checked_seed
    from analyzer.features.engine.server import serve
    from analyzer.output.progress import compile_notice

    with make_bot(bot) as player, compile_notice():
        serve(player, checked_seed(seed), sys.stdin.buffer, sys.stdout)
