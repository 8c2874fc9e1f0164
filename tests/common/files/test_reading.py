import io
import os
import sys
from pathlib import Path

import pytest

from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput
from analyzer.common.files import reading
from analyzer.common.files.json_reading import DEEPEST, parse_json, read_json_values
from analyzer.common.files.reading import Content, read_lines, read_text, reading_as

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]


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


@pytest.mark.parametrize(
    ("names", "encoding", "said"),
    [
        ("François, Émile, Müller", "cp1252", "as Windows-1252, which gives `François`"),
        ("田中, 髙橋, ﾀﾅｶ", "cp932", "as Shift-JIS, which gives `田中`"),
        ("x " * 600 + "太郎", "cp932", "as Shift-JIS, which gives `太郎`"),
        ("it’s", "cp1252", "as Windows-1252, which gives `it’s`"),
        ("Ｈ", "cp932", "as Shift-JIS, which gives `Ｈ`"),
        ("東", "cp932", "as Shift-JIS, which gives `東`"),
    ],
)
def test_a_file_that_is_not_unicode_is_read_with_a_note(names, encoding, said):
    text = "hand\n" * 5000 + f"{names},AQ9.J86.AQ976.A\n" + "hand\n" * 5000
    with collecting_notes() as notes:
        assert read_text(Content(text.encode(encoding))) == text
        assert read_text(Content(text.encode("utf-8"))) == text
    [note] = notes
    assert said in note


@pytest.mark.parametrize(("text", "encoding"), [("Dvořák", "cp1250"), ("Привет", "cp1251")])
def test_a_wrong_guess_is_shown_and_can_be_settled(saved, text, encoding):
    path = saved(text, encoding)
    with collecting_notes() as notes:
        guessed = read_text(path)
        with reading_as(encoding):
            assert read_text(path) == text
        assert read_text(Content(path.read_bytes(), encoding=encoding)) == text
    [said] = notes
    assert "--encoding" in said and f"`{guessed}`" in said


def test_a_file_that_windows_is_replacing_is_waited_for(saved, monkeypatch):
    path, tries, real_open = saved("whole"), iter([True, True, False]), Path.open

    def held(*arguments):
        if next(tries):
            raise PermissionError
        return real_open(*arguments)

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(Path, "open", held)
        assert read_text(path) == "whole"


def test_a_wrong_encoding_names_the_line():
    with pytest.raises(BadInput, match=r"cannot read up\.csv: line 2 is not valid UTF-8"):
        read_text(Content("a\né".encode("cp1252"), "up.csv", "utf8"))
    with pytest.raises(BadInput, match="not a known encoding"):
        read_text(Content(b"a", encoding="zlib"))


def test_content_is_never_taken_for_a_path_nor_a_string_for_content(saved):
    path = str(saved("secret"))
    assert [read_text(Content(text)) for text in (path, path.encode(), "-")] == [path, path, "-"]
    with pytest.raises(BadInput, match="no such file"):
        read_text("hand,trump")


def test_an_interactive_pipe_is_not_read_ahead(monkeypatch):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as pipe, os.fdopen(writer, "wb", buffering=0) as keyboard:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
        keyboard.write("ヒント\n".encode("cp932"))
        assert next(read_lines("-", interactive=True)) == "ヒント\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "a workbook or an archive"),
        (b"hand" * 50 + b"\0", "not text"),
        (b"\x81\x20", "not text"),
    ],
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
        ('```jsonl\n{"a": 1}\n{"a": 2}\n```\n', [2, 3]),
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


@pytest.mark.parametrize(("name", "encoding"), [("José", "cp1252"), ("田中", "cp932")])
def test_a_file_that_is_only_partly_utf_8_is_refused(name, encoding):
    unicode, other = f"hand\n{name}\n".encode(), f"hand\n{name}\n".encode(encoding)
    with pytest.raises(BadInput, match="line 2 is in UTF-8 but line 4 is not"):
        read_text(Content(unicode + other))
    with pytest.raises(BadInput, match="line 4 is in UTF-8 but line 2 is not"):
        read_text(Content(other + unicode))
