"""The deal record as JSON. What is read is checked in full; see docs/records.md."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from analyzer.files.fields import name_meant
from analyzer.game.auction import PASS
from analyzer.game.cards import JOKER, Card, Cards
from analyzer.game.deal import points_of
from analyzer.game.grouping import read_cards
from analyzer.game.names import CALL_CODES, CARD_CODES, card_code, card_codes, trump_code
from analyzer.game.notation import (
    bid_cards_of,
    hand_of,
    parse_call,
    parse_card,
    parse_seat,
    parse_trump,
    settle_trump,
    without_joker,
)
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.record import Force, Record
from analyzer.game.record_checks import check_record
from analyzer.game.seats import SEATS, BySeat
from analyzer.text.errors import BadInput, blaming
from analyzer.text.phrases import Phrase
from analyzer.text.typed import quoted
from analyzer.text.words import SEAT_NAMES

Fields: TypeAlias = dict[str, Any]
Value = TypeVar("Value")

RECORD_FORMAT = 1
FIELDS = (
    "format",
    "trump",
    "turn_up",
    "premiums",
    "seat",
    "hands",
    "bid_cards",
    "calls",
    "play",
    "force",
    "tricks",
    "points",
    "names",
)
LONGEST_LIST = 100
LONGEST_NAME = 1000

NOT_A_RECORD = Phrase(
    "a record is a JSON object in braces, not {value}",
    "記録は波かっこで囲んだ JSON のオブジェクトですが、{value} があります",
)
FIELD_MISSPELT = Phrase(
    "there is no field {name}. Did you mean `{meant}`?",
    "{name} という項目はありません。`{meant}` のことですか？",
)
NEWER_FORMAT = Phrase(
    "format {format} is newer than this release can read: upgrade ninety-nine-sim",
    "形式 {format} はこのバージョンより新しいため読めません。ninety-nine-sim を更新してください",
)
NO_HANDS = Phrase("the field `hands` is missing", "項目 `hands` がありません")
NO_SEAT = Phrase(
    "a view needs `seat`, to say whose it is", "どの席から見た局面なのかを `seat` で指定してください"
)
WANTED = Phrase("{value} is not {wanted}", "{value} ではなく、{wanted}を指定してください")
A_VERSION = Phrase("a whole number from 1", "1 以上の整数")
A_TRUTH = Phrase("true or false", "true か false ")
A_TRIO = Phrase("a list of three, in seat order", "席の順に3つ並べたリスト")
SOME_CARDS = Phrase("a list of cards, or one string of them", "カードのリストか文字列")
SOME_CALLS = Phrase("a list of calls", "コールのリスト")
A_FORCE = Phrase("a `seat` with a `call` of declare or reveal", "`seat` と、declare か reveal の `call` ")
A_NAME = Phrase("text of at most 1,000 characters", "1,000 文字までの文字列")
A_NUMBER = Phrase("a number", "数値")
SCORED_TOO_SOON = Phrase(
    "only a finished deal has this field, and {count} of 27 cards are played",
    "この項目は終わったディールにだけ書けますが、27枚のうち{count}枚しか出されていません",
)
WRONG_SCORE = Phrase(
    "the score is wrong: the record says {given}, but the play gives {right}",
    "記録には {given} とありますが、プレイの結果は {right} です",
)

_CARDS_BY_CODE = {code: card for card, code in CARD_CODES.items()}


def record_to_json(record: Record) -> Fields:
    """The turn-up card is written `JK` wherever a player holds it, as it is at the table."""
    joker = record.turn_up
    fields: Fields = {"format": RECORD_FORMAT, "trump": trump_code(record.trump)}
    if joker is not None:
        fields["turn_up"] = card_code(joker)
    fields["premiums"] = record.premiums
    if record.seat is not None:
        fields["seat"] = record.seat + 1
    if record.names:
        fields["names"] = list(record.names)
    fields["hands"] = [card_codes(hand, joker) or None for hand in record.hands]
    fields["bid_cards"] = [card_codes(laid, joker) or None for laid in record.laid]
    fields["calls"] = [CALL_CODES[call] for call in record.calls]
    if record.force:
        fields["force"] = {"seat": record.force.seat + 1, "call": CALL_CODES[record.force.call]}
    fields["play"] = [card_code(card, joker) for card in record.play]
    return fields | _scores(record)


def record_from_json(fields: object) -> Record:
    """A view that holds more than its seat may see is cut down to that."""
    if not isinstance(fields, dict):
        raise BadInput(NOT_A_RECORD(value=_shown(fields)))
    _field(fields, "format", _check_format, None)
    _check_names(tuple(fields))
    record = _record(fields)
    check_record(record)
    _check_scores(fields, record)
    return record if record.seat is None else record.seen_by(record.seat)


def view_from_json(fields: object) -> Record:
    view = record_from_json(fields)
    if view.seat is None:
        raise BadInput(NO_SEAT())
    return view


def joker_named(fields: Fields, record: Record) -> Card | None:
    """The card that the record's own text calls `JK`, if any: with `card_code`, an answer names it so too."""
    hands = fields["hands"] if record.seat is None else [fields["hands"][record.seat]]
    return record.turn_up if any(JOKER in _cards(hand) for hand in hands if hand is not None) else None


def _record(fields: Fields) -> Record:
    turn_up = _field(fields, "turn_up", parse_card, None)
    trump = settle_trump(_field(fields, "trump", parse_trump, None), turn_up)
    if fields.get("hands") is None:
        raise BadInput(NO_HANDS())
    nothing = (0, 0, 0)
    return Record(
        trump=trump,
        hands=_field(fields, "hands", lambda trio: _by_seat(trio, hand_of, turn_up), nothing),
        laid=_field(fields, "bid_cards", lambda trio: _by_seat(trio, bid_cards_of, turn_up), nothing),
        calls=_field(fields, "calls", _calls, ()),
        play=_field(fields, "play", lambda play: _play(play, turn_up), ()),
        premiums=_field(fields, "premiums", _truth, True),
        turn_up=turn_up,
        seat=_field(fields, "seat", parse_seat, None),
        force=_field(fields, "force", _force, None),
        names=_field(fields, "names", _names, None),
    )


def _field(fields: Fields, name: str, read: Callable[[Any], Value], default: Value) -> Value:
    if fields.get(name) is None:
        return default
    with blaming(lambda: f"`{name}`"):
        return read(fields[name])


@lru_cache(maxsize=16)  # every record of a file has the same names
def _check_names(names: tuple[object, ...]) -> None:
    for name in names:
        if name not in FIELDS and (meant := name_meant(str(name), FIELDS)):
            raise BadInput(FIELD_MISSPELT(name=quoted(name), meant=meant))


def _check_format(value: Any) -> None:
    _require(type(value) is int and value >= 1, value, A_VERSION)
    if value > RECORD_FORMAT:
        raise BadInput(NEWER_FORMAT(format=value))


def _by_seat(trio: Any, read: Callable[[list[Card], Card | None], Cards], turn_up: Card | None) -> BySeat:
    sets = [0, 0, 0]
    for seat, cards in enumerate(_trio(trio)):
        if cards is not None:
            with blaming(SEAT_NAMES[seat]):
                sets[seat] = read(_cards(cards), turn_up)
    return sets[0], sets[1], sets[2]


def _cards(value: Any) -> list[Card]:
    texts = [value] if isinstance(value, str) else value
    _require(_is_list_of_text(texts), value, SOME_CARDS)
    cards: list[Card] = []
    for text in texts:
        cards += [_CARDS_BY_CODE[text]] if text in _CARDS_BY_CODE else read_cards(text)
    return cards


def _play(value: Any, turn_up: Card | None) -> tuple[Card, ...]:
    """A card played twice is left in, for the check of the play to name its trick."""
    return tuple(without_joker([card], turn_up)[0] if card == JOKER else card for card in _cards(value))


def _calls(value: Any) -> tuple[int, ...]:
    _require(_is_list_of_text(value), value, SOME_CALLS)
    return tuple(CALL_CODES.index(call) if call in CALL_CODES else parse_call(call) for call in value)


def _truth(value: Any) -> bool:
    _require(isinstance(value, bool), value, A_TRUTH)
    return value


def _force(value: Any) -> Force:
    _require(isinstance(value, dict) and {"seat", "call"} <= set(value), value, A_FORCE)
    force = Force(parse_seat(value["seat"]), parse_call(value["call"]))
    _require(force.call != PASS, value, A_FORCE)
    return force


def _names(value: Any) -> tuple[str, str, str]:
    first, second, third = ("" if name is None else name for name in _trio(value))
    for name in (first, second, third):
        _require(isinstance(name, str) and len(name) <= LONGEST_NAME, name, A_NAME)
    return first, second, third


def _scores(record: Record) -> dict[str, list[int]]:
    """As much as can be known: nothing before the last card, and no points without every bid."""
    if len(record.play) < CARDS_PLAYED:
        return {}
    tricks = {"tricks": list(record.deal.table.won)}
    return tricks | {"points": list(points_of(record.deal))} if all(record.laid) else tricks


def _check_scores(fields: Fields, record: Record) -> None:
    scores = _scores(record)
    for name in ("tricks", "points"):
        if (given := fields.get(name)) is None:
            continue
        with blaming(f"`{name}`".format):
            for number in _trio(given):
                _require(type(number) in (int, float), number, A_NUMBER)
            if not scores:
                raise BadInput(SCORED_TOO_SOON(count=len(record.play)))
            if list(given) != scores.get(name, list(given)):
                raise BadInput(WRONG_SCORE(given=list(given), right=scores[name]))


def _trio(value: Any) -> list[Any]:
    _require(isinstance(value, list | tuple) and len(value) == SEATS, value, A_TRIO)
    return value


def _is_list_of_text(value: Any) -> bool:
    is_short = isinstance(value, list | tuple) and len(value) <= LONGEST_LIST
    return is_short and all(isinstance(item, str) for item in value)


def _require(holds: bool, value: object, wanted: Phrase) -> None:
    if not holds:
        raise BadInput(WANTED(value=_shown(value), wanted=wanted()))


def _shown(value: object) -> str:
    return quoted(json.dumps(value, ensure_ascii=False, default=str))
