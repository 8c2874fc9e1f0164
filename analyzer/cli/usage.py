"""Click's commands and options, with help and usage errors in the user's language."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import click

from analyzer.common.language import LANGUAGES, Phrase, _
from analyzer.common.line_breaks import broken_lines
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import near_miss, normalized_word, quoted

PROGRAM = "ninety-nine-sim"
WIDEST_TERM = 26

USAGE = Phrase("Usage: ")
HELP_HELP = Phrase("Show this help.")

NO_OPTION = Phrase("there is no option {name}.{hint}")
NEEDS_VALUE = Phrase("{name} needs a value")
TAKES_NO_VALUE = Phrase("{name} takes no value")
NOT_A_CHOICE = Phrase("{value} is not one of {choices}")
SEE_HELP = Phrase("For help: {command} --help")


class Unexpected(click.UsageError):
    def __init__(self, words: list[str], ctx: click.Context) -> None:
        super().__init__(_("{words} was not expected here", words=quoted(" ".join(words))), ctx)
        self.words = words


class Choice(click.Choice):
    """One of a few words, in any letter case or width."""

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return NOT_A_CHOICE(value=quoted(value), choices=comma_separated(map(str, self.choices)))


class Flag(click.Option):
    def __init__(self, *args: Any, help: Phrase | None = None, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.phrase = help

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        if record is None or self.phrase is None:
            return record
        default = self.get_help_extra(ctx).get("default")
        return record[0], self.phrase() + (_(" [default: {value}]", value=default) if default else "")


class Command(click.Command):
    """Every command takes `--lang` and `--help`. The first sentence of its help is its summary."""

    allow_extra_args = True  # refused below, in our own words

    def __init__(self, name: str, help: Phrase, **settings: Any) -> None:
        super().__init__(name, add_help_option=False, **settings)
        self.phrase = help
        self.context_settings["token_normalize_func"] = normalized_word
        self.params.append(
            Flag(
                ["--lang"],
                type=Choice(LANGUAGES),
                expose_value=False,
                help=Phrase("The language; by default, your system's."),
            )
        )
        self.add_flag("-h --help", HELP_HELP, _show_help)

    def add_flag(self, names: str, help: Phrase, action: Callable[..., None]) -> None:
        """Add a flag, such as `--help`, whose action runs in place of the command."""
        flag = Flag(
            names.split(), help=help, is_flag=True, is_eager=True, expose_value=False, callback=action
        )
        self.params.append(flag)

    def summary(self) -> str:
        return re.split(r"(?<=\.)\s|(?<=。)", self.phrase())[0]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(param.nargs == -1 for param in self.params):
            args = _shield_voids(args)
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if extra:
            raise Unexpected(extra, ctx)
        return extra

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"{USAGE()}{ctx.command_path} {' '.join(self.collect_usage_pieces(ctx))}\n")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write("\n")
        for paragraph in self.phrase().split("\n"):
            for line in broken_lines(paragraph, formatter.width - 2):
                formatter.write(f"  {line}".rstrip() + "\n")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = (param.get_help_record(ctx) for param in self.params if isinstance(param, click.Option))
        write_rows(formatter, _("Options"), [record for record in records if record])


def explain(error: click.ClickException, commands: Collection[str]) -> str:
    """Word a usage error as its cause, followed by where to find help."""
    ctx = getattr(error, "ctx", None)
    cause = _cause(error, commands)
    return f"{cause}\n{SEE_HELP(command=ctx.command_path)}" if ctx else cause


def write_rows(formatter: click.HelpFormatter, heading: str, rows: Sequence[tuple[str, str]]) -> None:
    """Write terms and their help in two columns. Click's `write_dl` gets the width of Japanese wrong."""
    indent = 4 + max(len(term) for term, _ in rows if len(term) <= WIDEST_TERM)
    formatter.write(f"\n{heading}:\n")
    for term, text in rows:
        head = f"  {term}".ljust(indent) if len(term) <= WIDEST_TERM else f"  {term}\n" + " " * indent
        formatter.write(head + f"\n{' ' * indent}".join(broken_lines(text, formatter.width - indent)) + "\n")


def _cause(error: click.ClickException, commands: Collection[str]) -> str:
    match error:
        case click.NoSuchOption(ctx=click.Context(command=command)):
            flags = [flag for param in command.params for flag in param.opts if flag.startswith("--")]
            return NO_OPTION(name=quoted(error.option_name), hint=near_miss(error.option_name, flags))
        case click.BadOptionUsage(ctx=click.Context(command=command), option_name=name):
            is_flag = any(name in param.opts and getattr(param, "is_flag", False) for param in command.params)
            return (TAKES_NO_VALUE if is_flag else NEEDS_VALUE)(name=name)
        case click.MissingParameter(param=click.Parameter() as param):
            return _("{name} is required", name=_name_of(param))
        case click.BadParameter(param=click.Parameter() as param):
            return f"{_name_of(param)}: {error.message}"
        case Unexpected(words=[word, *_]) if word in commands:
            return _("put the command {name} before its options", name=word)
    return error.format_message()


def _name_of(param: click.Parameter) -> str:
    return param.opts[-1] if isinstance(param, click.Option) else param.human_readable_name


def _shield_voids(args: list[str]) -> list[str]:
    """Put a space before a hand that begins with a void, as in `-.AKQ`, so that it is not read as a flag."""

    def is_cards(place: int, arg: str) -> bool:
        if arg == "--":
            return any(re.match("--[a-z]", later) for later in args[place:])
        return bool(re.match(r"-+[^-a-zA-Z]", arg))

    return [f" {arg}" if is_cards(place, arg) else arg for place, arg in enumerate(args)]


def _show_help(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        print(ctx.get_help())
        ctx.exit()
