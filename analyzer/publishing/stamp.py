"""The line under a title that says how to get the same result again."""

from analyzer.publishing.run_text import STAMP, WEIGHTS
from analyzer.text.version import VERSION


def stamp_text(bots: str, seed: int, weights: str | None, version: str = VERSION) -> str:
    return STAMP(bots=bots, seed=seed, version=version) + (WEIGHTS(weights=weights) if weights else "")
