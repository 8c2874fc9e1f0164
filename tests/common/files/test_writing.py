import errno
import os
import stat
import sys
import time

import pytest

from analyzer.common.errors import BadInput, Failure
from analyzer.common.files import csv_writing
from analyzer.common.files.csv_writing import csv_file
from analyzer.common.files.writing import atomic_writer, check_writable, write_text

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def refuse(*_):
    raise PermissionError(errno.EACCES, "Access is denied")


def test_the_file_changes_only_at_the_end(old):
    with atomic_writer(old) as file:
        file.write("♠\n")
        file.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == "♠\n".encode()


@pytest.mark.parametrize(
    ("error", "raised", "cause"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, ""), Failure, "old.txt: the disk is full"),
    ],
)
def test_a_failure_loses_nothing_and_leaves_nothing(old, error, raised, cause):
    with pytest.raises(raised, match=cause), atomic_writer(old) as file:
        file.write("half")
        raise error
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_text(link, "new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    check_writable(pipe)  # with no reader yet, so it must not open it
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with csv_file(pipe) as sheet:
        sheet.write_row(["a"])
    assert os.read(reader, 100) == b"a\n"
    assert pipe.is_fifo()
    os.close(reader)


@posix_only
def test_an_input_is_known_under_any_name(old):
    old.with_name("soft").symlink_to(old)
    old.with_name("hard").hardlink_to(old)
    for name in ("old.txt", "soft", "hard", f"../{old.parent.name}/old.txt"):
        with pytest.raises(BadInput, match="also uses that file"):
            check_writable(old.parent / name, [None, old])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent/new", "does not exist"), (".", "it is a folder"), ("old.txt/new", "cannot write")],
)
def test_what_cannot_be_written_is_refused_beforehand(old, name, cause):
    with pytest.raises(BadInput, match=cause):
        check_writable(old.parent / name)


def test_a_folder_yet_to_be_made(tmp_path):
    path = tmp_path / "run" / "deals.jsonl"
    check_writable(path, to_make=[path.parent])
    with pytest.raises(BadInput, match="also uses that file"):
        check_writable(path, [path], to_make=[path.parent])


def test_the_check_leaves_no_trace(old):
    check_writable(old)
    check_writable(old.with_name("new"))
    assert list(old.parent.iterdir()) == [old]
    assert old.read_bytes() == b"old"


def test_a_file_held_open_on_windows(old, monkeypatch):
    pauses = []
    with monkeypatch.context() as windows:
        windows.setattr(time, "sleep", pauses.append)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(os, "open", refuse)
        with pytest.raises(BadInput, match="Excel"):
            check_writable(old)
        with pytest.raises(Failure, match="Excel"):
            write_text(old, "new")
    assert 1 < sum(pauses) < 5


def test_a_file_held_for_a_moment_is_waited_for(old, antivirus):
    check_writable(old)
    write_text(old, "new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])


def test_csv_has_a_bom_and_no_formulas(old):
    with csv_file(old) as sheet:
        sheet.write_row(["name", "margin"])
        sheet.write_rows([["=1+1", -1.5], [" @x", None], ["＋1", True], ["\t=1", ["SA", "HK"]]])
    lines = ["\ufeffname,margin", "'=1+1,-1.5", "' @x,", "'＋1,true", "\\t=1,SA HK"]
    assert old.read_text(encoding="utf-8").splitlines() == lines


@pytest.mark.parametrize(("rows", "noted"), [(2, False), (3, True)])
def test_a_note_when_excel_would_hide_rows(old, monkeypatch, capsys, rows, noted):
    monkeypatch.setattr(csv_writing, "EXCEL_ROWS", 3)
    with csv_file(old) as sheet:
        sheet.write_rows([["n"], *[[1]] * rows])
    assert ("Excel" in capsys.readouterr().err) == noted


@posix_only
def test_a_new_file_has_the_usual_permissions(old):
    write_text(new := old.with_name("new"), "")
    assert new.stat().st_mode == old.stat().st_mode
