"""The premium auction.

Each seat calls once, and a call other than pass must outrank the standing one. A declarer who was
overcalled by a reveal then has one last turn, in which a reveal takes the premium back.
"""

from typing import NamedTuple

from analyzer.game.seats import NOBODY, SEATS

PASS, DECLARE, REVEAL = range(3)  # a premium is the call that won it; PASS is none
CALLS = 3
ANY_CALL = -1  # in place of a planned call: the seat is free to choose
MOST_CALLS = SEATS + 1


class Auction(NamedTuple):
    """The state of the auction. `holder` made the standing call, `premium`. `declarer` may be NOBODY."""

    size: int  # calls so far
    holder: int
    premium: int
    declarer: int


def new_auction() -> Auction:
    return Auction(size=0, holder=NOBODY, premium=PASS, declarer=NOBODY)


def is_last_turn(auction: Auction) -> bool:
    """Return whether an overcalled declarer is now due its last turn."""
    return auction.size == SEATS and auction.premium == REVEAL and auction.declarer != NOBODY


def is_open(auction: Auction) -> bool:
    return auction.size < SEATS or is_last_turn(auction)


def caller(auction: Auction) -> int:
    """Return the seat that calls next, in an auction that is still open."""
    return auction.size if auction.size < SEATS else auction.declarer


def may_call(auction: Auction, call: int) -> bool:
    return call == PASS or call > auction.premium or (call == REVEAL and is_last_turn(auction))


def intended_call(auction: Auction, intent: int) -> int:
    """Return the planned call if it is still legal, otherwise PASS.

    The result is ANY_CALL, a free choice, if nothing was planned or this is the declarer's last turn.
    """
    if intent == ANY_CALL or is_last_turn(auction):
        return ANY_CALL
    return intent if may_call(auction, intent) else PASS


def after_call(auction: Auction, call: int) -> Auction:
    size, holder, premium, declarer = auction
    if call != PASS:
        holder, premium = caller(auction), call
    if call == DECLARE:
        declarer = holder
    return Auction(size + 1, holder, premium, declarer)
