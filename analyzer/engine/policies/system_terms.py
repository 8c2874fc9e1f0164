"""The terms of the condition language, for one hand in compiled code.

The functions of `conditions/` are compiled as they stand, so a phrase means the same to a system as to
`chart`. They are given a `Hand`, which has the fields of `PlayedHands` that a seat can know while it plays.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numba
import numpy as np

from analyzer.conditions import measures, moments, quantities
from analyzer.conditions.played_hands import Turn
from analyzer.conditions.quantities import KnownWhen
from analyzer.engine.hopeless import is_hopeless
from analyzer.engine.jit import as_int64, compile_rules, compiled, inlined, instruction
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import PACK, TRICKS, TRUMPS, Cards, bid_of, count, suit_cards
from analyzer.game.play import BidView, PlayView, cards_beating, tricks_left
from analyzer.game.seats import NOBODY, next_seat, of_seat, previous_seat

# How an addend is worked out. The last three are given a function's place in the list of that name.
ONE, AMONG, HOPELESS, SHORT_SUITS, SHORT_SUIT_PLAYED, FACT, MEASURE, SET = range(8)
DEALT, KEPT, LAID, LED, HELD, PLAYED = range(len(quantities.SCOPES))
ADDEND = np.dtype(
    [
        ("among", np.int64, (TRUMPS,)),  # by trump, the cards that count
        ("weight", np.int32),
        ("method", np.int32),
        ("scope", np.int32),
        ("number", np.int32),  # of the function, or the length of a short suit
        ("end", np.int32),  # of a set: `moments.HIGHEST` or `LOWEST`, or 0 for all its cards
        ("most", np.int32),  # of a set's cards that are counted
    ],
)

_KNOWN = [each for each in (*quantities.LISTED, *moments.LISTED) if each.stage < KnownWhen.PLAYED]
FACTS = [each for each in _KNOWN if each.fact and each is not quantities.HOPELESS]
MEASURES = [
    quantities.TOP_TRUMPS,
    quantities.SAFE_SUITS,
    quantities.UNSAFE_SUITS,
    quantities.SHAPE,
    quantities.LONGEST,
    quantities.SHORTEST,
]
SETS = [each for each in _KNOWN if each.which]


class Seen(NamedTuple):
    """What a seat knows, apart from the choice that it is weighing."""

    seat: int
    trump: int
    dealt: Cards
    holder: int
    premium: int  # the holder's
    now: Any  # a `Turn` of plain numbers


class Hand(NamedTuple):
    seat: int
    trump: int
    dealt: Cards
    laid: Cards
    kept: Cards
    held: Cards
    led: Cards
    bid: int
    premium: int
    against: int
    holder: int
    holder_bid: int
    now: Any


_Turn: Any = Turn


@inlined
def seen_when_bidding(view: BidView) -> Seen:
    none = as_int64(0)
    turn = _Turn(none, none, none, none, none, none, none, none, none, none, none, none)
    return Seen(as_int64(view.seat), as_int64(view.trump), view.hand, as_int64(NOBODY), as_int64(PASS), turn)


@inlined
def _known_voids(view: PlayView, seat: int) -> Cards:
    if view.table.premium == REVEAL and view.table.holder == seat:
        return PACK & ~measures.whole_suits(view.shown_hand)
    return of_seat(view.table.memory.voids, seat)


@inlined
def seen_in_play(view: PlayView) -> Seen:
    table = view.table
    seat, trick = table.turn, table.trick
    turn = _Turn(
        trick=TRICKS + 1 - tricks_left(table),
        place=trick.size,
        finished=table.played & ~trick.cards,
        on_table=trick.cards,
        suit_led=suit_cards(trick.led) if trick.size else 0,
        beating=cards_beating(trick.best, table.trump) if trick.size else 0,
        winner=trick.winner if trick.size else NOBODY,
        won=of_seat(table.won, seat),
        holder_won=of_seat(table.won, table.holder),
        shown_laid=view.shown_laid,
        left_voids=_known_voids(view, next_seat(seat)),
        right_voids=_known_voids(view, previous_seat(seat)),
    )
    dealt = view.hand | view.laid | of_seat(table.memory.played_by, seat)
    return Seen(seat, table.trump, dealt, table.holder, table.premium, turn)


@inlined
def _hand(seen: Seen, laid: Cards, played: Cards) -> Hand:
    seat, trump, dealt, holder, premium, now = seen
    return Hand(
        seat=seat,
        trump=trump,
        dealt=dealt,
        laid=laid,
        kept=dealt & ~laid,
        held=dealt & ~(laid | now.finished),
        led=0 if now.place else played,
        bid=bid_of(laid),
        premium=premium if holder == seat else PASS,
        against=PASS if holder == seat else premium,
        holder=holder,
        holder_bid=bid_of(now.shown_laid),
        now=now,
    )


def _switch(functions: Sequence[Any]) -> Callable[[int, Cards, Any], int]:
    """Return a compiled function that calls one of these by its place. Numba cannot index such a list."""
    if len(functions) == 1:
        only = functions[0]
        if only.__name__ == "<lambda>":
            inlined(only)
        if only.__code__.co_argcount == 1:
            return inlined(lambda number, cards, hand: as_int64(only(hand)))
        return inlined(lambda number, cards, hand: as_int64(only(cards, hand)))
    half = len(functions) // 2
    first, second = _switch(functions[:half]), _switch(functions[half:])
    return inlined(
        lambda number, cards, hand: (
            first(number, cards, hand) if number < half else second(number - half, cards, hand)
        )
    )


@instruction(measures.where)
def _where(*_: Any) -> Any:
    signature = numba.int64(numba.boolean, numba.int64, numba.int64)
    return signature, lambda context, builder, signature, args: builder.select(*args)


@instruction(measures.bit_count)
def _bit_count(_: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


compile_rules(measures, but=(measures.where, measures.bit_count))
compile_rules(quantities)
compile_rules(moments)
_fact = _switch([each.fact for each in FACTS])
_measure = _switch([each.measure for each in MEASURES])
_set = _switch([each.which for each in SETS])


@inlined
def _cards_in(scope: int, seen: Any, laid: Cards, played: Cards) -> Cards:
    kept = seen[0].dealt & ~laid
    if scope >= LED:
        return kept & ~seen[0].now.finished if scope == HELD else played
    return seen[0].dealt if scope == DEALT else kept if scope == KEPT else laid


@compiled
def counted_cards(addend: Any, seen: Any, laid: Cards) -> Cards:
    """Return the cards that count for an addend whose method is AMONG or SET. `seen` is an array of one."""
    hand: Any = _hand(seen[0], laid, as_int64(0))
    cards = addend.among[hand.trump]
    if addend.method == SET:
        cards &= _set(as_int64(addend.number), laid, hand)
    return moments.at_end(as_int64(addend.end), cards & moments.legal(hand)) if addend.end else cards


@inlined
def value_of(addend: Any, seen: Any, laid: Cards, played: Cards) -> int:
    """Return what `Term.of` would, if the seat laid and played these cards."""
    method = addend.method
    if method == FACT:
        return _fact_of(as_int64(addend.number), seen, laid, played)
    if addend.scope == LED and seen[0].now.place:
        return quantities.UNDEFINED
    cards = _cards_in(addend.scope, seen, laid, played)
    if method == AMONG:
        return count(cards & addend.among[np.uint8(seen[0].trump)])
    if method == SET:
        return min(count(cards & counted_cards(addend, seen, laid)), as_int64(addend.most))
    return _measure_of(addend, seen, laid, cards)


@compiled
def _fact_of(number: int, seen: Any, laid: Cards, played: Cards) -> int:
    return _fact(number, played, _hand(seen[0], laid, played))


@compiled
def _measure_of(addend: Any, seen: Any, laid: Cards, cards: Cards) -> int:
    hand: Any = _hand(seen[0], laid, as_int64(0))
    method, number = addend.method, as_int64(addend.number)
    if method == MEASURE:
        return _measure(number, cards, hand)
    if method == HOPELESS:
        return as_int64(is_hopeless(hand.dealt, laid, hand.trump))
    if method == ONE:
        return 1
    cards = quantities.held_with(cards, hand) if method == SHORT_SUIT_PLAYED else cards
    return as_int64(measures.side_suits_of_length(cards, hand.trump, number, addend.among[hand.trump]))
