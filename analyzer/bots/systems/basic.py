"""The basic strategy: the system that ships, in a file for each language."""

from functools import cache
from pathlib import Path

from analyzer.common.files.reading import Content
from analyzer.common.language import language
from analyzer.conditions.system import System, read_system


def basic_system(lang: str | None = None) -> System:
    """Return the basic strategy, by default in the current language. Lines are numbered alike in all."""
    return _basic_system(lang or language())


@cache
def _basic_system(lang: str) -> System:
    path = Path(__file__).with_name(f"basic.{lang}.txt")
    return read_system(Content(path.read_text("utf-8"), "basic")) if path.exists() else _basic_system("en")
