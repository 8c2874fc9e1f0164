"""The Simulation page. An address with `deals` runs that simulation, or shows it if it has just been run."""

from contextlib import suppress
from functools import partial

from fastapi import Response

from analyzer.common.errors import BadInput
from analyzer.drawing.options import figure_options
from analyzer.game.auction import CALLS
from analyzer.game.names import PREMIUM_CODES
from analyzer.study.simulation import wording
from analyzer.study.simulation.pooling import pool
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.simulate import simulate
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Lane, Work
from analyzer.web.refusals import not_found
from analyzer.web.shared.figures import checked_kind, chosen_deals, picture, run_settings, style_in
from analyzer.web.visits import Visit, Visiting, VisitingWithRules, download, page_router, redirect

DEFAULT_DEALS = 1_000_000

router = page_router()


@router.get("/statistics")
def simulation_page(visit: VisitingWithRules) -> Response:
    job = problem = None
    try:
        if visit.get("deals"):
            job = visit.jobs.for_page(*_simulation(visit))
    except BadInput as error:
        problem = str(error)
    run = job.result if job and job.result and job.result.deals else None
    pools = {premium: pool(run.tallies.attempts, premium) for premium in range(CALLS)} if run else {}
    return visit.page(
        "simulation/simulation.html",
        job=job,
        problem_text=problem,
        deals=chosen_deals(visit, DEFAULT_DEALS),
        run=run,
        pools={premium: each for premium, each in pools.items() if each.hands},
        pool_of=run and partial(pool, run.tallies.attempts),
        words=wording,
    )


@router.post("/statistics")
def run_simulation(visit: Visiting) -> Response:
    """Run starts afresh a simulation that was stopped, which its address alone shows as it was left."""
    with suppress(BadInput):  # the page explains it
        visit.jobs.forget_if_stopped(_simulation(visit)[0])
    return redirect(visit.link())


@router.get("/statistics/success-{premium}.{kind}")
def success_file(premium: str, kind: str, visit: Visiting) -> Response:
    # These load matplotlib and pandas, which would delay the first page.
    from analyzer.study.simulation.figures import success_csv, success_map

    if premium not in PREMIUM_CODES:
        raise not_found()
    kind, call, name = checked_kind(kind, "csv"), PREMIUM_CODES.index(premium), f"success-{premium}"
    run = visit.result_of(*_simulation(visit))
    if kind == "csv":
        return download(success_csv(run, call), f"{name}.csv", "text/csv")
    options = figure_options(**style_in(visit.fields))
    return picture(visit, name, kind, run, lambda: success_map(run, call, options))


def _simulation(visit: Visit) -> tuple[object, Work[Run], Lane]:
    settings = run_settings(visit, DEFAULT_DEALS)
    settings.update(trump=visit.get("trump"), force=visit.get("force"))
    key = Shared(("simulate", *settings.items()))
    return key, lambda job: simulate(**settings, progress=job.progress), Lane.LONG
