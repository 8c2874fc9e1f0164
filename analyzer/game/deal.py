"""A deal in play, with every card known. It is never passed to a bot."""

from typing import NamedTuple

from analyzer.game.auction import REVEAL
from analyzer.game.cards import Card, bid_of
from analyzer.game.play import PlayView, Table, after_card
from analyzer.game.scoring import Scoring, score
from analyzer.game.seats import BySeat, of_seat


class Deal(NamedTuple):
    table: Table
    hands: BySeat  # the twelve cards dealt
    laid: BySeat


def still_held(deal: Deal, seat: int) -> int:
    """Return the cards that the seat has neither laid nor played."""
    return of_seat(deal.hands, seat) & ~(of_seat(deal.laid, seat) | deal.table.played)


def view_of(deal: Deal) -> PlayView:
    """Return what the seat to play can see."""
    table = deal.table
    return PlayView(
        table,
        hand=still_held(deal, table.turn),
        laid=of_seat(deal.laid, table.turn),
        shown_laid=of_seat(deal.laid, table.holder),
        shown_hand=still_held(deal, table.holder) if table.premium == REVEAL else 0,
    )


def with_card(deal: Deal, card: Card) -> Deal:
    """Return the deal after the seat to play has played the card."""
    return Deal(after_card(deal.table, card), deal.hands, deal.laid)


def bids_of(deal: Deal) -> BySeat:
    return bid_of(deal.laid[0]), bid_of(deal.laid[1]), bid_of(deal.laid[2])


def points_of(deal: Deal, scoring: Scoring) -> BySeat:
    return score(scoring, deal.table.won, bids_of(deal), deal.table.holder, deal.table.premium)
