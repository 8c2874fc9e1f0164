"""Small tools and positions that the tests share."""

from pathlib import Path

import numpy as np

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.names import CARDS_BY_CODE

SAMPLES = Path(__file__).with_name("samples")
DOCS = Path(__file__).parents[1] / "docs"

HAND = "♠AQ9 ♥J86 ♦AQ976 ♣A"
ALL_TRUMPS = "♥AKQJ109876 ♣876"  # the clubs bid 9, and with hearts as trump the rest take every trick
VIEW = {  # of `HAND`, at its first card against a declare
    "trump": "H",
    "seat": 2,
    "hands": [None, HAND, None],
    "bid_cards": ["C6 D8 DT", "SQ S9 DA", None],
    "calls": ["declare", "pass", "pass"],
    "play": ["DK"],
}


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


def played_batch(size, seed=1):
    """With every kind of call, whatever the bots of the day would choose."""
    batch = deal_batch(seed, 0, size)
    batch["intent"] = np.random.default_rng(seed).choice(
        [PASS, DECLARE, REVEAL], (size, 3), p=[0.8, 0.1, 0.1]
    )
    return played(batch, "heuristic")


def first_legal(view):
    """A whole bot, as a user would write one."""
    return view["legal"][:3] if view["due"] == "bid_cards" else view["legal"][0]


def stop_after(count):
    """A `progress=` that presses Ctrl-C once that much is done."""

    def progress(done, _):
        if done >= count:
            raise KeyboardInterrupt

    return progress


def follows_law(counts, chances):
    """Pearson's test, with a bar that a true law fails less than once in ten thousand seeds."""
    counts = np.asarray(counts, float).ravel()
    expected = counts.sum() * np.asarray(chances, float).ravel() / np.sum(chances)
    freedom = len(counts) - 1
    bar = freedom * (1 - 2 / (9 * freedom) + 4 * (2 / (9 * freedom)) ** 0.5) ** 3  # Wilson and Hilferty
    return ((counts - expected) ** 2 / expected).sum() < bar


def utility_of(chance):
    """A stand-in for the value of a match score, from a function of the points."""

    def utility(deals):
        return chance(deals["points"])

    utility.settled_chance = None
    return utility
