"""The premium auction.

Each seat calls once, and a call other than pass must outrank the standing one. A declarer who was
overcalled by a reveal then has one last turn, in which a reveal takes the premium back.
"""

from typing import NamedTuple

from analyzer.game.seats import NOBODY, SEATS

PASS, DECLARE, REVEAL = range(3)  # a premium is the call that won it; PASS is none
CALLS = 3
ANY_CALL = -1  # as an intent: the seat is free to choose
MOST_CALLS = SEATS + 1


class Auction(NamedTuple):
    size: int  # calls so far
    holder: int
    premium: int
    declarer: int


def new_auction() -> Auction:
    return Auction(size=0, holder=NOBODY, premium=PASS, declarer=NOBODY)


def is_last_turn(auction: Auction) -> bool:
    return auction.size == SEATS and auction.premium == REVEAL and auction.declarer != NOBODY


def is_open(auction: Auction) -> bool:
    return auction.size < SEATS or is_last_turn(auction)


def caller(auction: Auction) -> int:
    return auction.size if auction.size < SEATS else auction.declarer


def may_call(auction: Auction, call: int) -> bool:
    return call == PASS or call > auction.premium or (call == REVEAL and is_last_turn(auction))


def intended_call(auction: Auction, intent: int) -> int:
    """What an intent comes to now: a pass where it is ruled out, and a free choice on the last turn."""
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
