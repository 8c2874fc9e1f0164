"""Each match's loss a deal, kept so that progress can be shown without reviewing every match again.

These files are only a cache. One that is missing, damaged or out of date counts as a match not yet reviewed.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from analyzer.coach.play.match_state import MatchState
from analyzer.coach.review.results import ReviewResults
from analyzer.common.errors import Failure
from analyzer.common.files.writing import write_text
from analyzer.common.statistics import Estimate
from analyzer.common.version import VERSION
from analyzer.web.visits import Visit

FOLDER = "cache"


def stored_loss(visit: Visit, state: MatchState) -> Estimate | None:
    try:
        value, error = json.loads(_path(visit, state).read_bytes())
        return Estimate(float(value), float(error))
    except (OSError, ValueError, TypeError):
        return None


def store_loss(visit: Visit, state: MatchState, results: ReviewResults) -> None:
    path = _path(visit, state)
    with suppress(OSError, Failure):  # a full disk must not cost the player the review itself
        path.parent.mkdir(exist_ok=True)
        write_text(path, json.dumps(results.typical_loss))


def _path(visit: Visit, state: MatchState) -> Path:
    graded = repr((VERSION, state.settings, state.deals[: state.finished_count]))
    return (
        visit.folder
        / FOLDER
        / f"loss-{hashlib.sha256(graded.encode('utf-8', 'replace')).hexdigest()[:16]}.json"
    )
