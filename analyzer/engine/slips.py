"""Takes the slips out of rollouts. A slip is a card that gives up what the solver could force.

A bot that slips in one sample tends to slip in all that are like it, so more samples never average it away.
Each slip is replaced with a card that keeps the result, and the bots play on from there.
"""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.card_ratings import deal_after
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.rollouts import Players
from analyzer.engine.solver import TranspositionTable, can_make
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import lowest, without_lowest
from analyzer.game.deal import still_held, with_card
from analyzer.game.play import CARDS_PLAYED, legal_cards

NO_SLIP = -1


def forced_bids(
    deals: Batch, played: int, seat: int, transpositions: TranspositionTable
) -> NDArray[np.bool_]:
    """Return whether the seat can force its bid in each deal after so many cards, with all cards open."""
    forced = np.zeros(deals.shape, np.bool_)
    _solve(deals.ravel(), int(played), int(seat), transpositions, forced.ravel())
    return forced


def as_solved(
    deals: Batch,
    played: int,
    seat: int,
    forced: NDArray[np.bool_],
    players: Players,
    transpositions: TranspositionTable,
) -> Batch:
    """Return finished deals played again so that the seat makes its bid just where it is `forced`."""
    deals, doubtful = deals.copy(), np.arange(len(deals))
    while len(doubtful):
        changed, places = deals[doubtful], np.empty(len(doubtful), np.int64)
        _replace_first_slips(changed, int(played), int(seat), forced[doubtful], transpositions, places)
        for place in np.unique(places[places != NO_SLIP]).tolist():
            again = changed[places == place]
            players.play(again, place + 1)
            deals[doubtful[places == place]] = again
        doubtful = doubtful[places != NO_SLIP]
    return deals


@kernel
def _solve(
    deals: Batch, played: int, seat: int, transpositions: TranspositionTable, forced: NDArray[np.bool_]
) -> None:
    for index in range(len(deals)):
        forced[index] = can_make(deal_after(deals[index], played), seat, transpositions)


@inlined
def replace_first_slip(
    row: Row, played: int, seat: int, is_forced: bool, transpositions: TranspositionTable
) -> int:
    """Return the place of the card that was replaced, or NO_SLIP."""
    deal = deal_after(row, played)
    for place in range(played, CARDS_PLAYED):
        card, turn = as_int64(row.play[place]), deal.table.turn
        others = legal_cards(still_held(deal, turn), deal.table.trick) & ~(1 << card)
        if others and (turn == seat) == is_forced:
            while others and can_make(with_card(deal, card), seat, transpositions) != is_forced:
                card, others = lowest(others), without_lowest(others)
            if card != row.play[place]:
                row.play[place] = card
                return place
        deal = with_card(deal, card)
    return NO_SLIP


@kernel
def _replace_first_slips(
    deals: Batch,
    played: int,
    seat: int,
    forced: NDArray[np.bool_],
    transpositions: TranspositionTable,
    places: NDArray[np.int64],
) -> None:
    for index in range(len(deals)):
        row = deals[index]
        is_as_forced = (row.tricks[seat] == row.bids[seat]) == forced[index]
        places[index] = (
            NO_SLIP if is_as_forced else replace_first_slip(row, played, seat, forced[index], transpositions)
        )
