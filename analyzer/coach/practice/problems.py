"""Finds problems whose answer is clear but not obvious, and the mistakes in a player's own deals.

Positions come from deals that the default bot plays. One is not obvious if `heuristic`, which plays by rules
of thumb, makes a mistake in it. It is clear if every choice but the right one is marked down, and
stronger opponents would not change the answer. Both are judged by the ranking that grades the player.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.bots.trump_mix import with_trump_mix
from analyzer.coach.play.moves import check_move
from analyzer.coach.review.deal_reviews import DECISION_KINDS
from analyzer.coach.review.habits import Habit
from analyzer.coach.review.mistakes import habit_in
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.common.chunks import Progress
from analyzer.common.errors import Failure
from analyzer.common.language import _
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import RngKey, draw, pick
from analyzer.game.auction import PASS
from analyzer.game.batch import record_of
from analyzer.game.cards import bid_of
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import Moment, moments_of
from analyzer.game.record import Record, Stage
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import NOBODY, SEATS
from analyzer.ranking.answers import strength_changes
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid, Choice, canonical_choice, has_no_choice, plannable_calls
from analyzer.ranking.grading import FAULTS, Grade, Verdict, fault_size, grade_of, review_choice, review_deal
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import compare

OBVIOUS_BOT = "heuristic"
BATCH_SIZE = 32  # deals
MOST_DEALS = 20_000  # searched for one problem before giving up
LEAST_CHANCE = 0.4  # of making the bid after the right answer; below this the lesson would be how to spoil
SCREENING_SAMPLES = 150
HABIT_KINDS = dict.fromkeys((Habit.OVERBIDDING, Habit.UNDERBIDDING, Habit.BID_CARDS), "bid")
HABIT_KINDS |= dict.fromkeys((Habit.BOLD_CALLS, Habit.TIMID_CALLS), "call")
SERIOUS = (Grade.MISTAKE, Grade.BLUNDER)


def find_problem(
    kind: str,
    seed: int,
    number: int,
    ranker: Ranker,
    rules: Rules = CLASSIC_RULES,
    progress: Progress | None = None,
) -> Record:
    """Return problem `number` of a seed, as the view of a seat that is to choose.

    `kind` is "bid", "call" or "card", or a `Habit`, whose mistake is then the tempting one. `progress` is
    called before each position that is tried, and may raise to stop the search.
    """
    habit = kind if isinstance(kind, Habit) else None
    stage = next(stage for stage, name in DECISION_KINDS.items() if name == decision_kind(kind))
    key, obvious = draw(seed, number), make_bot(OBVIOUS_BOT)
    screen = replace(ranker, samples=min(SCREENING_SAMPLES, ranker.sample_count), jobs=1)
    # Half the problems on calls have a pass as their answer, or the question would give the answer away.
    wants_pass = habit is Habit.BOLD_CALLS if habit else pick(draw(key, 1), 2) == 0
    for tried, (view, usual) in enumerate(_positions(stage, key, rules)):
        if stage is Stage.CALL and (usual == PASS) != wants_pass:
            continue
        tempting = obvious.choose(view, key)
        if not _may_show(habit, view, usual, tempting):
            continue
        if progress:
            progress(min(tried, MOST_DEALS), MOST_DEALS)
        if _is_promising(screen, view, tempting, habit) and _is_problem(ranker, view, tempting, habit):
            return view
    raise Failure(_("no problem with a clear answer was found: raise --samples"))


def decision_kind(kind: str) -> str:
    """Return "bid", "call" or "card" for one of those, or for a `Habit`."""
    return HABIT_KINDS.get(kind, "card") if isinstance(kind, Habit) else kind


def grade_answer(view: Record, move: int, ranker: Ranker) -> Verdict:
    """Grade the player's answer, with its cost and reasons. Raises `IllegalMove` if the rules forbid it."""
    check_move(view, move)
    return review_choice(ranker, view, move)


def is_right(verdict: Verdict) -> bool:
    """An answer is right if a review would not mark it down."""
    return verdict.grade not in FAULTS


def mistakes_in(deals: Sequence[SeatDeal], ranker: Ranker, progress: Progress | None = None) -> list[Verdict]:
    """Review the deals, and return the mistakes and blunders that are worth drilling."""
    mistakes: list[Verdict] = []
    for done, deal in enumerate(deals):
        if progress:
            progress(done, len(deals))
        mistakes += filter(is_worth_drilling, review_deal(ranker, deal.view, deal.seat, deal.score))
    return mistakes


def is_worth_drilling(verdict: Verdict) -> bool:
    """A drill is a position alone, so it cannot turn on the match score or on a forgotten card."""
    is_whole = verdict.for_margin is None and not any(map(is_forgotten, verdict.view.play))
    return is_whole and verdict.grade in SERIOUS


def _positions(stage: Stage, key: RngKey, rules: Rules) -> Iterator[Moment]:
    """Yield one decision from each deal, as its seat saw it, with the choice that the default bot made."""
    lineup, rules = make_lineup(DEFAULT_BOT), _with_trump_mix(rules)
    for first in range(0, MOST_DEALS, BATCH_SIZE):
        batch = deal_batch(key, first, BATCH_SIZE, rules=rules)
        lineup.run(batch)
        for row in batch:
            rng_key = int(row["rng_key"])
            seat = pick(draw(rng_key, 0), SEATS)
            moments = [each for each in moments_of(record_of(row), seat) if each.before.stage is stage]
            before, choice = moments[pick(draw(rng_key, 1), len(moments))]
            if not has_no_choice(view := before.seen_by(seat)):
                yield Moment(view, choice)


@lru_cache(maxsize=4)
def _with_trump_mix(rules: Rules) -> Rules:
    return with_trump_mix(rules, make_lineup(DEFAULT_BOT))


def _are_alike(view: Record, first: int, second: int) -> bool:
    if view.stage is Stage.BID:
        return bid_of(first) == bid_of(second)
    return canonical_choice(view, first) == canonical_choice(view, second)


def _may_show(habit: Habit | None, view: Record, usual: int, tempting: int) -> bool:
    """Return whether the two bots' choices suggest a mistake to make here, of the habit if one is given."""
    if not habit:
        return not _are_alike(view, usual, tempting)
    if view.stage is Stage.BID:
        wanted = {Habit.OVERBIDDING: 1, Habit.UNDERBIDDING: -1}.get(habit, 0)
        return tempting != usual and max(-1, min(bid_of(tempting) - bid_of(usual), 1)) == wanted
    if habit is Habit.DEFENCE:
        return view.auction.holder not in (NOBODY, view.turn)
    if habit in (Habit.LEADS, Habit.KEPT_DANGERS, Habit.WASTED_WINNERS):
        return (habit is Habit.LEADS) != bool(view.on_table) and not _are_alike(view, usual, tempting)
    return view.stage is Stage.CALL or not _are_alike(view, usual, tempting)


def _is_promising(screen: Ranker, view: Record, tempting: int, habit: Habit | None) -> bool:
    """Take a quick look, which saves a full ranking of most positions."""
    ranking, trap = _ranked_with(screen, view, tempting)
    least = min(fault_size(each, view.rules.scoring) for each in _rivals(ranking)[1:2] or [trap])
    return least >= FAULTS[Grade.MISTAKE] and _is_instructive(ranking, trap, habit, is_rough=True)


def _is_problem(ranker: Ranker, view: Record, tempting: int, habit: Habit | None) -> bool:
    ranking, trap = _ranked_with(ranker, view, tempting)
    is_clear = all(grade_of(each, view.rules.scoring) in FAULTS for each in _rivals(ranking)[1:])
    return is_clear and _is_instructive(ranking, trap, habit) and not any(strength_changes(ranker, ranking))


def _is_instructive(ranking: Ranking, trap: Candidate, habit: Habit | None, is_rough: bool = False) -> bool:
    """Return whether the trap is a mistake. For a habit, it or the runner-up must be one of that kind."""
    view, best, scoring = ranking.view, ranking.best, ranking.view.rules.scoring
    if best.made.value < LEAST_CHANCE and habit not in (Habit.DEFENCE, Habit.SPOILING):
        return False
    return any(
        (
            fault_size(each, scoring) >= FAULTS[Grade.MISTAKE]
            if is_rough
            else grade_of(each, scoring) in SERIOUS
        )
        and (not habit or habit_in(view, compare(ranking, each.choice, best.choice)) is habit)
        for each in ([trap, *_rivals(ranking)[1:2]] if habit else [trap])
    )


def _ranked_with(ranker: Ranker, view: Record, move: int) -> tuple[Ranking, Candidate]:
    """Return the ranking and the move's place in it. Bid cards go with the call that suits them best."""
    own: list[Choice] = [move]
    if view.stage is Stage.BID:
        own = [Bid(move, call) for call in plannable_calls(view.turn, view.rules.premiums)]
    ranking = ranker.rank(view, own=own)
    return ranking, min(map(ranking.candidate, own), key=lambda each: each.cost.value)


def _rivals(ranking: Ranking) -> list[Candidate]:
    """Return each different call or card, or the best way to bid each number of tricks, best first."""
    if ranking.view.stage is Stage.BID:
        return sorted(ranking.by_bid, key=lambda each: each.cost.value)
    return ranking.distinct_candidates
