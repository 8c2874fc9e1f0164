"""Reading a condition, or the things to group by. Nothing that is typed is ever run.

`vocabulary.py` has the words and `grammar.lark` the grammar. `readings.py` finds every parse, `meanings.py`
says what each means, and `context.py` what a part takes from its neighbours. Unless exactly one meaning comes
out, the text is refused.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Any, TypeVar

from lark import Token

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, quoted
from analyzer.conditions import refusals
from analyzer.conditions.condition import EVERY_HAND, AnyOf, Condition, Part, parts_of
from analyzer.conditions.context import HAND_SCOPES, conditions_of, scoped
from analyzer.conditions.meanings import Groups
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import ONE_CARD, SYSTEM_COUNTS, Term
from analyzer.conditions.readings import MOST_READINGS, Readings, words_of
from analyzer.conditions.refusals import Refusal, Span
from analyzer.conditions.vocabulary import RANK_OR_COUNT
from analyzer.conditions.wording import IN_SCOPE, SCOPE_NAMES, condition_text, condition_words, term_name
from analyzer.game.notation.spelling import in_katakana

LONGEST_TEXT, MOST_PARTS, MOST_LEVELS = 500, 24, 8
MOST_NOUNS = 30  # of each set below, checked before the parse, which is slow past that
MOST_OFFERED = 4  # readings shown

TOO_MANY = Phrase("the condition has too many parts: the limit is {limit}")
TOO_MANY_NOUNS = Phrase(
    "the condition names too many things: the limit is {limit}, and a part like `a singleton ace` names two"
)
AMBIGUOUS = Phrase("{words} can be read in more than one way. Write the one that you mean:")
IMPOSSIBLE = Phrase("no hand can meet the condition. It was understood as: {condition}")
NEEDS_TURN = Phrase(
    "`{term}` is known only at a turn in the play, so it needs a rule about a card, as in "
    '`chart --rule "plays a winner" --trick 2`'
)
NOT_A_GROUP = Phrase(
    "cannot group by {words}. Name a thing such as bid, trump, seat, trumps, voids, aces, shape or ♠A"
)
# A part has at most one word of each of these sets, unless it lists values or is like "singleton aces".
NOUNS = (
    {"RANK", "RANKS", "THING", "CARDS", "NUMBERED", "NAMED", "STATE", "SHORT"},
    {"SUIT", "SYMBOL", "TRUMP", "VALUE"},
    {"SPOT", "RANK"},
)

Meaning = TypeVar("Meaning")


def parse_condition(typed: str, scope: str | None = None, *, in_system: bool = False) -> Condition:
    """Read a condition in English or Japanese. An empty text is met by every hand.

    `scope` is the cards to count until the text names others: "dealt", "kept", "laid" or "led". The words
    `points` and `spare` are known only `in_system`.
    Raises BadInput if the text is outside the grammar, has more than one reading or passes a limit.
    """
    text, words = _split(typed, in_system)
    if [word.type for word in words] in ([], ["_HANDS"], ["_ALL"]):
        return EVERY_HAND
    readings = Readings(text, words, "condition")
    condition = _the_one(text, readings, lambda tree: conditions_of(tree, scope), _gist, condition_words)
    if sum(len(part.term.addends) or 1 for part in parts_of(condition)) > MOST_PARTS:
        raise BadInput(TOO_MANY(limit=MOST_PARTS))
    return condition


def check_needs_no_turn(terms: Iterable[Term]) -> None:
    if early := [term for term in terms if term.needs_turn]:
        raise BadInput(NEEDS_TURN(term=term_name(early[0])))


def possible_condition(typed: str, scope: str | None = None, *, at_turn: bool = False) -> Condition:
    """Read a condition as `parse_condition` does, but also refuse one that no hand can meet.

    It may speak of a moment of play only if it will be tested `at_turn`.
    """
    condition = parse_condition(typed, scope)
    if not at_turn:
        check_needs_no_turn(part.term for part in parts_of(condition))
    if not is_possible(condition):
        raise BadInput(IMPOSSIBLE(condition=condition_text(condition)))
    return condition


def checked_scope(cards: str | None) -> str | None:
    """Check the setting that says which cards to count where a condition does not."""
    if cards not in (None, *HAND_SCOPES):
        raise BadInput(_("cards is dealt or kept, not {value}", value=quoted(cards)))
    return cards


def parse_groups(typed: str, scope: str | None = None, *, in_system: bool = False) -> list[Term]:
    """Read things to group by, with commas between them. A scope holds for the things after it too.

    Raises BadInput if one is not a quantity, or counts cards without saying which.
    """
    text, words = _split(typed, in_system)
    if not words:
        return []
    try:
        readings = Readings(text, words, "groups")
    except Refusal as refusal:
        is_general = refusal.cause in (refusals.OUT_OF_PLACE, refusals.UNFINISHED)
        raise Refusal(NOT_A_GROUP, refusal.at) if is_general else refusal from None
    return _the_one(text, readings, lambda groups: [_terms(groups, scope)], tuple, _group_words)


def _terms(groups: Groups, scope: str | None) -> list[Term]:
    scope = scope or next((each for term, _at in groups for each in term.scopes if each in HAND_SCOPES), None)
    terms = []
    for term, at in groups:
        terms.append(scoped(term, scope, at))
        scope = term.scope if term.scope and term.scope not in ONE_CARD else scope
    return terms


def _group_words(terms: list[Term]) -> str:
    names = [(term.scope, term_name(term, scoped=False)) for term in terms]
    return ", ".join(
        IN_SCOPE(scope=SCOPE_NAMES[scope](), words=name) if scope else name for scope, name in names
    )


def _the_one(
    text: str,
    readings: Readings,
    settled: Callable[[Any], Iterable[Meaning]],
    gist: Callable[[Meaning], Hashable],
    said: Callable[[Meaning], str],
) -> Meaning:
    """Return the only meaning, or refuse the text. Meanings with the same `gist` are one."""
    found: dict[Hashable, Meaning] = {}
    causes = []
    for parse in readings.found:
        try:
            for meaning in islice(settled(parse), MOST_READINGS):
                found.setdefault(gist(meaning), meaning)
        except Refusal as refusal:
            causes.append(refusal)
    if not found:
        raise causes[0]
    if len(found) > 1 or not readings.is_whole:
        offered = map(said, islice(found.values(), MOST_OFFERED))
        raise BadInput("\n  ".join([AMBIGUOUS(words=quoted(text)), *offered]))
    return found.popitem()[1]


def _gist(condition: Condition) -> Hashable:
    """Return what is the same for conditions that differ only in order, or as `bid 1 or 2` can."""
    if isinstance(condition, Part):
        return condition
    merge = frozenset.union if isinstance(condition, AnyOf) else frozenset.intersection
    parts = [each for each in condition.members if isinstance(each, Part)]
    gists = {_gist(each) for each in condition.members if not isinstance(each, Part)}
    gists |= {
        Part(term, merge(*(each.values for each in parts if each.term == term)))
        for term in {p.term for p in parts}
    }
    return gists.pop() if len(gists) == 1 else (isinstance(condition, AnyOf), frozenset(gists))


def _split(typed: str, in_system: bool) -> tuple[str, list[Token]]:
    """Return the text that refusals point into, and its words. The limits keep the parser quick."""
    if len(typed) > LONGEST_TEXT or len(text := normalized(typed)) > LONGEST_TEXT:
        raise BadInput(_("the text is too long: the limit is {limit} characters", limit=LONGEST_TEXT))
    text = re.sub(r"\s", " ", text)
    if unclear := re.search(in_katakana(RANK_OR_COUNT), in_katakana(text), re.IGNORECASE):
        raise Refusal(refusals.RANK_OR_COUNT, Span(text, *unclear.span()))
    words = words_of(text)
    if any(sum(word.type in kinds for word in words) > MOST_NOUNS for kinds in NOUNS):
        raise BadInput(TOO_MANY_NOUNS(limit=MOST_NOUNS))
    opened: list[tuple[Span, int]] = []
    level = 0
    for word in words:
        at = Span(text, word.start_pos or 0, word.end_pos or 0)
        if not in_system and word.value[0] in SYSTEM_COUNTS:
            raise Refusal(refusals.ONLY_IN_SYSTEM, at)
        if word.type == "_OPEN":
            opened.append((at, level + 1))
        elif word.type == "_CLOSE" and opened:
            opened.pop()
        is_deeper = word.type in ("_OPEN", "_NOT", "_NOT_JA", "_EITHER", "_NEITHER")
        level = level + 1 if is_deeper else opened[-1][1] if opened else 0
        if level > MOST_LEVELS:
            raise Refusal(refusals.TOO_DEEP, at, limit=MOST_LEVELS)
    if opened:
        raise Refusal(refusals.UNCLOSED, opened[-1][0])
    return text, words
