"""What a question can ask about a hand: one set of quantities, for conditions and for grouping."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import and_
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from analyzer.common.language import Phrase, verbatim
from analyzer.common.terms import CALL_NAMES, JOKER_NAME, SUIT_NAMES
from analyzer.conditions import measures
from analyzer.conditions.measures import Counts, Masks, Trumps, rank_cards, side_cards, trump_cards, where
from analyzer.conditions.played_hands import PlayedHands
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
UNDEFINED = -9999  # the value for a hand that has none, such as seat 2's first lead. It meets no test.
# Fields of `PlayedHands`, and the most cards that each has.
SCOPES = {"dealt": DEALT, "kept": TRICKS, "laid": LAID, "led": 1, "held": TRICKS, "played": 1}
MOST_POINTS = 199  # that a condition may compare a system's count with
ONE_CARD, IN_PLAY = ("led", "played"), ("held", "led", "played")


class KnownWhen(IntEnum):
    """How far a deal must have come for something to be known."""

    DEALT = auto()
    LAID = auto()
    CALLED = auto()
    TURN = auto()  # the seat is about to play to the trick in question
    LED = auto()  # it has played its card
    PLAYED = auto()


class Form(Enum):
    """How a quantity is said."""

    CARDS = auto()  # 4 trumps
    SUITS = auto()  # 2 voids
    LENGTH = auto()  # longest suit 5
    NUMBER = auto()  # bid 3
    SUM = auto()  # aces + sixes >= 4
    HELD = auto()  # ♠A
    NAMED = auto()  # trump ♥
    FLAG = auto()  # a hopeless hand


@dataclass(frozen=True, eq=False)
class Quantity:
    """Something that has a whole-number value for each hand. Its code says all that it means.

    Exactly one of `among`, `measure`, `fact` and `addends` is set. The first two are taken in a scope, such
    as the cards kept.
    """

    code: str
    name: Phrase
    form: Form
    values: Collection[int]
    among: Callable[[Trumps], Masks] | None = None  # the cards to count, given the trump
    measure: Callable[[Masks, PlayedHands], Counts] | None = None  # any other function of the scope's cards
    fact: Callable[[PlayedHands], Any] | None = None
    stage: KnownWhen = KnownWhen.DEALT  # when a fact is known
    labels: Sequence[Phrase] = ()  # by value, where values have names
    ranks: Ranks = ANY_RANK
    suit: int = ANY_SUIT
    length: int | None = None  # of the short suits that it counts
    addends: tuple[tuple[int, "Term"], ...] = ()  # of a sum, each with its weight
    which: Callable[[PlayedHands], Masks] | None = None  # the cards in play that `measure` counts
    end_of: tuple[int, "Quantity"] | None = None  # or it counts the highest or lowest of these cards

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quantity) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)

    @property
    def is_of_cards(self) -> bool:
        """Whether it needs a scope."""
        if self.addends:
            return any(term.quantity.is_of_cards and not term.scope for _, term in self.addends)
        return self.fact is None

    @property
    def is_of_trumps(self) -> bool:
        return self.suit == TRUMP_SUIT or self is TOP_TRUMPS

    @property
    def names_cards_in_play(self) -> bool:
        return self.is_of_cards and self.stage is KnownWhen.TURN

    @property
    def fits_one_card(self) -> bool:
        """Whether it says anything about a single card, such as the first lead."""
        if self.addends:
            return all(term.scope or term.quantity.fits_one_card for _, term in self.addends)
        return bool(self.among or self.length or self is JOKER_HELD or self.names_cards_in_play)


class Term(NamedTuple):
    """A quantity, and the cards that it is counted in."""

    quantity: Quantity
    scope: str | None = None

    @property
    def code(self) -> str:
        return f"{self.scope}_{self.quantity.code}" if self.scope else self.quantity.code

    @property
    def addends(self) -> list[tuple[int, "Term"]]:
        return [(weight, term.within(self.scope)) for weight, term in self.quantity.addends]

    @property
    def scopes(self) -> list[str]:
        return [term.scope for _, term in self.addends or [(1, self)] if term.scope]

    def within(self, scope: str | None) -> "Term":
        """Return the term with this scope, if it needs one and has none."""
        return Term(self.quantity, self.scope or scope) if self.quantity.is_of_cards else self

    @property
    def stage(self) -> KnownWhen:
        if self.addends:
            return max(term.stage for _, term in self.addends)
        if self.scope is None:
            return self.quantity.stage
        stages = {"dealt": KnownWhen.DEALT, "held": KnownWhen.TURN} | dict.fromkeys(ONE_CARD, KnownWhen.LED)
        return stages.get(self.scope, KnownWhen.LAID)

    @property
    def needs_turn(self) -> bool:
        """Whether it has a value only in the trial of a card."""
        terms = [term for _, term in self.addends] or [self]
        return any(
            term.quantity.stage is KnownWhen.TURN or term.scope in ("held", "played") for term in terms
        )

    @property
    def is_of_suit(self) -> bool:
        """To lead a singleton is to lead from a suit in which one card is held."""
        return self.scope in ONE_CARD and bool(self.quantity.length)

    def of(self, hands: PlayedHands) -> Counts:
        """Return the term's value for each hand."""
        quantity = self.quantity
        if self.addends:
            each = [(weight, term.of(hands)) for weight, term in self.addends]
            is_known = reduce(and_, (values != UNDEFINED for _, values in each))
            return np.where(is_known, sum(weight * values for weight, values in each), UNDEFINED)
        if quantity.fact:
            return np.asarray(quantity.fact(hands), np.int64)
        assert self.scope
        cards = getattr(hands, self.scope)
        if quantity.among:
            values = measures.card_count(cards, quantity.among(hands.trump))
        else:
            assert quantity.measure
            values = quantity.measure(held_with(cards, hands) if self.is_of_suit else cards, hands)
        return of_leader(hands, values) if self.scope == "led" else values


RANK_NAMES = {
    frozenset({SIX}): Phrase("sixes"),
    frozenset({SEVEN}): Phrase("sevens"),
    frozenset({EIGHT}): Phrase("eights"),
    frozenset({NINE}): Phrase("nines"),
    frozenset({TEN}): Phrase("tens"),
    frozenset({JACK}): Phrase("jacks"),
    frozenset({QUEEN}): Phrase("queens"),
    frozenset({KING}): Phrase("kings"),
    frozenset({ACE}): Phrase("aces"),
    HIGH: Phrase("high cards"),
    MIDDLE: Phrase("middle cards"),
    LOW: Phrase("low cards"),
}
_SUIT_NAMES = dict(enumerate(SUIT_NAMES)) | {
    TRUMP_SUIT: Phrase("trumps"),
    SIDE_SUITS: Phrase("side cards"),
    UNSTATED_SUIT: Phrase("that suit"),
}
_SHORT_NAMES = (
    Phrase("voids"),
    Phrase("singletons"),
    Phrase("doubletons"),
)
_SHORT_HOLDINGS = (
    Phrase("void {cards}"),
    Phrase("singleton {cards}"),
    Phrase("doubleton {cards}"),
)
_IN_SCOPE = {
    "dealt": Phrase("{name} dealt"),
    "kept": Phrase("{name} kept"),
    "laid": Phrase("{name} laid"),
    "led": Phrase("{name} led"),
    "held": Phrase("{name} held"),
    "played": Phrase("{name} played"),
}
_HEIGHT_NAMES = {
    HIGH: Phrase("high {suit}"),
    MIDDLE: Phrase("middle {suit}"),
    LOW: Phrase("low {suit}"),
}


@cache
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
    code = name.english.replace(" ", "_")
    if most == 1 and suit != UNSTATED_SUIT:
        code = card_code(card_of(suit, min(ranks))) if suit < SUITS else f"trump_{RANK_TEXTS[min(ranks)]}"
    form = Form.HELD if most == 1 else Form.CARDS
    return Quantity(code, name, form, range(most + 1), among=among, ranks=ranks, suit=suit)


def _cards_name(ranks: Ranks, suit: int) -> Phrase:
    if not ranks or suit == ANY_SUIT:
        return RANK_NAMES[ranks] if ranks else _SUIT_NAMES[suit]
    rank_name, suit_name = RANK_NAMES[ranks], _SUIT_NAMES[suit]
    if suit == SIDE_SUITS:
        return Phrase("side {cards}").fill(cards=rank_name)
    if len(ranks) > 1:
        return _HEIGHT_NAMES[ranks].fill(suit=suit_name)
    if suit < SUITS:
        return verbatim(card_text(card_of(suit, min(ranks))))
    return Phrase("{rank} of {suit}").fill(rank=RANK_TEXTS[min(ranks)], suit=suit_name)


@cache
def short_suits(length: int, ranks: Ranks = ANY_RANK) -> Quantity:
    """Return the count of voids, singletons or doubletons, or of those that hold a card of these ranks."""
    name = _SHORT_HOLDINGS[length].fill(cards=RANK_NAMES[ranks]) if ranks else _SHORT_NAMES[length]

    def measure(cards: Masks, hands: PlayedHands) -> Counts:
        return measures.side_suits_of_length(cards, hands.trump, length, rank_cards(*ranks))

    values = range(SUITS + bool(length))  # late in the play, a hand can have four singletons
    return Quantity(
        name.english.replace(" ", "_"), name, Form.SUITS, values, measure=measure, ranks=ranks, length=length
    )


def weighted_sum(addends: Sequence[tuple[int, Term]]) -> Term:
    """Return a sum such as 2 * aces + kings - sixes. A scope that all its counts share is the sum's own."""
    scopes = {term.scope for _, term in addends if term.quantity.is_of_cards}
    scope = scopes.pop() if len(scopes) == 1 else None
    addends = [(weight, Term(term.quantity) if scope else term) for weight, term in addends]
    name, code, least, most = verbatim(""), "", 0, 0
    for weight, term in addends:
        sign = " - " if weight < 0 else " + " if code else ""
        factor = sign + f"{abs(weight)} * " * (abs(weight) != 1)
        counted = term.quantity.name
        counted = _IN_SCOPE[term.scope].fill(name=counted) if term.scope else counted
        name = Phrase("{sum}{factor}{name}").fill(sum=name, factor=factor, name=counted)
        code += factor.replace(" ", "") + term.code
        reach = [weight * value for value in term.quantity.values]
        least, most = least + min(reach), most + max(reach)
    return Term(Quantity(code, name, Form.SUM, range(least, most + 1), addends=tuple(addends)), scope)


def _measured(
    name: Phrase, form: Form, values: Collection[int], measure: Callable[[Masks, PlayedHands], Counts]
) -> Quantity:
    return Quantity(name.english.replace(" ", "_"), name, form, values, measure=measure)


def _fact(
    code: str,
    name: Phrase,
    stage: KnownWhen,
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


def of_leader(hands: PlayedHands, values: Any) -> Counts:
    return where(hands.led != 0, values, UNDEFINED)


def held_with(card: Masks, hands: PlayedHands) -> Masks:
    """Return the cards held in the suit of this card."""
    return hands.held & measures.whole_suits(card)


def _lead_kind(hands: PlayedHands) -> Counts:
    height = (hands.led & _MIDDLE_CARDS != 0) + 2 * (hands.led & _LOW_CARDS != 0)
    return of_leader(hands, height + 3 * (hands.led & side_cards(hands.trump) != 0))


def _lead_rank(hands: PlayedHands) -> Counts:
    return of_leader(hands, RANKS - 1 - measures.bit_count(measures.ranks_among(hands.led) - 1))


_SHAPES = sorted(
    int("".join(map(str, lengths)))
    for lengths in combinations_with_replacement(range(RANKS, -1, -1), SUITS)
    if sum(lengths) in (DEALT, TRICKS, LAID)
)
SUITS_LAID = sorted(combinations_with_replacement(range(CLUBS, DIAMONDS - 1, -1), LAID), key=sum)
_LAY_PLACES = np.zeros(LAID * 10 ** (SUITS - 1) + 1, np.int64)  # in `SUITS_LAID`, by `lengths_code`
_LAY_PLACES[[sum(10 ** (CLUBS - suit) for suit in suits) for suits in SUITS_LAID]] = range(len(SUITS_LAID))
_MIDDLE_CARDS, _LOW_CARDS = rank_cards(*MIDDLE), rank_cards(*LOW)
UNDER, MADE, OVER = range(3)

TRUMPS = cards_of(suit=TRUMP_SUIT)
TOP_TRUMPS = _measured(
    Phrase("top trumps"),
    Form.CARDS,
    range(RANKS + 1),
    lambda cards, hands: measures.top_trumps(cards, hands.trump),
)
JOKER_HELD = _measured(
    JOKER_NAME, Form.HELD, range(2), lambda cards, hands: measures.card_count(cards, hands.joker)
)
LONGEST = _measured(
    Phrase("longest suit"),
    Form.LENGTH,
    range(RANKS + 1),
    lambda cards, _: measures.longest_suit(cards),
)
SHORTEST = _measured(
    Phrase("shortest suit"),
    Form.LENGTH,
    range(DEALT // SUITS + 1),
    lambda cards, _: measures.shortest_suit(cards),
)
SAFE_SUITS = _measured(
    Phrase("safe suits"),
    Form.SUITS,
    range(SUITS + 1),
    lambda cards, hands: measures.safe_suits(cards, hands.trump),
)
UNSAFE_SUITS = _measured(
    Phrase("unsafe suits"),
    Form.SUITS,
    range(SUITS + 1),
    lambda cards, hands: measures.unsafe_suits(cards, hands.trump),
)
SHAPE = _measured(Phrase("shape"), Form.NAMED, _SHAPES, lambda cards, _: measures.shape(cards))

SEAT = _fact("seat", Phrase("seat"), KnownWhen.DEALT, range(1, SEATS + 1), lambda hands: hands.seat + 1)
TRUMP = _fact("trump", Phrase("trump"), KnownWhen.DEALT, TRUMP_ORDER, lambda hands: hands.trump, Form.NAMED)
BID = _fact("bid", Phrase("bid"), KnownWhen.LAID, range(BIDS), lambda hands: hands.bid)
BID_SUITS = _fact(
    "bid_suits",
    Phrase("bid suits"),
    KnownWhen.LAID,
    [verbatim("".join(SUIT_SYMBOLS[suit] for suit in suits)) for suits in SUITS_LAID],
    lambda hands: _LAY_PLACES[measures.lengths_code(hands.laid)],
)
HOPELESS = _fact(
    "hopeless",
    Phrase("a hopeless hand"),
    KnownWhen.LAID,
    range(2),
    lambda hands: hands.hopeless,
    Form.FLAG,
)
PREMIUM = _fact("premium", Phrase("call"), KnownWhen.CALLED, CALL_NAMES[:CALLS], lambda hands: hands.premium)
AGAINST = _fact(
    "against",
    Phrase("opponents' call"),
    KnownWhen.CALLED,
    CALL_NAMES[:CALLS],
    lambda hands: hands.against,
)
HOLDER_BID = _fact(
    "holder_bid",
    Phrase("holder's bid"),
    KnownWhen.CALLED,
    range(BIDS),
    lambda hands: where(hands.holder == NOBODY, UNDEFINED, hands.holder_bid),
)
HOLDER_SEAT = _fact(
    "holder_seat",
    Phrase("holder's seat"),
    KnownWhen.CALLED,
    range(1, SEATS + 1),
    lambda hands: where(hands.holder == NOBODY, UNDEFINED, hands.holder + 1),
)
LEAD = _fact(
    "lead",
    Phrase("lead"),
    KnownWhen.LED,
    [
        Phrase("high trump"),
        Phrase("middle trump"),
        Phrase("low trump"),
        Phrase("high side card"),
        Phrase("middle side card"),
        Phrase("low side card"),
    ],
    _lead_kind,
)
LEAD_RANK = _fact(
    "lead_rank",
    Phrase("lead rank"),
    KnownWhen.LED,
    [*map(verbatim, reversed(RANK_TEXTS))],
    _lead_rank,
)
LEAD_LENGTH = _fact(
    "lead_suit_length",
    Phrase("lead suit length"),
    KnownWhen.LED,
    range(1, RANKS + 1),
    lambda hands: of_leader(hands, measures.bit_count(held_with(hands.led, hands))),
    Form.LENGTH,
)
LEAD_FROM_LONGEST = _fact(
    "lead_from_longest",
    Phrase("a lead from the longest suit"),
    KnownWhen.LED,
    range(2),
    lambda hands: of_leader(
        hands, measures.bit_count(held_with(hands.led, hands)) == measures.longest_suit(hands.held)
    ),
    Form.FLAG,
)
TRICKS_TAKEN = _fact(
    "tricks",
    Phrase("tricks taken"),
    KnownWhen.PLAYED,
    range(BIDS),
    lambda hands: hands.tricks,
)
RESULT = _fact(
    "result",
    Phrase("result"),
    KnownWhen.PLAYED,
    [Phrase("under"), Phrase("made"), Phrase("over")],
    lambda hands: MADE + np.sign(hands.tricks - hands.bid),
)

# What a system counts in its own way. They have values only once it has put its sums in their place.
POINTS, SPARE = SYSTEM_COUNTS = [
    _fact(name.english, name, stage, range(-MOST_POINTS, MOST_POINTS + 1), lambda hands: UNDEFINED)
    for name, stage in (
        (Phrase("points", context="a system's count"), KnownWhen.DEALT),
        (Phrase("spare", context="a system's count"), KnownWhen.TURN),
    )
]

# For menus. Each name, typed after a scope if it needs one, is read back by `parse_groups`.
LISTED = (
    *(BID, TRUMP, SEAT, TRUMPS, TOP_TRUMPS, cards_of(frozenset({ACE}), TRUMP_SUIT), JOKER_HELD),
    *(short_suits(length) for length in range(len(_SHORT_NAMES))),
    *(SAFE_SUITS, UNSAFE_SUITS, SHAPE, LONGEST, SHORTEST),
    *(cards_of(suit=suit) for suit in TRUMP_ORDER[:SUITS]),
    *(cards_of(ranks) for ranks in reversed(RANK_NAMES)),
    *(cards_of(frozenset({rank}), SIDE_SUITS) for rank in (ACE, KING, QUEEN)),
    *(BID_SUITS, HOPELESS, PREMIUM, AGAINST, HOLDER_BID, HOLDER_SEAT),
    *(LEAD, LEAD_RANK, LEAD_LENGTH, LEAD_FROM_LONGEST, TRICKS_TAKEN, RESULT),
)
