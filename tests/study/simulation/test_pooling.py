"""The compiled tallies against the same figures worked out from the deals themselves."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from analyzer.common.statistics import clustered_mean
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import made_bids, twice_margins
from analyzer.game.names import PREMIUM_CODES, TRUMP_CODES
from analyzer.study.simulation.pooling import points_spread, pool, rows_of
from analyzer.study.simulation.tallies import no_tallies, tally
from tests.tabletop import played_batch


@pytest.fixture(scope="module")
def batch():
    return played_batch(30_000)


def premiums_held(batch):
    return batch["premium"][:, None] * (batch["holder"][:, None] == np.arange(3))


def test_tallies_add_up_however_the_deals_are_split(batch):
    assert tally(batch[:7]) + tally(batch[7::2]) + tally(batch[8::2]) + no_tallies() == tally(batch)
    assert tally(batch[1:]) != tally(batch)


@pytest.mark.parametrize(
    ("premium", "bid", "trump"), list(product([None, PASS, DECLARE, REVEAL], [None, 3], [None, 2]))
)
def test_pooled_figures_have_errors_clustered_by_deal(batch, premium, bid, trump):
    chosen = np.ones((len(batch), 3), bool)
    for wanted, values in (
        (premium, premiums_held(batch)),
        (bid, batch["bids"]),
        (trump, batch["trump"][:, None]),
    ):
        chosen &= wanted is None or values == wanted
    pooled = pool(tally(batch), premium, bid=bid, trump=trump)
    assert (pooled.hands, pooled.made_count) == (chosen.sum(), made_bids(batch)[chosen].sum())
    for figure, values in ((pooled.made, made_bids(batch)), (pooled.margin, twice_margins(batch) / 2)):
        direct = clustered_mean((values * chosen).sum(axis=1), chosen.sum(axis=1))
        assert figure == approx(direct, rel=1e-3, abs=1e-9)


def test_an_empty_group_has_no_figures():
    empty = pool(no_tallies(), DECLARE)
    assert empty.hands == 0
    assert empty.is_thin
    assert np.isnan([*empty.made, empty.made_low, empty.made_high, *empty.margin]).all()


def test_rows_are_the_hands_grouped(batch):
    held = premiums_held(batch)
    kinds = {
        "trump": np.take(TRUMP_CODES, batch["trump"].repeat(3)),
        "seat": np.tile([1, 2, 3], len(batch)),
        "bid": batch["bids"],
        "premium": np.take(PREMIUM_CODES, held),
        "against": np.take(PREMIUM_CODES, batch["premium"][:, None] - held),
    }
    figures = {
        "made": made_bids(batch),
        "points": batch["points"].astype(int),
        "margin": twice_margins(batch) / 2,
    }
    hands = pd.DataFrame({name: values.ravel() for name, values in (kinds | figures).items()})
    groups = hands.groupby(list(kinds))
    rows = pd.DataFrame(rows_of(tally(batch))).set_index(list(kinds)).sort_index()
    assert rows["hands"].to_dict() == groups.size().to_dict()
    assert rows[["made_count", "points_sum", "margin_sum"]].to_numpy() == approx(groups.sum().to_numpy())
    assert rows[list(figures)].to_numpy() == approx(groups.mean().to_numpy())
    assert rows["made"].between(rows["made_low"], rows["made_high"]).all()


def test_the_spread_of_points(batch):
    tallies, revealed = tally(batch), batch["points"][premiums_held(batch) == REVEAL]
    assert points_spread(tallies).tolist() == np.bincount(batch["points"].ravel(), minlength=100).tolist()
    assert tallies["spread"][REVEAL].sum(axis=0).tolist() == np.bincount(revealed, minlength=100).tolist()
