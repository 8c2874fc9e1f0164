"""One seat of each played deal: what it held, what it did and how it fared."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Column = NDArray[Any]


class PlayedHands(NamedTuple):
    """Parallel arrays, with one entry for each hand. Sets of cards are bit masks, and seats count from 0."""

    seat: Column
    trump: Column
    dealt: Column
    laid: Column
    bid: Column
    hopeless: Column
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
