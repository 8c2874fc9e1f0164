import ctypes
import io
import sys
from types import SimpleNamespace

import pytest

from analyzer.common.console import (
    as_typed,
    for_system,
    note,
    prepare_streams,
    system_language,
)


@pytest.fixture
def no_locale(monkeypatch):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "♠A ♥K ±1 親"), ("cp932", "SA HK ±1 親"), ("cp1252", "SA HK ±1 ?"), ("ascii", "SA HK +/-1 ?")],
)
def test_a_console_gets_stand_ins_for_what_it_lacks(encoding, shown, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    prepare_streams()
    stream.write("♠A ♥K ±1 親")
    assert stream.buffer.getvalue().decode(encoding) == shown


def test_the_language_follows_the_locale(no_locale, monkeypatch):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    assert system_language() == "ja"
    monkeypatch.setenv("LC_ALL", "C")
    assert system_language() == "en"


@pytest.mark.parametrize(("identifier", "language"), [(0x0411, "ja"), (0x0409, "en")])
def test_on_windows_it_is_the_display_language(no_locale, monkeypatch, identifier, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == language


def test_a_note_cannot_move_the_cursor(capsys):
    note("one\ntwo\x1b[2J")
    assert capsys.readouterr() == ("", "one\ntwo\\x1b[2J\n")


@pytest.mark.parametrize(("sent", "typed"), [("♠A".encode(), "♠A"), (b"caf\xe9", "caf\udce9")])
def test_an_ascii_locales_arguments_are_utf_8_and_can_be_given_back(monkeypatch, sent, typed):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    argument = sent.decode("ascii", "surrogateescape")
    assert (as_typed(argument), for_system(typed)) == (typed, argument)


def test_an_ascii_locales_keyboard_is_utf_8(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO("♥\n".encode()), encoding="ascii"))
    prepare_streams()
    assert sys.stdin.readline() == "♥\n"
