"""A visitor's matches. Each request reads its match from the file, which is the only state."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from fastapi import Response

from analyzer.bots.names import parse_bot_name
from analyzer.coach.play.match_files import SUFFIX, MatchFile, begin_match, match_paths
from analyzer.coach.play.match_session import MatchSession
from analyzer.coach.play.match_state import MatchState, opponents_at
from analyzer.coach.play.play_on import practice_deal
from analyzer.coach.play.saved_matches import read_match
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.common.files.writing import retry_if_locked, writing_to
from analyzer.game.record import Record, Stage
from analyzer.web.refusals import MOST_OPPONENT_SAMPLES, not_found
from analyzer.web.shared.trash import discard
from analyzer.web.visits import Visit, redirect

FOLDER = "matches"
MOST_PARSED, PARSED_SECONDS = 2_000_000, 60  # bytes of the files whose matches are in memory, and how long
PLAY_ON_LEVEL = "advanced"  # the opponents that advice and reviews assume

_parsed: TTLCache[Path, tuple[bytes, MatchState]] = TTLCache(
    MOST_PARSED, PARSED_SECONDS, getsizeof=lambda known: len(known[0])
)
_parsed_lock = Lock()


class SavedMatch(NamedTuple):
    id: str
    played: datetime  # last
    state: MatchState


def saved_matches(visit: Visit) -> list[SavedMatch]:
    """Return the matches, with the one played last first. A file that cannot be read is left out."""
    matches = []
    for path in match_paths(visit.folder / FOLDER):
        with suppress(BadInput, FileNotFoundError):
            matches.append(SavedMatch(path.stem, datetime.fromtimestamp(path.stat().st_mtime), _read(path)))
    return matches


def unreadable_matches(visit: Visit) -> Iterator[str]:
    """Say what is wrong with each file that `saved_matches` leaves out."""
    for path in match_paths(visit.folder / FOLDER):
        try:
            _read(path)
        except BadInput as error:
            yield str(error)


def _read(path: Path) -> MatchState:
    """Parse the file unless it is unchanged. Each move makes a new state, so only the latest is kept."""
    content = retry_if_locked(path.read_bytes)
    with _parsed_lock:
        known = _parsed.get(path)
    if known and known[0] == content:
        return known[1]
    return _keep(path, content, read_match(Content(content, path.name)))


def _keep(path: Path, content: bytes, state: MatchState) -> MatchState:
    with _parsed_lock, suppress(ValueError):  # it is too large to keep
        _parsed[path] = content, state
    return state


def _path_of(visit: Visit, match_id: str) -> Path:
    """Find a match among those in the folder. The id is never made into a path."""
    for path in (visit.folder / FOLDER).glob(f"*{SUFFIX}"):
        if path.stem == match_id:
            return path
    raise not_found()


def load_match(visit: Visit, match_id: str) -> MatchState:
    return _read(_path_of(visit, match_id))


def delete_match(visit: Visit, match_id: str) -> Response:
    with visit.site.lock_for((visit.visitor.name, match_id)):
        return discard(visit, _path_of(visit, match_id))


@contextmanager
def changing_match(visit: Visit, match_id: str) -> Iterator[MatchSession]:
    """Give one request at a time the match, and save it if the block ends well."""
    visit.jobs.wait_until_warm()
    with visit.site.lock_for((visit.visitor.name, match_id)):
        path = _path_of(visit, match_id)
        file = MatchFile(path, MatchSession(_read(path)))
        yield file.session
        _lay_for_bots(file.session)
        file.save()
        _keep(file.path, file.content, file.session.state)  # or every move would replay the whole match


def add_match(visit: Visit, state: MatchState) -> str:
    return add_matches(visit, [state])[0]


def add_matches(visit: Visit, states: Sequence[MatchState]) -> list[str]:
    """Save those that are not there already, and return the ids of all. Raises `BadInput` past a limit."""
    for opponent in {opponent for state in states for opponent in state.settings.opponents}:
        kind, settings, _ = parse_bot_name(opponent.bot)
        checked_count(settings.get("samples", 1), f"{kind}:samples", most=MOST_OPPONENT_SAMPLES)
    folder, ids = visit.folder / FOLDER, []
    known = {match.state: match.id for match in saved_matches(visit)}
    for session in map(MatchSession, states):
        _lay_for_bots(session)
        if session.state not in known:
            with writing_to(folder):
                folder.mkdir(parents=True, exist_ok=True)
            known[session.state] = begin_match(session.state, folder=folder).path.stem
        ids.append(known[session.state])
    return ids


def play_on(visit: Visit, record: Record, seat: int, decision: int | None = None) -> Response:
    """Begin a practice deal at one of the seat's decisions, and go to its table."""
    visit.jobs.wait_until_warm()
    state = practice_deal(record, seat, decision, opponents_at(PLAY_ON_LEVEL), checked_seed(None))
    return redirect(f"/play/{add_match(visit, state)}")


def _lay_for_bots(session: MatchSession) -> None:
    """Bid cards go face down, so there is nothing to show of these moves."""
    while session.state.deals[-1].stage is Stage.BID and session.step():
        pass
