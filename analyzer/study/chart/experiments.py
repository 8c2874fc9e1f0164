"""The experiment behind each kind of question, on one chunk of deals.

Only the deals whose cards may meet the condition are bid, and only those that may count are played.
"""

from typing import NamedTuple

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.conditions.condition import Truths, meets
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.conditions.quantities import KnownWhen
from analyzer.game.auction import ANY_CALL, PASS
from analyzer.game.batch import Batch, force_calls
from analyzer.game.seats import SEATS
from analyzer.study.chart.measures import Measure, TrialDesign
from analyzer.study.chart.question import ChartQuestion
from analyzer.study.trials.call_trials import call_trials, rotating_seats
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.rules import TriedRule, try_rule


class Findings(NamedTuple):
    """What one chunk showed. The arrays are by seat looked at and by deal, for the deals that were played."""

    hands: PlayedHands
    counted: Truths
    values: Column
    hopeless: Truths  # with the bid cards that the bot itself lays
    matched: int  # hands that met the condition, whether or not the measure counts them
    could_follow: int = 0  # in the trial of a rule, those of them that could meet the rule


def run_trial(question: ChartQuestion, lineup: Lineup, dealt: Batch, first: int) -> Findings:
    """Run the question's experiment on deals that start at number `first`. `dealt` is not changed."""
    condition, _, measure, rule, _ = question
    rotating = rotating_seats(first, len(dealt))[None]
    if rule:
        return _try_rule(question, rule, lineup, dealt, rotating[0])
    seats = rotating if measure.seats == 1 else (rotating + np.arange(SEATS)[:, None]) % SEATS
    wanted = meets(condition, played_hands(dealt, seats), KnownWhen.DEALT).any(axis=0)
    dealt, seats = dealt[wanted], seats[:, wanted]

    batch = _bid(measure, lineup, dealt, seats[0])
    hands = played_hands(batch, seats)
    matching, eligible = meets(condition, hands, KnownWhen.CALLED), _is_eligible(measure, hands)
    is_late = any(term.stage > KnownWhen.CALLED for term in question.terms)
    wanted = (matching if is_late else matching & eligible).any(axis=0)
    batch, seats, matched = batch[wanted], seats[:, wanted], int(matching.sum())

    if measure.is_paired:
        dealt = dealt[wanted]
        dealt["laid"] = batch["laid"]
        intent = measure.call if measure.design is TrialDesign.GAIN else ANY_CALL
        trials = call_trials(lineup, dealt, seats[0], (intent, measure.baseline))
        hands = played_hands(batch, seats)
        values = (measure.value(trials[intent]) - measure.value(trials[measure.baseline]))[None]
    else:
        if measure.needs_play or is_late:
            lineup.play(batch)
        hands = played_hands(batch, seats)
        values = measure.value(hands)
    matching = meets(condition, hands) if is_late else matching[:, wanted]
    matched = int(matching.sum()) if is_late else matched
    return Findings(hands, matching & eligible[:, wanted], values, hands.hopeless, matched)


def _bid(measure: Measure, lineup: Lineup, dealt: Batch, seats: Column) -> Batch:
    batch = dealt.copy()
    if measure.design is TrialDesign.FORCED and measure.call == PASS:
        batch["premiums"] = False  # which is how a record says that nobody could call
    elif measure.design is TrialDesign.FORCED:
        force_calls(batch, seats, measure.call)
    elif measure.design is TrialDesign.GAIN:
        batch["intent"][np.arange(len(batch)), seats] = measure.call
    lineup.bid(batch)
    return batch


def _is_eligible(measure: Measure, hands: PlayedHands) -> Truths:
    """Return whether the measure counts each hand, which is known once the auction is over."""
    match measure.design:
        case TrialDesign.HOLDING:
            return hands.premium == measure.call
        case TrialDesign.DEFENDING:
            return hands.against != PASS
        case TrialDesign.CHOSEN_GAIN:
            return hands.call == measure.call
    return np.ones(hands.seat.shape, bool)


def _try_rule(
    question: ChartQuestion, rule: TriedRule, lineup: Lineup, dealt: Batch, seats: Column
) -> Findings:
    measure = question.measure
    tried, other, hopeless, matched, could_follow = try_rule(rule, lineup, dealt, seats, question.condition)
    values = measure.value(tried).astype(np.int64) - measure.value(other)
    counted = tried.against != PASS if measure.design is TrialDesign.DEFENDING else np.ones(len(values), bool)
    hands = tried.indexed(None)
    return Findings(hands, counted[None], values[None], hopeless[None], matched, could_follow)
