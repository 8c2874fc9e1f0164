"""The grammar of one clause, such as "four trumps", "no aces or kings", "bid 3" or "エースを伏せた".

A clause that is known to be ambiguous has a rule too, which gives all of its meanings so that they can be
offered. Terms have no scope yet unless the clause names one.
"""

from enum import Enum, Flag, auto
from operator import ge
from typing import NamedTuple

from analyzer.conditions import quantities
from analyzer.conditions.amounts import EVERY_NUMBER, MIRRORED, Amount, Comparison, Span, compared
from analyzer.conditions.condition import AllOf, AnyOf, Condition, Part, joined, negated, part_of
from analyzer.conditions.grammar import Rules
from analyzer.conditions.quantities import HIGH, LOW, MIDDLE, Form, Quantity, Ranks, Term, cards_of
from analyzer.conditions.things import ORS, Family, Listed, Thing, Trait, combined, counted, with_article
from analyzer.conditions.vocabulary import Join, RankWord, Scope
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP

Values = tuple[Quantity, frozenset[int]]

RULES = Rules()


class ClauseKind(Flag):
    """What the clauses around this one need to know of it."""

    NONE = 0
    PRESENCE = auto()  # it says that a thing is there or not, with no number
    BARE_RANK = auto()  # "aces", which needs a joining word on each side
    SINGULAR = auto()  # "ace", "no ace" or "A", which may be one certain card
    LONE_RANK = auto()  # one rank with no article, whatever its verb: "エースがない"
    INCLUDES = auto()  # "エースを含む"
    PREFERRED = auto()  # it wins a tie with another reading
    NEEDS_NUMBER = auto()  # "trumps"
    NO_TRUMP_WORDS = auto()  # "no trumps": the deal's trump, or the hand's trumps
    USUALLY_THE_DEAL = auto()  # "no trump"
    REPEATED = auto()  # "♠AA"
    VERB = auto()  # its scope is named by its verb


class Extent(Enum):
    EVERY_ONE = auto()  # every card of the kind is there
    NOTHING_ELSE = auto()
    WHICHEVER_FITS = auto()  # "all aces" are four in a hand, and three among the bid cards


class ShareOfScope(NamedTuple):
    """A meaning such as "only low cards", whose number depends on the scope."""

    quantity: Quantity
    extent: Extent


class Clause(NamedTuple):
    meanings: tuple[Condition | ShareOfScope, ...]
    kind: ClauseKind = ClauseKind.NONE
    scope: str | None = None


def _presence(
    thing: Thing, is_there: bool, scope: Scope | None = None, kind: ClauseKind = ClauseKind.NONE
) -> Clause:
    kind |= ClauseKind.PRESENCE
    kind |= ClauseKind.PREFERRED if Trait.CARD_CODE in thing.traits else ClauseKind.NONE
    if Trait.LONE_RANK in thing.traits and Trait.ARTICLE not in thing.traits:
        kind |= ClauseKind.LONE_RANK
    kind |= ClauseKind.REPEATED if Trait.REPEATED in thing.traits else ClauseKind.NONE
    kind |= ClauseKind.SINGULAR if Trait.LONE_RANK | Trait.MARK in thing.traits else ClauseKind.NONE
    return Clause(thing.present if is_there else thing.absent, kind, scope.name if scope else None)


def _is_one_family(things: Listed) -> bool:
    return len({thing.family for thing in things.items}) == 1


# Having and lacking, in English


@RULES.add("clause", "thing=thing")
def _bare(thing: Thing) -> Clause | None:
    if Trait.NUMBER_LIKE in thing.traits:
        return None
    kind = ClauseKind.NEEDS_NUMBER if thing.family is Family.SUITS else ClauseKind.NONE
    if thing.family is Family.RANKS and not thing.traits & (Trait.SUIT_FIRST | Trait.SUIT_LAST):
        kind = ClauseKind.BARE_RANK | (
            ClauseKind.SINGULAR if Trait.LONE_RANK in thing.traits else ClauseKind.NONE
        )
    if thing.quantity is quantities.JOKER_HELD:
        kind = ClauseKind.BARE_RANK
    return _presence(thing, True, kind=kind)


@RULES.add("clause", "ARTICLE scope=SCOPE? things=things", "some=SOME scope=SCOPE? things=things")
def _some(things: Listed, scope: Scope | None = None, some: bool = False) -> Clause | None:
    first = things.items[0]
    if len(things.items) > 1 and not (things.join in ORS and _is_one_family(things)):
        return None
    if any(with_article(thing) is None for thing in things.items):
        return None
    if some and isinstance(first.present[0], AllOf):  # "any ♠AK" does not say how many
        return None
    return _presence(combined(things.items, things.join, Trait.ARTICLE), True, scope)


@RULES.add("clause", "THE scope=SCOPE? thing=thing")
def _the(thing: Thing, scope: Scope | None = None) -> Clause | None:
    return _presence(thing, True, scope) if with_article(thing, the=True) else None


@RULES.add("clause", "ARTICLE first=RANK|SHORT join=JOIN ARTICLE second=RANK|SHORT OF|IN suit=SUIT|TRUMP")
def _suit_perhaps_shared(
    first: RankWord | tuple[int, bool], join: Join, second: RankWord | tuple[int, bool], suit: int
) -> Clause | None:
    """In "an ace or a king of trumps" and "a void or a singleton in clubs", is the first in that suit too?"""
    if isinstance(first, RankWord) and isinstance(second, RankWord) and join in (Join.AND, Join.OR):
        alone, *shared = (
            counted(cards_of(word.ranks[0], each)).present[0]
            for word, each in [(first, quantities.ANY_SUIT), (first, suit), (second, suit)]
        )
    elif not isinstance(first, RankWord) and not isinstance(second, RankWord) and join is Join.OR:
        alone = counted(quantities.short_suits(first[0])).present[0]
        shared = [part_of(Term(cards_of(suit=suit)), {length}) for length, _ in (first, second)]
    else:
        return None
    kind = AnyOf if join is Join.OR else AllOf
    return Clause((joined(kind, shared), joined(kind, [alone, shared[1]])))


@RULES.add("clause", "no=NO scope=SCOPE? things=things", "WITHOUT scope=SCOPE? things=things_with_articles")
def _none(things: Listed, scope: Scope | None = None, no: bool = False) -> Clause | None:
    first, *others = things.items
    # "No trump" and "no trumps" have their own rule, unless they head a list such as "no trumps or aces".
    heads_list = others and all(Trait.PLURAL in each.traits or each.family is Family.SUITS for each in others)
    if Trait.LONE_TRUMP in first.traits and not (Trait.ARTICLE in first.traits or scope or heads_list):
        return None
    if no and any(thing.traits & (Trait.ARTICLE | Trait.LATER_THE) for thing in things.items):
        return None
    is_singular = no and not others and Trait.LONE_RANK in first.traits
    clause = _presence(
        combined(things.items, things.join),
        False,
        scope,
        ClauseKind.SINGULAR if is_singular else ClauseKind.NONE,
    )
    if first.quantity:  # "no Ks" is no kings as much as no ♠K
        clause = clause._replace(kind=clause.kind & ~ClauseKind.PREFERRED)
    if not others or things.join in (Join.GAP, Join.NOR):
        return clause
    is_list = all(
        other.family is first.family
        or other.traits & (Trait.PLURAL | Trait.ARTICLE)
        or other.family is Family.SUITS
        or (other.family is Family.RANKS and things.join in ORS)
        for other in others
    )
    if things.join in ORS and is_list:
        return clause
    if things.join not in ORS and not is_list:
        return None  # "no aces and void in clubs" is two clauses
    apart = joined(
        AnyOf if things.join in ORS else AllOf, [first.absent[0], *(other.present[0] for other in others)]
    )
    return clause._replace(meanings=(*clause.meanings, apart))


@RULES.add("clause", "thing=thing|thing_with_article IS? is_word=NOT scope=SCOPE")
def _not_in_scope(thing: Thing, is_word: bool, scope: Scope) -> Clause | None:
    return _presence(thing, False, scope, ClauseKind.VERB) if is_word else None


@RULES.add("clause", "is_usual=NO_TRUMP_WORDS")
def _no_trump_words(is_usual: bool) -> Clause:
    meanings = part_of(Term(quantities.TRUMP), {NO_TRUMP}), part_of(Term(quantities.TRUMPS), {0})
    return Clause(
        meanings, ClauseKind.NO_TRUMP_WORDS | (ClauseKind.USUALLY_THE_DEAL if is_usual else ClauseKind.NONE)
    )


# Having and lacking, in Japanese


@RULES.add("subject", "things=things of_them=OF_THEM?")
def _subject(things: Listed, of_them: Join | None = None) -> Thing | None:
    """Return what a verb at the end says of a list."""
    if things.join is Join.AND or any(Trait.NUMBER_LIKE in thing.traits for thing in things.items):
        return None
    first = things.items[0]
    is_statement = first.family is Family.SHORT_SUITS and Trait.SUIT_FIRST in first.traits
    if is_statement and things.join is Join.OR and not _is_one_family(things):
        return None  # "クラブがボイド または エースがない" is two clauses
    thing = combined(things.items, Join.KA if things.join is Join.OR else things.join)
    if of_them:
        if isinstance(whole := thing.present[0], Part):
            return None
        every, some = joined(AllOf, whole.members), joined(AnyOf, whole.members)
        absent = {Join.OR: [every], Join.AND: [some, every]}.get(of_them, [some])
        return Thing((some if of_them is Join.OR else every,), tuple(map(negated, absent)), thing.family)
    if things.join is Join.COMMA and not _is_one_family(things):
        apart = joined(AllOf, [*(each.present[0] for each in things.items[:-1]), things.items[-1].absent[0]])
        return thing._replace(absent=(*thing.absent, apart))
    is_card = Trait.CARD_OR_COUNT in things.items[-1].traits
    return thing._replace(traits=thing.traits | (Trait.CARD_CODE if is_card else Trait.NONE))


RULES.alias("particle", "PARTICLE|NO_PARTICLE")


@RULES.add("clause", "thing=subject particle? scope=SCOPE? HAVE_AFTER")
def _have(thing: Thing, scope: Scope | None = None) -> Clause:
    return _presence(thing, True, scope)


@RULES.add("clause", "thing=subject particle? scope=SCOPE? not_one=NOT_ONE? verb=lack")
def _lack(thing: Thing, verb: bool, scope: Scope | None = None, not_one: bool = False) -> Clause | None:
    is_plainly_the_hand = scope or not_one or verb
    return (
        _presence(thing, False, scope)
        if is_plainly_the_hand or Trait.LONE_TRUMP not in thing.traits
        else None
    )


@RULES.add("lack", "holds=HOLD_NOT", "LACK_AFTER")
def _lack_verb(holds: bool = False) -> bool:
    return holds


@RULES.add("clause", "thing=subject particle? is_there=INCLUDE_AFTER")
def _include(thing: Thing, is_there: bool) -> Clause:
    return _presence(thing, is_there, kind=ClauseKind.INCLUDES)


@RULES.add("clause", "thing=subject PARTICLE? not_one=NOT_ONE? verb=SCOPE_VERB")
def _done_with(thing: Thing, verb: tuple[str, bool], not_one: bool = False) -> Clause | None:
    scope, is_done = verb
    return (
        None if is_done and not_one else _presence(thing, is_done, kind=ClauseKind.VERB)._replace(scope=scope)
    )


# "All" and "only"


@RULES.add("clause", "EVERY thing=thing", "EVERY thing=thing particle? HAVE_AFTER")
def _every(thing: Thing) -> Clause | None:
    quantity = thing.quantity
    return Clause((ShareOfScope(quantity, Extent.EVERY_ONE),)) if quantity and quantity.among else None


@RULES.add(
    "clause",
    "ALL CARDS? IS|PARTICLE? thing=thing",
    "thing=thing PARTICLE? ALL HAVE_AFTER?",
)
def _all(thing: Thing) -> Clause | None:
    quantity = thing.quantity
    if not (quantity and quantity.among):
        return None
    if nothing_else := nothing_else_in_suit(quantity):
        return Clause((ShareOfScope(quantity, Extent.EVERY_ONE), *nothing_else))
    return Clause((ShareOfScope(quantity, Extent.WHICHEVER_FITS),))


@RULES.add("clause", "ALL|ONLY CARDS? IS? ranks=HEIGHT")
def _all_of_height(ranks: Ranks) -> Clause:
    return Clause((ShareOfScope(cards_of(ranks), Extent.NOTHING_ELSE),))


@RULES.add("clause", "ONLY thing=thing", "thing=thing ONLY_AFTER|NOTHING_BUT")
def _only(thing: Thing) -> Clause | None:
    quantity = thing.quantity
    if not (quantity and quantity.among) or quantity.form is Form.HELD:
        return None
    return Clause((ShareOfScope(quantity, Extent.NOTHING_ELSE), *nothing_else_in_suit(quantity)))


def nothing_else_in_suit(quantity: Quantity) -> tuple[Condition, ...]:
    """Return the other meaning of "only low trumps", which says nothing of the side suits."""
    if len(quantity.ranks) <= 1 or quantity.suit == quantities.ANY_SUIT:
        return ()
    others = [
        counted(cards_of(ranks, quantity.suit)).absent[0]
        for ranks in (HIGH, MIDDLE, LOW)
        if ranks != quantity.ranks
    ]
    return (joined(AllOf, [*counted(quantity).present, *others]),)


# Counts


def _count(quantity: Quantity | None, amount: Amount, scope: Scope | None = None) -> Clause | None:
    return (
        Clause((part_of(Term(quantity), amount),), scope=scope.name if scope else None) if quantity else None
    )


@RULES.add("countable", "thing=thing")
def _countable(thing: Thing) -> Quantity | None:
    return None if Trait.ARTICLE in thing.traits else thing.quantity


@RULES.add(
    "measured", "NUMBER_OF THE? scope=SCOPE? quantity=countable", "quantity=countable|NUMBERED LENGTH?"
)
def _measured(quantity: Quantity, scope: Scope | None = None) -> tuple[Quantity, Scope | None]:
    return quantity, scope


RULES.alias("copula", "IS|HAS|COLON|PARTICLE", "IS? OF")
RULES.alias(
    "counted_in", "CARDS? OF|IN THE", "CARDS? IN", "CARDS OF?", "NO_PARTICLE", "ALL_OF_THEM PARTICLE?"
)
RULES.alias("after_amount", "CARDS? LONG?", "particle? HAVE_AFTER", "NOTHING_BUT")


@RULES.add(
    "clause",
    "OWN_NUMBER ARTICLE|ALL? amount=amount scope=SCOPE? counted_in? "
    "quantity=countable|NUMBERED LENGTH? after_amount",
)
def _amount_first(amount: Amount, quantity: Quantity, scope: Scope | None = None) -> Clause | None:
    return _count(quantity, amount, scope)


@RULES.add(
    "clause",
    "number=number CARDS? quantity=countable after=AFTER",
    "number=number PLUS CARDS? quantity=countable",
)
def _comparison_last(number: int, quantity: Quantity, after: Comparison | None = None) -> Clause | None:
    return _count(
        quantity, compared(after, number) if after else frozenset(n for n in EVERY_NUMBER if n >= number)
    )


@RULES.add(
    "clause",
    "AT? THE|ARTICLE? measured=measured scope=SCOPE? copula? amount=amount japanese=COUNTED? after_amount",
    "measured=measured PARTICLE scope=SCOPE amount=amount after_amount",
    "measured=measured NO_PARTICLE amount=amount_with_counter after_amount",
)
def _amount_last(
    measured: tuple[Quantity, Scope | None],
    amount: Amount,
    scope: Scope | None = None,
    japanese: bool = False,
) -> Clause:
    # In "ボイド1つ エースあり" the number goes with the word before it.
    named = scope or measured[1]
    kind = ClauseKind.PREFERRED if japanese else ClauseKind.NONE
    return Clause((part_of(Term(measured[0]), amount),), kind, named.name if named else None)


RULES.alias("amount_with_counter", "value=amount AFTER_COUNTER")


@RULES.add("clause", "amount=amount OBJECT quantity=NUMBERED DID?")
def _bid_as_verb(amount: Amount, quantity: Quantity) -> Clause | None:
    return _count(quantity, amount) if quantity is quantities.BID else None


@RULES.add("clause", "THE? TOP number=number TRUMP")
def _top_trumps(number: int) -> Clause | None:
    return _count(quantities.TOP_TRUMPS, compared(ge, number))


@RULES.add("clause", "ARTICLE? amount=amount CARDS|NO_PARTICLE SOME_SUIT after_amount")
def _long_suit(amount: Amount) -> Clause | None:
    """Only a least length says what the longest suit is: "a 4-card suit" may lie beside a longer one."""
    return _count(quantities.LONGEST, amount) if max(EVERY_NUMBER) in amount and 1 not in amount else None


@RULES.add("clause", "suit=SUIT|TRUMP TOPIC word=RANK particle? amount=amount after_amount")
def _whole_suit_is_one_card(suit: int, word: RankWord, amount: Amount) -> Clause | None:
    """As in "切り札はエース1枚だけ"."""
    if amount != {1} or word.is_plural:
        return None
    parts = [part_of(Term(cards_of(ranks, suit)), {1}) for ranks in (word.ranks[0], quantities.ANY_RANK)]
    return Clause((joined(AllOf, parts),), ClauseKind.PREFERRED)


@RULES.add("clause", "low=number first=BEFORE measured=measured second=bound")
def _between(
    low: int, first: Comparison, measured: tuple[Quantity, Scope | None], second: Span
) -> Clause | None:
    return _count(measured[0], compared(MIRRORED[first], low) & second.numbers, measured[1])


@RULES.add(
    "clause",
    "amount=amount things=things each=EACH?",
    "things=things last=copula? each=EACH? amount=amount each=EACH? after_amount",
)
def _amount_of_list(things: Listed, amount: Amount, each: bool = False, last: bool = False) -> Clause | None:
    """In "2 aces or kings", the number may belong to each of them or only to its neighbour."""
    may_share = _is_one_family(things) or (
        things.join is Join.OR and all(Trait.PLURAL in thing.traits for thing in things.items[1:])
    )
    if len(things.items) == 1 or not may_share or things.join is Join.GAP:
        return None
    if not all(thing.quantity and thing.family is not Family.NAMED_CARDS for thing in things.items):
        return None
    kind = AnyOf if things.join in ORS else AllOf
    parts = [part_of(Term(thing.quantity), amount) for thing in things.items]
    if amount == {0} and things.join is Join.OR:  # "0 aces or kings"
        return Clause((joined(AllOf, parts), joined(AnyOf, parts)))
    if each or (things.join is Join.KA and things.items[0].family is Family.SUITS):
        return Clause((joined(kind, parts),))
    present = [thing.present[0] for thing in things.items]
    return Clause(
        (joined(kind, parts), joined(kind, [*present[:-1], parts[-1]] if last else [parts[0], *present[1:]]))
    )


@RULES.add("clause", "things=things ALSO amount=amount after_amount")
def _amount_of_each(things: Listed, amount: Amount) -> Clause | None:
    """As in "スペードもハートも3枚以上"."""
    clause = _amount_of_list(things, amount, each=True) if things.join is Join.TO else None
    return clause._replace(kind=ClauseKind.PREFERRED) if clause else None


@RULES.add("clause", "quantity=NUMBERED|NAMED")
def _needs_number(quantity: Quantity) -> Clause:
    return Clause((part_of(Term(quantity), quantity.values),), ClauseKind.NEEDS_NUMBER)


# Values that have names


@RULES.add("value", "ARTICLE|THE? call=CALL")
def _call(call: int) -> Values:
    return quantities.PREMIUM, frozenset({call})


RULES.alias("value", "ARTICLE|THE? value=VALUE")


@RULES.add("trump_value", "trump=SUIT|NO_TRUMP", "is_usual=NO_TRUMP_WORDS")
def _trump_value(trump: int = NO_TRUMP, is_usual: bool = True) -> Values | None:
    return (quantities.TRUMP, frozenset({trump})) if is_usual else None


@RULES.add("rank_value", "word=MARKS|RANK")
def _rank_value(word: RankWord) -> Values | None:
    ranks = word.ranks[0]
    return (
        (quantities.LEAD_RANK, frozenset(quantities.ACE - rank for rank in ranks))
        if len(word.ranks) == 1
        else None
    )


def _add_choice(name: str, item: str) -> None:
    """Add the rules for one value of a quantity, or a choice of several."""

    @RULES.add(f"next_of_{name}", f"join=joiner values={item}")
    def following(join: Join, values: Values) -> tuple[Join, Values] | None:
        return (join, values) if join in (*ORS, Join.COMMA, Join.TO) else None

    @RULES.add(name, f"group=GROUP? first={item} rest=next_of_{name}* of_them=OF_THEM?")
    def choice(
        first: Values, rest: tuple[tuple[Join, Values], ...], group: Join = Join.OR, of_them: Join = Join.OR
    ) -> Values | None:
        quantity, chosen = first
        for join, (other, values) in rest:
            if other is not quantity or (join is Join.NOR and group is not Join.NOR):
                return None
            chosen |= values
        if group is Join.NOR and rest:
            return quantity, frozenset(quantity.values) - chosen
        return (quantity, chosen) if group is of_them is Join.OR else None


_add_choice("values", "value")
_add_choice("trump_values", "trump_value")
_add_choice("rank_values", "rank_value")


@RULES.add(
    "clause",
    "AT? values=values",
    "other=OTHER_THAN_WORDS values=values",
    "THE|ARTICLE? named=NAMED|NUMBERED scope=SCOPE? copula? EXACTLY? other=OTHER_THAN? values=values",
    "values=values NO_PARTICLE? named=NAMED",
    "THE? TRUMP copula|NO_PARTICLE? EXACTLY? other=OTHER_THAN? values=trump_values",
    "AT? ARTICLE? values=trump_values IS|AT|particle? other=OTHER_THAN? THE? TRUMP",
)
def _named(
    values: Values, named: Quantity | None = None, other: bool = False, scope: Scope | None = None
) -> Clause | None:
    quantity, chosen = values
    if (named, quantity) == (quantities.AGAINST, quantities.PREMIUM):
        quantity = quantities.AGAINST
    elif (named, quantity) == (quantities.HOLDER_SEAT, quantities.SEAT):
        quantity = quantities.HOLDER_SEAT
    elif named not in (None, quantity) and (named, quantity) != (quantities.BID, quantities.BID_SUITS):
        return None
    part = part_of(Term(quantity), chosen)
    kind = ClauseKind.PREFERRED if quantity is quantities.TRUMP and len(chosen) > 1 else ClauseKind.NONE
    return Clause((negated(part) if other and part.values else part,), kind, scope.name if scope else None)


@RULES.add("clause", "named=NAMED copula? EXACTLY? other=OTHER_THAN? values=rank_values")
def _named_rank(named: Quantity, values: Values, other: bool = False) -> Clause | None:
    return _named(values, named, other)


@RULES.add("clause", "AT? ARTICLE? NO_TRUMP", "AT ARTICLE? is_usual=NO_TRUMP_WORDS")
def _no_trump_deal(is_usual: bool = True) -> Clause | None:
    return Clause((part_of(Term(quantities.TRUMP), {NO_TRUMP}),)) if is_usual else None


@RULES.add(
    "clause",
    "AT? ARTICLE? values=trump_values DEAL|ROUND",
    "AT? ARTICLE? TRUMP|SOME_SUIT DEAL",
    "TRUMP particle? HAVE_AFTER ROUND",
    "TRUMP particle? lacks=LACK_AFTER ROUND",
)
def _kind_of_deal(values: Values | None = None, lacks: bool = False) -> Clause:
    """ "A hearts deal" and "切り札ありのラウンド" name the deal's trump, not cards in the hand."""
    part = part_of(Term(quantities.TRUMP), values[1] if values else {NO_TRUMP})
    return Clause((part if values or lacks else negated(part),), ClauseKind.PREFERRED)


@RULES.add("clause", "AGAINST values=values", "values=values AGAINST_AFTER")
def _against(values: Values) -> Clause | None:
    return _named(values, quantities.AGAINST) if values[0] is quantities.PREMIUM else None


@RULES.add("clause", "NO named=NAMED", "named=NAMED particle? LACK_AFTER")
def _no_premium(named: Quantity) -> Clause | None:
    """ "No premium" may be said of this seat or of the whole table."""
    own, others = (part_of(Term(quantity), {PASS}) for quantity in (quantities.PREMIUM, quantities.AGAINST))
    return Clause((own, joined(AllOf, [own, others]))) if named is quantities.PREMIUM else None


@RULES.add("clause", "ARTICLE|THE? quantity=FLAG")
def _flag(quantity: Quantity) -> Clause:
    return Clause((part_of(Term(quantity), {1}),))
