"""Proving, without dealing, that no hand can meet a condition.

Every combination of trump, suit lengths dealt and suits laid away is tried. That settles all that depends on
lengths alone. For what depends on ranks, only the least and the most are known, so a condition that passes
may still be impossible; then no deal matches it, and the result says so.
"""

from functools import cache, lru_cache, reduce
from itertools import combinations, product
from operator import or_
from typing import Any

import numpy as np

from analyzer.conditions import quantities
from analyzer.conditions.condition import AnyOf, Condition, Part, Truths
from analyzer.conditions.measures import Counts, suit_lengths, trump_length
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import Term
from analyzer.game.cards import DEALT, LAID, RANKS, SUIT_BITS, SUITS, TRUMPS

FROM_LENGTHS = (quantities.TRUMP, quantities.BID, quantities.BID_SUITS)  # of those not counted in cards


def is_possible(condition: Condition) -> bool:
    """Return False only if it is certain that no hand meets the condition."""
    return bool(np.any(_may_hold(condition)))


def _may_hold(condition: Condition) -> Truths:
    if isinstance(condition, Part):
        return _part_may_hold(condition)
    if isinstance(condition, AnyOf):
        return reduce(or_, map(_may_hold, condition.members))
    parts = [member for member in condition.members if isinstance(member, Part)]
    possible = np.True_
    for part in parts:
        common = part.values.intersection(*(other.values for other in parts if other.term == part.term))
        possible = possible & _part_may_hold(Part(part.term, common))
    if not np.any(possible):
        return possible
    for pair in combinations(parts, 2):
        possible = possible & ~_outnumbers(*pair) & ~_outnumbers(*reversed(pair))
    for member in set(condition.members).difference(parts):
        possible = possible & _may_hold(member)
    return possible


@lru_cache(maxsize=256)
def _part_may_hold(part: Part) -> Truths:
    term, hands = part.term, _patterns()
    if (
        term.addends
        or term.scope == "held"
        or term.quantity in (quantities.SAFE_SUITS, quantities.UNSAFE_SUITS)
    ):
        return bool(part.values)
    if term.scope in quantities.ONE_CARD:
        return not part.values.isdisjoint((0, 1))
    if not (term.scope or term.quantity in FROM_LENGTHS) or term.quantity is quantities.JOKER_HELD:
        return bool(part.values)
    if term.scope and term.quantity.length and term.quantity.ranks:
        short_suits = Term(quantities.short_suits(term.quantity.length), term.scope)
        return _any_between(part, 0, short_suits.of(hands))
    if term.scope and term.quantity.among:
        held, among = suit_lengths(getattr(hands, term.scope)), suit_lengths(term.quantity.among(hands.trump))
        return _any_between(
            part, np.maximum(held + among - RANKS, 0).sum(-1), np.minimum(held, among).sum(-1)
        )
    if term.scope and term.quantity is quantities.TOP_TRUMPS:
        return _any_between(part, 0, trump_length(getattr(hands, term.scope), hands.trump))
    return np.isin(term.of(hands), list(part.values))


def _any_between(part: Part, least: Counts | int, most: Counts) -> Truths:
    values = sorted(part.values)
    return np.searchsorted(values, least) < np.searchsorted(values, most, side="right")


def _outnumbers(inner: Part, outer: Part) -> Truths:
    """Return whether `inner` wants more of some cards than `outer` allows of a set that includes them."""
    few, many, trump = inner.term.quantity.among, outer.term.quantity.among, _patterns().trump
    if not (few and many and outer.term.scope in (inner.term.scope, "dealt")):
        return np.False_
    if min(inner.values) <= max(outer.values):
        return np.False_
    return np.equal(few(trump) & ~many(trump), 0)


@cache
def _patterns() -> PlayedHands:
    """Return one hand, of the lowest cards, for each trump, suit lengths dealt and suit lengths laid."""
    lengths = np.array(list(product(range(RANKS + 1), repeat=SUITS)))
    dealt, laid = (lengths[lengths.sum(axis=1) == size] for size in (DEALT, LAID))
    fits = (dealt[:, None] >= laid).all(axis=-1)
    trump, dealt_place, laid_place = np.nonzero(np.broadcast_to(fits, (TRUMPS, *fits.shape)))
    dealt, laid = dealt[dealt_place], laid[laid_place]
    suits = np.arange(SUITS)
    dealt_cards, laid_cards = (
        (((1 << each) - 1) << (SUIT_BITS * suits)).sum(axis=1) for each in (dealt, laid)
    )
    unknown: dict[str, Any] = dict.fromkeys(
        {*PlayedHands._fields} - {*PlayedHands._field_defaults}, np.zeros_like(trump)
    )
    return PlayedHands(**unknown)._replace(trump=trump, dealt=dealt_cards, laid=laid_cards, bid=laid @ suits)
