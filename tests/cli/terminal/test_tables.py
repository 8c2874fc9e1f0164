import io
import sys
from types import SimpleNamespace

from rich import console
from rich.text import Text

from analyzer.cli.terminal.tables import write_blocks


class Screen(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 1


def test_a_legacy_windows_console_gets_its_colours_without_codes(monkeypatch):
    screen, painted = Screen(), []
    renderer = SimpleNamespace(legacy_windows_render=lambda segments, _: painted.extend(segments))
    monkeypatch.setitem(sys.modules, "rich._windows_renderer", renderer)
    monkeypatch.setitem(sys.modules, "rich._win32_console", SimpleNamespace(LegacyWindowsTerm=id))
    monkeypatch.setattr(console, "WINDOWS", True)
    monkeypatch.setattr(console, "detect_legacy_windows", lambda: True)
    monkeypatch.setenv("TERM", "")
    monkeypatch.delenv("NO_COLOR", raising=False)
    write_blocks(screen, [Text("♥A", "red")])
    assert screen.getvalue() == ""
    assert [(text, str(style)) for text, style, _ in painted if style] == [("♥A", "red")]
