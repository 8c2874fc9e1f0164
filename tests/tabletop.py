"""Small tools for tests of the rules and the compiled engine."""

import numpy as np

from analyzer.game.names import CARDS_BY_CODE
from analyzer.running.lineup import make_lineup


def card(code):
    return CARDS_BY_CODE[code]


def cards(text):
    """From suits with their ranks, as in "SAQ9 HT"."""
    return sum(1 << card(word[0] + rank) for word in text.split() for rank in word[1:])


def played(batch, bots):
    """A copy of the batch, bid and played."""
    batch = batch.copy()
    make_lineup(bots).run(batch)
    return batch


def follows_law(counts, chances):
    """Pearson's test, with a bar that a true law fails less than once in ten thousand seeds."""
    counts = np.asarray(counts, float).ravel()
    expected = counts.sum() * np.asarray(chances, float).ravel() / np.sum(chances)
    freedom = len(counts) - 1
    bar = freedom * (1 - 2 / (9 * freedom) + 4 * (2 / (9 * freedom)) ** 0.5) ** 3  # Wilson and Hilferty
    return ((counts - expected) ** 2 / expected).sum() < bar
