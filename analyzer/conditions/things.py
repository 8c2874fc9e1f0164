"""The grammar of things that a hand can have or lack: aces, the ♠AK, a void in clubs, and lists of them."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, Flag, auto
from itertools import pairwise
from typing import Any, NamedTuple

from analyzer.conditions import quantities
from analyzer.conditions.condition import AllOf, AnyOf, Condition, Part, joined, negated, part_of, parts_of
from analyzer.conditions.grammar import Rules
from analyzer.conditions.quantities import (
    ANY_SUIT,
    SIDE_SUITS,
    UNSTATED_SUIT,
    Form,
    Quantity,
    Ranks,
    Term,
    cards_of,
    short_suits,
)
from analyzer.conditions.vocabulary import Join, RankWord
from analyzer.game.cards import RANKS

ORS = (Join.OR, Join.COMMA_OR, Join.NOR, Join.KA)
RULES = Rules()


class Family(Enum):
    """Things of one family are alike enough to share a word, as in "no aces or kings"."""

    RANKS = auto()
    SUITS = auto()
    SHORT_SUITS = auto()
    NAMED_CARDS = auto()
    OTHER = auto()


class Trait(Flag):
    """How a thing was spelled, where that bears on the words around it."""

    NONE = 0
    PLURAL = auto()
    LONE_RANK = auto()  # ace, K
    MARK = auto()  # K rather than king
    NUMBER_LIKE = auto()  # six
    LONE_TRUMP = auto()  # trump, which may name the suit of the deal
    SUIT_FIRST = auto()  # ♠A
    SUIT_LAST = auto()  # ace of spades
    LATER_THE = auto()  # ace and the king of spades
    CARD_CODE = auto()  # ♠6, which is a card rather than six spades
    CARD_OR_COUNT = auto()  # スペード6
    REPEATED = auto()  # ♠AA
    UNSTATED = auto()  # the ace
    ARTICLE = auto()


class Thing(NamedTuple):
    """What it means to have the thing and to lack it. More than one meaning is an ambiguity."""

    present: tuple[Condition, ...]
    absent: tuple[Condition, ...]
    family: Family
    traits: Trait = Trait.NONE
    quantity: Quantity | None = None  # if it can be counted


class Listed(NamedTuple):
    items: tuple[Any, ...]
    join: Join = Join.GAP


def counted(quantity: Quantity, traits: Trait = Trait.NONE) -> Thing:
    none = Part(Term(quantity), frozenset({0}))
    if quantity.length is not None:
        family = Family.SHORT_SUITS
    elif quantity.form is Form.HELD:
        family = Family.NAMED_CARDS
    else:
        family = Family.RANKS if quantity.ranks else Family.SUITS if quantity.among else Family.OTHER
    return Thing((negated(none),), (none,), family, traits, quantity)


def combined(things: Sequence[Thing], join: Join, traits: Trait = Trait.NONE) -> Thing:
    """Return the one thing that a list of things makes."""
    first = things[0]
    if len(things) == 1:
        return first._replace(traits=first.traits | traits)

    def meanings(
        of_each: list[tuple[Condition, ...]], *kinds: type[AllOf] | type[AnyOf]
    ) -> tuple[Condition, ...]:
        found = (joined(kind, (each[place] for each in of_each)) for kind in kinds for place in (0, -1))
        return tuple(dict.fromkeys(found))

    present, absent = [thing.present for thing in things], [thing.absent for thing in things]
    # To lack "A or B" or "AとB" is to lack both. To lack "A and B" or "AかB" may be to lack only one.
    return Thing(
        meanings(present, *((AnyOf,) if join in ORS else (AllOf, AnyOf) if join is Join.YA else (AllOf,))),
        meanings(absent, *((AllOf, AnyOf) if join in (Join.AND, Join.KA) else (AllOf,))),
        first.family,
        traits | _shared(thing.traits & Trait.REPEATED for thing in things),
    )


def _shared(traits: Iterable[Trait]) -> Trait:
    return Trait(sum({trait.value for trait in traits}))


def _add_list(name: str, item: str, allows: Callable[[Listed], bool] = lambda _: True) -> None:
    """Add the rules for one item or a list of them, whose joining words must agree."""

    @RULES.add(f"next_of_{name}", f"WITHIN_LIST join=joiner? item={item}")
    def following(item: Any, join: Join = Join.GAP) -> tuple[Join, Any] | None:
        if join is Join.GAP and isinstance(item, Thing) and item.family is not Family.NAMED_CARDS:
            return None
        return (join, item) if join in (*ORS, Join.AND, Join.TO, Join.YA, Join.COMMA, Join.GAP) else None

    @RULES.add(name, f"first={item} rest=next_of_{name}*")
    def listed(first: Any, rest: tuple[tuple[Join, Any], ...]) -> Listed | None:
        joins = {Join.OR if join is Join.COMMA_OR else join for join, _ in rest}
        if len(joins) > 1 and Join.GAP not in joins and rest[-1][0] is not Join.COMMA:
            joins.discard(Join.COMMA)  # as in "aces, kings or queens"
        found = Listed((first, *(item for _, item in rest)), *list(joins)[:1])
        return found if len(joins) <= 1 and (not rest or allows(found)) else None


def _is_rank_list(listed: Listed) -> bool:
    words = [word for word, _ in listed.items]
    if len(words) > RANKS:
        return False
    is_alike = len({word.is_mark for word in words}) == 1 or listed.join is not Join.GAP
    return is_alike and len({word.is_plural for word in words}) == 1


def _is_spelled_out(listed: Listed) -> bool:
    return listed.join is not Join.GAP


def _is_thing_list(listed: Listed) -> bool:
    if any(_share_words(left, right) for left, right in pairwise(listed.items)):
        return False
    if len({Trait.NUMBER_LIKE in thing.traits for thing in listed.items}) > 1:
        return False
    return listed.join is not Join.GAP or all(thing.family is Family.NAMED_CARDS for thing in listed.items)


def _share_words(left: Thing, right: Thing) -> bool:
    """Return whether two neighbours in a list are rather one thing, as in "ace or king of trumps"."""
    if Trait.UNSTATED in left.traits:
        return bool(right.traits & (Trait.LONE_RANK | Trait.SUIT_LAST))
    if Trait.ARTICLE in right.traits:
        return False
    if Trait.SUIT_LAST in right.traits and not left.traits & (Trait.SUIT_FIRST | Trait.SUIT_LAST):
        if right.family is Family.NAMED_CARDS:
            return Trait.LONE_RANK in left.traits
        return left.family is right.family is Family.SHORT_SUITS
    if (
        Trait.SUIT_FIRST in left.traits
        and left.family is Family.NAMED_CARDS
        and Trait.LONE_RANK in right.traits
    ):
        return Trait.MARK in right.traits or Trait.MARK not in left.traits
    return (left.family is Family.SUITS and Trait.SUIT_FIRST in right.traits) or (
        Trait.SUIT_LAST in left.traits and right.family is Family.SUITS
    )


@RULES.add("rank", "the=THE? word=RANK|MARKS")
def _rank(word: RankWord, the: bool = False) -> tuple[RankWord, bool]:
    return word, the


RULES.alias("suit", "value=SUIT|TRUMP|SIDE")
_add_list("ranks", "rank", _is_rank_list)
_add_list("suits", "suit", _is_spelled_out)
_add_list("shorts", "SHORT", lambda listed: listed.join in ORS)
_add_list("things", "thing", _is_thing_list)
_add_list("things_with_articles", "thing|thing_with_article", _is_thing_list)


def _each_rank(ranks: Listed, make: Callable[[Ranks], Thing]) -> Thing:
    runs = [combined([make(each) for each in word.ranks], Join.GAP) for word, _ in ranks.items]
    every = [each for word, _ in ranks.items for each in word.ranks]
    is_repeated = len(set(every)) < len(every) and ranks.join not in ORS
    plural = Trait.PLURAL if ranks.items[0][0].is_plural else Trait.NONE
    mark = Trait.MARK if ranks.items[-1][0].is_mark else Trait.NONE
    return combined(runs, ranks.join, plural | mark | (Trait.REPEATED if is_repeated else Trait.NONE))


def _cards(ranks: Listed, suits: Listed, traits: Trait) -> Thing | None:
    if SIDE_SUITS in suits.items and any(len(word.ranks) > 1 for word, _ in ranks.items):
        return None  # "side AK" means one suit, which no quantity counts

    def in_suit(suit: int) -> Thing:
        return _each_rank(ranks, lambda each: counted(cards_of(each, suit)))

    return combined([in_suit(suit) for suit in suits.items], suits.join, traits)


def _could_be_counts(ranks: Listed) -> bool:
    return all(word.is_number for word, _ in ranks.items) and (
        len(ranks.items) == 1 or ranks.join is not Join.GAP
    )


def _turns_to_words(ranks: Listed) -> bool:
    """Return whether a word follows a mark, as in "♠A and king", where the king may be of any suit."""
    return any(left.is_mark and not right.is_mark for (left, _), (right, _) in pairwise(ranks.items))


def _has_the(ranks: Listed, first: int = 0) -> bool:
    return any(the for _, the in ranks.items[first:])


@RULES.add("cards", "suit=SUIT_ON_RANK ranks=ranks")
def _suit_on_ranks(suit: tuple[int, bool], ranks: Listed) -> Thing | None:
    number, is_symbol = suit
    traits = Trait.SUIT_FIRST
    if ranks.items[0][0].is_mark and not (_could_be_counts(ranks) and len(ranks.items) > 1):
        traits |= Trait.CARD_CODE if is_symbol else Trait.CARD_OR_COUNT
    return None if _has_the(ranks) or _turns_to_words(ranks) else _cards(ranks, Listed((number,)), traits)


@RULES.add("cards", "suits=suits of=NO_PARTICLE ranks=ranks", "suits=suits PLACE|COLON|APART ranks=ranks")
def _suits_then_ranks(suits: Listed, ranks: Listed, of: bool = False) -> Thing | None:
    if _has_the(ranks) or (_could_be_counts(ranks) and not of and suits.items != (SIDE_SUITS,)):
        return None
    if (len(suits.items) > 1 and not of) or _turns_to_words(ranks):
        return None
    if suits.items == (SIDE_SUITS,) and ranks.items[0][0].is_number and ranks.items[0][0].is_mark:
        return None
    return _cards(ranks, suits, Trait.SUIT_FIRST)


@RULES.add(
    "cards",
    "ranks=ranks of=OF THE? suits=suits",
    "ranks=ranks IN ARTICLE|THE? suits=suits NOT_DEAL",
    "ranks=ranks PARTICLE suits=suits PARTICLE",
)
def _ranks_then_suits(ranks: Listed, suits: Listed, of: bool = False) -> Thing | None:
    first, has_the = ranks.items[0]
    if has_the or (_could_be_counts(ranks) and not of) or (first.is_number and _has_the(ranks)):
        return None
    return _cards(ranks, suits, Trait.SUIT_LAST | (Trait.LATER_THE if _has_the(ranks) else Trait.NONE))


@RULES.add("cards", "ranks=ranks suit=SUIT_AFTER_RANK")
def _ranks_on_suit(ranks: Listed, suit: int) -> Thing | None:
    if _has_the(ranks) or not all(word.is_mark for word, _ in ranks.items):
        return None
    if len(ranks.items) > 1 and (ranks.join is not Join.GAP or ranks.items[0][0].is_number):
        return None
    return _cards(ranks, Listed((suit,)), Trait.CARD_CODE)


@RULES.add("cards", "ranks=HEIGHT suits=suits CARDS?")
def _of_height(ranks: Ranks, suits: Listed) -> Thing:
    return combined([counted(cards_of(ranks, suit)) for suit in suits.items], suits.join, Trait.PLURAL)


RULES.alias("thing", "value=cards")


@RULES.add("thing", "word=RANK")
def _in_any_suit(word: RankWord) -> Thing:
    traits = (Trait.PLURAL if word.is_plural else Trait.LONE_RANK) | (
        Trait.MARK if word.is_mark else Trait.NONE
    )
    return counted(
        cards_of(word.ranks[0], ANY_SUIT), traits | (Trait.NUMBER_LIKE if word.is_number else Trait.NONE)
    )


@RULES.add("thing", "ranks=ranks")
def _in_unstated_suit(ranks: Listed) -> Thing | None:
    """ "The ace" and "AK" are in a suit that a neighbouring clause names."""
    first, has_the = ranks.items[0]
    is_run = (len(first.ranks) > 1 or (len(ranks.items) > 1 and ranks.join is Join.GAP)) and first.is_mark
    if first.is_plural or not (has_the or (is_run and min(first.ranks[0]) >= quantities.JACK)):
        return None
    return _cards(
        ranks, Listed((UNSTATED_SUIT,)), Trait.UNSTATED | (Trait.ARTICLE if has_the else Trait.NONE)
    )


@RULES.add("thing", "suit=suit cards=CARDS?", "cards=CARDS IN|OF THE? suit=suit")
def _of_suit(suit: int, cards: bool = False) -> Thing | None:
    if suit == SIDE_SUITS and not cards:
        return None
    is_lone_trump = suit == quantities.TRUMP_SUIT and not cards
    return counted(cards_of(suit=suit), Trait.LONE_TRUMP if is_lone_trump else Trait.NONE)


@RULES.add("thing", "quantity=OTHER_CARDS")
def _other_cards(quantity: Quantity) -> Thing:
    return counted(quantity)


@RULES.add("thing", "short=SHORT")
def _short_suit(short: tuple[int, bool]) -> Thing:
    length, is_plural = short
    return counted(short_suits(length), Trait.PLURAL if is_plural else Trait.NONE)


def _of_length(suit: int, length: int) -> Thing:
    if suit == SIDE_SUITS:
        return counted(short_suits(length))
    part = part_of(Term(cards_of(suit=suit)), {length})
    return Thing((part,), (negated(part),), Family.SHORT_SUITS)


@RULES.add(
    "thing",
    "shorts=shorts last=IN|OF ARTICLE|THE? suits=suits NOT_DEAL",
    "shorts=shorts last=UNSPACED NO_PARTICLE? suits=suits",
    "shorts=shorts last=PARTICLE suits=suits PARTICLE?",
    "suits=suits NO_PARTICLE|PARTICLE|IS|COLON? shorts=shorts",
    "suits=suits IS ARTICLE shorts=shorts",
)
def _short_in_suits(shorts: Listed, suits: Listed, last: bool = False) -> Thing:
    def in_suit(suit: int) -> Thing:
        return combined([_of_length(suit, length) for length, _ in shorts.items], shorts.join)

    return combined(
        [in_suit(suit) for suit in suits.items], suits.join, Trait.SUIT_LAST if last else Trait.SUIT_FIRST
    )


@RULES.add(
    "thing",
    "short=SHORT UNSPACED NO_PARTICLE|PARTICLE? ranks=ranks",
    "ranks=ranks UNSPACED NO_PARTICLE|PARTICLE? short=SHORT",
)
def _short_with_rank(short: tuple[int, bool], ranks: Listed) -> Thing | None:
    length, _ = short
    words = [word for word, _ in ranks.items]
    if (
        not length
        or _has_the(ranks)
        or any(len(word.ranks) > 1 or (word.is_number and word.is_mark) for word in words)
    ):
        return None
    if len(words) > 1 and ranks.join not in ORS:
        return None
    return _each_rank(ranks, lambda each: counted(short_suits(length, each)))


@RULES.add("thing", "ranks=HEIGHT short=SHORT")
def _singleton_of_height(ranks: Ranks, short: tuple[int, bool]) -> Thing | None:
    return counted(short_suits(1, ranks)) if short[0] == 1 else None


@RULES.add(
    "thing",
    "short=SHORT UNSPACED NO_PARTICLE|PARTICLE? cards=cards",
    "cards=cards UNSPACED NO_PARTICLE|PARTICLE|IS? short=SHORT",
)
def _short_with_cards(short: tuple[int, bool], cards: Thing) -> Thing | None:
    """As in "a singleton ♠A", "♠AK doubleton" or "a singleton low trump"."""
    quantity, (length, _) = cards.quantity, short
    suits = {part.term.quantity.suit for part in parts_of(cards.present[0])}
    if not length or len(suits) > 1 or len(cards.present) > 1:
        return None
    if suits == {SIDE_SUITS}:
        return counted(short_suits(length, quantity.ranks)) if quantity else None
    both = joined(AllOf, [*cards.present, *_of_length(suits.pop(), length).present])
    return Thing((both,), (negated(both),), Family.SHORT_SUITS)


@RULES.add("thing_with_article", "ARTICLE|SOME thing=thing", "the=THE thing=thing")
def with_article(thing: Thing, the: bool = False) -> Thing | None:
    if Trait.ARTICLE in thing.traits:
        return None
    if the and thing.family in (Family.RANKS, Family.SUITS) and not Trait.SUIT_FIRST & thing.traits:
        return None  # "the aces" may be all of them
    if not the and Trait.LATER_THE in thing.traits:
        return None
    return thing._replace(traits=thing.traits | Trait.ARTICLE)
