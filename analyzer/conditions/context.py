"""Settling each clause in its context, above all which cards it counts."""

import re
from dataclasses import replace
from typing import NamedTuple

from analyzer.conditions import quantities, refusals
from analyzer.conditions.choices import Choices
from analyzer.conditions.clauses import Clause, ClauseKind, Extent, ShareOfScope
from analyzer.conditions.condition import AllOf, AnyOf, Condition, Part, joined, negated, part_of, with_terms
from analyzer.conditions.neighbours import Neighbours, quantities_of
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import ANY_SUIT, SCOPES, SIDE_SUITS, Quantity, Term
from analyzer.conditions.refusals import RefusedReading, refusal
from analyzer.conditions.sentences import Piece, Role, Segmentation
from analyzer.conditions.vocabulary import Join, Style
from analyzer.game.cards import NO_TRUMP, SUITS

HAND_SCOPES = ("dealt", "kept")


class Settled(NamedTuple):
    """A clause whose scope and suit are known."""

    condition: Condition
    kind: ClauseKind


def _in_scope(meaning: Condition | ShareOfScope, scope: str | None) -> Condition:
    if not isinstance(meaning, ShareOfScope):
        return with_terms(
            meaning, lambda term: Term(term.quantity, scope if term.quantity.is_of_cards else None)
        )
    assert scope
    (quantity, extent), size = meaning, SCOPES[scope]
    term = Term(quantity, scope)
    per_suit = len(quantity.ranks) or quantities.RANKS

    def holding(suits: int) -> Part:
        every = suits * per_suit
        return part_of(
            term, {{Extent.EVERY_ONE: every, Extent.NOTHING_ELSE: size}.get(extent, min(every, size))}
        )

    if quantity.suit != SIDE_SUITS or holding(SUITS) == holding(SUITS - 1):
        return holding(SUITS if quantity.suit in (ANY_SUIT, SIDE_SUITS) else 1)
    no_trump = part_of(Term(quantities.TRUMP), {NO_TRUMP})
    return joined(AnyOf, [AllOf((no_trump, holding(SUITS))), AllOf((negated(no_trump), holding(SUITS - 1)))])


class Context:
    """Reads the pieces of one condition from left to right, keeping track of the scope in force."""

    def __init__(self, text: str, cut: Segmentation, scope: str | None, choices: Choices) -> None:
        self.text, self.choose = text, choices.choose
        self.pieces = list(cut)
        self.shared: set[int] = set()  # where each clause starts whose scope was named after it
        self._attach_scopes()
        self.neighbours = Neighbours(text, self.pieces, choices)
        named = (self._scope_named(piece) for piece in self.pieces)
        # `standing` is the scope in force, and `hand` the last such scope that was a whole hand.
        self.hand = self.standing = scope or next((name for name in named if name in HAND_SCOPES), None)
        self.is_given, self.is_labelled, self.is_by_verb = scope is not None, False, False
        self.recent: str | None = None  # named for an earlier clause alone, but perhaps meant for later ones

    def settled(self) -> list[Piece]:
        """Return the pieces without the words for scopes, and with a `Settled` for each clause."""
        result, outer = [], []
        for place, piece in enumerate(self.pieces):
            if piece.role is Role.SCOPE:
                self._enter(piece.value.name, piece.value.style)
            elif piece.role is Role.OPEN:
                has_own_scope = self.pieces[place + 1].role is Role.SCOPE and (
                    self.is_given or self.is_labelled
                )
                outer.append(self.standing if has_own_scope else None)
            elif piece.role is Role.CLOSE and outer and (scope := outer.pop()) and scope != self.standing:
                inner = self.standing
                self._enter(scope, Style.LABEL)
                self.recent = inner
            if piece.role is Role.CLAUSE:
                result.append(replace(piece, value=Settled(self._condition(place), piece.value.kind)))
            else:
                result.append(piece)
        return result

    def _enter(self, scope: str, style: Style) -> None:
        self.standing, self.recent, self.is_labelled = scope, None, True
        self.is_by_verb = scope == "led" or (scope == "laid" and style is not Style.LABEL)
        self.hand = scope if scope in HAND_SCOPES else self.hand

    @staticmethod
    def _scope_named(piece: Piece) -> str | None:
        return (
            piece.value.name
            if piece.role is Role.SCOPE
            else piece.value.scope
            if piece.role is Role.CLAUSE
            else None
        )

    def _attach_scopes(self) -> None:
        """Move a scope that belongs to one clause or bracket, as in "4 trumps dealt", into its clauses."""
        pieces, self.pieces = self.pieces, []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            last = self.pieces[-1] if self.pieces else None
            if piece.role is Role.SCOPE_AFTER:
                # In "dealer leads a trump" the verb can only belong to what follows it.
                counts_nothing = (
                    last
                    and last.role is Role.CLAUSE
                    and not any(each.is_of_cards for each in quantities_of(last.value.meanings[0]))
                )
                if counts_nothing and following and following.value is Join.GAP:
                    raise refusal(refusals.OUT_OF_PLACE, self.text, piece.start, piece.end, RefusedReading)
                self._attach(piece.value, piece, self._start_of_unit())
                continue
            self.pieces.append(piece)
            if piece.role is Role.CLAUSE and ClauseKind.VERB in piece.value.kind:
                self.shared.add(piece.start)
            if piece.role is Role.CLAUSE and last and last.role is Role.SCOPE:
                if last.value.style is Style.ADJECTIVE:
                    del self.pieces[-2]
                    self._attach(last.value.name, last, len(self.pieces) - 1)
                    self.shared.discard(piece.start)
                elif last.value.style is Style.VERB and piece.value.scope not in (None, last.value.name):
                    raise refusal(refusals.OUT_OF_PLACE, self.text, last.start, piece.end, RefusedReading)

    def _start_of_unit(self) -> int:
        depth = 0
        for place in reversed(range(len(self.pieces))):
            role = self.pieces[place].role
            depth += (role is Role.CLOSE) - (role is Role.OPEN)
            if depth == 0 and role in (Role.CLAUSE, Role.OPEN):
                return place
        return 0

    def _attach(self, scope: str, words: Piece, first: int) -> None:
        before = self.pieces[first - 1] if first else None
        is_contradicted = (
            before
            and before.role is Role.SCOPE
            and before.value.style is Style.VERB
            and before.value.name != scope
        )
        for place, piece in enumerate(self.pieces[first:], first):
            if piece.role is Role.SCOPE or is_contradicted or self._scope_named(piece) not in (None, scope):
                raise refusal(refusals.OUT_OF_PLACE, self.text, words.start, words.end, RefusedReading)
            if piece.role is Role.CLAUSE:
                clause = piece.value._replace(scope=scope, kind=piece.value.kind | ClauseKind.VERB)
                self.pieces[place] = replace(piece, value=clause)
                self.shared.add(piece.start)

    def _condition(self, place: int) -> Condition:
        piece = self.pieces[place]
        clause: Clause = piece.value
        words = self.neighbours.own_words(place)
        label = next((each.value for each in reversed(words) if each.role is Role.SCOPE), None)
        is_held = any(each.role is Role.HAS for each in words)
        named = clause.scope or (label.name if label else None)
        by_verb = ClauseKind.VERB in clause.kind or bool(label and label.style is not Style.LABEL)

        if ClauseKind.REPEATED in clause.kind:
            raise refusal(refusals.TWICE, self.text, piece.start, piece.end)
        if ClauseKind.NEEDS_NUMBER in clause.kind:
            is_had = is_held or named == "led" or (named == "laid" and by_verb)
            if not (is_had and ClauseKind.PRESENCE in clause.kind):
                raise refusal(refusals.HOW_MANY, self.text, piece.start, piece.end, RefusedReading)
        if ClauseKind.NO_TRUMP_WORDS in clause.kind:
            meaning = clause.meanings[self._means_no_cards(place, named, by_verb, is_held)]
        else:
            meaning = self.choose(*clause.meanings)
        meaning = self.neighbours.linked(place, meaning)

        scope = self._scope(place, meaning, is_held)
        if scope == "laid" and by_verb and any(each.length is not None for each in quantities_of(meaning)):
            raise refusal(refusals.SHORT_SUIT_LAID, self.text, piece.start, piece.end)
        if (
            isinstance(meaning, ShareOfScope)
            and by_verb
            and meaning.extent is not Extent.NOTHING_ELSE
            and scope != "dealt"
        ):
            # "Keeps all the trumps" may mean all that were dealt.
            none_elsewhere = part_of(Term(meaning.quantity, "laid" if scope == "kept" else "kept"), {0})
            return self.choose(_in_scope(meaning, scope), none_elsewhere)
        return _in_scope(meaning, scope)

    def _means_no_cards(self, place: int, named: str | None, by_verb: bool, is_held: bool) -> bool:
        """Return whether words such as "no trump" count cards, rather than name the deal's trump."""
        piece = self.pieces[place]
        if named in ("laid", "led") or (named and by_verb and piece.value.scope):
            return True
        is_with = self.neighbours.join_before(place) is Join.WITH or re.search(
            r"(?i)\bwith\s*$", self.text[: piece.start]
        )
        is_in_hand = re.match(r"(?i)in\s+(?:\w+\s+)?hand|held", self.text[piece.end :])
        if is_in_hand:
            return True
        is_of_cards = named or is_held or is_with or self.standing in ("laid", "led")
        if is_of_cards or ClauseKind.USUALLY_THE_DEAL not in piece.value.kind:
            raise refusal(refusals.WHICH_NO_TRUMP, self.text, piece.start, piece.end)
        return False

    def _scope(self, place: int, meaning: Condition | ShareOfScope, is_held: bool) -> str | None:
        piece, counted = self.pieces[place], [each for each in quantities_of(meaning) if each.is_of_cards]
        scope = piece.value.scope
        if scope:
            self.recent = scope
            if scope in HAND_SCOPES and not (self.is_given or self.is_labelled):
                self.hand = self.standing = scope
        elif counted:
            scopes = self._scopes_within_reach(place, counted, is_held)
            if None in scopes:
                raise refusal(refusals.WHICH_CARDS, self.text, piece.start, piece.end)
            if len(scopes) > 1:
                scopes = [each for each in scopes if is_possible(_in_scope(meaning, each))] or scopes[:1]
            scope = self.choose(*scopes)
        if scope == "led" and not all(quantity.fits_one_card for quantity in counted):
            raise refusal(refusals.NOT_OF_LEAD, self.text, piece.start, piece.end, RefusedReading)
        return scope

    def _scopes_within_reach(self, place: int, counted: list[Quantity], is_held: bool) -> list[str | None]:
        """Return the scopes that a clause without one of its own could be meant to have."""
        is_labelled = any(each.role is Role.SCOPE for each in self.neighbours.lead_in(place))
        is_about_hand = is_held or self.neighbours.join_before(place) is Join.WITH

        def reaches(scope: str | None) -> bool:
            """A word for the bid cards or the lead reaches only to clauses that could well be about them."""
            fits = all(each.fits_one_card and (scope == "led" or not each.length) for each in counted)
            return scope in HAND_SCOPES or (scope is not None and fits and not is_about_hand)

        scopes = [
            self.standing if is_labelled or not self.is_by_verb or reaches(self.standing) else self.hand
        ]
        scopes += [self.recent] if reaches(self.recent) else []
        later, is_one_verb = self._scope_named_later(place)
        if is_one_verb and not (self.is_given or self.is_labelled):
            return [later]
        is_open = not (self.is_labelled or (self.is_given and later in HAND_SCOPES))
        if is_one_verb or (is_open and reaches(later)):
            scopes.append(later)
        return list(dict.fromkeys(scopes))

    def _scope_named_later(self, place: int) -> tuple[str | None, bool]:
        """Return the scope at the end of this clause's list, and whether it is a shared Japanese verb."""
        joins: set[Join] = set()
        for piece in self.pieces[place + 1 :]:
            if piece.role is Role.JOIN:
                joins.add(piece.value)
            elif piece.role is not Role.CLAUSE:
                break
            elif piece.value.scope:
                is_one_verb = joins <= {Join.TO, Join.KA, Join.YA}
                is_list = is_one_verb or joins <= {Join.AND, Join.OR, Join.COMMA}
                return (
                    (piece.value.scope, is_one_verb)
                    if is_list and piece.start in self.shared
                    else (None, False)
                )
        return None, False
