"""Tables as spreadsheets save them: any delimiter, a title above the header, empty rows."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.field_names import bare_name, likely_name
from analyzer.common.files.reading import name_of, place_of, read_text
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import quoted

DELIMITERS = "\t,;|"  # the tab first: in a sheet of one column, commas belong to the cell
MOST_TITLE_LINES = 50
OTHER_NAMES = {
    "hand": ("手札", "ハンド"),
    "trump": ("切り札", "切札"),
    "turn_up": ("めくり札", "ターンアップ", "表向きのカード"),
    "seat": ("席", "座席"),
}

NO_HEADER = Phrase(
    "{name} has no header row with the column {required}; the columns are {columns}",
    "{name} に {required} の列を含む見出しの行がありません。使える列は {columns} です",
)
NO_ROWS = Phrase("{name} has no rows under its header", "{name} には見出しの下に行がありません")
COLUMN_TWICE = Phrase("the column {name} is there twice", "{name} の列が2つあります")
COLUMN_MISSPELT = Phrase(
    "there is no column {name}. Did you mean {meant}?", "{name} という列はありません。{meant} のことですか？"
)
EXTRA_CELL = Phrase(
    "the cell {text} has no heading: a cell that holds {delimiter} must be in double quotes",
    '{text} のセルに見出しがありません。{delimiter} を含むセルは " で囲んでください',
)
BROKEN_ROW = Phrase(
    "a double quote is not closed, or a cell is too long", '" が閉じていないか、セルが長すぎます'
)


class SheetRow(NamedTuple):
    line: int
    cells: Mapping[str, str]  # each column asked for, empty if absent; and any others, by their headings


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def read_sheet(path: PathLike, columns: Sequence[str], required: Sequence[str]) -> list[SheetRow]:
    """The rows that are not empty, under the first line that names every required column."""
    lines = read_text(path).split("\n")
    header = _find_header(lines, columns, required)
    if header is None:
        raise BadInput(
            NO_HEADER(
                name=name_of(path), required=comma_separated(required), columns=comma_separated(columns)
            )
        )
    with error_location(lambda: place_of(path, header.line)):
        _check_names(header.names, columns)
    blank = dict.fromkeys(columns, "")
    rows = [
        SheetRow(line, blank | {name: cell for name, cell in zip(header.names, cells, strict=False) if name})
        for line, cells in _rows(lines, header, path)
        if any(cells) and not _repeats(cells, header)
    ]
    if not rows:
        raise BadInput(NO_ROWS(name=name_of(path)))
    return rows


def _find_header(lines: list[str], columns: Sequence[str], required: Sequence[str]) -> _Header | None:
    for number, line in enumerate(lines[:MOST_TITLE_LINES], start=1):
        readings = [_Header(number, mark, _names(line, mark, columns)) for mark in DELIMITERS]
        best = max(readings, key=lambda header: len(set(header.names) & set(columns)))
        if set(required) <= set(best.names):
            return best
    return None


def _names(line: str, delimiter: str, columns: Sequence[str]) -> list[str]:
    known = {bare_name(name): column for column in columns for name in (column, *OTHER_NAMES.get(column, ()))}
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [known.get(bare_name(cell), cell.strip()) for cell in cells]


def _check_names(names: list[str], columns: Sequence[str]) -> None:
    absent = [column for column in columns if column not in names]
    for name in names:
        if name in columns and names.count(name) > 1:
            raise BadInput(COLUMN_TWICE(name=quoted(name)))
        if name not in columns and (meant := likely_name(name, absent)):
            raise BadInput(COLUMN_MISSPELT(name=quoted(name), meant=meant))


def _rows(lines: list[str], header: _Header, path: PathLike) -> Iterator[tuple[int, list[str]]]:
    body = (line.rstrip(" ") + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    with error_location(lambda: place_of(path, line)):
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                if extra := next(filter(None, cells[len(header.names) :]), None):
                    raise BadInput(EXTRA_CELL(text=quoted(extra), delimiter=quoted(header.delimiter)))
                yield line, cells
                line = header.line + reader.line_num + 1
        except csv.Error:
            raise BadInput(BROKEN_ROW()) from None


def _repeats(cells: list[str], header: _Header) -> bool:
    """As where two files were joined."""
    pairs = zip_longest(cells, header.names, fillvalue="")
    return all(bare_name(cell) == bare_name(name) for cell, name in pairs)
