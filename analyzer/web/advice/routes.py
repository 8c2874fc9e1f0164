"""The Advice screen. Its address holds the whole question."""

from dataclasses import replace
from functools import partial

from fastapi import Response

from analyzer.bots.levels import LEVELS
from analyzer.bots.names import STRANGERS
from analyzer.coach.advice import wording
from analyzer.coach.advice.questions import OwnChoices, Question, typed_questions
from analyzer.coach.advice.replies import Reply, replies_to
from analyzer.common.errors import BadInput
from analyzer.game.cards import cards_in
from analyzer.game.match_score import MatchScore
from analyzer.game.names import CALL_CODES, CARDS_BY_CODE
from analyzer.ranking.ranker import open_ranker
from analyzer.web.advice import api
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Lane
from analyzer.web.refusals import is_slow_bot
from analyzer.web.shared.deal_entry import DealEntry, codes_text, match_score_in, read_entry, taken_back
from analyzer.web.shared.matches import play_on
from analyzer.web.shared.pasting import copied_text, pasted_fields
from analyzer.web.visits import (
    Visit,
    Visiting,
    VisitingWithRules,
    address,
    page_router,
    redirect,
    rules_field,
)

FIRST_SHARE = 24  # the first, rough ranking takes this fraction of the samples
SETTINGS = ("opponents", "scores", "deals_left", "to")
PICKED = ("trump", "turn_up", "seat", *SETTINGS)

router = page_router()
router.routes.extend(api.router.routes)


@router.get("/advice")
def advice_page(visit: VisitingWithRules) -> Response:
    entry = read_entry(visit.fields)
    job = score = problem = None
    opponents = visit.one_of("opponents", (STRANGERS, *LEVELS), STRANGERS)
    try:
        score = match_score_in(visit.fields)
        if entry.is_own_turn:
            question = _question(entry, visit.get("lay"))
            job = visit.jobs.for_page(
                Shared(("advice", question.view, question.own, opponents, score)),
                partial(_reply, question, opponents, score),
                Lane.LONG if is_slow_bot(opponents) else Lane.QUICK,
            )
    except BadInput as error:  # shown beside the forms, so that it can be put right
        problem = str(error)
    return visit.page(
        "advice/advice.html",
        entry=entry,
        job=job,
        problem_text=problem,
        opponents=opponents,
        kept={name: visit.get(name) for name in SETTINGS},
        undo=taken_back(visit.fields),
        as_text=copied_text(entry, score),
        wording=wording,
        after_laying=partial(_after_laying, visit, entry),
    )


@router.post("/advice/paste")
def paste(visit: Visiting) -> Response:
    pasted = pasted_fields(visit.get("text") or "", visit.rules, visit.get("turn_up"))
    # Cards alone keep the trump and the seat that were already picked.
    picked = {name: visit.get(name) for name in PICKED} if len(pasted) == 1 else {}
    return redirect(address("/advice", rules_field(visit.rules) | picked | pasted))


@router.post("/advice/play")
def play_from_here(visit: Visiting) -> Response:
    typed = read_entry(visit.fields).typed
    view = typed.view() if typed.is_position else typed_questions(typed)[0].view
    return play_on(visit, view, view.seat or 0)


def _question(entry: DealEntry, lay: str | None) -> Question:
    assert entry.view
    if entry.step != "bid_cards":
        return Question(entry.view)
    # An idea stays in the address while the hand is edited, and counts whenever the hand has its cards.
    laid = [CARDS_BY_CODE[word] for word in (lay or "").split() if word in CARDS_BY_CODE]
    is_held = set(laid) <= set(cards_in(entry.hand))
    return typed_questions(entry.typed, OwnChoices([lay] if lay and is_held else []))[0]


def _reply(question: Question, opponents: str, score: MatchScore | None, job: Job[Reply]) -> Reply:
    with open_ranker(opponents=opponents) as ranker:
        rough = replace(ranker, samples=ranker.sample_count // FIRST_SHARE)
        job.preview(*replies_to([question], rough, None, score, lambda *_: job.progress(0, 0)))
        return next(replies_to([question], ranker, None, score, job.progress))


def _after_laying(visit: Visit, entry: DealEntry, laid: int, call: int) -> str:
    """Return the address at which the bid cards are down. Seat 1 calls at once, so its call is made too."""
    calls = CALL_CODES[call] if entry.typed.seat == 0 and entry.typed.rules.premiums else None
    return visit.link(bid_cards=codes_text(laid), calls=calls, lay=None)
