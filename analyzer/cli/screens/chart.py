"""What `chart` prints."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.terminal.tables import new_table
from analyzer.common.language import Phrase, _
from analyzer.common.statistics import THIN
from analyzer.common.terms import ALL, HANDS, INTERVAL
from analyzer.drawing.readings import Reading
from analyzer.study.chart import wording
from analyzer.study.chart.answer import ChartAnswer, Group
from analyzer.study.chart.measures import TrialDesign
from analyzer.study.simulation.wording import game_text, table_text, whose_rates

PLAYED = Phrase("{count:,} deal, {rules}", "{count:,} deals, {rules}")


def chart_blocks(answers: Sequence[ChartAnswer]) -> Iterator[RenderableType]:
    """Yield the title, a summary and a table for each thing compared, and the notes."""
    plan = answers[0].plan
    yield Text(wording.title_of(answers), "bold")
    summaries = [wording.summary_of(answer) for answer in answers]
    shared = [line for line in summaries[0][:-1] if all(line in summary for summary in summaries)]
    yield from shared
    for answer, name, summary in zip(answers, wording.series_names(answers), summaries, strict=True):
        if len(answers) > 1:
            yield from ("", Text(name, "bold"))
        yield from (line for line in summary if line not in (name, *shared))
        if answer.overall:
            yield from ("", _table(answer, answer.overall))
    yield ""
    if any(each.is_thin for answer in answers for each in answer.readings.values()):
        yield _("* Under {thin} hands, too few to rely on.", thin=THIN)
    yield from (*wording.rarity_of(answers), *wording.notes_of(answers), whose_rates(plan))
    yield PLAYED(count=answers[0].deals, rules=game_text(plan))
    yield stamp_text(table_text(plan), plan.seed, plan.weights)


def chart_warnings(answers: Sequence[ChartAnswer]) -> list[str]:
    """For whoever does not see the table: say how each condition was understood, and if it is rare."""
    return [*(line for answer in answers for line in wording.summary_of(answer)), *wording.rarity_of(answers)]


def _table(answer: ChartAnswer, overall: Reading) -> Table:
    question = answer.question
    headings = [
        *map(wording.group_heading, question.by),
        HANDS(),
        wording.measure_label(question) + " ",
        INTERVAL(),
    ]
    table = new_table(*headings, left=len(question.by))

    def add(labels: list[str], group: Group, reading: Reading) -> None:
        value, interval = wording.table_cells(question, reading)
        table.add_row(*labels, f"{answer.hands_in(group):,}", value + " *"[reading.is_thin], interval)

    for group, reading in answer.readings.items():
        add([*map(wording.group_label, question.by, group)], group, reading)
    if question.by and question.measure.design is TrialDesign.SHARE:
        table.add_row(*[ALL(), ""][: len(question.by)], f"{overall.hands:,}", "100% ")
    elif question.by:
        add([ALL(), ""][: len(question.by)], (), overall)
    return table
