"""What a question can ask about a hand: one set of quantities, for conditions and for grouping."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import wraps
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from analyzer.analysis.hands import measures
from analyzer.analysis.hands.measures import Counts, Masks, Trumps, rank_cards, side_cards, trump_cards
from analyzer.analysis.hands.played import PlayedHands
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, JOKER_NAME, SUIT_NAMES
from analyzer.engine.hopeless import hopeless_hands
from analyzer.game.auction import CALLS
from analyzer.game.cards import (
    ACE,
    BIDS,
    CLUBS,
    DEALT,
    DIAMONDS,
    EIGHT,
    JACK,
    KING,
    LAID,
    NINE,
    PACK,
    QUEEN,
    RANKS,
    SEVEN,
    SIX,
    SUITS,
    TEN,
    TRICKS,
    card_of,
    suit_cards,
)
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, TRUMP_ORDER, card_code, card_text
from analyzer.game.seats import NOBODY, SEATS

Ranks: TypeAlias = frozenset[int]

ANY_RANK: Ranks = frozenset()
HIGH, MIDDLE, LOW = (
    frozenset({ACE, KING, QUEEN}),
    frozenset({JACK, TEN, NINE}),
    frozenset({EIGHT, SEVEN, SIX}),
)
# What may stand in place of one of the four suits. UNSTATED_SUIT is that of "the ace", until it is known.
ANY_SUIT, TRUMP_SUIT, SIDE_SUITS, UNSTATED_SUIT = range(SUITS + 1, SUITS + 5)
UNDEFINED = -1  # the value for a hand that has none, such as the first lead of seat 2. It meets no test.
SCOPES = {"dealt": DEALT, "kept": TRICKS, "laid": LAID, "led": 1}  # fields of `PlayedHands`, and their sizes


class Stage(IntEnum):
    """How far a deal must have come for something to be known."""

    DEALT = auto()
    LAID = auto()
    CALLED = auto()
    LED = auto()
    PLAYED = auto()


class Form(Enum):
    """How a quantity is said."""

    CARDS = auto()  # 4 trumps
    SUITS = auto()  # 2 voids
    LENGTH = auto()  # longest suit 5
    NUMBER = auto()  # bid 3
    HELD = auto()  # ♠A
    NAMED = auto()  # trump ♥
    FLAG = auto()  # a hopeless hand


@dataclass(frozen=True, eq=False)
class Quantity:
    """Something that has a whole-number value for each hand. Quantities are compared by identity.

    Exactly one of `among`, `measure` and `fact` is set. The first two are taken in a scope, such as the
    cards kept.
    """

    code: str
    name: Phrase
    form: Form
    values: Collection[int]
    among: Callable[[Trumps], Masks] | None = None  # the cards to count, given the trump
    measure: Callable[[Masks, PlayedHands], Counts] | None = None  # any other function of the scope's cards
    fact: Callable[[PlayedHands], Any] | None = None
    stage: Stage = Stage.DEALT  # when a fact is known
    labels: Sequence[Phrase] = ()  # by value, where values have names
    ranks: Ranks = ANY_RANK
    suit: int = ANY_SUIT
    length: int | None = None  # of the short suits that it counts

    @property
    def is_of_cards(self) -> bool:
        return self.fact is None

    @property
    def is_of_trumps(self) -> bool:
        return self.suit == TRUMP_SUIT or self is TOP_TRUMPS

    @property
    def fits_one_card(self) -> bool:
        """Whether it says anything about a single card, such as the first lead."""
        return bool(self.among or self.length or self is JOKER_HELD)


class Term(NamedTuple):
    """A quantity, and the cards that it is counted in."""

    quantity: Quantity
    scope: str | None = None

    @property
    def code(self) -> str:
        return f"{self.scope}_{self.quantity.code}" if self.scope else self.quantity.code

    @property
    def stage(self) -> Stage:
        if self.scope is None:
            return self.quantity.stage
        return {"dealt": Stage.DEALT, "led": Stage.LED}.get(self.scope, Stage.LAID)

    def of(self, hands: PlayedHands) -> Counts:
        """Return the term's value for each hand."""
        quantity = self.quantity
        if quantity.fact:
            return np.asarray(quantity.fact(hands), np.int64)
        assert self.scope
        cards = getattr(hands, self.scope)
        if quantity.among:
            values = measures.card_count(cards, quantity.among(hands.trump))
        else:
            assert quantity.measure
            # To lead a singleton is to lead from a suit in which one card was kept.
            values = quantity.measure(
                _suit_led(hands) if self.scope == "led" and quantity.length else cards, hands
            )
        return _of_leader(hands, values) if self.scope == "led" else values


def _one_of_each(make: Callable[..., Quantity]) -> Callable[..., Quantity]:
    """Cache a maker of quantities. Unlike `functools.cache`, it gives racing threads the same object."""
    made: dict[str, Quantity] = {}

    @wraps(make)
    def find(*arguments: Any, **keywords: Any) -> Quantity:
        quantity = make(*arguments, **keywords)
        return made.setdefault(quantity.code, quantity)

    return find


RANK_NAMES = {
    frozenset({SIX}): Phrase("sixes", "6の札"),
    frozenset({SEVEN}): Phrase("sevens", "7の札"),
    frozenset({EIGHT}): Phrase("eights", "8の札"),
    frozenset({NINE}): Phrase("nines", "9の札"),
    frozenset({TEN}): Phrase("tens", "10の札"),
    frozenset({JACK}): Phrase("jacks", "ジャック"),
    frozenset({QUEEN}): Phrase("queens", "クイーン"),
    frozenset({KING}): Phrase("kings", "キング"),
    frozenset({ACE}): Phrase("aces", "エース"),
    HIGH: Phrase("high cards", "ハイカード"),
    MIDDLE: Phrase("middle cards", "ミドルカード"),
    LOW: Phrase("low cards", "ローカード"),
}
_SUIT_NAMES = dict(enumerate(SUIT_NAMES)) | {
    TRUMP_SUIT: Phrase("trumps", "切り札"),
    SIDE_SUITS: Phrase("side cards", "サイドのカード"),
    UNSTATED_SUIT: Phrase("that suit", "そのスート"),
}
_SHORT_NAMES = (
    Phrase("voids", "ボイド"),
    Phrase("singletons", "シングルトン"),
    Phrase("doubletons", "ダブルトン"),
)


@_one_of_each
def cards_of(ranks: Ranks = ANY_RANK, suit: int = ANY_SUIT) -> Quantity:
    """Return the count of the cards of some ranks in some suits: spades, side aces, low trumps or one card.

    `ranks` is `ANY_RANK` or a key of `RANK_NAMES`.
    """
    of_ranks = rank_cards(*ranks) if ranks else PACK

    def among(trump: Trumps) -> Masks:
        if suit in (TRUMP_SUIT, SIDE_SUITS):
            return of_ranks & (trump_cards if suit == TRUMP_SUIT else side_cards)(trump)
        return of_ranks & (suit_cards(suit) if suit < SUITS else PACK)

    suits = SUITS if suit in (ANY_SUIT, SIDE_SUITS) else 1
    most = min(suits * (len(ranks) or RANKS), DEALT)
    name = _cards_name(ranks, suit)
    code = name.en.replace(" ", "_")
    if most == 1 and suit != UNSTATED_SUIT:
        code = card_code(card_of(suit, min(ranks))) if suit < SUITS else f"trump_{RANK_TEXTS[min(ranks)]}"
    form = Form.HELD if most == 1 else Form.CARDS
    return Quantity(code, name, form, range(most + 1), among=among, ranks=ranks, suit=suit)


def _cards_name(ranks: Ranks, suit: int) -> Phrase:
    if not ranks or suit == ANY_SUIT:
        return RANK_NAMES[ranks] if ranks else _SUIT_NAMES[suit]
    rank_name, suit_name = RANK_NAMES[ranks], _SUIT_NAMES[suit]
    if suit == SIDE_SUITS:
        return Phrase(f"side {rank_name.en}", f"サイドの{rank_name.ja}")
    if len(ranks) > 1:
        return Phrase(rank_name.en.replace("cards", suit_name.en), f"{suit_name.ja}の{rank_name.ja}")
    if suit < SUITS:
        return _in_both(card_text(card_of(suit, min(ranks))))
    return Phrase(f"{RANK_TEXTS[min(ranks)]} of {suit_name.en}", f"{suit_name.ja}の{RANK_TEXTS[min(ranks)]}")


@_one_of_each
def short_suits(length: int, ranks: Ranks = ANY_RANK) -> Quantity:
    """Return the count of voids, singletons or doubletons, or of those that hold a card of these ranks."""
    name = _SHORT_NAMES[length]
    if ranks:
        name = Phrase(f"{name.en[:-1]} {RANK_NAMES[ranks].en}", f"{RANK_NAMES[ranks].ja}の{name.ja}")

    def measure(cards: Masks, hands: PlayedHands) -> Counts:
        return measures.side_suits_of_length(cards, hands.trump, length, rank_cards(*ranks) or None)

    values = range(SUITS)
    return Quantity(
        name.en.replace(" ", "_"), name, Form.SUITS, values, measure=measure, ranks=ranks, length=length
    )


def _in_both(text: str) -> Phrase:
    return Phrase(text, text)


def _measured(
    name: Phrase, form: Form, values: Collection[int], measure: Callable[[Masks, PlayedHands], Counts]
) -> Quantity:
    return Quantity(name.en.replace(" ", "_"), name, form, values, measure=measure)


def _fact(
    code: str,
    name: Phrase,
    stage: Stage,
    values: Collection[int] | Sequence[Phrase],
    fact: Callable[[PlayedHands], Any],
    form: Form = Form.NUMBER,
) -> Quantity:
    """Return a quantity that has no scope. `values` are its numbers, or the names of values from 0 up."""
    if labels := [value for value in values if isinstance(value, Phrase)]:
        return Quantity(code, name, Form.NAMED, range(len(labels)), fact=fact, stage=stage, labels=labels)
    return Quantity(
        code, name, form, [value for value in values if isinstance(value, int)], fact=fact, stage=stage
    )


def _of_leader(hands: PlayedHands, values: Any) -> Counts:
    return np.where(hands.seat == 0, values, UNDEFINED)


def _suit_led(hands: PlayedHands) -> Masks:
    """Return the kept cards of the suit that was led."""
    return hands.kept & measures.whole_suits(hands.led)


def _lead_kind(hands: PlayedHands) -> Counts:
    height = (hands.led & rank_cards(*MIDDLE) != 0) + 2 * (hands.led & rank_cards(*LOW) != 0)
    return _of_leader(hands, height + 3 * (hands.led & side_cards(hands.trump) != 0))


def _lead_rank(hands: PlayedHands) -> Counts:
    holding = measures.holdings(hands.led).sum(axis=-1)
    return _of_leader(hands, RANKS - 1 - measures.card_count(holding - 1))


def _bid_suits(hands: PlayedHands) -> Counts:
    """Look the lay up by its suit lengths, read as the digits of one number."""
    places = np.zeros((LAID + 1) ** SUITS, np.int64)
    places[[sum((LAID + 1) ** suit for suit in suits) for suits in SUITS_LAID]] = range(len(SUITS_LAID))
    return places[measures.suit_lengths(hands.laid) @ (LAID + 1) ** np.arange(SUITS)]


_SHAPES = sorted(
    int("".join(map(str, lengths)))
    for lengths in combinations_with_replacement(range(RANKS, -1, -1), SUITS)
    if sum(lengths) in (DEALT, TRICKS, LAID)
)
SUITS_LAID = sorted(combinations_with_replacement(range(CLUBS, DIAMONDS - 1, -1), LAID), key=sum)
UNDER, MADE, OVER = range(3)

TRUMPS = cards_of(suit=TRUMP_SUIT)
TOP_TRUMPS = _measured(
    Phrase("top trumps", "トップトランプ"),
    Form.CARDS,
    range(RANKS + 1),
    lambda cards, hands: measures.top_trumps(cards, hands.trump),
)
JOKER_HELD = _measured(
    JOKER_NAME, Form.HELD, range(2), lambda cards, hands: measures.card_count(cards, hands.joker)
)
LONGEST = _measured(
    Phrase("longest suit", "最長スート"),
    Form.LENGTH,
    range(RANKS + 1),
    lambda cards, _: measures.longest_suit(cards),
)
SHORTEST = _measured(
    Phrase("shortest suit", "最短スート"),
    Form.LENGTH,
    range(DEALT // SUITS + 1),
    lambda cards, _: measures.shortest_suit(cards),
)
SHAPE = _measured(Phrase("shape", "シェイプ"), Form.NAMED, _SHAPES, lambda cards, _: measures.shape(cards))

SEAT = _fact("seat", Phrase("seat", "席"), Stage.DEALT, range(1, SEATS + 1), lambda hands: hands.seat + 1)
TRUMP = _fact(
    "trump", Phrase("trump", "切り札"), Stage.DEALT, TRUMP_ORDER, lambda hands: hands.trump, Form.NAMED
)
BID = _fact("bid", Phrase("bid", "ビッド"), Stage.LAID, range(BIDS), lambda hands: hands.bid)
BID_SUITS = _fact(
    "bid_suits",
    Phrase("bid suits", "ビッドのスート"),
    Stage.LAID,
    [_in_both("".join(SUIT_SYMBOLS[suit] for suit in suits)) for suits in SUITS_LAID],
    _bid_suits,
)
HOPELESS = _fact(
    "hopeless",
    Phrase("a hopeless hand", "見込みのない手"),
    Stage.LAID,
    range(2),
    lambda hands: hopeless_hands(hands.dealt, hands.laid, hands.trump),
    Form.FLAG,
)
PREMIUM = _fact(
    "premium", Phrase("call", "宣言"), Stage.CALLED, CALL_NAMES[:CALLS], lambda hands: hands.premium
)
AGAINST = _fact(
    "against",
    Phrase("opponents' call", "相手の宣言"),
    Stage.CALLED,
    CALL_NAMES[:CALLS],
    lambda hands: hands.against,
)
HOLDER_BID = _fact(
    "holder_bid",
    Phrase("holder's bid", "宣言者のビッド"),
    Stage.CALLED,
    range(BIDS),
    lambda hands: hands.holder_bid,
)
HOLDER_SEAT = _fact(
    "holder_seat",
    Phrase("holder's seat", "宣言者の席"),
    Stage.CALLED,
    range(1, SEATS + 1),
    lambda hands: np.where(hands.holder == NOBODY, UNDEFINED, hands.holder + 1),
)
LEAD = _fact(
    "lead",
    Phrase("lead", "リード"),
    Stage.LED,
    [
        Phrase("high trump", "切り札のハイカード"),
        Phrase("middle trump", "切り札のミドルカード"),
        Phrase("low trump", "切り札のローカード"),
        Phrase("high side card", "サイドのハイカード"),
        Phrase("middle side card", "サイドのミドルカード"),
        Phrase("low side card", "サイドのローカード"),
    ],
    _lead_kind,
)
LEAD_RANK = _fact(
    "lead_rank",
    Phrase("lead rank", "リードのランク"),
    Stage.LED,
    [*map(_in_both, reversed(RANK_TEXTS))],
    _lead_rank,
)
LEAD_LENGTH = _fact(
    "lead_suit_length",
    Phrase("lead suit length", "リードしたスートの長さ"),
    Stage.LED,
    range(1, RANKS + 1),
    lambda hands: _of_leader(hands, measures.card_count(_suit_led(hands))),
    Form.LENGTH,
)
LEAD_FROM_LONGEST = _fact(
    "lead_from_longest",
    Phrase("a lead from the longest suit", "最長スートからのリード"),
    Stage.LED,
    range(2),
    lambda hands: _of_leader(
        hands, measures.card_count(_suit_led(hands)) == measures.longest_suit(hands.kept)
    ),
    Form.FLAG,
)
TRICKS_TAKEN = _fact(
    "tricks",
    Phrase("tricks taken", "取ったトリック数"),
    Stage.PLAYED,
    range(BIDS),
    lambda hands: hands.tricks,
)
RESULT = _fact(
    "result",
    Phrase("result", "結果"),
    Stage.PLAYED,
    [Phrase("under", "不足"), Phrase("made", "成功"), Phrase("over", "取りすぎ")],
    lambda hands: MADE + np.sign(hands.tricks - hands.bid),
)

# For menus. Each name, typed after a scope if it needs one, is read back by `parse_groups`.
LISTED = (
    *(BID, TRUMP, SEAT, TRUMPS, TOP_TRUMPS, cards_of(frozenset({ACE}), TRUMP_SUIT), JOKER_HELD),
    *(short_suits(length) for length in range(len(_SHORT_NAMES))),
    *(SHAPE, LONGEST, SHORTEST),
    *(cards_of(suit=suit) for suit in TRUMP_ORDER[:SUITS]),
    *(cards_of(ranks) for ranks in reversed(RANK_NAMES)),
    *(cards_of(frozenset({rank}), SIDE_SUITS) for rank in (ACE, KING, QUEEN)),
    *(BID_SUITS, HOPELESS, PREMIUM, AGAINST, HOLDER_BID, HOLDER_SEAT),
    *(LEAD, LEAD_RANK, LEAD_LENGTH, LEAD_FROM_LONGEST, TRICKS_TAKEN, RESULT),
)
