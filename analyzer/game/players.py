"""The one rule for when two names are one player."""

from collections.abc import Sequence
from functools import lru_cache

from analyzer.common.user_text import normalized


@lru_cache
def player_key(name: str) -> str:
    """Return what is left of a name without its letter case, width and spaces."""
    return "".join(normalized(name).casefold().split())


def seats_named(names: Sequence[str] | None, player: str) -> list[int]:
    return [seat for seat, name in enumerate(names or ()) if player_key(name) == player_key(player)]
