"""The exact solver: which trick totals a seat can force against the other two, with all cards open.

Totals are sets, one bit a total, because those between the fewest and the most can be out of reach. A seat
can force a total if one of its own cards does so, or if every card of an opponent's does. The search is
minimax over these sets, with a transposition table between tricks and the killer heuristic for move order.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from analyzer.engine.jit import as_int64, compile_rules, inlined, kernel
from analyzer.engine.rng import draw
from analyzer.game import deal as deal_rules
from analyzer.game.cards import (
    JOKER,
    SUITS,
    Card,
    Cards,
    bid_of,
    count,
    distinct,
    highest,
    lowest,
    suit_cards,
    without_lowest,
)
from analyzer.game.deal import Deal, still_held
from analyzer.game.play import CARDS_PLAYED, Trick, after_trick_card, legal_cards
from analyzer.game.seats import SEATS, BySeat, add_to_seat, next_seat, of_seat, previous_seat

Totals: TypeAlias = int
TranspositionTable: TypeAlias = Any  # one record of TRANSPOSITION_TABLE, which serves one seat and one trump

EVERY_TOTAL: Totals = 0x3FF
SLOTS = 1 << 15
TRANSPOSITION_TABLE = np.dtype(
    [
        ("endings", np.int64, (SLOTS,)),
        ("settled", np.int16, (SLOTS,)),
        ("forceable", np.int16, (SLOTS,)),
        # By cards left, seat and best card of the trick: the card that last settled such a position.
        ("first_try", np.int8, (CARDS_PLAYED + 1, SEATS, JOKER)),
    ]
)

compile_rules(deal_rules)


class Ending(NamedTuple):
    hands: BySeat
    trump: int
    turn: int
    trick: Trick


def forceable(deal: Deal) -> BySeat:
    """Return, for each seat, the final totals that it can force."""
    ending = ending_of(deal)
    first, second, third = (
        further_tricks(ending, seat, EVERY_TOTAL, new_transposition_table()) << won
        for seat, won in enumerate(deal.table.won)
    )
    return first, second, third


def new_transposition_table() -> TranspositionTable:
    return np.zeros(1, TRANSPOSITION_TABLE)[0]


@inlined
def ending_of(deal: Deal) -> Ending:
    hands = (still_held(deal, 0), still_held(deal, 1), still_held(deal, 2))
    return Ending(hands, deal.table.trump, deal.table.turn, deal.table.trick)


@inlined
def can_make(deal: Deal, seat: int, transpositions: TranspositionTable) -> bool:
    """Return whether the seat can force its bid."""
    wanted = (1 << bid_of(of_seat(deal.laid, seat))) >> of_seat(deal.table.won, seat)
    return wanted != 0 and further_tricks(ending_of(deal), seat, wanted, transpositions) != 0


@inlined
def ending_key(ending: Ending) -> int:
    """Encode who leads, and who holds each card from low to high. Only that order matters, not the ranks."""
    first, second, third = ending.hands
    key = 0
    for suit in range(SUITS):
        cards, key = (first | second | third) & suit_cards(suit), key << 2
        while cards:
            card, cards = lowest(cards), without_lowest(cards)
            key = (key << 2) + 1 + (second >> card & 1) + 2 * (third >> card & 1)
    return (key << 2) + ending.turn


@inlined
def top_trumps(hand: Cards, others: Cards, trump: int) -> int:
    """Count the trumps that win whenever they are played."""
    return count((hand & suit_cards(trump)) >> highest(others & suit_cards(trump) | 1) + 1)


@inlined
def possible_totals(ending: Ending, seat: int) -> Totals:
    """Return the totals that the top trumps leave possible, at the start of a trick."""
    own, trump = of_seat(ending.hands, seat), ending.trump
    left, right = of_seat(ending.hands, next_seat(seat)), of_seat(ending.hands, previous_seat(seat))
    most = count(own) - max(top_trumps(left, own, trump), top_trumps(right, own, trump))
    return ((2 << most) - 1) & -(1 << top_trumps(own, left | right, trump))


@inlined
def with_played(ending: Ending, card: Card) -> Ending:
    """Play a card. A full trick stays on the table, for the caller to count."""
    hands, trump, turn, trick = ending
    return Ending(
        add_to_seat(hands, turn, -(1 << card)),
        trump,
        next_seat(turn),
        after_trick_card(trick, turn, card, trump),
    )


@inlined
def last_winner(ending: Ending) -> int:
    for _ in range(SEATS):
        ending = with_played(ending, lowest(of_seat(ending.hands, ending.turn)))
    return ending.trick.winner


@kernel
def further_tricks(ending: Ending, seat: int, wanted: Totals, transpositions: TranspositionTable) -> Totals:
    """Return those of the `wanted` numbers of further tricks that the seat can force.

    Call it with plain integers only: a second compiled version of a recursive kernel breaks Numba's cache.
    """
    won = 0
    if ending.trick.size == SEATS:
        won = int(ending.trick.winner == seat)
        ending, wanted = (
            Ending(ending.hands, ending.trump, ending.trick.winner, Trick(0, 0, 0, 0, 0)),
            wanted >> won,
        )
    hands, trick = ending.hands, ending.trick
    hand, live = of_seat(hands, ending.turn), hands[0] | hands[1] | hands[2]
    known, slot, key = 0, 0, 0
    if trick.size == 0:
        if not without_lowest(hand):
            return (wanted & (2 if hand and last_winner(ending) == seat else 1)) << won
        wanted &= possible_totals(ending, seat)
        if not wanted:
            return 0
        key = ending_key(ending)
        slot = draw(key, 0) % SLOTS
        if transpositions.endings[slot] == key:
            known, wanted = wanted & transpositions.forceable[slot], wanted & ~transpositions.settled[slot]

    splitting = (live & ~hand) | (int(trick.size > 0) << trick.best)
    choices, undecided = distinct(legal_cards(hand, trick), splitting), wanted
    tries = transpositions.first_try[count(live), ending.turn]
    card = as_int64(tries[trick.best])
    while choices and undecided:
        if not choices >> card & 1:
            card = lowest(choices) if count(choices) & 1 else highest(choices)  # from both ends in turn
        reached = further_tricks(with_played(ending, card), seat, undecided, transpositions)
        undecided = undecided & ~reached if ending.turn == seat else reached
        choices &= ~(1 << card)
        if not undecided:
            tries[trick.best] = card
    reached = wanted & ~undecided if ending.turn == seat else undecided

    if trick.size == 0:
        if transpositions.endings[slot] != key:
            transpositions.endings[slot], transpositions.settled[slot], transpositions.forceable[slot] = (
                key,
                0,
                0,
            )
        transpositions.settled[slot] |= wanted
        transpositions.forceable[slot] |= reached
    return (known | reached) << won
