"""Advice as scripts get it: options, JSON, rows and a DataFrame."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from analyzer.analysis.ranking.candidates import Candidate
from analyzer.common.statistics import clustered_wilson, json_numbers
from analyzer.common.version import VERSION
from analyzer.features.advise.answers import Answer
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.record import Stage
from analyzer.game.record_json import choice_code

if TYPE_CHECKING:
    import pandas as pd

CHOICE_FIELDS = ("bid_cards", "bid", "call", "card")


@dataclass(frozen=True, kw_only=True)
class Option:
    """One choice and its figures. What does not apply is None, as are the errors of a single sample."""

    seat: int
    bid_cards: list[str] | None = None
    bid: int | None = None
    call: str | None = None
    card: str | None = None
    held: float  # the chance of ending up with the premium
    made: float
    made_se: float | None
    made_low: float
    made_high: float
    over: float
    under: float
    margin: float
    margin_se: float | None
    points: float
    points_se: float | None
    cost: float  # how far it is behind the best, in the same deals
    cost_se: float | None
    close: bool  # within error of the best
    own: bool  # one of the player's own choices
    samples: int


class Advice:
    """The result of `advise`."""

    def __init__(self, answers: list[Answer]) -> None:
        self._answers = answers

    def __repr__(self) -> str:
        return f"Advice(options={self.options!r})"

    @property
    def options(self) -> list[Option]:
        """Best first. Where no seat was given: seat 1's, then seat 2's, then seat 3's."""
        return [_option(answer, candidate) for answer in self._answers for candidate in answer.shown]

    def frame(self) -> "pd.DataFrame":
        """The options as a DataFrame."""
        import pandas as pd

        return pd.DataFrame([row for answer in self._answers for row in _option_fields(answer, answer.shown)])

    def to_json(self) -> list[dict[str, Any]]:
        """The lines that `--format json` prints: one for each seat."""
        return [answer_json(answer) for answer in self._answers]


def answer_json(answer: Answer) -> dict[str, Any]:
    fields = _heading(answer) | {"options": _option_fields(answer, answer.shown)}
    if answer.view.stage is Stage.BID:
        fields["kept"] = card_codes(answer.hand & ~answer.best.choice.laid, answer.question.joker)
        fields["by_bid"] = _option_fields(answer, answer.by_bid)
        fields["by_call"] = _option_fields(answer, answer.by_call)
    if answer.question.line:
        fields["cells"] = dict(answer.question.cells)
    return fields


def answer_rows(answers: list[Answer]) -> Iterator[dict[str, Any]]:
    """One for each option, all with the same columns. A sheet's other columns come last."""
    cells = dict.fromkeys(name for answer in answers for name in answer.question.cells)
    for answer in answers:
        heading = _heading(answer)
        question = {
            name: heading.pop(name) for name in ("line", "hand", "trump", "turn_up") if name in heading
        }
        for rank, candidate in enumerate(answer.shown, start=1):
            row = question | {"seat": None, "rank": rank} | asdict(_option(answer, candidate)) | heading
            for name in cells:
                row[_free_name(name, row)] = answer.question.cells.get(name)
            yield row


def _free_name(name: str, taken: dict[str, Any]) -> str:
    return _free_name(f"your_{name}", taken) if name in taken else name


def _heading(answer: Answer) -> dict[str, Any]:
    view, question = answer.view, answer.question
    return ({"line": question.line} if question.line else {}) | {
        "hand": card_codes(answer.hand, question.joker),
        "trump": trump_code(view.trump),
        "turn_up": None if view.turn_up is None else card_code(view.turn_up),
        "seat": view.turn + 1,
        "premiums": view.premiums,
        "seed": answer.seed,
        "bot": answer.bot,
        "opponents": answer.opponents,
        "version": VERSION,
        "weights": answer.weights,
    }


def _option_fields(answer: Answer, ranking: list[Candidate[Any]]) -> list[dict[str, Any]]:
    options = (asdict(_option(answer, candidate)).items() for candidate in ranking)
    return [
        {name: value for name, value in fields if value is not None or name not in CHOICE_FIELDS}
        for fields in options
    ]


def _option(answer: Answer, candidate: Candidate[Any]) -> Option:
    figures = {}
    for name in ("made", "margin", "points", "cost"):
        figures[name], figures[f"{name}_se"] = map(json_numbers, getattr(candidate, name))
    figures["made_low"], figures["made_high"] = map(
        json_numbers, clustered_wilson(candidate.made, answer.samples)
    )
    return Option(
        seat=answer.view.turn + 1,
        **_choice_fields(answer, candidate.choice),
        **figures,
        held=candidate.held,
        over=candidate.over,
        under=candidate.under,
        close=candidate.is_close,
        own=candidate.choice in answer.question.own,
        samples=answer.samples,
    )


def _choice_fields(answer: Answer, choice: Any) -> dict[str, Any]:
    stage, joker = answer.view.stage, answer.question.joker
    if stage is not Stage.BID:
        return {stage.value: choice_code(stage, choice, joker)}
    return {
        "bid_cards": card_codes(choice.laid, joker),
        "bid": choice.tricks,
        "call": CALL_CODES[choice.call],
    }
