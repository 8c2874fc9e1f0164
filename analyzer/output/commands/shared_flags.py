"""The flags that several commands share, as decorators."""

from functools import reduce, wraps
from pathlib import Path
from typing import Any

from analyzer.bots.names import NAMED_BOTS
from analyzer.common.language import Phrase
from analyzer.game.match import CLASSIC, RULE_SETS
from analyzer.output.commands.options import COUNT, OUTPUT_FILE, TRUMP, Decorator, Function, option
from analyzer.output.commands.usage import Choice
from analyzer.output.destination import FORMATS, Output

FORMAT_HELP = Phrase("How to print the results.", "結果の形式。")
OUTPUT_HELP = Phrase("Write the results to this file.", "結果をこのファイルに書き込みます。")
SEED_HELP = Phrase(
    "The same seed gives the same result. By default one is drawn, and printed.",
    "乱数のシード。同じシードなら同じ結果になります。省くと自動で選んで表示します。",
)
FIXED_SEED_HELP = Phrase(
    "The same seed gives the same result.", "乱数のシード。同じシードなら同じ結果になります。"
)
JOBS_HELP = Phrase("How many cores to use; by default, all.", "使うコアの数。省くとすべて使います。")
NO_PREMIUMS_HELP = Phrase(
    "The beginners' game: no declares or reveals.", "デクレアとリビールのない入門ルールにします。"
)
TABLE_HELP = Phrase(
    f"Who plays: {NAMED_BOTS.en}, or a level. Three names with commas give one a seat.",
    f"プレイするボット: {NAMED_BOTS.ja}、またはレベル名。カンマで3つ並べると席ごとの指定になります。",
)
HOLDER_HELP = Phrase(
    "Who plays the cards of a seat that declared or revealed.",
    "デクレアやリビールをした人のカードをプレイするボット。",
)
DEFENDERS_HELP = Phrase(
    "Who plays the other two seats' cards then.", "そのとき、ほかの2人のカードをプレイするボット。"
)
DETAIL_HELP = Phrase(
    "Also show the whole grid of bid by trump.", "ビッドと切り札のすべての組み合わせも表示します。"
)
LENGTH_HELP = Phrase(
    "Deals in a match, up to 1,000. By default 9.", "1マッチのラウンド数（1,000 まで）。省くと9です。"
)
TO_HELP = Phrase(
    "Instead, play until someone has this many points, up to 10,000.",
    "ラウンド数の代わりに、誰かがこの点数（10,000 まで）に達するまでプレイします。",
)
RULES_HELP = Phrase(
    "Under revised rules, trump follows from how many bids were made in the deal before.",
    "revised（改訂ルール）では、前のラウンドでビッドに成功した人数で切り札が決まります。",
)
FIRST_TRUMP_HELP = Phrase(
    "The first deal's trump under revised rules. By default NT.",
    "改訂ルールでの最初のラウンドの切り札。省くと NT です。",
)


def output_options(function: Function) -> Function:
    """Add `--format` and `--output`, which the function receives together as `output: Output`."""

    @option("--format", type=Choice(FORMATS), default="table", show_default=True, help=FORMAT_HELP)
    @option("--output", type=OUTPUT_FILE, help=OUTPUT_HELP)
    @wraps(function)
    def with_output(format: str, output: Path | None, **values: Any) -> Any:
        return function(output=Output(format, None if output == Path("-") else output), **values)

    return with_output


def seed_option(default: int | None = None) -> Decorator:
    help = SEED_HELP if default is None else FIXED_SEED_HELP
    return option("--seed", type=COUNT, default=default, show_default=True, help=help)


def bot_option(help: Phrase = TABLE_HELP) -> Decorator:
    return option("--bot", metavar="NAME", default="learned", show_default=True, help=help)


def _together(*options: Decorator) -> Decorator:
    """Combine decorators, as if they were written one above another."""
    return lambda function: reduce(lambda inner, add: add(inner), reversed(options), function)


jobs_option = option("--jobs", type=COUNT, help=JOBS_HELP)
no_premiums_option = option("--no-premiums", is_flag=True, help=NO_PREMIUMS_HELP)
detail_option = option("--detail", is_flag=True, help=DETAIL_HELP)
takeover_options = _together(
    option("--holder", metavar="NAME", help=HOLDER_HELP),
    option("--defenders", metavar="NAME", help=DEFENDERS_HELP),
)
MATCH_FLAGS = {  # by the keyword of `match_rules` that each one sets
    "length": option("--length", type=COUNT, help=LENGTH_HELP),
    "target": option("--to", "target", type=COUNT, help=TO_HELP),
    "rules": option("--rules", type=Choice(RULE_SETS), default=CLASSIC, show_default=True, help=RULES_HELP),
    "first_trump": option("--first-trump", type=TRUMP, help=FIRST_TRUMP_HELP),
}


def match_options(function: Function) -> Function:
    """Add the flags for a match's rules, which the function receives together as the dict `match_flags`."""

    @_together(*MATCH_FLAGS.values())
    @wraps(function)
    def with_match_flags(**values: Any) -> Any:
        match_flags = {name: values.pop(name) for name in MATCH_FLAGS}
        return function(match_flags=match_flags, **values)

    return with_match_flags
