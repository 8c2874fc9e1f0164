"""A writer's question: which hands, grouped by what, and what to measure."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.analysis.conditions.condition import Condition, parts_of, scopes_of
from analyzer.analysis.conditions.parsing import parse_condition, parse_groups
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import PREMIUM, Term
from analyzer.analysis.conditions.wording import condition_text
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted
from analyzer.features.chart.measures import Kind, Measure, parse_measure

MOST_GROUPINGS = 2

NOT_TEXT = Phrase(
    "{name} must be text, not {value}", "{name} には文字列を指定してください（指定された値: {value}）"
)
NOT_A_SCOPE = Phrase(
    "cards is dealt or kept, not {value}", "cards は dealt か kept です（指定された値: {value}）"
)
IMPOSSIBLE = Phrase(
    "no hand can meet the condition. It was understood as: {condition}",
    "この条件を満たす手札はありえません。読み取った条件: {condition}",
)
GROUPINGS = Phrase(
    "name one thing to group by, or two different things",
    "分類する項目を1つ、または異なる2つ指定してください",
)
CALL_IS_TAKEN = Phrase(
    "the measure {measure} already settles the call, so ask about the call with margin or points",
    "指標「{measure}」では宣言が決まっています。宣言で絞り込みや分類ができる指標は、得点差と得点だけです",
)


class Question(NamedTuple):
    condition: Condition
    by: tuple[Term, ...]
    measure: Measure

    @property
    def terms(self) -> list[Term]:
        return [*(part.term for part in parts_of(self.condition)), *self.by]


def parse_question(text: str, by: str | Sequence[str], measure: str, cards: str | None = None) -> Question:
    """Groups count the same cards as the condition, unless they say otherwise."""
    if cards not in (None, "dealt", "kept"):
        raise BadInput(NOT_A_SCOPE(value=quoted(cards)))
    condition = parse_condition(_text(text, "condition"), cards)
    scopes = scopes_of(condition) - {"laid"}
    names = [_text(name, "by") for name in (by if isinstance(by, list | tuple) else [by])]
    with error_location("--by"):
        groups = parse_groups(", ".join(names), cards or (scopes.pop() if len(scopes) == 1 else None))
        if not 1 <= len(groups) == len(set(groups)) <= MOST_GROUPINGS:
            raise BadInput(GROUPINGS())
    question = Question(condition, tuple(groups), parse_measure(measure))
    if Term(PREMIUM) in question.terms and question.measure.kind not in (Kind.MARGIN, Kind.POINTS):
        raise BadInput(CALL_IS_TAKEN(measure=question.measure.name()))
    if not is_possible(condition):
        raise BadInput(IMPOSSIBLE(condition=condition_text(condition)))
    return question


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise BadInput(NOT_TEXT(name=name, value=quoted(value)))
    return value
