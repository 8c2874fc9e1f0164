"""A parsed condition: tests on single terms, joined by "and" and "or".

The tree is kept in negation normal form, so a "not" is pushed down into the values of the tests.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Any, TypeAlias

import numpy as np

from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import KnownWhen, Term

Truths: TypeAlias = Any  # a Boolean for each hand, or one for them all


@dataclass(frozen=True)
class Part:
    """A test that a term, such as the number of trumps kept, has one of some values."""

    term: Term
    values: frozenset[int]


@dataclass(frozen=True)
class AllOf:
    members: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    members: tuple["Condition", ...]


Condition: TypeAlias = Part | AllOf | AnyOf
EVERY_HAND = AllOf(())


def part_of(term: Term, values: Iterable[int]) -> Part:
    """Return the test for those of `values` that the term can have."""
    return Part(term, frozenset(values).intersection(term.quantity.values))


def joined(kind: type[AllOf] | type[AnyOf], members: Iterable[Condition]) -> Condition:
    """Join conditions with "and" (`AllOf`) or "or" (`AnyOf`), flattening members of the same kind."""
    flat = [each for member in members for each in (member.members if isinstance(member, kind) else [member])]
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def negated(condition: Condition) -> Condition:
    """Return the opposite condition, by De Morgan's laws."""
    if isinstance(condition, Part):
        return Part(condition.term, frozenset(condition.term.quantity.values) - condition.values)
    return joined(AnyOf if isinstance(condition, AllOf) else AllOf, map(negated, condition.members))


def parts_of(condition: Condition) -> Iterator[Part]:
    if isinstance(condition, Part):
        yield condition
    else:
        for member in condition.members:
            yield from parts_of(member)


def with_terms(condition: Condition, changed: Callable[[Term], Term]) -> Condition:
    """Return the condition with each of its terms replaced by `changed(term)`."""
    if isinstance(condition, Part):
        return part_of(changed(condition.term), condition.values)
    return type(condition)(tuple(with_terms(member, changed) for member in condition.members))


def stage_of(condition: Condition) -> KnownWhen:
    """Return how far a deal must have come before the whole condition is known."""
    return max((part.term.stage for part in parts_of(condition)), default=KnownWhen.DEALT)


def scopes_of(condition: Condition) -> set[str]:
    return {scope for part in parts_of(condition) for scope in part.term.scopes}


def meets(condition: Condition, hands: PlayedHands, stage: KnownWhen = KnownWhen.PLAYED) -> Truths:
    """Return whether each hand meets the condition. Tests that are not yet known at `stage` count as met."""
    everyone = np.ones(hands.seat.shape, bool)
    if isinstance(condition, Part):
        term = condition.term
        return everyone if term.stage > stage else np.isin(term.of(hands), list(condition.values))
    truths = (meets(member, hands, stage) for member in condition.members)
    return reduce(and_, truths, everyone) if isinstance(condition, AllOf) else reduce(or_, truths)
