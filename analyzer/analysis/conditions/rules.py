"""A writer's own rule for laying or for the first lead, put to a paired trial.

Each hand is played twice in the same deal: with the best choice that meets the rule, and with the best that
does not, or that meets a second rule. "Best" is the judgement of `learned`, made before the deal is played
and from the seat's own cards, so neither side gains from luck or hindsight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.conditions.condition import EVERY_HAND, Condition, meets, negated, stage_of
from analyzer.analysis.conditions.parsing import parse_condition
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import Stage
from analyzer.analysis.conditions.wording import condition_text
from analyzer.analysis.hands import choice_trials
from analyzer.analysis.hands.choice_trials import LEADER, best_of
from analyzer.analysis.hands.measures import bids_of
from analyzer.analysis.hands.played import Column, PlayedHands, played_hands
from analyzer.bots.lineup import Lineup
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.engine.policies.weights import load_weights
from analyzer.game.batch import Batch

LARGEST_CHUNK = 2048  # deals to try at once: each has 220 lays, and each lay several arrays

NOT_A_CHOICE = Phrase(
    "a rule is about the bid cards or the first lead, such as `kept: a void`, `laid: ♣♦♦`, `bid 3` or "
    "`leads a trump`. This was understood as: {rule}",
    "ルールには、伏せ方か最初のリードについて書いてください（例: `残した9枚でボイドあり`、`♣♦♦`、`ビッド3`、"
    "`切り札をリード`）。読み取った内容: {rule}",
)
NONE_MEETS = Phrase(
    "no {choice} can meet the rule. It was understood as: {rule}",
    "このルールを満たす{choice}はありえません。読み取った内容: {rule}",
)
ALL_MEET = Phrase(
    "every {choice} meets the rule, so there is nothing to compare it with. It was understood as: {rule}",
    "どの{choice}もこのルールを満たすので、比べる相手がありません。読み取った内容: {rule}",
)
UNLIKE = Phrase(
    "the two rules must differ, and must both be about the bid cards or both about the first lead",
    "2つのルールは、内容の異なるものを、どちらも伏せ方についてか、どちらも最初のリードについて書いてください",
)
CHOICE_NAMES = {Stage.LAID: Phrase("lay", "伏せ方"), Stage.LED: Phrase("lead", "リード")}


class Rule(NamedTuple):
    tried: Condition
    versus: Condition | None = None  # None is every choice that does not meet `tried`

    @property
    def stage(self) -> Stage:
        """`Stage.LAID` for a rule about the bid cards, and `Stage.LED` for one about the first lead."""
        return stage_of(self.tried)

    @property
    def other(self) -> Condition:
        return negated(self.tried) if self.versus is None else self.versus


class RuleTrial(NamedTuple):
    """The hands that had a choice on both sides of the rule, played each way."""

    tried: PlayedHands
    other: PlayedHands
    own_laid: Column  # what the bot lays when it is left to itself
    matched: int  # hands with a choice that meets the condition
    able: int  # those of them with such a choice that also meets the rule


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
        raise BadInput(UNLIKE())
    return Rule(tried, other)


def try_rule(
    rule: Rule, lineup: Lineup, dealt: Batch, seats: Column, condition: Condition = EVERY_HAND
) -> RuleTrial:
    """Try the rule for one seat of each deal. A rule about the lead is always tried for seat 1.

    `dealt` has not been bid, and is not changed. Both choices must also meet `condition`, so "bid 3"
    compares two ways of bidding 3.
    """
    is_lead = rule.stage is Stage.LED
    seats = np.full(len(dealt), LEADER) if is_lead else seats
    wanted = meets(condition, played_hands(dealt, seats), Stage.DEALT)
    batch, seats = dealt[wanted], seats[wanted]
    lineup.bid(batch)
    own = played_hands(batch, seats)
    by_choice = PlayedHands(*(field[:, None] for field in own))
    if is_lead:
        choices = choice_trials.all_leads(batch)
        by_choice = by_choice._replace(led=1 << choices)
    else:
        choices = choice_trials.all_lays(own.dealt)
        by_choice = by_choice._replace(laid=choices, bid=bids_of(choices))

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

    matched, able = (int(each.any(axis=1).sum()) for each in (fitting, sides[0]))
    return RuleTrial(played(sides[0]), played(sides[1]), own_laid, matched, able)


def _choice(text: str, scope: str | None) -> Condition:
    condition = parse_condition(text, scope)
    if stage_of(condition) not in CHOICE_NAMES:
        raise BadInput(NOT_A_CHOICE(rule=condition_text(condition)))
    if not is_possible(condition):
        raise BadInput(NONE_MEETS(choice=CHOICE_NAMES[stage_of(condition)](), rule=condition_text(condition)))
    return condition
