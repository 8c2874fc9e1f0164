"""Makes a bot from its name, a command line or a Python function."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.names import MOST_NOISE, PROGRAM, RELEASED_WEIGHTS, BotName, parse_bot_name
from analyzer.common.arguments import checked_jobs
from analyzer.common.console import for_system
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized_word, quoted
from analyzer.engine.decisions import ask_call, ask_card, ask_lay
from analyzer.engine.policies.dispatch import HEURISTIC, LEARNED, PATIENT_HEURISTIC, RANDOM, SYSTEM, Policy
from analyzer.engine.policies.noise import TEMPERATURE_ONE
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, weights_hash
from analyzer.game.deal import view_of
from analyzer.game.notation.parsing import NO, YES
from analyzer.game.record import Record, Stage

if TYPE_CHECKING:  # the reader of conditions is slow to load
    from analyzer.conditions.system import System

BotLike: TypeAlias = str | Callable[[dict[str, Any]], Any] | Bot

DEFAULT_BOT = "learned"

SECONDS_A_DEAL = {RANDOM: 0.5e-6, HEURISTIC: 3e-6, PATIENT_HEURISTIC: 3e-6, LEARNED: 8e-6, SYSTEM: 8e-6}

BAD_NOISE = Phrase("the setting noise is a number from 0 to {most}, such as 1.5, not {value}")


class CompiledBot(Bot):
    policy: Policy

    def __init__(self, name: str, policy: Policy) -> None:
        self.name, self.policy, self.seconds = name, policy, SECONDS_A_DEAL[policy.kind]
        self.weights = weights_hash(policy.weights) if policy.kind == LEARNED else None
        if policy.tables:  # so that a saved run is never continued by a system that has been edited
            self.weights = sha256(b"".join(np.asarray(each).tobytes() for each in policy.tables)).hexdigest()[
                :8
            ]

    def answer_each(self, questions: Sequence[ChoiceRequest]) -> list[int]:
        return [self._answer(view, rng_key, intent) for view, rng_key, intent, _ in questions]

    def _answer(self, view: Record, rng_key: int, intent: int) -> int:
        stage = view.stage
        if stage is Stage.PLAY:
            return ask_card(self.policy, view_of(view.deal), rng_key)
        seat = view.turn
        if stage is Stage.BID:
            return ask_lay(self.policy, view.bid_view(seat), intent, rng_key)
        return ask_call(self.policy, view.bid_view(seat), view.laid[seat], view.auction)


def system_bot(name: str, system: "System") -> CompiledBot:
    """Make a bot that plays by a system that has been read."""
    from analyzer.bots.systems.tables import tables_of

    return CompiledBot(name, Policy(SYSTEM, load_weights(), tables=tables_of(system)))


def make_bot(bot: BotLike, timeout: float | None = None) -> Bot:
    """Make a bot from a level, a name with its settings, `cmd:` and a command line, or a Python function.

    Close it after use. `timeout` is the seconds that an outside program may take over one answer. Raises
    `BadInput` for an unknown name, a bad setting or unusable weights.
    """
    if isinstance(bot, Bot):
        return bot
    if isinstance(bot, str):
        return _named_bot(parse_bot_name(bot), timeout)
    if callable(bot):
        from analyzer.bots.outside.functions import FunctionBot

        return FunctionBot(bot, fallback=make_bot(DEFAULT_BOT))
    raise BadInput(_("a bot is a name or a function, not {value}", value=quoted(bot)))


def jobs_for(jobs: object, *bots: object) -> int:
    """Return the number of threads. By default a user's function gets only one, since it may keep state."""
    return 1 if jobs is None and any(map(_has_function, bots)) else checked_jobs(jobs)


def _has_function(bot: object) -> bool:
    return any(map(callable, bot if isinstance(bot, Sequence) else [bot]))


def _named_bot(name: BotName, timeout: float | None) -> Bot:
    kind, settings, command = name
    if kind == PROGRAM:
        from analyzer.bots.outside.programs import ProgramBot

        return ProgramBot(str(name), command, timeout)
    if kind in ("basic", "system"):
        from analyzer.bots.systems.basic import basic_system
        from analyzer.conditions.system import read_system

        return system_bot(str(name), read_system(_path(settings["file"])) if settings else basic_system("en"))
    weights = load_weights(weights_path(settings["weights"]) if "weights" in settings else None)
    if kind == "search":
        from analyzer.bots.search_bot import SearchBot

        return SearchBot(str(name), weights, settings.get("samples"))
    heuristic = HEURISTIC if _switch("early", settings.get("early", "yes")) else PATIENT_HEURISTIC
    number = {"random": RANDOM, "heuristic": heuristic, "learned": LEARNED}[kind]
    return CompiledBot(str(name), Policy(number, weights, _noise(settings.get("noise", "0"))))


def weights_path(value: str) -> Path:
    """Return the file that a `weights=` setting names."""
    return FIRST_RELEASE if normalized_word(value) == RELEASED_WEIGHTS else _path(value)


def _path(value: str) -> Path:
    # Explorer's "Copy as path" adds quotes, and no shell expands a ~ in the middle of a word.
    path = Path(for_system(value.strip('"')))
    return path.expanduser() if path.parts[:1] == ("~",) else path


def _noise(value: str) -> int:
    word = normalized_word(value)
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", word) or float(word) > MOST_NOISE:
        raise BadInput(BAD_NOISE(value=quoted(value), most=MOST_NOISE))
    return round(float(word) * TEMPERATURE_ONE)


def _switch(name: str, value: str) -> bool:
    word = normalized_word(value)
    if word not in YES + NO:
        raise BadInput(_("the setting {name} is yes or no, not {value}", name=name, value=quoted(value)))
    return word in YES
