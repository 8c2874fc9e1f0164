import io
import re
from functools import partial

import pytest
from pytest import approx
from rich.cells import cell_len

from analyzer.cli.screens.success_tables import success_tables
from analyzer.cli.terminal.tables import write_blocks
from analyzer.common.language import speaking
from analyzer.common.statistics import Estimate
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.study.simulation.pooling import pool
from analyzer.study.simulation.tallies import Tallies, tally
from tests.tabletop import played_batch


@pytest.fixture(scope="module")
def tallies():
    return tally(played_batch(5000))


def shown(tallies, **how):
    file = io.StringIO()
    write_blocks(file, success_tables(partial(pool, tallies), **how))
    return file.getvalue()


def test_a_row_has_each_premium_s_count_rate_interval_and_margin(tallies):
    _, *cells = next(line for line in shown(tallies).splitlines() if line.startswith(" ♥")).split()
    for premium in (PASS, DECLARE, REVEAL):
        count, made, reach, margin = cells[4 * premium :][:4]
        hands = pool(tallies, premium, trump=HEARTS)
        assert count == f"{hands.hands:,}"
        assert (float(made), float(margin)) == approx((100 * hands.made.value, hands.margin.value), abs=0.051)
        widest = 100 * max(hands.made_high - hands.made.value, hands.made.value - hands.made_low)
        assert widest <= float(reach.removeprefix("±")) < widest + 0.1


def test_a_thin_cell_shows_only_its_range():
    text = shown(tally(played_batch(20)))
    assert "±" not in text.partition("\n\n")[0]
    assert "* Tried under 100 times" in text


def test_the_grid_has_exact_counts_and_intervals(tallies):
    cell, grids = pool(tallies, PASS, bid=3, trump=HEARTS), shown(tallies, detail=True)
    made, span, _, tried = grids[grids.index("\n3 ") + 1 :].splitlines()[:4]
    assert made.split()[3] == f"{cell.made.value:.1%}"
    assert span.split()[3] == f"{100 * cell.made_low:.1f}–{100 * cell.made_high:.1f}"
    assert tried.split()[2] == f"{cell.hands:,}"
    assert grids.count("Margin is") == 1


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("times", [1, 200, 20_000, 200_000])
def test_every_size_of_run_fits_80_columns(tallies, lang, times):
    larger = Tallies({name: times * sums for name, sums in tallies.sums.items()})
    with speaking(lang):
        assert max(map(cell_len, shown(larger, detail=True).splitlines())) <= 80


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    ("bot", "rates", "marked"),
    [
        ("learned", {8: 0.2, 9: 0.0}, ["8", "9"]),
        ("learned:weights=mine.npz", {8: 0.5, 9: 0.0}, ["9"]),
        ("learned", {8: 0.5, 9: float("nan")}, []),
        ("random", {8: 0.0, 9: 0.0}, []),
    ],
)
def test_learneds_given_up_bids_get_one_footnote(tallies, lang, bot, rates, marked):
    def pool_of(premium, **group):
        hands, bid = pool(tallies, premium, **group), group.get("bid")
        return hands._replace(made=Estimate(rates[bid], 0.0)) if bid in rates else hands

    file = io.StringIO()
    with speaking(lang):
        write_blocks(file, success_tables(pool_of, [bot] * 3))
    text = file.getvalue()
    assert (re.findall(r"(\d)†", text), text.count("\n† ")) == (marked, bool(marked))
    assert max(map(cell_len, text.splitlines())) <= 80
