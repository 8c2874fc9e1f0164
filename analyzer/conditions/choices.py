"""Trying every way to read a text.

Wherever a reader could go two ways, the code calls `Choices.choose`. It is then run again for each
combination of choices, so an ambiguity shows up as more than one meaning.
"""

from collections.abc import Sequence
from typing import TypeVar

Option = TypeVar("Option")


class Choices:
    """Follows a list of earlier decisions, and takes the first option wherever that list ends."""

    def __init__(self, decisions: Sequence[int]) -> None:
        self.decisions, self.sizes = list(decisions), list[int]()

    def choose(self, *options: Option) -> Option:
        if len(options) == 1:
            return options[0]
        self.sizes.append(len(options))
        self.decisions += [0] * (len(self.sizes) - len(self.decisions))
        return options[self.decisions[len(self.sizes) - 1]]

    def following(self) -> list[int] | None:
        """Return the decisions of the next combination, or None after the last."""
        for place in reversed(range(len(self.sizes))):
            if self.decisions[place] + 1 < self.sizes[place]:
                return [*self.decisions[:place], self.decisions[place] + 1]
        return None
