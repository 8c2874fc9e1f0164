import io
import re
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput
from analyzer.common.files import workbooks
from analyzer.common.files.reading import Content
from analyzer.common.files.sheets import Columns, read_sheet
from analyzer.game.labels import SYNONYMS

BLANK = dict.fromkeys(["hand", "trump", "turn_up", "seat"], "")
COLUMNS = Columns({name: SYNONYMS[name] for name in BLANK}, required=["hand"], guarded=list(BLANK))


def cells_of(data):
    return [BLANK | row.cells for row in read_sheet(Content(data), COLUMNS)]


def xlsx(*sheets, active=0, change=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"sheet{number}")
        for row in rows:
            sheet.append(row)
    change(book.worksheets[0])
    book.active = active
    book.save(file)
    return file.getvalue()


def with_first_sheet(workbook, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('hand,turn_up\n"SA,SK",H9\n', 2),
        ("HAND;Turn Up\r\nSA,SK;H9\r\n", 2),
        ("My hands, by trump\n\nhand\tturn-up\t\n\t\t\nSA,SK\t H9 \t\n\n", 5),
        ("sep=;\n;手札;ターンアップ\n;SA,SK;H9", 3),
        ('hand, turn_up\nhand,turn_up\n "SA,SK", "H9" \n', 3),
    ],
)
def test_sheets_as_people_save_them(text, line):
    cells = {"hand": "SA,SK", "turn_up": "H9"}
    assert read_sheet(Content(text), COLUMNS) == [(line, cells)]


def test_a_line_break_in_a_cell_keeps_later_lines_right():
    rows = read_sheet(Content('hand,who\n"SA\nSK",me\nHA\n'), COLUMNS)
    assert [(line, cells["hand"], cells.get("who")) for line, cells in rows] == [
        (2, "SA\nSK", "me"),
        (4, "HA", None),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row"),
        ("cards,trump\nSA,H", "no header row with the column hand"),
        ("hand,trump\n,\n", "no rows"),
        ("hand,trump,Trump\nSA,H,S", "line 1: the column `trump` is there twice"),
        ("hand,seats\nSA,1", "Did you mean seat"),
        ("hand,trump\nSA,H\nSA,SK,H", "line 3: .* double quotes"),
        ('hand,trump\nSA,H\n"SA,H\nSK,H', "line 3: a double quote is not closed"),
    ],
)
def test_bad_sheets(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_sheet(Content(text), COLUMNS)


@pytest.mark.parametrize(
    "header",
    [
        "Hand,Trump suit,Turn-up card,Seat No.",
        "手札,トランプ,めくり札,席順",
        '"Hand\n(12 cards)","trump\nsuit","めくり\n札","席\nseat"',
        "手札 / hand,Trump:,turn up,席（1〜3）",
    ],
)
def test_headings_as_people_write_them(header):
    assert cells_of(f"{header}\nSA,H,-,－\n-,-,-,-\n{header}\nSK,ー,H9,2") == [
        BLANK | {"hand": "SA", "trump": "H"},
        BLANK | {"hand": "SK", "turn_up": "H9", "seat": "2"},
    ]


def test_a_later_header_may_reorder_the_columns_but_a_remark_is_no_header():
    assert cells_of("hand,trump,note\nSA,H,hand\ntrump,hand,who,seat\nS,SK,-,1") == [
        BLANK | {"hand": "SA", "trump": "H", "note": "hand"},
        BLANK | {"hand": "SK", "trump": "S", "seat": "1", "who": "-"},
    ]


def test_every_column_is_kept():
    [cells] = cells_of("note,hand,,note,note_2,Hand (East),\na,SA,b,c,d,e,")
    others = {"note": "a", "column_3": "b", "note_3": "c", "note_2": "d", "Hand (East)": "e"}
    assert cells == BLANK | {"hand": "SA"} | others


def test_a_workbook_reads_as_its_csv_does():
    rows = [
        ["Club night"],
        [],
        [None, "手札", "seat", "day", "won"],
        [None, "♠AQ9", 2.0, datetime(2024, 3, 1), True, 0.1 + 0.2],
    ]
    csv = "Club night\n\n,手札,seat,day,won,\n,♠AQ9,2,2024-03-01,TRUE,0.3"
    workbook, text = (read_sheet(Content(data), COLUMNS) for data in (xlsx([["Cover"]], rows), csv))
    assert workbook == text
    assert (workbook[0].line, workbook[0].cells["seat"]) == (4, "2")


def test_of_two_worksheets_the_selected_one_is_read_and_the_other_is_named():
    with collecting_notes() as notes:
        assert cells_of(xlsx([["hand"], ["SA"]], [["hand"], ["SK"]], active=1)) == [BLANK | {"hand": "SK"}]
    assert "To read `sheet0`" in notes[0]


def test_a_formula_gives_its_value_and_is_never_taken_for_an_empty_cell():
    workbook = xlsx([["hand", "seat"], ["SA", "=1+1"]])
    calculated = with_first_sheet(workbook, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", xml))
    assert [cells_of(data)[0]["seat"] for data in (workbook, calculated)] == ["=1+1", "2"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * workbooks.LARGEST_UNPACKED, "over the limit"),
        (lambda xml: xml.replace(b'"A2"', b'"Z1048576"'), "over the limit"),
        (lambda xml: xml[: xml.index(b"</row>")], "damaged"),
    ],
)
def test_a_huge_or_broken_workbook_is_refused(change, cause, monkeypatch):
    if "limit" in cause:  # before calamine can make room for it
        monkeypatch.delattr(workbooks, "load_workbook")
    with pytest.raises(BadInput, match=cause):
        cells_of(with_first_sheet(xlsx([["hand"], ["SA"]]), change))


@pytest.mark.parametrize("data", [b"\xd0\xcf\x11\xe0 an .xls file", b"PK\x03\x04 cut short"])
def test_another_kind_of_workbook_is_refused(data):
    with pytest.raises(BadInput, match=r"save it again as \.xlsx"):
        cells_of(data)


def test_a_merged_cell_holds_for_every_row_in_use():
    rows = [["hand", "trump"], ["SA", "H"], ["SK"], [], ["SQ"]]
    merged = xlsx(rows, change=lambda sheet: sheet.merge_cells("B2:B4"))
    assert [(row["hand"], row["trump"]) for row in cells_of(merged)] == [("SA", "H"), ("SK", "H"), ("SQ", "")]


def test_japanese_dates_array_formulas_and_errors():
    def change(sheet):
        sheet["B2"].number_format = sheet["C2"].number_format = "0.00"
        sheet["B2"]._style.numFmtId, sheet["C2"]._style.numFmtId = 31, 56
        sheet["D2"] = ArrayFormula("D2", "=SUM(1,2)")

    [row] = cells_of(xlsx([["hand", "a", "b", "c", "trump"], ["SA", 46082, 46082, 0, "#N/A"]], change=change))
    assert [row[name] for name in ("a", "b", "c", "trump")] == [
        "2026-03-01",
        "2026-03-01",
        "=SUM(1,2)",
        "#N/A",
    ]


def test_a_strict_workbook():
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006/main",
        b"purl.oclc.org/ooxml/spreadsheetml/main",
    )
    workbook = with_first_sheet(xlsx([["hand"], ["SA"]]), lambda xml: xml.replace(usual, strict))
    assert cells_of(workbook) == [BLANK | {"hand": "SA"}]


def ods(*rows):
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="one">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {' '.join(spaces)}>{body}</office:document-content>"
        )
    return file.getvalue()


def ods_cell(text, rows=1):
    marks = f'office:value-type="string" table:number-rows-spanned="{rows}"'
    return f"<table:table-cell {marks}><text:p>{text}</text:p></table:table-cell>"


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def test_an_ods_workbook_with_a_merged_cell_and_its_limit():
    header, spare = ods_row(ods_cell("trump"), ods_cell("hand")), ods_row("<table:table-cell/>", times=10**6)
    rows = (
        ods_row(ods_cell("H", rows=2), ods_cell("SA")),
        ods_row("<table:covered-table-cell/>", ods_cell("SK")),
    )
    assert cells_of(ods(header, *rows, spare)) == [
        BLANK | {"hand": hand, "trump": "H"} for hand in ("SA", "SK")
    ]
    with pytest.raises(BadInput, match="over the limit"):
        cells_of(ods(header, ods_row(ods_cell("H"), ods_cell("SA"), times=10**7)))
