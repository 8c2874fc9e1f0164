"""Reading a system: a strategy in words, one rule a line. Nothing in it is ever run as code.

This finds each line's frame, such as "if …, bid … / 3". What stands in the frame is read as `chart` reads it.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from analyzer.common.chunks import Progress
from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import Source, name_of, place_of, read_text
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, quoted
from analyzer.conditions import quantities as q
from analyzer.conditions.condition import EVERY_HAND, AllOf, Condition, joined, parts_of, stage_of
from analyzer.conditions.parsing import NOT_A_GROUP, parse_condition, parse_groups
from analyzer.conditions.quantities import Form, KnownWhen, Quantity, Term
from analyzer.conditions.refusals import WHICH_CARDS, Refusal, Span
from analyzer.conditions.vocabulary import BID, DECLARE_JA, IF_ABLE, POINTS, REVEAL_JA, SPARE
from analyzer.conditions.wording import term_name
from analyzer.game.notation.spelling import DASHES

MOST_RULES, MOST_LINES = 60, 1000
LONGEST_LINE, LONGEST_RULES = 300, 4000  # characters of one rule and of all: reading them must be quick

NOT_A_RULE = Phrase(
    "{words} does not say what to do. Write a rule like `points = 3 * trumps + 3 * aces`, `bid points / 3`, "
    "`keep the most aces`, `if bid 0, declare` or `if needs 0, play the highest loser`"
)
NO_THEN = Phrase(
    "{words} has no second half after a comma. Write it like `if needs 0, play the highest loser`"
)
WHICH_DISCARD = Phrase(
    "{words} can mean two things: write `lay` for the bid cards, or `if cannot follow, play …` for a trick"
)
NOT_A_SUM = Phrase(
    "the sum cannot be counted at {words}. Write it like `2 * aces + kings - sixes + 1`, with no brackets "
    "inside and any plain number last"
)
RANK_OR_NUMBER = Phrase(
    "{words} may be a rank or a plain number. Write the cards like `sixes`, and put a plain number after a "
    "count, as in `bid (points - 6) / 3`"
)
NEEDS_BRACKETS = Phrase("put brackets round what is divided in {words}, as in `(points + 1) / 3`")
NO_DIVISOR = Phrase("{words} divides by 0")
ALWAYS_COUNTS = Phrase("a count cannot depend on {words}. Put the condition on a rule that uses the count")
COUNTS_ITSELF = Phrase("a count cannot be made of `{term}`. Write the sum out")
TOO_EARLY = Phrase("`{term}` is not yet known when this rule is followed")
NO_JOKER = Phrase("a system cannot ask for `{term}`, which it sees as the card that it stands for")

Sum: TypeAlias = tuple[tuple[int, Term | None], ...]  # of weights and terms; None stands for 1


class Kind(Enum):
    COUNT = auto()
    LAY = auto()
    CALL = auto()
    CARD = auto()


class Rule(NamedTuple):
    """What a line means. It is for the choices that meet `condition`."""

    kind: Kind
    condition: Condition = EVERY_HAND
    total: Sum = ()  # what a count adds, or what a lay should have most of
    divisor: int = 0  # if it is not 0, the bid should be as near as it can to `total` divided by this
    adds_to: Quantity | None = None  # `POINTS` or `SPARE`
    call: int = 0

    @property
    def terms(self) -> list[Term]:
        """Every single term that the rule speaks of."""
        tested = [part.term for part in parts_of(self.condition)]
        added = [each for term in tested for _weight, each in term.addends or [(1, term)]]
        return added + [term for _weight, term in self.total if term]


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str  # without its comment
    rule: Rule


class System(NamedTuple):
    text: str  # the whole file
    lines: tuple[Line, ...]  # those that have a rule

    def without(self, line: Line) -> "System":
        """Return the system with this line left blank."""
        return self.rewritten(line, "")

    def rewritten(self, line: Line, rule: str) -> "System":
        """Return the system with another rule in this line. Raises `BadInput` if that cannot be read."""
        texts = self.text.split("\n")
        texts[line.number - 1] = texts[line.number - 1].replace(line.text, rule, 1)
        changed = [Line(line.number, rule, parse_rule(rule))] if rule else []
        place = self.lines.index(line)
        return System("\n".join(texts), (*self.lines[:place], *changed, *self.lines[place + 1 :]))


def _pattern(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(each, re.IGNORECASE) for each in spellings]


_VERBS = "play|lead|lay|keep|bid|declare|reveal|pass|win|duck|lose|points|spare"
_BULLET = re.compile(r"^\s*(?:[-*•・]|\d{1,2}[.．)）])")
# Words that add nothing, since a rule is followed whenever it fits and no earlier one does.
_FILLER = re.compile(
    r"^(?:(?:always|otherwise,?|else,?) |(?:常に|いつも|それ以外(?:なら|は))[、 ]?)"
    r"|(?:^|(?<=、))(?:できる|可能)ならば?、?"
    rf"|(?<!win)(?<!duck)(?<!lose),? {IF_ABLE}$",
    re.IGNORECASE,
)
# Japanese says "if" with many endings. Each is first put as the plain form with なら: あれば as あるなら.
_IF_ENDINGS = {
    "であ(?:れば|ったら)|だったら|でしたら": "なら",
    "ければ|かったら": "いなら",
    "れば|(?<=[あ有])ったら|(?<=[いきてれ])たら": "るなら",
    "たら": "たなら",
    "(?:である|だった|の)(?=なら)": "",
    "(?:である|だった)(?=とき|時|場合|際)": "の",
}
_DISCARD = re.compile(r"\bdiscards?\b|捨て(?:る|ない)", re.I)
_CONDITIONAL = _pattern(
    r"(?:if|when) (?P<when>.+?),? then (?P<then>.+)",
    r"(?:(?:if|when) |もし)?(?P<when>.+?) ?(?:->|→) ?(?P<then>.+)",
    rf"(?:if|when) (?P<when>.+)[,:] ?(?P<then>(?:{_VERBS})\b.*)",
    r"(?:if|when) (?P<when>.+), ?(?P<then>[a-z].*)",
    r"(?!if |when )(?P<then>.+?),? (?:if|when) (?!(?:you can|possible)(?:$|,? (?:if|when|and) ))(?P<when>.+)",
    r"(?:もしも?、?)?(?P<when>.+?) ?なら(?!(?:勝つ|負ける)$)ば?+[、, ]*+(?P<then>.+)",
    r"(?:もしも?、?)?(?P<when>.+?) ?の?(?:とき|(?<!配札)時|場合|際)(?:に?は[、, ]*|に?[、, ]+)(?P<then>.+)",
)
_COUNT = _pattern(rf"(?:(?P<points>{POINTS})|{SPARE}) ?[=:は][、 ]?(?P<sum>.+)")
_BID = _pattern(
    rf"(?:bid(?! cards| suits)\b|{BID}(?!の?(?:カード|スート))) ?[=:は]?[、 ]?(?P<sum>.+?)(?:[にと]する)?"
)
_MOST = _pattern(
    r"(?:(?P<keep>keep)|lay) (?:the )?(?:most|(?P<few>fewest)) (?P<sum>.+)",
    r"(?:(?P<keep>keep)|lay) as (?:many|(?P<few>few)) (?P<sum>.+) as (?:you can|possible)",
    r"(?P<sum>.+)を(?:できるだけ|なるべく)(?:多く|(?P<few>少なく))?(?:(?P<keep>残す|作る)|伏せる)",
    r"(?P<sum>.+)[をは](?:できるだけ|なるべく)(?:(?P<keep>残さ|作ら)|伏せ)(?P<few>ない)",
    r"(?:できるだけ|なるべく)(?P<sum>.+)を(?:多く|(?P<few>少なく))?(?:(?P<keep>残す|作る)|伏せる)",
)
_DO = "(?:を?(?:する|します))?"
_CALLS = _pattern(f"pass|パス{_DO}", f"declare|{DECLARE_JA}{_DO}", f"reveal|{REVEAL_JA}{_DO}")
_DIVIDED = re.compile(r"(.+?) ?[/÷] ?([0-9]{1,3})")
_WITH_NUMBER = re.compile(rf"(?:(.+?) ?([{DASHES}+]) ?)?([0-9]{{1,3}})")
# The cards that a rule's condition counts unless it names others, and the most that it can know.
_SCOPES = {Kind.LAY: "dealt", Kind.CALL: "kept", Kind.CARD: "held"}
_STAGES = {Kind.LAY: KnownWhen.LAID, Kind.CALL: KnownWhen.LAID, Kind.CARD: KnownWhen.LED}


def read_system(source: Source, progress: Progress | None = None) -> System:
    """Read a system in English or Japanese. Raises `BadInput` with the line and the words at fault."""
    text = read_text(source)
    if text.count("\n") > MOST_LINES:
        raise BadInput(_("{name} has more than {most:,} lines", name=name_of(source), most=MOST_LINES))
    written = [(number, split_comment(line)[0]) for number, line in enumerate(text.split("\n"), 1)]
    written = [(number, words) for number, words in written if words]
    if len(written) > MOST_RULES or sum(len(words) for _number, words in written) > LONGEST_RULES:
        limits = {"rules": MOST_RULES, "characters": LONGEST_RULES}
        with error_location(name_of(source)):
            raise BadInput(
                _("a system has at most {rules} rules, of {characters:,} characters in all", **limits)
            )
    if not written:
        note(_("{name} has no rules, so it lays and plays its lowest cards.", name=name_of(source)))
    lines = []
    for number, words in written:
        if progress:
            progress(0, len(written))
        with error_location(place_of(source, number)):
            lines.append(Line(number, words, parse_rule(words)))
    return System(text, tuple(lines))


def split_comment(line: str) -> tuple[str, str]:
    """Return a line's rule and its comment. Either may be empty."""
    rule, *comment = re.split("[#＃]+", line, maxsplit=1)
    rule = _BULLET.sub("", rule)
    return rule.strip() if normalized(rule) else "", "".join(comment).strip()


@lru_cache(maxsize=1024)
def parse_rule(typed: str) -> Rule:
    """Read one line of a system, which has no comment."""
    text = " ".join(normalized(typed).split()).rstrip(".。")
    for ending, plain in _IF_ENDINGS.items():
        text = re.sub(ending, plain, text)
    text = _FILLER.sub("", text)
    if len(text) > LONGEST_LINE:
        raise BadInput(_("the text is too long: the limit is {limit} characters", limit=LONGEST_LINE))
    halves = _fitting(_CONDITIONAL, text)
    if not halves and re.match(r"(?i)(if|when) |もし|.*なら[ば、]*$", text):
        raise BadInput(NO_THEN(words=quoted(text)))
    rule = _action(halves["then"] if halves else text)
    if rule.kind is Kind.COUNT:
        if halves:
            raise BadInput(ALWAYS_COUNTS(words=quoted(halves["when"])))
        return rule
    when = parse_condition(halves["when"], _SCOPES[rule.kind], in_system=True) if halves else EVERY_HAND
    rule = rule._replace(condition=joined(AllOf, [when, rule.condition]))
    _check_known(rule.terms, _STAGES[rule.kind])
    return rule


def _fitting(patterns: list[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)


def _action(text: str) -> Rule:
    if found := _DISCARD.search(text):
        raise Refusal(WHICH_DISCARD, Span(text, *found.span()))
    if found := _fitting(_COUNT, text):
        count, scope = (q.POINTS, "dealt") if found["points"] else (q.SPARE, "held")
        rule = Rule(Kind.COUNT, total=_sum(found["sum"], scope), adds_to=count)
        if nested := [term for term in rule.terms if term.quantity in q.SYSTEM_COUNTS]:
            raise BadInput(COUNTS_ITSELF(term=term_name(nested[0])))
        _check_known(rule.terms, count.stage)
        return rule
    if found := _fitting(_MOST, text):
        total = _sum(found["sum"], "kept" if found["keep"] else "laid")
        if not any(term for _weight, term in total):  # 6をできるだけ残す
            raise Refusal(RANK_OR_NUMBER, Span(text, *found.span("sum")))
        return Rule(
            Kind.LAY, total=tuple((-weight if found["few"] else weight, term) for weight, term in total)
        )
    if found := _fitting(_BID, text):
        return _bid(found["sum"])
    if calls := [call for call, pattern in enumerate(_CALLS) if pattern.fullmatch(text)]:
        return Rule(Kind.CALL, call=calls[0])
    try:
        condition = parse_condition(text, in_system=True)
    except Refusal as refusal:  # as in "declare with 6 trumps", where naming the cards would not help
        raise BadInput(NOT_A_RULE(words=quoted(text))) if refusal.cause == WHICH_CARDS else refusal from None
    if stage_of(condition) not in (KnownWhen.LAID, KnownWhen.LED):
        raise BadInput(NOT_A_RULE(words=quoted(text)))
    return Rule(Kind.LAY if stage_of(condition) is KnownWhen.LAID else Kind.CARD, condition)


def _bid(text: str) -> Rule:
    divided = _DIVIDED.fullmatch(text)
    counted, divisor = (divided[1], int(divided[2])) if divided else (text, 1)
    total = _sum(counted, "dealt")
    if not divisor or (divided and len(total) > 1 and not counted.endswith(")")):
        raise BadInput((NEEDS_BRACKETS if divisor else NO_DIVISOR)(words=quoted(text)))
    rule = Rule(Kind.LAY, total=total, divisor=divisor)
    _check_known(rule.terms, KnownWhen.DEALT)
    return rule


def _sum(typed: str, scope: str) -> Sum:
    """Read a weighted sum, which may end with a plain number."""
    text = typed[1:-1].strip() if typed.startswith("(") and typed.endswith(")") else typed
    number: Sum = ()
    if found := _WITH_NUMBER.fullmatch(text):
        text, number = found[1], ((int(found[3]) * (1 if found[2] in ("+", None) else -1), None),)
        if text is None:
            return number
    try:
        terms = parse_groups(text, scope, in_system=True)
    except Refusal as refusal:
        raise Refusal(NOT_A_SUM, refusal.at) if refusal.cause == NOT_A_GROUP else refusal from None
    if terms == [Term(q.TRUMP)]:  # as a group, 切り札 is the trump suit, which is nothing to count
        terms = [Term(q.TRUMPS, scope)]
    if len(terms) != 1 or terms[0].quantity.form is Form.NAMED:
        raise Refusal(NOT_A_SUM, Span(typed, 0, len(typed)))
    addends = terms[0].addends or ((1, terms[0]),)
    if found and 6 <= int(found[3]) <= 10 and any(term.quantity.is_of_cards for _weight, term in addends):
        raise Refusal(RANK_OR_NUMBER, Span(found.string, *found.span(3)))  # A + K - 6
    return (*addends, *number)


def _check_known(terms: list[Term], stage: KnownWhen) -> None:
    for term in terms:
        if term.stage > stage:
            raise BadInput(TOO_EARLY(term=term_name(term)))
        if term.quantity is q.JOKER_HELD:
            raise BadInput(NO_JOKER(term=term_name(term, scoped=False)))
