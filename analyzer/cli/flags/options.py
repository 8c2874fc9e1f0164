"""What commands are made of: decorators that take phrases for help, and the types of flags' values.

    @command(ABOUT)
    @click.argument("file", type=INPUT_FILE)
    @option("--deals", type=COUNT, default=1000, show_default=True, help=DEALS_HELP)
    @output_options
    def example(file: str, deals: int, output: Output) -> None: ...

Before a command runs, each `OUTPUT_FILE` passes `check_output`. Without `--format`, the ending of `--output`
chooses the format.
A command that has an `INPUT_FILE` also gets `--encoding`, which applies to all that it reads.
"""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import click

from analyzer.bots.names import parse_bot_name, split_bot_names
from analyzer.cli.usage import Command, Flag
from analyzer.common.console import for_system
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.files.encodings import checked_encoding
from analyzer.common.files.reading import reading_as
from analyzer.common.language import Phrase, _
from analyzer.stored_work import check_output, format_named_by

Function: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Function], Function]

ENCODING_HELP = Phrase(
    "The input file's encoding, such as utf-8, shift-jis or windows-1252. By default it is worked out."
)


class Parsed(click.ParamType):
    """A flag's value, read by one of our own parsers. Its error is shown after the flag's name."""

    def __init__(self, metavar: str, parse: Callable[[str], Any]) -> None:
        self.name, self._parse = metavar, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except BadInput as error:
            self.fail(str(error), param, ctx)


def _on_use(module: str, name: str) -> Callable[[str], Any]:
    """Import a parser only when it is called, so that `--help` stays quick."""
    return lambda text: getattr(import_module(f"analyzer.{module}"), name)(text)


def _path(text: str) -> Path:
    if not text.strip():
        raise BadInput(_("the name is empty"))
    name = for_system(text)
    return Path(os.path.expanduser(name))  # noqa: PTH111 - pathlib's raises on Excel's `~$name.csv`


COUNT = Parsed("N", _on_use("common.counts", "parse_count"))  # of either sign: the feature checks its range
TRUMP = Parsed("TRUMP", _on_use("game.notation.parsing", "parse_trump"))
SEAT = Parsed("SEAT", _on_use("game.notation.parsing", "parse_seat"))  # 0 to 2
CARD = Parsed("CARD", _on_use("game.notation.parsing", "parse_card"))
FOLDER = Parsed("DIR", _path)
INPUT_FILE = Parsed("FILE", _path)  # `-` is standard input
OUTPUT_FILE = Parsed("FILE", _path)
RULES = Parsed("classic|revised|FILE", lambda text: str(_path(text)))
FIXED_FORMATS = {"record": "json", "export_hands": "csv"}  # by flag
_COMMAND_WORD = re.compile(r""" "[^"]*" | '[^']*' | [^\s=]+ """, re.VERBOSE)


class _FileCommand(Command):
    def __init__(self, name: str, params: list[click.Parameter], **settings: Any) -> None:
        if any(param.type is INPUT_FILE for param in params):
            params.append(Flag(["--encoding"], type=Parsed("NAME", checked_encoding), help=ENCODING_HELP))
        super().__init__(name, params=params, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        for param in self.params:
            if param.type is INPUT_FILE and param.nargs == -1 and param.name:
                ctx.params[param.name] = tuple(chain.from_iterable(map(_expanded, ctx.params[param.name])))
        self._settle_format(ctx)
        used = self._paths(ctx, INPUT_FILE) + self._paths(ctx, RULES) + _files_of_bots(ctx.params.values())
        formats = FIXED_FORMATS | {"output": ctx.params.get("format")}
        for name in (param.name or "" for param in self.params if param.type is OUTPUT_FILE):
            if (path := ctx.params[name]) not in (None, Path("-")):
                check_output(path, formats.get(name), used, to_make=self._paths(ctx, FOLDER))
                used.append(path)
        with reading_as(ctx.params.pop("encoding", None)):
            return super().invoke(ctx)

    def _settle_format(self, ctx: click.Context) -> None:
        for param in self.params:
            if param.name == "format" and isinstance(param.type, click.Choice) and not ctx.params["format"]:
                named = format_named_by(ctx.params.get("output") or "")
                ctx.params["format"] = named if named in param.type.choices else "table"

    def _paths(self, ctx: click.Context, kind: Parsed) -> list[Path]:
        values = [ctx.params.get(param.name or "") for param in self.params if param.type is kind]
        return [
            path for value in values if value for path in (value if isinstance(value, tuple) else [value])
        ]


def _expanded(path: Path) -> list[Path]:
    """Expand wildcards, which the shells of Windows leave to the program. A file of that very name wins."""
    matches = [] if os.path.exists(path) else sorted(glob.glob(str(path)))  # noqa: PTH110, PTH207
    return list(map(Path, matches)) or [path]


def _files_of_bots(values: Iterable[object]) -> list[Path]:
    """Return the input files that bots' names refer to, as in `learned:weights=FILE` or `cmd:python FILE`."""
    words: list[str] = []
    for text in (value for value in values if isinstance(value, str)):
        with suppress(BadInput):  # it names no bot, or the command will say what is wrong
            for bot in map(parse_bot_name, split_bot_names(text)):
                words += [*bot.paths, *_COMMAND_WORD.findall(bot.command)]
    return [_path(name) for word in words if (name := word.strip("\"' "))]


def command(help: Phrase) -> Callable[[Function], Command]:
    """Make the function a command. It takes `--lang`, which it finds with `language()`."""
    return click.command(cls=_FileCommand, help=help)


def option(*names: str, help: Phrase, **settings: Any) -> Decorator:
    return click.option(*names, cls=Flag, help=help, **settings)


@contextmanager
def if_interrupted(show: Callable[..., None], *arguments: Any) -> Iterator[None]:
    """After Ctrl-C, call `show(result, *arguments)` with what was finished, before the command ends."""
    try:
        yield
    except Interrupted as interrupted:
        show(interrupted.result, *arguments)
        raise
