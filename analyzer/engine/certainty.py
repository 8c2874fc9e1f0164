"""What a seat can be sure of, knowing only what it sees: an AND/OR search over its information sets.

The opponents are one adversary, who need not deal the unseen cards in advance. It may play any card for which
some layout still fits all the play. A strategy that beats it makes the bid in every layout, and never rests
on a hidden card, which solving each layout with its cards open could not promise.

A position is an `Ending` in which an opponent's hand is all the cards that it may still hold.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.policies.certain_bids import can_duck
from analyzer.engine.rng import draw
from analyzer.engine.solver import Ending, Totals, top_trumps
from analyzer.game.auction import REVEAL
from analyzer.game.cards import (
    JOKER,
    PACK,
    SUITS,
    TRICKS,
    Card,
    Cards,
    cards_in,
    count,
    distinct,
    highest,
    lowest,
    suit_cards,
    suit_of,
    without_lowest,
)
from analyzer.game.deal import Deal, still_held
from analyzer.game.forgotten import is_forgotten
from analyzer.game.forgotten_checks import forgotten_candidates, possible_pasts
from analyzer.game.play import Trick, after_trick_card, legal_cards, tricks_left
from analyzer.game.record import Record
from analyzer.game.seats import SEATS, BySeat, add_to_seat, next_seat, of_seat, previous_seat

NO, YES, GAVE_UP = range(3)
EXACT_TRICKS = 4  # with so few left, the search never gives up
MOST_POSITIONS, UNLIMITED = 50_000, 1 << 60  # for one question

SLOTS = 1 << 13
MEMO = np.dtype(
    [
        ("positions_left", np.int64),
        ("keys", np.int64, (SLOTS,)),
        ("answers", np.int8, (SLOTS,)),
        ("first_try", np.int8, (TRICKS + 1, SEATS, SEATS, JOKER)),  # the solver's killer heuristic
    ]
)
Memo: TypeAlias = Any  # one record of MEMO, which serves one view

# Forgotten cards are unseen but gone. By each way in which they may have followed suit, and by each set of
# them: the cards that they can have been, their number, and the voids of the next and the previous seat.
Pasts: TypeAlias = NDArray[np.int64]
NOTHING_FORGOTTEN: Pasts = np.zeros((1, 1, 4), np.int64)


class Goal(NamedTuple):
    seat: int
    wanted: Totals  # numbers of further tricks, any of which will do
    is_helped: bool  # whether the other two play for the goal, and not against it


class Prover:
    """Answers questions about the tricks that a seat will take, from its view alone.

    `card` is the seat's next card, or None if it is not to play. An answer is None if the search gave up.
    """

    def __init__(self, view: Record, seat: int) -> None:
        self._seat, self._memo, table = seat, np.zeros(1, MEMO)[0], view.deal.table
        self._won = table.won[seat]
        self._limit = MOST_POSITIONS if tricks_left(table) > EXACT_TRICKS else UNLIMITED
        self._starts = [
            (_known_ending(each.deal, seat), pasts)
            for each in _with_table_recalled(view)
            if len(pasts := _pasts(each, seat))
        ]

    def can_ensure(self, totals: Totals, card: Card | None) -> bool | None:
        """Return whether the seat can end on one of the totals however the cards lie and are played."""
        answers = set(self._answers(totals, card, is_helped=False))
        return False if NO in answers else None if GAVE_UP in answers else True

    def may_reach(self, totals: Totals, card: Card | None) -> bool | None:
        """Return whether any layout and any play end on one of the totals."""
        answers = set(self._answers(totals, card, is_helped=True))
        return True if YES in answers else None if GAVE_UP in answers else False

    def _answers(self, totals: Totals, card: Card | None, *, is_helped: bool) -> Iterator[int]:
        goal = Goal(self._seat, totals >> self._won, is_helped)
        for ending, pasts in self._starts:
            if len(self._starts) > 1:  # each start has its own forgotten cards
                self._memo["keys"] = 0
            self._memo["positions_left"] = self._limit
            yield reaches(ending if card is None else after(ending, card), goal, (0, 0, 0), pasts, self._memo)


def _with_table_recalled(view: Record) -> Iterator[Record]:
    """Yield the view with every card that a forgotten one on the table can be, since the seat saw it."""
    if not any(map(is_forgotten, view.play)):
        yield view
        return
    candidates, first = view.forgotten or forgotten_candidates(view), len(view.play) - len(view.on_table)
    recalled = [cards_in(candidates[first + place]) or [card] for place, card in enumerate(view.on_table)]
    for cards in product(*recalled):
        yield replace(view, play=view.play[:first] + cards, forgotten=candidates)


def _pasts(view: Record, seat: int) -> Pasts:
    if not any(view.forgotten):
        return NOTHING_FORGOTTEN
    pasts = []
    for forgotten, voids in possible_pasts(view):
        numbers = {0: 0}  # by the cards that a set of them can have been: the size of the largest such set
        for candidates in forgotten:
            for cards, number in list(numbers.items()):
                numbers[cards | candidates] = max(numbers.get(cards | candidates, 0), number + 1)
        pasts.append(
            [(*each, voids[next_seat(seat)], voids[previous_seat(seat)]) for each in numbers.items()]
        )
    longest = max(map(len, pasts), default=0)
    return np.array([rows + rows[:1] * (longest - len(rows)) for rows in pasts], np.int64)


def _may_hold(deal: Deal, viewer: int, seat: int) -> Cards:
    table = deal.table
    revealer = table.holder if table.premium == REVEAL else viewer
    if seat in (viewer, revealer):
        return still_held(deal, seat)
    seen = (
        table.played
        | of_seat(deal.hands, viewer)
        | of_seat(deal.hands, revealer)
        | of_seat(deal.laid, table.holder)
    )
    return PACK & ~seen & ~of_seat(table.memory.voids, seat)


def _known_ending(deal: Deal, viewer: int) -> Ending:
    hands = _may_hold(deal, viewer, 0), _may_hold(deal, viewer, 1), _may_hold(deal, viewer, 2)
    return Ending(hands, deal.table.trump, deal.table.turn, deal.table.trick)


@inlined
def after(ending: Ending, card: Card) -> Ending:
    """Play a card, which shows a void if it does not follow suit. A full trick stays on the table."""
    (first, second, third), trump, turn, trick = ending
    trick, others = after_trick_card(trick, turn, card, trump), ~(1 << card)
    hands = first & others, second & others, third & others
    void = 0 if suit_of(card) == trick.led else of_seat(hands, turn) & suit_cards(trick.led)
    return Ending(add_to_seat(hands, turn, -void), trump, next_seat(turn), trick)


@inlined
def has_played(ending: Ending, seat: int) -> int:
    """Return 1 if the seat has a card in the trick, and otherwise 0."""
    return int((ending.turn + SEATS - 1 - seat) % SEATS < ending.trick.size)


@inlined
def has_layout(ending: Ending, seat: int, played: BySeat, pasts: Pasts) -> bool:
    """Return whether the unseen cards can fill both hands and the forgotten cards, by Hall's theorem."""
    left, right = next_seat(seat), previous_seat(seat)
    tricks = count(of_seat(ending.hands, seat)) + has_played(ending, seat)
    left_size, right_size = tricks - has_played(ending, left), tricks - has_played(ending, right)
    for past in range(len(pasts)):
        left_voids, right_voids = pasts[past, 0, 2], pasts[past, 0, 3]
        fits = not (of_seat(played, left) & left_voids or of_seat(played, right) & right_voids)
        lefts, rights = of_seat(ending.hands, left) & ~left_voids, of_seat(ending.hands, right) & ~right_voids
        for row in range(pasts.shape[1]):
            gone, number = (
                pasts[past, row, 0] & ~(of_seat(played, left) | of_seat(played, right)),
                pasts[past, row, 1],
            )
            fits = (
                fits
                and count(gone) >= number
                and count(gone | lefts) >= number + left_size
                and count(gone | rights) >= number + right_size
                and count(gone | lefts | rights) >= number + left_size + right_size
            )
        if fits:
            return True
    return False


@inlined
def position_key(ending: Ending, goal: Goal) -> int:
    """Hash who may hold each card from low to high. Only that order matters, not the ranks."""
    first, second, third = ending.hands
    key = ((goal.wanted << 1) + int(goal.is_helped) << 2) + ending.turn
    for suit in range(SUITS):
        cards, order = (first | second | third) & suit_cards(suit), 0
        while cards:
            card, cards = lowest(cards), without_lowest(cards)
            order = (order << 3) + (first >> card & 1) + 2 * (second >> card & 1) + 4 * (third >> card & 1)
        key = draw(key, order)
    return key


@inlined
def different_cards(ending: Ending, seat: int) -> Cards:
    """Return the cards worth trying: of each run of touching cards the lowest, and for an opponent the next.

    The other opponent may hold the rest of the run, and can then go over the next card or under it.
    """
    hands, trick = ending.hands, ending.trick
    hand = of_seat(hands, ending.turn)
    splitting = ((hands[0] | hands[1] | hands[2]) & ~hand) | (int(trick.size > 0) << trick.best)
    if ending.turn == seat:
        return distinct(legal_cards(hand, trick), splitting)
    lowest_cards, partner = distinct(hand, splitting), SEATS - seat - ending.turn
    shared = 0 if has_played(ending, partner) else of_seat(hands, partner)
    return lowest_cards | (distinct(hand & ~lowest_cards, splitting) & shared)


@kernel
def reaches(ending: Ending, goal: Goal, played: BySeat, pasts: Pasts, memo: Memo) -> int:
    """Return YES, NO or GAVE_UP. `played` is what each seat has played since the view of `pasts`.

    Call it with plain integers only: a second compiled version of a recursive kernel breaks Numba's cache.
    """
    seat, wanted, is_helped = goal
    if ending.trick.size == SEATS:
        wanted >>= int(ending.trick.winner == seat)
        ending = Ending(ending.hands, ending.trump, ending.trick.winner, Trick(0, 0, 0, 0, 0))
    hands, trump, turn, trick = ending
    own, is_forgetful, key = of_seat(hands, seat), pasts.shape[1] > 1, 0
    if trick.size == 0:
        others = of_seat(hands, next_seat(seat)) | of_seat(hands, previous_seat(seat))
        possible = ((2 << count(own)) - 1) & -(1 << top_trumps(own, others, trump))
        wanted &= possible
        if wanted in (0, possible):
            return YES if wanted else NO
        if wanted & 1 and turn != seat and not own & suit_cards(trump) and can_duck(own, others):
            return YES
        key = position_key(ending, Goal(seat, wanted, is_helped))
        if is_forgetful:  # what the forgotten cards can have been depends on the very cards played
            key = draw(draw(draw(draw(key, own), played[0]), played[1]), played[2])
            key = draw(draw(draw(key, hands[0]), hands[1]), hands[2])
        if memo.keys[key % SLOTS] == key:
            return as_int64(memo.answers[key % SLOTS])
    memo.positions_left -= 1
    if memo.positions_left < 0:
        return GAVE_UP

    choices = of_seat(hands, turn) if is_forgetful and turn != seat else different_cards(ending, seat)
    answer, decisive = (NO, YES) if turn == seat or is_helped else (YES, NO)
    tries = memo.first_try[count(own), trick.size, turn]
    card = as_int64(tries[trick.best])
    while choices and answer != decisive:
        if not choices >> card & 1:
            card = lowest(choices) if count(choices) & 1 else highest(choices)  # from both ends in turn
        choices &= ~(1 << card)
        later, spent = after(ending, card), add_to_seat(played, turn, 1 << card)
        if turn == seat or has_layout(later, seat, spent, pasts):
            answer = reaches(later, Goal(seat, wanted, is_helped), spent, pasts, memo)
            if answer == GAVE_UP:
                return GAVE_UP
    if answer == decisive:
        tries[trick.best] = card
    if trick.size == 0:
        memo.keys[key % SLOTS], memo.answers[key % SLOTS] = key, answer
    return answer
