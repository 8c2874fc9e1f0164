"""The two ways in which a job fails. Each message names the cause in the user's language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from analyzer.text.phrases import Phrase


class BadInput(ValueError):
    """What was asked cannot be done as given. The command exits with status 2."""


class Failure(RuntimeError):
    """Something around us broke: a disk, a scheduler, an outside program. The command exits with status 1."""


@contextmanager
def blaming(place: Callable[[], str] | Phrase) -> Iterator[None]:
    """Puts a place, such as a file and a line, in front of any refusal. It is worded only if there is one."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place()}: {error}") from None
