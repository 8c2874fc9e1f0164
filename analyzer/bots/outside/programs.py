"""An outside program as a bot, named `cmd:PROGRAM ARGS`, which speaks the engine protocol.

The protocol has no state between lines, so many views are sent at once. Each thread gets its own process.
"""

import atexit
import json
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.bots.outside.processes import Ended, Process, Silent, command_arguments
from analyzer.bots.outside.protocol import choice_from_answer, view_line
from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.os_errors import cause_of
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable, quoted
from analyzer.game.record import Record

ANSWER_SECONDS = 20
START_SECONDS = 40  # added for a process's first answer
STDERR_LINES = 8

BAD_COMMAND = Phrase(
    "cannot read the command line of {name}: it has an open quote, a final backslash or a null character"
)
CANNOT_START = Phrase(
    "cannot start {name}: {cause}. Put quotes around a path with spaces, and name a script's interpreter, "
    'as in "cmd:python my_bot.py"'
)
FAULT = Phrase("the outside program {name} {fault}\nThe view it was given: {view}")
SILENT = Phrase(
    "gave no answer in {seconds:g} seconds. It must end each answer with a newline and flush it; "
    "if it needs longer, raise --timeout"
)
RUBBISH = Phrase("printed {line}, which is not a JSON object. Anything but answers belongs on standard error")


class ProgramBot(Bot):
    seconds = 2e-3  # a guess

    def __init__(self, name: str, command: str, timeout: float | None = None) -> None:
        self.name, self._timeout = name, timeout or ANSWER_SECONDS
        try:
            self._arguments = command_arguments(command)
        except ValueError:
            raise BadInput(BAD_COMMAND(name=printable(name))) from None
        if not (self._arguments and self._arguments[0]):
            raise BadInput(_('write the program after cmd:, as in "cmd:python my_bot.py"'))
        self._started: list[Process] = []
        self._idle: list[Process] = []
        self._lock, self._closed = threading.Lock(), False

    def answer_each(self, questions: Sequence[ChoiceRequest]) -> list[int]:
        process = self._take_process()
        process.send("".join(view_line(question.view) + "\n" for question in questions).encode("ascii"))
        choices = [self._read_choice(process, question.view) for question in questions]
        if spare := process.spare_line():
            raise self._failure(
                process,
                questions[-1].view,
                _(
                    "printed {line} after its answer. Each view takes just one line",
                    line=quoted(_text(spare)),
                ),
            )
        with self._lock:
            self._idle.append(process)
        return choices

    def close(self) -> None:
        """Give idle processes a moment to exit by themselves, then kill every process."""
        with self._lock:
            self._closed, idle, self._idle = True, self._idle, []
        try:
            for process in idle:
                process.end_input()
            for process in idle:
                if process.exit_status() is None:
                    break  # they have all had the same time
        finally:
            for process in self._started:
                process.kill()
            atexit.unregister(self.close)

    def _take_process(self) -> Process:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                return self._idle.pop()
            atexit.register(self.close)
            try:
                # Ctrl-C cannot stop another thread between starting a process and listing it to be killed.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(lambda: self._started.append(Process(self._arguments))).result()
            except OSError as error:
                raise BadInput(CANNOT_START(name=printable(self.name), cause=cause_of(error))) from None
            return self._started[-1]

    def _read_choice(self, process: Process, view: Record) -> int:
        seconds = self._timeout + (0 if process.has_answered else START_SECONDS)
        try:
            return _choice(_text(process.next_line(seconds)), view)
        except Silent:
            fault = SILENT(seconds=seconds)
        except Ended:
            status = process.exit_status()
            fault = (
                _("closed its standard output before it answered")
                if status is None
                else _("ended with status {status} before it answered", status=status)
            )
        except BadInput as error:
            fault = str(error)
        raise self._failure(process, view, fault)

    def _failure(self, process: Process, view: Record, fault: str) -> Failure:
        """Kill the process, and return an error that shows the end of its standard error."""
        process.kill()
        message = [FAULT(name=printable(self.name), fault=fault, view=view_line(view))]
        # With Python's "Traceback" heading, its crash would look like one of ours.
        said = [
            line for line in _text(process.last_stderr()).splitlines() if not line.startswith("Traceback")
        ]
        if last_words := said[-STDERR_LINES:]:
            message += [_("The end of its standard error:"), *(f"  {printable(line)}" for line in last_words)]
        return Failure("\n".join(message))


def _choice(line: str, view: Record) -> int:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise BadInput(RUBBISH(line=quoted(line)))
    if answer.get("error"):
        raise BadInput(_("answered with an error: {error}", error=printable(str(answer["error"])[:500])))
    try:
        return choice_from_answer(answer, view)
    except BadInput as error:
        raise BadInput(_("answered {line}: {cause}", line=quoted(line), cause=error)) from None


def _text(output: bytes) -> str:
    return output.decode("utf-8", "replace").strip("\ufeff\r\n\t ")
