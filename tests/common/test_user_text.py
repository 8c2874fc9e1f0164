import sys

import pytest

from analyzer.common.user_text import shell_word


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("search:samples=200", "search:samples=200", "search:samples=200"),
        ("対局/1.jsonl", "対局/1.jsonl", "対局/1.jsonl"),
        ("my match", "'my match'", '"my match"'),
        (r"C:\a&b", r"'C:\a&b'", r'"C:\a&b"'),
        ("Ann's $5", """'Ann'"'"'s $5'""", "'Ann''s $5'"),
        ("", "''", '""'),
    ],
)
def test_a_word_is_quoted_for_the_systems_shell(monkeypatch, word, posix, windows):
    for platform, typed in (("linux", posix), ("win32", windows)):
        monkeypatch.setattr(sys, "platform", platform)
        assert shell_word(word) == typed
