"""The meaning of each line of `grammar.lark`, from the words that it spans and the meanings of its items.

A function returns a list if the words have several readings, and None or a `Refusal` if they have none.
"""

from collections.abc import Iterator
from operator import ge, gt, le, lt
from typing import Any, NamedTuple, TypeAlias

from analyzer.conditions import moments, refusals
from analyzer.conditions import quantities as q
from analyzer.conditions.condition import AllOf, AnyOf, Condition, Part, joined, negated, parts_of, with_terms
from analyzer.conditions.quantities import Form, Quantity, Term
from analyzer.conditions.refusals import Refusal, Span
from analyzer.conditions.vocabulary import MARK, NO_COUNT, SYMBOL, TRUMP, Ranks, Scope, Things, having, is_
from analyzer.game.cards import RANKS, SUITS
from analyzer.game.notation.spelling import LOWEST_FACE

HEAVIEST = 20  # weight in a sum
EVERY_CARD = -1  # stands for the number of cards in the scope, until that is known
COMPARISONS = {">=": ge, "<=": le, ">": gt, "<": lt}


class Amount(NamedTuple):
    numbers: frozenset[int]
    relation: str = "="  # a key of COMPARISONS, "=", "!=", or "" for a number with no word beside it

    def allows(self, value: int) -> bool:
        if self.relation in COMPARISONS:
            return COMPARISONS[self.relation](value, *self.numbers)
        return (value in self.numbers) != (self.relation == "!=")


class Clause(NamedTuple):
    """One part as it was typed, before `context.py` settles what depends on its neighbours."""

    condition: Condition
    at: Span
    joint: str = ""  # the word that joins it to the part before
    label: str = ""  # the scope named before it, which holds for later parts too
    verb: str = ""  # "has", or the scope of a verb such as "lays"
    scope: str = ""  # the scope named after it
    style: str = ""  # of its rank
    amount: Amount | None = None  # if that comes first
    item: object = None  # the kind of list that it could be a mere item of: "kings" in "no aces or kings"
    lists: tuple[object, ...] = ()  # the kinds of list that it ends with
    may_end_label: bool = False  # it closes a bracket that opened with a label


class Group(NamedTuple):
    kind: type[AllOf] | type[AnyOf]
    members: tuple[Any, ...]
    is_denied: bool = False
    is_loose: bool = False  # it ends with "with … or …"


Tree: TypeAlias = Clause | Group
Sum: TypeAlias = tuple[tuple[int, Term], ...]
Groups: TypeAlias = tuple[tuple[Term, Span], ...]


def clauses_of(tree: Tree) -> Iterator[Clause]:
    if isinstance(tree, Clause):
        yield tree
    else:
        for member in tree.members:
            yield from clauses_of(member)


def _edge(tree: Tree, end: int) -> Clause:
    return tree if isinstance(tree, Clause) else _edge(tree.members[end], end)


def _with_edge(tree: Tree, end: int, **changes: Any) -> Tree:
    """Change the first clause (0) or the last (-1)."""
    if isinstance(tree, Clause):
        return tree._replace(**changes)
    members = list(tree.members)
    members[end] = _with_edge(members[end], end, **changes)
    return tree._replace(members=tuple(members))


# Joining parts.


def _join(kind: type[AllOf] | type[AnyOf], left: Tree, joint: str, right: Tree) -> Group | None:
    """Join two parts, unless they are better read as items of one list."""
    last, first = _edge(left, -1), _edge(right, 0)
    if joint in ("or", "か", "と", ",") and (
        first.item in last.lists or ("any" in last.lists and joint == "or")
    ):
        return None
    is_bare = [each.item in ("noun", "card") and each.style != "number" for each in (last, first)]
    if (joint == " " and any(is_bare)) or (
        is_bare[0] and joint in ("と", "か", ",") and first.verb == "ある"
    ):
        return None
    if joint == " " and last.at.matches("(ton|side)$") and not first.verb:
        return None  # singleton aces
    is_open = isinstance(left, Group) and left.kind is kind and not left.is_denied
    members = left.members if isinstance(left, Group) and is_open else (left,)
    return Group(kind, (*members, _with_edge(right, 0, joint=joint)))


def either(at: Span, left: Tree, joint: str, right: Tree) -> Group | None:
    return _join(AnyOf, left, joint, right)


def announced_either(at: Span, left: Tree, joint: str, right: Tree) -> Group | None:
    return None if at.matches(",") else either(at, left, joint, right)  # either a, b or c


def both(at: Span, left: Tree, joint: str, right: Tree) -> Group | None:
    is_parallel = isinstance(left, Group) and left.is_loose and joint != "and"  # a with b or c with d
    return None if is_parallel else _join(AllOf, left, joint, right)


def both_loosely(at: Span, left: Tree, joint: str, options: Tree) -> Group | None:
    group = both(at, left, joint, options)
    return group and group._replace(is_loose=True)


def side_by_side(at: Span, left: Tree, right: Tree) -> Group | None:
    return both(at, left, "with" if _edge(right, 0).at.matches("^(without|lack|missing)") else " ", right)


def when(at: Span) -> str:
    return "but"


def labelled(at: Span, scope: Scope, tree: Tree) -> Tree | None:
    return None if _edge(tree, 0).label else _with_edge(tree, 0, label=scope.name)


def opposite(at: Span, tree: Tree) -> Group | list[Tree] | None:
    if isinstance(tree, Clause) and tree.amount and tree.amount.relation == "" and at.matches("^not"):
        return None  # "not 4 trumps" is an amount
    if isinstance(tree, Clause) and tree.item and isinstance(tree.condition, AllOf):  # not ♥KQ
        return [tree._replace(condition=_none_of(tree.condition)), Group(AllOf, (tree,), is_denied=True)]
    if at.matches("^neither") and any(
        each.item and isinstance(each.condition, AllOf) for each in clauses_of(tree)
    ):
        return None
    return Group(AllOf, (tree,), is_denied=True)


def opposite_of_all(at: Span, options: Group) -> Group | None:
    """One "not" may reach over several things of a kind."""
    clauses = list(clauses_of(options))
    terms = {part.term for each in clauses for part in parts_of(each.condition)}
    is_one_kind = len(terms) == 1 and terms.pop().quantity.form is not Form.FLAG
    is_list = is_one_kind or all(each.item for each in clauses)
    return options._replace(is_denied=True) if is_list and len(clauses) == len(options.members) else None


def closed_options(at: Span, options: Group) -> Tree:
    return Group(AllOf, (_with_edge(options, -1, lists=("any",)),))


def bracketed(at: Span, tree: Tree) -> Tree:
    tree = _with_edge(tree, -1, item=None, lists=(), may_end_label=bool(_edge(tree, 0).label))
    return Group(AllOf, (_with_edge(tree, 0, item=None),))


# One part.


def _counts_cards(clause: Clause) -> bool:
    return any(part.term.quantity.is_of_cards for part in parts_of(clause.condition))


def unmarked(at: Span, things: Things) -> Clause:
    return _held(at, things)._replace(style="" if things.style == "suit" else things.style)


def had(at: Span, clause: Clause) -> Clause:
    return clause._replace(verb="has", item=None)


def after_verb(at: Span, scope: Scope, clause: Clause) -> Clause | None:
    if scope.name in ("dealt", "kept", "held"):
        return clause._replace(label=scope.name, verb="has", item=None)
    is_about_cards = _counts_cards(clause) or isinstance(clause.item, Quantity)
    return clause._replace(verb=scope.name, item=None) if is_about_cards else None


def before_scope(at: Span, clause: Clause, scope: Scope) -> Clause | None:
    return clause._replace(scope=scope.name, lists=()) if _counts_cards(clause) else None


def done(at: Span, things: Things, scope: Scope) -> list[Clause]:
    return [each._replace(scope=scope.name) for each in present(at, things, scope.is_done)]


def done_with(at: Span, things: Things, amount: Amount, scope: Scope) -> Clause | None:
    clause = counted(at, amount, things) if scope.is_done else None
    return clause and clause._replace(scope=scope.name, verb="ある", amount=None)


def _kind_of(things: Things) -> str:
    return "card" if _last(things).form is Form.HELD and _last(things).suit != q.UNSTATED_SUIT else "noun"


def _last(things: Things) -> Quantity:
    return [*parts_of(things.each[-1])][-1].term.quantity


def _held(at: Span, things: Things) -> Clause:
    if things.join == ",":
        raise Refusal(refusals.OUT_OF_PLACE, at)
    condition = joined(AnyOf if things.join in ("or", "か") else AllOf, things.each)
    if len(set(parts_of(condition))) < len(list(parts_of(condition))) and not things.join:
        raise Refusal(refusals.TWICE, at)
    return Clause(condition, at, style=things.style, lists=(_kind_of(things),))


def _none_of(condition: Condition) -> Condition:
    return joined(AllOf, map(negated, parts_of(condition)))


def _that_suit(condition: Condition) -> Condition:
    """Make single ranks, as in "the ace", those of a suit that the part before must name."""

    def changed(term: Term) -> Term:
        counted = term.quantity
        is_rank = counted.among and counted.suit == q.ANY_SUIT and len(counted.ranks) == 1
        return Term(q.cards_of(counted.ranks, q.UNSTATED_SUIT)) if is_rank else term

    return with_terms(condition, changed)


def named_alone(at: Span, thing: Things) -> Clause:
    return _held(at, thing)._replace(item=_kind_of(thing), lists=())


def one_of(at: Span, things: Things) -> Clause | None:
    is_list = things.join in ("と", "か") or (things.join and things.style in ("suit", "plural"))
    return None if is_list else _held(at, things)._replace(item="article", style="")


def any_of(at: Span, first: Clause, joint: str, things: Things) -> Clause:
    return first._replace(
        condition=joined(AnyOf, [first.condition, _held(at, things).condition]), item="list"
    )


def some_alone(at: Span, clause: Clause) -> Clause | None:
    return None if clause.item == "list" else clause


def definite(at: Span, things: Things) -> Clause | None:
    clause = _held(at, things)
    condition = _that_suit(clause.condition)
    is_definite = things.style != "plural" and all(len(p.values) == 1 for p in parts_of(condition))
    return clause._replace(condition=condition, lists=()) if is_definite else None


def lacked(at: Span, things: Things) -> list[Clause]:
    """ "No aces and kings" may mean neither or not both, and so may エースかキングがない."""
    clause = _held(at, things)
    readings = [_none_of(clause.condition)]
    if things.join in ("and", "か") or (at.matches("^do") and isinstance(clause.condition, AllOf)):
        readings.append(negated(joined(AllOf, parts_of(clause.condition))))
    lists = ("noun", "card", *["article"] * (not at.matches("^no")))
    return [clause._replace(condition=each, lists=lists) for each in readings]


def without_any(at: Span, clause: Clause) -> list[Clause]:
    each = clause.condition.members if isinstance(clause.condition, AllOf) else (clause.condition,)
    return lacked(at, Things(each, join="and" * (len(each) > 1)))


def without_definite(at: Span, things: Things) -> list[Clause]:
    each = tuple(map(_that_suit, things.each))
    return lacked(at, things._replace(each=each)) if things.style != "plural" else []


def present(at: Span, things: Things, is_present: bool) -> list[Clause]:
    if things.join in ("and", "or") or at.matches(
        "(?<!最)も(?!.*も[あ有な無持伏残])(?![あ有な無持伏残])"
    ):  # かつ and または join whole parts
        raise Refusal(refusals.OUT_OF_PLACE, at)
    return [
        each._replace(verb="ある", lists=())
        for each in ([_held(at, things)] if is_present else lacked(at, things))
    ]


def _test(at: Span, term: Term, amount: Amount) -> Part:
    values = term.quantity.values
    part = Part(term, frozenset(filter(amount.allows, values)))
    if not part.values:
        raise Refusal(refusals.OUT_OF_RANGE, at, least=min(values), most=max(values))
    return part


def counted(at: Span, amount: Amount, things: Things) -> Clause | None:
    style = things.style * at.matches("[0-9]$")  # "1 ten" is a count, but "1 10" is not
    terms = [quantity_of(at, Things((each,), style)) for each in things.each]
    tests = tuple(_test(at, term, amount) for term in terms if term and term.quantity.form is not Form.HELD)
    if len(tests) < len(terms) or (things.join == "and" and things.style in ("name", "mark")):
        return None
    return _held(at, things._replace(each=tests))._replace(amount=amount, style="", lists=())


def counted_around(at: Span, number: int, things: Things, relation: str) -> Clause | None:
    clause = counted(at, bounded(at, relation, number), things)
    return clause and clause._replace(amount=None)


def counted_fact(at: Span, amount: Amount, quantity: Quantity) -> Clause | None:
    if quantity.code.startswith(("tricks", "trumps", "opponents")):
        return compared(at, Term(quantity), amount)
    return None


def no_fact(at: Span, quantity: Quantity) -> Clause | None:
    return counted_fact(at, Amount(frozenset({0})), quantity)


def compared(at: Span, term: Term, amount: Amount, is_present: bool = True) -> Clause | None:
    if not is_present or (term.quantity.form is Form.HELD and not at.matches("[=<>]|が")):
        return None
    return Clause(_test(at, term, amount), at, verb="ある" * at.matches("[^ -~]$"))


def compared_with(at: Span, first: Term, relation: str, second: Term) -> Clause | None:
    """Read "trumps > bid" as a test of their difference."""
    addends = [
        (sign * weight, each)
        for sign, term in ((1, first), (-1, second))
        for weight, each in term.addends or [(1, term)]
    ]
    if first == second or any(term.quantity.form is Form.HELD for term in (first, second)):
        return None
    return compared(at, q.weighted_sum(addends), Amount(frozenset({0}), relation))


def compared_after(at: Span, first: Term, second: Term, relation: str) -> Clause | None:
    return compared_with(at, first, relation, second)


def equal_to(at: Span, first: Term, second: Term) -> Clause | None:
    return compared_with(at, first, "=", second) if not at.matches("exactly|ちょうど") else None


def contained(at: Span, cards: Things, clause: Clause) -> Clause | None:
    suit = clause.condition.term.quantity.suit if isinstance(clause.condition, Part) else q.ANY_SUIT
    if cards.style != "mark" or suit in (q.ANY_SUIT, q.SIDE_SUITS):
        return None
    held = in_suit(_that_suit(_held(at, cards).condition), suit, q.UNSTATED_SUIT)
    return Clause(joined(AllOf, [held, clause.condition]), at)


def in_suit(condition: Condition, suit: int, instead_of: int) -> Condition:
    """Return the condition with its ranks counted in `suit`, where they were counted in `instead_of`."""

    def changed(term: Term) -> Term:
        is_meant = term.quantity.among and term.quantity.suit == instead_of
        return Term(q.cards_of(term.quantity.ranks, suit), term.scope) if is_meant else term

    return with_terms(condition, changed)


def only(at: Span, things: Things) -> Clause | None:
    term = quantity_of(at, things)
    if not (term and term.quantity.among) or (term.quantity.ranks and term.quantity.suit != q.ANY_SUIT):
        return None
    return Clause(Part(term, frozenset({EVERY_CARD})), at, lists=("noun",))


def all_of_height(at: Span, ranks: q.Ranks) -> Clause:
    return Clause(Part(Term(q.cards_of(ranks)), frozenset({EVERY_CARD})), at, style="height")


def every(at: Span, things: Things, is_present: bool = True) -> Clause | None:
    term = quantity_of(at, things)
    if not (is_present and term and len(term.quantity.ranks) == 1 and term.quantity.among):
        return None
    if term.quantity.suit == q.ANY_SUIT:
        return Clause(Part(term, frozenset({SUITS})), at, lists=("noun",))
    return None


def valued(at: Span, quantity: Quantity, values: Part) -> Clause | None:
    kind = values.term.quantity
    if kind is not (q.PREMIUM if quantity is q.AGAINST else quantity):
        return None
    return value_alone(at, Part(Term(quantity), values.values))._replace(item=None, lists=(kind, "noun"))


def not_valued(at: Span, quantity: Quantity, values: Part) -> Clause | None:
    clause = valued(at, quantity, values)
    lists = () if at.matches("以外$") or not clause else clause.lists
    return clause and clause._replace(condition=negated(clause.condition), lists=lists)


def trump_is(at: Span, values: Part) -> Clause | None:
    return Clause(values, at) if values.term.quantity is q.TRUMP else None


def value_alone(at: Span, value: Part) -> Clause:
    if not value.values:
        raise Refusal(refusals.NO_SUCH_VALUE, at)
    return Clause(value, at, item=value.term.quantity, lists=("noun",) * at.matches(r"no\s+trump"))


def trump_deal(at: Span, suit: int) -> Clause:
    return Clause(is_(q.TRUMP, suit), at)


def state(at: Span, condition: Condition) -> Clause:
    return Clause(condition, at)


def not_state(at: Span, part: Part) -> Clause:
    return Clause(negated(part), at, item=part.term.quantity)


# Things.


def listed(at: Span, things: Things, joint: str, thing: Things) -> list[Things]:
    before, now = _last(things), _last(thing)
    is_spot = any(each.style == "number" and _last(each).suit == q.ANY_SUIT for each in (things, thing))
    if things.join not in ("", ",", joint) or thing.join or is_spot:
        return []
    if before.form is Form.HELD and now.suit == q.ANY_SUIT and things.style == thing.style != "":
        return []  # in ♠AとK, the king is a spade
    if before.length is not None and now.among and not thing.style and joint in ("or", "か"):
        return []  # in "a void or singleton in spades", so is the void
    if joint == "or" and at.matches("または|又は|もしくは") and (things.style or not before.among):
        joint = "か"
    readings = [thing]
    is_shared = (
        before.ranks and before.suit != q.ANY_SUIT and (things.style == "plural" or at.matches(" of "))
    )
    if thing.style == "suit" and is_shared:  # low spades or hearts
        readings.append(having(q.cards_of(before.ranks, now.suit), style=things.style))
    return [
        Things((*things.each, *each.each), each.style, joint)
        for each in readings
        if _kind_of(things) == _kind_of(each) or joint in ("と", "か")
    ]


def more_cards(at: Span, first: Things, second: Things) -> Things | None:
    if first.join or second.join or not _kind_of(first) == _kind_of(second) == "card":
        return None
    return Things((joined(AllOf, [*first.each, *second.each]),), second.style)


def whole_suit(at: Span, suit: int) -> Things | None:
    is_of_card = at._replace(end=len(at.text)).matches(f"^{SYMBOL}{MARK}+{NO_COUNT}(?![a-z])")  # the ♦ of ♦6
    return None if is_of_card else having(q.cards_of(suit=suit), style="suit")


def of_any_suit(at: Span, ranks: Ranks) -> Things | None:
    if ranks.join or (len(ranks.each) > 1 and ranks.style == "number"):
        return None
    return suit_and_ranks(at, q.ANY_SUIT if len(ranks.each) == 1 else q.UNSTATED_SUIT, ranks)


def of_height(at: Span, ranks: q.Ranks, suit: int) -> Things:
    return having(q.cards_of(ranks, suit), style="plural")


def suit_and_ranks(at: Span, suit: int, ranks: Ranks) -> Things | None:
    if ranks.style == "number" and at.matches(r"^[a-z]+s\b") and len(ranks.each) == 1:
        return None  # "spades 6" is a count
    if at.matches(" (?-i:an?) "):
        return None  # in "the trump ace and a king", any king will do
    counted = [q.cards_of(each, suit) for each in ranks.each]
    if ranks.join in ("", ",") and ranks.style != "plural":
        return having(*counted, style=ranks.style)
    return Things(tuple(having(each).each[0] for each in counted), ranks.style, ranks.join)


def ranks_of_suit(at: Span, ranks: Ranks, suit: int) -> Things | None:
    is_count = ranks.style == "number" and not at.matches(" of ")  # 6 ♠, 6 in spades
    return None if is_count else suit_and_ranks(at._replace(end=at.start), suit, ranks)


def run(at: Span, ranks: Ranks, rank: Ranks) -> Ranks | None:
    is_run = not ranks.join and {ranks.style, rank.style} <= {"mark", "number"}
    return Ranks(ranks.each + rank.each, "mark") if is_run and ranks.style == "mark" else None


def more_ranks(at: Span, ranks: Ranks, joint: str, rank: Ranks) -> Ranks | None:
    is_alike = rank.style in (ranks.style, "number") and len(rank.each) == 1 and not at.matches("かつ|または")
    is_list = ranks.join in (",", joint) or len(ranks.each) == 1
    return Ranks(ranks.each + rank.each, ranks.style, joint) if is_alike and is_list else None


def spot(at: Span, number: int) -> Ranks:
    return Ranks((frozenset({number - LOWEST_FACE}),), "number")


def end_of(at: Span, end: int, thing: Things) -> Things | None:
    term = quantity_of(at, thing)
    is_set = term and (term.quantity.among or term.quantity.which) and term.quantity.form is Form.CARDS
    return having(moments.end_of(end, term.quantity)) if term and is_set else None


def end_after(at: Span, thing: Things, end: int) -> Things | None:
    return end_of(at, end, thing)


def short(at: Span, length: int) -> Things:
    return having(q.short_suits(length))


def short_in(at: Span, lengths: frozenset[int], things: Things) -> Things | None:
    """Read "void in clubs" as a length, "singleton aces" as a count, and "doubleton ♠AK" as both."""
    each: list[Condition] = []
    length = min(lengths)
    if at.matches("(イド|トン) "):  # two parts, with a space between them
        return None
    for thing in things.each:
        counted = [part.term.quantity for part in parts_of(thing)]
        first, suits = counted[0], {one.suit for one in counted}
        is_one_suit = len(suits) == 1 and (first.suit < SUITS or first.suit == q.TRUMP_SUIT)
        if not first.among or thing != having(*counted).each[0] or at.matches(" [0-9]+$"):
            return None
        if is_one_suit and not first.ranks:
            each.append(is_(first, *lengths))
        elif len(lengths) > 1:
            return None
        elif is_one_suit and len(counted) <= length:
            each.append(joined(AllOf, [thing, is_(q.cards_of(suit=first.suit), length)]))
        elif first.suit == q.ANY_SUIT and length:
            each += having(q.short_suits(length, first.ranks)).each
        else:
            return None
    return Things(tuple(each), "", things.join)


def short_of(at: Span, things: Things, lengths: frozenset[int]) -> Things | None:
    is_apart = things.join in ("and", "or", ",") or at.matches(" (ボ|シ|ダブ)")
    return None if is_apart else short_in(at, lengths, things)


# Quantities, sums and amounts.


def quantity_of(at: Span, thing: Things) -> Term | None:
    (first, *others) = thing.each
    is_one = not others and isinstance(first, Part) and first == having(first.term.quantity).each[0]
    is_card = _kind_of(thing) == "card" and at.matches(" of |の")  # 6 of trumps
    return first.term if isinstance(first, Part) and is_one and (thing.style != "number" or is_card) else None


def fact(at: Span, quantity: Quantity) -> Term:
    return Term(quantity)


def scope_first(at: Span, scope: Scope, term: Term) -> Term | None:
    return term.within(scope.name) if scope.is_done and term.quantity.is_of_cards and not term.scope else None


def scope_last(at: Span, term: Term, scope: Scope) -> Term | None:
    return scope_first(at, scope, term)


def addend(at: Span, term: Term) -> Sum:
    return ((1, term),)


def weighted(at: Span, weight: int, term: Term) -> Sum | None:
    if weight > HEAVIEST:
        raise Refusal(refusals.TOO_HEAVY, at, limit=HEAVIEST)
    return ((weight, term),) if weight else None


def weighted_after(at: Span, term: Term, weight: int) -> Sum | None:
    return weighted(at, weight, term)


def added(at: Span, addends: Sum, sign: int, more: Sum) -> Sum:
    return (*addends, *((sign * weight, term) for weight, term in more))


def total(at: Span, addends: Sum) -> Term | list[Term]:
    (weight, term), *others = addends
    if weight == 1 and not others:
        return term
    # A scope in front is that of the whole sum. In "aces + sixes dealt", it may be.
    named = {each.scope for _, each in addends if each.scope}
    is_in_front = term.scope and at.matches("^(dealt|kept|laid|led|held|played|配|残|伏|捨|手元|出)")
    scopes = [term.scope] if is_in_front else [None, *named]
    return [q.weighted_sum([(weight, each.within(scope)) for weight, each in addends]) for scope in scopes]


def numbers(at: Span, number: int) -> frozenset[int]:
    return frozenset({number})


def more_numbers(at: Span, numbers: frozenset[int], joint: str, number: int) -> frozenset[int]:
    return numbers | {number}


def negative(at: Span, number: int) -> int:
    return -number


def plainly(at: Span, numbers: frozenset[int]) -> Amount:
    return Amount(numbers, "")


def exactly(at: Span, numbers: frozenset[int]) -> Amount:
    return Amount(numbers)


def other_than(at: Span, numbers: frozenset[int]) -> Amount:
    return Amount(numbers, "!=")


def bounded(at: Span, relation: str, number: int) -> Amount:
    return Amount(frozenset({number}), relation)


def bounded_after(at: Span, number: int, relation: str) -> Amount:
    return bounded(at, relation, number)


def or_more(at: Span, number: int) -> Amount:
    return bounded(at, ">=", number)


def bounded_twice(at: Span, least: int, above: str, most: int, below: str) -> Amount | None:
    is_range = above[0] + below[0] == "><"
    return between(at, least + (above == ">"), most - (below == "<")) if is_range else None


def between(at: Span, least: int, most: int) -> Amount | None:
    return Amount(frozenset(range(least, most + 1))) if least <= most else None


def trump_suit(at: Span) -> Quantity:
    return q.TRUMP


def suit_value(at: Span, suit: int) -> Part:
    return is_(q.TRUMP, suit)


def rank_value(at: Span, rank: Ranks) -> Part | None:
    return is_(q.LEAD_RANK, RANKS - 1 - min(rank.each[0])) if sum(map(len, rank.each)) == 1 else None


def more_values(at: Span, values: Part, joint: str, value: Part) -> Part | None:
    return (
        Part(value.term, values.values | value.values) if values.term == value.term and value.values else None
    )


# Groups.


def group(at: Span, term: Term) -> Groups:
    is_suit = at.matches(f"^(the )?(?!trumps){TRUMP}( suit|の?スート)?(別|ごと)?$")
    return ((Term(q.TRUMP) if is_suit else term, at),)


def labelled_group(at: Span, scope: Scope, term: Term) -> Groups:
    return ((term.within(scope.name), at),)


def group_labelled(at: Span, term: Term, scope: Scope) -> Groups:
    return labelled_group(at, scope, term)


def more_groups(at: Span, groups: Groups, more: Groups) -> Groups:
    return groups + more


def groups_or_sum(at: Span, groups: Groups, more: Groups) -> list[Groups]:
    """ "Aces and sixes" may be two groupings, or one by their sum."""
    first, second = groups[-1][0], more[0][0]
    is_alike = first.quantity.form is second.quantity.form and first.quantity.form in (Form.CARDS, Form.SUITS)
    summed = q.weighted_sum([(1, first.within(second.scope)), (1, second.within(first.scope))])
    return [groups + more, *[(*groups[:-1], (summed, at))] * is_alike]


def lead_group(at: Span, scope: Scope) -> Term | None:
    return Term(q.LEAD) if scope == Scope("led") else None


def flag_group(at: Span, state: Condition) -> Term | None:
    return state.term if isinstance(state, Part) and state.term.quantity.form is Form.FLAG else None


def tricks_group(at: Span) -> Term:
    return Term(q.TRICKS_TAKEN)
