"""The opponents that advice assumes by default: strong players whose exact habits are unknown.

Advice against one known bot gains from that bot's quirks. It reads more into a card than another player would
have meant, and counts on a slip that the bot makes in every sample. So a sample's opponents are one of three
bots, which stray from their first choice of card. Their earlier choices are read through a soft choice model.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.bots.names import STRANGERS
from analyzer.bots.registry import CompiledBot
from analyzer.engine.beliefs import Opponent
from analyzer.engine.likelihood import SKILLED_PLAYER, Softmax
from analyzer.engine.policies.dispatch import LEARNED, Policy
from analyzer.engine.policies.noise import TEMPERATURE_ONE
from analyzer.engine.policies.weights import (
    FIRST_RELEASE,
    SHIPPED,
    TRAINED_APART,
    load_weights,
    preload_weights,
)
from analyzer.game.batch import Batch

# Each bot's weights, and the temperature of its cards. More noise would make every bid look too easy.
# `learned` has most, since it also plays on for the player, and would foresee its own cards.
CARD_NOISE = {SHIPPED: 2.5, TRAINED_APART: 1.5, FIRST_RELEASE: 1}
# Cards are read more softly than fits a strong bot, since a habit misread once is misread every time.
CHOICE_MODEL = SKILLED_PLAYER._replace(cards=Softmax(sharpness=0.2, random_share=0.2))
LOOSE_BIDDER = CHOICE_MODEL._replace(lays=Softmax(sharpness=0.6, random_share=0.02))


class Strangers(CompiledBot):
    """Stands for the unknown opponents in a `StrangersLineup`. In any other lineup it plays as `learned`."""

    def __init__(self) -> None:
        preload_weights()
        super().__init__(STRANGERS, Policy(LEARNED, load_weights()))

    @property
    def opponents(self) -> list[Opponent]:
        """The ways in which the belief sampler reads a stranger. `learned` stands for its ancestor too."""
        return [Opponent(load_weights(), CHOICE_MODEL), Opponent(load_weights(TRAINED_APART), LOOSE_BIDDER)]


@dataclass(frozen=True)
class StrangersLineup(Lineup):
    """Each deal's RNG key decides who the `Strangers` are, so every choice meets the same ones."""

    def bid(self, batch: Batch) -> None:
        for weights, deals in _by_bot(batch):
            self._seated(weights).bid(deals)

    def play(self, batch: Batch, preset: int = 0) -> None:
        for weights, deals in _by_bot(batch):
            noise = CARD_NOISE[weights] if preset else 0  # a bid's samples differ too much to share a slip
            self._seated(weights, noise).play(deals, preset)

    def _seated(self, weights: Path, noise: float = 0) -> Lineup:
        bot = CompiledBot(STRANGERS, Policy(LEARNED, load_weights(weights), round(noise * TEMPERATURE_ONE)))
        return Lineup(tuple(bot if isinstance(each, Strangers) else each for each in self.bots))


def _by_bot(batch: Batch) -> Iterator[tuple[Path, Batch]]:
    """Yield each bot's weights with a copy of its deals, and write the copy back after its use."""
    for number, weights in enumerate(CARD_NOISE):
        places = np.flatnonzero(batch["rng_key"] % len(CARD_NOISE) == number)
        deals = batch.take(places)
        yield weights, deals
        batch.put(places, deals)
