"""The full answer to a decision: the ranking, its reasons, and whether stronger opponents change it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.bots.expert_shift import ExpertShift, find_expert_shift
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.chunks import Progress
from analyzer.game.auction import PASS
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record, Stage
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice, call_of
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import Comparison, Reasons, compare, reasons_for
from analyzer.ranking.win_chance import Utility, win_utility

LEADER = 0  # the seat that leads to the first trick


class StrengthChange(NamedTuple):
    """Against opponents of a higher level, another choice is best."""

    level: str  # a key of `LEVELS`
    choice: Choice
    made: float  # how often the choice that it replaces makes its bid against that level


@dataclass(frozen=True)
class Answer:
    """Made by `answer_for`. It keeps the figures, and not the sampled deals."""

    ranker: Ranker
    ranking: Ranking
    reasons: Reasons  # for the best choice
    own: dict[Choice, Comparison | None]  # the player's own choices, compared with the best if clearly behind
    changes: list[StrengthChange]
    score: MatchScore | None = None
    for_margin: Candidate | None = None  # the best choice for margin, where the score changes the answer
    first_lead: Ranking | None = None  # after the best bid, if the other two pass

    @property
    def view(self) -> Record:
        return self.ranking.view

    @property
    def best(self) -> Candidate:
        return self.ranking.best

    @property
    def is_ranked_again_for_experts(self) -> bool:
        """Whether what it says of experts rests on a second ranking, against `learned`."""
        is_named = not (self.ranker.assumes_strangers or _expert_shift(self.ranker))
        return is_named and any(each.level == "expert" for each in self.changes)


def answer_for(
    ranker: Ranker,
    view: Record,
    *,
    own: Sequence[Choice] = (),
    top: int | None = None,
    score: MatchScore | None = None,
    by_score: bool = False,
    with_lead: bool = False,
    progress: Progress | None = None,
) -> Answer:
    """Rank the choices of the seat whose turn it is, and explain the best and the player's `own`.

    With a `score`, the best choice is the one for margin unless that clearly wins the match less often. The
    ranking has the chances of winning where that is so, and always if `by_score` is set.
    `with_lead` adds the best first card to a bid in seat 1.
    """
    utility = win_utility(score, view.turn, view.rules) if score else None
    ranking, for_margin = ranker.rank(view, own=own, top=top, progress=progress), None
    if utility:
        for_match = ranker.rank_for_match(ranking, utility, own, top)
        for_margin = for_match.replaced(ranking)
        ranking = for_match if by_score or for_margin else ranking
    best, ranked_by = ranking.best.choice, utility if ranking.is_by_score else None
    return Answer(
        ranker,
        ranking.without_outcomes(),
        reasons_for(ranking, best, ranked_by),
        {
            each: compare(ranking, each, best, ranked_by) if ranking.candidate(each).trails else None
            for each in own
        },
        list(strength_changes(ranker, ranking, ranked_by)),
        score,
        for_margin,
        _first_lead(ranker, ranking, ranked_by) if with_lead else None,
    )


def strength_changes(
    ranker: Ranker, ranking: Ranking, utility: Utility | None = None
) -> Iterator[StrengthChange]:
    """Yield each higher level of opponents at which the best choice changes, the lower level first.

    For weaker opponents than `learned`, the choices are ranked again against `learned`. Experts are
    allowed for by the shift that is stored with the weights, which is in margin and applies to calls only.
    """
    if ranker.opponents_level == "expert":
        return
    if ranker.assumes_strangers:
        yield from () if utility else _premium_among_experts(ranker.against_default_bot(), ranking)
        return
    view, advised = ranking.view, ranking.best
    shift = _expert_shift(ranker)
    if shift is None and ranker.opponents.name != DEFAULT_BOT:
        ranker = ranker.against_default_bot()
        ranking, shift = ranker.rank(view, own=[advised.choice], utility=utility), _expert_shift(ranker)
        advised = ranking.candidate(advised.choice)
        if not advised.is_close:
            yield StrengthChange("advanced", ranking.best.choice, advised.made.value)
            advised = ranking.best
    if shift and not utility and view.stage is not Stage.PLAY:
        yield from _change_among_experts(ranking, advised, shift)


def _expert_shift(ranker: Ranker) -> ExpertShift | None:
    return find_expert_shift(ranker.opponents.weights, ranker.opponents.name)


def _premium_among_experts(learned: Ranker, ranking: Ranking) -> Iterator[StrengthChange]:
    """Try an advised premium and the lower calls again at `learned`'s table, from which the shift starts."""
    view, advised, shift = ranking.view, ranking.best.choice, _expert_shift(learned)
    if not shift or call_of(view, advised) == PASS:
        return
    if view.stage is Stage.BID:
        lower = [each.choice for each in ranking.by_call if each.choice.call < advised.call]
        ranking = learned.rank_bids(view, [advised, *lower])
    else:
        ranking = learned.rank(view)
    yield from _change_among_experts(ranking, ranking.candidate(advised), shift)


def _change_among_experts(
    ranking: Ranking, advised: Candidate, shift: ExpertShift
) -> Iterator[StrengthChange]:
    if ranking.view.rules.scoring != CLASSIC_SCORING:  # under which the shift was measured
        return

    def margin(candidate: Candidate) -> float:
        change = shift.margin_change_among_experts(
            call_of(ranking.view, candidate.choice), candidate.made.value
        )
        return candidate.margin.value + candidate.held * change

    best, call = max([advised, *ranking.candidates], key=margin), call_of(ranking.view, advised.choice)
    if call_of(ranking.view, best.choice) != call:
        yield StrengthChange(
            "expert", best.choice, float(shift.chance_among_experts(call, advised.made.value))
        )


def _first_lead(ranker: Ranker, ranking: Ranking, utility: Utility | None) -> Ranking | None:
    view, bid = ranking.view, ranking.best.choice
    if view.stage is not Stage.BID or view.turn != LEADER or view.force or not ranker.is_quick:
        return None
    position = replace(view.after(bid.laid), calls=(bid.call, PASS, PASS) if view.rules.premiums else ())
    return ranker.rank(position, utility=utility).without_outcomes()
