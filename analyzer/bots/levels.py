"""The levels of the opponents in a match. A level is a word from `LEVELS`, or a built-in bot's name."""

import re

from analyzer.bots.names import LEVEL_BOTS, LEVELS, RELEASED_WEIGHTS, SETTINGS, Level, parse_bot_name
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _, verbatim
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import normalized_word, quoted

__all__ = ["DEFAULT_LEVEL", "FORMAT_1_BOTS", "LEVELS", "Level", "level_named", "parse_levels"]

DEFAULT_LEVEL = "intermediate"
# The bots that the levels stand for in saved matches of format 1.
FORMAT_1_BOTS = {
    "beginner": "random",
    "intermediate": "heuristic",
    "advanced": f"learned:weights={RELEASED_WEIGHTS}",
    "expert": f"search:samples=500:weights={RELEASED_WEIGHTS}",
}

NOT_A_LEVEL = Phrase("{text} is not a level: write {levels}")


def parse_levels(text: str) -> tuple[str, str]:
    """Return the levels of the opponents on the left and on the right, in the form that `level_named` takes.

    A level never names a file or a program, so text from a saved match or a web page is safe to pass.
    """
    levels = [_parse_level(word.strip()) for word in re.split("[,、]", normalized_word(text))]
    if len(levels) > 2:
        raise BadInput(_("give one level for both opponents, or two with a comma between"))
    return levels[0], levels[-1]


def level_named(level: str) -> Level:
    """Return the displayed name and the bot of a level that `parse_levels` gave."""
    return LEVELS.get(level) or Level(verbatim(level), level)


def _parse_level(word: str) -> str:
    for key, level in LEVELS.items():
        if level.bot in (word, LEVEL_BOTS.get(word)):
            return key
    if word.partition(":")[0] in SETTINGS:
        name = parse_bot_name(word)
        if not name.is_local:
            return str(name)
    raise BadInput(
        NOT_A_LEVEL(text=quoted(word), levels=comma_separated(level.name() for level in LEVELS.values()))
    )
