"""A ranking: the choices at one decision, best first, with figures from the deals that they all met."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.common.statistics import THIN, Estimate, Proved, clustered_mean, clustered_wilson
from analyzer.game.auction import PASS
from analyzer.game.record import Record, Stage
from analyzer.game.scoring import premium_points
from analyzer.ranking.choices import Choice, call_of, canonical_choice
from analyzer.ranking.outcomes import Outcomes, margins_of
from analyzer.ranking.proofs import Proofs, Rates, safe_shares
from analyzer.ranking.shrinkage import Shrinkages
from analyzer.ranking.win_chance import Utility

Values: TypeAlias = Mapping[Choice, NDArray[np.float64]]  # by choice and deal

# A smaller difference in the chance of winning is within the error of the continuations that it comes from.
LEAST_WIN_GAP = 0.001
# In a match that is all but lost, too few samples win for a gap to be clear. This ratio of wins is enough.
LONG_SHOT_RATIO = 5
REFUTED = 0.5  # of the layouts: a card is refuted if another does this much better by the solver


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
    certain: bool | None = None  # whether the bid can then be made however the cards lie and are played
    safety: float | None = None  # if the samples tie it with another: the layouts in which it can be forced
    forced: float | None = None  # in a reveal: the layouts in which the holder can then force the bid
    is_refuted: bool = False  # whether the solver shows that it throws away a reveal, or its defeat
    is_outranked: bool = False  # whether exact search puts it behind the first, whatever the samples say

    @property
    def is_always_made(self) -> bool:
        """Whether the bid is certain, and the bot that plays on threw it away in no sample."""
        return bool(self.certain and self.made.value == 1)

    @property
    def gap(self) -> Estimate:
        """How far it trails the first candidate in what they are ranked by."""
        return self.win_cost or self.cost

    @property
    def trails(self) -> bool:
        """Whether the samples put it clearly behind the first candidate."""
        return _wins_less(self.gap, self.win.value) if self.win else _is_behind(self.gap)

    @property
    def is_close(self) -> bool:
        """Whether it is the first candidate, or too close to that to tell apart."""
        return not (self.is_refuted or self.trails)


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
    shrunk_by: Shrinkages = field(default_factory=dict, compare=False, repr=False)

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

    def replaced(self, earlier: "Ranking") -> Candidate | None:
        """Return the best choice of an earlier ranking with its figures here, unless it is still the best."""
        return None if earlier.best.choice == self.best.choice else self.candidate(earlier.best.choice)

    def outcomes(self, choice: Choice) -> Outcomes:
        """Return how each deal ended after the choice. The deals count by `weights`."""
        return self.played_out[canonical_choice(self.view, choice)]

    def average(self, values: NDArray[Any]) -> float:
        """Return the weighted mean of one value for each deal."""
        return _share(self.weights, values)

    def made_range(self, candidate: Candidate) -> tuple[float, float]:
        """Return Wilson's 95% range for the chance of making the bid, which is never of zero width."""
        if isinstance(made := candidate.made.value, Proved):
            return made, made
        low, high = clustered_wilson(candidate.made, self.effective_samples)
        return float(low), float(high)

    def reranked(self, utility: Utility | None) -> "Ranking":
        """Return the same choices in the same deals, ranked by another utility, or by margin for None."""
        forced = {each.choice: each.forced for each in self.candidates if each.forced is not None}
        ranking = ranked(
            self.view, self.played_out, self.weights, self.samples, utility, forced, self.shrunk_by
        )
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
    forced: Mapping[Choice, float] | None = None,
    shrunk_by: Shrinkages | None = None,
) -> Ranking:
    """Rank canonical choices that were played out in the same deals.

    The order is that of `best_first`, except that exact search has a say among cards. Refuted cards come
    last. Of those that the samples cannot tell apart, a certain one comes first, and then the safer. The
    higher of touching cards follow the lowest with its figures.
    """
    seat, mean, proofs = view.turn, partial(_mean, weights), Proofs(view)
    shrunk_by = shrunk_by or {}
    margins = _margins(played_out, seat, shrunk_by)
    wins = {choice: utility(outcomes) for choice, outcomes in played_out.items()} if utility else {}
    figures = {
        choice: _unranked(view, choice, outcomes, mean(margins[choice]), weights, proofs)
        for choice, outcomes in played_out.items()
    }
    if forced:
        soundest = (max if seat == view.auction.holder else min)(forced.values())
        figures = {
            card: replace(each, forced=forced[card], is_refuted=abs(forced[card] - soundest) > REFUTED)
            for card, each in figures.items()
        }
    order: list[Candidate] = []
    last = {choice for choice, each in figures.items() if each.is_refuted or _pays_nothing(view, choice)}
    for is_last in (False, True):
        group = [choice for choice in figures if (choice in last) == is_last]
        level, behind = _by_match(group, margins, wins, weights)
        while view.stage is Stage.PLAY and level:
            close, level = _split_off_close(level, margins, weights)
            order += _surest_first(view, [figures[card] for card in close])
        order += [figures[choice] for choice in (*level, *behind)]
    first, settled = order[0], utility.settled_chance if utility else None
    order = [
        replace(
            each,
            cost=mean(margins[first.choice] - margins[each.choice]),
            win=settled or mean(wins[each.choice]) if wins else None,
            win_cost=mean(wins[first.choice] - wins[each.choice]) if wins else None,
            is_outranked=view.stage is Stage.PLAY and _is_less_sure(each, first),
        )
        for each in order
    ]
    if view.stage is Stage.PLAY:
        lowest = {card: canonical_choice(view, card) for card in view.legal_choices()}
        order = [
            replace(each, choice=card) for each in order for card in lowest if lowest[card] == each.choice
        ]
    effective = float(weights.sum() ** 2 / (weights**2).sum())
    return Ranking(
        view, order, samples, effective, played_out=played_out, weights=weights, shrunk_by=shrunk_by
    )


def best_first(
    played_out: Mapping[Choice, Outcomes],
    weights: NDArray[np.float64],
    seat: int,
    utility: Utility | None,
    shrunk_by: Shrinkages,
) -> list[Choice]:
    """Return the choices by margin, but with those that clearly win the match less often last."""
    margins = _margins(played_out, seat, shrunk_by)
    wins = {choice: utility(outcomes) for choice, outcomes in played_out.items()} if utility else {}
    level, behind = _by_match(list(played_out), margins, wins, weights)
    return level + behind


def _margins(played_out: Mapping[Choice, Outcomes], seat: int, shrunk_by: Shrinkages) -> Values:
    return {
        choice: margins_of(outcomes["points"], seat) - shrunk_by.get(choice, 0)
        for choice, outcomes in played_out.items()
    }


def _pays_nothing(view: Record, choice: Choice) -> bool:
    """Such a call can seem to gain, but only because the bots defend as if a premium were at stake."""
    call = call_of(view, choice)
    return call != PASS and not premium_points(view.rules.scoring, call)


def _mean(weights: NDArray[np.float64], values: NDArray[Any]) -> Estimate:
    return Estimate(*map(float, clustered_mean(values * weights, weights)))


def _share(weights: NDArray[np.float64], values: NDArray[Any]) -> float:
    return float((values * weights).sum() / weights.sum())


def _is_behind(gap: Estimate) -> bool:
    return bool(gap.value > 0 and gap.is_clear)


def _wins_less(gap: Estimate, win: float) -> bool:
    return gap.value > LEAST_WIN_GAP and (_is_behind(gap) or win + gap.value > LONG_SHOT_RATIO * win)


def _unranked(
    view: Record,
    choice: Choice,
    outcomes: Outcomes,
    margin: Estimate,
    weights: NDArray[np.float64],
    proofs: Proofs,
) -> Candidate:
    seat = view.turn
    excess = outcomes["tricks"][:, seat] - outcomes["bids"][:, seat]
    made = _mean(weights, excess == 0)
    rates, certain = proofs.of(
        choice, Rates(made.value, _share(weights, excess > 0), _share(weights, excess < 0))
    )
    return Candidate(
        choice,
        made=made._replace(value=rates.made),
        margin=margin,
        points=_mean(weights, outcomes["points"][:, seat]),
        cost=Estimate(0.0, 0.0),
        over=rates.over,
        under=rates.under,
        held=_share(weights, outcomes["holder"] == seat),
        certain=certain,
    )


def _by_match(
    choices: Sequence[Choice], margins: Values, wins: Values, weights: NDArray[np.float64]
) -> tuple[list[Choice], list[Choice]]:
    """Return the choices that are as good as any for the match, by margin, and the rest by their wins."""
    by_margin = sorted(choices, key=lambda choice: -_share(weights, margins[choice]))
    if not wins:
        return by_margin, []
    by_wins = sorted(by_margin, key=lambda choice: -_share(weights, wins[choice]))
    behind = [
        choice
        for choice in by_wins[1:]
        if _wins_less(_mean(weights, wins[by_wins[0]] - wins[choice]), _share(weights, wins[choice]))
    ]
    return [choice for choice in by_margin if choice not in behind], behind


def _split_off_close(
    choices: Sequence[Choice], values: Values, weights: NDArray[np.float64]
) -> tuple[list[Choice], list[Choice]]:
    """Return the choices that cannot be told apart from the first, and the rest."""
    behind = [each for each in choices[1:] if _is_behind(_mean(weights, values[choices[0]] - values[each]))]
    return [each for each in choices if each not in behind], behind


def _surest_first(view: Record, cards: Sequence[Candidate]) -> list[Candidate]:
    """Put certain cards first, and of those that made the bid equally often, the one safe in more layouts."""

    def tie(card: Candidate) -> tuple[float, float]:
        # Where no sample made the bid, the margin comes from spoiling, which safety must not overrule.
        return card.made.value, 0 if card.made.value else card.margin.value

    order = [card for card in cards if card.certain]
    for _, group in groupby((card for card in cards if not card.certain), tie):
        tied = list(group)
        if len(tied) > 1 and not all(isinstance(card.made.value, Proved) for card in tied):
            shares = safe_shares(view, [card.choice for card in tied])
            tied = [replace(card, safety=shares[card.choice]) for card in tied]
        order += sorted(tied, key=lambda card: -(card.safety or 0))
    return order


def _is_less_sure(card: Candidate, first: Candidate) -> bool:
    is_less_safe = card.safety is not None and first.safety is not None and card.safety < first.safety
    return card.is_refuted or bool(first.certain and not card.certain) or is_less_safe
