"""A plan: everything that decides a simulation's result, apart from how many deals it has."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from analyzer.common.language import Phrase, _
from analyzer.common.terms import NONE, comma_separated
from analyzer.common.user_text import printable
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import Batch, force_calls
from analyzer.game.names import CALL_CODES, TRUMP_CODES
from analyzer.game.rules import Rules
from analyzer.game.rules_reading import rules_from_json
from analyzer.game.rules_writing import rules_fields, rules_line
from analyzer.game.seats import SEATS

LABELS = {
    "version": Phrase("version"),
    "code": Phrase("the engine's code"),
    "weights": Phrase("weights"),
    "premiums": Phrase("premiums (--no-premiums)"),
    "bots": Phrase("--bot"),
}


@dataclass(frozen=True)
class Plan:
    """Apart from the rules, the fields have the names and values that the JSON output gives them."""

    version: str
    code: str  # a hash of the source that plays the deals
    weights: str | None
    seed: int
    rules: Rules
    trump: str | None
    bots: tuple[str, ...]
    holder: str | None
    defenders: str | None
    force: str | None

    def deal(self, first: int, size: int) -> Batch:
        """Return `size` deals, starting with deal number `first`, ready to be bid."""
        trump = None if self.trump is None else TRUMP_CODES.index(self.trump)
        batch = deal_batch(self.seed, first, size, trump=trump, rules=self.rules)
        if self.force:
            force_calls(batch, np.arange(first, first + size) % SEATS, CALL_CODES.index(self.force))
        return batch

    def with_engine_of(self, other: "Plan") -> "Plan":
        """Return these settings with the other plan's version, code and weights."""
        return replace(self, version=other.version, code=other.code, weights=other.weights)

    def differences(self, other: "Plan", wording: Phrase) -> list[str]:
        """Describe each setting that differs. `wording` has the fields `what`, `ours` and `theirs`."""
        settings, others = self._settings(), other._settings()
        pairs = {name: (value, others[name]) for name, value in settings.items()}
        return [
            wording(
                what=LABELS[name]() if name in LABELS else f"--{name}",
                ours=_shown(ours),
                theirs=_shown(theirs),
            )
            for name, (ours, theirs) in pairs.items()
            if ours != theirs
        ]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | rules_fields(self.rules)

    def _settings(self) -> dict[str, Any]:
        rules = self.rules
        return vars(self) | {"rules": rules_line(replace(rules, premiums=True)), "premiums": rules.premiums}


def plan_from_json(stored: dict[str, Any]) -> Plan:
    """Read a stored plan. Unknown fields are ignored, and a missing one takes its default if it has one."""
    settings = {field.name: stored[field.name] for field in fields(Plan) if field.name in stored}
    settings["bots"], settings["rules"] = tuple(stored["bots"]), rules_from_json(stored)
    return Plan(**settings)


def bots_text(bots: tuple[str, ...]) -> str:
    """Name the bots by seat, or just once if they are all the same."""
    return printable(bots[0] if len(set(bots)) == 1 else comma_separated(bots))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, tuple):
        return bots_text(value)
    return NONE() if value is None else printable(str(value))
