"""Makes a bot from its name, a command line or a Python function."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.names import MOST_NOISE, PROGRAM, RELEASED_WEIGHTS, BotName, parse_bot_name
from analyzer.common.arguments import checked_jobs
from analyzer.common.console import for_system
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized_word, quoted
from analyzer.engine.decisions import ask_call, ask_card, ask_lay
from analyzer.engine.policies.dispatch import HEURISTIC, LEARNED, PATIENT_HEURISTIC, RANDOM, Policy
from analyzer.engine.policies.noise import TEMPERATURE_ONE
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, weights_hash
from analyzer.game.deal import view_of
from analyzer.game.record import Record, Stage

BotLike: TypeAlias = str | Callable[[dict[str, Any]], Any] | Bot

DEFAULT_BOT = "learned"
YES, NO = ("yes", "true", "on", "1", "はい"), ("no", "false", "off", "0", "いいえ")

SECONDS_A_DEAL = {RANDOM: 0.5e-6, HEURISTIC: 3e-6, PATIENT_HEURISTIC: 3e-6, LEARNED: 8e-6}

BAD_NOISE = Phrase("the setting noise is a number from 0 to {most}, such as 1.5, not {value}")


class CompiledBot(Bot):
    policy: Policy

    def __init__(self, name: str, policy: Policy) -> None:
        self.name, self.policy, self.seconds = name, policy, SECONDS_A_DEAL[policy.kind]
        self.weights = weights_hash(policy.weights) if policy.kind == LEARNED else None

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
    weights = load_weights(weights_path(settings["weights"]) if "weights" in settings else None)
    if kind == "search":
        from analyzer.bots.search_bot import SearchBot

        return SearchBot(str(name), weights, settings.get("samples"))
    heuristic = HEURISTIC if _switch("early", settings.get("early", "yes")) else PATIENT_HEURISTIC
    number = {"random": RANDOM, "heuristic": heuristic, "learned": LEARNED}[kind]
    return CompiledBot(str(name), Policy(number, weights, _noise(settings.get("noise", "0"))))


def weights_path(value: str) -> Path:
    """Return the file that a `weights=` setting names."""
    if normalized_word(value) == RELEASED_WEIGHTS:
        return FIRST_RELEASE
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
