"""The opponents that advice assumes by default: strong players whose exact habits are unknown.

Advice against one known bot gains from that bot's quirks. It reads more into a card than another player would
have meant, and counts on a slip that the bot makes in every sample. So a sample's opponents are one of three
bots, which stray from their first choices by different amounts. Their earlier choices are read through a soft
choice model.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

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


class Player(NamedTuple):
    """One of the strangers' bots. More noise would make it weak, and every bid look easier than it is."""

    weights: Path
    bid_noise: float  # the temperature for bid cards and calls
    card_noise: float


# `learned` varies its cards most, since it also plays on for the player, and would foresee them.
PLAYERS = (Player(SHIPPED, 0, 2.5), Player(TRAINED_APART, 1, 1.5), Player(FIRST_RELEASE, 2, 1))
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
        for player, deals in _by_player(batch):
            self._seated(player.weights, player.bid_noise).bid(deals)

    def play(self, batch: Batch, preset: int = 0) -> None:
        for player, deals in _by_player(batch):
            noise = player.card_noise if preset else 0  # a bid's samples differ too much to share a slip
            self._seated(player.weights, noise).play(deals, preset)

    def _seated(self, weights: Path, noise: float) -> Lineup:
        bot = CompiledBot(STRANGERS, Policy(LEARNED, load_weights(weights), round(noise * TEMPERATURE_ONE)))
        return Lineup(tuple(bot if isinstance(each, Strangers) else each for each in self.bots))


def _by_player(batch: Batch) -> Iterator[tuple[Player, Batch]]:
    """Yield each player with a copy of its deals, and write the copy back after its use."""
    for number, player in enumerate(PLAYERS):
        places = np.flatnonzero(batch["rng_key"] % len(PLAYERS) == number)
        deals = batch.take(places)
        yield player, deals
        batch.put(places, deals)
