"""Text in both languages. A phrase is a module constant beside the code that says it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

LANGUAGES = ("en", "ja")

# Not a context variable: worker threads must speak the language of the command that started them.
_spoken = ["en"]


def language() -> str:
    return _spoken[-1]


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    _spoken.append(lang)
    try:
        yield
    finally:
        _spoken.pop()


class Phrase(NamedTuple):
    """Two `str.format` templates with the same named fields."""

    en: str
    ja: str

    def __call__(self, **values: object) -> str:
        return (self.ja if language() == "ja" else self.en).format(**values)
