"""One seat of each played deal: what it held, what it did and how it fared."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import PASS
from analyzer.game.batch import Batch, twice_margins

Column = NDArray[Any]


class PlayedHands(NamedTuple):
    """Parallel arrays, with one entry for each hand. Sets of cards are bit masks, and seats count from 0."""

    seat: Column
    trump: Column
    dealt: Column
    laid: Column
    bid: Column
    standing: Column  # the highest call before this seat's first turn
    call: Column  # the call made at that turn
    premium: Column  # the premium that this seat ended up holding, or PASS
    against: Column  # the premium that an opponent ended up holding, or PASS
    tricks: Column
    points: Column
    twice_margin: Column

    @property
    def kept(self) -> Column:
        return self.dealt & ~self.laid

    @property
    def made(self) -> Column:
        return self.tricks == self.bid

    @property
    def margin(self) -> Column:
        return self.twice_margin / 2


def played_hands(batch: Batch, seats: int | NDArray[np.integer]) -> PlayedHands:
    """Return one hand of each deal. `seats` is the same seat for all of them, or one seat for each."""
    seat = np.broadcast_to(seats, len(batch)).astype(np.int64)
    places = np.arange(len(batch)), seat
    calls, premium = batch["calls"].astype(np.int64), batch["premium"].astype(np.int64)
    holds = batch["holder"] == seat
    return PlayedHands(
        seat=seat,
        trump=batch["trump"].astype(np.int64),
        dealt=batch["hands"][places],
        laid=batch["laid"][places],
        bid=batch["bids"][places].astype(np.int64),
        standing=calls.max(axis=1, initial=PASS, where=np.arange(calls.shape[1]) < seat[:, None]),
        call=calls[places],
        premium=np.where(holds, premium, PASS),
        against=np.where(holds, PASS, premium),
        tricks=batch["tricks"][places].astype(np.int64),
        points=batch["points"][places].astype(np.int64),
        twice_margin=twice_margins(batch)[places],
    )
