"""Tables as people save them: CSV with any delimiter or a workbook, with titles and empty rows."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count, zip_longest
from typing import NamedTuple, TypeAlias

from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.field_names import bare_name, likely_name
from analyzer.common.files.reading import Content, Source, name_of, place_of, read_content, read_text
from analyzer.common.files.workbooks import is_workbook, read_workbook
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import normalized, quoted

NumberedRows: TypeAlias = Iterable[tuple[int, list[str]]]

DELIMITERS = "\t,;|"  # the tab first: in a sheet of one column, commas belong to the cell
MOST_TITLE_LINES = 50
MOST_HEADER_LINES = 20  # headings may have line breaks
MOST_COLUMNS = 1000
LONGEST_HEADING = 100  # a longer cell is not one of the headings that we look for

NO_HEADER = Phrase("{name} has no header row with the column {required}; the columns are {columns}")
EXTRA_CELL = Phrase("the cell {text} has no heading: a cell that holds {delimiter} must be in double quotes")
ONE_WORKSHEET = Phrase(
    "Note: only the sheet {title} of {name} was read. "
    "To read {others}, put it first and select it before saving."
)

_REMARK = re.compile(r"(?i)\([^()]*\)|\[[^\[]*\]|\by(?:es)? ?/ ?no?\b|の?有無|あり/?なし|\?|:$")
_DASHES = re.compile("[-‐‑‒–—―−ー─]+")


class SheetRow(NamedTuple):
    line: int  # in a workbook, the row's number
    cells: Mapping[str, str]  # the columns asked for by their names, and all others by their headings


class Columns(NamedTuple):
    """The columns that a caller reads."""

    headings: Mapping[str, Sequence[str]]  # by each column's name, its other headings
    required: Sequence[str]
    guarded: Sequence[str]  # those whose near misses are refused; `player` is no slip for `played`


class _Header(NamedTuple):
    place: int  # among the lines
    delimiter: str
    cells: list[str]


class _Headings:
    """Recognises the headings of the columns that the caller asked for."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.required, self.guarded = columns
        self._known = {
            bare_name(name): column for column, others in self.columns.items() for name in (column, *others)
        }
        self.column_of = lru_cache(lambda cell: self._exact(cell) or self._annotated(cell))

    def names(self, cells: list[str]) -> list[str]:
        """Return the cells as headings, with each one that we know replaced by the name of its column."""
        names = [self._exact(cell) or " ".join(cell.split()) for cell in cells]
        absent = set(self.columns) - set(names)
        return [
            column if (column := self._annotated(cell)) and column in absent else name
            for cell, name in zip(cells, names, strict=True)
        ]

    def are_in(self, cells: list[str]) -> bool:
        return set(self.required) <= set(map(self.column_of, cells))

    def _exact(self, cell: str) -> str | None:
        return self._known.get(bare_name(cell)) if len(cell) <= LONGEST_HEADING else None

    def _annotated(self, cell: str) -> str | None:
        """Recognise a heading with a remark or a translation, as in `Seat (1-3)` or `手札 / hand`."""
        if len(cell) > LONGEST_HEADING or not re.search(r"[(（\[/／\n:：?？]|有無|なし", cell):
            return None
        heading = _REMARK.sub("", normalized(cell))
        meanings = {self._exact(part) for part in re.split("[/\n]", heading) if part.strip()}
        return self._exact(heading) or (meanings.pop() if len(meanings) == 1 else None)


def read_sheet(source: Source, columns: Columns) -> list[SheetRow]:
    """Return the rows that are not empty, under the first row that names every required column.

    Other columns are kept: a repeated heading becomes `note_2`, and a blank one `column_5`. A later row that
    names the required columns, as where two sheets were joined, is the header of the rows below it.
    """
    content, headings = read_content(source), _Headings(columns)
    table = _workbook_rows(content, headings) if is_workbook(content) else _csv_rows(content, headings)
    rows: list[SheetRow] = []
    names: list[str] = []
    for line, cells in table:
        if all(map(_is_blank, cells)):
            continue
        with error_location(partial(place_of, content, line)):
            if len(cells) > MOST_COLUMNS:
                raise BadInput(_("the row is over the limit of {limit:,} columns", limit=MOST_COLUMNS))
            if not names or _is_new_header(cells, names, headings):
                names = _checked_names(headings.names(cells), headings)
            else:
                rows.append(SheetRow(line, _by_name(cells, names, columns.headings)))
    if not names:
        wanted, known = comma_separated(columns.required), comma_separated(columns.headings)
        raise BadInput(NO_HEADER(name=name_of(content), required=wanted, columns=known))
    if not rows:
        raise BadInput(_("{name} has no rows under its header", name=name_of(content)))
    return rows


def header_of(text: str, column: str, other_headings: Sequence[str]) -> list[str]:
    """Return the header's cells if the text is CSV with this column, whatever is wrong with its rows."""
    headings = _Headings(Columns({column: other_headings}, required=[column], guarded=[]))
    header = _csv_header(text.splitlines(keepends=True), headings)
    return header.cells if header else []


@lru_cache
def _is_blank(cell: str) -> bool:
    return not cell or bool(_DASHES.fullmatch(normalized(cell)))


def _is_new_header(cells: list[str], names: list[str], headings: _Headings) -> bool:
    """A remark that just says "hand" must not make a header, so a column that we read must hold a heading."""
    ours = [cell for name, cell in zip(names, cells, strict=False) if name in headings.columns]
    return any(map(headings.column_of, ours)) and headings.are_in(cells)


def _checked_names(names: list[str], headings: _Headings) -> list[str]:
    """Refuse a known column that is repeated or misspelt, and number the repeats of the others."""
    columns, absent = headings.columns, [column for column in headings.guarded if column not in names]
    unique: list[str] = []
    for name in names:
        if name in columns and name in unique:
            raise BadInput(_("the column {name} is there twice", name=quoted(name)))
        if name not in columns and (meant := likely_name(name, absent)):
            raise BadInput(
                _("there is no column {name}. Did you mean {meant}?", name=quoted(name), meant=meant)
            )
        unique.append(_numbered(name, 2, {*names, *unique}) if name and name in unique else name)
    return unique


def _by_name(cells: list[str], names: list[str], columns: Container[str]) -> dict[str, str]:
    row, taken = {}, set(names)
    for number, (name, cell) in enumerate(zip_longest(names[: len(cells)], cells, fillvalue=""), start=1):
        if name in columns:
            row[name] = "" if _is_blank(cell) else cell
        elif name or cell:
            name = name or _numbered("column", number, taken)
            row[name] = cell
            taken.add(name)
    return row


def _numbered(name: str, first: int, taken: set[str]) -> str:
    return next(free for number in count(first) if (free := f"{name}_{number}") not in taken)


def _workbook_rows(content: Content, headings: _Headings) -> NumberedRows:
    """Return the rows from the header down, in the first worksheet that has one."""
    tables = {}
    for title, rows in read_workbook(content):
        top = next((place for place, row in enumerate(rows[:MOST_TITLE_LINES]) if headings.are_in(row)), None)
        if top is not None:
            tables[title] = [(number, _trimmed(row)) for number, row in enumerate(rows[top:], start=top + 1)]
    if not tables:
        return []
    title, *others = tables
    if others:
        unread = comma_separated(map(quoted, others))
        note(ONE_WORKSHEET(name=name_of(content), title=quoted(title), others=unread))
    return tables[title]


def _trimmed(row: list[str]) -> list[str]:
    """Drop the empty cells at the end, which a workbook stores if they were ever formatted."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _csv_rows(content: Content, headings: _Headings) -> NumberedRows:
    """Return the rows from the header down."""
    lines = [line.rstrip(" ") + "\n" for line in read_text(content).split("\n")]
    header = _csv_header(lines, headings)
    return _split_rows(lines, header.place, header.delimiter, headings, content) if header else []


def _csv_header(lines: list[str], headings: _Headings) -> _Header | None:
    """Find the header, split at the delimiter that gives the most known headings."""
    for top in range(min(len(lines), MOST_TITLE_LINES)):
        headers = {mark: _first_row(lines[top : top + MOST_HEADER_LINES], mark) for mark in DELIMITERS}
        known = {mark: len(set(headings.names(row)) & set(headings.columns)) for mark, row in headers.items()}
        delimiter = max(known, key=known.__getitem__)
        if headings.are_in(headers[delimiter]):
            return _Header(top, delimiter, headers[delimiter])
    return None


def _first_row(lines: list[str], delimiter: str) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))[: MOST_COLUMNS + 1]
    except csv.Error:
        return []


def _split_rows(
    lines: list[str], top: int, delimiter: str, headings: _Headings, content: Content
) -> Iterator[tuple[int, list[str]]]:
    """Split the lines from `top`. A cell beyond the header is refused, as it suggests missing quotes."""
    reader = csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line, width = top + 1, 0
    with error_location(lambda: place_of(content, line)):
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                if extra := next(filter(None, cells[width:]), None):
                    if not headings.are_in(cells[: MOST_COLUMNS + 1]):
                        raise BadInput(EXTRA_CELL(text=quoted(extra), delimiter=quoted(delimiter)))
                    width = len(cells)
                yield line, cells[:width]
                line = top + reader.line_num + 1
        except csv.Error:
            raise BadInput(_("a double quote is not closed, or a cell is too long")) from None
