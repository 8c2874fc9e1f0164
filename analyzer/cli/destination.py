"""Where a command's results go, and in which format."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from analyzer.common.files.csv_writing import CsvWriter, csv_file
from analyzer.common.files.writing import atomic_writer

if TYPE_CHECKING:
    from rich.console import RenderableType

FORMATS = ("table", "json", "csv")

Fields: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Output:
    """What `--format` and `--output` ask for. With no path, results go to standard output."""

    format: str = "table"
    path: Path | None = None

    def emit(
        self,
        *,
        table: Callable[[], Iterable["RenderableType"]],
        json: Callable[[], Fields | Iterable[Fields]],
        csv: Callable[[], Iterable[Fields]],
        columns: Sequence[str] = (),
    ) -> None:
        """Call only the function for the chosen format, and write what it returns."""
        if self.format == "json":
            self.write_json(json())
        elif self.format == "csv":
            self._write_csv(csv(), columns)
        else:
            self.write_table(table())

    def write_table(self, blocks: Iterable["RenderableType"]) -> None:
        """Write rich tables and strings. A string is never read as markup."""
        from analyzer.cli.terminal.tables import write_blocks

        with self._file() as file:
            write_blocks(file, blocks)

    def write_json(self, objects: Fields | Iterable[Fields]) -> None:
        """Write one object a line, in ASCII, which every console and pipe passes unchanged."""
        with self._file() as file:
            for fields in [objects] if isinstance(objects, Mapping) else objects:
                file.write(json.dumps(fields, allow_nan=False) + "\n")

    def _write_csv(self, rows: Iterable[Fields], columns: Sequence[str]) -> None:
        """Write the rows as CSV. By default the columns are the fields of the first row."""
        with csv_file(self.path) if self.path else nullcontext(CsvWriter(sys.stdout)) as sheet:
            if columns:
                sheet.write_row(columns)
            for row in rows:
                if not columns:
                    sheet.write_row(columns := list(row))
                sheet.write_row(row.get(column) for column in columns)

    def write_text(self, text: str) -> None:
        with self._file() as file:
            file.write(text)

    def write_page(self, html: str) -> None:
        """Write an HTML page. On standard output it is escaped to ASCII, as the console may not use UTF-8."""
        with self._file() as file:
            file.write(html if self.path else html.encode("ascii", "xmlcharrefreplace").decode("ascii"))

    @contextmanager
    def _file(self) -> Iterator[IO[str]]:
        with atomic_writer(self.path) if self.path else nullcontext(sys.stdout) as file:
            yield file
            file.flush()
