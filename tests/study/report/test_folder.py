import shutil

import pytest

from analyzer.common.errors import BadInput
from analyzer.study.report.folder import report_folder
from tests.tabletop import SAMPLES


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES / "report-manifest-format-1", tmp_path / "report")


def figure_files(folder):
    return {path.name for path in (folder / "figures").iterdir()}


def test_a_manifest_of_format_1_opens_whole(folder):
    assert report_folder(folder).written().keys() == {f"figures/{name}" for name in figure_files(folder)}
    assert len(figure_files(folder)) == 6


def test_it_tells_an_edited_figure_from_the_reports_own(folder):
    (folder / "figures/bids.csv").write_text("mine", encoding="utf-8")
    with pytest.raises(BadInput, match=r"bids\.csv has been edited"):
        report_folder(folder)


def test_figures_under_an_earlier_name_are_cleared_away_unless_edited(folder):
    (folder / "figures/declare-gain.csv").write_text("mine", encoding="utf-8")
    report_folder(folder).replace({"figures/bids.csv": b"new"})
    assert figure_files(folder) == {"bids.csv", "declare-gain.csv"}
