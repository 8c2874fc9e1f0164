"""The lines under a title or a figure that name the bots, and say how to get the same result again."""

from collections.abc import Iterable

from analyzer.bots.levels import LEVELS
from analyzer.bots.names import STRANGERS
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.version import VERSION

FOOTER = Phrase(
    "{count:,} deal · {rules} · bots: {bots} · ninety-nine-sim {version}{weights} · seed {seed}",
    "{count:,} deals · {rules} · bots: {bots} · ninety-nine-sim {version}{weights} · seed {seed}",
)

PLAIN_NAMES = {
    "random": Phrase("random"),
    "heuristic": Phrase("rule-based"),
    "basic": Phrase("basic strategy"),
    "learned": Phrase("advanced"),
    "search": Phrase("expert"),
    STRANGERS: Phrase("strong strangers"),
    "cmd": Phrase("outside program"),
}
CUSTOM = Phrase("custom")


def stamp_text(bots: str, seed: int, weights: str | None, version: str = VERSION) -> str:
    return _("Bots: {bots}; seed {seed}; version {version}", bots=bots, seed=seed, version=version) + (
        _("; weights {weights}", weights=weights) if weights else ""
    )


def footer_text(
    *, deals: int, rules: str, bots: str, weights: str | None, seed: int, version: str = VERSION
) -> str:
    """Say where a figure's numbers came from, so that it can be published on its own."""
    named = _(" · weights {weights}", weights=weights) if weights else ""
    return FOOTER(count=deals, rules=rules, bots=bots, version=version, weights=named, seed=seed)


def plain_bot_name(name: str) -> str:
    """Name a bot for a reader, such as "expert" for `search:samples=100`."""
    kind = name.partition(":")[0]
    if kind in PLAIN_NAMES and "noise=" not in name:
        return PLAIN_NAMES[kind]()
    levels = (level.name for key, level in LEVELS.items() if name in (key, level.bot))
    return next(levels, CUSTOM)()


def plain_bot_names(names: Iterable[str]) -> str:
    """Name the bots of a table: once if they are all alike, and otherwise seat by seat."""
    plain = [plain_bot_name(name) for name in names]
    return plain[0] if len(set(plain)) == 1 else comma_separated(plain)
