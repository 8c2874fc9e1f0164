"""Deal records to and from JSON. Whatever is read is checked in full; see docs/records.md."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.field_names import likely_name
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted
from analyzer.game import record_fields as read
from analyzer.game.cards import JOKER, Card
from analyzer.game.deal import points_of
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.notation.parsing import (
    bid_cards_of,
    hand_of,
    parse_card,
    parse_seat,
    parse_trump,
    settle_trump,
)
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.record import Record, Stage
from analyzer.game.record_checks import check_record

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

NO_SEAT = Phrase("a view needs `seat`, to say whose it is")
SCORED_TOO_SOON = Phrase("only a finished deal has this field, and {count} of 27 cards are played")
WRONG_SCORE = Phrase("the score is wrong: the record says {given}, but the play gives {right}")


def record_to_json(record: Record) -> Fields:
    """Return the record's fields. Wherever a player holds the turn-up card, it is written `JK`."""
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
    """Read and check a record, or raise `BadInput`. A view is cut down to what its seat may see."""
    if not isinstance(fields, dict):
        raise BadInput(_("a record is a JSON object in braces, not {value}", value=read.shown(fields)))
    _field(fields, "format", _check_format, None)
    _check_names(tuple(fields))
    record = check_record(_record(fields))
    _check_scores(fields, record)
    return record if record.seat is None else record.seen_by(record.seat)


def view_from_json(fields: object) -> Record:
    view = record_from_json(fields)
    if view.seat is None:
        raise BadInput(NO_SEAT())
    return view


def joker_named(fields: Fields, record: Record) -> Card | None:
    """Return the card that the record's own text calls `JK`, if any, so that an answer can do the same."""
    hands = fields["hands"] if record.seat is None else [fields["hands"][record.seat]]
    is_named = any(JOKER in read.card_list(hand) for hand in hands if not read.is_unknown(hand))
    return record.turn_up if is_named else None


def choice_code(stage: Stage, choice: int, joker: Card | None = None) -> str | list[str]:
    """Return bid cards, a call or a card as JSON has it."""
    if stage is Stage.BID:
        return card_codes(choice, joker)
    return CALL_CODES[choice] if stage is Stage.CALL else card_code(choice, joker)


def _record(fields: Fields) -> Record:
    turn_up = _field(fields, "turn_up", parse_card, None)
    trump = settle_trump(_field(fields, "trump", parse_trump, None), turn_up)
    if fields.get("hands") is None:
        raise BadInput(_("the field `hands` is missing"))
    nothing = (0, 0, 0)
    return Record(
        trump=trump,
        hands=_field(fields, "hands", lambda trio: read.by_seat(trio, hand_of, turn_up), nothing),
        laid=_field(fields, "bid_cards", lambda trio: read.by_seat(trio, bid_cards_of, turn_up), nothing),
        calls=_field(fields, "calls", read.calls, ()),
        play=_field(fields, "play", lambda play: read.play(play, turn_up), ()),
        premiums=_field(fields, "premiums", read.truth, True),
        turn_up=turn_up,
        seat=_field(fields, "seat", parse_seat, None),
        force=_field(fields, "force", read.force, None),
        names=_field(fields, "names", read.names, None),
    )


def _field(fields: Fields, name: str, reader: Callable[[Any], Value], default: Value) -> Value:
    if fields.get(name) is None:
        return default
    with error_location(f"`{name}`"):
        return reader(fields[name])


@lru_cache(maxsize=16)  # every record of a file has the same names
def _check_names(names: tuple[object, ...]) -> None:
    for name in names:
        if name not in FIELDS and (meant := likely_name(str(name), FIELDS)):
            raise BadInput(
                _("there is no field {name}. Did you mean `{meant}`?", name=quoted(name), meant=meant)
            )


def _check_format(value: Any) -> None:
    if read.version(value) > RECORD_FORMAT:
        raise BadInput(
            _("format {format} is newer than this release can read: upgrade ninety-nine-sim", format=value)
        )


def _scores(record: Record) -> dict[str, list[int]]:
    """Return what is known of the score: nothing before the last card, and no points without every bid."""
    if len(record.play) < CARDS_PLAYED:
        return {}
    tricks = {"tricks": list(record.deal.table.won)}
    return tricks | {"points": list(points_of(record.deal))} if all(record.laid) else tricks


def _check_scores(fields: Fields, record: Record) -> None:
    scores = _scores(record)
    for name in ("tricks", "points"):
        if (given := fields.get(name)) is None:
            continue
        with error_location(f"`{name}`"):
            given = read.numbers(given)
            if not scores:
                raise BadInput(SCORED_TOO_SOON(count=len(record.play)))
            if given != scores.get(name, given):
                raise BadInput(WRONG_SCORE(given=given, right=scores[name]))
