"""The players' names follow the language, so a grade is kept without them, and named when it is shown."""

from dataclasses import replace
from typing import TypeVar

from analyzer.game.record import Record
from analyzer.ranking.answers import Answer
from analyzer.ranking.grading import Verdict

Graded = TypeVar("Graded", Answer, Verdict)


def unnamed(record: Record) -> Record:
    return replace(record, names=None)


def named_as(record: Record, graded: Graded) -> Graded:
    """Give the record's names to the position that was graded, and to its example."""

    def named(each: Record) -> Record:
        return replace(each, names=record.names)

    reasons = graded.reasons
    if (comparison := reasons.comparison) and (example := comparison.example):
        example = example._replace(better=named(example.better), worse=named(example.worse))
        reasons = reasons._replace(comparison=comparison._replace(example=example))
    return replace(graded, ranking=replace(graded.ranking, view=named(graded.view)), reasons=reasons)
