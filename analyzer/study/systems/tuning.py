"""Tuning a system's numbers by coordinate search: each goes up or down by one while that clearly gains."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from analyzer.common.errors import BadInput
from analyzer.common.user_text import normalized
from analyzer.conditions.system import System
from analyzer.drawing.readings import Reading

MOST_ROUNDS, MOST_STEPS = 3, 5  # over all the numbers; and of one number in one round
CLEAR_GAIN = 2  # standard errors. Many changes are tried, so that any less would follow the noise.
# Not a card's rank, as in ♠6, 6 of trumps or 6の札, nor part of a shape.
_NUMBER = re.compile(r"(?<![♠♥♦♣の\dAKQJT])(?<!\d-)\d+(?![\d♠♥♦♣]|-\d|の札| of )")


def numbers_in(system: System) -> list[tuple[int, int]]:
    """Return each number that can be tuned, as the place of its line and its own place in that line."""
    return [
        (place, number)
        for place, line in enumerate(system.lines)
        for number in range(len(_NUMBER.findall(line.text)))
    ]


def tuned(
    system: System,
    gains: Callable[[System, Sequence[System]], list[Reading]],
) -> System:
    """Return the system with better numbers. `gains` says what each of some variants gains on a system."""
    numbers = numbers_in(system)
    for _round in range(MOST_ROUNDS):
        before, tried = system, {system}
        for number in numbers:
            for _step in range(MOST_STEPS):
                variants = [each for each in _neighbours(system, *number) if each not in tried]
                tried.update(variants)
                found = zip(gains(system, variants) if variants else [], variants, strict=True)
                better = [(gain.value, each) for gain, each in found if gain.value > CLEAR_GAIN * gain.se]
                if not better:
                    break
                system = max(better, key=lambda each: each[0])[1]
        if system == before:
            break
    return system


def _neighbours(system: System, place: int, number: int) -> Iterator[System]:
    line = system.lines[place]
    found = list(_NUMBER.finditer(line.text))[number]
    value = int(normalized(found[0]))
    for other in (value - 1, value + 1) if value else (1,):
        with suppress(BadInput):  # such as a bid of 10
            yield system.rewritten(line, f"{line.text[: found.start()]}{other}{line.text[found.end() :]}")
