"""What `learned` sees of the play: the position, and each card that it might play."""

from typing import NamedTuple

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import PATTERNS, SUIT_KINDS, Layout, Rows, pattern, row, suit_kind
from analyzer.game.auction import CALLS
from analyzer.game.cards import (
    BIDS,
    JACK,
    PACK,
    SUITS,
    TRICKS,
    TRUMPS,
    Card,
    Cards,
    above,
    below,
    bid_of,
    count,
    highest,
    holding,
    rank_of,
    suit_cards,
    suit_of,
)
from analyzer.game.play import PlayView, Table, beats, tricks_left, unseen_cards
from analyzer.game.seats import NOBODY, SEATS, at, next_seat, previous_seat

HONOURS = PACK & ~sum(((1 << JACK) - 1) * (suit_cards(suit) & -suit_cards(suit)) for suit in range(SUITS))
MOVES = 9  # a lead, or (second, third) x (following, not) x (overtaking, not)

PLAY_LAYOUT = Layout()
_feature = PLAY_LAYOUT.feature
OWN_NEED = _feature(need=9, left=TRICKS + 1, place=SEATS)
OTHERS_TRICKS = _feature(next_won=6, previous_won=6, left=TRICKS + 1)
CONTRACT = _feature(trump=TRUMPS, bid=BIDS)
HOLDER_NEED = _feature(premium=CALLS, holder=SEATS, need=7, left=TRICKS + 1)
TRICK_SO_FAR = _feature(place=SEATS, winner=SEATS, need=4, holder=SEATS, holder_need=5)
SUIT_PATTERN = _feature(kind=SUIT_KINDS, pattern=PATTERNS)
SUIT_OUT = _feature(suit=SUITS, kind=SUIT_KINDS, next_void=2, previous_void=2, out=8)
LATEST_CARD = _feature(who=2, led=2, off_suit=2, overtook=2, trump=2, rank=5, won=4)
EAGERNESS = _feature(who=2, trumped=3, honours_shed=4, honours_used=4, low_leads=2, won=4)

PATTERN_LEFT = _feature(kind=SUIT_KINDS, pattern=PATTERNS)
CARD_HEIGHT = _feature(kind=SUIT_KINDS, above=6, below=6, move=MOVES)
CARD_FOR_NEED = _feature(move=MOVES, need=4, above=4, below=4)
CARD_IN_HAND = _feature(kind=SUIT_KINDS, own_above=4, own_below=4, move=MOVES)
CARD_SUIT = _feature(suit=SUITS, kind=SUIT_KINDS, out=8, kept=4, lead=2)
CARD_VOIDS = _feature(
    next_void=2, previous_void=2, next_trumps=2, previous_trumps=2, move=MOVES, kind=SUIT_KINDS
)
CARD_FOR_HOLDER = _feature(holder=SEATS, holder_need=5, winner=SEATS, need=4, move=MOVES)
CARD_TIMING = _feature(need=7, left=TRICKS + 1, move=MOVES)


class Outlook(NamedTuple):  # seats are counted from the one to play
    out: Cards  # that the other two may hold
    left: int
    need: int
    holder: int
    holder_need: int
    winner: int
    next_may_hold: Cards
    previous_may_hold: Cards


@inlined
def need_plus_one(table: Table, seat: int, laid: Cards) -> int:
    """0 if the bid can no longer be made, otherwise one more than the tricks it still needs."""
    need = bid_of(laid) - at(table.won, seat)
    return (need + 1) * int((need >= 0) & (need <= tricks_left(table)))


@inlined
def seats_on(seat: int, other: int) -> int:
    return other - seat + SEATS * int(other < seat)


@inlined
def outlook_of(view: PlayView) -> Outlook:
    table, seat = view.table, view.table.turn
    out = unseen_cards(view) | (view.shown_hand & ~view.hand)
    return Outlook(
        out=out,
        left=tricks_left(table),
        need=need_plus_one(table, seat, view.laid),
        holder=seats_on(seat, table.holder) * int(table.holder != NOBODY),
        holder_need=need_plus_one(table, table.holder, view.shown_laid) * int(table.holder != NOBODY),
        winner=seats_on(seat, table.trick.winner) * int(table.trick.size > 0),
        next_may_hold=out & ~at(table.memory.voids, next_seat(seat)),
        previous_may_hold=out & ~at(table.memory.voids, previous_seat(seat)),
    )


@inlined
def suit_rows(view: PlayView, outlook: Outlook, suit: int) -> Rows:
    kind, out = suit_kind(suit, view.table.trump), holding(outlook.out, suit)
    next_void = holding(outlook.next_may_hold, suit) == 0
    previous_void = holding(outlook.previous_may_hold, suit) == 0
    return (
        row(SUIT_PATTERN, kind, pattern(holding(view.hand, suit), out)),
        row(SUIT_OUT, suit, kind, int(next_void), int(previous_void), count(out)),
    )


@inlined
def opponent_rows(table: Table, who: int, seat: int) -> Rows:
    """How a seat has played hints at whether it wants tricks, and so at its hidden bid."""
    memory, won, trumps = table.memory, at(table.won, seat), suit_cards(table.trump)
    played = at(memory.played_by, seat)
    latest = played & table.trick.cards or played & memory.last_trick
    return (
        row(
            LATEST_CARD,
            who,
            count(latest & memory.leads),
            count(latest & memory.off_suit),
            count(latest & memory.overtook),
            count(latest & trumps),
            rank_of(highest(latest | 1)) >> 1,
            won,
        ),
        row(
            EAGERNESS,
            who,
            count(played & memory.off_suit & trumps),
            count(played & HONOURS & ~memory.overtook),
            count(played & HONOURS & memory.overtook),
            count(played & memory.leads & ~HONOURS),
            won,
        ),
    )


@inlined
def position_rows(view: PlayView, outlook: Outlook) -> Rows:
    table, need, left = view.table, outlook.need, outlook.left
    following, previous = next_seat(table.turn), previous_seat(table.turn)
    general = (
        row(OWN_NEED, need, left, table.trick.size),
        row(OTHERS_TRICKS, at(table.won, following), at(table.won, previous), left),
        row(CONTRACT, table.trump, bid_of(view.laid)),
        row(HOLDER_NEED, table.premium, outlook.holder, outlook.holder_need, left),
        row(TRICK_SO_FAR, table.trick.size, outlook.winner, need, outlook.holder, outlook.holder_need),
    )
    opponents = opponent_rows(table, 0, following) + opponent_rows(table, 1, previous)
    suits = suit_rows(view, outlook, 0) + suit_rows(view, outlook, 1)
    return general + opponents + suits + suit_rows(view, outlook, 2) + suit_rows(view, outlook, 3)


@inlined
def move_of(table: Table, card: Card) -> int:
    trick = table.trick
    manner = 2 * int(suit_of(card) != trick.led) + int(beats(card, trick.best, table.trump))
    return (4 * trick.size - 3 + manner) * int(trick.size > 0)


@inlined
def card_rows(view: PlayView, outlook: Outlook, card: Card) -> Rows:
    table, need, suit = view.table, outlook.need, suit_of(card)
    kind, move = suit_kind(suit, table.trump), move_of(table, card)
    out, kept = holding(outlook.out, suit), holding(view.hand & ~(1 << card), suit)
    higher, lower = count(outlook.out & above(card)), count(outlook.out & below(card))
    led, trumps = suit_cards(table.trick.led if table.trick.size else suit), suit_cards(table.trump)
    return (
        row(PATTERN_LEFT, kind, pattern(kept, out)),
        row(CARD_HEIGHT, kind, higher, lower, move),
        row(CARD_FOR_NEED, move, need, higher, lower),
        row(CARD_IN_HAND, kind, count(view.hand & above(card)), count(view.hand & below(card)), move),
        row(CARD_SUIT, suit, kind, count(out), count(kept), int(move == 0)),
        row(
            CARD_VOIDS,
            int(outlook.next_may_hold & led == 0),
            int(outlook.previous_may_hold & led == 0),
            int(outlook.next_may_hold & trumps != 0),
            int(outlook.previous_may_hold & trumps != 0),
            move,
            kind,
        ),
        row(CARD_FOR_HOLDER, outlook.holder, outlook.holder_need, outlook.winner, need, move),
        row(CARD_TIMING, need, outlook.left, move),
    )
