import csv
import json
from itertools import groupby

import numpy as np
import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from analyzer.common.clustered_means import cluster_sums
from analyzer.common.statistics import clustered_mean
from analyzer.engine.hopeless import hopeless_hands
from analyzer.game.auction import PASS
from analyzer.game.record_json import record_from_json
from analyzer.game.rules_reading import checked_rules
from analyzer.study.matches import match as study
from analyzer.study.matches.luck_and_skill import better_player_leads, deals_needed, first_dealer_edge
from analyzer.study.matches.match import run_matches
from analyzer.study.simulation.pooling import pool
from tests.tabletop import stop_after


def printed(*args):
    result = CliRunner().invoke(main, ["match", "--lang", "en", "--seed", "1", "--bot", "heuristic", *args])
    assert result.exit_code == 0, result.output
    return result.stdout


def recorded(path):
    """The deals of each match, each checked against the rules."""
    deals = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for deal in deals:
        record_from_json(deal)
    return [list(match) for _, match in groupby(deals, key=lambda deal: deal["match"])]


def made(deal):
    bids = [sum("DSHC".index(card[0]) for card in laid) for laid in deal["bid_cards"]]
    return [bid == tricks for bid, tricks in zip(bids, deal["tricks"], strict=True)]


def made_by_attempts(deal):
    record = record_from_json(deal)
    return np.compress(~hopeless_hands(record.hands, record.laid, record.trump), made(deal)).tolist()


def running_totals(match):
    points = [dict(zip(deal["names"], deal["points"], strict=True)) for deal in match]
    return np.cumsum([[deal[f"Player {player}"] for player in (1, 2, 3)] for deal in points], axis=0)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_the_summary_of_games_to_100_follows_from_their_records(tmp_path, rules):
    path = tmp_path / "deals.jsonl"
    args = ("--to", "100", "--rules", rules, "--matches", "150", "--record", str(path), "--format", "json")
    summary, matches = json.loads(printed(*args)), recorded(path)
    assert [match[0]["match"] for match in matches] == list(range(150))
    wins = np.zeros(3)
    for match in matches:
        assert [deal["names"][2] for deal in match] == [
            f"Player {(n + 2) % 3 + 1}" for n in range(len(match))
        ]
        *before, last = running_totals(match)
        assert np.max(before) < 100 <= last.max()
        wins += (last == last.max()) / sum(last == last.max())
    lengths = np.array([len(match) for match in matches])
    assert summary["wins"] == pytest.approx(wins)
    assert (summary["mean_deals"], summary["sd_deals"]) == pytest.approx(
        (lengths.mean(), lengths.std(ddof=1))
    )
    assert sum(row["hands"] for row in summary["rows"]) == 3 * lengths.sum()


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "first"), [((), "NT"), (("--first-trump", "♦"), "D")])
def test_revised_trump_follows_the_deal_before(tmp_path, flags, first):
    path = tmp_path / "deals.jsonl"
    printed("--rules", "revised", *flags, "--matches", "30", "--record", str(path))
    for match in recorded(path):
        assert [deal["trump"] for deal in match] == [first, *("DSHC"[sum(made(deal))] for deal in match[:8])]
        assert not any("turn_up" in deal or "JK" in deal["play"] for deal in match)


@pytest.mark.slow
def test_the_match_is_the_unit_of_error(tmp_path):
    path = tmp_path / "deals.jsonl"
    result = run_matches(checked_rules("revised", premiums=False), 60, bot="heuristic", seed=1, record=path)
    hearts = [
        [each for deal in match if deal["trump"] == "H" for each in made_by_attempts(deal)]
        for match in recorded(path)
    ]
    expected = clustered_mean([sum(hands) for hands in hearts], [len(hands) for hands in hearts])
    assert result.pool(PASS, trump=2).made == pytest.approx(expected)


def test_the_tables_count_as_those_of_simulate():
    result = run_matches(checked_rules(), 300, bot=["heuristic", "heuristic", "random"], seed=1)
    assert result.sums.tallies.hopeless_count > 0
    for premium, kind in [
        (None, {}),
        (0, {"bid": 3}),
        (1, {}),
        (1, {"trump": 4}),
        (0, {"bid": 2, "trump": 0}),
    ]:
        ours, theirs = result.pool(premium, **kind), pool(result.sums.tallies.attempts, premium, **kind)
        assert ours[:2] == theirs[:2] and ours.margin.value == pytest.approx(theirs.margin.value)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["heuristic", "learned"])
def test_three_equal_bots_each_win_a_third_of_nine_deal_matches(bot):
    result = run_matches(checked_rules(), 3000, bot=bot, seed=1)
    share, se = result.sums.wins.mean
    assert (abs(share - 1 / 3) < 3 * se).all() and (se < 0.009).all()
    assert (result.length.value, result.sd_deals, result.sums.wins.total.sum()) == pytest.approx((9, 0, 3000))
    assert first_dealer_edge(result).value == pytest.approx(share[2] - 1 / 3)


@pytest.mark.parametrize("player", range(3))
def test_a_bot_stays_with_its_player_as_the_seats_move(player):
    bots = ["heuristic" if each == player else "random" for each in range(3)]
    assert run_matches(checked_rules(), 200, bot=bots, seed=1).sums.wins.mean.value[player] > 0.8


def test_one_seed_gives_one_result_however_it_is_split(monkeypatch, tmp_path):
    def result(name, jobs):
        rules, path = checked_rules("revised", target=100), tmp_path / name
        return run_matches(rules, 40, seed=5, jobs=jobs, record=path).to_json(), path.read_bytes()

    whole = result("whole", jobs=1)
    monkeypatch.setattr(study, "matches_per_chunk", lambda *_: 7)
    assert result("split", jobs=3) == whole


def test_ctrl_c_keeps_the_finished_matches_and_their_records(monkeypatch, tmp_path):
    monkeypatch.setattr(study, "matches_per_chunk", lambda *_: 7)
    with pytest.raises(KeyboardInterrupt) as stopped:
        run_matches(checked_rules(), 100, record=tmp_path / "deals", progress=stop_after(1))
    assert stopped.value.result.count == len(recorded(tmp_path / "deals")) == 7
    assert not stopped.value.result.complete


def test_deals_needed_is_where_the_chance_stays_at_four_in_five():
    wins = np.arange(1000)[:, None] < [500, 810, 700, 790, 805, 850, 900]
    assert deals_needed(cluster_sums(wins)) == (5, 4, 6, 7, 1000)
    assert deals_needed(cluster_sums(wins[:, :4]))[:3] == (None, 4, None)


@pytest.mark.slow
def test_matches_of_the_length_found_are_won_four_times_in_five():
    needed = deals_needed(
        better_player_leads(
            "heuristic", "random", rules=checked_rules(length=36), matches=3000, seed=1, jobs=None
        )
    )

    def chance(length):
        lineups = [["heuristic" if each == player else "random" for each in range(3)] for player in range(3)]
        runs = [run_matches(checked_rules(length=length), 2000, bot=bots, seed=2) for bots in lineups]
        return np.mean([run.sums.wins.mean.value[player] for player, run in enumerate(runs)])

    assert needed.low <= needed.deals <= needed.high
    assert chance(needed.low - 1) < 0.8 < chance(needed.high + 1)


def test_the_table_answers_the_questions_that_its_matches_bear_on():
    game = printed("--to", "100", "--matches", "300")
    assert "A game to 100 lasts" in game and "first dealer's share" in game and "Ordinary bids" in game
    unequal = printed("--bot", "random,heuristic,random", "--matches", "300")
    assert "Player 2 wins four matches in five" in unequal and "first dealer's share" not in unequal
    single = printed("--matches", "1", "--length", "1")
    assert "no conclusions" in single and "1 match of 1 deal," in single
    assert "100 点先取のマッチは平均" in printed("--to", "100", "--matches", "300", "--lang", "ja")


def test_rates_in_json_are_rounded_once():
    for seed in range(10):
        fields = run_matches(checked_rules(length=1), 5, bot="random", seed=seed).to_json()
        assert fields["won"] == [round(6 * wins) / 30 for wins in fields["wins"]]


def test_csv_has_a_row_a_player():
    rows = list(csv.DictReader(printed("--matches", "50", "--format", "csv").splitlines()))
    wins = json.loads(printed("--matches", "50", "--format", "json"))["wins"]
    assert [(row["player"], float(row["wins"])) for row in rows] == list(zip("123", wins, strict=True))
