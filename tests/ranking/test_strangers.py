import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.bots.expert_shift import find_expert_shift
from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.rules import Rules
from analyzer.ranking import answers
from analyzer.ranking.positions import sample_deals
from analyzer.ranking.ranker import Ranker, open_ranker
from analyzer.ranking.strangers import CARD_NOISE
from tests.positions import played, view_at

QUESTION = {"hand": "AQ9.J86.AQ976.A", "trump": "H", "seat": 2, "samples": 200, "jobs": 1}
CARD = {"bid_cards": "SQ S9 DA", "declared": 1, "shown": "C6 D8 DT", "played": "DK"}


@pytest.mark.parametrize(
    ("bot", "opponents", "names"),
    [
        (None, None, ("learned", "strangers")),
        (None, " Strangers", ("learned", "strangers")),
        (None, "learned", ("learned", "learned")),
        ("heuristic", None, ("heuristic", "heuristic")),
        ("heuristic", "strangers", ("heuristic", "strangers")),
    ],
)
def test_the_opponents_are_strangers_unless_a_bot_is_named(bot, opponents, names):
    with open_ranker(bot, opponents) as ranker:
        assert (ranker.bot.name, ranker.opponents.name) == names


@pytest.mark.parametrize(
    ("position", "made", "margin"),
    [({}, 0.67, 4.005), ({"bid_cards": "SQ S9 DA", "calls": "pass"}, 0.725, 5.3975), (CARD, 0.705, 9.97)],
)
def test_a_named_bot_gives_the_figures_of_version_0_2(position, made, margin):
    best = analyzer.advise(**QUESTION, **position, opponents="learned").options[0]
    assert (best.made, best.margin) == pytest.approx((made, margin))


def test_advice_and_a_review_assume_the_same_strangers_on_any_number_of_cores():
    (advice,) = analyzer.advise(**QUESTION | {"jobs": 2}, **CARD).to_json()
    review = analyzer.review(**QUESTION, **CARD | {"played": "DK D6"})
    decision = review.decisions[-1]
    assert "This assumes strong opponents whose habits are unknown." in advice["assumptions"]
    assert advice["opponents"] == review.to_json()["opponents"] == "strangers"
    assert [each["margin"] for each in advice["options"]] == [
        each["margin"] for each in decision["candidates"]
    ]


def test_a_bid_meets_each_stranger_in_a_third_of_the_deals_and_the_players_own_bot_in_all():
    deals = deal_batch(1, 0, 600, rules=Rules(premiums=False))
    tables = [deals.copy() for _ in CARD_NOISE]
    for table, weights in zip(tables, CARD_NOISE, strict=True):
        make_lineup([f"learned:weights={weights}", "heuristic", f"learned:weights={weights}"]).run(table)
    with open_ranker("heuristic", "strangers") as ranker:
        ranker.lineup(1).run(deals)
    matches = np.array([(deals["play"] == table["play"]).all(axis=1) for table in tables])
    assert matches.any(axis=0).all()
    assert matches[:, matches.sum(axis=0) == 1].mean(axis=1) == pytest.approx([1 / 3] * 3, abs=0.07)


@pytest.mark.parametrize("call", [PASS, REVEAL])
def test_in_one_layout_strangers_do_not_always_play_alike(call):
    copies = played("learned", 1, call).repeat(100)
    copies["rng_key"] = np.arange(100)
    Ranker().lineup(0).play(copies, 1)
    assert len(np.unique(copies["play"], axis=0)) > 4
    assert len(np.unique(copies["play"][:, 0])) == 1


def test_a_strangers_hidden_bid_is_read_better_than_by_taking_it_for_learned():
    def surprise(lineup_of, row):
        view = view_at(row, 18)
        (deals, counts), _ = sample_deals(view, lineup_of(view.turn), 100, 1, jobs=1)
        return -np.log(0.005 + counts[(deals["bids"] == row["bids"]).all(axis=1)].sum() / counts.sum())

    rows = played("heuristic", 30, PASS)
    strangers, learned = (
        np.mean([surprise(lineup_of, row) for row in rows])
        for lineup_of in (Ranker().lineup, lambda _: make_lineup("learned"))
    )
    assert strangers < learned


@pytest.mark.parametrize("position", [{}, {"bid_cards": "SK CK C6"}])
def test_what_is_said_of_experts_starts_from_the_figures_against_learned(monkeypatch, position):
    shift = find_expert_shift(Ranker().weights)
    shift = replace(shift, declare=replace(shift.declare, margin_slope=-200.0))
    monkeypatch.setattr(answers, "find_expert_shift", lambda *_: shift)
    question = QUESTION | {"hand": "K9.J.AKQT76.AK6", "trump": "D", "seat": 1, "samples": 1000} | position
    (usual,) = analyzer.advise(**question).to_json()
    (change,) = usual["stronger_opponents"]
    best = usual["options"][0]
    own = {} if position else {"lay": " ".join([*best["bid_cards"], "declare"])}
    options = analyzer.advise(**question, **own, opponents="learned").options
    made = next(each.made for each in options if each.call == "declare" and (each.own or position))
    assert (best["call"], change["level"], change["call"]) == ("declare", "expert", "pass")
    assert change["replaced_made"] == pytest.approx(shift.chance_among_experts(DECLARE, made))


@pytest.mark.slow
def test_the_check_tells_a_true_assumption_from_a_false_one():
    script = Path(__file__).parents[2] / "scripts" / "check_advice.py"
    sizes = ["--deals", "12", "--bid-deals", "12", "--samples", "100", "--jobs", "1"]
    command = [
        sys.executable,
        script,
        "heuristic",
        "--opponents",
        "heuristic",
        "--opponents",
        "strangers",
        *sizes,
    ]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    rows = [line.split(" | ") for line in printed.splitlines() if line.startswith("| Bids")]
    known, unknown = (float(row[3].strip("%")) - float(row[2].strip("%")) for row in rows if len(row) == 5)
    assert abs(known) < 6
    assert unknown > 6


def test_a_declare_that_fools_only_some_bots_is_not_advised_and_keeps_its_price_in_the_play():
    hand = {"hand": "K9.J.AKQT76.AK6", "trump": "D", "seat": 1, "samples": 600}

    def bluff(opponents):
        options = analyzer.advise(**hand, lay="SK CA CK declare", opponents=opponents).options
        return next(each for each in options if each.own)

    fooled, unknown, not_fooled = map(bluff, ("learned", "strangers", "heuristic"))
    assert fooled.made > 0.6 > 0.3 > not_fooled.made
    assert fooled.made - 0.1 > unknown.made > not_fooled.made
    assert not unknown.close
    assert analyzer.advise(**hand, bid_cards="SK CA CK", declared=1).options[0].made < unknown.made + 0.1
