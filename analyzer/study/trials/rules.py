"""A writer's own rule for laying or for playing a card, put to a paired trial.

Each hand is played twice in the same deal: with the best choice that meets the rule, and with the best that
does not, or that meets a second rule. "Best" is the judgement of `learned`, made at the time and from
what the seat can see, so neither side gains from luck or hindsight.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted
from analyzer.conditions.condition import (
    EVERY_HAND,
    AllOf,
    Condition,
    Part,
    joined,
    meets,
    negated,
    part_of,
    scopes_of,
    stage_of,
)
from analyzer.conditions.measures import bids_of
from analyzer.conditions.moments import TRICK
from analyzer.conditions.parsing import parse_condition
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import KnownWhen, Term
from analyzer.conditions.wording import condition_text
from analyzer.engine.hopeless import hopeless_hands
from analyzer.engine.policies.weights import load_weights
from analyzer.game.batch import Batch
from analyzer.game.seats import SEATS
from analyzer.study.trials import choice_trials
from analyzer.study.trials.choice_trials import LEADER, best_of
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.turns import hands_at, leaders

LARGEST_CHUNK = 2048  # deals to try at once: each has 220 lays, and each lay several arrays

NOT_A_CHOICE = Phrase(
    "a rule is about the bid cards or a card to play, such as `kept: a void`, `laid: ♣♦♦`, `bid 3`, "
    "`leads a trump` or `plays a winner`. This was understood as: {rule}"
)
NONE_MEETS = Phrase("no {choice} can meet the rule. It was understood as: {rule}")
ALL_MEET = Phrase(
    "every {choice} meets the rule, so there is nothing to compare it with. It was understood as: {rule}"
)
TRICK_NEEDS_CARD = Phrase("--trick needs a --rule about a card, such as `leads a trump` or `plays a winner`")
OTHER_TRICK = Phrase("the words rule out trick {trick}. A rule is tried at one trick, which --trick chooses")
LAY, LEAD, CARD = Phrase("lay"), Phrase("lead"), Phrase("card", context="a choice in the play")


class TriedRule(NamedTuple):
    tried: Condition
    versus: Condition | None = None  # None is every choice that does not meet `tried`
    trick: int = 1  # for a rule about a card

    @property
    def stage(self) -> KnownWhen:
        """`LAID` for a rule about the bid cards, and `LED` for one about a card."""
        return stage_of(self.tried)

    @property
    def is_lead(self) -> bool:
        sides = (self.tried, self.other)
        return self.stage is KnownWhen.LED and any("played" not in scopes_of(side) for side in sides)

    @property
    def choice(self) -> Phrase:
        return LAY if self.stage is KnownWhen.LAID else LEAD if self.is_lead else CARD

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


def parse_tried_rule(text: str, versus: str | None = None, scope: str | None = None) -> TriedRule:
    """Read a rule, and the rule to compare it with if there is one.

    Raises BadInput unless both are about the same choice, and could be met.
    """
    with error_location("--rule"):
        tried = _choice(text, scope)
        if versus is None and not is_possible(negated(tried)):
            raise BadInput(ALL_MEET(choice=TriedRule(tried).choice(), rule=condition_text(tried)))
    if versus is None:
        return TriedRule(tried)
    with error_location("--versus"):
        other = _choice(versus, scope)
    if other == tried or stage_of(other) is not stage_of(tried):
        raise BadInput(
            _("the two rules must differ, and must both be about the bid cards or both about a card")
        )
    return TriedRule(tried, other)


def at_trick(rule: TriedRule, trick: int | None, conditions: Sequence[Condition] = ()) -> TriedRule:
    """Return the rule for this trick. By default that is the one trick that the words allow, or the first."""
    if rule.stage is KnownWhen.LAID:
        if trick is not None:
            raise BadInput(TRICK_NEEDS_CARD())
        return rule
    if trick is not None and trick not in TRICK.values:
        raise BadInput(_("--trick must be from 1 to 9, not {value}", value=quoted(trick)))
    words = [rule.tried, *conditions]
    allowed = [
        each for each in TRICK.values if is_possible(joined(AllOf, [*words, part_of(Term(TRICK), [each])]))
    ]
    trick = trick or (allowed[0] if len(allowed) == 1 else 1)
    if allowed and trick not in allowed:
        raise BadInput(OTHER_TRICK(trick=trick))
    members = rule.tried.members if isinstance(rule.tried, AllOf) else (rule.tried,)
    tried = [each for each in members if not (isinstance(each, Part) and each.term == Term(TRICK))]
    return rule._replace(tried=joined(AllOf, tried), trick=trick)


def try_rule(
    rule: TriedRule, lineup: Lineup, dealt: Batch, seats: Column, condition: Condition = EVERY_HAND
) -> RuleTrial:
    """Try the rule for one seat of each deal. A rule about a lead is tried for the seat that has it.

    `dealt` has not been bid, and is not changed. Both choices must also meet `condition`, so "bid 3"
    compares two ways of bidding 3.
    """
    is_card, is_first_lead = rule.stage is KnownWhen.LED, rule.is_lead and rule.trick == 1
    seats = np.full(len(dealt), LEADER) if is_first_lead else seats
    possible_seats = np.arange(SEATS)[:, None] if rule.is_lead and not is_first_lead else seats[None]
    wanted = meets(condition, played_hands(dealt, possible_seats), KnownWhen.DEALT).any(axis=0)
    batch, seats = dealt[wanted], seats[wanted]
    lineup.bid(batch)
    if is_card:
        if not is_first_lead:
            lineup.play(batch)
            seats = leaders(batch, rule.trick) if rule.is_lead else seats
        else:  # any card of the leader's will do
            batch["play"][:, 0] = choice_trials.all_leads(batch)[:, 0]
        own = hands_at(batch, seats, rule.trick)
        choices = choice_trials.all_cards(own)
        by_choice = own.indexed(np.s_[:, None]).playing(1 << choices)
    else:
        own = played_hands(batch, seats)
        choices, by_choice = choice_trials.all_lays(own.dealt), own.indexed(np.s_[:, None])
        hopeless = hopeless_hands(by_choice.dealt, choices, by_choice.trump)
        by_choice = by_choice._replace(laid=choices, bid=bids_of(choices), hopeless=hopeless)

    def allowed(by: Condition) -> NDArray[np.bool_]:
        return np.broadcast_to(meets(by, by_choice), choices.shape)

    fitting = allowed(condition)
    sides = [fitting & allowed(rule.tried), fitting & allowed(rule.other)]
    counted = sides[0].any(axis=1) & sides[1].any(axis=1)
    batch, choices, own = batch[counted], choices[counted], own.indexed(counted)

    weights = lineup.learned_weights or load_weights(None)
    if is_card:
        estimates = choice_trials.card_estimates(weights, batch, own, choices)
    else:
        estimates = choice_trials.lay_estimates(weights, batch, own.seat, choices)
        if lineup.learned_weights:  # its own lay is its best, and may rest on a proof that no estimate shows
            estimates[choices == own.laid[:, None]] = np.inf
        unbid = dealt[wanted][counted]
        unbid["laid"] = batch["laid"]
        batch = unbid

    def played(side: NDArray[np.bool_]) -> PlayedHands:
        best = best_of(choices, estimates, side[counted])
        if is_card:
            return choice_trials.with_cards(lineup, batch, own, best)
        return choice_trials.with_lays(lineup, batch, own.seat, best)

    matched, could_follow = (int(each.any(axis=1).sum()) for each in (fitting, sides[0]))
    return RuleTrial(played(sides[0]), played(sides[1]), own.hopeless, matched, could_follow)


def _choice(text: str, scope: str | None) -> Condition:
    condition = parse_condition(text, scope)
    if stage_of(condition) not in (KnownWhen.LAID, KnownWhen.LED):
        raise BadInput(NOT_A_CHOICE(rule=condition_text(condition)))
    if not is_possible(condition):
        raise BadInput(NONE_MEETS(choice=TriedRule(condition).choice(), rule=condition_text(condition)))
    return condition
