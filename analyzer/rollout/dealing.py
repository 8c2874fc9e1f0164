"""Shuffling and dealing. Deal i of a seed is the same whoever plays it and whatever is dealt with it."""

import numpy as np

from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import NO_TURN_UP, ROW, Batch
from analyzer.game.cards import DEALT, JOKER, PACK, RANKS, SUITS, Cards, card_of, trump_of
from analyzer.game.seats import NOBODY, SEATS, BySeat, next_seat, plus, previous_seat
from analyzer.kernel.chance import Key, any_cards, draw, pick
from analyzer.kernel.jit import inlined, kernel

TURN_UP_STREAM, FIRST_HAND_STREAM, SECOND_HAND_STREAM, LUCK_STREAM = range(4)
ANY_TRUMP = -1


def deal_batch(seed: int, first: int, size: int, *, trump: int | None = None, premiums: bool = True) -> Batch:
    """Deals `first` onwards. With a trump given, the turn-up is one of those that make it trump."""
    batch = blank_batch(size, premiums)
    _deal(batch, draw(seed, 0), first, ANY_TRUMP if trump is None else trump)
    return batch


def deal_around(
    key: Key, first: int, size: int, *, hand: Cards, seat: int, trump: int, premiums: bool
) -> Batch:
    """Deals in which one seat always has the same hand."""
    batch = blank_batch(size, premiums)
    batch["trump"] = trump
    _deal_around(batch, key, first, hand, seat)
    return batch


def blank_batch(size: int, premiums: bool) -> Batch:
    batch = np.zeros(size, ROW)
    batch["premiums"], batch["intent"] = premiums, ANY_CALL
    batch["turn_up"], batch["forced"], batch["holder"] = NO_TURN_UP, NOBODY, NOBODY
    return batch


@inlined
def turn_up_for(key: Key, trump: int) -> int:
    while True:
        place = pick(key, SUITS * RANKS + 1)
        turn_up = JOKER if place == SUITS * RANKS else card_of(place // RANKS, place % RANKS)
        if trump == ANY_TRUMP or trump_of(turn_up) == trump:
            return turn_up
        key = draw(key, 0)


@inlined
def hands_around(key: Key, hand: Cards, seat: int) -> BySeat:
    second = any_cards(draw(key, SECOND_HAND_STREAM), PACK & ~hand, DEALT)
    hands = plus(plus((0, 0, 0), seat, hand), next_seat(seat), second)
    return plus(hands, previous_seat(seat), PACK & ~(hand | second))


@kernel
def _deal(batch: Batch, run_key: Key, first: int, trump: int) -> None:
    for index in range(len(batch)):
        row, key = batch[index], draw(run_key, first + index)
        row.turn_up = turn_up_for(draw(key, TURN_UP_STREAM), trump)
        row.trump, row.luck = trump_of(np.int64(row.turn_up)), draw(key, LUCK_STREAM)
        # The joker takes the turn-up's place, so the same 36 cards are dealt whatever is turned.
        hands = hands_around(key, any_cards(draw(key, FIRST_HAND_STREAM), PACK, DEALT), 0)
        for seat in range(SEATS):
            row.hands[seat] = hands[seat]


@kernel
def _deal_around(batch: Batch, run_key: Key, first: int, hand: Cards, own_seat: int) -> None:
    for index in range(len(batch)):
        row, key = batch[index], draw(run_key, first + index)
        row.luck = draw(key, LUCK_STREAM)
        hands = hands_around(key, hand, own_seat)
        for seat in range(SEATS):
            row.hands[seat] = hands[seat]
