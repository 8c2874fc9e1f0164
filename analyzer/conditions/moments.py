"""Moments of play: what can be asked at a seat's turn, and ways to name a card there.

All of it is worked out from the seat's own cards and a `Turn`, so none of it can depend on a hidden card.
"""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from analyzer.common.language import Phrase
from analyzer.conditions.measures import (
    Counts,
    Masks,
    card_count,
    holdings,
    side_cards,
    trump_cards,
)
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import UNDEFINED, Form, KnownWhen, Quantity
from analyzer.game.cards import BIDS, PACK, RANKS, SIXES, SUITS, TRICKS, suit_cards
from analyzer.game.seats import NOBODY, SEATS


def legal(hands: PlayedHands) -> Masks:
    following = hands.held & hands.now.suit_led
    return np.where(following != 0, following, hands.held)


def _winners(hands: PlayedHands) -> Masks:
    return legal(hands) & hands.now.beating


def _losers(hands: PlayedHands) -> Masks:
    return np.where(hands.now.place > 0, legal(hands) & ~hands.now.beating, 0)


def _against(hands: PlayedHands) -> Masks:
    """Return the cards that an opponent may hold, or has played to this trick."""
    return PACK & ~(hands.dealt | hands.now.finished | hands.now.shown_laid)


def _at_or_below(cards: Masks) -> Masks:
    """Add every lower card of the same suit."""
    for step in (1, 2, 4, 4):
        cards = cards | (cards >> step) & PACK
    return cards


def _highest(cards: Masks) -> Masks:
    """Return the cards of the highest rank that there is among these, in any suit."""
    ranks = _at_or_below(np.bitwise_or.reduce(holdings(cards), axis=-1))
    return cards & (ranks ^ ranks >> 1) * SIXES


def _lowest(cards: Masks) -> Masks:
    ranks = np.bitwise_or.reduce(holdings(cards), axis=-1)
    return cards & (ranks & -ranks) * SIXES


def _top_of_shortest(hands: PlayedHands) -> Masks:
    suits = [hands.held & side_cards(hands.trump) & suit_cards(suit) for suit in range(SUITS)]
    shortest = np.min([np.where(each != 0, card_count(each), RANKS) for each in suits], axis=0)
    return sum(np.where(card_count(each) == shortest, _highest(each), 0) for each in suits)


def _known_voids(hands: PlayedHands) -> Masks:
    return hands.now.left_voids | hands.now.right_voids


def _following(hands: PlayedHands, values: Any) -> Counts:
    return np.where(hands.now.place > 0, values, UNDEFINED)


def _with_holder(hands: PlayedHands, values: Any) -> Counts:
    return np.where(hands.holder == NOBODY, UNDEFINED, values)


def _fact(name: Phrase, form: Form, values: Collection[int], fact: Callable[[PlayedHands], Any]) -> Quantity:
    return Quantity(_code(name), name, form, values, fact=fact, stage=KnownWhen.TURN)


def _cards(name: Phrase, which: Callable[[PlayedHands], Masks], most: int = 1) -> Quantity:
    """Return the count of some cards. Where a name such as "the highest loser" fits two, either will do."""

    def measure(cards: Masks, hands: PlayedHands) -> Counts:
        return np.minimum(card_count(cards, which(hands)), most)

    form = Form.HELD if most == 1 else Form.CARDS
    return Quantity(_code(name), name, form, range(most + 1), measure=measure, stage=KnownWhen.TURN)


def _code(name: Phrase) -> str:
    return name.english.replace("'", "").replace(" ", "_")


_NEEDS, _SEATS, _FLAG = range(1 - TRICKS, BIDS), range(1, SEATS + 1), range(2)

TRICK = _fact(Phrase("trick number"), Form.NUMBER, range(1, TRICKS + 1), lambda hands: hands.now.trick)
PLACE = _fact(Phrase("place in the trick"), Form.NUMBER, _SEATS, lambda hands: hands.now.place + 1)
WON = _fact(Phrase("tricks won so far"), Form.NUMBER, range(TRICKS), lambda hands: hands.now.won)
NEEDED = _fact(Phrase("tricks needed"), Form.NUMBER, _NEEDS, lambda hands: hands.bid - hands.now.won)
HOLDER_NEEDS = _fact(
    Phrase("tricks the holder needs"),
    Form.NUMBER,
    _NEEDS,
    lambda hands: _with_holder(hands, hands.holder_bid - hands.now.holder_won),
)
CAN_FOLLOW = _fact(
    Phrase("able to follow"),
    Form.FLAG,
    _FLAG,
    lambda hands: _following(hands, hands.held & hands.now.suit_led != 0),
)
CAN_WIN = _fact(
    Phrase("able to win"), Form.FLAG, _FLAG, lambda hands: _following(hands, _winners(hands) != 0)
)
CAN_LOSE = _fact(
    Phrase("able to lose"), Form.FLAG, _FLAG, lambda hands: _following(hands, _losers(hands) != 0)
)
WINNING_SEAT = _fact(
    Phrase("winning seat"), Form.NUMBER, _SEATS, lambda hands: _following(hands, hands.now.winner + 1)
)
HOLDER_WINNING = _fact(
    Phrase("holder winning"),
    Form.FLAG,
    _FLAG,
    lambda hands: _following(hands, _with_holder(hands, hands.now.winner == hands.holder)),
)
TRUMPS_OUT = _fact(
    Phrase("trumps out"),
    Form.LENGTH,
    range(RANKS + 1),
    lambda hands: card_count(_against(hands) & ~hands.now.on_table, trump_cards(hands.trump)),
)
KNOWN_VOIDS = _fact(
    Phrase("known voids"), Form.SUITS, range(SUITS + 1), lambda hands: card_count(_known_voids(hands), SIXES)
)
OUT_OF_TRUMPS = _fact(
    Phrase("opponents out of trumps"),
    Form.NUMBER,
    range(SEATS),
    lambda hands: sum(
        voids & trump_cards(hands.trump) != 0 for voids in (hands.now.left_voids, hands.now.right_voids)
    ),
)

WINNERS = _cards(Phrase("winners"), _winners, TRICKS)
LOSERS = _cards(Phrase("losers"), _losers, TRICKS)
TOP_CARDS = _cards(Phrase("top cards"), lambda hands: hands.held & ~_at_or_below(_against(hands)), TRICKS)
INTO_VOIDS = _cards(Phrase("known-void cards"), _known_voids, TRICKS)
HIGHEST_WINNER = _cards(Phrase("highest winner"), lambda hands: _highest(_winners(hands)))
LOWEST_WINNER = _cards(Phrase("lowest winner"), lambda hands: _lowest(_winners(hands)))
HIGHEST_LOSER = _cards(Phrase("highest loser"), lambda hands: _highest(_losers(hands)))
LOWEST_LOSER = _cards(Phrase("lowest loser"), lambda hands: _lowest(_losers(hands)))
HIGHEST_CARD = _cards(Phrase("highest card"), lambda hands: _highest(legal(hands)))
LOWEST_CARD = _cards(Phrase("lowest card"), lambda hands: _lowest(legal(hands)))
TOP_OF_SHORTEST = _cards(Phrase("top of the shortest side suit"), _top_of_shortest)

# For menus, like `quantities.LISTED`.
LISTED = (
    *(WINNERS, LOSERS, TOP_CARDS, INTO_VOIDS, HIGHEST_WINNER, LOWEST_WINNER, HIGHEST_LOSER, LOWEST_LOSER),
    *(HIGHEST_CARD, LOWEST_CARD, TOP_OF_SHORTEST, TRICK, PLACE, WON, NEEDED, HOLDER_NEEDS),
    *(CAN_FOLLOW, CAN_WIN, CAN_LOSE, WINNING_SEAT, HOLDER_WINNING, TRUMPS_OUT, KNOWN_VOIDS, OUT_OF_TRUMPS),
)
