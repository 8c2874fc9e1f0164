"""Moments of play: what can be asked at a seat's turn, and ways to name a card there.

All of it is worked out from the seat's own cards and a `Turn`, so none of it can depend on a hidden card.
Like those of `measures.py`, these functions serve for arrays of hands and, compiled, for a system's one hand.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from analyzer.common.language import Phrase
from analyzer.conditions.measures import (
    Counts,
    Masks,
    bit_count,
    card_count,
    longest_suit,
    ranks_among,
    side_cards,
    suits_of_length,
    trump_cards,
    where,
    whole_suits,
)
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import UNDEFINED, Form, KnownWhen, Quantity
from analyzer.game.cards import BIDS, PACK, RANKS, SIXES, SUITS, TRICKS, outranked_by
from analyzer.game.seats import NOBODY, SEATS

HIGHEST, LOWEST = 1, -1


def legal(hands: PlayedHands) -> Masks:
    following = hands.held & hands.now.suit_led
    return where(following != 0, following, hands.held)


def _winners(hands: PlayedHands) -> Masks:
    return legal(hands) & hands.now.beating


def _losers(hands: PlayedHands) -> Masks:
    return where(hands.now.place > 0, legal(hands) & ~hands.now.beating, 0)


def _against(hands: PlayedHands) -> Masks:
    """Return the cards that an opponent may hold, or has played to this trick."""
    return PACK & ~(hands.dealt | hands.now.finished | hands.now.shown_laid)


def _above(cards: Masks) -> Masks:
    """Return every card that is higher than one of these in the same suit."""
    higher = cards << 1
    higher = higher | higher << 1
    higher = (higher | higher << 2) & PACK
    return (higher | higher << 4) & PACK


def at_end(end: int, cards: Masks) -> Masks:
    """Return the cards of the highest or the lowest rank that there is among these, in any suit."""
    ranks = ranks_among(cards)
    return cards & where(end == HIGHEST, ranks & ~outranked_by(ranks), ranks & -ranks) * SIXES


def _long_suit_cards(hands: PlayedHands) -> Masks:
    sides = hands.held & side_cards(hands.trump)
    return sides & suits_of_length(sides, longest_suit(sides))


def _short_suit_cards(hands: PlayedHands) -> Masks:
    sides = hands.held & side_cards(hands.trump)
    return sides & suits_of_length(sides, RANKS - longest_suit(whole_suits(sides) & ~sides))


def _top_of_shortest(hands: PlayedHands) -> Masks:
    held: Masks = hands.held
    return _short_suit_cards(hands) & ~outranked_by(held)


def _known_voids(hands: PlayedHands) -> Masks:
    return hands.now.left_voids | hands.now.right_voids


def _following(hands: PlayedHands, values: Any) -> Counts:
    return where(hands.now.place > 0, values, UNDEFINED)


def _with_holder(hands: PlayedHands, values: Any) -> Counts:
    return where(hands.holder == NOBODY, UNDEFINED, values)


def _fact(name: Phrase, form: Form, values: Collection[int], fact: Callable[[PlayedHands], Any]) -> Quantity:
    return Quantity(_code(name), name, form, values, fact=fact, stage=KnownWhen.TURN)


def _cards(name: Phrase, which: Callable[[PlayedHands], Masks], most: int = 1) -> Quantity:
    """Return the count of some cards. Where a name such as "the highest loser" fits two, either will do."""

    def measure(cards: Masks, hands: PlayedHands) -> Counts:
        return np.minimum(card_count(cards, which(hands)), most)

    form = Form.HELD if most == 1 else Form.CARDS
    values = range(most + 1)
    return Quantity(_code(name), name, form, values, measure=measure, stage=KnownWhen.TURN, which=which)


@cache
def end_of(end: int, counted: Quantity) -> Quantity:
    """Return the highest or the lowest of the legal cards that `counted` counts, such as "lowest trump"."""

    def which(hands: PlayedHands) -> Masks:
        cards = counted.among(hands.trump) if counted.among else counted.which and counted.which(hands)
        return at_end(end, legal(hands) & cards)

    name = _END_NAMES[end][counted is not LEGAL_CARDS].fill(card=_Singular("{text}").fill(text=counted.name))
    return replace(_cards(name, which), which=None, end_of=(end, counted))


class _Singular(Phrase):
    def __call__(self, /, **values: Any) -> str:
        return singular(super().__call__(**values))


def singular(name: str) -> str:
    return name.replace("sixes", "six").removesuffix("s")


def _code(name: Phrase) -> str:
    return name.english.replace("'", "").replace(" ", "_")


_END_NAMES = {
    HIGHEST: (Phrase("highest card"), Phrase("highest {card}")),
    LOWEST: (Phrase("lowest card"), Phrase("lowest {card}")),
}
_NEEDS, _SEATS, _FLAG = range(1 - TRICKS, BIDS), range(1, SEATS + 1), range(2)

TRICK = _fact(Phrase("trick number"), Form.NUMBER, range(1, TRICKS + 1), lambda hands: hands.now.trick)
PLACE = _fact(Phrase("place in the trick"), Form.NUMBER, _SEATS, lambda hands: hands.now.place + 1)
WON = _fact(Phrase("tricks won so far"), Form.NUMBER, range(TRICKS), lambda hands: hands.now.won)
NEEDED = _fact(Phrase("tricks needed"), Form.NUMBER, _NEEDS, lambda hands: hands.bid - hands.now.won)
LEFT = _fact(Phrase("tricks left"), Form.NUMBER, range(1, TRICKS + 1), lambda hands: bit_count(hands.held))
TO_LOSE = _fact(
    Phrase("tricks to lose"),
    Form.NUMBER,
    _NEEDS,
    lambda hands: bit_count(hands.held) + hands.now.won - hands.bid,
)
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
HOLDER_TO_PLAY = _fact(
    Phrase("holder still to play"),
    Form.FLAG,
    _FLAG,
    lambda hands: _with_holder(hands, (hands.holder - hands.seat - 1) % SEATS + hands.now.place < SEATS - 1),
)
TRUMP_TRICK = _fact(
    Phrase("trump trick"),
    Form.FLAG,
    _FLAG,
    lambda hands: _following(hands, hands.now.suit_led & trump_cards(hands.trump) != 0),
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
    lambda hands: (
        card_count(hands.now.left_voids & SIXES, trump_cards(hands.trump))
        + card_count(hands.now.right_voids & SIXES, trump_cards(hands.trump))
    ),
)

WINNERS = _cards(Phrase("winners"), _winners, TRICKS)
LOSERS = _cards(Phrase("losers"), _losers, TRICKS)
TOP_CARDS = _cards(Phrase("top cards"), lambda hands: hands.held & ~outranked_by(_against(hands)), TRICKS)
INTO_VOIDS = _cards(Phrase("known-void cards"), _known_voids, TRICKS)
BOTTOM_CARDS = _cards(Phrase("bottom cards"), lambda hands: hands.held & ~_above(_against(hands)), TRICKS)
LONG_SUIT_CARDS = _cards(Phrase("long-suit cards"), _long_suit_cards, TRICKS)
SHORT_SUIT_CARDS = _cards(Phrase("short-suit cards"), _short_suit_cards, TRICKS)
LEGAL_CARDS = _cards(Phrase("legal cards"), legal, TRICKS)
TOP_OF_SHORTEST = _cards(Phrase("top of the shortest side suit"), _top_of_shortest)

# For menus, like `quantities.LISTED`.
LISTED = (
    *(WINNERS, LOSERS, TOP_CARDS, BOTTOM_CARDS, INTO_VOIDS, LONG_SUIT_CARDS, SHORT_SUIT_CARDS, LEGAL_CARDS),
    *(end_of(end, cards) for cards in (WINNERS, LOSERS, LEGAL_CARDS) for end in (HIGHEST, LOWEST)),
    *(TOP_OF_SHORTEST, TRICK, PLACE, WON, NEEDED, LEFT, TO_LOSE, HOLDER_NEEDS),
    *(CAN_FOLLOW, CAN_WIN, CAN_LOSE),
    *(WINNING_SEAT, HOLDER_WINNING, HOLDER_TO_PLAY, TRUMP_TRICK, TRUMPS_OUT, KNOWN_VOIDS, OUT_OF_TRUMPS),
)
