"""The crib sheet: two sums that a player can do in the head, and how they are fitted to played hands.

Each card kept, and each void, counts some trick points and some risk points, by whether its suit is trump, a
side suit or a suit at no trump. The player lays so that the trick points match the bid with the least risk.
"""

from typing import NamedTuple

import numpy as np

from analyzer.features.report.experiments.lays import Column, all_lays, bids_of
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HOLDINGS, NO_TRUMP, RANKS, SUITS, holding

TRUMP_SUIT, SIDE_SUIT, PLAIN_SUIT = range(3)
KINDS, VOID = 3, RANKS  # a suit's terms are its ranks, and then being void
SUIT_TERMS = RANKS + 1
TERMS = KINDS * SUIT_TERMS
POINTS_A_TRICK = 4
LEEWAY = 1  # trick points by which the count may miss the bid
RISK_STEP = 0.04  # a risk point is about this much of the chance of making a declare
OUTWEIGHS = 100  # any difference of risk, or of trick points

_HOLDINGS = np.arange(HOLDINGS)[:, None]
# By kind of suit and holding, as one axis, and by term.
_TERMS: Column = np.kron(
    np.eye(KINDS), np.hstack([_HOLDINGS >> np.arange(RANKS) & 1, _HOLDINGS == 0])
).astype(int)


class Crib(NamedTuple):
    tricks: Column  # by kind of suit and term, as `risks` is
    risks: Column
    zero_risk: Column  # one number, added for a bid of 0


class Lays(NamedTuple):
    laid: Column
    risk: Column


def terms_of(kept: Column, trump: Column) -> Column:
    """By hand: how often each term counts."""
    return _summed(_TERMS, kept, trump)


def risk_terms(kept: Column, trump: Column, bid: Column) -> Column:
    return np.column_stack([terms_of(kept, trump), bid == 0, trump == NO_TRUMP, trump != NO_TRUMP])


def products(terms: Column, target: Column) -> Column:
    """All that a least-squares fit needs. The target is the last row and column."""
    both = np.column_stack([terms, target]).astype(np.int64)
    return np.einsum("hi,hj->ij", both, both)


def whole_fit(sums: Column, step: float) -> Column:
    """Least squares in whole steps, from `products`: rounded, then nudged while that fits better."""
    square, target = sums[:-1, :-1].astype(float), sums[:-1, -1] / step
    steps = np.rint(np.linalg.solve(square + np.eye(len(square)), target))
    singles = np.vstack([np.eye(len(steps)), -np.eye(len(steps))])
    moves = np.vstack([singles, (singles[:, None] + singles).reshape(-1, len(steps))])
    curves = (moves @ square * moves).sum(axis=1)
    while (changes := curves + 2 * moves @ (square @ steps - target)).min() < -1e-3:
        steps += moves[changes.argmin()]
    return steps.astype(np.int64)


def fit_crib(trick_sums: Column, risk_sums: Column) -> Crib:
    """From the `products` of `terms_of` with the bids made, and of `risk_terms` with missed declares."""
    fitted = whole_fit(risk_sums, RISK_STEP)
    risks = fitted[:TERMS].reshape(KINDS, SUIT_TERMS)
    # Nine cards are always kept, so the safest card can be made the zero.
    for cards in (risks[:PLAIN_SUIT, :VOID], risks[PLAIN_SUIT, :VOID]):
        cards -= cards.min()
    return Crib(whole_fit(trick_sums, 1 / POINTS_A_TRICK).reshape(KINDS, SUIT_TERMS), risks, fitted[TERMS])


def trick_points(crib: Crib, kept: Column, trump: Column) -> Column:
    return _summed((_TERMS @ crib.tricks.ravel()).astype(np.int16), kept, trump)


def risk_points(crib: Crib, kept: Column, trump: Column, bid: Column) -> Column:
    return _summed((_TERMS @ crib.risks.ravel()).astype(np.int16), kept, trump) + crib.zero_risk * (bid == 0)


def crib_lays(crib: Crib, hands: Column, trump: Column) -> Lays:
    """Of the lays within the leeway, or failing that the nearest, the least risky; then the nearest."""
    lays, trumps = all_lays(hands), trump[:, None]
    kept, bids = hands[:, None] ^ lays, bids_of(lays)
    off = np.abs(trick_points(crib, kept, trumps) - POINTS_A_TRICK * bids)
    risk = risk_points(crib, kept, trumps, bids)
    order = (np.maximum(off, LEEWAY) * OUTWEIGHS + risk) * OUTWEIGHS + off
    best = np.arange(len(hands)), order.argmin(axis=1)
    return Lays(lays[best], risk[best])


def crib_calls(limits: Column, risk: Column, trump: Column) -> Column:
    """`limits` is the most risk for each call, by call and by whether there is no trump."""
    most = limits[:, (trump == NO_TRUMP).astype(int)]
    return np.select([risk <= most[REVEAL], risk <= most[DECLARE]], [REVEAL, DECLARE], PASS)


def _summed(table: Column, kept: Column, trump: Column) -> Column:
    """Over the four suits, of a table by kind of suit and holding."""
    places = (
        HOLDINGS * np.select([trump == NO_TRUMP, trump == suit], [PLAIN_SUIT, TRUMP_SUIT], SIDE_SUIT)
        + holding(kept, suit)  # type: ignore[arg-type]
        for suit in range(SUITS)
    )
    return np.sum([table[place] for place in places], axis=0, dtype=table.dtype)
