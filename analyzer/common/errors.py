"""The ways in which a job ends early. Each message names the cause in the user's language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from analyzer.common.language import Phrase


class BadInput(ValueError):
    """What was asked cannot be done as given. The command exits with status 2."""


class Failure(RuntimeError):
    """Something around us broke: a disk, a scheduler, an outside program. The command exits with status 1."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of what was finished. The command prints it and exits with status 130."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@contextmanager
def error_location(place: str | Phrase | Callable[[], str]) -> Iterator[None]:
    """Puts a place, such as a file and a line, in front of any refusal. It is worded only if there is one."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place() if callable(place) else place}: {error}") from None
