"""What commands are made of: decorators that take phrases for help, and the types of flags' values.

    @command(ABOUT)
    @click.argument("file", type=INPUT_FILE)
    @option("--deals", type=COUNT, default=1000, show_default=True, help=DEALS_HELP)
    @output_options
    def example(file: str, deals: int, output: Output) -> None: ...

Before a command runs, each `OUTPUT_FILE` is checked: it can be written, and is none of the other files named.
"""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

import click

from analyzer.cli.usage import Choice, Command, Option
from analyzer.files.writing import check_writable
from analyzer.publishing.output import FORMATS, Output
from analyzer.running.naming import parse_bot_name, plain_word, split_bot_names
from analyzer.text.errors import BadInput
from analyzer.text.phrases import Phrase

Function: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Function], Function]

FORMAT_HELP = Phrase("How to print the results.", "結果の形式。")
OUTPUT_HELP = Phrase("Write the results to this file.", "結果をこのファイルに書き込みます。")
SEED_HELP = Phrase(
    "The same seed gives the same result. By default one is drawn, and printed.",
    "乱数のシード。同じシードなら同じ結果になります。省くと自動で選んで表示します。",
)
FIXED_SEED_HELP = Phrase(
    "The same seed gives the same result.", "乱数のシード。同じシードなら同じ結果になります。"
)
JOBS_HELP = Phrase("How many cores to use; by default, all.", "使うコアの数。省くとすべて使います。")
NO_PREMIUMS_HELP = Phrase(
    "The beginners' game: no declares or reveals.", "デクレアとリビールのない入門ルールにします。"
)
WIDTH_HELP = Phrase("A figure's width in inches; by default 8.", "図の幅（インチ）。省くと8です。")
HEIGHT_HELP = Phrase(
    "Its height in inches; by default, to suit.", "図の高さ（インチ）。省くと内容に合わせます。"
)
DPI_HELP = Phrase(
    "Pixels an inch in a PNG; by default 150.", "PNG の1インチあたりのピクセル数。省くと150です。"
)
NO_NAME = Phrase("the name is empty", "名前が空です")


class Parsed(click.ParamType):
    """A value read by one of the product's own readers, whose refusal is shown after the flag's name."""

    def __init__(self, metavar: str, parse: Callable[[str], Any]) -> None:
        self.name, self._parse = metavar, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except BadInput as error:
            self.fail(str(error), param, ctx)


def _on_use(module: str, name: str) -> Callable[[str], Any]:
    """A reader that `--help` does not wait for."""
    return lambda text: getattr(import_module(f"analyzer.{module}"), name)(text)


def _path(text: str) -> Path:
    if not text.strip():
        raise BadInput(NO_NAME())
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on Excel's `~$name.csv`


COUNT = Parsed("N", _on_use("text.counts", "parse_count"))  # of either sign: the study checks its range
TRUMP = Parsed("TRUMP", _on_use("game.notation.parsing", "parse_trump"))
SEAT = Parsed("SEAT", _on_use("game.notation.parsing", "parse_seat"))  # 0 to 2
CARD = Parsed("CARD", _on_use("game.notation.parsing", "parse_card"))
FOLDER = Parsed("DIR", _path)
INPUT_FILE = Parsed("FILE", _path)  # `-` is standard input
OUTPUT_FILE = Parsed("FILE", _path)


class _FileCommand(Command):
    def invoke(self, ctx: click.Context) -> Any:
        used = self._paths(ctx, INPUT_FILE) + _weights_files(ctx.params.values())
        for path in self._paths(ctx, OUTPUT_FILE):
            if path != Path("-"):
                check_writable(path, used, to_make=self._paths(ctx, FOLDER))
                used.append(path)
        return super().invoke(ctx)

    def _paths(self, ctx: click.Context, kind: Parsed) -> list[Path]:
        values = [ctx.params.get(param.name or "") for param in self.params if param.type is kind]
        return [
            path for value in values if value for path in (value if isinstance(value, tuple) else [value])
        ]


def _weights_files(values: Iterable[object]) -> list[Path]:
    """A bot's name may name an input too, as in `learned:weights=FILE`."""
    texts = [value for value in values if isinstance(value, str) and "weights=" in plain_word(value)]
    bots = [parse_bot_name(name) for text in texts for name in split_bot_names(text)]
    return [_path(bot.settings["weights"].strip('"')) for bot in bots if "weights" in bot.settings]


def command(help: Phrase) -> Callable[[Function], Command]:
    """Makes the function a command with `--lang`; it finds the language with `language()`."""
    return click.command(cls=_FileCommand, help=help)


def option(*names: str, help: Phrase, **settings: Any) -> Decorator:
    return click.option(*names, cls=Option, help=help, **settings)


def output_options(function: Function) -> Function:
    """`--format` and `--output`, passed together as `output: Output`."""

    @option("--format", type=Choice(FORMATS), default="table", show_default=True, help=FORMAT_HELP)
    @option("--output", type=OUTPUT_FILE, help=OUTPUT_HELP)
    @wraps(function)
    def with_output(format: str, output: Path | None, **values: Any) -> Any:
        return function(output=Output(format, None if output == Path("-") else output), **values)

    return with_output


def size_options(function: Function) -> Function:
    """`--width`, `--height` and `--dpi`, for `checked_size`."""
    function = option("--dpi", type=COUNT, help=DPI_HELP)(function)
    function = option("--height", metavar="INCHES", help=HEIGHT_HELP)(function)
    return option("--width", metavar="INCHES", help=WIDTH_HELP)(function)


def seed_option(default: int | None = None) -> Decorator:
    help = SEED_HELP if default is None else FIXED_SEED_HELP
    return option("--seed", type=COUNT, default=default, show_default=True, help=help)


jobs_option = option("--jobs", type=COUNT, help=JOBS_HELP)
no_premiums_option = option("--no-premiums", is_flag=True, help=NO_PREMIUMS_HELP)
