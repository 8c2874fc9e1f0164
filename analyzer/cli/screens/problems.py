"""What `quiz` prints: a problem, its answer, and the player's progress."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from rich.console import RenderableType

from analyzer.cli.screens.position import CANDIDATES_SHOWN, heading, position_screen, verdict_screen
from analyzer.cli.screens.ranking import answer_blocks
from analyzer.cli.terminal.tables import new_table
from analyzer.cli.terminal.text import paragraph
from analyzer.coach.practice.history import History, Results
from analyzer.coach.practice.wording import DRILLS, KIND_NAMES, NEXT_DUE, result_text
from analyzer.coach.review.deal_reviews import DECISION_KINDS
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.game.record import Record
from analyzer.game.rules_writing import rules_sentence
from analyzer.ranking.answers import Answer
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker

RECENT_DAYS = 7

WELCOME = Phrase(
    "Choose as you would at the table, and then see what your choice costs and why. "
    "Type cards like sa (♠A), h10, d6 or cq; or skip or quit."
)
SEED = Phrase("For the same problems again, give --seed {seed}.")
ANSWER_FIRST = Phrase("Give your answer first, or type skip or quit.")
TALLY = Phrase("You had {right} of {asked} right, and lost {loss:.1f} in margin a problem.")
DUE = Phrase(
    "{count:,} of your mistakes is due for practice: ninety-nine-sim quiz --mistakes",
    "{count:,} of your mistakes are due for practice: ninety-nine-sim quiz --mistakes",
)
NO_DRILLS = Phrase(
    "There are no mistakes to drill. Missed problems are added here, and so are the mistakes in a match: "
    "ninety-nine-sim quiz FILE"
)
FOUND = Phrase(
    "The review found {count:,} mistake to drill ({new:,} new).",
    "The review found {count:,} mistakes to drill ({new:,} new).",
)


def problem_screen(view: Record, number: int, count: int) -> list[RenderableType]:
    title = _("Problem {number} of {count}", number=number, count=count)
    blank, top, *rest = position_screen(view, title, all_tricks=True)
    return [blank, top, *([] if view.rules.is_classic else [rules_sentence(view.rules)]), *rest]


def result_screen(verdict: Verdict, ranker: Ranker) -> list[RenderableType]:
    return ["", paragraph(result_text(verdict), "bold"), "", *verdict_screen(verdict, ranker)]


def problem_sheet(answers: list[Answer], seed: int | None) -> Iterator[RenderableType]:
    """Yield all the problems and then all the answers, to be printed or handed out."""
    if seed is not None:
        yield SEED(seed=seed)
    for number, answer in enumerate(answers, start=1):
        yield from problem_screen(answer.view, number, len(answers))
    for number, answer in enumerate(answers, start=1):
        yield from (
            "",
            heading(_("Answer to problem {number}", number=number)),
            *answer_blocks(answer, CANDIDATES_SHOWN),
        )


def tally_text(results: Results) -> str:
    return TALLY(right=results.right, asked=results.asked, loss=results.loss / results.asked)


def due_text(history: History, today: date) -> str:
    """Say how many drills are due, or else when the next one is."""
    if due := history.due(today):
        return DUE(count=len(due))
    day = history.next_due()
    return NEXT_DUE(day=day.isoformat()) if day else NO_DRILLS()


def history_screen(history: History, today: date) -> Iterable[RenderableType]:
    table = new_table(
        "", _("Right"), _("Loss a problem"), _("Last {days} days", days=RECENT_DAYS), _("Loss a problem")
    )
    rows = [
        *((KIND_NAMES[kind], [kind]) for kind in DECISION_KINDS.values()),
        (terms.ALL, list(DECISION_KINDS.values())),
    ]
    for name, kinds in rows:
        periods = history.total(kinds), history.total(kinds, since=today - timedelta(RECENT_DAYS - 1))
        table.add_row(name(), *(cell for results in periods for cell in _cells(results)))
    learnt = sum(drill.is_learnt for drill in history.drills.values())
    return [table, "", DRILLS(open=len(history.drills) - learnt, learnt=learnt), due_text(history, today)]


def _cells(results: Results) -> list[str]:
    return [
        f"{results.right:,} / {results.asked:,}",
        f"{results.loss / results.asked:.1f}" if results.asked else "-",
    ]
