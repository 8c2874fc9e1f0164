"""A parser that finds every reading of a text: memoised recursive descent, with no separate tokeniser.

Japanese has no spaces, so where one word ends is itself a matter of grammar. Words are therefore matched
wherever a rule asks for them. A rule's function gives its meaning at once, and can refuse a match, which
keeps the number of readings small. Rules may not be left-recursive.

A rule's pattern is a sequence of slots, with spaces between them:

    WORD        a kind of word from the vocabulary, in capitals, or the name of other rules
    ONE|OTHER   either of them
    WORD?       it may be left out
    WORD*       it may be repeated; its value is a tuple
    name=WORD   its value is passed to the rule's function as the keyword `name`
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Match: TypeAlias = tuple[Any, int]  # a value, and where the text after it starts

MOST_REPEATS = 24
MOST_MATCHES = 20_000  # for one text. The longest sensible conditions need under a third of this.
_SLOT = re.compile(r"(?:(\w+)=)?([\w|]+)([?*]?)")
_GAP = re.compile(r"[\s'\"‘’“”「」_]*")


class TooManyMatches(Exception):
    """The text can be taken apart in so many ways that the parser gives up."""


class Word(NamedTuple):
    """The spellings of one word. If `value` is a function, it makes the value from the matched text."""

    pattern: re.Pattern[str]
    value: Any


class Slot(NamedTuple):
    name: str | None
    symbols: list[str]
    repeat: str


class Production(NamedTuple):
    slots: list[Slot]
    meaning: Callable[..., Hashable | None]


class Rules(defaultdict[str, list[Production]]):
    """Grammar rules, by the name of what they read."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, name: str, *patterns: str) -> Callable[[Function], Function]:
        """Decorate the function that gives the meaning of these patterns, or None to refuse a match."""

        def register(meaning: Function) -> Function:
            self[name] += [
                Production([_slot(text) for text in pattern.split()], meaning) for pattern in patterns
            ]
            return meaning

        return register

    def alias(self, name: str, *patterns: str) -> None:
        """Add patterns that mean the same as their slot `value`, or True if they have none."""
        self.add(name, *patterns)(lambda value=True: value)


def _slot(text: str) -> Slot:
    found = _SLOT.fullmatch(text)
    assert found, text
    return Slot(found[1], found[2].split("|"), found[3])


class Parser:
    """Reads one text. `furthest` is the end of the last word that any rule has accepted."""

    def __init__(
        self, text: str, words: Mapping[str, Sequence[Word]], rules: Mapping[str, list[Production]]
    ) -> None:
        self.text, self._words, self._rules = text, words, rules
        self._known: dict[tuple[str, int], list[Match]] = {}
        self._matches = 0
        self.start = self.furthest = self._after_gap(0)

    def read(self, symbol: str, start: int) -> list[Match]:
        """Return every way in which the text from `start` begins with the symbol."""
        if (symbol, start) not in self._known:
            found = self._read_word(symbol, start) if symbol.isupper() else self._read_rules(symbol, start)
            self._known[symbol, start] = list(dict.fromkeys(found))
        return self._known[symbol, start]

    def first_unknown(self) -> int | None:
        """Return where the text stops being a sequence of known words, or None if it never does."""
        reached = {self.start}
        for place in range(len(self.text)):
            if place in reached:
                reached.update(end for kind in self._words for _, end in self.read(kind, place))
        return max(reached) if max(reached) < len(self.text) else None

    def _after_gap(self, place: int) -> int:
        gap = _GAP.match(self.text, place)
        return gap.end() if gap else place

    def _read_word(self, kind: str, start: int) -> Iterator[Match]:
        for pattern, value in self._words[kind]:
            if found := pattern.match(self.text, start):
                end = self._after_gap(found.end())
                self.furthest = max(self.furthest, end)
                yield value(found[0]) if callable(value) else value, end

    def _read_rules(self, name: str, start: int) -> Iterator[Match]:
        for slots, meaning in self._rules[name]:
            paths: list[tuple[tuple[tuple[str, Any], ...], int]] = [((), start)]
            for slot in slots:
                paths = list(
                    dict.fromkeys(
                        ((*named, (slot.name, value)) if slot.name and value is not None else named, end)
                        for named, place in paths
                        for value, end in self._fill(slot, place)
                    )
                )
                if not paths:
                    break
            for named, end in paths:
                if (value := meaning(**dict(named))) is not None:
                    yield value, end

    def _fill(self, slot: Slot, start: int) -> Iterable[Match]:
        if slot.repeat != "*":
            return [*self._any(slot, start), *([(None, start)] if slot.repeat else [])]
        matches = latest = [((), start)]
        for _ in range(MOST_REPEATS):
            latest = [
                ((*values, value), end) for values, place in latest for value, end in self._any(slot, place)
            ]
            if not latest:
                break
            matches = matches + latest
        return matches

    def _any(self, slot: Slot, start: int) -> list[Match]:
        matches = [match for symbol in slot.symbols for match in self.read(symbol, start)]
        self._matches += len(matches)
        if self._matches > MOST_MATCHES:
            raise TooManyMatches
        return matches
