"""The Practice screen: new problems, and drills of the player's own mistakes.

A problem's address holds its seed and number, so it can be sent to a friend. Nothing of the answer is sent
until the player has chosen.
"""

import hashlib
import json
import secrets
from datetime import date
from typing import Any

from fastapi import Response

from analyzer.coach.play.match_state import with_table_names
from analyzer.coach.play.moves import parse_move
from analyzer.coach.practice import wording
from analyzer.coach.practice.history import History
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.coach.practice.problems import decision_kind, find_problem, grade_answer, is_right
from analyzer.coach.review.deal_reviews import DECISION_KINDS
from analyzer.coach.review.habits import Habit
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.console import collecting_notes
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Work
from analyzer.web.refusals import not_found
from analyzer.web.shared.deal_entry import fields_of
from analyzer.web.shared.player_names import named_as
from analyzer.web.visits import Visit, Visiting, VisitingWithRules, address, page_router, redirect, rules_in

KINDS = tuple(DECISION_KINDS.values())
MIXED = "mixed"
MOST_NUMBER = 10**6

router = page_router()


@router.get("/practice")
def overview(visit: Visiting) -> Response:
    with collecting_notes() as notes:
        history = HistoryFile(visit.folder).read()
    return visit.page(
        "practice/overview.html",
        history=history,
        due=history.due(date.today()),
        notes=notes,
        words=wording,
    )


@router.get("/practice/problem")
def problem(visit: VisitingWithRules) -> Response:
    number = _number(visit)
    job = visit.jobs.for_page(*_problem_job(visit, number))
    if job.result and visit.get("answer"):
        visit.jobs.request(*_problem_job(visit, number + 1))  # it is found while the player reads
    return _page(visit, job.result, job=job, number=number, next=visit.link(number=number + 1, answer=None))


@router.get("/practice/problem.png")
def problem_preview(visit: Visiting) -> Response:
    """A site that previews a link reads the page once, which is before the problem has been found."""
    view = visit.result_of(*_problem_job(visit, _number(visit)))
    return redirect(address("/preview.png", {**fields_of(view), "lang": visit.get("lang")}))


@router.get("/practice/drills")
def next_drill(visit: Visiting) -> Response:
    """Go to the drill that is most due, and to the one just answered only if no other is."""
    due = [_drill_id(drill.view) for drill in _history(visit).due(date.today())]
    after = visit.get("after") or ""
    waiting = due[due.index(after) + 1 :] + due if after in due else due
    return redirect(address("/practice/drill", {"id": waiting[0]}) if waiting else "/practice")


@router.get("/practice/drill")
def drill(visit: Visiting) -> Response:
    following = address("/practice/drills", {"after": visit.get("id")})
    return _page(visit, _drill(visit), job=None, number=None, next=following)


@router.post("/practice/problem")
@router.post("/practice/drill")
def answer(visit: Visiting) -> Response:
    view = _drill(visit) if visit.get("id") else visit.result_of(*_problem_job(visit, _number(visit)))
    verdict, file = _verdict(visit, view), HistoryFile(visit.folder)

    def record(_: Job[bool]) -> bool:
        with file.editing() as history:
            history.add_answer(view, is_right(verdict), verdict.loss.value, date.today())
        return True

    # Each showing of a problem has its own `attempt`, so a double tap counts once.
    visit.result_of(("practice answer", visit.get("attempt"), view), record)
    return redirect(visit.link(attempt=None))


def _page(visit: Visit, view: Record | None, **values: Any) -> Response:
    verdict = _verdict(visit, view) if view and visit.get("answer") else None
    return visit.page(
        "practice/problem.html",
        view=view and with_table_names(view),
        verdict=verdict,
        is_right=verdict and is_right(verdict),
        advice=view and address("/advice", fields_of(view)),
        attempt=secrets.token_hex(8),
        words=wording,
        **values,
    )


def _number(visit: Visit) -> int:
    return checked_count(visit.get("number") or 1, "number", most=MOST_NUMBER)


def _problem_job(visit: Visit, number: int) -> tuple[object, Work[Record]]:
    rules = rules_in(visit.fields)
    allowed = {
        str(kind): kind for kind in (*KINDS, *Habit) if rules.premiums or decision_kind(kind) != "call"
    }
    kinds, seed = [kind for kind in KINDS if kind in allowed], checked_seed(visit.get("seed") or 0)
    kind = allowed.get(visit.one_of("kind", allowed, MIXED), kinds[(number - 1) % len(kinds)])

    def find(job: Job[Record]) -> Record:
        return find_problem(kind, seed, number - 1, Ranker(), rules, progress=lambda *_: job.progress(0, 0))

    return Shared(("problem", kind, seed, number, rules)), find


def _verdict(visit: Visit, view: Record) -> Verdict:
    move = parse_move(visit.get("answer") or "", view)
    verdict = visit.result_of(Shared(("verdict", view, move)), lambda _: grade_answer(view, move, Ranker()))
    return named_as(with_table_names(view), verdict)


def _history(visit: Visit) -> History:
    return HistoryFile(visit.folder).read()


def _drill(visit: Visit) -> Record:
    for view in _history(visit).drills:
        if _drill_id(view) == visit.get("id"):
            return view
    raise not_found()


def _drill_id(view: Record) -> str:
    return hashlib.sha256(json.dumps(record_to_json(view)).encode()).hexdigest()[:12]
