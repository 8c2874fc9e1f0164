"""A ranking: the choices at one decision, best first, with figures from the deals that they all met."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.common.statistics import THIN, Estimate, clustered_mean, clustered_wilson
from analyzer.game.record import Record, Stage
from analyzer.ranking.choices import Choice, call_of, canonical_choice
from analyzer.ranking.outcomes import Outcomes, margins_of
from analyzer.ranking.win_chance import Utility


@dataclass(frozen=True)
class Candidate:
    """One choice and its figures. `win` and `win_cost` are None unless the ranking has a utility."""

    choice: Choice
    made: Estimate
    margin: Estimate
    points: Estimate
    cost: Estimate  # the margin by which it trails the first candidate, in the same deals
    over: float
    under: float
    held: float  # the chance of ending up with the premium
    win: Estimate | None = None
    win_cost: Estimate | None = None

    @property
    def gap(self) -> Estimate:
        """How far it trails the first candidate in what they are ranked by."""
        return self.win_cost or self.cost

    @property
    def is_close(self) -> bool:
        """Whether it is the first candidate, or too close to that to tell apart."""
        return not self.gap.is_clear


@dataclass(frozen=True)
class Ranking:
    """Made by `ranked`. It holds every legal call or card, or the finalists among the bids."""

    view: Record
    candidates: list[Candidate]
    samples: int
    effective_samples: float  # how many equally weighted samples would be as precise (Kish's formula)
    stand_ins: tuple[str, ...] = ()  # bots that explained the earlier play of opponents too slow to ask
    played_out: Mapping[Choice, Outcomes] = field(default_factory=dict, compare=False, repr=False)
    weights: NDArray[np.float64] = field(default_factory=lambda: np.ones(0), compare=False, repr=False)

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def is_by_score(self) -> bool:
        """Whether it is ranked by the chance of winning the match, and not by margin."""
        return self.best.win is not None

    @property
    def is_thin(self) -> bool:
        """Whether the samples count as so few that the figures say little."""
        return self.effective_samples < min(THIN, self.samples / 10)

    @property
    def distinct_candidates(self) -> list[Candidate]:
        """The candidates with only the lowest of any touching cards."""
        return [each for each in self.candidates if each.choice == canonical_choice(self.view, each.choice)]

    @property
    def by_call(self) -> list[Candidate]:
        """The best candidate with each call, from pass upwards."""
        best = {call_of(self.view, each.choice): each for each in reversed(self.candidates)}
        return [best[call] for call in sorted(best)]

    @property
    def by_bid(self) -> list[Candidate]:
        """Before the bid cards are laid: the best way to make each bid that the hand allows."""
        best = {each.choice.tricks: each for each in reversed(self.candidates)}
        return [best[tricks] for tricks in sorted(best)]

    def candidate(self, choice: Choice) -> Candidate:
        """Return the figures of a ranked choice, or of one that differs from it only in touching cards."""
        canonical = canonical_choice(self.view, choice)
        return replace(next(each for each in self.candidates if each.choice == canonical), choice=choice)

    def outcomes(self, choice: Choice) -> Outcomes:
        """Return how each deal ended after the choice. The deals count by `weights`."""
        return self.played_out[canonical_choice(self.view, choice)]

    def average(self, values: NDArray[Any]) -> float:
        """Return the weighted mean of one value for each deal."""
        return float((values * self.weights).sum() / self.weights.sum())

    def made_range(self, candidate: Candidate) -> tuple[float, float]:
        """Return Wilson's 95% range for the chance of making the bid, which is never of zero width."""
        low, high = clustered_wilson(candidate.made, self.effective_samples)
        return float(low), float(high)

    def reranked(self, utility: Utility | None) -> "Ranking":
        """Return the same choices in the same deals, ranked by another utility, or by margin for None."""
        ranking = ranked(self.view, self.played_out, self.weights, self.samples, utility)
        return replace(ranking, stand_ins=self.stand_ins)

    def without_outcomes(self) -> "Ranking":
        """Return the figures alone, which take a thousandth of the memory."""
        return Ranking(self.view, self.candidates, self.samples, self.effective_samples, self.stand_ins)


def ranked(
    view: Record,
    played_out: Mapping[Choice, Outcomes],
    weights: NDArray[np.float64],
    samples: int,
    utility: Utility | None = None,
) -> Ranking:
    """Rank canonical choices that were played out in the same deals.

    The order is by `utility` if there is one, then by margin, then as given. At a card, the higher of
    touching cards follow the lowest with its figures.
    """
    seat = view.turn

    def mean(values: NDArray[Any]) -> Estimate:
        return Estimate(*map(float, clustered_mean(values * weights, weights)))

    def share(happened: NDArray[np.bool_]) -> float:
        return float((happened * weights).sum() / weights.sum())

    order = best_first(played_out, weights, seat, utility)
    best_points = played_out[order[0]]["points"]
    best_margins, best_wins = margins_of(best_points, seat), utility(best_points) if utility else 0.0
    figures = {}
    for choice, outcomes in played_out.items():
        points, excess = outcomes["points"], outcomes["tricks"][:, seat] - outcomes["bids"][:, seat]
        margins, wins = margins_of(points, seat), utility(points) if utility else None
        figures[choice] = Candidate(
            choice,
            made=mean(excess == 0),
            margin=mean(margins),
            points=mean(points[:, seat]),
            cost=mean(best_margins - margins),
            over=share(excess > 0),
            under=share(excess < 0),
            held=share(outcomes["holder"] == seat),
            win=None if wins is None else mean(wins),
            win_cost=None if wins is None else mean(best_wins - wins),
        )
    candidates = [
        replace(figures[choice], choice=same) for choice in order for same in _same_as(view, choice)
    ]
    effective = float(weights.sum() ** 2 / (weights**2).sum())
    return Ranking(view, candidates, samples, effective, played_out=played_out, weights=weights)


def best_first(
    played_out: Mapping[Choice, Outcomes], weights: NDArray[np.float64], seat: int, utility: Utility | None
) -> list[Choice]:
    """Return the choices in the order of their ranking."""

    def totals(choice: Choice) -> tuple[float, float]:
        points = played_out[choice]["points"]
        return (utility(points) * weights).sum() if utility else 0, (margins_of(points, seat) * weights).sum()

    return sorted(played_out, key=totals, reverse=True)


def _same_as(view: Record, canonical: Choice) -> list[Choice]:
    if view.stage is not Stage.PLAY:
        return [canonical]
    return [card for card in view.legal_choices() if canonical_choice(view, card) == canonical]
