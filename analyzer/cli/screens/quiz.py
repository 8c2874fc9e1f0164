"""Puts problems to the player one at a time, in words or in lines of JSON, and records each answer."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from analyzer.cli.destination import Output
from analyzer.cli.screens import problems as screens
from analyzer.cli.screens.position import prompt_for
from analyzer.cli.terminal.keyboard import Keyboard, TypedCommand, command_in, show, show_refusal
from analyzer.cli.terminal.text import paragraph
from analyzer.coach.play.match_state import with_table_names
from analyzer.coach.play.moves import parse_move
from analyzer.coach.practice.exports import problem_json, result_json
from analyzer.coach.practice.history import Results
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.coach.practice.problems import grade_answer, is_right
from analyzer.common.console import note
from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import _
from analyzer.game.record import Record
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker


class Quiz:
    """A quiz in words. `seed` is that of the problems, or None for drills."""

    def __init__(self, ranker: Ranker, history: HistoryFile, seed: int | None) -> None:
        self._ranker, self._history, self._seed = ranker, history, seed
        self._keyboard, self._results, self._is_saving = Keyboard(), Results(), True

    def run(self, problems: Iterable[Record], count: int) -> None:
        """Ask the problems until they run out or the player leaves."""
        with suppress(Failure):
            self._history.read()  # a history that is damaged or too new is reported before the first problem
        self._welcome()
        try:
            with suppress(EOFError):
                for number, problem in enumerate(problems, start=1):
                    view = with_table_names(problem)
                    self._show_problem(view, number, count)
                    if (move := self._answer(view)) is not None:
                        verdict = grade_answer(view, move, self._ranker)
                        self._record(verdict)
                        self._show_result(verdict, number, count)
        except KeyboardInterrupt:
            self._sum_up()
            raise
        self._sum_up()

    def _answer(self, view: Record) -> int | None:
        """Return a legal move, or None if the problem is skipped. Raises `EOFError` if the player leaves."""
        while True:
            line = self._read(prompt_for(view))
            command, _ = command_in(line)
            if command is TypedCommand.QUIT:
                raise EOFError
            if command is TypedCommand.SKIP:
                return None
            try:
                if command:
                    raise BadInput(screens.ANSWER_FIRST())
                return parse_move(line, view)
            except BadInput as refusal:
                self._refuse(refusal)

    def _record(self, verdict: Verdict) -> None:
        right, loss = is_right(verdict), verdict.loss.value
        self._results = self._results.plus(Results(1, int(right), loss))
        if self._is_saving:
            try:
                with self._history.editing() as history:
                    history.add_answer(verdict.view, right, loss, date.today())
            except Failure as failure:  # a folder that cannot be written need not stop the practice
                self._is_saving = False
                note(_("Your answers are not being saved: {cause}", cause=failure))

    def _welcome(self) -> None:
        show([paragraph(screens.WELCOME()), *([] if self._seed is None else [screens.SEED(seed=self._seed)])])

    def _show_problem(self, view: Record, number: int, count: int) -> None:
        show(screens.problem_screen(view, number, count))

    def _read(self, prompt: str) -> str:
        return self._keyboard.ask(prompt)

    def _refuse(self, refusal: BadInput) -> None:
        show_refusal(refusal)

    def _show_result(self, verdict: Verdict, number: int, count: int) -> None:
        show(screens.result_screen(verdict, self._ranker))
        if (
            self._keyboard.is_live
            and number < count
            and command_in(self._read(_("Press Enter for the next problem> ")))[0] is TypedCommand.QUIT
        ):
            raise EOFError

    def _sum_up(self) -> None:
        if self._results.asked:
            show(["", paragraph(screens.tally_text(self._results), "bold")])
            if self._is_saving and (history := self._history.read()).next_due():
                show([screens.due_text(history, date.today())])


class JsonQuiz(Quiz):
    """The same quiz for a program: a line of JSON for each problem, and another once it is answered."""

    def _welcome(self) -> None:
        pass

    def _show_problem(self, view: Record, number: int, count: int) -> None:
        Output().write_json(problem_json(number, view, self._seed))

    def _read(self, prompt: str) -> str:
        return self._keyboard.read_line()

    def _refuse(self, refusal: BadInput) -> None:
        Output().write_json({"error": str(refusal)})

    def _show_result(self, verdict: Verdict, number: int, count: int) -> None:
        Output().write_json(result_json(number, verdict, self._ranker))

    def _sum_up(self) -> None:
        pass
