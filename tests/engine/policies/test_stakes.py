import numpy as np
import pytest

import analyzer
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import _bid, _play_in_groups
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.rules_reading import checked_rules
from tests.tabletop import played


def calls(bot, deals=5000, **keys):
    batch = played(deal_batch(1, 0, deals, rules=checked_rules(keys)), bot)
    return np.bincount(batch["premium"], minlength=3)


@pytest.mark.parametrize("bot", ["learned", "heuristic", "intermediate"])
def test_no_bot_calls_for_nothing(bot):
    assert calls(bot)[[DECLARE, REVEAL]].all()
    assert calls(bot, declare=0)[DECLARE] == calls(bot, reveal=0)[REVEAL] == 0
    assert calls(bot, declare=0, reveal=0)[PASS] == 5000


@pytest.mark.slow
def test_search_does_not_call_for_nothing():
    assert calls("search:samples=5", 40, declare=0, reveal=0)[PASS] == 40


def test_learned_calls_more_often_for_more():
    halved, classic, raised = (
        calls("learned", declare=d, reveal=r)[PASS] for d, r in ((15, 30), (30, 60), (60, 90))
    )
    assert halved > classic > raised


def test_learned_bids_higher_when_tricks_pay_more():
    usual, paid = (
        played(deal_batch(1, 0, 3000, rules=checked_rules({"trick": n})), "learned") for n in (1, 6)
    )
    assert paid["bids"].mean() > usual["bids"].mean() + 0.1


@pytest.mark.parametrize("bot", ["learned", pytest.param("search:samples=5", marks=pytest.mark.slow)])
def test_doubling_every_score_changes_no_choice(bot):
    small, large = (
        played(deal_batch(2, 0, 2000 if bot == "learned" else 10, rules=checked_rules(keys)), bot)
        for keys in ({"trick": n, "exact": [10 * n] * 3, "declare": 20 * n, "reveal": 50 * n} for n in (1, 2))
    )
    assert (small["play"] == large["play"]).all() and (2 * small["points"] == large["points"]).all()


def test_other_rules_compile_nothing():
    analyzer.simulate(10, seed=1)
    before = len(_bid.signatures), len(_play_in_groups.signatures)
    analyzer.simulate(10, seed=1, rules={"base": "revised", "declare": 1000})
    assert (len(_bid.signatures), len(_play_in_groups.signatures)) == before
