import shutil
from dataclasses import replace

import pytest

from analyzer import simulate
from analyzer.bots.expert_shift import find_expert_shift
from analyzer.cli.screens.simulate import run_blocks
from analyzer.engine.policies.weights import SHIPPED, load_weights, save_weights
from analyzer.study.simulation.run import open_run
from analyzer.study.simulation.tallies import REQUIRED_SHAPES, Tallies
from tests.tabletop import SAMPLES


def printed(run):
    return "\n".join(map(str, run_blocks(run)))


def test_the_default_table_gives_the_stored_rates_among_experts():
    run = simulate(100, seed=1)
    shift = find_expert_shift(run.plan.weights)
    declares, reveals = (shift.rates[call].expert_rate for call in ("declare", "reveal"))
    assert f"Among experts: declares {declares:.0%}, reveals {reveals:.0%}." in printed(run)


@pytest.mark.parametrize("changes", [{"force": "declare"}, {"bot": "heuristic"}, {"defenders": "random"}])
def test_other_tables_do_not_borrow_those_rates(changes):
    assert "Among experts: declares" not in printed(simulate(100, seed=1, **changes))


@pytest.mark.slow
def test_other_weights_are_told_how_to_measure_them(tmp_path):
    weights = load_weights(shutil.copy(SHIPPED, tmp_path / "copy.npz"))
    weights["caution"] += 1
    save_weights(tmp_path / "mine.npz", weights)
    shutil.copy(SHIPPED.with_name("learned.experts.json"), tmp_path / "mine.experts.json")
    text = printed(simulate(100, seed=1, bot=f"learned:weights={tmp_path / 'mine.npz'}"))
    assert "Among experts: declares" not in text
    assert text.endswith(f"scripts/expert_table.py --weights {tmp_path / 'mine.npz'}")


def test_a_run_of_the_first_release_names_the_weights_to_measure():
    run = simulate(100, seed=1)
    older = replace(run, plan=replace(run.plan, version="0.1.0", weights="4520030d"))
    assert printed(older).endswith("expert_table.py --weights released")


def test_the_table_says_how_many_hands_it_leaves_out():
    run = simulate(2000, bot="random", seed=1)
    assert f"left out: {sum(row['hopeless_count'] for row in run.rows):,} " in printed(run)
    assert "left out" not in printed(open_run(SAMPLES / "run-format-1"))


def test_only_a_run_that_did_not_count_hopeless_hands_has_the_footnote():
    run = simulate(2000, bot="random", seed=1)  # which seldom makes a bid of 8
    run = replace(run, plan=replace(run.plan, bots=("learned",) * 3))
    older = replace(run, tallies=Tallies({name: run.tallies[name] for name in REQUIRED_SHAPES}))
    assert ("†" in printed(run), "†" in printed(older)) == (False, True)
