"""Reading the cells of an Excel workbook (.xlsx) as text, within stated limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any, NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.files.reading import MEGABYTE, ZIP_START, Content, cannot_read
from analyzer.common.language import Phrase

LARGEST_UNPACKED = 16 * MEGABYTE
MOST_PARTS = 10_000  # files in the archive
MOST_CELLS = 2_000_000  # counting the empty cells to the left of others, and an empty row as one
OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password

NOT_XLSX = Phrase(
    "it is damaged, has a password, or is not an .xlsx workbook; save it again as .xlsx or CSV UTF-8"
)
TOO_LARGE = Phrase(
    "the workbook is over the limit of {megabytes} MB unpacked or {cells:,} cells; "
    "save the sheet as CSV UTF-8"
)


class Worksheet(NamedTuple):
    title: str
    rows: list[list[str]]  # from row 1, including the empty ones


def is_workbook(content: Content) -> bool:
    return isinstance(content.data, bytes) and content.data.startswith((ZIP_START, OLD_WORKBOOK_START))


def read_workbook(content: Content) -> list[Worksheet]:
    """Return the visible worksheets, starting with the one that was open when the workbook was saved."""
    assert isinstance(content.data, bytes)
    try:
        with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
            _check_size(archive)
        return list(_worksheets(content.data))
    except BadInput as error:
        raise cannot_read(content, str(error)) from None
    except Exception as error:  # openpyxl has no error class of its own for a malformed file
        raise cannot_read(content, NOT_XLSX()) from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a zip bomb before openpyxl unpacks any part of it whole."""
    parts = archive.infolist()
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise _too_large()
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(part) as file:
            file.read(part.file_size + 1)  # a part that understates its size fails its checksum here


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    # openpyxl gives either the values or the formulas, so the workbook is opened twice.
    with closing(_load(data, values=True)) as values, closing(_load(data, values=False)) as formulas:
        room = MOST_CELLS
        for sheet in sorted(values.worksheets, key=lambda sheet: sheet is not values.active):
            if sheet.sheet_state != "visible":
                continue
            rows = []
            for cells, sources in zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True):
                if (room := room - max(len(cells), 1)) < 0:
                    raise _too_large()
                rows.append(list(map(_cell_text, cells, sources)))
            yield Worksheet(sheet.title, rows)


def _load(data: bytes, values: bool) -> Any:
    from openpyxl import load_workbook  # slow to import; it parses with defusedxml, which refuses XML bombs

    return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs store a wrong size
    return sheet.iter_rows()


def _cell_text(cell: Any, source: Any) -> str:
    """A formula that was never calculated is given as written, so that it is not taken for an empty cell."""
    value = cell.value
    if value is None:
        return str(source.value) if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that Excel keeps
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "")  # how .xlsx escapes a carriage return


def _too_large() -> BadInput:
    return BadInput(TOO_LARGE(megabytes=LARGEST_UNPACKED // MEGABYTE, cells=MOST_CELLS))
