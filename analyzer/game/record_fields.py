"""The fields of a deal record, as pydantic checks them. Cards stay text, since they depend on the turn-up."""

import re
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PlainValidator,
    StrictBool,
    StrictFloat,
    StrictStr,
    field_validator,
)

from analyzer.common.errors import BadInput
from analyzer.common.files.field_names import likely_name
from analyzer.common.files.validation import Version, validated
from analyzer.common.language import _
from analyzer.common.user_text import normalized_word, quoted
from analyzer.game.auction import PASS
from analyzer.game.names import CALL_CODES
from analyzer.game.notation.parsing import parse_call, parse_card, parse_seat, parse_trump
from analyzer.game.notation.spelling import DASHES
from analyzer.game.record import RECORD_FORMAT
from analyzer.game.rules_reading import checked_scoring
from analyzer.game.scoring import Scoring
from analyzer.game.seats import SEATS

_PLACEHOLDER = re.compile(rf"[{DASHES}?.\s]*|null|unknown|n/a|不明")


def _as_list(cards: Any) -> Any:
    return [] if cards is None else [cards] if isinstance(cards, str) else cards


def _call(call: Any) -> int:
    return CALL_CODES.index(call) if call in CALL_CODES else parse_call(call)


Item = TypeVar("Item")
Trio = Annotated[list[Item], Field(min_length=SEATS, max_length=SEATS)]
CardTexts = Annotated[list[StrictStr], Field(max_length=100), BeforeValidator(_as_list)]
Seat = Annotated[int, BeforeValidator(parse_seat)]
Trump = Annotated[int, BeforeValidator(parse_trump)]
Call = Annotated[int, BeforeValidator(_call)]


class ForceFields(BaseModel):
    seat: Seat
    call: Call

    @field_validator("call")
    @classmethod
    def _is_premium(cls, call: int) -> int:
        if call == PASS:
            raise BadInput(_("only a declare or a reveal can be forced"))
        return call


class RecordFields(BaseModel):
    """Other fields are ignored. `format` is first, so that a newer record is refused for being newer."""

    format: Version = RECORD_FORMAT
    trump: Trump | None = None
    turn_up: Annotated[int, BeforeValidator(parse_card)] | None = None
    rules: Any = None  # other programs have their own uses for this name, so only ours are heeded
    premiums: StrictBool = True
    scoring: Annotated[Scoring, PlainValidator(checked_scoring)] | None = None
    seat: Seat | None = None
    hands: Trio[CardTexts]
    bid_cards: Trio[CardTexts] = Field(default_factory=list)
    calls: list[Call] = Field(default_factory=list, max_length=100)
    play: CardTexts = Field(default_factory=list)
    force: ForceFields | None = None
    tricks: Trio[StrictFloat] | None = None
    points: Trio[StrictFloat] | None = None
    names: Trio[Annotated[StrictStr, Field(max_length=1000)] | None] | None = None

    @field_validator("format")
    @classmethod
    def _is_known(cls, version: float) -> float:
        if version > RECORD_FORMAT:
            raise BadInput(
                _(
                    "format {format} is newer than this release can read: upgrade ninety-nine-sim",
                    format=int(version),
                )
            )
        return version

    @field_validator("hands", "bid_cards")
    @classmethod
    def _without_placeholders(cls, trio: list[list[str]]) -> list[list[str]]:
        """A seat whose cards are only a mark such as `-` or `?` has none that are known."""
        return [
            [] if all(map(_PLACEHOLDER.fullmatch, map(normalized_word, texts))) else texts for texts in trio
        ]


FIELDS = tuple(name for name in RecordFields.model_fields if name != "rules")  # whose near misses are refused


def checked_fields(fields: object) -> RecordFields:
    """Return a record's fields, or raise `BadInput` for one that is misspelt or of the wrong kind."""
    if isinstance(fields, dict) and fields.get("format") in (None, RECORD_FORMAT):
        _check_names(tuple(fields))
    return validated(RecordFields, fields)


@lru_cache(maxsize=16)  # every record of a file has the same names
def _check_names(names: tuple[object, ...]) -> None:
    for name in names:
        if name not in FIELDS and (meant := likely_name(str(name), FIELDS)):
            raise BadInput(
                _("there is no field {name}. Did you mean `{meant}`?", name=quoted(name), meant=meant)
            )
