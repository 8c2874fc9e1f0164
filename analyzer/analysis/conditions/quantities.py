"""What a question can ask about a hand: one vocabulary for conditions and for grouping."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from analyzer.analysis.hands import measures
from analyzer.analysis.hands.measures import Counts, Masks, Trumps, rank_cards, side_cards, trump_cards
from analyzer.analysis.hands.played import PlayedHands
from analyzer.common.language import Phrase
from analyzer.common.terms import SUIT_NAMES
from analyzer.game.auction import CALLS
from analyzer.game.cards import (
    ACE,
    BIDS,
    DEALT,
    EIGHT,
    JACK,
    KING,
    LAID,
    NINE,
    QUEEN,
    RANKS,
    SEVEN,
    SIX,
    SUITS,
    TEN,
    TRICKS,
    Card,
    suit_cards,
)
from analyzer.game.names import RANK_TEXTS, TRUMP_ORDER, card_code, card_text
from analyzer.game.seats import SEATS


class Stage(IntEnum):
    """How far a deal must have come for something to be known."""

    DEALT = auto()
    BID = auto()


class Form(Enum):
    """How a quantity is said."""

    CARDS = auto()  # 4 trumps
    SUITS = auto()  # 2 voids
    LENGTH = auto()  # longest suit 5
    NUMBER = auto()  # bid 3
    HELD = auto()  # ♠A
    NAMED = auto()  # trump ♥


@dataclass(frozen=True, eq=False)
class Quantity:
    """With `among` it counts those cards, with `measure` something else in the cards, and with neither
    it is the field of `PlayedHands` that has its code."""

    code: str
    name: Phrase
    form: Form
    values: Collection[int]
    among: Callable[[Trumps], Masks] | None = None
    measure: Callable[[Masks, Trumps], Counts] | None = None

    @property
    def is_of_cards(self) -> bool:
        return bool(self.among or self.measure)

    @property
    def is_of_trumps(self) -> bool:
        return self.is_of_cards and "trump" in self.code


SCOPES = {"dealt": DEALT, "kept": TRICKS, "laid": LAID}  # fields of `PlayedHands`, and their sizes


class Term(NamedTuple):
    """A quantity, and the cards that it is counted in."""

    quantity: Quantity
    scope: str | None = None

    @property
    def code(self) -> str:
        return f"{self.scope}_{self.quantity.code}" if self.scope else self.quantity.code

    @property
    def stage(self) -> Stage:
        return Stage.DEALT if self.scope == "dealt" or self.quantity in (TRUMP, SEAT) else Stage.BID

    def of(self, hands: PlayedHands) -> Counts:
        quantity = self.quantity
        if self.scope and quantity.among:
            return measures.card_count(getattr(hands, self.scope), quantity.among(hands.trump))
        if self.scope and quantity.measure:
            return quantity.measure(getattr(hands, self.scope), hands.trump)
        return getattr(hands, quantity.code) + (quantity is SEAT)


def _count(name: Phrase, among: Callable[[Trumps], Masks], most: int) -> Quantity:
    return Quantity(name.en.replace(" ", "_"), name, Form.CARDS, range(most + 1), among=among)


def _fixed(name: Phrase, cards: int) -> Quantity:
    return _count(name, lambda _: cards, min(cards.bit_count(), DEALT))


def _side(rank: int) -> Quantity:
    name = Phrase(f"side {RANK_NAMES[rank].en}", f"サイドの{RANK_NAMES[rank].ja}")
    return _count(name, lambda trump: rank_cards(rank) & side_cards(trump), SUITS)


def _short_suits(name: Phrase, length: int) -> Quantity:
    def measure(cards: Masks, trump: Trumps) -> Counts:
        return measures.side_suits_of_length(cards, trump, length)

    return Quantity(name.en, name, Form.SUITS, range(SUITS), measure=measure)


def _of_lengths(name: Phrase, form: Form, values: Collection[int], of: Callable[[Masks], Counts]) -> Quantity:
    return Quantity(name.en.replace(" ", "_"), name, form, values, measure=lambda cards, _: of(cards))


@cache
def card_held(card: Card) -> Quantity:
    name = Phrase(card_text(card), card_text(card))
    return Quantity(card_code(card), name, Form.HELD, range(2), among=lambda _: 1 << card)


@cache
def trump_held(rank: int) -> Quantity:
    text = RANK_TEXTS[rank]
    name = Phrase(f"{text} of trumps", f"切り札の{text}")
    return Quantity(
        f"trump_{text}", name, Form.HELD, range(2), among=lambda trump: rank_cards(rank) & trump_cards(trump)
    )


RANK_NAMES = {
    SIX: Phrase("sixes", "6の札"),
    SEVEN: Phrase("sevens", "7の札"),
    EIGHT: Phrase("eights", "8の札"),
    NINE: Phrase("nines", "9の札"),
    TEN: Phrase("tens", "10の札"),
    JACK: Phrase("jacks", "ジャック"),
    QUEEN: Phrase("queens", "クイーン"),
    KING: Phrase("kings", "キング"),
    ACE: Phrase("aces", "エース"),
}
_SHAPES = [
    int("".join(map(str, lengths)))
    for lengths in combinations_with_replacement(range(RANKS, -1, -1), SUITS)
    if sum(lengths) in SCOPES.values()
]

BID = Quantity("bid", Phrase("bid", "ビッド"), Form.NUMBER, range(BIDS))
SEAT = Quantity("seat", Phrase("seat", "席"), Form.NUMBER, range(1, SEATS + 1))
TRUMP = Quantity("trump", Phrase("trump", "切り札"), Form.NAMED, TRUMP_ORDER)
PREMIUM = Quantity("premium", Phrase("call", "宣言"), Form.NAMED, range(CALLS))

TRUMPS = _count(Phrase("trumps", "切り札"), trump_cards, RANKS)
TOP_TRUMPS = Quantity(
    "top_trumps",
    Phrase("top trumps", "トップトランプ"),
    Form.CARDS,
    range(RANKS + 1),
    measure=measures.top_trumps,
)
OF_SUIT = [_fixed(SUIT_NAMES[suit], suit_cards(suit)) for suit in range(SUITS)]
OF_RANK = [_fixed(RANK_NAMES[rank], rank_cards(rank)) for rank in range(RANKS)]
SIDE_OF_RANK = {rank: _side(rank) for rank in (ACE, KING, QUEEN)}
HIGH_CARDS = _fixed(Phrase("high cards", "ハイカード"), rank_cards(ACE, KING, QUEEN))
MIDDLE_CARDS = _fixed(Phrase("middle cards", "ミドルカード"), rank_cards(JACK, TEN, NINE))
LOW_CARDS = _fixed(Phrase("low cards", "ローカード"), rank_cards(EIGHT, SEVEN, SIX))
SHORT_SUITS = [  # by length
    _short_suits(Phrase("voids", "ボイド"), 0),
    _short_suits(Phrase("singletons", "シングルトン"), 1),
    _short_suits(Phrase("doubletons", "ダブルトン"), 2),
]
LONGEST = _of_lengths(
    Phrase("longest suit", "最長スート"), Form.LENGTH, range(RANKS + 1), measures.longest_suit
)
SHORTEST = _of_lengths(
    Phrase("shortest suit", "最短スート"), Form.LENGTH, range(DEALT // SUITS + 1), measures.shortest_suit
)
SHAPE = _of_lengths(Phrase("shape", "シェイプ"), Form.NAMED, sorted(_SHAPES), measures.shape)
