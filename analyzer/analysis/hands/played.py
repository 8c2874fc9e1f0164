"""One seat of each played deal: what it held, what it did and how it fared."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import PASS
from analyzer.game.batch import NO_TURN_UP, Batch, made_bids, twice_margins
from analyzer.game.cards import JOKER
from analyzer.game.seats import NOBODY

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
    joker: Column  # the card that the joker stands for, as a set; empty if the joker is not in play
    led: Column  # the first lead of the deal, as a set; empty except in seat 1
    holder: Column  # the seat that holds the premium, or NOBODY
    holder_bid: Column  # -1 if there is no holder
    holder_made: Column  # False if there is no holder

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
    holder, turn_up = batch["holder"].astype(np.int64), batch["turn_up"].astype(np.int64)
    holds, has_holder = holder == seat, holder != NOBODY
    holder_places = np.arange(len(batch)), holder * has_holder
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
        joker=np.where(np.isin(turn_up, (NO_TURN_UP, JOKER)), 0, 1 << turn_up % JOKER),
        led=np.where(seat == 0, 1 << batch["play"][:, 0].astype(np.int64), 0),
        holder=holder,
        holder_bid=np.where(has_holder, batch["bids"][holder_places], -1).astype(np.int64),
        holder_made=has_holder & made_bids(batch)[holder_places],
    )


def hands_by_seat(batch: Batch, seats: NDArray[np.integer]) -> PlayedHands:
    """Return several hands of each deal. `seats` and the result's arrays have a row for each of them."""
    return PlayedHands(*map(np.stack, zip(*(played_hands(batch, each) for each in seats), strict=True)))
