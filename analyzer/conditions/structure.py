"""Putting settled clauses together into one condition."""

from analyzer.conditions import refusals
from analyzer.conditions.choices import Choices
from analyzer.conditions.clauses import ClauseKind
from analyzer.conditions.condition import AllOf, AnyOf, Condition, joined, negated, parts_of
from analyzer.conditions.refusals import RefusedReading, refusal
from analyzer.conditions.sentences import Piece, Role
from analyzer.conditions.things import ORS
from analyzer.conditions.vocabulary import Join

DEEPEST = 8


class Structure:
    """Groups settled clauses by recursive descent: brackets, "not", "either", then "and" and "or"."""

    def __init__(self, text: str, pieces: list[Piece], choices: Choices) -> None:
        self.text, self.pieces, self.choose = text, pieces, choices.choose
        self.place = 0

    def whole(self) -> Condition:
        condition = self._chain(depth=0)
        if stray := self._next(*Role):
            raise refusal(refusals.OUT_OF_PLACE, self.text, stray.start, stray.end)
        return condition

    def _next(self, *roles: Role, ahead: int = 0) -> Piece | None:
        piece = self.pieces[self.place + ahead] if self.place + ahead < len(self.pieces) else None
        return piece if piece and piece.role in roles else None

    def _take(self, *roles: Role) -> Piece | None:
        piece = self._next(*roles)
        self.place += piece is not None
        return piece

    def _next_join(self) -> Join | None:
        piece = self._next(Role.JOIN)
        return piece.value if piece else None

    def _chain(self, depth: int) -> Condition:
        units, joins = [self._unit(depth)], list[Join]()
        while piece := self._take(Role.JOIN):
            if piece.value is Join.NOR:
                raise refusal(refusals.OUT_OF_PLACE, self.text, piece.start, piece.end)
            joins.append(self.choose(Join.TO, Join.KA) if piece.value is Join.YA else piece.value)
            units.append(self._unit(depth))
            is_denied = self.pieces[self.place - 1].role in (Role.NOT_AFTER, Role.EXCEPT)
            if is_denied and joins[-1] in (Join.TO, Join.KA) and self.choose(False, True):
                # The denial at the end of a Japanese list covers the whole list.
                denied = [units.pop()]
                while joins and joins[-1] in (Join.TO, Join.KA):
                    joins.pop()
                    denied.insert(0, negated(units.pop()))
                units.append(joined(AllOf, denied))
        return self._grouped(units, joins)

    def _grouped(self, units: list[Condition], joins: list[Join]) -> Condition:
        """ "And" binds more tightly than "or". A comma or "with" beside an "or" may not."""
        ors, ands = {join for join in joins if join in ORS}, {join for join in joins if join not in ORS}
        alternatives = _split(units, joins, at_or=True)
        usual = joined(AnyOf, [joined(AllOf, members) for members in alternatives])
        is_parallel = len({next(parts_of(members[0])).term for members in alternatives}) == 1 or (
            len(ands) == 1 and Join.COMMA not in ands and all(len(members) > 1 for members in alternatives)
        )
        is_plain = (ands == {Join.AND} and Join.KA not in ors) or (
            ors == {Join.COMMA_OR} and Join.COMMA not in ands
        )
        if (
            not ors
            or not ands
            or is_plain
            or (is_parallel and not (ands == {Join.COMMA} and len(alternatives[-1]) == 1))
        ):
            return usual
        or_first = joined(AllOf, [joined(AnyOf, members) for members in _split(units, joins, at_or=False)])
        return self.choose(or_first, usual, *([joined(AnyOf, units)] if ands == {Join.COMMA} else []))

    def _unit(self, depth: int) -> Condition:
        while self._take(Role.SCOPE, Role.HAS):
            pass
        first = self.pieces[self.place]
        self.place += 1
        if depth > DEEPEST:
            raise refusal(refusals.TOO_DEEP, self.text, first.start, first.end, limit=DEEPEST)
        if first.role is Role.NOT:
            unit = negated(self._denied(depth + 1, is_word=first.value))
        elif first.role is Role.GROUP:
            unit = self._either(first, depth + 1)
        elif first.role is Role.OPEN:
            unit = self._chain(depth + 1)
            if not self._take(Role.CLOSE):
                raise refusal(refusals.UNCLOSED, self.text, first.start, first.end)
        else:
            unit = first.value.condition
        if denial := self._take(Role.NOT_AFTER, Role.EXCEPT):
            if first.role is Role.CLAUSE and not _can_be_denied(first.value.kind, unit, denial.role):
                raise refusal(refusals.OUT_OF_PLACE, self.text, denial.start, denial.end)
            unit = negated(unit)
        for part in parts_of(unit):
            if not part.values:
                raise refusals.no_such_value(
                    part.term.quantity, self.text, first.start, self.pieces[self.place - 1].end
                )
        return unit

    def _denied(self, depth: int, is_word: bool) -> Condition:
        """Return what a "not" denies. In "not an ace or a king", that may be the whole list."""
        has_verb = bool(self._next(Role.SCOPE, Role.HAS))
        unit = self._unit(depth)
        last, join, following = (
            self.pieces[self.place - 1],
            self._next_join(),
            self._next(Role.CLAUSE, ahead=1),
        )
        if not (is_word and last.role is Role.CLAUSE and following):
            return unit
        is_alike = ClauseKind.PRESENCE in last.value.kind & following.value.kind or (
            next(parts_of(unit)).term == next(parts_of(following.value.condition)).term
        )
        may_extend = (join is Join.OR and (is_alike or has_verb)) or (
            join is Join.AND and is_alike and has_verb
        )
        if not (may_extend and self.choose(False, True)):
            return unit
        members = [unit]
        while self._next_join() is join and self._next(Role.CLAUSE, ahead=1):
            self._take(Role.JOIN)
            members.append(self._unit(depth))
        return joined(AnyOf if join is Join.OR else AllOf, members)

    def _either(self, word: Piece, depth: int) -> Condition:
        """Read what follows "either", "neither" or "both", which act as an opening bracket."""
        members = [[self._unit(depth)]]
        if word.value is Join.AND:
            if self._next_join() is Join.AND and self._take(Role.JOIN):
                members[0].append(self._unit(depth))
            if not isinstance(both := joined(AllOf, members[0]), AllOf):
                raise refusal(refusals.OUT_OF_PLACE, self.text, word.start, word.end, RefusedReading)
            return both
        is_complete = isinstance(members[0][0], AnyOf)
        while join := self._next_join():
            if join not in ORS and is_complete and not (join is not Join.COMMA and self._may_go_on(members)):
                break
            self._take(Role.JOIN)
            if join in (*ORS, Join.COMMA):
                members.append([])
            members[-1].append(self._unit(depth))
            is_complete = is_complete or join in ORS
        if not is_complete:
            raise refusal(refusals.OUT_OF_PLACE, self.text, word.start, word.end, RefusedReading)
        either = joined(AnyOf, [joined(AllOf, each) for each in members])
        return negated(either) if word.value is Join.NOR else either

    def _may_go_on(self, members: list[list[Condition]]) -> bool:
        """Return whether the "and C" of "either A or B and C" is taken as part of the last alternative."""
        if (
            len(members) == 1
            or self._next_join() is Join.LOOSE_AND
            or self._next(Role.GROUP, Role.SCOPE, ahead=1)
        ):
            return False
        return len(members[-1]) < len(members[0]) or self.choose(False, True)


def _can_be_denied(kind: ClauseKind, condition: Condition, denial: Role) -> bool:
    """ "エース以外" names the other cards, and "シングルトンがエースではない" still has its singleton."""
    terms = [part.term for part in parts_of(condition)]
    if ClauseKind.PRESENCE not in kind or all(term.scope == "led" for term in terms):
        return True
    if any(term.quantity.length and term.quantity.ranks for term in terms):
        return False
    return denial is Role.NOT_AFTER or all(term.quantity.length is not None for term in terms)


def _split(units: list[Condition], joins: list[Join], *, at_or: bool) -> list[list[Condition]]:
    """Split a chain at each "or", or at each other joining word."""
    groups = [[units[0]]]
    for join, unit in zip(joins, units[1:], strict=True):
        if (join in ORS) == at_or:
            groups.append([])
        groups[-1].append(unit)
    return groups
