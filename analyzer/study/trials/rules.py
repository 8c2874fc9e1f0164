"""A writer's own rule for laying or for the first lead, put to a paired trial.

Each hand is played twice in the same deal: with the best choice that meets the rule, and with the best that
does not, or that meets a second rule. "Best" is the judgement of `learned`, made before the deal is played
and from the seat's own cards, so neither side gains from luck or hindsight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase, _
from analyzer.conditions.condition import EVERY_HAND, Condition, meets, negated, stage_of
from analyzer.conditions.measures import bids_of
from analyzer.conditions.parsing import parse_condition
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import KnownWhen
from analyzer.conditions.wording import condition_text
from analyzer.engine.hopeless import hopeless_hands
from analyzer.engine.policies.weights import load_weights
from analyzer.game.batch import Batch
from analyzer.study.trials import choice_trials
from analyzer.study.trials.choice_trials import LEADER, best_of
from analyzer.study.trials.hands import played_hands

LARGEST_CHUNK = 2048  # deals to try at once: each has 220 lays, and each lay several arrays

NOT_A_CHOICE = Phrase(
    "a rule is about the bid cards or the first lead, such as `kept: a void`, `laid: "
    "♣♦♦`, `bid 3` or `leads a trump`. This was understood as: {rule}"
)
NONE_MEETS = Phrase("no {choice} can meet the rule. It was understood as: {rule}")
ALL_MEET = Phrase(
    "every {choice} meets the rule, so there is nothing to compare it with. It was understood as: {rule}"
)
CHOICE_NAMES = {KnownWhen.LAID: Phrase("lay"), KnownWhen.LED: Phrase("lead")}


class Rule(NamedTuple):
    tried: Condition
    versus: Condition | None = None  # None is every choice that does not meet `tried`

    @property
    def stage(self) -> KnownWhen:
        """`LAID` for a rule about the bid cards, and `LED` for one about the first lead."""
        return stage_of(self.tried)

    @property
    def other(self) -> Condition:
        return negated(self.tried) if self.versus is None else self.versus


class RuleTrial(NamedTuple):
    """The hands that had a choice on both sides of the rule, played each way."""

    tried: PlayedHands
    other: PlayedHands
    hopeless: NDArray[np.bool_]  # with the cards that the bot lays when it is left to itself
    matched: int  # hands with a choice that meets the condition
    could_follow: int  # those of them with such a choice that also meets the rule


def parse_rule(text: str, versus: str | None = None, scope: str | None = None) -> Rule:
    """Read a rule, and the rule to compare it with if there is one.

    Raises BadInput unless both are about the same choice, and could be met.
    """
    with error_location("--rule"):
        tried = _choice(text, scope)
        if versus is None and not is_possible(negated(tried)):
            raise BadInput(ALL_MEET(choice=CHOICE_NAMES[stage_of(tried)](), rule=condition_text(tried)))
    if versus is None:
        return Rule(tried)
    with error_location("--versus"):
        other = _choice(versus, scope)
    if other == tried or stage_of(other) is not stage_of(tried):
        raise BadInput(
            _("the two rules must differ, and must both be about the bid cards or both about the first lead")
        )
    return Rule(tried, other)


def try_rule(
    rule: Rule, lineup: Lineup, dealt: Batch, seats: Column, condition: Condition = EVERY_HAND
) -> RuleTrial:
    """Try the rule for one seat of each deal. A rule about the lead is always tried for seat 1.

    `dealt` has not been bid, and is not changed. Both choices must also meet `condition`, so "bid 3"
    compares two ways of bidding 3.
    """
    is_lead = rule.stage is KnownWhen.LED
    seats = np.full(len(dealt), LEADER) if is_lead else seats
    wanted = meets(condition, played_hands(dealt, seats), KnownWhen.DEALT)
    batch, seats = dealt[wanted], seats[wanted]
    lineup.bid(batch)
    own = played_hands(batch, seats)
    by_choice = PlayedHands(*(field[:, None] for field in own))
    if is_lead:
        choices = choice_trials.all_leads(batch)
        by_choice = by_choice._replace(led=1 << choices)
    else:
        choices = choice_trials.all_lays(own.dealt)
        hopeless = hopeless_hands(by_choice.dealt, choices, by_choice.trump)
        by_choice = by_choice._replace(laid=choices, bid=bids_of(choices), hopeless=hopeless)

    def allowed(by: Condition) -> NDArray[np.bool_]:
        return np.broadcast_to(meets(by, by_choice), choices.shape)

    fitting = allowed(condition)
    sides = [fitting & allowed(rule.tried), fitting & allowed(rule.other)]
    counted = sides[0].any(axis=1) & sides[1].any(axis=1)
    batch, seats, choices, own_laid = batch[counted], seats[counted], choices[counted], own.laid[counted]

    weights = lineup.learned_weights or load_weights(None)
    if is_lead:
        estimates = choice_trials.lead_estimates(weights, batch, choices)
    else:
        estimates = choice_trials.lay_estimates(weights, batch, seats, choices)
        if lineup.learned_weights:  # its own lay is its best, and may rest on a proof that no estimate shows
            estimates[choices == own_laid[:, None]] = np.inf
        unbid = dealt[wanted][counted]
        unbid["laid"] = batch["laid"]
        batch = unbid

    def played(side: NDArray[np.bool_]) -> PlayedHands:
        best = best_of(choices, estimates, side[counted])
        return (
            choice_trials.with_leads(lineup, batch, best)
            if is_lead
            else choice_trials.with_lays(lineup, batch, seats, best)
        )

    matched, could_follow = (int(each.any(axis=1).sum()) for each in (fitting, sides[0]))
    return RuleTrial(played(sides[0]), played(sides[1]), own.hopeless[counted], matched, could_follow)


def _choice(text: str, scope: str | None) -> Condition:
    condition = parse_condition(text, scope)
    if stage_of(condition) not in CHOICE_NAMES:
        raise BadInput(NOT_A_CHOICE(rule=condition_text(condition)))
    if not is_possible(condition):
        raise BadInput(NONE_MEETS(choice=CHOICE_NAMES[stage_of(condition)](), rule=condition_text(condition)))
    return condition
