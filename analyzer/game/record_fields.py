"""Readers for the single fields of a record. Each takes any JSON value, and refuses a wrong shape."""

import json
import re
from collections.abc import Callable
from typing import Any

from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase, _
from analyzer.common.terms import SEAT_NAMES
from analyzer.common.user_text import normalized_word, quoted
from analyzer.game.auction import PASS
from analyzer.game.cards import JOKER, Card, Cards
from analyzer.game.names import CALL_CODES, CARDS_BY_CODE
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import parse_call, parse_seat, without_joker
from analyzer.game.notation.played import read_played_cards
from analyzer.game.notation.spelling import DASHES
from analyzer.game.record import Force
from analyzer.game.seats import SEATS, BySeat

LONGEST_LIST = 100
LONGEST_NAME = 1000

A_VERSION = Phrase("a whole number from 1")
A_TRUTH = Phrase("true or false")
A_TRIO = Phrase("a list of three, in seat order")
SOME_CARDS = Phrase("a list of cards, or one string of them")
SOME_CALLS = Phrase("a list of calls")
A_FORCE = Phrase("a `seat` with a `call` of declare or reveal")
A_NAME = Phrase("text of at most 1,000 characters")
A_NUMBER = Phrase("a number")

_PLACEHOLDER = re.compile(rf"[{DASHES}?.\s]*|null|unknown|n/a|不明")


def by_seat(trio: Any, read: Callable[[list[Card], Card | None], Cards], turn_up: Card | None) -> BySeat:
    sets = [0, 0, 0]
    for seat, cards in enumerate(_trio(trio)):
        if not is_unknown(cards):
            with error_location(SEAT_NAMES[seat]):
                sets[seat] = read(card_list(cards, turn_up), turn_up)
    return sets[0], sets[1], sets[2]


def is_unknown(cards: Any) -> bool:
    """Return whether a seat's cards are null, empty, or only a placeholder such as `-` or `?`."""
    texts = [cards] if isinstance(cards, str) else cards
    return cards is None or (
        _is_list_of_text(texts) and all(_PLACEHOLDER.fullmatch(normalized_word(text)) for text in texts)
    )


def card_list(
    value: Any, turn_up: Card | None = None, read: Callable[[str, Card | None], list[Card]] = read_cards
) -> list[Card]:
    texts = [value] if isinstance(value, str) else value
    _require(_is_list_of_text(texts), value, SOME_CARDS)
    cards: list[Card] = []
    for text in texts:
        cards += [CARDS_BY_CODE[text]] if text in CARDS_BY_CODE else read(text, turn_up)
    return cards


def play(value: Any, turn_up: Card | None) -> tuple[Card, ...]:
    """Read the cards played. A repeated card is kept, so that the check of the play can name its trick."""
    cards = card_list(value, turn_up, read_played_cards)
    return tuple(without_joker([card], turn_up)[0] if card == JOKER else card for card in cards)


def calls(value: Any) -> tuple[int, ...]:
    _require(_is_list_of_text(value), value, SOME_CALLS)
    return tuple(CALL_CODES.index(call) if call in CALL_CODES else parse_call(call) for call in value)


def truth(value: Any) -> bool:
    _require(isinstance(value, bool), value, A_TRUTH)
    return value


def force(value: Any) -> Force:
    _require(isinstance(value, dict) and {"seat", "call"} <= set(value), value, A_FORCE)
    seat, call = parse_seat(value["seat"]), parse_call(value["call"])
    _require(call != PASS, value, A_FORCE)
    return Force(seat, call)


def names(value: Any) -> tuple[str, str, str]:
    first, second, third = ("" if name is None else name for name in _trio(value))
    for name in (first, second, third):
        _require(isinstance(name, str) and len(name) <= LONGEST_NAME, name, A_NAME)
    return first, second, third


def numbers(value: Any) -> list[float]:
    for number in _trio(value):
        _require(type(number) in (int, float), number, A_NUMBER)
    return list(value)


def version(value: Any) -> int:
    _require(type(value) in (int, float) and value >= 1 and value % 1 == 0, value, A_VERSION)
    return int(value)


def shown(value: object) -> str:
    return quoted(json.dumps(value, ensure_ascii=False, default=str))


def _trio(value: Any) -> list[Any]:
    _require(isinstance(value, list | tuple) and len(value) == SEATS, value, A_TRIO)
    return value


def _is_list_of_text(value: Any) -> bool:
    is_short = isinstance(value, list | tuple) and len(value) <= LONGEST_LIST
    return is_short and all(isinstance(item, str) for item in value)


def _require(holds: bool, value: object, wanted: Phrase) -> None:
    if not holds:
        raise BadInput(_("{value} is not {wanted}", value=shown(value), wanted=wanted()))
