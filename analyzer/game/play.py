"""The play of the cards, and what a seat can see of it.

Follow suit if able, otherwise play any card. The highest trump wins the trick, otherwise the highest
card of the suit led, and the winner leads.
"""

from typing import NamedTuple

from analyzer.game.auction import Auction
from analyzer.game.cards import PACK, TRICKS, Card, Cards, above, suit_cards, suit_of
from analyzer.game.scoring import Scoring
from analyzer.game.seats import SEATS, BySeat, add_to_seat, next_seat, of_seat

CARDS_PLAYED = SEATS * TRICKS


class Trick(NamedTuple):
    size: int  # cards so far
    led: int  # the suit
    best: Card  # the card that is winning
    winner: int
    cards: Cards


class Memory(NamedTuple):  # what an attentive player remembers of the tricks so far
    played_by: BySeat
    voids: BySeat  # every card of the suits that a seat failed to follow
    leads: Cards
    off_suit: Cards  # trumped in or thrown away
    overtook: Cards  # the best of their trick when played
    last_trick: Cards


class Table(NamedTuple):  # what every seat can see
    trump: int
    holder: int
    premium: int
    turn: int
    trick: Trick
    played: Cards
    won: BySeat  # tricks
    memory: Memory


class BidView(NamedTuple):  # what a seat knows when it lays its bid cards, and when it calls
    hand: Cards  # all twelve
    trump: int
    seat: int
    premiums: bool
    scoring: Scoring


class PlayView(NamedTuple):  # what the seat to play knows: a copy, with no path back to the other hands
    table: Table
    hand: Cards  # still to play
    laid: Cards
    shown_laid: Cards  # the holder's bid cards
    shown_hand: Cards  # what a revealer has still to play


def new_table(trump: int, auction: Auction) -> Table:
    memory = Memory(played_by=(0, 0, 0), voids=(0, 0, 0), leads=0, off_suit=0, overtook=0, last_trick=0)
    return Table(trump, auction.holder, auction.premium, 0, Trick(0, 0, 0, 0, 0), 0, (0, 0, 0), memory)


def tricks_left(table: Table) -> int:
    """Return the number of unfinished tricks, including the one in progress."""
    return TRICKS - table.won[0] - table.won[1] - table.won[2]


def legal_cards(hand: Cards, trick: Trick) -> Cards:
    following = hand & suit_cards(trick.led) & -int(trick.size > 0)
    return following if following else hand


def unseen_cards(view: PlayView) -> Cards:
    """Return the cards that may be in a hidden hand or among hidden bid cards."""
    return PACK & ~(view.table.played | view.hand | view.laid | view.shown_laid | view.shown_hand)


def beats(card: Card, best: Card, trump: int) -> bool:
    suit = suit_of(card)
    return card > best if suit == suit_of(best) else suit == trump


def cards_beating(best: Card, trump: int) -> Cards:
    return above(best) | (suit_cards(trump) & -int(suit_of(best) != trump))


def after_trick_card(trick: Trick, seat: int, card: Card, trump: int) -> Trick:
    size, led, best, winner, cards = trick
    if size == 0:
        led = suit_of(card)
    if (size == 0) | beats(card, best, trump):
        best, winner = card, seat
    return Trick(size + 1, led, best, winner, cards | (1 << card))


def after_card(table: Table, card: Card) -> Table:
    trump, holder, premium, seat, trick, played, won, _ = table
    turn, trick = next_seat(seat), after_trick_card(trick, seat, card, trump)
    memory = remember(table.memory, trick, seat, card)
    if trick.size == SEATS:
        turn, trick, won = trick.winner, Trick(0, 0, 0, 0, 0), add_to_seat(won, trick.winner, 1)
    return Table(trump, holder, premium, turn, trick, played | (1 << card), won, memory)


def remember(memory: Memory, trick: Trick, seat: int, card: Card) -> Memory:
    """Update the memory for a card that the seat has just played. `trick` already includes the card."""
    bit, followed = 1 << card, suit_of(card) == trick.led
    void = 0 if followed else suit_cards(trick.led) & ~of_seat(memory.voids, seat)
    return Memory(
        played_by=add_to_seat(memory.played_by, seat, bit),
        voids=add_to_seat(memory.voids, seat, void),
        leads=memory.leads | (bit if trick.size == 1 else 0),
        off_suit=memory.off_suit | (0 if followed else bit),
        overtook=memory.overtook | (bit if card == trick.best else 0),
        last_trick=trick.cards if trick.size == SEATS else memory.last_trick,
    )
