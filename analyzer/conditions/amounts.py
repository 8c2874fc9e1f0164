"""The grammar of amounts: "4", "4 or 5", "at least 4", "3 to 5", "4枚以上". An amount is a set of numbers."""

from collections.abc import Callable
from operator import ge, gt, le, lt
from typing import NamedTuple, TypeAlias

from analyzer.conditions.grammar import Rules
from analyzer.conditions.vocabulary import Join
from analyzer.game.cards import DEALT

Amount: TypeAlias = frozenset[int]
Comparison: TypeAlias = Callable[[int, int], bool]

EVERY_NUMBER: Amount = frozenset(range(DEALT + 1))
MIRRORED: dict[Comparison, Comparison] = {ge: le, gt: lt, le: ge, lt: gt}
RULES = Rules()


class Span(NamedTuple):
    """One item of an amount."""

    numbers: Amount
    has_prefix: bool = False  # a comparison before it, which might also apply to the next item


def compared(comparison: Comparison, number: int) -> Amount:
    return frozenset(value for value in EVERY_NUMBER if comparison(value, number))


def _is_floor(numbers: Amount) -> bool:
    return DEALT in numbers


RULES.alias("number", "value=NUMBER COUNTER?")


@RULES.add("bound", "before=BEFORE number=number after=AFTER?", "number=number after=AFTER")
def _bound(number: int, before: Comparison | None = None, after: Comparison | None = None) -> Span | None:
    comparison = before or after
    if not comparison or after not in (None, comparison):
        return None
    return Span(compared(comparison, number), has_prefix=after is None)


RULES.alias("span", "value=bound")


@RULES.add("span", "number=number")
def _exact(number: int) -> Span:
    return Span(EVERY_NUMBER & {number})


@RULES.add("span", "low=number THROUGH high=number UNTIL?", "BETWEEN low=number join=JOIN high=number")
def _from_to(low: int, high: int, join: Join = Join.AND) -> Span | None:
    return Span(compared(ge, low) & compared(le, high)) if low < high and join is Join.AND else None


@RULES.add("span", "first=bound join=JOIN? second=bound")
def _two_bounds(first: Span, second: Span, join: Join = Join.AND) -> Span | None:
    if join in (Join.AND, Join.COMMA, Join.LOOSE_AND) and _is_floor(first.numbers) != _is_floor(
        second.numbers
    ):
        return Span(first.numbers & second.numbers) if first.numbers & second.numbers else None
    return None


@RULES.add("next_span", "join=joiner span=span")
def _next_span(join: Join, span: Span) -> tuple[Join, Span] | None:
    return (join, span) if join in (Join.OR, Join.COMMA_OR, Join.NOR, Join.KA, Join.COMMA, Join.TO) else None


@RULES.add("spans", "group=GROUP? first=span rest=next_span*")
def _spans(first: Span, rest: tuple[tuple[Join, Span], ...], group: Join = Join.OR) -> Amount | None:
    numbers, previous = first.numbers, first
    for join, span in rest:
        # "At least 4 or 5" and "at least 2, at most 4" do not offer a choice between their items.
        if previous.has_prefix and not (span.has_prefix and join is not Join.COMMA):
            return None
        # In "bid 0 or 1 or at least 4 trumps" the comparison starts a new clause.
        if span.has_prefix and not previous.has_prefix and numbers != {0}:
            return None
        if (join is Join.COMMA and numbers & span.numbers) or (join is Join.NOR and group is not Join.NOR):
            return None
        numbers, previous = numbers | span.numbers, span
    if group is Join.NOR and rest:
        return EVERY_NUMBER - numbers
    return numbers if group is Join.OR else None


RULES.alias("amount", "EXACTLY? value=spans EXACTLY_AFTER?")


@RULES.add("amount", "OTHER_THAN EXACTLY? numbers=spans", "numbers=spans EXCEPT")
def _other_than(numbers: Amount) -> Amount:
    return EVERY_NUMBER - numbers


RULES.alias("joiner", "value=JOIN")


@RULES.add("joiner", "first=JOIN second=JOIN")
def _joiner_with_comma(first: Join, second: Join) -> Join | None:
    if Join.COMMA not in (first, second):
        return None
    other = second if first is Join.COMMA else first
    if other in (Join.OR, Join.KA):
        return Join.COMMA_OR
    return {Join.AND: Join.LOOSE_AND, Join.MODIFIER: Join.LOOSE_AND, Join.WITH: None}.get(other, other)
