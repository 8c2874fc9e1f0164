"""The Play screen: the lobby, the table, and the moves.

The page is drawn from the person's view alone. The bots move one request at a time, which the page sends at
the pace that the person chose. Every move names the position that it is meant for, so one that comes twice,
or from a tab that has fallen behind, changes nothing.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from fastapi import Response
from fastapi.responses import RedirectResponse

from analyzer.bots.levels import DEFAULT_LEVEL, LEVELS
from analyzer.coach.play import wording as play_wording
from analyzer.coach.play.match_files import SUFFIX
from analyzer.coach.play.match_session import MatchSession, OutOfTurn
from analyzer.coach.play.match_state import MatchSettings, MatchState, new_match, opponents_at
from analyzer.coach.play.moves import IllegalMove, parse_move
from analyzer.coach.play.saved_matches import match_text, read_match
from analyzer.coach.play.tutor import hint_for, warning_for
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.files.reading import Content, read_text
from analyzer.game.history import is_forced
from analyzer.game.notation.parsing import parse_hand, parse_trump
from analyzer.game.record import Stage
from analyzer.game.record_files import SETTINGS
from analyzer.game.record_json import record_to_json
from analyzer.game.rules import DEFAULT_LENGTH, MOST_LENGTH
from analyzer.game.rules_reading import checked_rules
from analyzer.game.seats import SEATS
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker
from analyzer.web.shared.matches import (
    add_match,
    changing_match,
    delete_match,
    load_match,
    saved_matches,
    unreadable_matches,
)
from analyzer.web.shared.player_names import named_as, unnamed
from analyzer.web.visits import (
    Visit,
    Visiting,
    address,
    download,
    page_router,
    redirect,
    remember,
    remembered,
    rules_in,
)

PACES = {"slow": 1300, "normal": 700, "fast": 250}  # milliseconds for a bot's move
TRICK_PAUSE = 1.8  # times as long, while a finished trick lies on the table
ENDINGS = {"1": 1, "3": 3, "9": 9, "to100": None}  # by the form's value: how many deals
TARGET = 100
JSON_LINES = "application/jsonl"
GUIDE_HAND = "AK7.Q96.J86.K97"

router = page_router()


class Preferences(NamedTuple):
    """Kept in a cookie, so that each browser has its own."""

    pace: str = "normal"
    plays_forced: bool = False
    has_tutor: bool = False


def _preferences(visit: Visit) -> Preferences:
    words = remembered(visit.request, "table").split("-")
    return Preferences(words[0] if words[0] in PACES else "normal", "forced" in words, "tutor" in words)


@router.get("/play")
def lobby(visit: Visiting) -> Response:
    matches = saved_matches(visit)
    last = next((match.state.settings for match in matches if not match.state.settings.is_practice), None)
    return visit.page(
        "play/lobby.html",
        unfinished=[match for match in matches if not match.state.is_over],
        level=last.opponents[0].level if last and last.opponents[0].level in LEVELS else DEFAULT_LEVEL,
        unreadable=unreadable_matches(visit),
        name=last and last.name,
        words=play_wording,
    )


@router.get("/play/guide")
def guide(visit: Visiting) -> Response:
    return visit.page("play/guide.html", example=parse_hand(GUIDE_HAND))


@router.post("/play")
def start(visit: Visiting) -> Response:
    length = ENDINGS[visit.one_of("ending", ENDINGS, str(DEFAULT_LENGTH))]
    if other := visit.get("length"):
        length = checked_count(other, "--length", most=MOST_LENGTH)
    first = parse_trump(code) if (code := visit.get("first_trump")) else None
    rules = checked_rules(
        rules_in(visit.fields), length=length, target=None if length else TARGET, first_trump=first
    )
    opponents = opponents_at(visit.one_of("level", LEVELS, DEFAULT_LEVEL))
    settings = MatchSettings(rules, opponents, checked_seed(visit.get("seed")), visit.get("name"))
    visit.jobs.wait_until_warm()
    return redirect(f"/play/{add_match(visit, new_match(settings))}")


@router.post("/play/import")
def import_match(visit: Visiting) -> Response:
    name = visit.get("name") or ""
    text = read_text(Content(visit.body, name))
    if SETTINGS not in text:  # deals without a match around them can still be reviewed
        return RedirectResponse(address("/review/open", {"name": name}), 307)
    state = read_match(Content(text, name))
    return redirect(f"/play/{add_match(visit, state)}")


@router.get("/play/{match_id}")
def table(match_id: str, visit: Visiting) -> Response:
    state, preferences = load_match(visit, match_id), _preferences(visit)
    is_asked_now = state.is_persons_turn and visit.get("turn") == state.turn_id
    hint = warning = move = None
    if is_asked_now and (doubted := visit.get("doubt")):
        move = parse_move(doubted, state.view)
        warning = next(iter(_warnings(visit, state, move)), None)
    elif is_asked_now:
        hint = visit.jobs.for_page(
            ("hint", unnamed(state.view), state.score), lambda job: hint_for(state, Ranker(), job.progress)
        )
        hint = hint._replace(result=hint.result and named_as(state.view, hint.result))
    return visit.page(
        "play/table.html",
        match_id=match_id,
        state=state,
        totals=[state.totals[state.settings.player_at(seat, state.number)] for seat in range(SEATS)],
        preferences=preferences,
        pause=_pause(state, preferences),
        can_undo=_can_undo(state),
        hint=hint,
        warning=warning,
        doubted=move,
        words=play_wording,
    )


@router.post("/play/{match_id}/move")
def move(match_id: str, visit: Visiting) -> Response:
    state, typed, turn_id = load_match(visit, match_id), visit.get("move") or "", visit.get("turn") or ""
    confirmed = visit.get("anyway")  # the move that the tutor warned of, which may since have been changed
    if state.turn_id != turn_id or not state.is_persons_turn:
        return _too_late(match_id)
    chosen = parse_move(typed, state.view)
    is_confirmed = parse_move(confirmed, state.view) == chosen if confirmed else False
    if _preferences(visit).has_tutor and not is_confirmed and _warnings(visit, state, chosen):
        return redirect(address(f"/play/{match_id}", {"turn": turn_id, "doubt": typed}))
    return _change(visit, match_id, lambda session: session.choose(chosen, turn_id))


@router.post("/play/{match_id}/step")
def step(match_id: str, visit: Visiting) -> Response:
    """Make a bot's move, or play the person's only card if that is what the person prefers."""
    with changing_match(visit, match_id) as session:
        state = session.state
        if state.turn_id == visit.get("turn") and _pause(state, _preferences(visit)) and not session.step():
            session.choose(state.view.legal_choices()[0])
    return redirect(f"/play/{match_id}")


@router.post("/play/{match_id}/undo")
def undo(match_id: str, visit: Visiting) -> Response:
    return _change(visit, match_id, lambda session: session.undo(visit.get("turn") or ""))


@router.post("/play/{match_id}/deal")
def deal(match_id: str, visit: Visiting) -> Response:
    return _change(visit, match_id, lambda session: session.deal_next(visit.get("turn") or ""))


@router.post("/play/{match_id}/preferences")
def set_preferences(match_id: str, visit: Visiting) -> Response:
    words = [visit.one_of("pace", PACES, "normal"), *filter(visit.get, ("forced", "tutor"))]
    response = redirect(f"/play/{match_id}")
    remember(response, "table", "-".join(words))
    return response


@router.post("/play/{match_id}/delete")
def delete(match_id: str, visit: Visiting) -> Response:
    return delete_match(visit, match_id)


@router.get("/play/{match_id}/file")
def export(match_id: str, visit: Visiting) -> Response:
    """A match's file holds its seed and its hidden cards, so until the end only the scored deals are sent."""
    state = load_match(visit, match_id)
    if state.is_over:
        return download(match_text(state), f"{_plain(match_id)}{SUFFIX}", JSON_LINES)
    lines = (json.dumps(record_to_json(record)) + "\n" for record in state.finished)
    return download("".join(lines), f"{_plain(match_id)}-deals{SUFFIX}", JSON_LINES)


def _change(visit: Visit, match_id: str, change: Callable[[MatchSession], object]) -> Response:
    try:
        with changing_match(visit, match_id) as session:
            change(session)
    except OutOfTurn:
        return _too_late(match_id)
    return redirect(f"/play/{match_id}")


def _too_late(match_id: str) -> Response:
    return redirect(f"/play/{match_id}?late=1")


def _plain(match_id: str) -> str:
    return "".join(each if each.isascii() and each.isalnum() else "-" for each in match_id)


def _warnings(visit: Visit, state: MatchState, move: int) -> list[Verdict]:
    """Return the tutor's verdict if it has a warning, and otherwise nothing."""
    warnings: list[Verdict] = visit.result_of(
        ("tutor", unnamed(state.view), state.score, move),
        lambda _: list(filter(None, [warning_for(state, move, Ranker())])),
    )
    return [named_as(state.view, each) for each in warnings]


def _pause(state: MatchState, preferences: Preferences) -> int:
    """Return the milliseconds before the next move makes itself, or 0 if it is the person's to make."""
    view = state.view
    if state.is_deal_over:
        return 0
    if state.is_persons_turn and not (
        is_forced(view) and (preferences.plays_forced or view.stage is Stage.CALL)
    ):
        return 0
    return round(PACES[preferences.pace] * (TRICK_PAUSE if view.play and not view.on_table else 1))


def _can_undo(state: MatchState) -> bool:
    try:
        MatchSession(state).undo()
    except IllegalMove:
        return False
    return True
