"""Which rules of a system decide: in one position, or anywhere in each deal of a batch."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.groups import deal_of
from analyzer.engine.jit import as_int64, kernel
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.system import Tables, system_call, system_card, system_lay
from analyzer.game.auction import REVEAL, Auction, after_call, caller, may_call, new_auction
from analyzer.game.batch import Batch
from analyzer.game.cards import Cards, without_lowest
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import CARDS_PLAYED, BidView, PlayView, legal_cards


@kernel
def ask_lay(tables: Tables, view: BidView) -> tuple[int, int]:
    return system_lay(tables, view)


@kernel
def ask_call(tables: Tables, view: BidView, laid: Cards, auction: Auction) -> tuple[int, int]:
    return system_call(tables, view, laid, auction)


@kernel
def ask_card(tables: Tables, view: PlayView) -> tuple[int, int]:
    return system_card(tables, view)


@kernel
def mark_deciding(tables: Tables, batch: Batch, seat: int, deciding: NDArray[np.int64]) -> None:
    """Write, for each deal that the system has played in this seat, the rules that decided anything."""
    for index in range(len(batch)):
        row = batch[index]
        rules, auction, deal = system_lay(tables, bid_view_of(row, seat))[1], new_auction(), deal_of(row)
        for turn in range(row.call_count):
            if caller(auction) == seat and may_call(auction, REVEAL):
                rules |= system_call(tables, bid_view_of(row, seat), row.laid[seat], auction)[1]
            auction = after_call(auction, as_int64(row.calls[turn]))
        for place in range(CARDS_PLAYED):
            view = view_of(deal)
            if deal.table.turn == seat and without_lowest(legal_cards(view.hand, deal.table.trick)):
                rules |= system_card(tables, view)[1]
            deal = with_card(deal, as_int64(row.play[place]))
        deciding[index] = rules
