"""Tables for the terminal, in one look. A string is always plain text: for style, pass a `rich.text.Text`."""

from collections.abc import Iterable
from typing import IO

from rich import box
from rich.console import Console, RenderableType
from rich.measure import Measurement
from rich.segment import Segment, Segments
from rich.table import Table

from analyzer.common.language import Phrase
from analyzer.common.user_text import printable

PAGE_WIDTH, WIDEST_PAGE = 100, 240  # for files and pipes, which have no width of their own


MOST_SHOWN = 100
FIRST_ONLY = Phrase("These are the first {shown}. For every deal, use --format csv or --format json.")


def new_table(*headings: str, title: str | None = None, left: int = 1) -> Table:
    """Start a table whose first `left` columns hold words. The rest hold numbers, and align right."""
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    table.show_edge = table.pad_edge = False
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < left else "right", overflow="fold")
    return table


class _PlainConsole(Console):
    """A console that reads no markup, so that a player named `[red]` is shown as such."""

    def __init__(self, file: IO[str]) -> None:
        super().__init__(file=file, markup=False, emoji=False, highlight=False)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich's own would exit with status 1


def write_blocks(file: IO[str], blocks: Iterable[RenderableType]) -> None:
    """Write lines of text and tables, one under another."""
    console = _PlainConsole(file)
    for block in blocks:
        segments = Segments(_segments(console, block))
        if console.legacy_windows and console.is_terminal:  # it takes colours by system calls, not by codes
            console.print(segments, crop=False)
        else:
            with console.capture() as captured:
                console.print(segments, crop=False)
            file.write("".join(line.rstrip(" ") + "\n" for line in captured.get().splitlines()))


def _segments(console: Console, block: RenderableType) -> Iterable[Segment]:
    options = console.options
    if not console.is_terminal:
        if isinstance(block, str):  # whatever shows the file will wrap it
            return [_without_controls(Segment(block + "\n"))]
        wanted = Measurement.get(console, options.update_width(WIDEST_PAGE), block).maximum
        options = options.update_width(max(PAGE_WIDTH, wanted))
    return map(_without_controls, console.render(block, options))


def _without_controls(segment: Segment) -> Segment:
    return Segment("\n".join(map(printable, segment.text.split("\n"))), segment.style)


def compact_table(words: list[str], figures: list[str], title: str | None = None) -> Table:
    """Return an empty table with these headings, set close enough together for 80 columns."""
    table = new_table(*words, *figures, title=title, left=len(words))
    table.padding = 0 if len(words) + len(figures) > 7 else (0, 1, 0, 0)
    return table
