from dataclasses import replace

from analyzer.bots.expert_shift import read_expert_shift
from analyzer.study.report.article.experts import among_experts
from analyzer.study.report.data_file import open_evidence
from tests.tabletop import SAMPLES

EVIDENCE = open_evidence(SAMPLES / "report-format-2")


def test_the_table_has_ordinary_bids_and_the_declares_of_each_trump():
    shift = read_expert_shift(SAMPLES / "experts-format-2.json")
    (_, shown), (_, exact) = among_experts(replace(EVIDENCE, expert_shift=shift))
    rate = shift.rates["declare-NT"]
    assert len(shown.rows) == 8
    assert ("Declare at no trump", f"{rate.made / rate.hands:.0%}", f"{rate.expert_rate:.0%}") in shown.rows
    assert exact.rows[0][-1] == f"{shift.rates['none'].expert_hands:,}"


def test_older_data_shows_the_rates_that_it_has():
    (_, shown), _ = among_experts(EVIDENCE)
    assert [row[0] for row in shown.rows] == ["Declare", "Reveal"]


def test_a_bot_without_rates_says_so():
    (text,), details = among_experts(replace(EVIDENCE, expert_shift=None, expert_rates={}))
    assert "not known" in text and not details
