"""Duplicate play: one bot takes each seat in turn against two of another, with the same deals."""

from collections.abc import Sequence

import numpy as np

from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup
from analyzer.game.batch import Batch
from analyzer.game.seats import SEATS


def rotations(bot: Bot, others: Bot) -> list[Lineup]:
    """Return three lineups, with `bot` in seat 1, 2 and 3."""
    return [Lineup(tuple(bot if each == seat else others for each in range(SEATS))) for seat in range(SEATS)]


def playings_of(lineups: Sequence[Lineup], dealt: Batch) -> Batch:
    """Return a copy of the deals as each lineup plays them, by lineup and deal."""
    playings = np.tile(dealt, (len(lineups), 1))
    for lineup, batch in zip(lineups, playings, strict=True):
        lineup.run(batch)
    return playings
