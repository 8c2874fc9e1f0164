"""The `ninety-nine-sim` command: finds the subcommand, sets the language, and gives the exit status."""

import atexit
import errno
import gc
import logging
import os
import re
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from itertools import pairwise
from threading import current_thread, main_thread
from typing import Any, NoReturn

import click

from analyzer.cli.usage import PROGRAM, Command, explain, write_rows
from analyzer.common.console import (
    as_typed,
    can_show,
    note,
    prepare_streams,
    system_language,
)
from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.os_errors import cause_of
from analyzer.common.language import LANGUAGES, Phrase, _, language, speaking
from analyzer.common.user_text import near_miss, normalized_word, quoted
from analyzer.common.version import VERSION

# In the order of the help. Each is the function of that name in `cli/NAME.py`.
COMMANDS = (
    "web",
    "simulate",
    "advise",
    "play",
    "review",
    "quiz",
    "report",
    "chart",
    "examples",
    "diagram",
    "match",
    "compare",
    "system",
    "duel",
    "engine",
    "replay",
    "solve",
)
DEFAULT_COMMAND = "simulate"
DONE, FAILED, REFUSED, INTERRUPTED = 0, 1, 2, 130
OBJECTS_AT_START, OBJECTS_BETWEEN_COLLECTIONS = 300_000, 20_000

ABOUT = Phrase(
    "A Monte Carlo strategy analyzer for the card game Ninety-Nine. With no command it runs simulate, as in "
    "`ninety-nine-sim --deals 1e6`. For a command's options, put --help after its name."
)
VERSION_HELP = Phrase("Show the version.")
NO_COMMAND = Phrase("there is no command {name}.{hint} The commands are: {commands}")
NO_JAPANESE = "Note: this console's encoding has no Japanese. Use --output FILE, or set PYTHONUTF8=1."


class Program(Command):
    """Answers `--help` and `--version`, and passes anything else to a subcommand, which it then imports."""

    def main(self, args: Sequence[str] | None = None, *_: Any, **__: Any) -> NoReturn:
        prepare_streams()
        _quiet_libraries()
        _collect_less_garbage()
        words = _split_at_wide_spaces([as_typed(arg) for arg in (sys.argv[1:] if args is None else args)])
        with speaking(_language_for(words)), _interrupted_by_signals():
            sys.exit(self._status_of(words))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_rows(formatter, _("Commands"), [(name, load_command(name).summary()) for name in COMMANDS])

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[COMMAND]", "[OPTIONS]"]

    def _status_of(self, words: list[str]) -> int:
        try:
            with _flushing_results():
                self._run(words)
        except click.exceptions.Exit as stop:
            return stop.exit_code
        except (KeyboardInterrupt, click.Abort):
            _tell(_("Interrupted."))
            return INTERRUPTED
        except click.ClickException as error:
            return _fail(explain(error, COMMANDS), error.exit_code)
        except BadInput as error:
            return _fail(str(error), REFUSED)
        except Failure as error:
            return _fail(str(error), FAILED)
        except MemoryError:
            return _fail(_("there is not enough memory"), FAILED)
        except BrokenPipeError:
            return DONE
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            return _fail(place + cause_of(error), FAILED)
        return DONE

    def _run(self, words: list[str]) -> None:
        if language() == "ja" and not _shows_japanese() and "--output" not in words:
            note(NO_JAPANESE)
        command, title, rest = self._resolve(words)
        with command.make_context(title, rest) as ctx:
            command.invoke(ctx)

    def _resolve(self, words: list[str]) -> tuple[Command, str, list[str]]:
        place = _past_language(words)
        first = normalized_word(words[place]) if place < len(words) else "-"
        rest = words[:place] + words[place + 1 :]
        if first in ("--help", "-h", "help", "--version"):
            if first == "help" and words[place + 1 :]:
                return self._resolve([*rest, "--help"])
            return self, PROGRAM, [*words[:place], "--help" if first == "help" else first]
        if first.startswith("-"):
            return load_command(DEFAULT_COMMAND), f"{PROGRAM} {DEFAULT_COMMAND}", words
        if first not in COMMANDS:
            hint = near_miss(first, COMMANDS)
            raise BadInput(NO_COMMAND(name=quoted(words[place]), hint=hint, commands=", ".join(COMMANDS)))
        return load_command(first), f"{PROGRAM} {first}", rest


def _quiet_libraries() -> None:
    """Hide warnings that are no use to a player, such as Matplotlib's about a read-only home folder."""
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "flock not supported")  # filelock goes on with another kind of lock
    # We draw only to files, and Matplotlib fails to load if it lacks the backend that Jupyter names.
    os.environ.pop("MPLBACKEND", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on the cores that we use


def _collect_less_garbage() -> None:
    """Python would scan the libraries' objects again and again, for a sixth of a short command's time."""
    gc.set_threshold(OBJECTS_AT_START)  # so a short command ends before the first collection
    gc.callbacks.append(lambda *_: gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS))
    atexit.register(gc.freeze)


def load_command(name: str) -> Command:
    """Import a command by name, so that only the commands in use are loaded."""
    return getattr(import_module(f"analyzer.cli.{name}"), name)


def _split_at_wide_spaces(args: Sequence[str]) -> list[str]:
    """Split arguments at a full-width space, as in `--deals　100万`, which shells do not do."""
    words: list[str] = []
    for arg in args:
        for part in re.split("\u3000+(?=--[a-z])", arg):
            head, _, tail = part.partition("\u3000")
            splits = head in COMMANDS or re.fullmatch("--[a-z-]+", head)
            words += filter(None, (head, tail.strip())) if splits else [part]
    return words


def _past_language(words: list[str]) -> int:
    """Return the index of the command's name, skipping any `--lang` before it."""
    place = 0
    while place < len(words) and words[place].partition("=")[0] == "--lang":
        place += 1 if "=" in words[place] else 2
    return place


def _language_for(words: list[str]) -> str:
    """Find the language before the other flags are parsed, so that their help and errors are in it."""
    pieces = [normalized_word(piece) for word in words for piece in word.split("=", 1)]
    asked = [value for flag, value in pairwise(pieces) if flag == "--lang"]
    if asked and asked[-1] in LANGUAGES:
        return asked[-1]
    return system_language() if _shows_japanese() else "en"


def _shows_japanese() -> bool:
    return can_show("切り札", sys.stdout)


@contextmanager
def _interrupted_by_signals() -> Iterator[None]:
    """Treat a closed terminal or a plain `kill` as Ctrl-C. A signal that `nohup` ignores stays ignored."""
    endings = [ending for ending in signal.Signals if ending.name in ("SIGTERM", "SIGHUP")]
    with ExitStack() as restoring:
        for ending in endings:
            if signal.getsignal(ending) is signal.SIG_DFL and current_thread() is main_thread():
                signal.signal(ending, signal.default_int_handler)
                restoring.callback(signal.signal, ending, signal.SIG_DFL)
        yield


@contextmanager
def _flushing_results() -> Iterator[None]:
    """Flush standard output, so that we report a full disk once and the interpreter does not as it exits."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:  # Windows says this of a closed pipe, which the flush then shows
            print()
        raise
    finally:
        try:
            sys.stdout.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def _fail(cause: str, status: int) -> int:
    _tell(_("Error: {cause}", cause=cause))
    return status


def _tell(text: str) -> None:
    with suppress(OSError):
        note(text)


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        print(PROGRAM, VERSION)
        ctx.exit()


main = Program(PROGRAM, help=ABOUT)
main.add_flag("--version", VERSION_HELP, _show_version)
