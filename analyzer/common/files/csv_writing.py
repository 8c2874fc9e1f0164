"""CSV files that Excel opens correctly, written a row at a time."""

import csv
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from analyzer.common.console import note
from analyzer.common.files.writing import PathLike, atomic_writer, is_stream
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

if TYPE_CHECKING:
    import pandas as pd

BOM = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
EXCEL_ROWS = 1_048_576
FORMULA_STARTS = tuple("=+-@＝＋－＠")

PAST_EXCEL = Phrase("Note: {path} has {rows:,} rows, and Excel shows only the first {limit:,}.")


def csv_cell(value: object) -> object:
    """Prepare a value for a cell. A list is joined by spaces, and text is kept from running as a formula."""
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if isinstance(value, str):
        text = printable(value)
        return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text
    return str(value).lower() if isinstance(value, bool) else value


class CsvWriter:
    """Writes rows to an open text file. `rows` counts them, including the header."""

    def __init__(self, file: IO[str]) -> None:
        self._writer = csv.writer(file, lineterminator="\n")
        self.rows = 0

    def write_row(self, row: Iterable[object]) -> None:
        self._writer.writerow(map(csv_cell, row))
        self.rows += 1

    def write_rows(self, rows: Iterable[Iterable[object]]) -> None:
        for row in rows:
            self.write_row(row)


@contextmanager
def csv_file(path: PathLike) -> Iterator[CsvWriter]:
    """Write a CSV file atomically, starting with a byte order mark ."""
    with atomic_writer(path) as file:
        if not is_stream(path):
            file.write(BOM)
        writer = CsvWriter(file)
        yield writer
    note_if_past_excel(path, writer.rows)


def note_if_past_excel(path: PathLike, rows: int) -> None:
    if rows > EXCEL_ROWS:
        note(PAST_EXCEL(path=os.fspath(path), rows=rows, limit=EXCEL_ROWS))


def frame_csv(frame: "pd.DataFrame", **constants: str) -> str:
    """Return a figure's table as CSV, with any constant columns. It holds no user's text to escape."""
    return BOM + frame.assign(**constants).to_csv(index=False, lineterminator="\n", float_format="%.6f")
