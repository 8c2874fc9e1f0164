"""Reading a condition, or a thing to group by. Nothing that is typed is ever run."""

import re
from collections.abc import Sequence
from typing import NoReturn

from analyzer.analysis.conditions import quantities
from analyzer.analysis.conditions.condition import (
    EVERY_HAND,
    AllOf,
    AnyOf,
    Condition,
    joined,
    negated,
    parts_of,
)
from analyzer.analysis.conditions.parts import cards_named, counted_by, read_part
from analyzer.analysis.conditions.quantities import Form, Quantity, Term
from analyzer.analysis.conditions.reader import OUT_OF_PLACE, Reader
from analyzer.analysis.conditions.tokens import Word
from analyzer.analysis.conditions.vocabulary import Kind
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase

DEEPEST, MOST_PARTS = 8, 24

TOO_DEEP = Phrase(
    "brackets and nots are nested too deeply: the limit is {limit}",
    "かっこや否定の入れ子が深すぎます（上限は {limit} 段です）",
)
TOO_MANY = Phrase(
    "the condition has too many parts: the limit is {limit}", "条件の数が多すぎます（上限は {limit} 個です）"
)
UNCLOSED = Phrase("this bracket is never closed", "このかっこが閉じられていません")
OUT_OF_RANGE = Phrase(
    "no hand can meet {words}: the range is {least} to {most}",
    "{words} を満たす手札はありません（範囲は {least}〜{most} です）",
)
NO_SUCH_VALUE = Phrase("no hand can meet {words}", "{words} を満たす手札はありません")
NOT_A_GROUP = Phrase(
    "cannot group by {words}. Name a thing such as bid, trump, seat, trumps, voids, aces, shape or ♠A",
    "{words} では分類できません。"
    "ビッド、切り札、席、切り札の枚数、ボイド、エース、シェイプ、♠A などを指定してください",
)


def parse_condition(typed: str, scope: str | None = None) -> Condition:
    """`scope` is the cards to count in until the text names others. No words at all are every hand."""
    reader = Reader(typed, scope)
    if not reader.words:
        return EVERY_HAND
    condition = _any_of(reader, depth=0)
    if reader.take("."):
        reader.refuse(OUT_OF_PLACE)
    if len(list(parts_of(condition))) > MOST_PARTS:
        raise BadInput(TOO_MANY(limit=MOST_PARTS))
    return condition


def parse_groups(typed: str, scope: str | None = None) -> list[Term]:
    """Things to group by, with commas between them."""
    reader = Reader(re.sub("[×✕]", ",", typed), scope)
    terms = []
    while reader.take("[,&]*") and reader.place < len(reader.words):
        if not reader.take("[qvstfrc](?![nbayzYZ])"):
            reader.take("[^,&]+")
            reader.refuse(NOT_A_GROUP)
        terms.append(reader.term(_grouped(reader, reader.taken[0])))
    return terms


def _any_of(reader: Reader, depth: int) -> Condition:
    members = [_all_of(reader, depth)]
    while reader.take(",*/"):
        members.append(_all_of(reader, depth))
    return joined(AnyOf, members)


def _all_of(reader: Reader, depth: int) -> Condition:
    reader.take(",*")
    members = [_unit(reader, depth)]
    while not reader.take(",*(?=[/>]|$)"):
        reader.take(",*&?,*")
        members.append(_unit(reader, depth))
    return joined(AllOf, members)


def _unit(reader: Reader, depth: int) -> Condition:
    first = reader.place
    if depth > DEEPEST:
        reader.refuse(TOO_DEEP, reader.words[first - 1 : first], limit=DEEPEST)
    if reader.take("!,*"):
        unit = negated(_unit(reader, depth + 1))
    elif reader.take("<"):
        unit = _any_of(reader, depth + 1)
        if not reader.take(">"):
            reader.refuse(UNCLOSED, [reader.words[first]])
    else:
        unit = read_part(reader)
    if reader.take("x"):
        unit = negated(unit)
    for part in parts_of(unit):
        if not part.values:
            _refuse_empty(reader, part.term.quantity, reader.words[first : reader.place])
    return unit


def _grouped(reader: Reader, word: Word) -> Quantity:
    if word.kind is Kind.TRUMP and not word.text.lower().endswith("s") and not word.scopes:
        return quantities.TRUMP
    named = cards_named(reader, word) or [counted_by(word)]
    if len(named) > 1:
        reader.refuse(NOT_A_GROUP)
    return named[0]


def _refuse_empty(reader: Reader, quantity: Quantity, words: Sequence[Word]) -> NoReturn:
    cause = NO_SUCH_VALUE if quantity.form is Form.NAMED else OUT_OF_RANGE
    reader.refuse(cause, words, least=min(quantity.values), most=max(quantity.values))
