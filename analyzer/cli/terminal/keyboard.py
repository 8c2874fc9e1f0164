"""A conversation in the terminal: lines read from a person or a pipe, and blocks printed in reply."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from importlib import import_module
from pathlib import Path

from rich.console import RenderableType

from analyzer.cli.terminal.tables import write_blocks
from analyzer.cli.terminal.text import paragraph
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import name_of, read_lines
from analyzer.common.terms import capitalised
from analyzer.common.user_text import normalized, printable, shell_word
from analyzer.game.notation.spelling import in_katakana

LONGEST_ECHO = 60
YES = ("", "y", "yes", "ハイ")


class TypedCommand(Enum):
    """The words that are not moves, with their spellings. H and Q stay a suit and a rank."""

    HINT = ("hint", "ヒント")
    UNDO = ("undo", "u", "back", "待ッタ", "マッタ", "戻ル", "モドル", "戻ス", "モドス", "取リ消シ")
    SCORE = ("score", "scores", "得点", "スコア")
    HELP = ("help", "?", "rules", "ヘルプ", "ルール")
    QUIT = ("quit", "exit", "終了", "ヤメル", "中断")
    REVIEW = ("review", "検討", "振リ返リ")
    RETRY = ("retry", "ヤリ直シ", "ヤリナオシ")
    TUTOR = ("tutor", "コーチ")
    SKIP = ("skip", "スキップ", "飛バス", "トバス")


class Keyboard:
    """Reads lines from a person, or from a pipe in any encoding. Raises `EOFError` when there are no more."""

    def __init__(self) -> None:
        self.is_live = sys.stdin is not None and sys.stdin.isatty()
        self._piped: Iterator[str] = read_lines("-", interactive=True) if sys.stdin else iter(())
        if self.is_live and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):  # readline gives arrow keys, and erases wide characters whole
                import_module("readline")

    def ask(self, prompt: str) -> str:
        try:
            return input(prompt) if self.is_live else self._next_piped(prompt)
        except (EOFError, KeyboardInterrupt):
            with suppress(OSError):  # the terminal may be gone
                print()
            raise

    def read_line(self) -> str:
        """Return the next line, with no prompt and no echo."""
        if (line := input() if self.is_live else next(self._piped, None)) is None:
            raise EOFError
        return line.strip()

    def _next_piped(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = self.read_line()
        print(printable(line[:LONGEST_ECHO]))
        return line


def command_in(line: str) -> tuple[TypedCommand | None, str]:
    """Return the command that a line begins with, if any, and the rest of the line."""
    text = normalized(line)
    for command in TypedCommand:
        for word in command.value:
            # Only `retry` takes an argument, which Japanese typists may not set off with a space.
            if _folded(text[: len(word)] if command is TypedCommand.RETRY else text) == word:
                return command, text[len(word) :].strip()
    return None, ""


def is_yes(line: str) -> bool:
    """An empty line counts as yes."""
    return _folded(line) in YES


def show(blocks: Iterable[RenderableType]) -> None:
    write_blocks(sys.stdout, blocks)
    sys.stdout.flush()


def show_refusal(refusal: BadInput) -> None:
    show([paragraph(capitalised(str(refusal)))])


def as_argument(path: Path) -> str:
    """Write a path as it would be typed in a command."""
    name = name_of(path)
    return shell_word(f"./{name}" if name.startswith("-") else name)


def _folded(text: str) -> str:
    return in_katakana(normalized(text)).lower()
