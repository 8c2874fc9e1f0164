"""Files of deal records: one a line, one alone, or a JSON array."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.json_reading import read_json_values
from analyzer.common.files.reading import Source, name_of, place_of
from analyzer.common.language import _
from analyzer.game.record import Record
from analyzer.game.record_json import record_from_json
from analyzer.game.rules import CLASSIC_RULES, Rules

SETTINGS = "saved_match"  # the field that has the settings of the match that a deal was saved in
SEALED = "sealed"  # the field that marks the deal in play of an interrupted match


@dataclass(frozen=True)
class Origin:
    """Where a record was read. Calling it words the place, so it can be given to `error_location`."""

    source: Source
    line: int
    number: int  # from 1, among the file's records

    def __call__(self) -> str:
        place = place_of(self.source, self.line)
        if self.number in (1, self.line):
            return place
        return _("{place} (deal {number})", place=place, number=self.number)


class Entry(NamedTuple):
    record: Record
    fields: dict[str, Any]  # as read, with any that a record does not keep, such as `match`
    origin: Origin


def read_entries(source: Source, rules: Rules = CLASSIC_RULES) -> Iterator[Entry]:
    """Yield the records of a path or `Content`, checking each as it is reached. Raises `BadInput`.

    `rules` fill in what a record does not say of its own. A saved match always has its own.
    """
    number = 0
    for number, (line, fields) in enumerate(read_json_values(source), start=1):
        origin = Origin(source, line, number)
        with error_location(origin):
            record = record_from_json(
                fields, CLASSIC_RULES if isinstance(fields, dict) and SETTINGS in fields else rules
            )
        yield Entry(record, fields, origin)
    if not number:
        raise BadInput(_("{name} holds no deal records", name=name_of(source)))
