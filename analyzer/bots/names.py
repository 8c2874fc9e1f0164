"""Reads bots' names, such as `search:samples=200:weights=C:\\x\\w.npz` or `beginner`, alone or in a list."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import near_miss, normalized_word, quoted

PROGRAM = "cmd"
SETTINGS = {
    "random": (),
    "heuristic": ("early",),
    "basic": (),
    "system": ("file",),
    "learned": ("weights", "noise"),
    "search": ("samples", "weights"),
}
PATH_SETTINGS = ("weights", "file")
STRANGERS = "strangers"  # the opponents that advice assumes by default; no bot plays a match by this name
RELEASED_WEIGHTS = "released"  # in place of a path: the weights of the first release

MOST_SAMPLES, MOST_NOISE = 100_000, 100


class Level(NamedTuple):
    """A plain word for a bot's strength, which is accepted wherever a bot is named."""

    name: Phrase
    bot: str

    @property
    def kind(self) -> str:
        return self.bot.partition(":")[0]


LEVELS = {
    level.name.message: level
    for level in (
        Level(Phrase("beginner"), "learned:noise=4.5"),
        Level(Phrase("intermediate"), "learned:noise=2"),
        Level(Phrase("advanced"), "learned"),
        # With its usual samples, the first lead of a reveal could take over a second.
        Level(Phrase("expert"), "search:samples=500"),
    )
}
JAPANESE_LEVELS = {"初級": "beginner", "中級": "intermediate", "上級": "advanced", "エキスパート": "expert"}
LEVEL_BOTS = {word: LEVELS[JAPANESE_LEVELS.get(word, word)].bot for word in (*LEVELS, *JAPANESE_LEVELS)}
NAMED_BOTS = ", ".join(SETTINGS)  # for the help
KINDS = (*SETTINGS, PROGRAM, *LEVEL_BOTS)
LONGEST_NAME = 4000

COLON, EQUALS, COMMA = re.compile("[:：]"), re.compile("[=＝]"), re.compile("([,，、])")
# Only a colon before `word=` starts a setting, so that of `C:\` stays in its path.
NEXT_SETTING = re.compile(r"[:：](?=\s*\w+\s*[=＝])")

UNKNOWN_BOT = Phrase(
    "there is no bot called {name}.{hint} The bots are {known}, the levels {levels}, and cmd:PROGRAM for an "
    "outside program"
)
UNKNOWN_SETTING = Phrase("the bot {kind} has no setting {name}.{hint} Its settings are: {known}")
LEVEL_WITH_SETTINGS = Phrase(
    "the level {level} takes no settings. It stands for {bot}, so add them to that name"
)
NO_VALUE = Phrase("cannot read {setting} as a setting of {kind}: write NAME=VALUE, as in search:samples=200")


class BotName(NamedTuple):
    kind: str
    settings: dict[str, str]
    command: str = ""  # of an outside program

    @property
    def paths(self) -> list[str]:
        """The files that the bot reads, as they were written."""
        return [value for name, value in self.settings.items() if name in PATH_SETTINGS]

    @property
    def reaches_outside(self) -> bool:
        """Whether it runs a program or reads a file, which only the user of this computer may ask for."""
        return self.kind == PROGRAM or bool(self.paths)

    @property
    def is_local(self) -> bool:
        """Whether it would be missing on another computer."""
        return self.reaches_outside and self.settings.get("weights") != RELEASED_WEIGHTS

    def __str__(self) -> str:
        if self.kind == PROGRAM:
            return f"{PROGRAM}:{self.command}"
        return ":".join([self.kind, *(f"{name}={value}" for name, value in self.settings.items())])


def parse_bot_name(text: str) -> BotName:
    """Read one bot's name. A level gives the bot that it stands for. Raises `BadInput` for anything else."""
    _check_length(text, LONGEST_NAME)
    head, rest = _halves(COLON, text)
    kind = normalized_word(head)
    if kind == PROGRAM:
        return BotName(kind, {}, rest)
    if kind in LEVEL_BOTS:
        if rest:
            raise BadInput(LEVEL_WITH_SETTINGS(level=kind, bot=LEVEL_BOTS[kind]))
        return parse_bot_name(LEVEL_BOTS[kind])
    if kind not in SETTINGS:
        levels = comma_separated(level.name() for level in LEVELS.values())
        raise BadInput(
            UNKNOWN_BOT(
                name=quoted(head), hint=near_miss(kind, KINDS), known=comma_separated(SETTINGS), levels=levels
            )
        )
    settings: dict[str, str] = {}
    for setting in NEXT_SETTING.split(rest) if rest else ():
        name, value = _parse_setting(kind, setting)
        if name in settings:
            raise BadInput(_("the setting {name} is given twice", name=name))
        settings[name] = value
    if kind == "system" and not settings:
        raise BadInput(_("say which system to play by, as in system:file=mine.txt"))
    return BotName(kind, settings)


def names_strangers(opponents: object) -> bool:
    return isinstance(opponents, str) and normalized_word(opponents) in (STRANGERS, "stranger")


def split_bot_names(text: str) -> list[str]:
    """Return the names in `A,B,C`. A comma inside a count, a path or a command line stays where it is."""
    _check_length(text, 3 * LONGEST_NAME)
    first, *rest = COMMA.split(text)
    names = [first]
    for comma, piece in zip(rest[::2], rest[1::2], strict=True):
        if _continues(names[-1], piece):
            names[-1] += comma + piece
        else:
            names.append(piece)
    return [name.strip() for name in names]


def _continues(name: str, piece: str) -> bool:
    head = normalized_word(_halves(COLON, piece)[0])
    if normalized_word(name).startswith(f"{PROGRAM}:") or any(
        setting in normalized_word(name) for setting in PATH_SETTINGS
    ):
        return not (head.isalpha() and get_close_matches(head, KINDS, cutoff=0.8))
    return head[:1].isdigit() and name[-1:].isdigit()


def _parse_setting(kind: str, setting: str) -> tuple[str, str]:
    known = SETTINGS[kind]
    if not known:
        raise BadInput(_("the bot {kind} takes no settings", kind=kind))
    written, value = _halves(EQUALS, setting)
    if not value:
        raise BadInput(NO_VALUE(setting=quoted(setting), kind=kind))
    name = normalized_word(written)
    if name not in known:
        raise BadInput(
            UNKNOWN_SETTING(
                kind=kind, name=quoted(written), hint=near_miss(name, known), known=comma_separated(known)
            )
        )
    return name, value


def _halves(separator: re.Pattern[str], text: str) -> tuple[str, str]:
    before, *after = separator.split(text, maxsplit=1)
    return before.strip(), "".join(after).strip()


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise BadInput(
            _("a bot's name has at most {most:,} characters, settings included", most=LONGEST_NAME)
        )
