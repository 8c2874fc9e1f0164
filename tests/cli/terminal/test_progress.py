from types import SimpleNamespace

import pytest

from analyzer.cli.terminal import progress
from analyzer.cli.terminal.progress import clock, compile_notice, progress_bar
from analyzer.engine.jit import kernel


@pytest.fixture
def no_delay(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


def advance():
    with progress_bar() as tell:
        for done in (0, 1000, 2000, 4000):
            tell(done, 4000)


def test_a_short_job_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: 0))
    advance()
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_plain_lines_with_the_time_left(no_delay, monkeypatch, capsys):
    seconds = iter([0, 100, 110, 110, 111])
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=seconds.__next__))
    with progress_bar() as tell:
        for done in (5000, 6000, 7000, 9000):  # a resumed run, two of whose chunks finish together
            tell(done, 9000)
    lines = [
        "5,000 of 9,000 deals",
        "6,000 of 9,000 deals, 0:00:30 left",
        "7,000 of 9,000 deals, 0:00:10 left",
    ]
    assert capsys.readouterr() == ("", "\n".join(lines) + "\n")


def test_a_terminal_gets_a_bar_and_its_cursor_back(no_delay, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    advance()
    notes = capsys.readouterr().err
    assert "of 4,000 deals" in notes
    assert notes.rindex("\x1b[?25h") > notes.rindex("\x1b[?25l")


def test_the_clock():
    assert [clock(seconds) for seconds in (0.4, 59.6, 90_061)] == ["0:00:00", "0:01:00", "25:01:01"]


def test_compiling_is_announced_once(capsys):
    with compile_notice():
        kernel(lambda: 1)()
        kernel(lambda: 2)()
    assert capsys.readouterr().err.count("Compiling") == 1
