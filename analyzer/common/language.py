"""Text in English and Japanese, and the language of the request being served.

Each message is a `Phrase`, kept as a module constant beside the code that uses it. The language is a context
variable, so threads that serve different requests do not affect each other. A new thread or process starts
in English: wrap the work that it is given in `in_current_language`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from string import Formatter
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")

LANGUAGES = ("en", "ja")

_language = ContextVar("language", default="en")


def language() -> str:
    """Return the current language, "en" or "ja"."""
    return _language.get()


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Set the language inside the block, for this thread or task only."""
    token = _language.set(lang)
    try:
        yield
    finally:
        _language.reset(token)


def in_current_language(work: Callable[..., Result]) -> Callable[..., Result]:
    """Bind `work` to the current language, wherever it is later called. It pickles if `work` does."""
    return partial(_call_in, language(), work)


def _call_in(lang: str, work: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Result:
    with speaking(lang):
        return work(*arguments, **keywords)


class Phrase(NamedTuple):
    """A message as two `str.format` templates with the same fields. Call it to get the current language's.

    A field can also choose between a singular and a plural, as in "{count:,} {count:deal|deals}".
    """

    en: str
    ja: str

    def __call__(self, **values: object) -> str:
        template = self.ja if language() == "ja" else self.en
        return _PluralFormatter().format(template, **values) if "|" in template else template.format(**values)


class _PluralFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        singular, has_forms, plural = format_spec.partition("|")
        if has_forms:
            return singular if value == 1 else plural
        return format(value, format_spec)
