"""Turns a system into the tables that the compiled interpreter follows, so that an edit compiles nothing."""

from itertools import groupby
from typing import Any

import numpy as np

from analyzer.conditions import moments, quantities
from analyzer.conditions.condition import AllOf, Condition, Part, joined, part_of, stage_of
from analyzer.conditions.measures import rank_cards
from analyzer.conditions.quantities import KnownWhen, Term
from analyzer.conditions.system import Kind, Rule, Sum, System
from analyzer.engine.policies import system_terms as terms
from analyzer.engine.policies.system import FAR, MET, NOT_MET, RULE, TEST, Tables
from analyzer.game.cards import PACK, TRUMPS

CHOSEN_AT = {
    Kind.LAY: KnownWhen.LAID,
    Kind.CALL: KnownWhen.CALLED,
    Kind.CARD: KnownWhen.LED,
}
ON_LEAD = part_of(Term(moments.PLACE), [1])


def tables_of(system: System) -> Tables:
    writer, rules = _Writer(system), [line.rule for line in system.lines]
    lays, calls, cards = (
        [writer.rule(place, rule) for place, rule in enumerate(rules) if rule.kind is kind]
        for kind in (Kind.LAY, Kind.CALL, Kind.CARD)
    )
    return Tables(
        np.array(writer.addends, terms.ADDEND),
        np.array(writer.tests, TEST),
        np.array(lays + calls + cards, RULE),
        len(lays),
        len(lays + calls),
    )


class _Writer:
    """Collects the rows of addends and tests that the rules point to."""

    def __init__(self, system: System) -> None:
        self.addends: list[tuple[Any, ...]] = []
        self.tests: list[tuple[int, ...]] = []
        self._counts = {
            count: [each for line in system.lines if line.rule.adds_to is count for each in line.rule.total]
            for count in quantities.SYSTEM_COUNTS
        }

    def rule(self, place: int, rule: Rule) -> tuple[int, ...]:
        members = rule.condition.members if isinstance(rule.condition, AllOf) else (rule.condition,)
        after = [each for each in members if stage_of(each) >= CHOSEN_AT[rule.kind]]
        before = [each for each in members if each not in after]
        if any(isinstance(each, Part) and each.term.scope == "led" for each in after):
            before.insert(0, ON_LEAD)
        named = [each for each in after if isinstance(each, Part) and _names_cards(each)]
        after = [each for each in after if each not in named]
        total = rule.total or tuple((1, each.term) for each in named)
        first_tests = [self._tested(joined(AllOf, each), MET, NOT_MET) for each in (before, after)]
        return place, *first_tests, *self._added(total), rule.divisor, rule.call

    def _tested(self, condition: Condition, if_met: int, if_not: int) -> int:
        """Write the tests of a condition, last first, and return the place of the first."""
        if isinstance(condition, Part):
            addends = self._added(tuple(condition.term.addends or [(1, condition.term)]))
            for least, most in _ranges(condition):
                self.tests.append((*addends, least, most, if_met, if_not))
                if_not = len(self.tests) - 1
            return if_not
        for member in reversed(condition.members):
            if isinstance(condition, AllOf):
                if_met = self._tested(member, if_met, if_not)
            else:
                if_not = self._tested(member, if_met, if_not)
        return if_met if isinstance(condition, AllOf) else if_not

    def _added(self, total: Sum) -> tuple[int, int]:
        """Write the addends of a sum, with any count spelled out. Return where they start and end."""
        first = len(self.addends)
        for weight, term in total:
            parts = self._counts[term.quantity] if term and term.quantity in self._counts else [(1, term)]
            self.addends += [_addend(weight * factor, each) for factor, each in parts]
        return first, len(self.addends)


def _names_cards(part: Part) -> bool:
    """Return whether it is like "plays a trump", which can be settled for every card at once."""
    quantity = part.term.quantity
    is_set = quantity.among or quantity.names_cards_in_play
    return bool(is_set) and part.term.scope in quantities.ONE_CARD and part.values & {0, 1} == {1}


def _ranges(part: Part) -> list[tuple[int, int]]:
    """Return the runs of values that meet the test. One that reaches an end of the scale goes on for ever."""
    scale = sorted(part.term.quantity.values)
    runs = [list(run) for is_met, run in groupby(scale, part.values.__contains__) if is_met]
    return [
        (-FAR if run[0] == scale[0] else run[0], FAR if run[-1] == scale[-1] else run[-1]) for run in runs
    ]


def _addend(weight: int, term: Term | None) -> tuple[Any, ...]:
    if term is None:
        return 0, weight, terms.ONE, 0, 0, 0, 0
    quantity = term.quantity
    end, counted = quantity.end_of or (0, quantity)
    among = counted.among(np.arange(TRUMPS)) if counted.among else PACK
    if quantity.among:
        method, number = terms.AMONG, 0
    elif quantity.names_cards_in_play:
        method, number = terms.SET, terms.SETS.index(counted if counted.which else moments.LEGAL_CARDS)
    elif quantity.length is not None:
        method, number = terms.SHORT_SUIT_PLAYED if term.is_of_suit else terms.SHORT_SUITS, quantity.length
        among = rank_cards(*quantity.ranks)
    elif quantity.measure:
        method, number = terms.MEASURE, terms.MEASURES.index(quantity)
    elif quantity is quantities.HOPELESS:
        method, number = terms.HOPELESS, 0
    else:
        method, number = terms.FACT, terms.FACTS.index(quantity)
    scope = list(quantities.SCOPES).index(term.scope or "dealt")
    return among, weight, method, scope, number, end, max(quantity.values) if method == terms.SET else 0
