"""The Review screen: the list of matches, tapping in a deal, and stepping through a review.

A review's address names its deals, then `deal` (from 1) and `step` (a decision from 1, or `end`).
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from fastapi import Response

from analyzer.coach.play import wording as play_wording
from analyzer.coach.play.match_state import PERSON, MatchState
from analyzer.coach.play.play_on import decision_at
from analyzer.coach.play.saved_matches import read_match
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.coach.practice.problems import is_worth_drilling
from analyzer.coach.review import wording
from analyzer.coach.review.deal_reviews import DealReview, forgotten_by, review_seat_deal
from analyzer.coach.review.results import Decision, ReviewResults
from analyzer.coach.review.seat_deals import (
    NOTHING_YET,
    Limit,
    SeatDeal,
    read_seat_deals,
    typed_seat_deal,
    with_score,
)
from analyzer.common.arguments import checked_count
from analyzer.common.chunks import Progress
from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput
from analyzer.common.files.encodings import DISPLAY_NAMES
from analyzer.common.files.reading import Content, read_text
from analyzer.common.language import Phrase
from analyzer.game.history import moments_of
from analyzer.game.notation.parsing import parse_seat
from analyzer.game.record_files import SETTINGS
from analyzer.ranking.grading import FAULTS
from analyzer.ranking.ranker import Ranker
from analyzer.web.jobs import Job, Lane
from analyzer.web.review.progress import habits_in, store_summary, stored_summary
from analyzer.web.review.uploads import find_upload, keep_upload, recent_uploads
from analyzer.web.shared.deal_entry import fields_of, match_score_in, read_entry, score_fields, taken_back
from analyzer.web.shared.matches import SavedMatch, add_match, load_match, play_on, saved_matches
from analyzer.web.shared.pasting import copied_text
from analyzer.web.shared.player_names import named_as, unnamed
from analyzer.web.shared.trash import discard
from analyzer.web.visits import (
    Visit,
    Visiting,
    VisitingWithRules,
    address,
    page_router,
    redirect,
    rules_field,
    rules_in,
)

MOST_DEALS = 100
REVIEWS_KEPT, REVIEW_SECONDS = 200, 600  # deals, and for how long after their last use
END = "end"

TOO_MANY_DEALS = Phrase("the app reviews at most {most} deals at once; the `review` command takes more")
LIMIT = Limit(MOST_DEALS, TOO_MANY_DEALS)

router = page_router()
_reviews: TTLCache[SeatDeal, DealReview] = TTLCache(REVIEWS_KEPT, REVIEW_SECONDS)
_reviews_lock = Lock()


class Subject(NamedTuple):
    """What is being reviewed."""

    deals: tuple[SeatDeal, ...]
    on_finish: Callable[[ReviewResults], None] = lambda _: None


@router.get("/review")
def overview(visit: Visiting) -> Response:
    matches = [match for match in saved_matches(visit) if match.state.finished_count]
    job = None
    if visit.get("all"):
        work = partial(_review_all, visit, matches)
        job = visit.jobs.for_page(("review all", *(match.state for match in matches)), work, Lane.LONG)
    summaries = [(match, stored_summary(visit, match.state)) for match in matches]
    return visit.page(
        "review/overview.html",
        matches=[(match, summary and summary.loss) for match, summary in summaries],
        habits=habits_in((match.state, summary) for match, summary in summaries),
        uploads=recent_uploads(visit),
        job=job,
        words=play_wording,
    )


@router.get("/review/enter")
def enter_deal(visit: VisitingWithRules) -> Response:
    entry = read_entry(visit.fields)
    return visit.page(
        "review/enter.html", entry=entry, undo=taken_back(visit.fields), as_text=copied_text(entry)
    )


@router.post("/review/open")
def open_file(visit: Visiting) -> Response:
    """Take a file, or pasted text. A saved match joins the others."""
    name = visit.get("name") or ""
    with collecting_notes():
        data = (visit.get("text") or "").encode(errors="replace") or visit.body
        text = read_text(Content(data, name))
        if SETTINGS in text:
            return redirect(f"/review/match/{add_match(visit, read_match(Content(text, name)))}")
        read_seat_deals([Content(text, name)], limit=LIMIT, rules=visit.remembered_rules)
    path = f"/review/file/{keep_upload(visit, data, name)}"
    return redirect(address(path, rules_field(visit.remembered_rules)))


@router.post("/review/keep")
def keep_typed(visit: Visiting) -> Response:
    """Keep a deal that was tapped in as a score pad, and go to its review."""
    entry = read_entry(visit.fields)
    typed_seat_deal(entry.typed)  # refuses a deal that cannot be reviewed yet
    pad = copied_text(entry, match_score_in(visit.fields))
    keep_upload(visit, pad.encode(), f"{datetime.now():%Y-%m-%d-%H%M}.txt")
    return redirect(visit.link("/review/deal", ready=None))


@router.post("/review/file/{upload_id}/delete")
def delete_file(upload_id: str, visit: Visiting) -> Response:
    return discard(visit, find_upload(visit, upload_id).path)


@router.api_route("/review/match/{match_id}", methods=["GET", "POST"])
def review_match(match_id: str, visit: Visiting) -> Response:
    return _respond(visit, _match_subject(visit, load_match(visit, match_id)))


@router.api_route("/review/file/{upload_id}", methods=["GET", "POST"])
def review_file(upload_id: str, visit: Visiting) -> Response:
    upload, who = find_upload(visit, upload_id), visit.get("who") or ""
    kind, _, value = who.partition(" ")
    seat, player = parse_seat(value) if kind == "seat" else None, value if kind == "player" else None
    encoding = visit.one_of("encoding", DISPLAY_NAMES, "")
    with collecting_notes() as encoding_notes:
        text = read_text(Content(upload.path.read_bytes(), upload.name, encoding))
    with collecting_notes():
        deals = read_seat_deals(
            [Content(text, upload.name)], seat, player, limit=LIMIT, rules=rules_in(visit.fields)
        )
    return _respond(
        visit,
        Subject(tuple(deals)),
        can_choose_player=all(deals[0].record.hands),
        encoding_notes=encoding_notes,
    )


@router.api_route("/review/deal", methods=["GET", "POST"])
def review_typed(visit: Visiting) -> Response:
    deal = typed_seat_deal(read_entry(visit.fields).typed)
    return _respond(visit, Subject(tuple(with_score([deal], match_score_in(visit.fields)))))


def _match_subject(visit: Visit, state: MatchState) -> Subject:
    """Take only the deals that have been scored, since a review shows all the hands."""
    if not state.finished_count:
        raise BadInput(NOTHING_YET())
    deals = (
        SeatDeal(record, state.settings.seat_of(PERSON, number), number + 1, state.score_before(number))
        for number, record in enumerate(state.finished)
    )
    return Subject(tuple(deals), partial(store_summary, visit, state))


def _respond(
    visit: Visit, subject: Subject, can_choose_player: bool = False, encoding_notes: Sequence[str] = ()
) -> Response:
    deals = subject.deals
    LIMIT.check(len(deals))
    deal = deals[checked_count(visit.get("deal") or 1, "deal", most=len(deals)) - 1]
    moments = moments_of(deal.record, deal.seat)
    is_end = visit.get("step") == END
    step = len(moments) if is_end else checked_count(visit.get("step") or 1, "step", most=len(moments)) - 1
    key, work = ("review", visit.path, *map(_unnamed, deals)), partial(_review, subject, deal)
    if visit.get("action") == "play" and visit.request.method == "POST" and not is_end:
        return play_on(visit, deal.record, deal.seat, decision_at(moments[step].before.seen_by(deal.seat)))
    if visit.request.method == "POST":
        _add_drills(visit, visit.result_of(key, work, Lane.LONG))
        return redirect(visit.link(action=None, added=1))
    job = visit.jobs.for_page(key, work, Lane.LONG)
    results = job.result and _named(job.result, deals)
    position = deal.record if is_end else moments[step].before
    faults = [each for each in results.by_size if each.verdict.grade in FAULTS] if results else []
    return visit.page(
        "review/review.html",
        deals=deals,
        deal=deal,
        moments=moments,
        step=step,
        position=position if is_end or visit.get("open") else position.seen_by(deal.seat),
        advice=None if is_end else address("/advice", fields_of(position.seen_by(deal.seat))),
        correction=_correction(deal) if len(deals) == 1 and deal.record.seat is not None else None,
        job=job,
        results=results,
        review=next((each for each in results.deals if each.deal == deal), None) if results else None,
        faults=faults,
        drill_count=sum(is_worth_drilling(each.verdict) for each in faults),
        link_to=partial(_link_to, visit, deals),
        can_choose_player=can_choose_player,
        encoding_notes=encoding_notes,
        encodings=DISPLAY_NAMES,
        forgotten_by=forgotten_by,
        words=wording,
    )


def _unnamed(deal: SeatDeal) -> SeatDeal:
    return deal._replace(record=unnamed(deal.record))


def _named(results: ReviewResults, deals: Sequence[SeatDeal]) -> ReviewResults:
    reviews = {each.deal: each for each in results.deals}
    named = [
        replace(review, deal=deal, verdicts=[named_as(deal.record, each) for each in review.verdicts])
        for deal in deals
        if (review := reviews.get(_unnamed(deal)))
    ]
    return replace(results, deals=named)


def _correction(deal: SeatDeal) -> str:
    return address("/review/enter", fields_of(deal.view) | score_fields(deal.score))


def _link_to(visit: Visit, deals: Sequence[SeatDeal], decision: Decision) -> str:
    deal, verdict = decision
    views = [before.seen_by(deal.seat) for before, _ in moments_of(deal.view, deal.seat)]
    return visit.link(deal=deals.index(deal) + 1, step=views.index(verdict.view) + 1, added=None)


def _review(subject: Subject, first: SeatDeal, job: Job[ReviewResults]) -> ReviewResults:
    """Review the deal that the page shows, and then the others, showing each as it is done."""
    done: dict[SeatDeal, DealReview] = {}
    for deal in dict.fromkeys([first, *subject.deals]):
        job.progress(len(done), len(subject.deals))
        done[deal] = _reviewed(deal, lambda *_: job.progress(len(done), len(subject.deals)))
        results = ReviewResults(
            Ranker(), [done[each] for each in subject.deals if each in done], complete=False
        )
        job.preview(results)
    subject.on_finish(results)
    return replace(results, complete=True)


def _review_all(visit: Visit, matches: Sequence[SavedMatch], job: Job[bool]) -> bool:
    waiting = [_match_subject(visit, each.state) for each in matches if not stored_summary(visit, each.state)]
    done, total = 0, sum(len(subject.deals) for subject in waiting)
    for subject in waiting:
        reviewed = []
        for deal in subject.deals:
            job.progress(done := done + 1, total)
            reviewed.append(_reviewed(deal, lambda *_: job.progress(job.done, total)))
        subject.on_finish(ReviewResults(Ranker(), reviewed))
        job.preview(True)
    return True


def _reviewed(deal: SeatDeal, progress: Progress) -> DealReview:
    """Kept deal by deal, so that a match reviewed as it is played has each deal graded once."""
    deal = _unnamed(deal)
    with _reviews_lock:
        known = _reviews.get(deal)
    review = known or review_seat_deal(Ranker(), deal, progress)
    with _reviews_lock:
        _reviews[deal] = review
    return review


def _add_drills(visit: Visit, results: ReviewResults) -> None:
    with HistoryFile(visit.folder).editing() as history:
        for _, verdict in results.decisions:
            if is_worth_drilling(verdict):
                history.add_mistake(verdict.view, verdict.loss.value, date.today())
