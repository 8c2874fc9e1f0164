"""The inputs of every play network: features of the position, and of each card that might be played."""

from typing import NamedTuple

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import (
    PATTERNS,
    SUIT_ROLES,
    Layout,
    Patterns,
    Rows,
    pattern,
    pattern_without,
    patterns_of,
    row,
    suit_role,
)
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
    holding,
    rank_of,
    suit_cards,
    suit_of,
)
from analyzer.game.play import PlayView, Table, beats, tricks_left, unseen_cards
from analyzer.game.seats import NOBODY, SEATS, next_seat, of_seat, previous_seat

HONOURS = PACK & ~sum(((1 << JACK) - 1) * (suit_cards(suit) & -suit_cards(suit)) for suit in range(SUITS))
MOVES = 9  # a lead, or (second, third) x (following, not) x (overtaking, not)

PLAY_LAYOUT = Layout()
_feature = PLAY_LAYOUT.feature
OWN_NEED = _feature(need=9, left=TRICKS + 1, place=SEATS)
OTHERS_TRICKS = _feature(next_won=6, previous_won=6, left=TRICKS + 1)
CONTRACT = _feature(trump=TRUMPS, bid=BIDS)
HOLDER_NEED = _feature(premium=CALLS, holder=SEATS, need=7, left=TRICKS + 1)
TRICK_SO_FAR = _feature(place=SEATS, winner=SEATS, need=4, holder=SEATS, holder_need=5)
SUIT_PATTERN = _feature(role=SUIT_ROLES, pattern=PATTERNS)
SUIT_OUT = _feature(suit=SUITS, role=SUIT_ROLES, next_void=2, previous_void=2, out=8)
LATEST_CARD = _feature(who=2, led=2, off_suit=2, overtook=2, trump=2, rank=5, won=4)
EAGERNESS = _feature(who=2, trumped=3, honours_shed=4, honours_used=4, low_leads=2, won=4)

PATTERN_LEFT = _feature(role=SUIT_ROLES, pattern=PATTERNS)
CARD_HEIGHT = _feature(role=SUIT_ROLES, above=6, below=6, move=MOVES)
CARD_FOR_NEED = _feature(move=MOVES, need=4, above=4, below=4)
CARD_IN_HAND = _feature(role=SUIT_ROLES, own_above=4, own_below=4, move=MOVES)
CARD_SUIT = _feature(suit=SUITS, role=SUIT_ROLES, out=8, kept=4, lead=2)
CARD_VOIDS = _feature(
    next_void=2, previous_void=2, next_trumps=2, previous_trumps=2, move=MOVES, role=SUIT_ROLES
)
CARD_FOR_HOLDER = _feature(holder=SEATS, holder_need=5, winner=SEATS, need=4, move=MOVES)
CARD_TIMING = _feature(need=7, left=TRICKS + 1, move=MOVES)


class Summary(NamedTuple):
    """Facts about a position that several features use. Seats are counted from the one to play."""

    out: Cards  # the cards that the other two may hold
    patterns: Patterns  # of the hand among those
    left: int  # tricks
    need_plus_one: int
    holder: int
    holder_need_plus_one: int
    winner: int  # of the trick so far
    next_may_hold: Cards
    previous_may_hold: Cards


@inlined
def need_plus_one(table: Table, seat: int, laid: Cards) -> int:
    """Return one more than the tricks that the bid still needs, or 0 if it can no longer be made."""
    need = bid_of(laid) - of_seat(table.won, seat)
    return (need + 1) * int((need >= 0) & (need <= tricks_left(table)))


@inlined
def seats_after(seat: int, other: int) -> int:
    return other - seat + SEATS * int(other < seat)


@inlined
def summary_of(view: PlayView) -> Summary:
    table, seat = view.table, view.table.turn
    out = unseen_cards(view) | (view.shown_hand & ~view.hand)
    return Summary(
        out=out,
        patterns=patterns_of(view.hand, out),
        left=tricks_left(table),
        need_plus_one=need_plus_one(table, seat, view.laid),
        holder=seats_after(seat, table.holder) * int(table.holder != NOBODY),
        holder_need_plus_one=need_plus_one(table, table.holder, view.shown_laid)
        * int(table.holder != NOBODY),
        winner=seats_after(seat, table.trick.winner) * int(table.trick.size > 0),
        next_may_hold=out & ~of_seat(table.memory.voids, next_seat(seat)),
        previous_may_hold=out & ~of_seat(table.memory.voids, previous_seat(seat)),
    )


@inlined
def suit_rows(view: PlayView, summary: Summary, suit: int) -> Rows:
    role, out = suit_role(suit, view.table.trump), holding(summary.out, suit)
    next_void = holding(summary.next_may_hold, suit) == 0
    previous_void = holding(summary.previous_may_hold, suit) == 0
    return (
        row(SUIT_PATTERN, role, pattern(summary.patterns, suit)),
        row(SUIT_OUT, suit, role, int(next_void), int(previous_void), count(out)),
    )


@inlined
def opponent_rows(table: Table, who: int, seat: int) -> Rows:
    """Describe how an opponent has played, which hints at whether it wants tricks and so at its bid."""
    memory, won, trumps = table.memory, of_seat(table.won, seat), suit_cards(table.trump)
    played = of_seat(memory.played_by, seat)
    latest = played & table.trick.cards or played & memory.last_trick
    return (
        row(
            LATEST_CARD,
            who,
            int(latest & memory.leads != 0),
            int(latest & memory.off_suit != 0),
            int(latest & memory.overtook != 0),
            int(latest & trumps != 0),
            rank_of(count(latest - 1)) >> 1,  # Counting the bits below a card gives its number.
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
def position_rows(view: PlayView, summary: Summary) -> Rows:
    table, need, left = view.table, summary.need_plus_one, summary.left
    following, previous = next_seat(table.turn), previous_seat(table.turn)
    general = (
        row(OWN_NEED, need, left, table.trick.size),
        row(OTHERS_TRICKS, of_seat(table.won, following), of_seat(table.won, previous), left),
        row(CONTRACT, table.trump, bid_of(view.laid)),
        row(HOLDER_NEED, table.premium, summary.holder, summary.holder_need_plus_one, left),
        row(
            TRICK_SO_FAR, table.trick.size, summary.winner, need, summary.holder, summary.holder_need_plus_one
        ),
    )
    opponents = opponent_rows(table, 0, following) + opponent_rows(table, 1, previous)
    suits = suit_rows(view, summary, 0) + suit_rows(view, summary, 1)
    return general + opponents + suits + suit_rows(view, summary, 2) + suit_rows(view, summary, 3)


@inlined
def move_of(table: Table, card: Card) -> int:
    """Classify playing this card as one of the `MOVES`."""
    trick = table.trick
    manner = 2 * int(suit_of(card) != trick.led) + int(beats(card, trick.best, table.trump))
    return (4 * trick.size - 3 + manner) * int(trick.size > 0)


@inlined
def card_rows(view: PlayView, summary: Summary, card: Card) -> Rows:
    table, need, suit = view.table, summary.need_plus_one, suit_of(card)
    role, move = suit_role(suit, table.trump), move_of(table, card)
    higher, lower = count(summary.out & above(card)), count(summary.out & below(card))
    own_higher, own_lower = count(view.hand & above(card)), count(view.hand & below(card))
    led, trumps = suit_cards(table.trick.led if table.trick.size else suit), suit_cards(table.trump)
    return (
        row(PATTERN_LEFT, role, pattern_without(pattern(summary.patterns, suit), higher + own_higher)),
        row(CARD_HEIGHT, role, higher, lower, move),
        row(CARD_FOR_NEED, move, need, higher, lower),
        row(CARD_IN_HAND, role, own_higher, own_lower, move),
        row(CARD_SUIT, suit, role, higher + lower, own_higher + own_lower, int(move == 0)),
        row(
            CARD_VOIDS,
            int(summary.next_may_hold & led == 0),
            int(summary.previous_may_hold & led == 0),
            int(summary.next_may_hold & trumps != 0),
            int(summary.previous_may_hold & trumps != 0),
            move,
            role,
        ),
        row(CARD_FOR_HOLDER, summary.holder, summary.holder_need_plus_one, summary.winner, need, move),
        row(CARD_TIMING, need, summary.left, move),
    )
