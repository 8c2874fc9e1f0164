"""What a seat may choose, and which choices are the same one.

Touching cards, such as ♦7 and ♦6, are interchangeable. Of each set of choices that differ only in such cards,
the one with the lowest cards is called canonical, and only that one is played out.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from analyzer.game.auction import CALLS, PASS, REVEAL
from analyzer.game.cards import Cards, bid_of, distinct, highest
from analyzer.game.deal import view_of
from analyzer.game.play import PlayView, legal_cards, unseen_cards
from analyzer.game.record import Force, Record, Stage
from analyzer.game.seats import next_seat, previous_seat

Choice: TypeAlias = Any  # a `Bid`, a call or a card, by the stage of the deal
_bid_of = cache(bid_of)  # the search for bids asks this thousands of times


class Bid(NamedTuple):
    """Three bid cards, and the call that the player means to make with them."""

    laid: Cards
    call: int

    @property
    def tricks(self) -> int:
        return _bid_of(self.laid)


def call_of(view: Record, choice: Choice) -> int:
    """Return the call that the choice makes or plans. For a card it is PASS."""
    if view.stage is Stage.BID:
        return choice.call
    return choice if view.stage is Stage.CALL else PASS


def plannable_calls(seat: int, premiums: bool, force: Force | None = None) -> list[int]:
    """Return the calls that a seat may lay its bid cards for."""
    if force:
        return [force.call if force.seat == seat else PASS]
    return list(range(CALLS)) if premiums else [PASS]


def canonical_bid(hand: Cards, bid: Bid) -> Bid:
    """Return the same bid with the lowest of any touching cards laid."""
    laid = bid.laid
    while lower := (laid >> 1) & hand & ~laid:
        laid ^= lower | (lower << 1)
    return Bid(laid, bid.call)


def canonical_choice(view: Record, choice: Choice) -> Choice:
    """Return the choice that stands for this one. Cards touch if no card still in play lies between them."""
    if view.stage is Stage.BID:
        return canonical_bid(view.hands[view.turn], choice)
    if view.stage is Stage.CALL:
        return choice
    seen = view_of(view.deal)
    trick = seen.table.trick
    in_play = _cards_opponents_may_hold(seen) | (int(trick.size > 0) << trick.best)
    return highest(distinct(legal_cards(seen.hand, trick), in_play) & ((2 << choice) - 1))


def has_no_choice(view: Record) -> bool:
    """Return whether one choice is legal, all the legal cards are touching, or the call is imposed."""
    if view.stage is Stage.BID:
        return False
    if view.stage is Stage.CALL and view.force:
        return True
    return len({canonical_choice(view, choice) for choice in view.legal_choices()}) == 1


def _cards_opponents_may_hold(seen: PlayView) -> Cards:
    """An unseen card of a suit that every hidden hand has failed to follow can only be a bid card."""
    table, cards = seen.table, 0
    for seat in (next_seat(table.turn), previous_seat(table.turn)):
        is_open = seat == table.holder and table.premium == REVEAL
        cards |= seen.shown_hand if is_open else unseen_cards(seen) & ~table.memory.voids[seat]
    return cards
