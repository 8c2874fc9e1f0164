"""Cutting a condition into clauses and the words that join them.

This is a shortest-path search over the places in the text. Fewer clauses cost less, so "no aces or kings"
is one clause and not two. Every way of cutting that has the least cost is returned, and if they differ in
meaning the condition is ambiguous.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, TypeAlias

from analyzer.conditions.clauses import Clause, ClauseKind
from analyzer.conditions.grammar import Parser, Rules
from analyzer.conditions.vocabulary import Join, Scope, Style

MOST_CUTS = 16  # kept for any one place. A text with more is refused as ambiguous.
CLAUSE_COST, GAP_COST, PREFERRED_SAVING, INCOMPLETE_COST = 10, 3, 1, 100
RULES = Rules()


class Role(IntEnum):
    CLAUSE = auto()
    JOIN = auto()
    SCOPE = auto()  # before its clauses
    SCOPE_AFTER = auto()
    NOT = auto()
    NOT_AFTER = auto()
    EXCEPT = auto()  # 以外
    GROUP = auto()  # either, neither, both
    HAS = auto()
    OPEN = auto()
    CLOSE = auto()


class State(IntEnum):
    """What came last. A step that reads no text leads to a later state, which keeps the search in order."""

    BARE_RANK = auto()
    CLAUSE = auto()
    GAP = auto()
    WITH = auto()
    START = auto()


@dataclass(frozen=True)
class Piece:
    role: Role
    value: Any
    start: int = field(compare=False)
    end: int = field(compare=False)


Segmentation: TypeAlias = tuple[Piece, ...]
Step: TypeAlias = tuple[
    Role | None, Any, int, State, int
]  # a piece or none, its end, the next state, its cost

_BEFORE_CLAUSE = {
    "SCOPE": Role.SCOPE,
    "NOT": Role.NOT,
    "GROUP": Role.GROUP,
    "HAS": Role.HAS,
    "OPEN": Role.OPEN,
}
_AFTER_CLAUSE = {
    "scope_after": Role.SCOPE_AFTER,
    "NOT_AFTER": Role.NOT_AFTER,
    "EXCEPT": Role.EXCEPT,
    "CLOSE": Role.CLOSE,
}


@RULES.add(
    "scope_after", "IS? scope=SCOPE", "marked=OPEN scope=SCOPE CLOSE", "PARTICLE? scope=SCOPE marked=END"
)
def _scope_after(scope: Scope, marked: bool = False) -> str | None:
    return scope.name if marked or scope.style is Style.VERB else None


@RULES.add("scope_after", "PARTICLE? verb=SCOPE_VERB")
def _verb_after(verb: tuple[str, bool]) -> str | None:
    return verb[0] if verb[1] else None


def cheapest_cuts(parser: Parser) -> list[Segmentation]:
    """Return the ways of reading the whole text that cost least. There are none if it is not grammatical."""
    best: dict[tuple[int, State], tuple[int, list[Segmentation]]] = {(parser.start, State.START): (0, [()])}
    waiting = list(best)
    while waiting:
        place, state = node = heapq.heappop(waiting)
        cost, cuts = best[node]
        for role, value, end, after, more in _steps(parser, place, state):
            if (end, after) <= node:
                continue
            if (end, after) not in best:
                heapq.heappush(waiting, (end, after))
            least, known = best.get((end, after), (cost + more + 1, []))
            if cost + more <= least:
                longer = [(*cut, Piece(role, value, place, end)) if role else cut for cut in cuts]
                kept = dict.fromkeys([*(known if cost + more == least else []), *longer])
                best[end, after] = cost + more, list(kept)[:MOST_CUTS]
    endings = [
        best[node] for state in (State.BARE_RANK, State.CLAUSE) if (node := (len(parser.text), state)) in best
    ]
    least = min((cost for cost, _ in endings), default=0)
    return [cut for cost, cuts in endings if cost == least for cut in cuts]


def _steps(parser: Parser, place: int, state: State) -> Iterator[Step]:
    if state in (State.BARE_RANK, State.CLAUSE):
        for join, end in parser.read("joiner", place):
            is_tight = join in (Join.WITH, Join.MODIFIER, Join.INCLUDING)
            is_particle = join is Join.MODIFIER and end > place  # it more likely belongs within a clause
            cost = GAP_COST + 1 if is_particle else is_tight * (GAP_COST - 1)
            yield Role.JOIN, join, end, State.WITH if is_tight else State.START, cost
        if state is State.CLAUSE:
            yield Role.JOIN, Join.GAP, place, State.GAP, GAP_COST
        for symbol, role in _AFTER_CLAUSE.items():
            cost = int(role is Role.EXCEPT)  # a clause that ends in 以外 takes the word itself if it can
            yield from ((role, value, end, State.CLAUSE, cost) for value, end in parser.read(symbol, place))
        yield from ((None, None, end, State.CLAUSE, 0) for _, end in parser.read("closing", place))
        return
    for clause, end in parser.read("clause", place):
        is_bare = ClauseKind.BARE_RANK in clause.kind
        if not (is_bare and state is State.GAP):
            yield Role.CLAUSE, clause, end, State.BARE_RANK if is_bare else State.CLAUSE, _cost(clause)
    for symbol, role in _BEFORE_CLAUSE.items():
        yield from ((role, value, end, State.START, 0) for value, end in parser.read(symbol, place))
    # After "with" or nothing, "is" would tie two clauses together, as in "1 trump is an ace".
    for _, end in parser.read("opening" if state is State.START else "OPENING", place):
        yield None, None, end, state, 0


def _cost(clause: Clause) -> int:
    cost = CLAUSE_COST - PREFERRED_SAVING * (ClauseKind.PREFERRED in clause.kind)
    return cost + INCOMPLETE_COST * (ClauseKind.NEEDS_NUMBER in clause.kind)


RULES.alias("opening", "OPENING|IS|COMMA|COLON")
RULES.alias("closing", "CLOSING", "COMMA END", "COMMA BEFORE_CLOSE")
