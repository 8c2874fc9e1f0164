"""The flags that several commands share, as decorators."""

from collections.abc import Sequence
from functools import reduce, wraps
from pathlib import Path
from typing import Any

from analyzer.bots.names import NAMED_BOTS
from analyzer.cli.destination import FORMATS, Output
from analyzer.cli.flags.options import COUNT, OUTPUT_FILE, RULES, TRUMP, Decorator, Function, option
from analyzer.cli.usage import Choice
from analyzer.common.language import Phrase

FORMAT_HELP = Phrase("How to print the results. By default table, or what the name of --output ends in.")
SEED_HELP = Phrase("The same seed gives the same result. By default one is drawn, and printed.")
FIXED_SEED_HELP = Phrase("The same seed gives the same result.")
RULES_HELP = Phrase(
    "By default classic. Under revised rules, trump follows from how many bids were made in the deal before. "
    "A TOML file can also set house scoring, with lines such as declare = 20."
)
TABLE_HELP = Phrase("Who plays: {bots}, or a level. Three names with commas give one a seat.").fill(
    bots=NAMED_BOTS
)


def output_options(
    function: Function, formats: Sequence[str] = FORMATS, help: Phrase = FORMAT_HELP
) -> Function:
    """Add `--format` and `--output`, which the function receives together as `output: Output`."""

    @option("--format", type=Choice(formats), help=help)
    @option("--output", type=OUTPUT_FILE, help=Phrase("Write the results to this file."))
    @wraps(function)
    def with_output(format: str, output: Path | None, **values: Any) -> Any:
        return function(output=Output(format, None if output == Path("-") else output), **values)

    return with_output


def seed_option(default: int | None = None) -> Decorator:
    help = SEED_HELP if default is None else FIXED_SEED_HELP
    return option("--seed", type=COUNT, default=default, show_default=True, help=help)


def deals_option(default: int, help: Phrase) -> Decorator:
    return option("--deals", type=COUNT, default=default, show_default=True, help=help)


def bot_option(help: Phrase = TABLE_HELP) -> Decorator:
    return option("--bot", metavar="NAME", default="learned", show_default=True, help=help)


def _together(*options: Decorator) -> Decorator:
    """Combine decorators, as if they were written one above another."""
    return lambda function: reduce(lambda inner, add: add(inner), reversed(options), function)


jobs_option = option("--jobs", type=COUNT, help=Phrase("How many cores to use; by default, all."))
rules_option = option("--rules", type=RULES, help=RULES_HELP)
no_premiums_option = option(
    "--no-premiums", is_flag=True, help=Phrase("The beginners' game: no declares or reveals.")
)
cards_option = option(
    "--cards",
    type=Choice(["dealt", "kept"]),
    help=Phrase("Count the twelve cards dealt or the nine kept, where the words do not say."),
)
detail_option = option("--detail", is_flag=True, help=Phrase("Also show the whole grid of bid by trump."))
takeover_options = _together(
    option(
        "--holder", metavar="NAME", help=Phrase("Who plays the cards of a seat that declared or revealed.")
    ),
    option("--defenders", metavar="NAME", help=Phrase("Who plays the other two seats' cards then.")),
)
MATCH_FLAGS = {  # by the keyword of `checked_rules` that each one sets
    "length": option("--length", type=COUNT, help=Phrase("Deals in a match, up to 1,000. By default 9.")),
    "target": option(
        "--to",
        "target",
        type=COUNT,
        help=Phrase("Instead, play until someone has this many points, up to 10,000."),
    ),
    "first_trump": option(
        "--first-trump", type=TRUMP, help=Phrase("The first deal's trump under revised rules. By default NT.")
    ),
}


def rules_options(function: Function) -> Function:
    """Add `--rules` and `--no-premiums`, which the function receives together as `rules: Rules`."""

    @rules_option
    @no_premiums_option
    @wraps(function)
    def with_rules(rules: str | None, no_premiums: bool, **values: Any) -> Any:
        from analyzer.game.rules_reading import checked_rules

        return function(rules=checked_rules(rules, not no_premiums), **values)

    return with_rules


def match_options(function: Function) -> Function:
    """Add the flags for a match's rules, which the function receives together as the dict `match_flags`."""

    @_together(*MATCH_FLAGS.values())
    @wraps(function)
    def with_match_flags(**values: Any) -> Any:
        match_flags = {name: values.pop(name) for name in MATCH_FLAGS}
        return function(match_flags=match_flags, **values)

    return with_match_flags
