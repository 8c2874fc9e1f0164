"""The opponents that advice assumes by default: strong players whose exact habits are unknown.

Advice against one known bot gains from that bot's quirks. It reads more into a card than another player would
have meant, and counts on a slip that the bot makes in every sample. So a sample's opponents are either
`learned` or a bot that was trained apart from it and shares few of its quirks. Their earlier choices are
read through a soft choice model, and in the play they sometimes prefer another card that is nearly as good.
A third bot checks that a premium does not rest on a habit that those two share.
"""

from collections.abc import Iterator
from dataclasses import dataclass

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

# Cards are read more softly than fits a strong bot, since a habit misread once is misread every time.
CHOICE_MODEL = SKILLED_PLAYER._replace(cards=Softmax(sharpness=0.2, random_share=0.2))
CARD_NOISE = round(1.5 * TEMPERATURE_ONE)  # more would make them weak, and every bid look easier than it is


class Strangers(CompiledBot):
    """Stands for the unknown opponents in a `StrangersLineup`. In any other lineup it plays as `learned`."""

    def __init__(self) -> None:
        preload_weights()
        self.players = [Policy(LEARNED, load_weights(path)) for path in (SHIPPED, TRAINED_APART)]
        super().__init__(STRANGERS, self.players[0])

    @property
    def opponents(self) -> list[Opponent]:
        """Each player, as the belief sampler is to read it."""
        return [Opponent(player.weights, CHOICE_MODEL) for player in self.players]


@dataclass(frozen=True)
class StrangersLineup(Lineup):
    """Each deal's RNG key decides who the `Strangers` are, so every choice meets the same ones."""

    def bid(self, batch: Batch) -> None:
        for lineup, deals in self._by_player(batch, noise=0):
            lineup.bid(deals)

    def play(self, batch: Batch, preset: int = 0) -> None:
        noise = CARD_NOISE if preset else 0  # the samples of a bid or a call differ too much to share a slip
        for lineup, deals in self._by_player(batch, noise):
            lineup.play(deals, preset)

    def _by_player(self, batch: Batch, noise: int) -> Iterator[tuple[Lineup, Batch]]:
        """Yield each player's lineup with a copy of its deals, and write the copy back after its use."""
        strangers = next(bot for bot in self.bots if isinstance(bot, Strangers))
        for number, policy in enumerate(strangers.players):
            player = CompiledBot(STRANGERS, policy._replace(noise=noise))
            places = np.flatnonzero(batch["rng_key"] % len(strangers.players) == number)
            deals = batch.take(places)
            yield Lineup(tuple(player if bot is strangers else bot for bot in self.bots)), deals
            batch.put(places, deals)


class ThirdBotLineup(StrangersLineup):
    """The strangers lay and call as usual, and the first release's bot plays their cards.

    It defends worse on the whole, but was not taught the same habits.
    """

    def play(self, batch: Batch, preset: int = 0) -> None:
        third = CompiledBot(STRANGERS, Policy(LEARNED, load_weights(FIRST_RELEASE)))
        Lineup(tuple(third if isinstance(bot, Strangers) else bot for bot in self.bots)).play(batch, preset)
