"""The compiled referee: policies bid and play a batch of deals, each seeing only its own view."""

from typing import TypeAlias

import numpy as np

from analyzer.engine.groups import BLANK_DEALT, BLANK_VIEW, Group, deal_in, deal_of, fill_group, play_cards
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.policies.dispatch import (
    LEARNED,
    RANDOM,
    Others,
    Policy,
    choose_bid,
    choose_call,
    choose_cards,
    simple_card,
)
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.random import random_card
from analyzer.engine.stack import stack_array, stack_columns
from analyzer.game.auction import (
    ANY_CALL,
    CALLS,
    PASS,
    after_call,
    caller,
    intended_call,
    is_open,
    new_auction,
)
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import bid_of
from analyzer.game.deal import Deal, points_of, view_of, with_card
from analyzer.game.play import CARDS_PLAYED, BidView, PlayView
from analyzer.game.scoring import Scoring
from analyzer.game.seats import EVERY_SEAT, SEATS, BySeat, of_seat

Policies: TypeAlias = tuple[Policy, Policy, Policy]  # by seat


def learned_table(weights: Weights, noise: int = 0) -> Policies:
    policy = Policy(LEARNED, weights, noise)
    return policy, policy, policy


@inlined
def scoring_of(row: Row) -> Scoring:
    points = row.scoring
    exact = (as_int64(points[1]), as_int64(points[2]), as_int64(points[3]))
    return Scoring(as_int64(points[0]), exact, as_int64(points[4]), as_int64(points[5]))


@inlined
def bid_view_of(row: Row, seat: int) -> BidView:
    return BidView(row.hands[seat], as_int64(row.trump), seat, row.premiums, scoring_of(row))


def _others(policies: Policies) -> Others:
    return any(policy.kind != LEARNED for policy in policies) or None


def _of_one_type(policies: Policies) -> Policies:
    """Compiled code can index the policies only if all or none have tables. Only a system reads them."""
    tables = next((policy.tables for policy in policies if policy.tables), None)
    first, second, third = (each._replace(tables=each.tables or tables) for each in policies)
    return first, second, third


def bid_batch(batch: Batch, policies: Policies) -> None:
    """Lay the bid cards that are not yet laid, and hold the auction."""
    _bid(batch, _of_one_type(policies), _others(policies))


@kernel
def _bid(batch: Batch, policies: Policies, others: Others) -> None:
    first_calls = stack_array(as_int64(0), SEATS)
    for index in range(len(batch)):
        row = batch[index]
        for seat in range(SEATS):
            first_calls[seat] = ANY_CALL
            if not row.laid[seat]:
                view, intent = bid_view_of(row, seat), as_int64(row.intent[seat])
                row.laid[seat], first_calls[seat] = choose_bid(
                    policies[seat], view, intent, row.rng_key, others
                )
            row.bids[seat] = bid_of(row.laid[seat])
        auction = new_auction()
        while row.premiums and is_open(auction):
            seat = caller(auction)
            call = intended_call(auction, as_int64(row.intent[seat]))
            if call == ANY_CALL and auction.premium == PASS:
                call = first_calls[seat]
            if call == ANY_CALL:
                call = choose_call(policies[seat], bid_view_of(row, seat), row.laid[seat], auction, others)
            row.calls[auction.size] = call
            auction = after_call(auction, call)
        row.call_count, row.holder, row.premium = auction.size, auction.holder, auction.premium


@inlined
def write_result(row: Row, deal: Deal) -> None:
    won, points = deal.table.won, points_of(deal, scoring_of(row))
    for seat in range(SEATS):
        row.tricks[seat], row.points[seat] = of_seat(won, seat), of_seat(points, seat)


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
    """Play the same cards as `_play_simply` would for three `random` seats, in under half the time.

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
def _play_simply(batch: Batch, policies: Policies, preset: int, stop: int) -> None:
    """Play one deal after another, at a table without `learned`."""
    for index in range(len(batch)):
        row = batch[index]
        deal = deal_of(row)
        for place in range(preset):
            deal = with_card(deal, as_int64(row.play[place]))
        for place in range(preset, stop):
            seat = deal.table.turn  # indexing by it would cost a jump
            policy = policies[0] if seat == 0 else policies[1] if seat == 1 else policies[2]
            row.play[place] = card = simple_card(policy, view_of(deal), row.rng_key)
            deal = with_card(deal, card)
        if stop == CARDS_PLAYED:
            write_result(row, deal)


@kernel
def _play_in_groups(
    batch: Batch, policies: Policies, seat_sets: BySeat, preset: int, stop: int, others: Others
) -> None:
    """Each policy plays for its set of seats."""
    group = Group(
        stack_array(stop, GROUP), stack_columns(BLANK_DEALT, GROUP), stack_columns(BLANK_VIEW, GROUP)
    )
    rng_keys, cards = stack_array(stop, GROUP), stack_array(stop, GROUP)
    for premium in range(CALLS):
        size, start = fill_group(group, batch, premium, as_int64(0))
        while size:
            for lane in range(size):
                rng_keys[lane] = batch[group.indexes[lane]].rng_key
            for place in range(stop):
                if place < preset:
                    for lane in range(size):
                        cards[lane] = batch[group.indexes[lane]].play[place]
                else:
                    for seat in range(SEATS):
                        seats = seat_sets[seat]
                        if seats:
                            choose_cards(policies[seat], seats, group.views, size, rng_keys, cards, others)
                    for lane in range(size):
                        batch[group.indexes[lane]].play[place] = cards[lane]
                play_cards(group, size, cards)
            for lane in range(size if stop == CARDS_PLAYED else 0):
                write_result(batch[group.indexes[lane]], deal_in(group, lane))
            size, start = fill_group(group, batch, premium, start)


def _seat_sets(policies: Policies) -> BySeat:
    """Give the first of equal policies the set of all their seats, and the others none."""
    names = [(kind, id(weights), noise, id(tables)) for kind, weights, noise, tables in policies]
    sets = [0] * SEATS
    for seat, name in enumerate(names):
        sets[names.index(name)] |= 1 << seat
    return sets[0], sets[1], sets[2]


def play_batch(batch: Batch, policies: Policies, preset: int, stop: int = CARDS_PLAYED) -> None:
    """Play deals that have been bid, in place, and score them if they are played to the end.

    The first `preset` cards of each row's play stand, and the play ends when there are `stop` cards.
    """
    kinds, preset, stop = {policy.kind for policy in policies}, int(preset), int(stop)
    policies = _of_one_type(policies)
    if LEARNED in kinds:
        _play_in_groups(batch, policies, _seat_sets(policies), preset, stop, _others(policies))
    elif kinds == {RANDOM} and (preset, stop) == (0, CARDS_PLAYED):
        _play_at_random(batch)
    else:
        _play_simply(batch, policies, preset, stop)


class LearnedPlayers:
    """`learned` in every seat. For a few deals, `play_batch` spends a tenth of its time choosing a kernel."""

    def __init__(self, weights: Weights) -> None:
        self._policies = learned_table(weights)

    def bid(self, batch: Batch) -> None:
        bid_batch(batch, self._policies)

    def play(self, batch: Batch, preset: int) -> None:
        _play_in_groups(batch, self._policies, (EVERY_SEAT, 0, 0), int(preset), CARDS_PLAYED, None)
