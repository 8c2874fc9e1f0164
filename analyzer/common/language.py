"""Translation through gettext, into the language of the request being served.

Messages are `str.format` templates in English, and `locale/` holds a catalogue for each other language.
`_` translates at once. A message that is made before the language is known, such as a module constant, is a
`Phrase`. The language is a context variable, so threads that serve different requests do not affect each
other. A new thread or process starts in English: wrap the work that it is given in `in_current_language`.
"""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

Result = TypeVar("Result")

LOCALE = Path(__file__).parents[1] / "locale"
LANGUAGES = ("en", *sorted(path.parents[1].name for path in LOCALE.glob("*/LC_MESSAGES/messages.mo")))

_language = ContextVar("language", default="en")


def language() -> str:
    """Return the current language, which is one of `LANGUAGES`."""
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
    return partial(call_in, language(), work)


def call_in(lang: str, work: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Result:
    """Return what `work` gives in another language than the current one."""
    with speaking(lang):
        return work(*arguments, **keywords)


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    return gettext.translation("messages", LOCALE, [lang], fallback=True)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its placeholders."""
    return _catalogue(language()).gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the form of a message that suits the count, which also fills `{count}`."""
    return _catalogue(language()).ngettext(singular, plural, int(count)).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message that has more than one meaning. The context tells the translator which."""
    return _catalogue(language()).pgettext(context, message).format(**values)


@dataclass(frozen=True, order=True)
class Phrase:
    """A message that is translated each time it is called. One with a plural is called with `count=`."""

    message: str
    plural: str = ""
    context: str = ""
    filled: tuple[tuple[str, object], ...] = ()

    def __call__(self, /, **values: Any) -> str:
        values |= {name: value() if isinstance(value, Phrase) else value for name, value in self.filled}
        if self.plural:
            return ngettext(self.message, self.plural, values.pop("count"), **values)
        return pgettext(self.context, self.message, **values) if self.context else _(self.message, **values)

    def fill(self, **values: object) -> Self:
        """Return the phrase with some placeholders settled. A value may itself be a phrase."""
        return replace(self, filled=(*self.filled, *values.items()))

    @property
    def english(self) -> str:
        return call_in("en", self)


def verbatim(text: str) -> Phrase:
    """Return a phrase that is the same in every language, such as the name of a card."""
    return Phrase("{text}").fill(text=text)
