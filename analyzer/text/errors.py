"""The two ways in which a job fails. Each message names the cause in the user's language."""


class BadInput(ValueError):
    """What was asked cannot be done as given. The command exits with status 2."""


class Failure(RuntimeError):
    """Something around us broke: a disk, a scheduler, an outside program. The command exits with status 1."""
