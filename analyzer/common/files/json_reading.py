"""Reading JSON within stated limits: one value a line, one value over many lines, or an array of values."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import MEGABYTE, Source, place_of, read_lines, within_limit
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted

DEEPEST = 32
MOST_BLANK_LINES = 1000  # at the start of a file that is streamed

NOT_JSON = Phrase("this is not valid JSON: it goes wrong at line {line}, column {column}, before {text}")
TOO_DEEP = Phrase("the JSON is nested deeper than the limit of {limit} levels")
LONG_LINE = Phrase("{place}: the line is larger than the limit of 1 MB")

_SPACE = re.compile(r"\s*")


def parse_json(text: str) -> Any:
    """Read one value from text."""
    document = _Document(text.lstrip("\ufeff"), line=1)
    value = document.value()
    if not document.is_over():
        raise document.fault()
    return value


def read_json_values(source: Source) -> Iterator[tuple[int, Any]]:
    """Yield each value, or each item of an array, with its line.

    A source with one value a line is streamed, and may be of any size.
    """
    lines = enumerate(read_lines(source), start=1)
    starts = ((number, line) for number, line in lines if line.strip() or number == MOST_BLANK_LINES)
    first_number, first = next(starts, (0, ""))
    if not re.fullmatch(r"\{.*\}", first.strip()):
        whole = within_limit(chain([first], (line for _, line in lines)), source)
        yield from _values_in(_Document(whole, first_number), source)
        return
    for number, line in chain([(first_number, first)], lines):
        if len(line) > MEGABYTE:
            raise BadInput(LONG_LINE(place=place_of(source, number)))
        if line.strip():
            yield from _values_in(_Document(line.rstrip(), number), source)


def _values_in(document: "_Document", source: Source) -> Iterator[tuple[int, Any]]:
    with error_location(lambda: place_of(source, document.line)):
        while not document.is_over():
            if not document.takes("["):
                yield document.line, document.value()
                continue
            more = not document.takes("]")
            while more:
                yield document.line, document.value()
                more = document.takes(",")
                if not more and not document.takes("]"):
                    raise document.fault()


class _Document:
    """A cursor over JSON text, so that each item of an array knows its line."""

    def __init__(self, text: str, line: int) -> None:
        self._text, self._first_line, self._place = text, line, 0
        self.line = line
        self._move_to(0)

    def is_over(self) -> bool:
        return self._place == len(self._text)

    def takes(self, mark: str) -> bool:
        found = self._text.startswith(mark, self._place)
        if found:
            self._move_to(self._place + 1)
        return found

    def value(self) -> Any:
        try:
            value, end = _DECODER.raw_decode(self._text, self._place)
        except json.JSONDecodeError as error:
            raise self.fault(error.pos) from None
        except RecursionError:
            raise BadInput(TOO_DEEP(limit=DEEPEST)) from None
        except BadInput:
            raise
        except ValueError:
            raise BadInput(_("a number in the JSON has too many digits")) from None
        if (
            not isinstance(value, str)
            and sum(self._text.count(mark, self._place, end) for mark in "[{") > DEEPEST
        ):
            _check_depth(value)
        self._move_to(end)
        return value

    def fault(self, place: int | None = None) -> BadInput:
        place = self._place if place is None else place
        rest = self._text[place : place + 100].strip().partition("\n")[0]
        if not rest:
            return BadInput(_("this is not valid JSON: it ends too soon"))
        line = self._first_line + self._text.count("\n", 0, place)
        return BadInput(
            NOT_JSON(line=line, column=place - self._text.rfind("\n", 0, place), text=quoted(rest))
        )

    def _move_to(self, place: int) -> None:
        space = _SPACE.match(self._text, place)
        place = space.end() if space else place
        self.line += self._text.count("\n", self._place, place)
        self._place = place


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
        if not level:
            return
    raise BadInput(TOO_DEEP(limit=DEEPEST))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise BadInput(_("the field {name} is there twice", name=quoted(name)))
        fields[name] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
