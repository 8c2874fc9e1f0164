import gzip
import json
import shutil
from pathlib import Path

import pytest

from analyzer.common.errors import BadInput
from analyzer.game.auction import DECLARE
from analyzer.study.report.data_file import DATA_FILE, data_bytes, open_evidence
from analyzer.study.report.figures.catalogue import figures_in
from analyzer.study.simulation.success_maps import made_rate
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "report-format-2"


def test_a_report_of_format_1_opens_whole_and_can_be_saved_again(tmp_path):
    path = SAMPLES / "report-format-1" / DATA_FILE
    evidence = open_evidence(path)
    assert (evidence.deals, evidence.plan.seed, made_rate(evidence.tallies, DECLARE).hands) == (5000, 1, 2272)
    (tmp_path / DATA_FILE).write_bytes(data_bytes(evidence))
    first, again = (json.loads(gzip.decompress(each.read_bytes())) for each in (path, tmp_path / DATA_FILE))
    assert again["experiments"] == first["experiments"]
    assert figures_in(open_evidence(tmp_path)) == figures_in(evidence)


def test_a_report_of_format_2_opens_and_saves_the_same():
    saved, again = (SAMPLE / DATA_FILE).read_bytes(), data_bytes(open_evidence(SAMPLE))
    saved, again = (json.loads(gzip.decompress(each)) for each in (saved, again))
    assert again["expert_shift"].items() >= saved["expert_shift"].items()
    assert again == saved | {"format": 4, "expert_shift": again["expert_shift"]}


def changed(content, **fields):
    return gzip.compress(json.dumps(json.loads(gzip.decompress(content)) | fields).encode("ascii"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-200], "damaged"),
        (lambda content: content[:900] + bytes([content[900] ^ 1]) + content[901:], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: gzip.decompress(content), "damaged"),
        (lambda content: gzip.compress(b"[" * 20_000_000), "damaged"),
        (lambda content: changed(content, experiments={}), "damaged"),
        (lambda content: changed(content, format=99), "newer release"),
    ],
)
def test_spoilt_data_is_refused_by_name(tmp_path, spoil, cause):
    path = Path(shutil.copy(SAMPLE / DATA_FILE, tmp_path))
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BadInput, match=f"{DATA_FILE}.* {cause}"):
        open_evidence(tmp_path)


def test_a_folder_with_nothing_saved_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no saved report"):
        open_evidence(tmp_path)
