"""The compiled referee: policies bid and play a batch of deals, each seeing only its own view."""

from typing import TypeAlias

import numpy as np

from analyzer.engine.jit import compile_rules, inlined, kernel, wide
from analyzer.engine.policies.dispatch import (
    HEURISTIC,
    LEARNED,
    RANDOM,
    Policy,
    choose_bid,
    choose_call,
    choose_card,
)
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.random import random_card
from analyzer.engine.simd import stack_array
from analyzer.game import deal as deal_rules
from analyzer.game.auction import (
    ANY_CALL,
    CALLS,
    PASS,
    Auction,
    after_call,
    caller,
    intended_call,
    is_open,
    new_auction,
)
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import bid_of
from analyzer.game.deal import Deal, points_of, view_of, with_card
from analyzer.game.play import CARDS_PLAYED, BidView, PlayView, new_table
from analyzer.game.seats import NOBODY, SEATS, at

Policies: TypeAlias = tuple[Policy, Policy, Policy]  # by seat

compile_rules(deal_rules)


def learned_table(weights: Weights, noise: int = 0) -> Policies:
    policy = Policy(LEARNED, weights, noise)
    return policy, policy, policy


@inlined
def bid_view_of(row: Row, seat: int) -> BidView:
    return BidView(row.hands[seat], wide(row.trump), seat, row.premiums)


@inlined
def deal_of(row: Row) -> Deal:
    """Return the row's deal at the first lead."""
    auction = Auction(wide(row.call_count), wide(row.holder), wide(row.premium), NOBODY)
    hands, laid = row.hands, row.laid
    table = new_table(wide(row.trump), auction)
    return Deal(table, (hands[0], hands[1], hands[2]), (laid[0], laid[1], laid[2]))


@kernel
def bid_batch(batch: Batch, policies: Policies) -> None:
    """Lay the bid cards that are not yet laid, and hold the auction."""
    first_calls = stack_array(wide(0), SEATS)
    for index in range(len(batch)):
        row = batch[index]
        for seat in range(SEATS):
            first_calls[seat] = ANY_CALL
            if not row.laid[seat]:
                view, intent = bid_view_of(row, seat), wide(row.intent[seat])
                row.laid[seat], first_calls[seat] = choose_bid(policies[seat], view, intent, row.rng_key)
            row.bids[seat] = bid_of(row.laid[seat])
        auction = new_auction()
        while row.premiums and is_open(auction):
            seat = caller(auction)
            call = intended_call(auction, wide(row.intent[seat]))
            if call == ANY_CALL and auction.premium == PASS:
                call = first_calls[seat]
            if call == ANY_CALL:
                call = choose_call(policies[seat], bid_view_of(row, seat), row.laid[seat], auction)
            row.calls[auction.size] = call
            auction = after_call(auction, call)
        row.call_count, row.holder, row.premium = auction.size, auction.holder, auction.premium


@inlined
def write_result(row: Row, deal: Deal) -> None:
    won, points = deal.table.won, points_of(deal)
    for seat in range(SEATS):
        row.tricks[seat], row.points[seat] = at(won, seat), at(points, seat)


@inlined
def with_random_card(deal: Deal, row: Row, place: int) -> Deal:
    # `random` looks only at its own cards, and the row gives those faster than `view_of` can.
    table, laid = deal.table, row.laid[np.uint8(deal.table.turn)]
    hand = row.hands[np.uint8(table.turn)] & ~(laid | table.played)
    card = random_card(PlayView(table, hand, laid, 0, 0), row.rng_key)
    row.play[place] = card
    return with_card(deal, card)


@kernel
def _play_at_random(batch: Batch) -> None:
    """Play the same cards as `_play_batch` would for three `random` seats, in under half the time.

    All that `random` ignores compiles away, and with two deals at once the processor never waits for a card.
    """
    for index in range(0, len(batch), 2):
        row, other_row = batch[index], batch[min(index + 1, len(batch) - 1)]
        deal, other = deal_of(row), deal_of(other_row)
        for lead in range(0, CARDS_PLAYED, SEATS):
            deal, other = with_random_card(deal, row, lead), with_random_card(other, other_row, lead)
            deal, other = with_random_card(deal, row, lead + 1), with_random_card(other, other_row, lead + 1)
            deal, other = with_random_card(deal, row, lead + 2), with_random_card(other, other_row, lead + 2)
        write_result(row, deal)
        write_result(other_row, other)


@kernel
def _play_by_heuristic(batch: Batch, weights: Weights) -> None:
    """Play for three `heuristic` seats. With a constant policy, what only `learned` needs compiles away."""
    policy = Policy(wide(HEURISTIC), weights, wide(0))
    for index in range(len(batch)):
        play_row(batch[index], (policy, policy, policy), wide(0), wide(CARDS_PLAYED))


@inlined
def play_row(row: Row, policies: Policies, preset: int, stop: int) -> None:
    deal = deal_of(row)
    for place in range(stop):
        if place >= preset:
            seat = deal.table.turn  # indexing by it would cost a jump
            policy = policies[0] if seat == 0 else policies[1] if seat == 1 else policies[2]
            row.play[place] = choose_card(policy, view_of(deal), row.rng_key)
        deal = with_card(deal, wide(row.play[place]))
    if stop == CARDS_PLAYED:
        write_result(row, deal)


@kernel
def _play_batch(batch: Batch, policies: Policies, preset: int, stop: int) -> None:
    for premium in range(CALLS):  # one kind of deal at a time, so that its networks stay in the cache
        for index in range(len(batch)):
            if batch[index].premium == premium:
                play_row(batch[index], policies, preset, stop)


def play_batch(batch: Batch, policies: Policies, preset: int, stop: int = CARDS_PLAYED) -> None:
    """Play deals that have been bid, in place, and score them if they are played to the end.

    The first `preset` cards of each row's play stand, and the play ends when there are `stop` cards.
    """
    kinds, whole = {policy.kind for policy in policies}, (preset, stop) == (0, CARDS_PLAYED)
    if whole and kinds == {RANDOM}:
        _play_at_random(batch)
    elif whole and kinds == {HEURISTIC}:
        _play_by_heuristic(batch, policies[0].weights)
    else:
        _play_batch(batch, policies, int(preset), int(stop))
