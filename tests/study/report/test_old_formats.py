import shlex
from dataclasses import replace

import numpy as np
import pytest

from analyzer.common.clustered_means import ClusterSums, stacked
from analyzer.game.auction import DECLARE
from analyzer.study.report.article.sections import sections
from analyzer.study.report.data_file import data_bytes, open_evidence
from analyzer.study.report.old_formats import NOT_IN_FORMAT_1, converted
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.trials.measuring import binned
from tests.tabletop import SAMPLES

OLD, NEW = (open_evidence(SAMPLES / f"report-format-{number}") for number in (1, 4))
MIDDLE = open_evidence(SAMPLES / "report-format-2")


def test_what_format_1_lacks_has_the_right_shape_and_no_hands():
    for experiment, results in NOT_IN_FORMAT_1.items():
        for name in results:
            sums = OLD[experiment][name]
            assert isinstance(sums, ClusterSums) and sums.sums.shape == MIDDLE[experiment][name].sums.shape
            assert not sums.sums.any()


def test_the_article_leaves_out_what_format_1_lacks():
    old, new = ({section.anchor for section in sections(each)} for each in (OLD, NEW))
    assert old < new and all(anchor.startswith(("strategy", "part-", "revised")) for anchor in new - old)
    assert "nan" not in str(sections(OLD)).lower().split()


def test_format_3_adds_the_section_on_revised_rules():
    latest = open_evidence(SAMPLES / "report-format-3")
    has_it = ["revised" in {section.anchor for section in sections(each)} for each in (OLD, MIDDLE, latest)]
    assert has_it == [False, False, True] and MIDDLE.omitted - latest.omitted == {"classic-and-revised"}
    command = shlex.split(sections(latest)[-2].details[-1].text)
    assert command[2:] == [f"{base} exact 10/10/10 declare 200" for base in ("classic", "revised")]


def test_format_1_keeps_its_own_expert_table():
    change = binned(np.array([-1, 0, 0, 0] * 50), (0, 1))[0]
    stored = {**OLD.unconverted, "experts": {"made": stacked([change] * 3)}}
    rates = converted(replace(OLD, experiments=stored)).expert_rates
    assert rates["experts", DECLARE].value == pytest.approx(made_rate(OLD.tallies, DECLARE).value - 0.25)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_data_is_converted_alike_after_it_was_saved_again(tmp_path, number):
    old = open_evidence(SAMPLES / f"report-format-{number}")
    (tmp_path / "data.json.gz").write_bytes(data_bytes(old))
    again = open_evidence(tmp_path)
    assert again.omitted == old.omitted and data_bytes(again) == data_bytes(old)
