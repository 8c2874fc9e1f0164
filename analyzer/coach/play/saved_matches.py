"""The format of a saved match: deal records, one a line, each with the match's settings.

A deal still in play is written as the person's view, with the whole record beside it in Base64. So neither
a glance at the file nor any message about it shows a hidden card.
"""

import base64
import json
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, StrictBool

from analyzer.bots.levels import FORMAT_1_BOTS, parse_levels
from analyzer.bots.registry import make_bot
from analyzer.coach.play.match_state import PERSON, MatchSettings, MatchState, Opponent
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import Source, name_of
from analyzer.common.files.validation import Version, validated
from analyzer.common.language import Phrase, _
from analyzer.game.record import Record, Stage
from analyzer.game.record_fields import Seat
from analyzer.game.record_files import SEALED, SETTINGS, Entry, read_entries
from analyzer.game.record_json import record_from_json, record_to_json
from analyzer.game.rules_reading import rules_from_json
from analyzer.game.rules_writing import match_fields

FORMAT = 3

NEWER = Phrase(
    "the match has format {format}, which is newer than this release can read: upgrade ninety-nine-sim"
)
BAD_SETTINGS = Phrase("the field `saved_match` is damaged")
OUT_OF_PLACE = Phrase(
    "this deal does not follow from the one before: a line is lost, moved or from another match"
)


class _SettingsFields(BaseModel):
    rules: str
    premiums: StrictBool
    scoring: dict[str, Any] | None = None
    seed: int
    name: str | None = None
    practice_seat: Seat | None = None
    bots: list[str] = Field(min_length=2, max_length=2)
    plays_to_score: list[StrictBool] = Field(min_length=2, max_length=2)


def match_text(state: MatchState) -> str:
    """Return the contents of the match's file, in ASCII."""
    return "".join(json.dumps(_line(state, number)) + "\n" for number in range(len(state.deals)))


def read_match(source: Source) -> MatchState:
    """Read a saved match of any format, from a path or from a `Content` of text or bytes.

    Raises `BadInput`, naming the line, if it is damaged. No file can make the match run a program or open
    another file.
    """
    _, state = deque(_states(read_entries(source)), maxlen=1)[0]
    with error_location(name_of(source)), error_location(BAD_SETTINGS):
        for opponent in state.settings.opponents:
            make_bot(opponent.bot)  # refuses a bad setting now, and not at the bot's first turn
    return state


def match_states_of(entries: Iterable[Entry]) -> dict[int, MatchState]:
    """Return the match as it stood at each of its deals, by the deal's number in its file.

    Only consecutive deals of a saved match, from its first, are there.
    """
    states: dict[int, MatchState] = {}
    with suppress(BadInput):
        for entry, state in _states(entries):
            states[entry.origin.number] = state
    return states


def seat_of_person(fields: dict[str, Any]) -> int | None:
    """Return the person's seat in a record that `play` saved, or None for any other record."""
    with suppress(BadInput):
        settings = _settings_of(fields.get(SETTINGS))
        return settings.seat_of(PERSON, checked_count(fields[SETTINGS].get("deal"), "deal") - 1)
    return None


def _line(state: MatchState, number: int) -> dict[str, Any]:
    record, settings, rules = state.named_deal(number), state.settings, state.settings.rules
    fields = record_to_json(record)
    if record.stage is not Stage.OVER:
        sealed = base64.b64encode(json.dumps(fields).encode("ascii")).decode("ascii")
        fields = record_to_json(state.view) | {SEALED: sealed}
    fields[SETTINGS] = {
        "format": FORMAT,
        "deal": number + 1,
        **match_fields(rules),
        "levels": ",".join(opponent.level for opponent in settings.opponents),
        "seed": settings.seed,
        "name": settings.name,
        "bots": [opponent.bot for opponent in settings.opponents],
        "plays_to_score": [opponent.plays_to_score for opponent in settings.opponents],
        "practice_seat": None if settings.practice_seat is None else settings.practice_seat + 1,
    }
    return fields


def _states(entries: Iterable[Entry]) -> Iterator[tuple[Entry, MatchState]]:
    """Yield each entry with the match as it stood at that line."""
    state = None
    for number, entry in enumerate(entries):
        with error_location(entry.origin):
            settings = _settings_of(entry.fields.get(SETTINGS))
            follows = not state or (settings == state.settings and state.is_deal_over and not state.is_over)
            if not follows or entry.fields[SETTINGS].get("deal") != number + 1:
                raise BadInput(OUT_OF_PLACE())
            record = _whole_deal(entry, settings.seat_of(PERSON, number))
            if record.rules.scoring != settings.rules.scoring:
                raise BadInput(OUT_OF_PLACE())
        # Before format 3, only the settings said that the rules were revised.
        record = replace(record, names=None, rules=replace(record.rules, base=settings.rules.base))
        state = state.with_added_deal(record) if state else MatchState(settings, (record,))
        yield entry, state


def _settings_of(fields: Any) -> MatchSettings:
    if not isinstance(fields, dict):
        raise BadInput(_("this deal was not saved by `play`, so there is no match to resume"))
    with error_location(BAD_SETTINGS):
        version = int(validated(Version, fields.get("format")))
    if version > FORMAT:
        raise BadInput(NEWER(format=version))
    with error_location(BAD_SETTINGS):
        levels = parse_levels(str(fields.get("levels")))
        if version == 1:
            bots = [FORMAT_1_BOTS.get(level, level) for level in levels]
            fields = fields | {"bots": bots, "plays_to_score": [False, False]}
        given = validated(_SettingsFields, fields)
        left, right = map(Opponent, levels, given.bots, given.plays_to_score)
        seed = checked_seed(given.seed)
        return MatchSettings(
            rules_from_json(fields | {"trumps": None}), (left, right), seed, given.name, given.practice_seat
        )


def _whole_deal(entry: Entry, seat: int) -> Record:
    record = entry.record
    if record.seat is None and record.stage is Stage.OVER and all(record.hands):
        return record
    # What is wrong with it goes unsaid, as that would name hidden cards.
    with suppress(ValueError):
        whole = record_from_json(parse_json(base64.b64decode(str(entry.fields.get(SEALED))).decode("ascii")))
        if all(whole.hands) and replace(whole, names=record.names).seen_by(seat) == record:
            return whole
    raise BadInput(_("the deal in play is damaged; delete this line to have it dealt again"))
