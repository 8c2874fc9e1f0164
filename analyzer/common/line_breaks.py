"""Breaks text into lines. Japanese has no spaces, so BudouX finds where its phrases end."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

JAPANESE = re.compile("[ぁ-鿿]")
# Bid cards stay together, as does a card with its percentage.
WORD = re.compile(r"(?:[♠♥♦♣][\dJQKA]+ (?=[♠♥♦♣]|\d+%)){0,2}\S+\s*")
AT_MARKS = re.compile(r"(?<=[^\s「（])(?=[「（])|(?<=[、。・：])(?=[^\s」）])")
# The least that stays together. No line ends with an opening mark, or begins with a closing one.
CLOSING = "[、。」）］：・ー？！っゃゅょ]{0,3}"
LETTERS = rf"[「（［]*(?:[^\s\u3000-\u9fff\uff00-\uffef]{{1,20}}|\S){CLOSING}\s*"  # slow to compile


def columns(text: str) -> int:
    """Return the width of the text in a terminal."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def broken_lines(text: str, width: float, width_of: Callable[[str], float] = columns) -> list[str]:
    """Return one paragraph as lines that fit. A word or a phrase is split only if it is wider than a line."""
    lines = [text[: len(text) - len(text.lstrip())]]
    for phrase in _phrases(text):
        for piece in [phrase] if width_of(phrase.rstrip()) <= width else re.findall(LETTERS, phrase):
            if lines[-1].strip() and width_of((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def _phrases(text: str) -> Iterator[str]:
    for word in WORD.findall(text):
        for part in AT_MARKS.split(word):
            yield from _japanese_phrases()(part) if JAPANESE.search(part) else [part]


@cache
def _japanese_phrases() -> Callable[[str], list[str]]:
    import budoux

    return budoux.load_default_japanese_parser().parse
