"""What a part takes from its neighbours: which cards it counts, and sometimes a suit or an "at least"."""

from collections.abc import Iterator
from itertools import product

from analyzer.conditions import moments, refusals
from analyzer.conditions import quantities as q
from analyzer.conditions.condition import (
    AllOf,
    Condition,
    Part,
    joined,
    negated,
    part_of,
    parts_of,
    scopes_of,
)
from analyzer.conditions.meanings import COMPARISONS, EVERY_CARD, Clause, Tree, clauses_of, in_suit
from analyzer.conditions.quantities import Form, Term
from analyzer.conditions.refusals import Refusal, Span
from analyzer.conditions.vocabulary import TRUMP, is_
from analyzer.game.cards import SUITS

HAND_SCOPES = ("dealt", "kept")
LIST_JOINTS = ("and", "or", ",")
NO_TRUMPS = rf"^(no|without( any)?|lacks?)\s+trumps?$|^{TRUMP}[がは]?[な無][しい]$"
HOLDERS = {q.BID: q.HOLDER_BID, q.SEAT: q.HOLDER_SEAT}


def conditions_of(tree: Tree, scope: str | None) -> Iterator[Condition]:
    """Yield each condition that a parse may mean. `scope` holds until the text names another."""
    clauses = list(clauses_of(tree))
    named = {name for each in clauses for name in (each.label, each.scope, *scopes_of(each.condition))}
    named &= {*HAND_SCOPES, "held"}
    standing, verb, choices = scope or (named.pop() if len(named) == 1 else ""), "", []
    outer = doubt = ""  # the scope before the last label, and that scope if a bracket may have restored it
    for before, clause, after in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        if clause.label:
            standing, outer, doubt = clause.label, standing, ""
        verb = clause.verb if clause.verb in q.SCOPES else "" if clause.verb or clause.label else verb
        is_listed = isinstance(clause.item, str) and clause.joint in LIST_JOINTS  # lays an ace and a king
        if clause.scope or (verb and (clause.verb or is_listed)):
            scopes = [clause.scope or verb]
        else:
            is_shared = after and after.joint in LIST_JOINTS and not (after.verb or clause.label)
            scopes = [standing, doubt, verb, after.scope if after and is_shared else ""]  # ♠A and ♠K laid
        choices.append(_choices(before, clause, [*dict.fromkeys(filter(None, scopes))], standing, verb))
        doubt = outer if clause.may_end_label else doubt
    for chosen in product(*choices):
        yield _built(tree, iter(chosen))


def scoped(term: Term, scope: str | None, at: Span) -> Term:
    """Return the term in its own scope or else in this one, if it needs one and can be counted there."""
    term = term.within(scope)
    for _, each in term.addends or [(1, term)]:
        if each.quantity.names_cards_in_play and each.scope not in q.IN_PLAY:
            raise Refusal(refusals.ONLY_IN_PLAY, at)
        if each.quantity.is_of_cards and not each.scope:
            raise Refusal(refusals.WHICH_CARDS, at)
        if each.quantity.suit == q.UNSTATED_SUIT:
            raise Refusal(refusals.WHICH_SUIT, at)
        if each.scope in q.ONE_CARD and not each.quantity.fits_one_card:
            raise Refusal(refusals.NOT_OF_LEAD, at)
        if each.scope == "led" and needs_table(each.quantity):
            raise Refusal(refusals.NO_WINNING_LEAD, at)
        if each.scope == "held" and (each.quantity is q.SHAPE or _may_mean_top(each.quantity)):
            raise Refusal(refusals.OUT_OF_PLACE, at)
    return q.weighted_sum(term.addends) if term.addends else term


def needs_table(quantity: q.Quantity) -> bool:
    """Return whether it names cards by how they fare against those on the table, which no lead can."""
    return (quantity.end_of[1] if quantity.end_of else quantity) in (moments.WINNERS, moments.LOSERS)


def _may_mean_top(quantity: q.Quantity) -> bool:
    """To a player, to hold "the highest trump" is to hold the highest that anyone has."""
    return bool(quantity.end_of and quantity.end_of[1].among)


def _built(tree: Tree, chosen: Iterator[Condition]) -> Condition:
    if isinstance(tree, Clause):
        return next(chosen)
    condition = joined(tree.kind, [_built(member, chosen) for member in tree.members])
    return negated(condition) if tree.is_denied else condition


def _choices(
    before: Clause | None, clause: Clause, scopes: list[str], standing: str, verb: str
) -> list[Condition]:
    """Return all that one part may mean, or raise the reason that it means nothing."""
    conditions = _beside(before, clause)
    if clause.at.matches(NO_TRUMPS):
        is_of_hand = not scopes or scopes[0] in (*HAND_SCOPES, "held")
        is_deal = clause.at.matches(r"^no\s+trump$") and clause.joint in ("", "and", "or", ",")
        if not is_deal or clause.label or clause.verb or clause.scope:
            if is_of_hand:
                raise Refusal(refusals.WHICH_NO_TRUMP, clause.at)
            conditions = [is_(q.TRUMPS, 0)]
        elif not is_of_hand:
            conditions.append(is_(q.TRUMPS, 0))
    found, causes = [], []
    for condition, scope in product(conditions, scopes or [""]):
        try:
            found.append(_in_scope(condition, scope, clause.at, is_labelled=scope == standing))
        except Refusal as refusal:
            causes.append(refusal)
    # After "lays an ace", a count that is too large for the bid cards does not show that others are meant.
    is_after_lay = verb == "laid" and any(each.cause == refusals.OUT_OF_RANGE for each in causes)
    if not found or is_after_lay:
        raise Refusal(refusals.WHICH_CARDS, clause.at) if found else causes[0]
    return [*dict.fromkeys(found)]


def _in_scope(condition: Condition, scope: str, at: Span, is_labelled: bool) -> Condition:
    if not isinstance(condition, Part):
        return type(condition)(tuple(_in_scope(each, scope, at, is_labelled) for each in condition.members))
    term = scoped(condition.term, scope or None, at)
    if term.scope == "held" and term.quantity.among and condition.values == {EVERY_CARD}:
        raise Refusal(refusals.OUT_OF_PLACE, at)  # their number is not fixed
    quantity, size = term.quantity, q.SCOPES.get(term.scope or "", 0)
    part = part_of(term, {size} if quantity.among and condition.values == {EVERY_CARD} else condition.values)
    if term.scope == "laid" and not is_labelled and at.matches("void|(single|double)ton|ボイド|ルトン"):
        raise Refusal(refusals.SHORT_SUIT_LAID, at)
    if not part.values or (quantity.among and not is_labelled and min(part.values) > size):
        raise Refusal(refusals.OUT_OF_RANGE, at, least=0, most=min(size, max(quantity.values)))
    return part


def _beside(before: Clause | None, clause: Clause) -> list[Condition]:
    """Return what a part may mean after the one before it."""
    condition, joint = clause.condition, clause.joint
    first = next(parts_of(condition))
    quantity = first.term.quantity
    is_rank = quantity.among and quantity.suit == q.ANY_SUIT
    if before is None:
        return [condition]
    earlier = [*parts_of(before.condition)][-1].term.quantity
    suit = earlier.suit if earlier.suit < SUITS or earlier.suit == q.TRUMP_SUIT else None
    is_about_it = joint in ("with", "including")
    if earlier is q.AGAINST and is_about_it and quantity.is_of_cards:
        raise Refusal(refusals.WHOSE_CARDS, clause.at)
    if earlier is q.AGAINST and (is_about_it or joint == " ") and quantity in HOLDERS:
        return [Part(Term(HOLDERS[quantity]), first.values), condition]
    is_bare = before.item == "noun" and before.at.matches("s$") and joint in LIST_JOINTS
    if is_bare and clause.at.matches(r"^[a-z ]+s\b.*[0-9]") and quantity.form is earlier.form:
        at = clause.at._replace(start=before.at.start)  # aces and sixes >= 4
        raise Refusal(refusals.SUM_OR_PARTS, at)
    if earlier.length and is_about_it and quantity.ranks:
        raise Refusal(refusals.SAME_CARDS, clause.at._replace(start=before.at.start))
    if suit is not None and quantity.suit == q.UNSTATED_SUIT:  # the ace
        there = in_suit(condition, suit, q.UNSTATED_SUIT)
        anywhere = _in_any_suit(condition)
        return [there] if is_about_it or joint == "but" else [there, anywhere]
    if suit is not None and clause.style == "height":  # 4 trumps, all low
        others = [
            is_(q.cards_of(ranks, suit), 0) for ranks in (q.HIGH, q.MIDDLE, q.LOW) if ranks != quantity.ranks
        ]
        return [joined(AllOf, others), condition]
    if suit is not None and is_rank and not clause.label and not clause.scope:
        is_singular = clause.style in ("name", "mark", "number")  # 5 spades and no ace
        is_second_card = clause.style == "kana" and earlier.form is Form.HELD and joint not in ("and", "or")
        is_part_of_suit = joint == "including" or (is_about_it and len(quantity.ranks) > 1)
        if is_singular or is_second_card or is_part_of_suit:
            return [in_suit(condition, suit, q.ANY_SUIT), condition]
    if before.amount and clause.amount and clause.amount.relation == "" and joint in LIST_JOINTS:
        is_bounded = before.amount.relation in COMPARISONS and before.at.matches("^[a-z]+ (least|most|than)")
        is_alike = quantity.form is earlier.form and bool(quantity.ranks) == bool(earlier.ranks)
        if is_bounded and is_alike and isinstance(condition, Part) and len(clause.amount.numbers) == 1:
            amount = clause.amount._replace(relation=before.amount.relation)  # at least 4 spades and 4 hearts
            return [part_of(first.term, filter(amount.allows, quantity.values)), condition]
    return [condition]


def _in_any_suit(condition: Condition) -> Condition:
    """Read "the ace" as "an ace"."""
    if not isinstance(condition, Part):
        return type(condition)(tuple(map(_in_any_suit, condition.members)))
    none = is_(q.cards_of(condition.term.quantity.ranks), 0)
    return none if 0 in condition.values else negated(none)
