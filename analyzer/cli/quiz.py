"""`quiz`: problems to practise on, and drills of the player's own mistakes."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.options import COUNT, FOLDER, INPUT_FILE, SEAT, command, option
from analyzer.cli.flags.shared import jobs_option, output_options, rules_options, seed_option
from analyzer.cli.usage import Choice
from analyzer.coach.review.habits import Habit
from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.coach.practice.history_file import HistoryFile
    from analyzer.game.record import Record
    from analyzer.game.rules import Rules
    from analyzer.ranking.ranker import Ranker

KINDS = ("bid", "call", "card")
MOST_PROBLEMS = 1000
LEAST_SAMPLES = 100

ABOUT = Phrase(
    "Practise on bidding, calling and card-play problems. You choose first, and then see what your choice "
    "costs and why. Given a FILE that review can read, such as a match saved by play, it drills the mistakes "
    "that you made there. Whatever you miss comes back with --mistakes."
)

NEEDS_ANSWERS = Phrase("--output and --format csv need --answers or --history")
NEEDS_FILE = Phrase("--seat and --player need a FILE")
NEEDS_A_NAME = Phrase("standard input is for your answers: give the name of a file, not `-`")
HISTORY_ALONE = Phrase("--history asks no problems, so leave out FILE, --mistakes and --answers")
HABIT_ALONE = Phrase("--habit finds new problems, so leave out FILE, --kind, --mistakes and --history")
NO_CALLS = Phrase("with --no-premiums there are no calls to ask about")
PROBLEMS = Phrase("problems")


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, nargs=-1)
@option(
    "--kind",
    type=Choice(KINDS),
    multiple=True,
    default=(),
    help=Phrase("Only problems of this kind. May be repeated."),
)
@option(
    "--habit",
    type=Choice(tuple(habit.value for habit in Habit)),
    metavar="NAME",
    help=Phrase("Only problems on this kind of mistake, as review names it."),
)
@option("--count", type=COUNT, default=6, show_default=True, help=Phrase("How many problems to ask."))
@option("--mistakes", is_flag=True, help=Phrase("Drill those of your mistakes that are due."))
@option("--history", is_flag=True, help=Phrase("Show your results so far."))
@option("--answers", is_flag=True, help=Phrase("Ask nothing: print the problems, and then their answers."))
@option("--seat", type=SEAT, help=Phrase("With FILE: the seat whose mistakes to drill."))
@option("--player", metavar="NAME", help=Phrase("With FILE: the player whose mistakes to drill."))
@rules_options
@option(
    "--data", type=FOLDER, help=Phrase("Where the practice history is kept; by default, your data folder.")
)
@option(
    "--samples", type=COUNT, help=Phrase("Deals in which each choice is played out; by default as in advise.")
)
@seed_option()
@jobs_option
@output_options
def quiz(
    file: tuple[Path, ...],
    kind: tuple[str, ...],
    habit: str | None,
    count: int,
    mistakes: bool,
    history: bool,
    answers: bool,
    seat: int | None,
    player: str | None,
    rules: "Rules",
    data: Path | None,
    samples: int | None,
    seed: int | None,
    jobs: int | None,
    output: Output,
) -> None:
    from analyzer.cli.screens.quiz import JsonQuiz, Quiz
    from analyzer.cli.terminal.progress import compile_notice
    from analyzer.coach.practice.history_file import HistoryFile
    from analyzer.coach.practice.problems import decision_kind
    from analyzer.common.arguments import checked_count, checked_seed
    from analyzer.ranking.ranker import open_ranker

    for is_wrong, message in (
        (history and (file or mistakes or answers), HISTORY_ALONE),
        ((output.path or output.format == "csv") and not (answers or history), NEEDS_ANSWERS),
        (not file and (seat, player) != (None, None), NEEDS_FILE),
        (Path("-") in file, NEEDS_A_NAME),
        (habit and (file or kind or mistakes or history), HABIT_ALONE),
        (not rules.premiums and "call" in ([decision_kind(Habit(habit))] if habit else kind), NO_CALLS),
    ):
        if is_wrong:
            raise BadInput(message())
    store, count = HistoryFile(data), checked_count(count, "--count", most=MOST_PROBLEMS)
    if history:
        _show_history(store, output)
        return
    kinds = [each for each in dict.fromkeys(kind or KINDS) if rules.premiums or each != "call"]
    samples = None if samples is None else checked_count(samples, "samples", least=LEAST_SAMPLES)
    with open_ranker(samples=samples, jobs=jobs) as ranker, compile_notice():
        problems: Iterable[Record]
        if file or mistakes:
            problems = _drills(store, ranker, file, seat, player, kinds, rules)[:count]
            count, seed = len(problems), None
        else:
            seed = checked_seed(seed)
            problems = _new_problems([Habit(habit)] if habit else kinds, count, seed, ranker, rules)
        if answers:
            _show_answers(problems, count, seed, ranker, output)
        elif count:
            (JsonQuiz if output.format == "json" else Quiz)(ranker, store, seed).run(problems, count)


def _new_problems(
    kinds: list[str], count: int, seed: int, ranker: "Ranker", rules: "Rules"
) -> Iterator["Record"]:
    """Yield problems of each kind in turn. Each is found only when it is needed."""
    from analyzer.coach.practice.problems import find_problem

    for number, kind in zip(range(count), cycle(kinds)):
        yield find_problem(kind, seed, number, ranker, rules)


def _drills(
    store: "HistoryFile",
    ranker: "Ranker",
    files: tuple[Path, ...],
    seat: int | None,
    player: str | None,
    kinds: list[str],
    rules: "Rules",
) -> list["Record"]:
    """Return the drills that are due. Given files, add their mistakes and return only those."""
    from analyzer.cli.screens.problems import FOUND, due_text
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.coach.practice.history import drill_position
    from analyzer.coach.practice.problems import mistakes_in
    from analyzer.coach.review.deal_reviews import DECISION_KINDS
    from analyzer.coach.review.seat_deals import read_seat_deals

    today, history = date.today(), store.read()
    due = history.due(today)
    if files:
        with progress_bar() as progress:
            found = mistakes_in(read_seat_deals(files, seat, player, rules=rules), ranker, progress)
        with store.editing() as history:
            new = sum(history.add_mistake(verdict.view, verdict.loss.value, today) for verdict in found)
        note(FOUND(count=len(found), new=new))
        positions = {drill_position(verdict.view) for verdict in found}
        due = [drill for drill in history.due(today) if drill.view in positions]
    views = [drill.view for drill in due if DECISION_KINDS[drill.view.stage] in kinds]
    if not views:
        note(due_text(history, today))
    return views


def _show_answers(
    problems: Iterable["Record"], count: int, seed: int | None, ranker: "Ranker", output: Output
) -> None:
    from analyzer.cli.screens.problems import problem_sheet
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.coach.play.match_state import with_table_names
    from analyzer.coach.practice.exports import problem_json, solution_json, solution_rows
    from analyzer.ranking.answers import Answer, answer_for

    answers: dict[int, Answer] = {}
    with progress_bar(PROBLEMS) as progress:
        for number, view in enumerate(problems, start=1):
            answers[number] = answer_for(ranker, with_table_names(view))
            progress(number, count)
    output.emit(
        table=lambda: problem_sheet(list(answers.values()), seed),
        json=lambda: (
            problem_json(number, each.view, seed) | solution_json(each) for number, each in answers.items()
        ),
        csv=lambda: (row for number, each in answers.items() for row in solution_rows(number, each)),
    )


def _show_history(store: "HistoryFile", output: Output) -> None:
    from analyzer.cli.screens.problems import history_screen
    from analyzer.coach.practice.exports import history_json

    history, today = store.read(), date.today()
    output.emit(
        table=lambda: history_screen(history, today),
        json=lambda: history_json(history, today),
        csv=lambda: history_json(history, today)["results"],
    )
