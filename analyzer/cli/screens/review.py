"""A review in the terminal: each deal, and then the totals."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.cli.screens.deal_review import deal_blocks
from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import coloured, paragraph, section
from analyzer.coach.review import wording
from analyzer.coach.review.deal_wording import TURN, played_text, short_choice, turn_text, verdict_loss_text
from analyzer.coach.review.habit_wording import HABITS_TITLE, shown_habits
from analyzer.coach.review.results import ReviewResults
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.ranking.rows import OWN_MARK
from analyzer.ranking.wording import GRADE_NAMES

MARK_EXPLAINED = Phrase("{mark} marks the choice played. For every reason, and example deals, add --detail.")


def review_blocks(results: ReviewResults, detail: bool = False) -> Iterator[RenderableType]:
    files = results.by_file
    yield from [Text(wording.title(results), "bold"), *map(paragraph, wording.assumptions(results))]
    if not results.complete:
        yield Text(wording.UNFINISHED(), "bold")
    for number, file in enumerate(files, start=1):
        if len(files) > 1:
            yield from ("", Text(f"{number}. {wording.file_name(file)}", "bold underline"))
        for review in file.deals:
            yield from ["", *deal_blocks(review, detail)]
    yield ""
    yield from section([MARK_EXPLAINED(mark=OWN_MARK), *wording.notes(results), wording.stamp(results)])
    yield Text(wording.COSTLIEST(), "bold")
    yield _costliest_table(results, len(files) > 1) if results.costliest else wording.NONE_COSTLY()
    if len(files) > 1:
        yield from (
            "",
            _progress_table(files),
            paragraph(wording.trend(files)),
            paragraph(wording.PROGRESS_RANGE()),
        )
    yield from _habit_blocks(results)
    counts = (f"{GRADE_NAMES[grade]()} {count}" for grade, count in wording.choice_grades(results).items())
    yield from ("", terms.comma_separated(counts), paragraph(wording.loss_a_deal(results), "bold"))


def _habit_blocks(results: ReviewResults) -> Iterator[RenderableType]:
    for place, habit in enumerate(shown_habits(results.habits), start=1):
        if place == 1:
            yield from ("", Text(HABITS_TITLE(), "bold"))
        yield paragraph(f"{place}. {habit.name}", "bold")
        yield from (paragraph(line, indent=3) for line in (habit.cost, habit.remedy) if line)
        yield from (paragraph(rule, indent=5) for rule in habit.rules)
        yield paragraph(habit.practise, indent=3)


def _costliest_table(results: ReviewResults, name_files: bool) -> Table:
    numbers = {file.deals[0].deal.file_number: place for place, file in enumerate(results.by_file, start=1)}
    place = [_("File")] * name_files + [terms.DEAL()]
    table = compact_table([*place, TURN(), _("Played"), _("Best")], [_("Loss")])
    table.padding = 0
    for deal, verdict in results.costliest:
        choices = map(coloured, (played_text(verdict), short_choice(verdict.view, verdict.best.choice)))
        where = [str(numbers[deal.file_number])] * name_files + [str(deal.number), turn_text(verdict.view)]
        table.add_row(*where, *choices, verdict_loss_text(verdict))
    return table


def _progress_table(files: list[ReviewResults]) -> Table:
    first, *rest = wording.progress_headings()
    table = compact_table([first], rest, wording.PROGRESS())
    for file in files:
        table.add_row(*wording.progress_row(file))
    return table
