import csv
import json
import re
import shlex
import sys
from collections import Counter
from io import StringIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.image import imread

import analyzer
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.cli.main import main
from analyzer.common.statistics import clustered_mean, mean_of
from analyzer.conditions.measures import voids
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of, twice_margins
from analyzer.game.cards import ACE, SPADES, card_of
from analyzer.game.record_json import record_to_json
from analyzer.study.chart.measures import JAPANESE_NAMES, MEASURES
from analyzer.study.trials.call_trials import call_trials, rotating_seats
from tests.figure_checks import assert_legible, words_of
from tests.plain_hand import PlainHand
from tests.tabletop import DOCS, stop_after

DEALS = 3000
SMALL = {"deals": DEALS, "seed": 5, "bot": "heuristic"}
FLAGS = ["--deals", "3000", "--seed", "5", "--bot", "heuristic"]
PAGE = (DOCS / "chart.md").read_text(encoding="utf-8")
LONG = (
    "dealt: (at least 3 trumps or 2 side aces or the ace of trumps) and not (3-3-3-3 or 4-3-3-2) and kept: "
    "no ♠6 and at most 3 middle cards and (a void or a singleton or longest suit >= 4) and seat 1 or 2"
)


@pytest.fixture(scope="module")
def plain_hands():
    batch = deal_batch(5, 0, DEALS)
    make_lineup("heuristic").run(batch)
    records = [record_to_json(record_of(row)) for row in batch]
    return [PlainHand(record, seat) for record in records for seat in range(3)]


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


@pytest.mark.slow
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
    rows = analyzer.chart("kept: a void", measure="declare-gain-all", **SMALL).frame().set_index("bid")
    assert tuple(rows.loc[3, ["hands", "value", "se"]]) == pytest.approx((len(gains), *mean_of(gains)))


@pytest.mark.parametrize("measure", JAPANESE_NAMES)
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


@pytest.mark.parametrize("measure", ["made", "declare-gain-all", "forced-reveal-made"])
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
        (["--by", "trump", "--bids", "0-3", "--figure", "a.png"], "grouped by bid"),
        (["--title", "Mine"], "--title changes a figure"),
        (["--measure", "declare-gain"], "Did you mean declare-gain-all or declare-gain-chosen?"),
        (["declared", "--measure", "declare-gain-all"], "settles the call"),
        (["--measure", "reveal-made", "--no-premiums"], "--no-premiums"),
        (["--rule", "laid: 2 spades and 2 hearts"], "no lay can meet the rule"),
        (["--rule", "dealt: a void"], "bid cards or a card to play"),
        (["--rule", "♣♦♦", "--versus", "leads a trump"], "both be about"),
        (["--versus", "♣♦♦"], "needs a --rule"),
        (["bid 0", "--rule", "♣♦♦"], "both the condition and"),
        (["declared", "--rule", "♣♦♦"], "bias"),
        (["--by", "lead", "--measure", "declare-gain-all"], "bias"),
        (["--rule", "♣♦♦", "--measure", "share"], "cannot be tried"),
        (["--measure", "made,made"], "twice"),
        (["--measure", "made,over,under,tricks", "--compare", "dealer"], "at most 6"),
        (["--by", "bid,seat", "--measure", "made,margin", "--figure", "a.png"], "one colour scale"),
        (["--measure", "margin", "--scale", "0%,50%", "--figure", "a.png"], "percentage"),
        (["--figure", "a.jpg"], ".png or .svg"),
        (["--width", "nan"], "inches"),
        (["--width", "7"], "needs --figure"),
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
    result = analyzer.chart(by="seat", measure="margin", compare="dealt: an ace", **SMALL)
    expected = result.frame().sort_values("seat", kind="stable").value.tolist()
    assert [bar.get_width() for bar in result.figure().axes[0].patches] == expected


def test_each_cell_of_a_map_is_where_its_labels_say():
    result = analyzer.chart(by="seat, trump", measure="points", **SMALL)
    drawn = {(*text.get_position(), text.get_text()) for text in result.figure().axes[0].texts}
    trumps = ["S", "H", "D", "C", "NT"]
    assert drawn == {
        (row["seat"] - 1, trumps.index(row["trump"]), f"{row['value']:.0f}") for row in result.rows
    }


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "question",
    [
        {"condition": LONG, "by": "kept shape", "measure": "declare-gain-all"},
        {"by": "bid, trump", "measure": ["forced-pass-made", "forced-declare-made"]},
        {"by": "lead", "measure": "made, margin", "compare": "a defender"},
        {"rule": "♣♦♦", "versus": "♠♠♠", "by": "trump", "measure": "made"},
    ],
)
def test_figures_can_be_read_on_a_phone(question, lang):
    assert_legible(analyzer.chart(**question, **SMALL).figure(lang=lang))


@pytest.mark.slow
@pytest.mark.parametrize("by", ["none", " ＮＯＮＥ", "なし"])
def test_no_grouping_gives_the_total_of_any_grouping(by):
    asked = {"compare": "dealt: an ace", "measure": "made, margin", **SMALL}
    grouped, ungrouped = analyzer.chart(by="seat", **asked), analyzer.chart(by=by, **asked)
    totals = [series["overall"] for series in grouped.to_json()["series"]]
    assert [{name: row[name] for name in totals[0]} for row in ungrouped.rows] == totals


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "deals", "is_close"), [("kept: a void", 20, True), ("bid 9", 1000, False)])
def test_a_trial_says_when_its_result_may_be_chance(rule, deals, is_close):
    result = analyzer.chart(rule=rule, by="none", **SMALL | {"deals": deals})
    (row,) = result.rows
    assert (row["low"] <= 0 <= row["high"]) == is_close
    assert ("from chance" in words_of(result.figure())) == is_close


def test_no_grouping_prints_one_row():
    result = run("--by", "none", "--measure", "share", *FLAGS)
    assert result.output.count("9,000") == 1
    assert ", by" not in result.output


@pytest.mark.slow
@pytest.mark.parametrize("by", ["none", "seat", "seat, trump"])
def test_a_comparison_names_its_measure_under_a_writers_title(by):
    result = analyzer.chart(by=by, measure="mean-bid", compare="dealt: an ace", **SMALL)
    figure = result.figure(title="Mine")
    assert_legible(figure)
    assert "Mean bid" in words_of(figure)


def test_the_writers_title_and_bids_reach_the_figure(tmp_path):
    path = tmp_path / "own.svg"
    title = "$5 < $6 & <b>"
    result = run("--figure", str(path), "--title", title, "--bids", "2-3", "--editable-text", *FLAGS)
    assert result.exit_code == 0, result.stderr
    texts = [element.text for element in ElementTree.parse(path).findall(".//{*}text")]
    assert title in texts
    assert [text for text in texts if text.isdigit()] == ["2", "3"]


def test_a_comparison_has_the_rows_of_each_question_asked_alone():
    conditions, measures = ["kept: a void", "kept: no voids"], ["made", "declare-gain-all"]
    together = analyzer.chart(conditions[0], compare="no voids", measure=measures, **SMALL).to_json()
    alone = [
        analyzer.chart(each, measure=measure, **SMALL).to_json()
        for each in conditions
        for measure in measures
    ]
    assert together["series"] == [each["series"][0] for each in alone]
    named = [
        row | {name: each[name] for name in ("condition", "measure")}
        for each in alone
        for row in each["rows"]
    ]
    assert together["rows"] == named


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "measure", "counts", "value"),
    [
        ("", "tricks", lambda h: True, lambda h: h.tricks),
        ("", "mean-bid", lambda h: True, lambda h: h.bid),
        ("", "over", lambda h: not h.premium, lambda h: h.tricks > h.bid),
        ("", "under", lambda h: not h.premium, lambda h: h.tricks < h.bid),
        ("", "defeated", lambda h: h.against, lambda h: not h.holder_made),
        ("leads a trump", "mean-bid", lambda h: h.lead[:1] == h.trump, lambda h: h.bid),
        (
            "dealt: the joker and failed",
            "tricks",
            lambda h: h.joker in h.dealt and h.tricks != h.bid,
            lambda h: h.tricks,
        ),
    ],
)
def test_plain_measures_agree_with_the_records(plain_hands, condition, measure, counts, value):
    values = [value(hand) for hand in plain_hands if counts(hand)]
    overall = analyzer.chart(condition, measure=measure, **SMALL).to_json()["overall"]
    assert (overall["hands"], overall["value"]) == pytest.approx((len(values), np.mean(values)))


def test_shares_are_of_all_the_hands_that_meet_the_condition(plain_hands, monkeypatch):
    monkeypatch.setattr(Lineup, "chunk_size", 50)  # so that some chunks have no bid of 8
    rows = analyzer.chart("kept: a void", measure="share", **SMALL).frame().set_index("bid")
    meeting, eights = (
        np.reshape([hand.voids > 0 and hand.bid in bids for hand in plain_hands], (-1, 3)).sum(axis=1)
        for bids in (range(10), [8])
    )
    assert rows.value.sum() == pytest.approx(1)
    assert tuple(rows.loc[8, ["hands", "value", "se"]]) == pytest.approx(
        (eights.sum(), *clustered_mean(eights, meeting))
    )


def test_only_seat_1_is_grouped_by_its_lead(plain_hands):
    def kind(hand):
        height = ["high", "middle", "low"]["AKQJT9876".index(hand.lead[1]) // 3]
        return f"{height} {'trump' if hand.lead[0] == hand.trump else 'side card'}"

    rows = analyzer.chart(by="lead", measure="share", **SMALL).rows
    assert {row["lead"]: row["hands"] for row in rows} == Counter(
        kind(hand) for hand in plain_hands if hand.lead
    )


def test_the_gain_of_chosen_hands_is_not_that_of_all_hands():
    intents = (ANY_CALL, PASS, DECLARE, REVEAL)
    trials = call_trials(make_lineup("heuristic"), deal_batch(5, 0, DEALS), rotating_seats(0, DEALS), intents)
    free, passed, declared, revealed = (trials[intent] for intent in intents)
    expected = {
        "declare-gain-all": declared.margin - passed.margin,
        "declare-gain-chosen": (free.margin - passed.margin)[free.call == DECLARE],
        "reveal-over-declare": revealed.margin - declared.margin,
    }
    for measure, gains in expected.items():
        result = analyzer.chart(measure=measure, **SMALL)
        overall = result.to_json()["overall"]
        assert (overall["hands"], overall["value"]) == pytest.approx((len(gains), gains.mean()))
        assert ("chosen hands" if "chosen" in measure else "every hand") in repr(result).splitlines()[0]


def test_hopeless_hands_are_left_out_only_on_request_and_are_counted():
    asked = SMALL | {"bot": "random", "by": "seat"}
    whole, hopeless, rest = (
        analyzer.chart(text, **asked).to_json() for text in ("", "hopeless", ("not hopeless"))
    )
    without = analyzer.chart(without_hopeless=True, **asked).to_json()
    assert whole["hopeless_count"] is None
    assert without["rows"] == rest["rows"]
    assert 0 < without["hopeless_count"] == hopeless["overall"]["hands"]
    assert f"{without['hopeless_count']:,}" in run("--without-hopeless", *FLAGS, "--bot", "random").stdout


@pytest.mark.slow
def test_a_rule_and_its_opposite_have_opposite_gains():
    asked = {"by": "seat", "measure": "margin, made"} | SMALL
    ours, theirs = (analyzer.chart(rule=f"kept: {rule}", **asked).frame() for rule in ("a void", "no voids"))
    assert ours.hands.tolist() == theirs.hands.tolist()
    assert ours.value.tolist() == (-theirs.value).tolist()
    assert ours.value.abs().sum() > 0


@pytest.mark.slow
def test_a_rule_that_no_hand_can_meet_says_how_many_were_tried():
    result = run("--rule", "kept: 9 low cards and 3 sixes and 3 sevens and 4 eights", *FLAGS)
    assert result.exit_code == 0
    assert "No lay met the rule: 0 of 3,000 hands" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("line", re.findall(r"^ninety-nine-sim chart (.*)", PAGE, re.MULTILINE))
def test_the_gallery_runs(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = shlex.split(line)
    result = run(*words, *FLAGS, "--format", "json", "--output", "rows.json")
    assert result.exit_code == 0, result.stderr
    assert json.loads(Path("rows.json").read_text(encoding="utf-8"))["rows"]
    assert all(Path(word).stat().st_size for word in words if word.endswith((".png", ".svg")))


def test_the_page_names_every_measure():
    assert all(f"`{name}`" in PAGE for name in (*JAPANESE_NAMES, *(measure.name for measure in MEASURES)))
