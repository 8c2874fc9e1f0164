"""The bots at a table: one a seat, and optionally others that play the cards in premium deals."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

import numpy as np

from analyzer.bots.base import Bot
from analyzer.bots.names import split_bot_names
from analyzer.bots.referee import bid_deals, play_deals
from analyzer.bots.registry import BotLike, make_bot
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.engine.playout import Policies, bid_batch, play_batch
from analyzer.engine.policies.dispatch import LEARNED
from analyzer.engine.policies.network import Weights
from analyzer.game.batch import Batch
from analyzer.game.seats import NOBODY, SEATS

CHUNK_SECONDS = 0.1
LARGEST_CHUNK = 50_000  # deals; a few megabytes
REFEREE_SECONDS = 1e-3  # what the Python referee adds to each deal

WRONG_NUMBER = Phrase("name one bot for all three seats, or three separated by commas; {count} were named")


@dataclass(frozen=True)
class Lineup:
    """Bids and plays batches of deals in place, with the compiled referee wherever the bots allow it.

    Several threads may use one lineup at once, each with its own batch.
    """

    bots: tuple[Bot, ...]  # by seat
    holder: Bot | None = None
    defenders: Bot | None = None

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def weights(self) -> str | None:
        """The hash of the weights in use. Different hashes are joined with `+`."""
        return "+".join(dict.fromkeys(bot.weights for bot in self._everyone if bot.weights)) or None

    @property
    def is_compiled(self) -> bool:
        """Whether compiled code can run the bot of every seat."""
        return _policies(self.bots) is not None

    @property
    def learned_weights(self) -> Weights | None:
        """The weights of `learned` if it plays in every seat, and otherwise None."""
        policies = _policies(self.bots)
        return (
            policies[0].weights
            if policies and all(each.kind == LEARNED and not each.noise for each in policies)
            else None
        )

    @property
    def chunk_size(self) -> int:
        """The number of deals that take about `CHUNK_SECONDS`, even if all of them have a premium."""
        seconds = max(_seconds(self._playing(holder)) for holder in range(NOBODY, SEATS))
        return min(max(round(CHUNK_SECONDS / seconds), 1), LARGEST_CHUNK)

    def weaker_opponents(self, seat: int) -> int:
        """Count the bots that would defend against the seat's premium and do not search."""
        return sum(not bot.searches for other, bot in enumerate(self._playing(seat)) if other != seat)

    def bid(self, batch: Batch) -> None:
        """Lay the bid cards that are not yet laid, and hold the auction."""
        if policies := _policies(self.bots):
            bid_batch(batch, policies)
        else:
            bid_deals(batch, self.bots, [self.weaker_opponents(seat) for seat in range(SEATS)])

    def play(self, batch: Batch, preset: int = 0) -> None:
        """Play and score deals that have been bid, keeping the first `preset` cards of each row's play."""
        if self.holder is None and self.defenders is None:
            _play(batch, self.bots, preset)
            return
        for holder in range(NOBODY, SEATS):
            places = np.flatnonzero(batch["holder"] == holder)
            deals = batch[places]
            _play(deals, self._playing(holder), preset)
            batch[places] = deals

    def run(self, batch: Batch) -> None:
        """Bid, play and score the deals."""
        self.bid(batch)
        self.play(batch)

    def close(self) -> None:
        self.__exit__(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *ending: object) -> None:
        with ExitStack() as stack:
            for bot in self._everyone:
                stack.callback(bot.__exit__, *ending)

    @property
    def _everyone(self) -> list[Bot]:
        return [bot for bot in (*self.bots, self.holder, self.defenders) if bot]

    def _playing(self, holder: int) -> Sequence[Bot]:
        """Return the bot that plays each seat's cards when `holder` holds the premium."""
        if holder == NOBODY:
            return self.bots
        return [
            (self.holder if seat == holder else self.defenders) or self.bots[seat] for seat in range(SEATS)
        ]


def make_lineup(
    bot: BotLike | Sequence[BotLike], holder: BotLike | None = None, defenders: BotLike | None = None
) -> Lineup:
    """Build a lineup, which the caller closes after use.

    `bot` is one bot for every seat, or three: in a sequence, or named in one string with commas. `holder`
    and `defenders` take over the card play in premium deals. Raises `BadInput` for an unknown bot, or for
    any other number of bots.
    """
    if isinstance(bot, str):
        bot = split_bot_names(bot)
    given = list(bot) if isinstance(bot, Sequence) else [bot]
    if len(given) not in (1, SEATS):
        raise BadInput(WRONG_NUMBER(count=len(given)))
    bots = tuple(make_bot(each) for each in given)
    return Lineup(
        bots * (SEATS // len(bots)),
        holder=None if holder is None else make_bot(holder),
        defenders=None if defenders is None else make_bot(defenders),
    )


def _play(batch: Batch, bots: Sequence[Bot], preset: int) -> None:
    if policies := _policies(bots):
        play_batch(batch, policies, preset)
    else:
        play_deals(batch, bots, preset)


def _policies(bots: Sequence[Bot]) -> Policies | None:
    """Return the bots' compiled policies, or None if any bot has none."""
    first, second, third = (bot.policy for bot in bots)
    return (first, second, third) if first and second and third else None


def _seconds(bots: Sequence[Bot]) -> float:
    """Estimate the time that these bots take over one deal."""
    return sum(bot.seconds for bot in bots) / SEATS + (0 if _policies(bots) else REFEREE_SECONDS)
