"""Paired trials of the first lead: each deal is played once for each of the leader's nine cards.

A rule for leading is scored against the mean of all nine, which is the worth of a card picked blindly. The
sums are by rule, by whether the leader holds a trump, and by a group of bids.
"""

from functools import partial

import numpy as np

from analyzer.common.clustered_means import stacked
from analyzer.conditions.measures import suit_lengths
from analyzer.conditions.played_hands import Column
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import RANKS, SUIT_BITS, TEN, TRICKS
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.trials.choice_trials import LEADER, all_leads, with_leads
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import Sums, binned

LEAD_EXPERIMENTS = {PASS: "leads", DECLARE: "declare-defence", REVEAL: "reveal-defence"}  # by premium
SHARES = {PASS: 0.06, DECLARE: 0.2, REVEAL: 0.2}  # of the report's deals; only those that fit are played
GROUP_STARTS = (0, 1, 3, 5)  # the lowest bid of each group

TRUMP_RULES = ("high-trump", "low-trump")
SIDE_RULES = ("high-side", "middle-side", "low-side", "short-side", "long-side")
DEFENCE_RULES = ("laid-suit", "unlaid-suit")
RULES = (*TRUMP_RULES, *SIDE_RULES, *DEFENCE_RULES)
BOT_LEAD = len(RULES)  # the bot's own choice comes after the rules


def try_leads(premium: int, setup: ExperimentSetup) -> Sums:
    """Try the leads in deals without a premium, or in those where the leader defends against this one."""
    return setup.add_up(partial(_try_leads, premium, setup), setup.share(SHARES[premium]))


def bid_groups(deals: Batch) -> Column:
    """Group by the holder's bid, or by the leader's own in a deal without a premium."""
    seats = np.where(deals["premium"] == PASS, LEADER, deals["holder"])
    return np.digitize(deals["bids"][np.arange(len(deals)), seats], GROUP_STARTS) - 1


def rule_choices(deals: Batch, leads: Column) -> Column:
    """Return, by rule and deal, the place among `leads` of the card that the rule picks, or -1 for none."""
    rows, (suit, rank) = np.arange(len(deals))[:, None], np.divmod(leads, SUIT_BITS)
    is_trump = suit == deals["trump"][:, None]
    length = suit_lengths(deals["hands"][:, LEADER] ^ deals["laid"][:, LEADER])[rows, suit]
    shown = np.where(deals["premium"] == PASS, 0, deals["laid"][rows[:, 0], deals["holder"]])
    laid = suit_lengths(shown)[rows, suit]
    preferences = {
        "high-trump": rank,
        "low-trump": -rank,
        "high-side": rank,
        "middle-side": -np.abs(rank - TEN),
        "low-side": -rank,
        "short-side": rank - RANKS * length,
        "long-side": RANKS * length - rank,
        "laid-suit": RANKS * laid - rank,
        "unlaid-suit": -RANKS * laid - rank,
    }
    choices = []
    for rule in RULES:
        allowed = is_trump if rule in TRUMP_RULES else ~is_trump
        best = np.where(allowed, preferences[rule], -np.inf).argmax(axis=1)
        choices.append(np.where(allowed.any(axis=1), best, -1))
    return np.array(choices)


def _try_leads(premium: int, setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, _ = setup.deal(first, size)
    setup.lineup.bid(batch)
    deals = batch[(batch["premium"] == premium) & (batch["holder"] != LEADER)]
    leads, played = all_leads(deals), deals.copy()
    margins = np.column_stack([with_leads(setup.lineup, deals, cards).twice_margin for cards in leads.T])
    setup.lineup.play(played)
    choices = np.vstack([rule_choices(deals, leads), (leads == played["play"][:, :1]).argmax(axis=1)])
    gains = TRICKS * margins[np.arange(len(deals)), choices] - margins.sum(axis=1)
    holds_a_trump, group = (choices[0] >= 0, 2), (bid_groups(deals), len(GROUP_STARTS))
    by_rule = [
        binned(gain, holds_a_trump, group, where=choice >= 0, unit=2 * TRICKS)
        for gain, choice in zip(gains, choices, strict=True)
    ]
    if premium == PASS:
        return {"gain": stacked(by_rule)}
    holder = played_hands(played, played["holder"])
    return {"gain": stacked(by_rule), "over": binned(holder.tricks > holder.bid, group, where=~holder.made)}
