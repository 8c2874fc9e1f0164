"""The line under a title that says how to get the same result again."""

from analyzer.text.phrases import Phrase
from analyzer.text.version import VERSION

STAMP = Phrase(
    "Bots: {bots}; seed {seed}; version {version}", "ボット {bots}、シード {seed}、バージョン {version}"
)
WEIGHTS = Phrase("; weights {weights}", "、重み {weights}")
CLASSIC = Phrase("classic rules", "クラシックルール")
NO_PREMIUMS = Phrase("no premiums", "デクレア・リビールなし")


def stamp_text(bots: str, seed: int, weights: str | None, version: str = VERSION) -> str:
    return STAMP(bots=bots, seed=seed, version=version) + (WEIGHTS(weights=weights) if weights else "")
