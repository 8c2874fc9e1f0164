"""Shuffling and dealing. Deal i of a seed is the same whoever plays it and whatever is dealt with it."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.rng import PICKS_A_DRAW, RngKey, any_cards, draw, next_pick, pick
from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import NO_TURN_UP, ROW, Batch
from analyzer.game.cards import DEALT, JOKER, PACK, RANKS, SUITS, Cards, card_of, cards_in, trump_of
from analyzer.game.play import BidView
from analyzer.game.rules import CLASSIC_RULES, REVISED, Rules
from analyzer.game.seats import NOBODY, SEATS, BySeat, add_to_seat, next_seat, previous_seat

TURN_UP_STREAM, HANDS_STREAM, POLICY_STREAM = range(3)
ANY_TRUMP = -1
PACK_SIZE = SUITS * RANKS
NEW_PACK = np.array([1 << card for card in cards_in(PACK)])


def deal_batch(
    seed: int, first: int, size: int, *, trump: int | None = None, rules: Rules = CLASSIC_RULES
) -> Batch:
    """Return the seed's deals from number `first` on. The hands are the same under any rules and trump.

    Under revised rules, a trump that is not given is drawn from the rules' mix, or else is a match's first.
    """
    batch = blank_batch(size, rules)
    _deal(batch, draw(seed, 0), first, ANY_TRUMP if trump is None else trump, NEW_PACK.copy())
    if rules.base == REVISED:
        batch["turn_up"] = NO_TURN_UP
        if trump is None:
            batch["trump"] = _drawn_trumps(batch, rules.trump_mix) if rules.trump_mix else rules.first_trump
    return batch


def deal_around(key: RngKey, first: int, size: int, view: BidView) -> Batch:
    """Return deals in which one seat always has the same hand."""
    batch = blank_batch(size, Rules(premiums=view.premiums, scoring=view.scoring))
    batch["trump"] = view.trump
    _deal_around(batch, key, first, view.hand, view.seat)
    return batch


def blank_batch(size: int, rules: Rules = CLASSIC_RULES) -> Batch:
    row, (trick, exact, declare, reveal) = np.zeros(1, ROW), rules.scoring
    row["revised"], row["premiums"] = rules.base == REVISED, rules.premiums
    row["scoring"], row["intent"] = (trick, *exact, declare, reveal), ANY_CALL
    row["turn_up"], row["forced"], row["holder"] = NO_TURN_UP, NOBODY, NOBODY
    return row.repeat(size)


def _drawn_trumps(batch: Batch, shares: tuple[float, ...]) -> NDArray[np.int64]:
    """Bots only ever hash a row's key, so its low bits are free to choose the trump."""
    bounds, fractions = np.cumsum(shares), batch["rng_key"] % 2**32 / 2**32
    return np.searchsorted(bounds, fractions * bounds[-1], side="right")


@inlined
def turn_up_for(key: RngKey, trump: int) -> int:
    while True:
        place = pick(key, PACK_SIZE + 1)
        turn_up = JOKER if place == PACK_SIZE else card_of(place // RANKS, place % RANKS)
        if trump == ANY_TRUMP or trump_of(turn_up) == trump:
            return turn_up
        key = draw(key, 0)


@inlined
def drawn_hand(key: RngKey, stock: NDArray[np.int64], size: int) -> Cards:
    """Draw a hand from the first `size` cards of the stock and close the gaps: a Fisher-Yates shuffle."""
    hand = 0
    for run in range(DEALT // PICKS_A_DRAW):
        rest = draw(key, size - run)
        for step in range(PICKS_A_DRAW):
            left = size - PICKS_A_DRAW * run - step
            place, rest = next_pick(rest, left)
            hand |= stock[place]
            stock[place] = stock[left - 1]
    return hand


@inlined
def hands_around(key: RngKey, hand: Cards, seat: int) -> BySeat:
    second = any_cards(draw(key, HANDS_STREAM), PACK & ~hand, DEALT)
    hands = add_to_seat(add_to_seat((0, 0, 0), seat, hand), next_seat(seat), second)
    return add_to_seat(hands, previous_seat(seat), PACK & ~(hand | second))


@kernel
def _deal(batch: Batch, run_key: RngKey, first: int, trump: int, stock: NDArray[np.int64]) -> None:
    for index in range(len(batch)):
        row, key = batch[index], draw(run_key, first + index)
        row.turn_up = turn_up_for(draw(key, TURN_UP_STREAM), trump)
        row.trump, row.rng_key = trump_of(as_int64(row.turn_up)), draw(key, POLICY_STREAM)
        # The joker takes the turn-up's place, so the same 36 cards are dealt whatever is turned.
        for place in range(PACK_SIZE):
            stock[place] = NEW_PACK[place]
        shuffle = draw(key, HANDS_STREAM)
        one, two = drawn_hand(shuffle, stock, PACK_SIZE), drawn_hand(shuffle, stock, PACK_SIZE - DEALT)
        row.hands[0], row.hands[1], row.hands[2] = one, two, PACK & ~(one | two)


@kernel
def _deal_around(batch: Batch, run_key: RngKey, first: int, hand: Cards, own_seat: int) -> None:
    for index in range(len(batch)):
        row, key = batch[index], draw(run_key, first + index)
        row.rng_key = draw(key, POLICY_STREAM)
        hands = hands_around(key, hand, own_seat)
        for seat in range(SEATS):
            row.hands[seat] = hands[seat]
