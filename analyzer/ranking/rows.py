"""Candidates as rows of cells, for a terminal or a page."""

from collections.abc import Collection
from typing import NamedTuple

from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import percent, percent_with_reach, with_error
from analyzer.common.statistics import Z_95
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.ranking import wording
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice, canonical_choice

OWN_MARK = "*"

COST = Phrase("Cost")
OVER, UNDER = Phrase("Over"), Phrase("Under")
WIN, WIN_COST = Phrase("Win %"), Phrase("Win cost")


class Row(NamedTuple):
    """A candidate as it is listed."""

    place: int | None  # from 1; None for a player's own bid that is listed out of turn
    candidate: Candidate
    is_own: bool


def listed_rows(ranking: Ranking, top: int | None = None, own: Collection[Choice] = ()) -> list[Row]:
    """Return the first `top` candidates, or all, with the player's own choices in their places."""
    view, rows = ranking.view, []
    for place, candidate in enumerate(ranking.candidates, start=1):
        is_listed, is_own = top is None or place <= top, candidate.choice in own
        if is_listed or (is_own and view.stage is not Stage.BID):
            rows.append(Row(place, candidate, is_own))
        if view.stage is Stage.BID:
            same = (bid for bid in own if canonical_choice(view, bid) == candidate.choice)
            rows += [
                Row(None, ranking.candidate(bid), True)
                for bid in same
                if not is_listed or bid != candidate.choice
            ]
    return rows


def place_of_distinct(ranking: Ranking, count: int) -> int:
    """Return how many candidates must be listed to have this many that are not touching cards."""
    return ranking.candidates.index(ranking.distinct_candidates[:count][-1]) + 1


def choice_headings(view: Record) -> list[str]:
    if view.stage is Stage.BID:
        return [terms.BID_CARDS(), terms.BID(), *([terms.CALL()] if view.rules.premiums else [])]
    return [terms.CALL() if view.stage is Stage.CALL else _("Card")]


def choice_cells(view: Record, choice: Choice) -> list[str]:
    if view.stage is not Stage.BID:
        return [terms.CALL_NAMES[choice]() if view.stage is Stage.CALL else card_text(choice)]
    return [
        cards_text(choice.laid),
        str(choice.tricks),
        *([terms.CALL_NAMES[choice.call]()] if view.rules.premiums else []),
    ]


def figure_cells(ranking: Ranking, candidate: Candidate) -> dict[Phrase, str]:
    """Return every figure of a candidate, by its heading."""
    is_first = canonical_choice(ranking.view, candidate.choice) == ranking.best.choice
    low, high = ranking.made_range(candidate)
    cells = {
        terms.MADE_PERCENT: percent_with_reach(candidate.made.value, (high - low) / 2),
        OVER: f"{percent(candidate.over, 0)}%",
        UNDER: f"{percent(candidate.under, 0)}%",
        terms.MARGIN: with_error(candidate.margin, "+"),
        terms.POINTS: with_error(candidate.points),
        COST: "-" if is_first else with_error(candidate.cost),
    }
    if candidate.win and candidate.win_cost:
        cells[WIN] = percent_with_reach(candidate.win.value, Z_95 * candidate.win.se)
        cells[WIN_COST] = "-" if is_first else wording.in_percent(candidate.win_cost)
    return cells


def outcome_columns(ranking: Ranking) -> list[Phrase]:
    """Return the headings of a table that shows how each candidate ends."""
    return [terms.MADE_PERCENT, OVER, UNDER, WIN_COST if ranking.is_by_score else COST]
