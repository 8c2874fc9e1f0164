"""What happened in a recorded deal: its calls, its tricks, and each decision of a seat."""

from dataclasses import replace
from typing import NamedTuple

from analyzer.game.auction import after_call, caller, new_auction
from analyzer.game.cards import Card
from analyzer.game.forgotten import after_play
from analyzer.game.play import new_table
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS


class Move(NamedTuple):
    seat: int
    choice: int  # a call or a card


class PlayedTrick(NamedTuple):
    moves: tuple[Move, ...]
    winner: int  # NOBODY until the third card

    @property
    def cards(self) -> list[Card]:
        return [move.choice for move in self.moves]


class Moment(NamedTuple):
    """One decision: the record as it stood before, and what the seat chose."""

    before: Record
    choice: int  # bid cards, a call or a card, by the stage of `before`


def calls_of(record: Record) -> list[Move]:
    auction, moves = new_auction(), []
    for call in record.calls:
        moves.append(Move(caller(auction), call))
        auction = after_call(auction, call)
    return moves


def tricks_of(record: Record) -> list[PlayedTrick]:
    """Return the tricks so far, including one in progress."""
    table, tricks = new_table(record.trump, record.auction), []
    for first in range(0, len(record.play), SEATS):
        moves = []
        for card in record.play[first : first + SEATS]:
            moves.append(Move(table.turn, card))
            table = after_play(table, card)
        tricks.append(PlayedTrick(tuple(moves), table.turn if len(moves) == SEATS else NOBODY))
    return tricks


def moments_of(record: Record, seat: int) -> list[Moment]:
    """Return every decision that the seat has made, in order."""
    if not record.laid[seat]:
        return []
    moments = [Moment(replace(record, laid=(0, 0, 0), calls=(), play=()), record.laid[seat])]
    for place, move in enumerate(calls_of(record)):
        if move.seat == seat:
            moments.append(Moment(replace(record, calls=record.calls[:place], play=()), move.choice))
    for place, move in enumerate(move for trick in tricks_of(record) for move in trick.moves):
        if move.seat == seat:
            moments.append(Moment(replace(record, play=record.play[:place]), move.choice))
    return moments


def is_forced(view: Record) -> bool:
    """Return whether the rules leave the seat to move just one call or card."""
    return bool(view.laid[view.turn]) and len(view.legal_choices()) == 1


def trick_number(view: Record) -> int | None:
    """Return the trick, from 1, to which the next card is played, or None before the play."""
    return len(view.play) // SEATS + 1 if view.stage is Stage.PLAY else None
