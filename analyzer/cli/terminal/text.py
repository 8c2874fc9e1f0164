"""Sentences for a terminal of 80 columns, with hearts and diamonds in red."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from analyzer.common.line_breaks import broken_lines

RED_CARDS = r"[♥♦](?: ?(?:10|[6-9JQKAx])\*?)*"

WIDTH = 80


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
    return coloured("\n".join(" " * indent + line for line in broken_lines(text, WIDTH - indent)), style)


def shortened(name: str, cells: int) -> str:
    text = Text(name)
    text.truncate(cells, overflow="ellipsis")
    return text.plain
