"""Advice as programs get it: options, JSON, CSV rows and a DataFrame."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from analyzer.coach.advice.replies import Reply
from analyzer.common.version import VERSION
from analyzer.game.names import card_code, card_codes, trump_code
from analyzer.game.record import Stage
from analyzer.game.rules_writing import rules_column, unusual_fields, with_rules_column
from analyzer.ranking import wording
from analyzer.ranking.candidates import Candidate
from analyzer.ranking.exports import (
    WIN_FIELDS,
    Option,
    choice_fields,
    comparison_fields,
    example_fields,
    options_of,
    reasons_fields,
)
from analyzer.ranking.reason_wording import answer_sentences

if TYPE_CHECKING:
    import pandas as pd


class Advice:
    """The result of `advise`."""

    def __init__(self, replies: list[Reply]) -> None:
        self._replies = replies

    def __repr__(self) -> str:
        return f"Advice(options={self.options!r})"

    @property
    def options(self) -> list[Option]:
        """The options, best first. Where no seat was given: seat 1's, then seat 2's, then seat 3's."""
        return [option for reply in self._replies for option in _options(reply)]

    def frame(self) -> "pd.DataFrame":
        """Return the options as a DataFrame."""
        import pandas as pd

        named = rules_column(self._replies[0].answer.view.rules)
        return pd.DataFrame([option.to_json() | named for option in self.options])

    def to_json(self) -> list[dict[str, Any]]:
        """Return the lines that `--format json` prints, one for each seat. They include the reasons."""
        return [reply_json(reply) for reply in self._replies]


def reply_json(reply: Reply) -> dict[str, Any]:
    question, answer = reply.question, reply.answer
    view, ranking, joker = answer.view, answer.ranking, question.joker

    def listed(candidates: Iterable[Candidate] | None = None) -> list[dict[str, Any]]:
        return [option.to_json() for option in _options(reply, candidates)]

    fields = _heading(reply) | (answer.score.to_json() if answer.score else {}) | {"options": listed()}
    if view.stage is Stage.BID:
        fields["kept"] = card_codes(view.hands[view.turn] & ~answer.best.choice.laid, joker)
        fields["by_bid"], fields["by_call"] = listed(ranking.by_bid), listed(ranking.by_call)
        fields["first_lead"] = answer.first_lead and card_code(answer.first_lead.best.choice, joker)
    fields["headline"], *fields["assumptions"] = wording.opening_lines(answer)
    fields["stronger_opponents"] = [
        {"level": level, **choice_fields(view, choice, joker), "replaced_made": made}
        for level, choice, made in answer.changes
    ]
    fields["reasons"] = answer_sentences(answer)
    fields |= reasons_fields(view, answer.reasons, joker)
    fields["own_comparisons"] = [
        comparison_fields(view, each, joker) | {"example": example_fields(each.example)}
        for each in answer.own.values()
        if each
    ]
    if question.line:
        fields["cells"] = dict(question.cells)
    return fields


def reply_rows(replies: list[Reply]) -> Iterator[dict[str, Any]]:
    """Yield a CSV row for each option, all with the same columns. A sheet's other columns come last."""
    cells = dict.fromkeys(name for reply in replies for name in reply.question.cells)
    wins = WIN_FIELDS if any(reply.answer.ranking.is_by_score for reply in replies) else ()
    all_rules = {reply.answer.view.rules for reply in replies}
    for reply in replies:
        rules = reply.answer.view.rules
        for rank, option in enumerate(_options(reply), start=1):
            row = (
                with_rules_column(_heading(reply), rules)
                | rules_column(rules, *all_rules)
                | {"rank": rank}
                | option.to_row()
            )
            row |= {name: row.get(name) for name in wins}  # a sheet may give scores in only some rows
            for name in cells:
                row[_free_name(name, row)] = reply.question.cells.get(name)
            yield row


def _free_name(name: str, taken: dict[str, Any]) -> str:
    return _free_name(f"your_{name}", taken) if name in taken else name


def _heading(reply: Reply) -> dict[str, Any]:
    question, view, ranker = reply.question, reply.answer.view, reply.answer.ranker
    return ({"line": question.line} if question.line else {}) | {
        "hand": card_codes(view.hands[view.turn], question.joker),
        "trump": trump_code(view.trump),
        "turn_up": None if view.turn_up is None else card_code(view.turn_up),
        "seat": view.turn + 1,
        "premiums": view.rules.premiums,
        **unusual_fields(view.rules),
        "seed": ranker.seed,
        "bot": ranker.bot.name,
        "opponents": ranker.opponents.name,
        "version": VERSION,
        "weights": ranker.weights,
    }


def _options(reply: Reply, candidates: Iterable[Candidate] | None = None) -> list[Option]:
    """Return these candidates as options, or those that the reply lists."""
    candidates = [row.candidate for row in reply.rows] if candidates is None else candidates
    return options_of(reply.answer.ranking, candidates, reply.question.own, reply.question.joker)
