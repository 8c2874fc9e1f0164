"""A condition said back in plain words, which read as the same condition if they are typed in."""

from analyzer.common.language import Phrase, _
from analyzer.common.terms import capitalised
from analyzer.conditions import moments, quantities
from analyzer.conditions.condition import AllOf, Condition, Part, parts_of
from analyzer.conditions.measures import shape_text
from analyzer.conditions.quantities import Form, Quantity, Term
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import PREMIUM_CODES, trump_code, trump_text

SCOPE_NAMES = {
    "dealt": Phrase("the twelve cards dealt"),
    "kept": Phrase("the nine cards kept"),
    "laid": Phrase("the three bid cards"),
    "led": Phrase("the lead"),
    "held": Phrase("the cards held"),
    "played": Phrase("the card played"),
}
IN_SCOPE = Phrase("in {scope}: {words}")
AND, OR = Phrase(" and ", context="between conditions"), Phrase(" or ", context="between conditions")

UNORDERED = (quantities.SEAT, moments.WINNING_SEAT, moments.PLACE)  # numbers that are names
LEADS, PLAYS = Phrase("leads {card}"), Phrase("plays {card}")
THE = Phrase("the {name}", context="a card")
A = Phrase("a {name}", context="a card")
AN = Phrase("an {name}", context="a card")
EXACTLY = Phrase("exactly {value}")
AT_LEAST, AT_MOST = Phrase("at least {value}"), Phrase("at most {value}")
HOLDING = (Phrase("no {name}"), Phrase("the {name}"))
FLAGGED = (Phrase("not {name}"), Phrase("{name}"))
FLAG_LABELS = (Phrase("no"), Phrase("yes"))
OWN_WORDS = {  # for tests that players have a word for
    (quantity, frozenset(values)): words
    for quantity, values, words in [
        (quantities.TRUMP, [NO_TRUMP], Phrase("a no-trump deal")),
        (quantities.AGAINST, [DECLARE], Phrase("against a declare")),
        (quantities.AGAINST, [REVEAL], Phrase("against a reveal")),
        (quantities.AGAINST, [DECLARE, REVEAL], Phrase("a defender")),
        (quantities.RESULT, [quantities.UNDER, quantities.OVER], Phrase("failed")),
        (quantities.RESULT, [quantities.MADE], Phrase("made")),
        (quantities.RESULT, [quantities.OVER], Phrase("went over")),
        (quantities.RESULT, [quantities.UNDER], Phrase("went under")),
        (quantities.RESULT, [quantities.UNDER, quantities.MADE], Phrase("did not go over")),
        (quantities.RESULT, [quantities.MADE, quantities.OVER], Phrase("did not go under")),
        (moments.CAN_FOLLOW, [0], Phrase("unable to follow")),
        (moments.CAN_WIN, [0], Phrase("unable to win")),
        (moments.CAN_LOSE, [0], Phrase("unable to lose")),
        (moments.HOLDER_WINNING, [0], Phrase("the holder is not winning")),
        (moments.HOLDER_WINNING, [1], Phrase("the holder is winning")),
        (moments.HOLDER_TO_PLAY, [0], Phrase("the holder has played")),
        (quantities.PREMIUM, [DECLARE], Phrase("declared", context="a condition")),
        (quantities.PREMIUM, [REVEAL], Phrase("revealed", context="a condition")),
    ]
}
HELD_LABELS = (
    Phrase("no", context="whether a card is held"),
    Phrase("yes", context="whether a card is held"),
)
# Japanese counts cards and suits with different words.
COUNTS = {
    Form.CARDS: Phrase("{number}", context="a count of cards"),
    Form.LENGTH: Phrase("{number}", context="a count of cards"),
    Form.SUITS: Phrase("{number}", context="a count of suits"),
}
COUNT_HEADINGS = {
    Form.CARDS: Phrase("{name}", context="heading for a count of cards"),
    Form.SUITS: Phrase("{name}", context="heading for a count of suits"),
}


def condition_text(condition: Condition) -> str:
    """Return the condition in the current language, spelled so that it has only one reading."""
    return capitalised(condition_words(condition)) or _("Every hand")


def condition_words(condition: Condition) -> str:
    """Return the same words for use inside a sentence. There are none for the condition "every hand"."""
    return _lead_words(condition) or _words(condition, None)


def term_name(term: Term, *, scoped: bool = True) -> str:
    """Name a term for a heading, as in "voids in the nine cards kept"."""
    name, form = term.quantity.name(), term.quantity.form
    name = name.removeprefix("a ") if form is Form.FLAG else name
    name = COUNT_HEADINGS[form](name=name) if form in COUNT_HEADINGS else name
    return (
        _("{name} in {scope}", name=name, scope=SCOPE_NAMES[term.scope]()) if term.scope and scoped else name
    )


def value_text(quantity: Quantity, value: int) -> str:
    if quantity is quantities.TRUMP:
        return trump_text(value)
    if quantity.labels:
        return quantity.labels[value]()
    if quantity.form is Form.FLAG:
        return FLAG_LABELS[value]()
    return HELD_LABELS[value]() if quantity.form is Form.HELD else str(value_code(quantity, value))


def value_code(quantity: Quantity, value: int) -> int | str:
    """Return a value as JSON and CSV have it, in any language."""
    if quantity is quantities.TRUMP:
        return trump_code(value)
    if quantity in (quantities.PREMIUM, quantities.AGAINST):
        return PREMIUM_CODES[value]
    if quantity is quantities.BID_SUITS:
        return "".join(map(trump_code, quantities.SUITS_LAID[value]))
    if quantity.labels:
        return quantity.labels[value].english
    return shape_text(value) if quantity is quantities.SHAPE else value


def _words(condition: Condition, scope: str | None, *, nested: bool = False) -> str:
    """The cards counted are named only where they differ from `scope`, those named last."""
    first = next(iter(_scopes(condition)), scope)
    if first and first != scope and (nested or isinstance(condition, Part)):
        return IN_SCOPE(scope=SCOPE_NAMES[first](), words=_words(condition, first, nested=nested))
    if isinstance(condition, Part):
        return _part_words(condition)
    said = []
    for member in condition.members:
        lead = "" if nested else _lead_words(member)
        said.append(lead or _words(member, scope, nested=True))
        scope = None if lead else [scope, *_scopes(member)][-1]
    words = (AND if isinstance(condition, AllOf) else OR)().join(said)
    return _("({words})", words=words) if nested else words


def _lead_words(condition: Condition) -> str:
    """Return "leads a trump" for a test of that form, which reads better than a count in one card."""
    if not (isinstance(condition, Part) and condition.term.scope in quantities.ONE_CARD):
        return ""
    quantity = condition.term.quantity
    if quantity.addends or condition.values != set(quantity.values) - {0}:
        return ""
    name = quantity.name() if quantity.form is Form.HELD else moments.singular(quantity.name())
    article = THE if quantity.form is Form.HELD else AN if name.startswith(("ace", "eight")) else A
    return (LEADS if condition.term.scope == "led" else PLAYS)(card=article(name=name))


def _scopes(condition: Condition) -> list[str]:
    return [part.term.scope for part in parts_of(condition) if part.term.scope]


def _part_words(part: Part) -> str:
    quantity = part.term.quantity
    name = quantity.name()
    if words := OWN_WORDS.get((quantity, part.values)):
        return words()
    if quantity.form is Form.HELD and len(part.values) == 1:
        return HOLDING[max(part.values)](name=name)
    if quantity.form is Form.FLAG:
        return FLAGGED[max(part.values)](name=name)
    is_counted = quantity.form in (Form.CARDS, Form.SUITS)
    if is_counted and part.values == {0} and not quantity.is_of_trumps:  # "no trumps" means two things
        return HOLDING[0](name=name)
    amount = _amount(quantity, part.values)
    if not is_counted:
        return _("{name} {amount}", name=name, amount=amount)
    if amount.endswith(" 1"):
        name = moments.singular(name)
    return _("{amount} {name}", amount=amount, name=name)


def _amount(quantity: Quantity, values: frozenset[int]) -> str:
    def said(*chosen: int) -> str:
        texts = [value_text(quantity, value) for value in chosen]
        counted = COUNTS.get(quantity.form)
        return _(" or ").join(counted(number=text) if counted else text for text in texts)

    inside = [value for value in quantity.values if value in values]
    outside = [value for value in quantity.values if value not in values]
    least, most = min(inside), max(inside)
    if quantity in UNORDERED:
        return said(*inside)
    if quantity.form is not Form.NAMED and 1 < len(inside) == most - least + 1:
        if most == max(quantity.values):
            return AT_LEAST(value=said(least))
        if least == min(quantity.values):
            return AT_MOST(value=said(most))
        if len(inside) > 2:
            return _("between {least} and {most}", least=least, most=said(most))
    if 0 < len(outside) < len(inside):
        return _("other than {value}", value=said(*outside))
    is_count = quantity.form in (Form.CARDS, Form.SUITS, Form.SUM)
    return EXACTLY(value=said(*inside)) if is_count else said(*inside)
