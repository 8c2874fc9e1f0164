"""The Examples page: real hands that fit a condition, listed and drawn."""

import json
from typing import TYPE_CHECKING

from fastapi import Response

from analyzer.bots.lineup import make_lineup
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.conditions.parsing import possible_condition
from analyzer.drawing.options import figure_options
from analyzer.game.history import moments_of
from analyzer.study.examples import wording
from analyzer.study.examples.examples import Example, ExampleSearch, find_examples
from analyzer.study.simulation.run import make_plan
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Lane, Work
from analyzer.web.refusals import not_found
from analyzer.web.shared import condition_menus
from analyzer.web.shared.condition_menus import condition_in, menu_rows
from analyzer.web.shared.deal_entry import fields_of
from analyzer.web.shared.figures import checked_kind, picture, run_settings, style_in
from analyzer.web.visits import Visit, Visiting, VisitingWithRules, address, download, page_router

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_COUNT, MOST_COUNT = 3, 20
DEFAULT_DEALS = 300_000  # looked through before giving up

router = page_router()


@router.get("/examples")
def examples_page(visit: VisitingWithRules) -> Response:
    job = problem = None
    try:
        job = visit.jobs.for_page(*_search(visit))
    except BadInput as error:  # shown beside the menus, so that it can be put right
        problem = str(error)
    return visit.page(
        "examples/examples.html",
        menus=condition_menus,
        rows=menu_rows(visit.fields, "if"),
        job=job,
        problem_text=problem,
        advice_on=_advice_on,
        words=wording,
    )


@router.get("/examples/records.jsonl")
def records(visit: Visiting) -> Response:
    lines = (json.dumps(each.to_json()) + "\n" for each in visit.result_of(*_search(visit)).found)
    return download("".join(lines), "examples.jsonl", "application/jsonl")


@router.get("/examples/{number}/{part}.{kind}")
def drawing(number: str, part: str, kind: str, visit: Visiting) -> Response:
    """Draw one example. The part is `hand` or `deal`, or for a quiz `problem` or `answer`."""
    from analyzer.study.examples.figures import example_figures

    kind, search = checked_kind(kind), visit.result_of(*_search(visit))
    place = checked_count(number, "number", most=len(search.found))
    options, whole_deal = figure_options(**style_in(visit.fields)), part == "deal"

    def draw() -> "Figure":
        for name, figure in example_figures(search.found[place - 1], search, options, whole_deal=whole_deal):
            if part == (name or ("deal" if whole_deal else "hand")):
                return figure
        raise not_found()

    return picture(visit, f"example-{place}-{part}", kind, search, draw)


def _search(visit: Visit) -> tuple[object, Work[ExampleSearch], Lane]:
    condition = possible_condition(condition_in(menu_rows(visit.fields, "if"), visit.get("words")))
    wanted = checked_count(visit.get("count") or DEFAULT_COUNT, "--count", most=MOST_COUNT)
    settings, is_quiz = run_settings(visit, DEFAULT_DEALS), bool(visit.get("quiz"))

    def find(job: Job[ExampleSearch]) -> ExampleSearch:
        with make_lineup(settings["bot"]) as lineup:
            plan = make_plan(lineup, seed=settings["seed"], rules=settings["rules"])
            search = ExampleSearch(condition, plan, wanted, is_quiz)
            return find_examples(search, lineup, settings["deals"], settings["jobs"], job.progress)

    return Shared(("examples", condition, wanted, is_quiz, *settings.items())), find, Lane.LONG


def _advice_on(example: Example) -> str:
    (dealt, _), *_ = moments_of(example.record, example.seat)
    return address("/advice", fields_of(dealt.seen_by(example.seat)))
