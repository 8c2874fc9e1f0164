"""The ways in which a job ends early. Each message names the cause in the user's language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from analyzer.common.language import Phrase


class BadInput(ValueError):
    """What was asked cannot be done as given. The command exits with status 2."""


class Failure(RuntimeError):
    """A disk, a scheduler or an outside program failed. The command exits with status 1."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of what was finished. The command prints it and exits with status 130."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@contextmanager
def error_location(place: str | Phrase | Callable[[], str]) -> Iterator[None]:
    """Prefix the message of any `BadInput` raised inside with a place, such as a file and a line.

    If `place` is a function or a phrase, it is called only when there is an error.
    """
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place() if callable(place) else place}: {error}") from None
