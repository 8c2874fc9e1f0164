"""Reading a condition, or the things to group by. Nothing that is typed is ever run.

A condition is read in steps. `vocabulary` has its words, and `amounts`, `things` and `clauses` the grammar of
one clause. `sentences` cuts the text into clauses, `neighbours` and `context` settle their suits and scopes,
and `structure` joins them. Unless exactly one meaning comes out, the text is refused.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, quoted
from analyzer.conditions import amounts, clauses, quantities, refusals, sentences, things
from analyzer.conditions.choices import Choices
from analyzer.conditions.condition import EVERY_HAND, Condition, parts_of
from analyzer.conditions.context import HAND_SCOPES, Context
from analyzer.conditions.grammar import Parser, Rules, TooManyMatches
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import Quantity, Term
from analyzer.conditions.refusals import RefusedReading, refusal, word_around
from analyzer.conditions.sentences import MOST_CUTS, Role, Segmentation, cheapest_cuts
from analyzer.conditions.structure import Structure
from analyzer.conditions.vocabulary import WORDS, Scope
from analyzer.conditions.wording import condition_text, condition_words
from analyzer.game.notation.spelling import in_katakana

LONGEST_TEXT, MOST_PARTS = 500, 24
MOST_READINGS, MOST_OFFERED = 16, 4  # tried for one way of cutting the text, and shown

TOO_MANY = Phrase("the condition has too many parts: the limit is {limit}")
AMBIGUOUS = Phrase("{words} can be read in more than one way. Write the one that you mean:")
IMPOSSIBLE = Phrase("no hand can meet the condition. It was understood as: {condition}")
NOT_A_GROUP = Phrase(
    "cannot group by {words}. Name a thing such as bid, trump, seat, trumps, voids, aces, shape or ♠A"
)

_LEADING_WORDS = ("JOIN", "NOT", "OPEN", "SCOPE", "COLON", "NO", "WITHOUT", "BEFORE", "HAS", "GROUP")
_GROUP_RULES = Rules()
_GRAMMAR = (amounts.RULES, things.RULES, clauses.RULES, sentences.RULES, _GROUP_RULES)


def parse_condition(typed: str, scope: str | None = None) -> Condition:
    """Read a condition in English or Japanese. An empty text is met by every hand.

    `scope` is the cards to count until the text names others: "dealt", "kept", "laid" or "led".
    Raises BadInput if the text is outside the grammar, has more than one reading or passes a limit.
    """
    text = _plain(typed)
    parser = _parser(text)
    if len(text) in (parser.start, *(end for _, end in parser.read("EVERY_HAND", parser.start))):
        return EVERY_HAND
    with _within_limits():
        cuts = cheapest_cuts(parser)
    if not cuts:
        raise _ungrammatical(parser, text)
    readings: dict[Condition, None] = {}
    misfits = []
    is_exhaustive = len(cuts) < MOST_CUTS
    for cut in cuts:
        if sum(piece.role is Role.CLAUSE for piece in cut) > MOST_PARTS:
            raise BadInput(TOO_MANY(limit=MOST_PARTS))
        found = list(islice(_meanings_of(text, cut, scope), MOST_READINGS))
        misfits += [each for each in found if isinstance(each, RefusedReading)]
        readings |= {each: None for each in found if not isinstance(each, RefusedReading)}
        is_exhaustive &= len(found) < MOST_READINGS
        if len(readings) >= MOST_OFFERED:
            break
    if not readings:
        raise BadInput(str(misfits[0]))
    if len(readings) > 1 or not is_exhaustive:
        offered = map(condition_words, list(readings)[:MOST_OFFERED])
        raise BadInput("\n  ".join([AMBIGUOUS(words=quoted(text)), *offered]))
    (condition,) = readings
    if len(list(parts_of(condition))) > MOST_PARTS:
        raise BadInput(TOO_MANY(limit=MOST_PARTS))
    return condition


def possible_condition(typed: str, scope: str | None = None) -> Condition:
    """Read a condition as `parse_condition` does, but also refuse one that no hand can meet."""
    condition = parse_condition(typed, scope)
    if not is_possible(condition):
        raise BadInput(IMPOSSIBLE(condition=condition_text(condition)))
    return condition


def checked_scope(cards: str | None) -> str | None:
    """Check the setting that says which cards to count where a condition does not."""
    if cards not in (None, *HAND_SCOPES):
        raise BadInput(_("cards is dealt or kept, not {value}", value=quoted(cards)))
    return cards


def parse_groups(typed: str, scope: str | None = None) -> list[Term]:
    """Read things to group by, with commas between them. A scope holds for the things after it too.

    Raises BadInput if one is not a quantity, or counts cards without saying which.
    """
    text = _plain(typed)
    parser = _parser(text)
    groups: list[tuple[Quantity, str | None, int, int]] = []
    place = _after_separators(parser, parser.start)
    while place < len(text):
        with _within_limits():
            matches = parser.read("group", place)
        found = [
            (value, end)
            for value, end in matches
            if end == len(text) or parser.read("TIMES", end) or text[end - 1].isspace()
        ]
        if not found:
            if (unknown := parser.first_unknown()) is not None:
                raise refusals.unknown_word(text, unknown)
            raise refusal(
                NOT_A_GROUP, text, groups[-1][2] if groups and text[place].isdigit() else place, len(text)
            )
        (quantity, named), end = max(found, key=lambda match: match[1])
        groups.append((quantity, named, place, end))
        place = _after_separators(parser, end)

    scope = scope or next((named for _, named, _, _ in groups if named in HAND_SCOPES), None)
    terms = []
    for quantity, named, start, end in groups:
        if quantity.is_of_cards and not (named or scope):
            raise refusal(refusals.WHICH_CARDS, text, start, end)
        if quantity.is_of_cards and named == "led" and not quantity.fits_one_card:
            raise refusal(refusals.NOT_OF_LEAD, text, start, end)
        terms.append(Term(quantity, (named or scope) if quantity.is_of_cards else None))
        scope = scope if named == "led" else named or scope
    return terms


# Of two readings of equal length the first is taken, so a lone "trump" is the suit.
@_GROUP_RULES.add(
    "group",
    "THE? quantity=GROUP_ONLY GROUPED?",
    "scope=SCOPE? THE|ARTICLE? quantity=NAMED|FLAG|groupable PARTICLE? scope=SCOPE? GROUPED?",
)
def _group(quantity: Quantity, scope: Scope | None = None) -> tuple[Quantity, str | None] | None:
    return None if quantity.suit == quantities.UNSTATED_SUIT else (quantity, scope.name if scope else None)


@_GROUP_RULES.add("groupable", "HAS? THE? measured=measured")
def _groupable(measured: tuple[Quantity, Scope | None]) -> Quantity | None:
    return None if measured[1] else measured[0]


def _meanings_of(text: str, cut: Segmentation, scope: str | None) -> Iterator[Condition | RefusedReading]:
    """Yield the meaning of each way of reading the pieces, or the reason that it has none.

    `scope` holds until the text names another. Raises BadInput if the text must be refused outright.
    """
    decisions: list[int] | None = []
    while decisions is not None:
        choices = Choices(decisions)
        try:
            yield Structure(text, Context(text, cut, scope, choices).settled(), choices).whole()
        except RefusedReading as misfit:
            yield misfit
        decisions = choices.following()


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except TooManyMatches:
        raise BadInput(TOO_MANY(limit=MOST_PARTS)) from None


def _plain(typed: str) -> str:
    """Return the text that is read, and that errors point into."""
    if len(typed) > LONGEST_TEXT or len(text := normalized(typed)) > LONGEST_TEXT:
        raise BadInput(_("the text is too long: the limit is {limit} characters", limit=LONGEST_TEXT))
    return re.sub(r"\s", " ", text)


def _parser(text: str) -> Parser:
    return Parser(
        in_katakana(text), WORDS, {name: rules for part in _GRAMMAR for name, rules in part.items()}
    )


def _after_separators(parser: Parser, place: int) -> int:
    while separators := parser.read("TIMES", place):
        place = separators[0][1]
    return place


def _ungrammatical(parser: Parser, text: str) -> BadInput:
    furthest = parser.furthest
    if (unknown := parser.first_unknown()) is not None:
        return refusals.unknown_word(text, unknown)
    start, end = word_around(text, furthest)
    leading = (match for kind in _LEADING_WORDS for match in parser.read(kind, start))
    is_unfinished = furthest == len(text) and any(after == len(text) for _, after in leading)
    return refusal(refusals.UNFINISHED if is_unfinished else refusals.OUT_OF_PLACE, text, start, end)
