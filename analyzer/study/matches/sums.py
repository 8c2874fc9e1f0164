"""Running sums over played matches. A deal may depend on the one before, so each match is one cluster."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.engine.hopeless import hopeless_hands
from analyzer.game.auction import CALLS
from analyzer.game.batch import made_bids, twice_margins
from analyzer.game.cards import BIDS, TRUMPS
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS
from analyzer.study.matches.playing import PLAYERS, PlayedMatches
from analyzer.study.simulation.tallies import Tallies, tally

SHARES_OF_A_WIN = 6  # so that a tie between two or three players divides into whole numbers
HAND_KINDS = (CALLS, BIDS, TRUMPS)  # the premium that the hand held, its bid, and the trump
ANY = -1  # on an axis of `HAND_KINDS`


class MatchSums(NamedTuple):
    """Whole-number sums, which add up to the same however the matches are split into chunks."""

    deals: ClusterSums  # the number of deals in a match
    lengths: NDArray[np.int64]  # how many matches had each number of deals
    wins: ClusterSums  # by player
    points: ClusterSums  # by player: the total of a match
    leads: ClusterSums  # by deal and player: the wins, had a match of agreed length ended with that deal
    made: ClusterSums  # by kind of hand, without the hopeless hands
    margin: ClusterSums  # by kind of hand, without the hopeless hands
    tallies: Tallies

    def __add__(self, other: "MatchSums") -> "MatchSums":  # type: ignore[override]
        return MatchSums(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


def win_shares(totals: NDArray[np.int64]) -> NDArray[np.int64]:
    """Divide `SHARES_OF_A_WIN` among the players with the highest total of each row."""
    leading = totals == totals.max(axis=1, keepdims=True)
    return leading * (SHARES_OF_A_WIN // leading.sum(axis=1, keepdims=True))


def match_sums(played: PlayedMatches, rules: Rules) -> MatchSums:
    lengths, last, shares = np.bincount(played.match), played.last, win_shares(played.totals)
    by_deal = shares.reshape(len(lengths), -1, SEATS) if rules.length else np.zeros((0, 0, SEATS))
    deals = played.deals
    is_attempt = ~hopeless_hands(deals["hands"], deals["laid"], deals["trump"][:, None])
    hands, made, margin = (
        _by_kind(played, is_attempt * values) for values in (1, made_bids(deals), twice_margins(deals))
    )
    return MatchSums(
        deals=cluster_sums(lengths),
        lengths=np.bincount(lengths, minlength=rules.most_deals + 1),
        wins=cluster_sums(shares[last], unit=SHARES_OF_A_WIN),
        points=cluster_sums(played.totals[last]),
        leads=cluster_sums(by_deal, unit=SHARES_OF_A_WIN),
        made=cluster_sums(made, hands),
        margin=cluster_sums(margin, hands, unit=2),
        tallies=tally(deals),
    )


def _by_kind(played: PlayedMatches, values: np.ndarray) -> np.ndarray:
    """Sum values indexed by deal and seat into totals indexed by match and kind of hand.

    Each axis of `HAND_KINDS` gets one more place at its end, `ANY`, for the total over that axis.
    """
    deals, shape = played.deals, (played.match[-1] + 1, *HAND_KINDS)
    premium = deals["premium"][:, None] * (deals["holder"][:, None] == PLAYERS)
    cells = np.ravel_multi_index(
        (played.match[:, None], premium, deals["bids"], deals["trump"][:, None]), shape
    )
    totals = np.bincount(cells.ravel(), np.broadcast_to(values, cells.shape).ravel(), prod(shape)).reshape(
        shape
    )
    for axis in range(1, len(shape)):
        totals = np.concatenate([totals, totals.sum(axis, keepdims=True)], axis)
    return totals
