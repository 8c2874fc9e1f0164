"""Reading the sums that are kept by trump, suit and rank."""

from collections.abc import Iterable

import numpy as np

from analyzer.common.clustered_means import ClusterSums
from analyzer.features.report.experiments.crib import PLAIN_SUIT, SIDE_SUIT, TRUMP_SUIT
from analyzer.game.cards import NO_TRUMP, RANKS, SUITS, TRUMPS

_TRUMP, _SUIT, _RANK = np.indices((TRUMPS, SUITS, RANKS))
_KIND = np.select([_TRUMP == NO_TRUMP, _TRUMP == _SUIT], [PLAIN_SUIT, TRUMP_SUIT], SIDE_SUIT)


def cards(
    sums: ClusterSums,
    *,
    kinds: Iterable[int] = (TRUMP_SUIT, SIDE_SUIT, PLAIN_SUIT),
    suits: Iterable[int] = range(SUITS),
    ranks: Iterable[int] = range(RANKS),
) -> ClusterSums:
    """The cells of those cards. A deal counts in one cell only, so different cards can be compared."""
    return sums[np.isin(_KIND, list(kinds)) & np.isin(_SUIT, list(suits)) & np.isin(_RANK, list(ranks))]
