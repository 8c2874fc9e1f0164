"""Sentences for a terminal of 80 columns, with hearts and diamonds in red."""

import re
from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

RED_CARDS = r"[♥♦](?: ?(?:10|[6-9JQKAx])\*?)*"

WIDTH = 80
# A line may end after a space, or after a Japanese character that no closing mark follows. Bid cards stay
# together, as do a card with its percentage and a word in katakana.
CARD_RUN = r"(?:[♠♥♦♣][\dJQKA]+ (?=[♠♥♦♣]|\d+%)){0,2}"
UNBROKEN = re.compile(
    rf"[「（]*{CARD_RUN}(?:[^\s\u3000-\u9fff\uff00-\uffef]+|[ァ-ー]{{1,12}}|\S)[、。」）ー]*\s*"
)


def coloured(text: str, style: str = "") -> Text:
    """Return the text with its hearts and diamonds in red."""
    rich = Text(text, style)
    rich.highlight_regex(RED_CARDS, "red")
    return rich


def section(sentences: Iterable[str], first_style: str = "", indent: int = 0) -> Iterator[RenderableType]:
    """Yield each sentence as a paragraph, and then an empty line."""
    for place, sentence in enumerate(sentences):
        yield paragraph(sentence, "" if place else first_style, indent)
    yield ""


def paragraph(text: str, style: str = "", indent: int = 0) -> Text:
    """Break a sentence into lines of 80 columns. Rich would break Japanese only at its few spaces."""
    lines = [""]
    for piece in UNBROKEN.findall(text):
        if lines[-1] and indent + cell_len(lines[-1] + piece.rstrip()) > WIDTH:
            lines.append("")
        lines[-1] += piece
    return coloured("\n".join(" " * indent + line.rstrip() for line in lines), style)
