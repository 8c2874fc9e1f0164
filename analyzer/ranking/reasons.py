"""Why one choice is better than another, worked out from the deals that ranked them.

Everything here is data. `reason_wording.py` puts it into sentences.
"""

from enum import StrEnum
from functools import partial
from math import ceil
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.common.statistics import Proved
from analyzer.game.auction import PASS
from analyzer.game.cards import BIDS, JOKER, Card, Cards, cards_in, outranked_by, suit_cards
from analyzer.game.deal import still_held
from analyzer.game.names import SUIT_ORDER, sorted_cards
from analyzer.game.record import Stage
from analyzer.game.scoring import Scoring, exact_points, premium_points
from analyzer.game.seats import NOBODY, SEATS
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice, call_of, canonical_choice
from analyzer.ranking.examples import Example, example_of
from analyzer.ranking.labels import Label, labels_of, runs_of
from analyzer.ranking.outcomes import Outcomes, made_bids, margins_of, winning_cards
from analyzer.ranking.plans import Plan, plan_of
from analyzer.ranking.playouts import Playouts
from analyzer.ranking.purposes import Defence, Purpose, defence_of, purpose_of
from analyzer.ranking.win_chance import Utility

# A best choice that makes the bid less often than this is played to spoil: when it is laid, and afterwards,
# when a slim chance may still be worth playing for.
HOPELESS_BID, HOPELESS_LATER = 0.15, 0.02
PLAN_DEALS = 3000  # a plan is drawn from no more of the samples than these
MOSTLY = 0.3  # a card that wins the trick this much more often than another is said to win it


class Lesson(StrEnum):
    """The main way in which a choice is worse. Each comment says what the lesson's rates measure."""

    UNWANTED_TRICK = "unwanted_trick"  # ending over the bid, by winning this trick
    TOO_MANY_TRICKS = "too_many_tricks"  # ending over the bid in some other way
    MISSING_TRICK = "missing_trick"  # ending under the bid, by losing this trick
    TOO_FEW_TRICKS = "too_few_tricks"  # ending under the bid in some other way
    FORCED_OVER = "forced_over"  # ending over the bid, because a higher call shows it to the defenders
    HELD_UNDER = "held_under"  # ending under the bid, for the same reason
    CALL_TOO_HIGH = "call_too_high"  # making the bid
    CALL_TOO_LOW = "call_too_low"  # making the bid
    HOLDER_MAKES = "holder_makes"  # an opponent holding the premium and making the bid
    HOLDER_SPARED = "holder_spared"  # an opponent holding the premium and missing the bid
    OPPONENT_MAKES = "opponent_makes"  # one opponent making the bid
    FEWER_TRICKS = "fewer_tricks"  # tricks taken, on average


OVER_LESSONS = {Lesson.UNWANTED_TRICK, Lesson.TOO_MANY_TRICKS, Lesson.FORCED_OVER}
UNDER_LESSONS = {Lesson.MISSING_TRICK, Lesson.TOO_FEW_TRICKS, Lesson.HELD_UNDER}


class CostParts(NamedTuple):
    """A difference in margin, split by where the points come from. The parts add up to the whole."""

    over: float  # the player's own bid, missed by taking too many tricks
    under: float  # the same, by taking too few
    opponents_bids: float
    premium: float
    tricks: float

    @property
    def own_bid(self) -> float:
        return self.over + self.under


class Comparison(NamedTuple):
    """How `worse` loses margin against `better`."""

    worse: Candidate
    better: Candidate
    parts: CostParts
    lesson: Lesson
    rates: tuple[float, float]  # of what the lesson names: after `worse`, and after `better`
    opponent: int = NOBODY  # the seat that the lesson is about, if it is about one
    example: Example | None = None


class Reasons(NamedTuple):
    """All that explains one choice at one decision."""

    comparison: Comparison | None  # None if no other choice is clearly different
    is_hopeless: bool  # whether even the best choice all but gives up the bid
    planned: Choice  # the choice that the plan is for: this one, or the best if this is clearly behind
    plan: Plan | None = None  # in the play, for the tricks after this one
    purpose: Purpose | None = None  # in the play
    defence: Defence | None = None  # in the play, against a premium
    labels: dict[Cards, Label] | None = None  # for bid cards: by each run of touching cards that is kept
    card_wins: dict[Card, float] | None = None  # for bid cards: how often each kept card takes a trick
    hidden_bids: dict[int, list[float]] | None = None  # in the play: by opponent, the chance of each bid
    is_made_less_unshown: bool = False  # whether a pass makes the bid clearly less often than a premium


def reasons_for(ranking: Ranking, choice: Choice, utility: Utility | None = None) -> Reasons:
    """Explain a ranked choice. `utility` is the ranking's, if it has one.

    A choice that is clearly behind is compared with the best. One that is not is compared with the first
    alternative that is, which shows what it avoids.
    """
    view, chosen, best = ranking.view, ranking.candidate(choice), ranking.best.choice
    is_plain_bid = view.stage is Stage.BID and best.call == PASS
    is_hopeless = ranking.best.made.value < (HOPELESS_BID if is_plain_bid else HOPELESS_LATER)
    comparison = None
    if chosen.trails:
        comparison = compare(ranking, choice, best, utility)
    elif (rival := _instructive_rival(ranking)) and not (chosen.is_refuted or (is_hopeless and is_plain_bid)):
        comparison = compare(ranking, rival.choice, choice if chosen.gap.value == 0 else best, utility)
    planned = choice if chosen.is_close and not chosen.is_outranked else best
    reasons = Reasons(comparison, is_hopeless, planned, is_made_less_unshown=_is_made_less_unshown(ranking))
    if view.stage is Stage.BID:
        labels = labels_of(_playouts(ranking, choice), view.hands[view.turn] & ~choice.laid)
        reasons = reasons._replace(labels=labels, card_wins=card_wins(ranking, choice))
    if ranking.is_thin:
        return reasons
    return _with_plan(reasons, ranking)._replace(hidden_bids=hidden_bids(ranking) if view.play else None)


def compare(ranking: Ranking, worse: Choice, better: Choice, utility: Utility | None = None) -> Comparison:
    """Split the margin between any two ranked choices into its parts, and name the lesson of the largest."""
    pair = _Pair(ranking, ranking.candidate(worse), ranking.candidate(better))
    parts = pair.cost_parts()
    lessons = [
        (parts.own_bid, pair.own_bid_lesson),
        (parts.premium, pair.premium_lesson),
        (parts.opponents_bids, pair.opponents_lesson),
        (parts.tricks, pair.tricks_lesson),
    ]
    _, largest = max(lessons, key=lambda lesson: lesson[0])
    lesson, rates, opponent = largest(parts)
    is_made_less = lesson is Lesson.CALL_TOO_HIGH and pair.worse.made.value < pair.better.made.value
    about = ranking.view.turn if lesson in OVER_LESSONS | UNDER_LESSONS or is_made_less else opponent
    example = example_of(ranking, worse, better, about, utility)
    return Comparison(pair.worse, pair.better, parts, lesson, rates, opponent, example)


def card_wins(ranking: Ranking, bid: Choice) -> dict[Card, float]:
    """Return how often each card kept with a ranked bid wins a trick. Touching cards share theirs equally."""
    view, winning = ranking.view, Playouts(ranking, bid).winning
    hand, trumps = view.hands[view.turn], suit_cards(view.trump)
    weights = np.repeat(ranking.weights / ranking.weights.sum(), winning.shape[1])
    rates = np.minimum(np.bincount(winning.ravel(), weights, minlength=JOKER), 1)
    runs = (sorted_cards(run) for suit in SUIT_ORDER for run in runs_of(view, hand & ~bid.laid, suit))
    top_trumps = cards_in(hand & ~bid.laid & trumps & ~outranked_by(trumps & ~hand))
    wins = {card: float(rates[run].mean()) for run in runs for card in run}
    return wins | dict.fromkeys(top_trumps, Proved(1))


def hidden_bids(ranking: Ranking) -> dict[int, list[float]]:
    """Return the chance of each bid for every opponent whose bid cards are face down."""
    bids, weights = ranking.outcomes(ranking.best.choice)["bids"], ranking.weights / ranking.weights.sum()
    return {
        seat: np.bincount(bids[:, seat], weights, minlength=BIDS).tolist()
        for seat in range(SEATS)
        if not ranking.view.laid[seat]
    }


def _playouts(ranking: Ranking, choice: Choice) -> Playouts:
    return Playouts(ranking, choice, slice(None, None, ceil(len(ranking.weights) / PLAN_DEALS)))


def _with_plan(reasons: Reasons, ranking: Ranking) -> Reasons:
    view, choice = ranking.view, reasons.planned
    playouts, held = _playouts(ranking, choice), still_held(view.deal, view.turn)
    if view.stage is Stage.PLAY:
        reasons = reasons._replace(defence=defence_of(playouts))
    if reasons.is_hopeless:
        return reasons
    if view.stage is not Stage.PLAY:
        return reasons._replace(
            plan=plan_of(playouts, held & ~choice.laid if view.stage is Stage.BID else held)
        )
    same = canonical_choice(view, choice)
    others_over = fmean([each.over for each in ranking.distinct_candidates if each.choice != same] or [0])
    purpose, trick = purpose_of(playouts, choice, others_over), len(view.play) // SEATS
    as_planned = (playouts.winning[:, trick] == choice) == purpose.is_planned_to_win
    return reasons._replace(
        purpose=purpose, plan=plan_of(playouts, held & ~(1 << choice), trick + 1, as_planned)
    )


def _is_made_less_unshown(ranking: Ranking) -> bool:
    """Showing cannot help a good player, so this comes from how the bot plays the hand with no premium."""
    view = ranking.view
    if view.stage is Stage.PLAY or view.auction.premium != PASS:
        return False
    made = {
        call_of(view, each.choice): each.made
        for each in ranking.candidates
        if view.stage is Stage.CALL or each.choice.laid == ranking.best.choice.laid
    }
    is_advised = view.stage is Stage.BID and ranking.best.choice.call != PASS  # the others may be unlisted
    shown = [ranking.best.made] if is_advised else made.values()
    return PASS in made and any(each.low > made[PASS].high for each in shown)


def _instructive_rival(ranking: Ranking) -> Candidate | None:
    """Return the best of the clearly worse choices. Among bids, prefer another number of tricks or call."""
    rivals, best = [each for each in ranking.candidates if each.trails], ranking.best.choice
    if ranking.is_by_score:  # the one that tempts a player most
        rivals.sort(key=lambda each: -each.margin.value)
    if ranking.view.stage is Stage.BID:
        rivals.sort(key=lambda each: (each.choice.tricks, each.choice.call) == (best.tricks, best.call))
    return rivals[0] if rivals else None


_Found = tuple[Lesson, tuple[float, float], int]  # a lesson, its rates, and the opponent that it is about


class _Pair:
    """Two choices in the same deals. Arrays are by choice, the worse first, and then by deal."""

    def __init__(self, ranking: Ranking, worse: Candidate, better: Candidate) -> None:
        self.ranking, self.worse, self.better = ranking, worse, better
        self.view, self.seat = ranking.view, ranking.view.turn
        self.others = [seat for seat in range(SEATS) if seat != self.seat]
        self.outcomes: Outcomes = np.stack([ranking.outcomes(each.choice) for each in (worse, better)])
        self.made = made_bids(self.outcomes)
        holder = self.outcomes["holder"]
        self.holds, self.defends = holder == self.seat, (holder != self.seat) & (holder != NOBODY)
        self.holder_made = np.take_along_axis(self.made, holder[..., None], axis=-1)[..., 0]
        # A premium made by the holder, or missed and paid to both defenders, moves the margins by this much.
        premiums: Any = self.outcomes["premium"]
        stake = premium_points(self.view.rules.scoring, premiums) * np.where(self.holder_made, 1.0, -1.0)
        self.own_premium, self.others_premium = stake * self.holds, -stake / 2 * self.defends

    def cost_parts(self) -> CostParts:
        """The bonus for a bid depends on how many others make theirs, so it is split by Shapley's rule.

        The player's part is the mean of what the player's own result changes with the opponents' results as
        they were after each of the two choices. The opponents' part is the rest. Whatever was taken off a
        gain against strangers is taken off the parts by their size.
        """
        average, scoring = self.ranking.average, self.view.rules.scoring
        bonus_margin = partial(_bonus_margin, scoring)
        own, others = self.made[..., self.seat], self.made[..., self.others].sum(axis=-1)
        own_part = (bonus_margin(own[1], others) - bonus_margin(own[0], others)).mean(axis=0)
        over = (self.outcomes["tricks"] > self.outcomes["bids"])[..., self.seat].any(axis=0)
        played = CostParts(
            over=average(own_part * over),
            under=average(own_part * ~over),
            opponents_bids=self._gain(bonus_margin(own, others)) - average(own_part),
            premium=self._gain(self.own_premium + self.others_premium),
            tricks=scoring.trick * self._gain(margins_of(self.outcomes["tricks"], self.seat)),
        )
        shrinkage, sizes = sum(played) - self.better.margin.value + self.worse.margin.value, np.abs(played)
        return CostParts(*(played - shrinkage * sizes / (sizes.sum() or 1)).tolist())

    def own_bid_lesson(self, parts: CostParts) -> _Found:
        worse, better = self.worse, self.better
        wins_more = self._wins_trick(worse) - self._wins_trick(better)
        if worse.over - better.over >= worse.under - better.under:
            lesson = Lesson.UNWANTED_TRICK if wins_more > MOSTLY else Lesson.TOO_MANY_TRICKS
            return Lesson.FORCED_OVER if self._only_shows_more else lesson, (worse.over, better.over), NOBODY
        lesson = Lesson.MISSING_TRICK if wins_more < -MOSTLY else Lesson.TOO_FEW_TRICKS
        return Lesson.HELD_UNDER if self._only_shows_more else lesson, (worse.under, better.under), NOBODY

    def premium_lesson(self, parts: CostParts) -> _Found:
        if self._gain(self.own_premium) >= self._gain(self.others_premium):
            worse, better = (call_of(self.view, each.choice) for each in (self.worse, self.better))
            is_made_less = self.worse.made.high < self.better.made.low
            if worse == better or (worse < better and is_made_less):  # the fault is in the bid, not the call
                return self.own_bid_lesson(parts)
            lesson = Lesson.CALL_TOO_HIGH if worse > better else Lesson.CALL_TOO_LOW
            return lesson, (self.worse.made.value, self.better.made.value), NOBODY
        holder = self.view.auction.holder if self.view.stage is Stage.PLAY else NOBODY
        makes, misses = (self._rates(self.defends & made) for made in (self.holder_made, ~self.holder_made))
        if holder != NOBODY or makes[0] - makes[1] >= misses[1] - misses[0]:
            return Lesson.HOLDER_MAKES, makes, holder
        return Lesson.HOLDER_SPARED, misses, holder

    def opponents_lesson(self, _: CostParts) -> _Found:
        seat = min(self.others, key=lambda seat: self._gain(self.made[..., seat]))
        return Lesson.OPPONENT_MAKES, self._rates(self.made[..., seat]), seat

    def tricks_lesson(self, _: CostParts) -> _Found:
        return Lesson.FEWER_TRICKS, self._rates(self.outcomes["tricks"][..., self.seat]), NOBODY

    @property
    def _only_shows_more(self) -> bool:
        """Whether the worse choice is a higher call with the same cards."""
        worse, better = self.worse.choice, self.better.choice
        same_cards = self.view.stage is not Stage.BID or worse.laid == better.laid
        return same_cards and call_of(self.view, worse) > call_of(self.view, better)

    def _wins_trick(self, candidate: Candidate) -> float:
        """Return how often a card wins the trick that it is played to; 0 for a bid or a call."""
        if self.view.stage is not Stage.PLAY:
            return 0
        winning = winning_cards(self.ranking.outcomes(candidate.choice), self.view.trump)
        trick = len(self.view.play) // SEATS
        return self.ranking.average(winning[:, trick] == canonical_choice(self.view, candidate.choice))

    def _rates(self, values: NDArray[Any]) -> tuple[float, float]:
        return self.ranking.average(values[0]), self.ranking.average(values[1])

    def _gain(self, values: NDArray[Any]) -> float:
        worse, better = self._rates(values)
        return better - worse


def _bonus_margin(
    scoring: Scoring, own_made: NDArray[np.bool_], other_makers: NDArray[Any]
) -> NDArray[np.float64]:
    """Return the margin that the bonuses for exact bids give a player."""
    makers: Any = own_made + other_makers
    return exact_points(scoring, makers) * (own_made - other_makers / 2)
