import json
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import analyzer
from analyzer import BadInput, simulate
from analyzer.bots import lineup
from analyzer.common import arguments
from analyzer.game.record_json import record_from_json
from analyzer.study.simulation import playing
from analyzer.study.simulation.pooling import ROW_FIELDS
from tests.tabletop import stop_after


def records_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])
def test_one_seed_gives_one_result_whatever_the_jobs_and_chunks(tmp_path, monkeypatch, bot):
    def outcome(**how):
        run = simulate(1000, bot=bot, seed=5, record=tmp_path / "r", export_hands=tmp_path / "h", **how)
        return run, (tmp_path / "r").read_bytes(), (tmp_path / "h").read_bytes()

    whole = outcome(jobs=1)
    monkeypatch.setattr(lineup, "LARGEST_CHUNK", 97)
    monkeypatch.setattr(playing, "BATCH_SIZE", 41)
    assert outcome(jobs=3) == whole
    with ThreadPoolExecutor(2) as executor:
        assert outcome(executor=executor) == whole
    assert simulate(1000, bot=bot, seed=6).tallies != whole[0].tallies


def test_a_drawn_seed_repeats_its_run():
    run = simulate(100, bot="random")
    assert simulate(100, bot="random", seed=run.seed) == run


def test_the_default_bot_is_learned_and_its_weights_are_named():
    result = simulate(30, seed=1).to_json()
    assert result["bots"] == ["learned"] * 3
    assert result["weights"]
    assert simulate(30, bot="random").to_json()["weights"] is None


def test_the_frame_counts_every_hand():
    run = analyzer.simulate(deals=1e3, bot="heuristic", seed=1)
    frame = run.frame()
    assert isinstance(run, analyzer.Run)
    assert tuple(frame.columns) == ROW_FIELDS
    assert (frame["hands"].sum(), frame["margin_sum"].sum()) == (3000, 0)


@pytest.mark.parametrize("call", ["declare", "reveal"])
def test_a_forced_call_goes_round_the_seats(tmp_path, monkeypatch, call):
    monkeypatch.setattr(lineup, "LARGEST_CHUNK", 7)
    run = simulate(30, bot="heuristic", force=call, seed=1, record=tmp_path / "deals")
    for index, record in enumerate(records_of(tmp_path / "deals")):
        assert record["force"] == {"seat": index % 3 + 1, "call": call}
        assert record["calls"] == [call if seat == index % 3 else "pass" for seat in range(3)]
    assert run.frame().groupby("premium")["hands"].sum().to_dict() == {"none": 60, call: 30}


def test_without_premiums_nobody_calls():
    frame = simulate(2000, bot="heuristic", premiums=False, seed=1).frame()
    assert {*frame["premium"], *frame["against"]} == {"none"}


@pytest.mark.parametrize(("typed", "code"), [("ハート", "H"), ("no trump", "NT"), ("d", "D")])
def test_a_fixed_trump(typed, code):
    run = simulate(200, bot="random", trump=typed, seed=1)
    assert {row["trump"] for row in run.rows} == {run.to_json()["trump"]} == {code}


def test_holder_and_defenders_change_only_the_play(tmp_path):
    settings = {"bot": "heuristic", "force": "declare", "seed": 1}
    simulate(50, record=tmp_path / "plain", **settings)
    run = simulate(50, record=tmp_path / "swapped", holder="random", defenders="random", **settings)
    pairs = list(zip(records_of(tmp_path / "plain"), records_of(tmp_path / "swapped"), strict=True))
    assert all(one[name] == other[name] for one, other in pairs for name in ("hands", "bid_cards", "calls"))
    assert any(one["play"] != other["play"] for one, other in pairs)
    assert (run.to_json()["holder"], run.to_json()["defenders"]) == ("random", "random")


def test_records_and_exported_hands_agree_with_the_totals(tmp_path):
    run = simulate(300, seed=2, record=tmp_path / "deals.jsonl", export_hands=tmp_path / "hands.csv")
    records, hands = records_of(tmp_path / "deals.jsonl"), pd.read_csv(tmp_path / "hands.csv")
    assert all(record_from_json(record).turn_up is not None for record in records)
    assert hands["points"].tolist() == [points for record in records for points in record["points"]]
    assert hands["made"].sum() == run.frame()["made_count"].sum()
    assert (tmp_path / "hands.csv").read_bytes().startswith(b"\xef\xbb\xbfdeal,")


@pytest.mark.slow
def test_memory_does_not_grow_with_the_run(tmp_path, monkeypatch):
    def peak(deals):
        tracemalloc.start()
        try:
            simulate(deals, bot="random", jobs=1, record=tmp_path / "r", export_hands=tmp_path / "h")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(lineup, "LARGEST_CHUNK", 500)
    peak(1)
    assert peak(30_000) < 1.2 * peak(3000)


def test_ctrl_c_keeps_the_deals_that_are_finished(tmp_path):
    with pytest.raises(KeyboardInterrupt) as stop:
        simulate(10**9, bot="random", seed=1, record=tmp_path / "cut", progress=stop_after(1))
    run = stop.value.run
    assert not run.complete
    assert run.tallies == simulate(run.deals, bot="random", seed=1, record=tmp_path / "whole").tallies
    assert (tmp_path / "cut").read_bytes() == (tmp_path / "whole").read_bytes()


@pytest.mark.parametrize("saving", [False, True])
def test_ctrl_c_before_any_deal_leaves_an_older_file(tmp_path, tmp_path_factory, saving):
    out = tmp_path_factory.mktemp("run") if saving else None
    (tmp_path / "deals").write_bytes(b"older")
    with pytest.raises(KeyboardInterrupt) as stop:
        simulate(100, bot="random", record=tmp_path / "deals", out=out, progress=stop_after(0))
    assert (stop.value.run.deals, stop.value.run.rows) == (0, [])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"older"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"force": "pass"}, "force is declare or reveal"),
        ({"executor": 4}, "executor must be"),
        ({"executor": ThreadPoolExecutor(1), "scheduler": "127.0.0.1:1"}, "not both"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"premiums": "no"}, "premiums must be True or False"),
    ],
)
def test_bad_arguments_are_refused(settings, cause):
    with pytest.raises(BadInput, match=cause):
        simulate(10, **settings)


@pytest.mark.parametrize("seat", ["bot", "one of three", "defenders"])
def test_a_function_is_called_from_the_callers_thread_unless_jobs_are_asked_for(monkeypatch, seat):
    monkeypatch.setattr(arguments, "usable_cores", lambda: 4)
    monkeypatch.setattr(lineup, "LARGEST_CHUNK", 2)
    threads = set()

    def rule(view):
        threads.add(threading.current_thread())

    table = {"bot": ["random", rule, "random"]} if seat == "one of three" else {seat: rule}
    alone = simulate(6, seed=1, force="declare", **table)
    assert threads == {threading.current_thread()}
    assert simulate(6, seed=1, force="declare", jobs=2, **table).rows == alone.rows and len(threads) > 1
