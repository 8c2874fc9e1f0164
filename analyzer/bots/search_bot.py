"""`search` as a bot. The search itself is in `engine/search.py`."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.names import MOST_SAMPLES
from analyzer.common.arguments import checked_count
from analyzer.engine.policies.weights import Weights, weights_hash
from analyzer.engine.search import DEFAULT_SAMPLES, Search, Utility

SECONDS_A_SAMPLE = 2.5e-4  # for a whole deal at a table of three


class SearchBot(Bot):
    searches = True

    def __init__(self, name: str, weights: Weights, samples: int | str | None) -> None:
        self.samples = checked_count(samples or DEFAULT_SAMPLES, "samples", most=MOST_SAMPLES)
        self.search = Search(weights, self.samples)
        self.name, self.weights = name, weights_hash(weights)
        self.seconds = self.samples * SECONDS_A_SAMPLE

    def with_utility(self, utility: Utility | None) -> Self:
        """Return a copy that maximises `utility(deals, seat)` in place of margin."""
        bot = copy(self)
        bot.search = replace(self.search, utility=utility)
        return bot

    def against(self, weaker_opponents: int) -> Search:
        """Return the search that calls for a table with so many opponents who do not search."""
        return replace(self.search, weaker_opponents=weaker_opponents) if weaker_opponents else self.search

    def answer_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        return [self.against(weaker).choose(view, key, intent) for view, key, intent, weaker in requests]
