from dataclasses import replace
from pathlib import Path

from analyzer.features.report.experiments.data_file import open_evidence
from analyzer.features.report.figures.high_bids import given_up_notes, perfect_score_notes

PUBLISHED = Path(__file__).parents[3] / "results" / "en"


def test_figures_say_that_learned_gives_high_bids_up_and_say_it_of_no_other_bot():
    evidence = open_evidence(PUBLISHED)
    assert given_up_notes(evidence)[0].startswith("Bids of 8, 9 include hopeless hands")
    assert "learned made 0 of its 15,574" in perfect_score_notes(evidence)[0]
    other = replace(evidence, plan=replace(evidence.plan, bots=("heuristic",) * 3))
    assert given_up_notes(other) == perfect_score_notes(other) == []
