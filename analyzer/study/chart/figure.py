"""The figure of a writer's question: bars for one grouping or none, and heat maps for two."""

from collections.abc import Sequence
from functools import partial

from matplotlib.figure import Figure

from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.conditions.condition import EVERY_HAND
from analyzer.conditions.quantities import TRUMP, Term
from analyzer.conditions.wording import condition_text, term_name
from analyzer.drawing.bars import BarPanel, BarRow, bar_figure
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.heat_maps import Grid, heat_map_figure
from analyzer.drawing.keys import empty_figure
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import NO_READING, Reading, Unit
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_code
from analyzer.study.chart import wording
from analyzer.study.chart.answer import ALL, NO_TRUMPS_TO_COUNT, ChartAnswer, Group, sorting_place
from analyzer.study.chart.question import BID_QUANTITIES, ChartQuestion
from analyzer.study.simulation.wording import figure_footer


def chart_figure(answers: Sequence[ChartAnswer], options: FigureOptions) -> Figure:
    """Draw the answers in one figure. `check_figure` has accepted their questions."""
    question, names = answers[0].question, wording.series_names(answers)
    readings = [_readings(answer, options) for answer in answers]
    if any(answer.readings for answer in answers) and not any(readings):
        raise BadInput(_("--bids leaves nothing to draw: no hand had one of those bids"))
    text = _text(answers)
    if not any(readings):
        return empty_figure(text, options)
    # A writer's title replaces ours, so the measure is also named wherever the series' names leave it out.
    unnamed = wording.conditions_differ(answers) and not wording.measures_differ(answers)
    measure = wording.measure_label(question) if unnamed else ""
    if not question.by:
        return bar_figure(text, _ungrouped_panels(answers, readings, measure), options)
    values = [
        sorted({group[place] for each in readings for group in each}, key=partial(sorting_place, term))
        for place, term in enumerate(question.by)
    ]
    labels = [[_label(term, value) for value in each] for term, each in zip(question.by, values, strict=True)]
    headings = [wording.group_heading(term) for term in question.by]

    if len(question.by) == 2:
        grids = [
            Grid(
                headings[1],
                labels[1],
                headings[0],
                labels[0],
                [[each.get((column, row), NO_READING) for column in values[0]] for row in values[1]],
                name,
            )
            for each, name in zip(readings, names, strict=True)
        ]
        text = text._replace(subtitle="\n".join(filter(None, [measure, text.subtitle])))
        return heat_map_figure(text, grids, question.unit, options)

    def panel(series: Sequence[int], heading: str) -> BarPanel:
        rows = [
            BarRow(label, [readings[place].get((value,), NO_READING) for place in series])
            for value, label in zip(values[0], labels[0], strict=True)
        ]
        return BarPanel(rows, answers[series[0]].question.unit, heading)

    if len(answers) > 1 and len({answer.question.display_unit for answer in answers}) == 1:
        heading = wording.COMPARED(measures=measure, by=term_name(question.by[0])) if measure else headings[0]
        return bar_figure(text, [panel(range(len(answers)), heading)], options, series=names)
    panels = [
        panel([place], wording.COMPARED(measures=name, by=term_name(question.by[0])))
        for place, name in enumerate(names)
    ]
    return bar_figure(text, panels, options)


def _ungrouped_panels(
    answers: Sequence[ChartAnswer], readings: Sequence[dict[Group, Reading]], heading: str
) -> list[BarPanel]:
    """Give each thing compared one bar, with a panel for each kind of measure."""
    rows: dict[tuple[Unit, bool], list[BarRow]] = {}
    for answer, name, each in zip(answers, wording.series_names(answers), readings, strict=True):
        rows.setdefault(answer.question.display_unit, []).append(BarRow(name, [each.get(ALL, NO_READING)]))
    return [BarPanel(alike, unit, heading) for (unit, _), alike in rows.items()]


def _text(answers: Sequence[ChartAnswer]) -> FigureText:
    first = answers[0]
    condition = first.question.condition
    lines = (
        [] if wording.conditions_differ(answers) or condition == EVERY_HAND else [condition_text(condition)]
    )
    lines += wording.rule_lines(first.question.rule)
    lines += dict.fromkeys(wording.why_empty(answer) for answer in answers if not answer.readings)
    footer = figure_footer(first.plan, first.deals)
    return FigureText(wording.title_of(answers), "\n".join(lines), wording.notes_of(answers), footer)


def _readings(answer: ChartAnswer, options: FigureOptions) -> dict[Group, Reading]:
    question = answer.question
    factor = 100 if question.in_percentage_points else 1
    return {
        group: Reading(factor * value, factor * low, factor * high, hands)
        for group, (value, low, high, hands) in answer.readings.items()
        if _is_shown(question, group, options)
    }


def _is_shown(question: ChartQuestion, group: Group, options: FigureOptions) -> bool:
    bids = (value for term, value in zip(question.by, group, strict=True) if term.quantity in BID_QUANTITIES)
    return all(bid in options.bids for bid in bids)


def _label(term: Term, value: int) -> str:
    is_no_trump = value == (NO_TRUMP if term.quantity is TRUMP else NO_TRUMPS_TO_COUNT)
    return trump_code(NO_TRUMP) if is_no_trump else wording.group_label(term, value)
