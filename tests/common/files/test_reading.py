import pytest

from analyzer.common.errors import BadInput
from analyzer.common.files import reading
from analyzer.common.files.json_reading import DEEPEST, parse_json, read_json_values
from analyzer.common.files.reading import read_text
from analyzer.common.files.sheets import read_sheet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]
COLUMNS = ["hand", "trump", "turn_up", "seat"]


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "saved"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending(saved, encoding, ending):
    text = "今日の手札\nhand,trump\nスペードのA,ハート\nソ表能\n"
    assert read_text(saved(text.replace("\n", ending), encoding)) == text


def test_western_windows_text(saved):
    assert read_text(saved("S:— café,", "cp1252")) == "S:— café,"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK\x03\x04", "save it as CSV"), (b"hand" * 50 + b"\0", "not text"), (b"\x81\x20", "not text")],
)
def test_what_is_not_text(saved, content, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(saved(content))


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        read_text(tmp_path / "absent")
    with pytest.raises(BadInput, match="it is a folder"):
        read_text(tmp_path)


def test_only_one_value_a_line_may_pass_the_size_limit(saved, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_TEXT", 100)
    assert len(list(read_json_values(saved('{"a": 1}\n' * 50)))) == 50
    for text in ("[\n" + "{},\n" * 50 + "{}]", '{"a": "' + "x" * 100 + '"}'):
        with pytest.raises(BadInput, match="larger than the limit"):
            list(read_json_values(saved(text)))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('{"a": 1}\n\n{"a": 2}', [1, 3]),
        ('{"a": 1}\n\ufeff{"a": 2}\n', [1, 2]),
        ('[{"a": 1}, {"a": 2}]', [1, 1]),
        ('\n[\n {"a":\n 1},\n {"a": 2}\n]\n', [3, 5]),
        ('{\n"a": 1\n}\n{\n"a": 2\n}', [1, 4]),
    ],
)
def test_json_values_know_their_lines(saved, text, lines):
    assert list(read_json_values(saved(text))) == list(zip(lines, [{"a": 1}, {"a": 2}], strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1}\n{"a": 1,}', "line 2: .* line 2, column 9"),
        ('{"a": 1}\n{"a": ', "line 2: .* ends too soon"),
        ('[{"a": 1} {"a": 1}]', "column 11"),
        ('{"a": 1, "a": 2}', "`a` is there twice"),
        ('{"a": ' + "9" * 5000 + "}", "too many digits"),
        ('{"a": "' + "x" * 2**20 + '"}', "line 1: the line is larger"),
        ("[" * 100_000, "nested deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_json(saved, text, cause):
    with pytest.raises(BadInput, match=cause):
        list(read_json_values(saved(text)))


def test_the_limit_of_nesting_is_exact():
    assert parse_json("[" * DEEPEST + '"[["' + "]" * DEEPEST)
    with pytest.raises(BadInput, match="nested deeper"):
        parse_json("[" * (DEEPEST + 1) + "]" * (DEEPEST + 1))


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
def test_sheets_as_people_save_them(saved, text, line):
    cells = {"hand": "SA,SK", "trump": "", "turn_up": "H9", "seat": ""}
    assert read_sheet(saved(text), COLUMNS, ["hand"]) == [(line, cells)]


def test_a_line_break_in_a_cell_keeps_later_lines_right(saved):
    rows = read_sheet(saved('hand,who\n"SA\nSK",me\nHA\n'), COLUMNS, ["hand"])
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
def test_bad_sheets(saved, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_sheet(saved(text), COLUMNS, ["hand"])
