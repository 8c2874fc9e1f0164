"""A condition said back in plain words, which read as the same condition if they are typed in."""

from analyzer.analysis.conditions import quantities
from analyzer.analysis.conditions.condition import AllOf, Condition, Part, parts_of
from analyzer.analysis.conditions.quantities import Form, Quantity, Term
from analyzer.analysis.hands.measures import shape_text
from analyzer.common.language import Phrase, language
from analyzer.common.terms import capitalised
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import PREMIUM_CODES, trump_code, trump_text

SCOPE_NAMES = {
    "dealt": Phrase("the twelve cards dealt", "配られた12枚"),
    "kept": Phrase("the nine cards kept", "残した9枚"),
    "laid": Phrase("the three bid cards", "ビッドカード3枚"),
    "led": Phrase("the first lead", "最初のリード"),
}
EVERY = Phrase("Every hand", "すべての手札")
IN_SCOPE = Phrase("in {scope}: {words}", "{scope}で、{words}")
HEADING_IN_SCOPE = Phrase("{name} in {scope}", "{name}（{scope}）")
AND, OR, OR_VALUE = Phrase(" and ", " かつ "), Phrase(" or ", " または "), Phrase(" or ", "か")
BRACKETED = Phrase("({words})", "（{words}）")

EXACTLY, OTHER_THAN = (
    Phrase("exactly {value}", "ちょうど{value}"),
    Phrase("other than {value}", "{value}以外"),
)
AT_LEAST, AT_MOST = Phrase("at least {value}", "{value}以上"), Phrase("at most {value}", "{value}以下")
BETWEEN = Phrase("between {least} and {most}", "{least}〜{most}")
COUNTED, VALUED = Phrase("{amount} {name}", "{name}が{amount}"), Phrase("{name} {amount}", "{name}が{amount}")
HOLDING = (Phrase("no {name}", "{name}なし"), Phrase("the {name}", "{name}あり"))
FLAGGED = (Phrase("not {name}", "{name}ではない"), Phrase("{name}", "{name}"))
FLAG_LABELS = (Phrase("no", "いいえ"), Phrase("yes", "はい"))
LEADS = Phrase("leads {article} {name}", "{name}をリード")
OWN_WORDS = {  # for tests that players have a word for
    (quantity, frozenset(values)): words
    for quantity, values, words in [
        (quantities.TRUMP, [NO_TRUMP], Phrase("a no-trump deal", "ノートランプ")),
        (quantities.AGAINST, [DECLARE], Phrase("against a declare", "デクレアの守備")),
        (quantities.AGAINST, [REVEAL], Phrase("against a reveal", "リビールの守備")),
        (quantities.AGAINST, [DECLARE, REVEAL], Phrase("a defender", "守備側")),
        (quantities.RESULT, [quantities.UNDER, quantities.OVER], Phrase("failed", "失敗")),
        (quantities.RESULT, [quantities.MADE], Phrase("made", "成功")),
        (quantities.RESULT, [quantities.OVER], Phrase("went over", "取りすぎ")),
        (quantities.RESULT, [quantities.UNDER], Phrase("went under", "不足")),
        (quantities.PREMIUM, [DECLARE], Phrase("declared", "デクレアした")),
        (quantities.PREMIUM, [REVEAL], Phrase("revealed", "リビールした")),
    ]
}
HELD_LABELS = (Phrase("no", "なし"), Phrase("yes", "あり"))
COUNTERS = {Form.CARDS: "枚", Form.LENGTH: "枚", Form.SUITS: "つ"}  # Japanese counts each in its own way


def condition_text(condition: Condition) -> str:
    """Return the condition in the current language, spelled so that it has only one reading."""
    return capitalised(condition_words(condition)) or EVERY()


def condition_words(condition: Condition) -> str:
    """Return the same words for use inside a sentence. There are none for the condition "every hand"."""
    return _lead_words(condition) or _words(condition, None)


def term_name(term: Term, *, scoped: bool = True) -> str:
    """Name a term for a heading, as in "voids in the nine cards kept"."""
    name, unit = term.quantity.name(), {Form.CARDS: "枚数", Form.SUITS: "数"}.get(term.quantity.form)
    name = name.removeprefix("a ") if term.quantity.form is Form.FLAG else name
    name += f"の{unit}" if unit and language() == "ja" else ""
    return HEADING_IN_SCOPE(name=name, scope=SCOPE_NAMES[term.scope]()) if term.scope and scoped else name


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
        return quantity.labels[value].en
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
    return BRACKETED(words=words) if nested else words


def _lead_words(condition: Condition) -> str:
    """Return "leads a trump" for a test of that form, which reads better than a count in one card."""
    if not (isinstance(condition, Part) and condition.term.scope == "led"):
        return ""
    quantity = condition.term.quantity
    if condition.values != set(quantity.values) - {0}:
        return ""
    name = _singular(quantity.name())
    article = "the" if quantity.form is Form.HELD else "an" if name.startswith(("ace", "eight")) else "a"
    return LEADS(article=article, name=name if quantity.form is not Form.HELD else quantity.name())


def _singular(name: str) -> str:
    return name.replace("sixes", "six").removesuffix("s")


def _scopes(condition: Condition) -> list[str]:
    return [part.term.scope for part in parts_of(condition) if part.term.scope]


def _part_words(part: Part) -> str:
    quantity = part.term.quantity
    name = quantity.name()
    if quantity.form is Form.HELD and len(part.values) == 1:
        return HOLDING[max(part.values)](name=name)
    if quantity.form is Form.FLAG:
        return FLAGGED[max(part.values)](name=name)
    if words := OWN_WORDS.get((quantity, part.values)):
        return words()
    is_counted = quantity.form in (Form.CARDS, Form.SUITS)
    if is_counted and part.values == {0} and not quantity.is_of_trumps:  # "no trumps" means two things
        return HOLDING[0](name=name)
    amount = _amount(quantity, part.values)
    if not is_counted:
        return VALUED(name=name, amount=amount)
    if amount.endswith(" 1"):
        name = _singular(name)
    return COUNTED(amount=amount, name=name)


def _amount(quantity: Quantity, values: frozenset[int]) -> str:
    counter = COUNTERS.get(quantity.form, "") * (language() == "ja")

    def said(*chosen: int) -> str:
        return OR_VALUE().join(value_text(quantity, value) + counter for value in chosen)

    inside = [value for value in quantity.values if value in values]
    outside = [value for value in quantity.values if value not in values]
    least, most = min(inside), max(inside)
    if quantity is quantities.SEAT:
        return said(*inside)
    if quantity.form is not Form.NAMED and 1 < len(inside) == most - least + 1:
        if most == max(quantity.values):
            return AT_LEAST(value=said(least))
        if least == min(quantity.values):
            return AT_MOST(value=said(most))
        if len(inside) > 2:
            return BETWEEN(least=least, most=said(most))
    if 0 < len(outside) < len(inside):
        return OTHER_THAN(value=said(*outside))
    return EXACTLY(value=said(*inside)) if quantity.form in (Form.CARDS, Form.SUITS) else said(*inside)
