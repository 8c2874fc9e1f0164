"""The crib sheet: two counts that a player can do at the table.

Trick points, three to a trick, say what the nine cards kept should bid. Safety is one point for each trump,
ace, six and side void. The player lays the safest three cards whose bid fits, and declares if safety is high.
"""

from typing import NamedTuple

import numpy as np

from analyzer.conditions.measures import card_count, rank_cards, side_cards, trump_cards, trump_length, voids
from analyzer.conditions.played_hands import Column
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import ACE, KING, NO_TRUMP, SEVEN, SIX
from analyzer.study.report.experiments.lays import HIGH, LOW, MIDDLE, bids_of
from analyzer.study.report.experiments.shapes import ACES_AND_SIXES, is_safe_zero
from analyzer.study.trials.choice_trials import all_lays

POINTS_A_TRICK = 3
SAFETIES = 20  # no hand reaches this, so as a limit it means "never"
# The kinds of card that have trick points, with the points from which the fit starts.
FIRST_GUESS = {
    "high-trump": 4,
    "low-trump": 2,
    "side-ace": 2,
    "side-king": 1,
    "no-trump-ace": 4,
    "no-trump-king": 2,
    "six-or-seven": -1,
}


class Crib(NamedTuple):
    trick_points: Column  # in the order of FIRST_GUESS
    declare_from: Column  # the least safety for a declare: with a trump, and at no trump


class Lays(NamedTuple):
    """What the sheet looks at, for every lay of each hand."""

    laid: Column
    bid: Column
    kinds: Column  # how many cards of each kind are kept, along the last axis
    safety: Column
    is_safe_zero: Column


class CribChoice(NamedTuple):
    laid: Column
    call: Column
    safety: Column
    trick_points: Column


def lays_of(hands: Column, trumps: Column) -> Lays:
    laid, trump = all_lays(hands), trumps[:, None]
    kept, bid, sides = hands[:, None] ^ laid, bids_of(laid), side_cards(trump)
    kinds = [
        trump_cards(trump) & rank_cards(*HIGH),
        trump_cards(trump) & rank_cards(*LOW, *MIDDLE),
        *(np.where(trump != NO_TRUMP, sides, 0) & rank_cards(rank) for rank in (ACE, KING)),
        *(np.where(trump == NO_TRUMP, sides, 0) & rank_cards(rank) for rank in (ACE, KING)),
        sides & rank_cards(SIX, SEVEN),
    ]
    counts = np.stack([card_count(kept, kind).astype(np.int8) for kind in kinds], axis=-1)
    safety = trump_length(kept, trump) + card_count(kept, ACES_AND_SIXES) + voids(kept, trump)
    return Lays(laid, bid, counts, safety, is_safe_zero(kept, trump, bid))


def best_places(lays: Lays, trick_points: Column) -> Column:
    """Return the place of the lay that the sheet picks for each hand.

    A safe zero comes first. Otherwise it is the safest of the lays whose count rounds to their bid, or of
    those that come nearest. Of equally safe lays, one whose count is exact is preferred.
    """
    miss = np.abs(lays.kinds @ trick_points.astype(np.int8) - POINTS_A_TRICK * lays.bid)
    order = (np.maximum(miss, POINTS_A_TRICK // 2) * SAFETIES - lays.safety) * 2 + np.sign(miss)
    return np.where(lays.is_safe_zero, -lays.safety - SAFETIES, order).argmin(axis=1)


def follow_crib(crib: Crib, hands: Column, trumps: Column) -> CribChoice:
    lays = lays_of(hands, trumps)
    best = np.arange(len(hands)), best_places(lays, crib.trick_points)
    declares = lays.safety[best] >= crib.declare_from[(trumps == NO_TRUMP).astype(int)]
    call = np.select([lays.is_safe_zero[best], declares], [REVEAL, DECLARE], PASS)
    return CribChoice(lays.laid[best], call, lays.safety[best], lays.kinds[best] @ crib.trick_points)


def fit_trick_points(lays: Lays, margins: Column) -> Column:
    """Find the trick points whose lays have the highest total of `margins`, by hill climbing."""

    def total(points: Column) -> float:
        return margins[np.arange(len(margins)), best_places(lays, points)].sum()

    points, steps = np.array(list(FIRST_GUESS.values())), np.eye(len(FIRST_GUESS), dtype=np.int64)
    while True:
        best = max([points, *(points + steps), *(points - steps)], key=total)
        if best is points:
            return points
        points = best
