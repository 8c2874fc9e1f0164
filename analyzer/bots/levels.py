"""The bots' strengths in plain words."""

import re
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import normalized_word, quoted


class Level(NamedTuple):
    name: Phrase
    bot: str

    @property
    def kind(self) -> str:
        return self.bot.partition(":")[0]


LEVELS = {
    level.name.en: level
    for level in (
        Level(Phrase("beginner", "初級"), "random"),
        Level(Phrase("intermediate", "中級"), "heuristic"),
        Level(Phrase("advanced", "上級"), "learned"),
        # Half its usual samples, or the first lead of a reveal could take over a second.
        Level(Phrase("expert", "エキスパート"), "search:samples=500"),
    )
}
DEFAULT_LEVEL = "intermediate"

NOT_A_LEVEL = Phrase(
    "{text} is not a level: write {levels}", "{text} という強さはありません。{levels} から選んでください"
)
TOO_MANY = Phrase(
    "give one level for both opponents, or two with a comma between",
    "強さは、2人共通なら1つ、別々ならカンマで区切って2つ指定してください",
)


def parse_levels(text: str) -> tuple[str, str]:
    """Those of the opponents on the left and on the right."""
    levels = [_parse_level(word.strip()) for word in re.split("[,、]", normalized_word(text))]
    if len(levels) > 2:
        raise BadInput(TOO_MANY())
    return levels[0], levels[-1]


def _parse_level(word: str) -> str:
    for key, level in LEVELS.items():
        if word in (*level.name, level.kind):
            return key
    raise BadInput(
        NOT_A_LEVEL(text=quoted(word), levels=comma_separated(level.name() for level in LEVELS.values()))
    )
