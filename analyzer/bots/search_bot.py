"""`search` as a bot. The search itself is in `engine/search.py`."""

from collections.abc import Sequence

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.registry import MOST_SAMPLES
from analyzer.common.arguments import checked_count
from analyzer.engine.policies.weights import Weights, weights_hash
from analyzer.engine.search import DEFAULT_SAMPLES, search_choice

SECONDS_A_SAMPLE = 7e-5
CHOICES_A_DEAL = 25  # the other moves are forced


class SearchBot(Bot):
    def __init__(self, name: str, weights: Weights, samples: int | str | None) -> None:
        self.samples = checked_count(samples or DEFAULT_SAMPLES, "samples", most=MOST_SAMPLES)
        self.networks = weights
        self.name, self.weights = name, weights_hash(weights)
        self.seconds = self.samples * SECONDS_A_SAMPLE * CHOICES_A_DEAL

    def answer_each(self, requests: Sequence[ChoiceRequest]) -> list[int]:
        return [
            int(search_choice(view, self.networks, self.samples, rng_key, intent))
            for view, rng_key, intent in requests
        ]
