"""Reading the cells of a workbook (.xlsx, .xls or .ods) as text, within stated limits.

Calamine reads the cells. It makes room for a whole sheet at once, so the XML is first searched for the
sheet's size, and for the few facts that calamine leaves out.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

from python_calamine import CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from analyzer.common.errors import BadInput
from analyzer.common.files.reading import MEGABYTE, ZIP_START, Content, cannot_read
from analyzer.common.language import Phrase

Merge: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # the first and the last row and column, from 0

LARGEST_UNPACKED = 16 * MEGABYTE
MOST_PARTS = 10_000  # files in the archive
MOST_CELLS = 2_000_000  # in the rectangle from A1 that holds a sheet's values, summed over the sheets
OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password

UNREADABLE = Phrase(
    "it is damaged, has a password, or is not a workbook; save it again as .xlsx or CSV UTF-8"
)
TOO_LARGE = Phrase(
    "the workbook is over the limit of {megabytes} MB unpacked or {cells:,} cells; "
    "save the sheet as CSV UTF-8"
)

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*><(?:\w+:)?(?:f|v|is)\b')
_UNCALCULATED = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
_AS_TEXT = rb'<c \1 t="inlineStr"><is><t>=\2</t></is></c>'


class Worksheet(NamedTuple):
    title: str
    rows: list[list[str]]  # from row 1, including the empty ones


def is_workbook(content: Content) -> bool:
    return isinstance(content.data, bytes) and content.data.startswith((ZIP_START, OLD_WORKBOOK_START))


def read_workbook(content: Content) -> list[Worksheet]:
    """Return the visible worksheets, starting with the one that was open when an .xlsx file was saved."""
    assert isinstance(content.data, bytes)
    try:
        return list(_worksheets(content.data))
    except BadInput as error:
        raise cannot_read(content, str(error)) from None
    except Exception as error:  # zip, XML and calamine each have errors of their own
        raise cannot_read(content, UNREADABLE()) from error


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    parts = _unpacked(data) if data.startswith(ZIP_START) else {}
    _check_cells(sum(map(_xlsx_cells, parts.values())))
    ods_merges = _ods_merges(parts["content.xml"]) if "content.xml" in parts else None
    selected = re.search(rb'activeTab="(\d+)"', parts.get("xl/workbook.xml", b""))
    book, cells = load_workbook(_with_formulas_as_text(parts) if parts else io.BytesIO(data)), 0
    sheets = list(book.sheets_metadata)
    sheets.sort(key=lambda each: not selected or book.sheet_names.index(each.name) != int(selected[1]))
    for about in sheets:
        if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
            last_row, last_column = sheet.end or (0, 0)
            _check_cells(cells := cells + (last_row + 1) * (last_column + 1))
            rows = [list(map(_cell_text, row)) for row in sheet.to_python(False, preserve_errors=True)]
            _fill_down(rows, sheet.merged_cell_ranges if ods_merges is None else ods_merges[about.name])
            yield Worksheet(about.name, rows)


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise _too_large()
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile
        # A part that understates its size fails its checksum here.
        return {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}


def _with_formulas_as_text(parts: dict[str, bytes]) -> io.BytesIO:
    """Pack the workbook again. Calamine would take a formula that was never calculated for an empty cell."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _UNCALCULATED.sub(_AS_TEXT, part))
    return io.BytesIO(file.getvalue())


def _xlsx_cells(xml: bytes) -> int:
    places = _FILLED_CELL.findall(xml)
    letters = max((letters for letters, _ in places), key=lambda each: (len(each), each), default=b"")
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters[:9])))
    return width * max((int(row) for _, row in places), default=0)


def _ods_merges(xml: bytes) -> dict[str, list[Merge]]:
    """Return the merged cells by sheet, and refuse a sheet whose repeated rows and columns make it huge."""

    def size(element: ElementTree.Element, name: str) -> int:
        return int(element.get(f"{_ODS}number-{name}", 1))

    merges: dict[str, list[Merge]] = {}
    cells = 0
    for table in ElementTree.fromstring(xml).iter(f"{_ODS}table"):
        found = merges[table.attrib[f"{_ODS}name"]] = []
        top = height = width = 0
        for row in table.iter(f"{_ODS}table-row"):
            left, below = 0, top + size(row, "rows-repeated")
            for cell in row:
                found.append(((top, left), (top + size(cell, "rows-spanned") - 1, left)))
                left += size(cell, "columns-repeated")
                if len(cell):
                    height, width = below, max(width, left)
            top = below
        _check_cells(cells := cells + height * width)
    return merges


def _fill_down(rows: list[list[str]], merges: list[Merge]) -> None:
    """Give a merged cell's value to each row that it covers, except the spare rows of a form."""
    is_used = [any(row) for row in rows]
    for (top, column), (bottom, _) in merges:
        for number in range(top + 1, min(bottom + 1, len(rows))):
            if is_used[number] and column < len(rows[number]):
                rows[number][column] = rows[top][column]


def _cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that Excel keeps
    return value.value if isinstance(value, CellError) else str(value).replace("\r", "")


def _check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise _too_large()


def _too_large() -> BadInput:
    return BadInput(TOO_LARGE(megabytes=LARGEST_UNPACKED // MEGABYTE, cells=MOST_CELLS))
