"""The lines under a title or a figure that say how to get the same result again."""

from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.common.version import VERSION
from analyzer.game.match import CLASSIC, RULE_NAMES

STAMP = Phrase(
    "Bots: {bots}; seed {seed}; version {version}", "ボット {bots}、シード {seed}、バージョン {version}"
)
WEIGHTS = Phrase("; weights {weights}", "、重み {weights}")
FOOTER = Phrase(
    "{deals:,} {deals:deal|deals} · {rules} · bots: {bots} · "
    "ninety-nine-sim {version}{weights} · seed {seed}",
    "{deals:,} ラウンド · {rules} · ボット: {bots} · ninety-nine-sim {version}{weights} · シード {seed}",
)
FOOTER_WEIGHTS = Phrase(" · weights {weights}", " · 重み {weights}")
NO_PREMIUMS = Phrase("no premiums", "デクレア・リビールなし")


def stamp_text(bots: str, seed: int, weights: str | None, version: str = VERSION) -> str:
    return STAMP(bots=bots, seed=seed, version=version) + (WEIGHTS(weights=weights) if weights else "")


def footer_text(
    *, deals: int, rules: str, bots: str, weights: str | None, seed: int, version: str = VERSION
) -> str:
    """Say where a figure's numbers came from, so that it can be published on its own."""
    named = FOOTER_WEIGHTS(weights=weights) if weights else ""
    return FOOTER(deals=deals, rules=rules, bots=bots, version=version, weights=named, seed=seed)


def game_text(premiums: bool, rules: str = CLASSIC, *terms: str) -> str:
    """Name the rules, as in "classic rules, no premiums". Any other `terms` go between the two."""
    return comma_separated([RULE_NAMES[rules](), *terms, *([] if premiums else [NO_PREMIUMS()])])
