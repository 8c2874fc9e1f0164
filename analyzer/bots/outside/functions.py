"""A Python function as a bot."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from analyzer.bots.base import Bot, ChoiceRequest, playable
from analyzer.bots.outside.protocol import choice_from_answer, view_to_json
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable, quoted
from analyzer.game.cards import bid_of
from analyzer.game.deal import still_held
from analyzer.game.names import CALL_CODES, card_code, card_codes
from analyzer.game.record import Record, Stage

BAD_CHOICE = Phrase("the function {name} returned {answer}: {cause}\nThe view it was given: {view}")
RAISED = Phrase("The function {name} was given this view: {view}")


class FunctionBot(Bot):
    """A function that takes a view as a dict and returns a choice, or None to let `fallback` choose."""

    seconds = 1e-3

    def __init__(self, function: Callable[[dict[str, Any]], Any], fallback: Bot) -> None:
        self._function, self._fallback = function, fallback
        self.name = printable(getattr(function, "__name__", type(function).__name__))
        self.weights = fallback.weights

    def answer_each(self, questions: Sequence[ChoiceRequest]) -> list[int]:
        choices = [self._choice(question.view) for question in questions]
        return self._fallback.fill_in(choices, questions)

    def _choice(self, view: Record) -> int | None:
        try:
            answer = self._function(helpful_view(view))
        except Exception as error:  # the writer's own exception and traceback say most
            error.add_note(RAISED(name=self.name, view=json.dumps(helpful_view(view))))
            raise
        try:
            return None if answer is None else choice_from_answer(answer, view)
        except BadInput as error:
            shown = json.dumps(helpful_view(view))
            raise BadInput(
                BAD_CHOICE(name=self.name, answer=quoted(repr(answer)), cause=error, view=shown)
            ) from None


def helpful_view(view: Record) -> dict[str, Any]:
    """Return the view as JSON, with extra fields that save a function from working out the state of play."""
    seat, stage, table = view.turn, view.stage, view.deal.table
    held = still_held(view.deal, seat)
    if stage is Stage.CALL:
        legal = [CALL_CODES[call] for call in view.legal_choices()]
    else:
        legal = card_codes(held if stage is Stage.BID else playable(view.deal))
    return view_to_json(view) | {
        "due": stage.value,
        "legal": legal,
        "held": card_codes(held),
        "bid": None if stage is Stage.BID else bid_of(view.laid[seat]),
        "won": list(table.won),
        "on_table": [card_code(card) for card in view.on_table],
    }
