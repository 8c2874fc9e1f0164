"""The Charts page. The menus are turned into the words that `chart` reads, so both give the same figures."""

import io
from functools import partial
from typing import Any, NamedTuple

from fastapi import Response

from analyzer.common.errors import BadInput
from analyzer.common.files.csv_writing import BOM, CsvWriter
from analyzer.conditions.condition import AllOf, joined, part_of
from analyzer.conditions.moments import TRICK
from analyzer.conditions.quantities import AGAINST, PREMIUM, KnownWhen, Term
from analyzer.conditions.wording import condition_words, term_name
from analyzer.drawing.options import figure_options
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.study.chart import wording
from analyzer.study.chart.chart import Chart, answer_questions, draw
from analyzer.study.chart.measures import MEAN_MARGIN, MEASURES, SUCCESS, TrialDesign
from analyzer.study.chart.question import ChartQuestion, check_figure, parse_questions
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Lane, Work
from analyzer.web.shared import condition_menus
from analyzer.web.shared.condition_menus import MenuRow, condition_in, menu_row, menu_rows
from analyzer.web.shared.figures import (
    checked_kind,
    chosen_deals,
    missing_letters_note,
    picture,
    run_settings,
    style_in,
)
from analyzer.web.visits import Visit, Visiting, VisitingWithRules, address, download, page_router

DEFAULT_DEALS = 100_000  # few enough that each change of a menu is answered in a moment

router = page_router()


class Menus(NamedTuple):
    groups: list[MenuRow]
    condition: list[MenuRow]
    compared: list[MenuRow]
    rule: list[MenuRow]
    versus: list[MenuRow]
    tricks: dict[str, str]  # at which the rule can be tried; none unless it is about a card


@router.get("/chart")
def chart_page(visit: VisitingWithRules) -> Response:
    menus, job, problem = _menus(visit), None, None
    try:
        questions = _questions(visit)
        check_figure(questions, figure_options(**style_in(visit.fields)))
        job = visit.jobs.for_page(*_job(visit, questions))
    except BadInput as error:  # shown beside the menus, so that it can be put right
        problem = str(error)
    return visit.page(
        "chart/chart.html",
        font_note=missing_letters_note(visit.fields),
        menus=condition_menus,
        rows=menus,
        measures={measure.name: measure.label() for measure in MEASURES},
        deals=chosen_deals(visit, DEFAULT_DEALS),
        examples_of=partial(_examples_of, visit),
        job=job,
        answers=job.result._answers if job and job.result else [],
        problem_text=problem,
        words=wording,
    )


@router.get("/chart/chart.{kind}")
def chart_file(kind: str, visit: Visiting) -> Response:
    kind, options = checked_kind(kind, "csv"), figure_options(**style_in(visit.fields))
    chart = visit.result_of(*_job(visit, _questions(visit)))
    if kind == "csv":
        return download(_csv_text(chart), "chart.csv", "text/csv")
    return picture(visit, "chart", kind, chart, lambda: draw(chart, options))


def _examples_of(visit: Visit, question: ChartQuestion) -> str | None:
    """Return the address of hands that the chart counts. There is none if the chart imposes a choice."""
    measure, parts = question.measure, [question.condition]
    if question.rule or measure.design in (TrialDesign.FORCED, TrialDesign.GAIN):
        return None
    if measure.design is TrialDesign.DEFENDING:
        parts.append(part_of(Term(AGAINST), [DECLARE, REVEAL]))
    elif visit.rules.premiums and (measure.design is TrialDesign.HOLDING or measure.needs_premiums):
        parts.append(part_of(Term(PREMIUM), [measure.call]))
    kept = {name: visit.get(name) for name in ("level", "seed", "rules", "no_premiums")}
    return address("/examples", {"words": condition_words(joined(AllOf, parts)), **kept})


def _csv_text(chart: Chart) -> str:
    text = io.StringIO()
    rows = ([row[column] for column in chart.columns] for row in chart.rows)
    CsvWriter(text).write_rows([chart.columns, *rows])
    return BOM + text.getvalue()


def _menus(visit: Visit) -> Menus:
    fields = visit.fields
    rule = menu_rows(fields, "rule", "kept", at_turn=True)
    is_card = any(row.quantity and row.term.stage is KnownWhen.LED for row in rule)
    return Menus(
        groups=[
            menu_row(fields, "by", default="bid", at_turn=is_card),
            menu_row(fields, "and_by", at_turn=is_card),
        ],
        condition=menu_rows(fields, "if", at_turn=is_card),
        compared=menu_rows(fields, "compare", at_turn=is_card),
        rule=rule,
        versus=menu_rows(fields, "versus", "kept", at_turn=True),
        tricks={str(trick): str(trick) for trick in TRICK.values if is_card},
    )


def _questions(visit: Visit) -> list[ChartQuestion]:
    menus = _menus(visit)
    compared, rule = condition_in(menus.compared), condition_in(menus.rule)
    measure = visit.get("measure") or (MEAN_MARGIN if rule else SUCCESS).name  # the menu's first choice
    return parse_questions(
        [condition_in(menus.condition, visit.get("words")), *[compared] * bool(compared)],
        [term_name(row.term) for row in menus.groups if row.quantity] or ["none"],
        list(filter(None, (measure, visit.get("and_measure")))),
        rule=rule or None,
        versus=(rule and condition_in(menus.versus)) or None,
        trick=int(trick) if (trick := visit.get("trick")) in menus.tricks and trick else None,
        without_hopeless=bool(visit.get("without_hopeless")),
    )


def _job(visit: Visit, questions: list[ChartQuestion]) -> tuple[object, Work[Chart], Lane]:
    settings: dict[str, Any] = run_settings(visit, DEFAULT_DEALS) | {"holder": None, "defenders": None}
    key = Shared(("chart", *questions, *settings.items()))
    return key, lambda job: answer_questions(questions, **settings, progress=job.progress), Lane.LONG
