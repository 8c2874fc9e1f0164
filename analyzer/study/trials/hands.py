"""Picks the hands of some seats out of a batch of played deals."""

import numpy as np
from numpy.typing import NDArray

from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.engine.hopeless import hopeless_hands
from analyzer.game.auction import PASS
from analyzer.game.batch import NO_TURN_UP, Batch, twice_margins
from analyzer.game.cards import JOKER
from analyzer.game.seats import NOBODY


def played_hands(batch: Batch, seats: int | NDArray[np.integer]) -> PlayedHands:
    """Return the hands of these seats.

    `seats` is one seat for all the deals, one for each deal, or several rows of one for each deal. The
    result's arrays have a row for each row of `seats`.
    """
    deals = np.arange(len(batch))
    seat = np.broadcast_to(seats, np.broadcast_shapes(np.shape(seats), deals.shape)).astype(np.int64)
    places = deals, seat
    calls, premium, holder, turn_up = (
        batch[name].astype(np.int64) for name in ("calls", "premium", "holder", "turn_up")
    )
    holds, has_holder = holder == seat, holder != NOBODY
    holder_places = deals, np.where(has_holder, holder, 0)
    holder_bid = np.where(has_holder, batch["bids"][holder_places], -1)
    first, second = calls[:, 0], calls[:, 1]

    def of_deal(values: Column) -> Column:
        return np.broadcast_to(values, seat.shape).astype(np.int64)

    return PlayedHands(
        seat=seat,
        trump=of_deal(batch["trump"]),
        dealt=batch["hands"][places],
        laid=batch["laid"][places],
        bid=batch["bids"][places].astype(np.int64),
        hopeless=hopeless_hands(batch["hands"][places], batch["laid"][places], batch["trump"]),
        standing=np.maximum(np.where(seat > 0, first, PASS), np.where(seat > 1, second, PASS)),
        call=calls[places],
        premium=np.where(holds, premium, PASS),
        against=np.where(holds, PASS, premium),
        tricks=batch["tricks"][places].astype(np.int64),
        points=batch["points"][places].astype(np.int64),
        twice_margin=twice_margins(batch)[places],
        joker=of_deal(np.where((turn_up == NO_TURN_UP) | (turn_up == JOKER), 0, 1 << turn_up % JOKER)),
        led=np.where(seat == 0, 1 << batch["play"][:, 0].astype(np.int64), 0),
        holder=of_deal(holder),
        holder_bid=of_deal(holder_bid),
        holder_made=of_deal(batch["tricks"][holder_places]) == holder_bid,
    )
