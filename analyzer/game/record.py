"""The deal record: a finished deal, a deal in progress, or what one seat can see of either."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, reduce
from typing import NamedTuple

from analyzer.game.auction import CALLS, REVEAL, Auction, after_call, caller, is_open, may_call, new_auction
from analyzer.game.cards import Card, Cards, cards_in
from analyzer.game.deal import Deal, points_of, still_held
from analyzer.game.forgotten import after_play
from analyzer.game.play import CARDS_PLAYED, BidView, Table, legal_cards, new_table
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import NOBODY, SEATS, BySeat, add_to_seat

RECORD_FORMAT = 1  # as JSON


class Stage(Enum):
    BID = "bid_cards"
    CALL = "call"
    PLAY = "card"
    OVER = "over"


class Force(NamedTuple):
    """A call that an experiment imposed on one seat, while the others had to pass."""

    seat: int
    call: int


@dataclass(frozen=True)
class Record:
    """A deal so far. Hands that are unknown, and bid cards that are unknown or not yet laid, are 0.

    The methods assume that the deal is legal. `check_record` makes sure of that for whatever is read.
    """

    trump: int
    hands: BySeat
    laid: BySeat = (0, 0, 0)
    calls: tuple[int, ...] = ()
    play: tuple[Card, ...] = ()
    rules: Rules = CLASSIC_RULES  # `for_one_deal`
    turn_up: Card | None = None
    seat: int | None = None  # whose view this is
    force: Force | None = None
    names: tuple[str, str, str] | None = None
    # By card played, what a forgotten card can have been. `check_record` works it out from the whole play,
    # and it stays when the play is cut short, because the seat did see the card at the time.
    forgotten: tuple[Cards, ...] = field(default=(), compare=False, repr=False)

    @cached_property
    def auction(self) -> Auction:
        return reduce(after_call, self.calls, new_auction())

    @cached_property
    def deal(self) -> Deal:
        table = reduce(after_play, self.play, new_table(self.trump, self.auction))
        return Deal(table, self.hands, self.laid)

    @cached_property
    def stage(self) -> Stage:
        if not (all(self.laid) if self.seat is None else self.laid[self.seat]):
            return Stage.BID
        if self.rules.premiums and is_open(self.auction):
            return Stage.CALL
        return Stage.PLAY if len(self.play) < CARDS_PLAYED else Stage.OVER

    @cached_property
    def turn(self) -> int:
        """The seat that chooses next."""
        match self.stage:
            case Stage.BID:
                return self.laid.index(0) if self.seat is None else self.seat
            case Stage.CALL:
                return caller(self.auction)
            case Stage.PLAY:
                return self.deal.table.turn
        return NOBODY

    @property
    def on_table(self) -> tuple[Card, ...]:
        """The cards of the trick in progress."""
        return self.play[len(self.play) - self.deal.table.trick.size :]

    @property
    def points(self) -> BySeat:
        """The score of a finished deal in which every bid is known."""
        return points_of(self.deal, self.rules.scoring)

    def legal_choices(self) -> list[int]:
        """Return the legal calls or cards. This does not apply while bid cards are being chosen."""
        if self.stage is Stage.CALL:
            return [call for call in range(CALLS) if may_call(self.auction, call)]
        return cards_in(legal_cards(still_held(self.deal, self.turn), self.deal.table.trick))

    def bid_view(self, seat: int) -> BidView:
        return BidView(self.hands[seat], self.trump, seat, self.rules.premiums, self.rules.scoring)

    def after(self, choice: int) -> "Record":
        """Return the record after the next choice, which is bid cards, a call or a card according to the
        stage.
        """
        if self.stage is Stage.BID:
            return replace(self, laid=add_to_seat(self.laid, self.turn, choice))
        if self.stage is Stage.CALL:
            return replace(self, calls=(*self.calls, choice))
        return replace(self, play=(*self.play, choice))

    def seen_by(self, seat: int) -> "Record":
        """Return the seat's view: its own cards and, once the auction is over, what the holder shows."""
        holder = NOBODY if is_open(self.auction) else self.auction.holder
        revealer = holder if self.auction.premium == REVEAL else NOBODY
        hands, laid = _only(self.hands, seat, revealer), _only(self.laid, seat, holder)
        return replace(self, hands=hands, laid=laid, seat=seat)

    def played_to(self, play: tuple[Card, ...], table: Table) -> "Record":
        """Return the record with other cards played, given the table that those cards lead to.

        This fills in the cached properties. Not replaying the cards makes the Python referee 1.6 times as
        fast, and reading records 1.4 times.
        """
        record = replace(self, play=play)
        vars(record).update(auction=self.auction, deal=Deal(table, self.hands, self.laid))
        return record


def _only(cards: BySeat, *seats: int) -> BySeat:
    first, second, third = (cards[seat] if seat in seats else 0 for seat in range(SEATS))
    return first, second, third
