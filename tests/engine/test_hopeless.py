from functools import partial

import numpy as np
import pytest

from analyzer.common.statistics import clustered_mean
from analyzer.engine.dealing import deal_batch
from analyzer.engine.hopeless import hopeless_hands
from analyzer.game.batch import made_bids, twice_margins
from analyzer.game.notation.parsing import parse_trump
from analyzer.study.simulation.pooling import pool, rows_of
from analyzer.study.simulation.tallies import tally
from tests.tabletop import cards, played


@pytest.mark.parametrize(
    ("kept", "laid", "trump", "hopeless"),
    [
        ("S9876 H876 D76", "C876", "C", True),
        ("SAK6 HAK6 DA76", "C876", "C", True),  # five possible winners for a bid of nine
        ("SAK6 HAK6 DAK6", "C876", "C", False),
        ("SAQ6 HAQ6 DAQ6", "C876", "C", True),
        ("SAQ6 HAQ6 DAQ6", "C876", "NT", False),  # queens count at no trump
        ("SAKQJT9876", "C876", "NT", False),  # and so does a long suit
        ("SAKQJT9876", "C876", "H", True),  # unless it will be ruffed
        ("SAKQJT9 HAKQ", "C876", "H", False),
        ("S9876 H876 D76", "D8T9", "S", False),
        ("SA876 H876 D76", "D8T9", "S", True),  # the ace of trumps must win
        ("SKQ76 H876 D76", "SA DT9", "S", True),  # with the ace laid, so must the king and queen
        ("SK876 H876 D76", "SA DT9", "S", False),
    ],
)
def test_a_hand_is_hopeless_when_it_is_far_from_its_bid(kept, laid, trump, hopeless):
    assert hopeless_hands(cards(kept) | cards(laid), cards(laid), parse_trump(trump)) == hopeless


def hopeless_in(batch):
    return hopeless_hands(batch["hands"], batch["laid"], batch["trump"][:, None])


def test_the_default_bot_seldom_holds_or_makes_a_hopeless_bid():
    batch = played(deal_batch(1, 0, 20_000), "learned")
    hopeless = hopeless_in(batch)
    assert 0 < hopeless.mean() < 0.01
    assert made_bids(batch)[hopeless].mean() < 0.08


def test_tallies_of_attempts_match_the_deals_counted_one_by_one():
    batch = played(deal_batch(1, 0, 3000), "random")
    tallies, trying = tally(batch), ~hopeless_in(batch)
    pooled, mean = pool(tallies.attempts, None), partial(clustered_mean, counts=trying.sum(axis=1))
    assert tallies.hopeless_count == np.count_nonzero(~trying) > 0
    assert pooled.made == pytest.approx(mean((made_bids(batch) * trying).sum(axis=1)), rel=1e-3)
    assert pooled.margin == pytest.approx(mean((twice_margins(batch) * trying).sum(axis=1) / 2), rel=1e-3)
    rows = rows_of(tallies)
    assert sum(row["hands"] for row in rows) == trying.size
    assert sum(row["attempts"] for row in rows) == pooled.hands
    assert sum(row["attempts_made_count"] for row in rows) == pooled.made_count
    assert sum(row["hopeless_count"] for row in rows) == tallies.hopeless_count
