import io
import re
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput
from analyzer.common.files import workbooks
from analyzer.common.files.reading import Content
from analyzer.common.files.sheets import read_sheet

COLUMNS = ["hand", "trump", "turn_up", "seat"]
BLANK = dict.fromkeys(COLUMNS, "")


def cells_of(data):
    return [row.cells for row in read_sheet(Content(data), COLUMNS, ["hand"])]


def xlsx(*sheets, active=0):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"sheet{number}")
        for row in rows:
            sheet.append(row)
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
    cells = {"hand": "SA,SK", "trump": "", "turn_up": "H9", "seat": ""}
    assert read_sheet(Content(text), COLUMNS, ["hand"]) == [(line, cells)]


def test_a_line_break_in_a_cell_keeps_later_lines_right():
    rows = read_sheet(Content('hand,who\n"SA\nSK",me\nHA\n'), COLUMNS, ["hand"])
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
        read_sheet(Content(text), COLUMNS, ["hand"])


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
    workbook, text = (read_sheet(Content(data), COLUMNS, ["hand"]) for data in (xlsx([["Cover"]], rows), csv))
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
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"'), "over the limit"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged"),
        (lambda xml: xml[:-30], "damaged"),
    ],
)
def test_a_huge_or_broken_workbook_is_refused(change, cause, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_CELLS", 1000)
    with pytest.raises(BadInput, match=cause):
        cells_of(with_first_sheet(xlsx([["hand"], ["SA"]]), change))


@pytest.mark.parametrize("data", [b"\xd0\xcf\x11\xe0 an .xls file", b"PK\x03\x04 cut short"])
def test_another_kind_of_workbook_is_refused(data):
    with pytest.raises(BadInput, match=r"save it again as \.xlsx"):
        cells_of(data)
