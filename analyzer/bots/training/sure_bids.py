"""Finds, with the solver, the cards by which a bot threw away a sure bid.

A card throws a sure bid away if it leaves the bid unforceable on the true deal, while another card keeps it
forceable in every one of many deals that fit the player's view. The solver sees all the cards in each of
those deals, so some of the bids that this calls sure would still need a right guess later.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.groups import deal_of
from analyzer.engine.jit import as_int64, compiled, inlined, kernel
from analyzer.engine.policies.learned_play import card_choices
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.rng import RngKey, any_cards, draw
from analyzer.engine.solver import TranspositionTable, can_make, new_transposition_table
from analyzer.game.auction import REVEAL
from analyzer.game.batch import Batch, Row, made_bids
from analyzer.game.cards import TRUMPS, Cards, count, lowest, without_lowest
from analyzer.game.deal import Deal, still_held, view_of, with_card
from analyzer.game.play import CARDS_PLAYED, unseen_cards
from analyzer.game.seats import SEATS, add_to_seat, next_seat, of_seat, previous_seat

WORLDS = 1000  # deals tried for each view
# `place` is where the card comes in the play, and `sure_cards` are those that would have kept the bid.
THROWN_BID = np.dtype([(name, np.int64) for name in ("deal", "seat", "place", "sure_cards")])


def thrown_bids(batch: Batch) -> NDArray[Any]:
    """Return the first such card of each hand that missed its bid in these played deals."""
    missed = np.argwhere(~made_bids(batch))
    hands = np.zeros(len(missed), THROWN_BID)
    hands["deal"], hands["seat"] = missed.T
    for trump, seat in np.ndindex(TRUMPS, SEATS):  # a transposition table serves one trump and one seat
        chosen = (batch["trump"][hands["deal"]] == trump) & (hands["seat"] == seat)
        group = hands[chosen]
        _find_thrown_bids(batch, group, new_transposition_table())
        hands[chosen] = group
    return hands[hands["sure_cards"] != 0]


@inlined
def with_hand_redealt(deal: Deal, seat: int, unseen: Cards, rng_key: RngKey) -> Deal:
    """Give the seat as many of the unseen cards as it holds. It gets fewer if its voids allow no more."""
    table = deal.table
    if seat == table.holder and table.premium == REVEAL:
        return deal
    held = still_held(deal, seat)
    drawn = any_cards(rng_key, unseen & ~of_seat(table.memory.voids, seat), count(held))
    # A seat holds its hand less its bid cards, so taking the drawn cards out of those leaves exactly them.
    laid = add_to_seat(deal.laid, seat, -(of_seat(deal.laid, seat) & drawn))
    return Deal(table, add_to_seat(deal.hands, seat, drawn - of_seat(deal.hands, seat)), laid)


@compiled
def sure_cards(deal: Deal, rng_key: RngKey, transpositions: TranspositionTable) -> Cards:
    """Return the cards after which the seat to play can force its bid in this deal and in those like it."""
    view, seat = view_of(deal), deal.table.turn
    sure, world = card_choices(view, summary_of(view)), deal
    for number in range(WORLDS):
        cards = sure
        while cards:
            card, cards = lowest(cards), without_lowest(cards)
            if not can_make(with_card(world, card), seat, transpositions):
                sure &= ~(1 << card)
        if not sure:
            break
        first, second = next_seat(seat), previous_seat(seat)
        if number % 2:
            first, second = second, first
        redealt = with_hand_redealt(deal, first, unseen_cards(view), draw(rng_key, 2 * number))
        unseen = unseen_cards(view) & ~still_held(redealt, first)
        redealt = with_hand_redealt(redealt, second, unseen, draw(rng_key, 2 * number + 1))
        if count(still_held(redealt, second)) == count(still_held(deal, second)):
            world = redealt
    return sure


@inlined
def find_thrown_bid(row: Row, hand: Any, transpositions: TranspositionTable) -> None:
    deal = deal_of(row)
    for place in range(CARDS_PLAYED - SEATS):
        before, deal = deal, with_card(deal, as_int64(row.play[place]))
        if before.table.turn == hand.seat and not can_make(deal, hand.seat, transpositions):
            hand.place, hand.sure_cards = place, sure_cards(before, row.rng_key, transpositions)
            if hand.sure_cards:
                return


@kernel
def _find_thrown_bids(batch: Batch, hands: NDArray[Any], transpositions: TranspositionTable) -> None:
    for index in range(len(hands)):
        find_thrown_bid(batch[hands[index].deal], hands[index], transpositions)
