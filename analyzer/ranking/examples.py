"""One typical sampled deal in which the better of two choices works and the other fails."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.record import Record
from analyzer.game.seats import NOBODY, SEATS
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.choices import Choice
from analyzer.ranking.outcomes import made_bids, margins_of
from analyzer.ranking.playouts import Playouts
from analyzer.ranking.win_chance import Utility


class Point(StrEnum):
    """What an example shows the better choice to do, and the worse one not."""

    MAKES = "makes"  # the player's own bid
    BEATS = "beats"  # an opponent's bid
    SCORES = "scores"  # it does better, in whatever way


class Example(NamedTuple):
    better: Record
    worse: Record
    point: Point
    rate: float  # of the sampled deals that make the same point
    reverse_rate: float  # of those that go the other way round

    @property
    def parting_trick(self) -> int | None:
        return parting_trick(self.better, self.worse)


def parting_trick(one: Record, other: Record) -> int | None:
    """Return the first trick, from 1, that is played differently. Two calls may lead to the same play."""
    pairs = enumerate(zip(one.play, other.play, strict=False))
    return next((place // SEATS + 1 for place, (first, second) in pairs if first != second), None)


def example_of(
    ranking: Ranking, worse: Choice, better: Choice, about: int = NOBODY, utility: Utility | None = None
) -> Example | None:
    """Pick a deal that turns on the bid of the seat `about`, if any does. None if `better` never gains.

    Of the deals that end in the commonest way, it is the one whose two lines of play are most alike.
    """
    seat, lines = ranking.view.turn, [ranking.outcomes(choice) for choice in (worse, better)]
    low, high = (utility(each) if utility else margins_of(each["points"], seat) for each in lines)
    point, fits, reverse = Point.SCORES, high > low, high < low
    if about != NOBODY:
        fails, works = (made_bids(each)[:, about] == (about == seat) for each in lines)
        if (fits & works & ~fails).any():
            point, fits, reverse = (
                Point.MAKES if about == seat else Point.BEATS,
                works & ~fails,
                fails & ~works,
            )
    deals = np.flatnonzero(fits & (high > low))
    if not len(deals):
        return None
    watched = seat if about == NOBODY else about
    endings = [each[deals] for line in lines for each in (line["holder"], line["tricks"][:, watched])]
    deals = deals[_commonest(endings, ranking.weights[deals])]
    deal = deals[(lines[0]["play"][deals] == lines[1]["play"][deals]).sum(axis=1).argmax()]
    records = (_record(Playouts(ranking, choice, slice(deal, deal + 1))) for choice in (better, worse))
    return Example(next(records), next(records), point, ranking.average(fits), ranking.average(reverse))


def _commonest(columns: list[NDArray[Any]], weights: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Mark the deals with the combination of small numbers that has the most weight."""
    _, kinds = np.unique(np.stack(columns, axis=1).astype(np.int8).view(np.int32)[:, 0], return_inverse=True)
    return kinds == np.bincount(kinds, weights).argmax()


def _record(playouts: Playouts) -> Record:
    (outcome,) = playouts.outcomes
    laid = tuple(outcome["laid"].tolist())
    first, second, third = (int(playouts.held_by(seat)[0]) | laid[seat] for seat in range(SEATS))
    return replace(
        playouts.view,
        hands=(first, second, third),
        laid=laid,
        calls=tuple(outcome["calls"][: outcome["call_count"]].tolist()),
        play=tuple(outcome["play"].tolist()),
        seat=None,
        forgotten=(),
    )
