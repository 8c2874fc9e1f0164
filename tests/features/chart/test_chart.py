import csv
import json
import re
import shlex
import sys
from io import StringIO
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread

import analyzer
from analyzer.analysis.hands.call_trials import call_trials, rotating_seats
from analyzer.analysis.hands.measures import voids
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.cli.main import main
from analyzer.common.statistics import clustered_mean, mean_of
from analyzer.engine.dealing import deal_batch
from analyzer.features.chart.measures import MEASURES
from analyzer.game.auction import DECLARE, PASS
from analyzer.game.batch import twice_margins
from analyzer.game.cards import ACE, SPADES, card_of
from analyzer.output.drawing.style import house_style
from tests.tabletop import DOCS, stop_after

DEALS = 3000
SMALL = {"deals": DEALS, "seed": 5, "bot": "heuristic"}
FLAGS = ["--deals", "3000", "--seed", "5", "--bot", "heuristic"]
PAGE = (DOCS / "chart.md").read_text(encoding="utf-8")
LONG = (
    "dealt: (at least 3 trumps or 2 side aces or the ace of trumps) and not (3-3-3-3 or 4-3-3-2) and kept: "
    "no ♠6 and at most 3 middle cards and (a void or a singleton or longest suit >= 4) and seat 1 or 2"
)


def run(*words):
    return CliRunner().invoke(main, ["chart", *words], env={"LC_ALL": "C"})


@pytest.mark.parametrize(
    ("measure", "force", "premium", "total"),
    [
        ("made", None, "none", "made_count"),
        ("declare-made", None, "declare", "made_count"),
        ("forced-declare-made", "declare", "declare", "made_count"),
        ("forced-reveal-made", "reveal", "reveal", "made_count"),
        ("margin", None, None, "margin_sum"),
        ("points", None, None, "points_sum"),
    ],
)
def test_every_hand_gives_what_simulate_gives(measure, force, premium, total):
    rows = analyzer.simulate(force=force, **SMALL).frame()
    sums = (
        (rows[rows.premium == premium] if premium else rows)
        .groupby(["trump", "seat"])[["hands", total]]
        .sum()
    )
    found = analyzer.chart(by="trump, seat", measure=measure, **SMALL).frame().set_index(["trump", "seat"])
    assert found.hands.to_dict() == sums.hands.to_dict()
    assert found.value.to_dict() == pytest.approx((sums[total] / sums.hands).to_dict())


def test_when_all_must_pass_the_game_is_that_without_premiums():
    rows = analyzer.chart(measure="forced-pass-made", **SMALL).rows
    assert rows == analyzer.chart(measure="forced-pass-made", premiums=False, **SMALL).rows
    program = f'cmd:"{sys.executable}" -m analyzer engine --bot heuristic'
    few = {"measure": "forced-pass-made", "deals": 6, "seed": 5, "jobs": 1}
    assert analyzer.chart(bot=program, **few).rows == analyzer.chart(bot="heuristic", **few).rows


def test_the_call_rate_is_the_share_of_hands_that_hold_the_call():
    rows = analyzer.simulate(**SMALL).frame()
    overall = analyzer.chart(measure="declare-rate", **SMALL).to_json()["overall"]
    assert overall["value"] == pytest.approx(rows.hands[rows.premium == "declare"].sum() / (3 * DEALS))


def test_errors_are_clustered_by_deal():
    batch = deal_batch(5, 0, DEALS)
    make_lineup("heuristic").run(batch)
    wanted = batch["hands"] >> card_of(SPADES, ACE) & 1 == 0
    margins = twice_margins(batch) / 2
    expected = clustered_mean((margins * wanted).sum(axis=1), wanted.sum(axis=1))
    overall = analyzer.chart("dealt: no ♠A", measure="margin", **SMALL).to_json()["overall"]
    assert (overall["value"], overall["se"]) == pytest.approx(expected)
    assert overall["se"] < 0.8 * mean_of(margins[wanted]).se


def test_gain_is_paired_and_counts_the_cards_kept_for_the_call():
    trials = call_trials(make_lineup("heuristic"), deal_batch(5, 0, DEALS), rotating_seats(0, DEALS))
    called = trials[DECLARE]
    gains = (called.margin - trials[PASS].margin)[(voids(called.kept, called.trump) > 0) & (called.bid == 3)]
    rows = analyzer.chart("kept: a void", measure="declare-gain", **SMALL).frame().set_index("bid")
    assert tuple(rows.loc[3, ["hands", "value", "se"]]) == pytest.approx((len(gains), *mean_of(gains)))


@pytest.mark.parametrize("measure", [measure.name.ja for measure in MEASURES])
def test_one_seed_gives_one_result_however_the_work_is_split(measure, monkeypatch):
    asked = {"condition": "kept: 3+ trumps", "by": "voids, bid", "measure": measure} | SMALL
    whole = analyzer.chart(jobs=1, **asked).to_json()
    monkeypatch.setattr(Lineup, "chunk_size", 470)
    assert analyzer.chart(jobs=3, **asked).to_json() == whole


def test_deals_that_cannot_match_are_not_played(monkeypatch):
    bid, sizes = Lineup.bid, []
    monkeypatch.setattr(Lineup, "bid", lambda self, batch: (sizes.append(len(batch)), bid(self, batch)))
    found = analyzer.chart("dealt: 4 aces", **SMALL).to_json()
    assert 0 < sum(sizes) == found["matched_count"] < DEALS / 10


def test_no_trump_deals_are_a_group_apart_from_hands_with_no_trumps():
    rows = analyzer.chart(by="dealt trumps", measure="points", **SMALL).rows
    assert (rows[0]["dealt_trumps"], rows[-1]["dealt_trumps"]) == (0, "NT")


def test_ctrl_c_keeps_what_was_finished(monkeypatch):
    monkeypatch.setattr(Lineup, "chunk_size", 500)
    with pytest.raises(KeyboardInterrupt) as stopped:
        analyzer.chart(progress=stop_after(1000), **SMALL)
    expected = analyzer.chart(**SMALL | {"deals": 1000}).to_json()
    assert stopped.value.result.to_json() == expected | {"complete": False}


@pytest.mark.parametrize("measure", ["made", "declare-gain", "forced-reveal-made"])
def test_a_condition_that_no_deal_meets_is_reported(measure, tmp_path):
    result = run(
        "dealt: 9 trumps and 4 aces", "--measure", measure, "--figure", tmp_path.as_posix() + "/a.svg", *FLAGS
    )
    assert result.exit_code == 0
    assert "too rare" in result.stdout


def test_a_rare_condition_says_how_many_deals_it_needs():
    result = run("dealt: 7 trumps", "--format", "csv", *FLAGS)
    assert "In the twelve cards dealt: exactly 7 trumps" in result.stderr
    assert "--deals" in result.stderr
    assert {row["thin"] for row in csv.DictReader(StringIO(result.stdout))} == {"true"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kept: 5 spades and 5 hearts"], "no hand can meet"),
        (["--by", "voids"], "which cards"),
        (["--by", "bid,trump,seat"], "two different"),
        (["--by", "bid 3"], "cannot group"),
        (["--measure", "declare-gian"], "Did you mean declare-gain?"),
        (["declared", "--measure", "declare-gain"], "settles the call"),
        (["--measure", "reveal-made", "--no-premiums"], "--no-premiums"),
        (["--figure", "a.jpg"], ".png or .svg"),
        (["--width", "nan"], "inches"),
        (["--width", "24", "--height", "24", "--dpi", "600"], "pixels"),
    ],
)
def test_bad_input_is_refused_before_any_deal(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*words, "--deals", "1e12")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_command_gives_what_the_function_gives_and_a_figure_of_the_size_asked(tmp_path):
    path = tmp_path / "図.PNG"
    size = ["--width", "7", "--height", "6", "--dpi", "60"]
    result = run("a", "void", "--cards", "kept", "--format", "json", "--figure", str(path), *size, *FLAGS)
    assert json.loads(result.stdout) == analyzer.chart("kept: a void", **SMALL).to_json()
    assert imread(path).shape[:2] == (360, 420)


def test_the_bars_are_the_rows():
    result = analyzer.chart(by="seat", measure="margin", **SMALL)
    axes = result.figure().axes[0]
    assert [bar.get_width() for bar in axes.patches] == [row["value"] for row in result.rows]
    np.testing.assert_array_equal(
        [line.get_xdata() for line in axes.lines[:3]], result.frame()[["low", "high"]]
    )


def test_each_cell_of_a_map_is_where_its_labels_say():
    result = analyzer.chart(by="dealt shape, seat", measure="points", **SMALL)
    axes = result.figure().axes[0]
    across, down = (
        [label.get_text() for label in side.get_ticklabels()] for side in (axes.xaxis, axes.yaxis)
    )
    drawn = {(across[text._x], down[round(text._y)], text.get_text()) for text in axes.texts}
    for row in result.rows:
        assert (str(row["seat"]), row["dealt_shape"], f"{row['value']:.1f}" + "*" * row["thin"]) in drawn


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("lang", "by", "dpi"), [("en", "kept shape", 100), ("ja", "bid, trump", 72)])
def test_a_long_condition_stays_on_the_page(lang, by, dpi):
    figure = analyzer.chart(LONG, by=by, measure="declare-gain", **SMALL).figure(lang=lang, dpi=dpi)
    with house_style():
        FigureCanvasAgg(figure).draw()
        drawn = figure.get_tightbbox()
    assert all(figure.bbox_inches.contains(*corner) for corner in drawn.corners())


def test_a_figure_too_small_for_its_groups_is_refused():
    with pytest.raises(analyzer.BadInput, match="too small"):
        analyzer.chart(by="dealt shape", **SMALL).figure(height=4)


@pytest.mark.parametrize("line", re.findall(r"^ninety-nine-sim chart (.*)", PAGE, re.MULTILINE))
def test_the_gallery_runs(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = shlex.split(line)
    result = run(*words, *FLAGS, "--format", "json", "--output", "rows.json")
    assert result.exit_code == 0, result.stderr
    assert json.loads(Path("rows.json").read_text(encoding="utf-8"))["rows"]
    assert all(Path(word).stat().st_size for word in words if word.endswith((".png", ".svg")))


def test_the_page_names_every_measure():
    assert all(f"`{name}`" in PAGE for measure in MEASURES for name in measure.name)
