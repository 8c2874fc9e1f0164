"""The engine protocol: a view goes out, and an answer comes back to be read and checked."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from analyzer.bots.base import playable
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.game.cards import JOKER, Card
from analyzer.game.names import (
    CALL_CODES,
    CARD_CODES,
    CARDS_BY_CODE,
    card_code,
    card_text,
    cards_text,
)
from analyzer.game.notation.parsing import parse_bid_cards, parse_call, parse_card, without_joker
from analyzer.game.record import Record, Stage
from analyzer.game.record_json import choice_code, record_to_json

LONGEST_LINE = 65_536  # bytes
_LASTING_FIELDS = [field.name for field in fields(Record) if field.name != "play"]
_ALL_BUT_PLAY = attrgetter(*_LASTING_FIELDS)

ILLEGAL_CALL = Phrase("the call {call} is illegal here; the legal calls are {legal}")
ILLEGAL_CARD = Phrase("the card {card} is illegal here; the legal cards are {legal}")


def view_to_json(view: Record) -> dict[str, Any]:
    """Return the view as JSON. The joker is written as the turn-up card, so bots need not know of it."""
    if view.turn_up is None:
        return record_to_json(view)
    return record_to_json(replace(view, turn_up=None)) | {"turn_up": card_code(view.turn_up)}


def view_line(view: Record) -> str:
    """Return `view_to_json` as one line. Only the play changes from card to card, so the rest is cached."""
    cards = json.dumps([CARD_CODES[card] for card in view.play])
    return _line_before_play(_ALL_BUT_PLAY(view)).replace('"play": []', f'"play": {cards}')


@lru_cache(maxsize=4096)
def _line_before_play(values: tuple[Any, ...]) -> str:
    return json.dumps(view_to_json(Record(**dict(zip(_LASTING_FIELDS, values, strict=True)))))


def answer_to_json(stage: Stage, choice: int, joker: Card | None = None) -> dict[str, Any]:
    """Return the protocol's answer for a choice. The card given as `joker` is written `JK`."""
    return {stage.value: choice_code(stage, choice, joker)}


def choice_from_answer(answer: Any, view: Record) -> int:
    """Read `{"card": "SA"}` or a bare `"SA"`, in any notation. Raises `BadInput` unless it is legal."""
    stage = view.stage
    if isinstance(answer, Mapping):
        if answer.get(stage.value) is None:
            raise BadInput(_('the choice due is "{due}", which the answer lacks', due=stage.value))
        answer = answer[stage.value]
    if stage is Stage.PLAY:
        return _card(answer, view)
    return _bid_cards(answer, view) if stage is Stage.BID else _call(answer, view)


def _bid_cards(answer: Any, view: Record) -> int:
    laid = parse_bid_cards(answer, view.turn_up)
    if strangers := laid & ~view.hands[view.turn]:
        raise BadInput(_("it does not hold {cards}", cards=cards_text(strangers)))
    return laid


def _call(answer: Any, view: Record) -> int:
    call, legal = parse_call(answer), view.legal_choices()
    if call not in legal:
        raise BadInput(
            ILLEGAL_CALL(call=CALL_CODES[call], legal=comma_separated(CALL_CODES[each] for each in legal))
        )
    return call


def _card(answer: Any, view: Record) -> Card:
    # The full reader takes longer than most bots take to choose.
    card = CARDS_BY_CODE.get(answer, JOKER) if isinstance(answer, str) else JOKER
    if card == JOKER:
        [card] = without_joker([parse_card(answer)], view.turn_up)
    if not playable(view.deal) >> card & 1:
        raise BadInput(ILLEGAL_CARD(card=card_text(card), legal=cards_text(playable(view.deal))))
    return card
