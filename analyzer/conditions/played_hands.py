"""One seat of each played deal: what it held, what it did and how it fared."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]


class Turn(NamedTuple):
    """What a seat can see of the play at one of its turns, as arrays like those of `PlayedHands`."""

    trick: Column  # from 1
    place: Column  # in the trick, from 0 for the lead
    finished: Column  # the cards of the earlier tricks
    on_table: Column
    suit_led: Column  # every card of it; empty on lead, as is `beating`
    beating: Column  # every card that would beat those on the table
    winner: Column  # the seat that is winning the trick, or NOBODY
    won: Column  # tricks
    holder_won: Column
    shown_laid: Column  # the holder's bid cards
    left_voids: Column  # every card of the suits that the next player is known to lack
    right_voids: Column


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
    led: Column  # the lead to the trick of `turn`, or else the first lead; empty unless this seat made it
    holder: Column  # the seat that holds the premium, or NOBODY
    holder_bid: Column  # -1 if there is no holder
    holder_made: Column  # False if there is no holder
    turn: Turn | None = None  # in the trial of a card
    played: Any = None  # the card played at that turn, as a set

    def indexed(self, index: Any) -> "PlayedHands":
        """Return the hands with this index applied to every array."""
        turn = self.turn and Turn(*(each[index] for each in self.turn))
        arrays = {name: each[index] for name, each in self._asdict().items() if isinstance(each, np.ndarray)}
        return self._replace(**arrays, turn=turn)

    def playing(self, cards: Column) -> "PlayedHands":
        """Return the hands with these cards played at their turn."""
        return self._replace(played=cards, led=np.where(self.now.place == 0, cards, 0))

    @property
    def now(self) -> Turn:
        assert self.turn
        return self.turn

    @property
    def held(self) -> Column:
        """The cards in hand before the seat plays at its turn, or else at the first lead."""
        return self.kept & ~self.turn.finished if self.turn else self.kept

    @property
    def kept(self) -> Column:
        return self.dealt & ~self.laid

    @property
    def made(self) -> Column:
        return self.tricks == self.bid

    @property
    def margin(self) -> Column:
        return self.twice_margin / 2
