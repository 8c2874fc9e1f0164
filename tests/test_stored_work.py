import shutil

import pytest

import analyzer
from analyzer.common.errors import BadInput
from analyzer.game.rules_reading import checked_rules
from analyzer.stored_work import check_output
from analyzer.study.matches.match import run_matches
from tests.tabletop import SAMPLES

WORK = {
    "match-format-1.jsonl": "a saved match",
    "match-format-2.jsonl": "a saved match",
    "run-format-1/run.json": "a saved run",
    "report-format-2/data.json.gz": "a report's data",
    "practice-format-1.json": "a practice history",
    "weights-format-2.npz": "a bot's weights",
    "experts-format-1.json": "a bot's rates among experts",
    "records-format-1.jsonl": "deals or positions that people played",
    "score-pad.txt": "a score pad",
}


@pytest.mark.parametrize(("sample", "work"), WORK.items())
def test_stored_work_is_known_under_any_name(tmp_path, sample, work):
    with pytest.raises(BadInput, match=f"renamed holds {work}"):
        check_output(shutil.copy(SAMPLES / sample, tmp_path / "renamed"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp932", "euc_jp"])
def test_a_long_pad_with_a_slip_is_still_work(tmp_path, encoding):
    path = tmp_path / "pad.txt"
    path.write_text("例会\n切り札：紫\n手札：AQ9.J86.AQ976.A\n1. DK D6\n" * 1000, encoding, newline="\r")
    with pytest.raises(BadInput, match="a score pad"):
        check_output(path)


@pytest.mark.parametrize(
    "write",
    [lambda path: analyzer.simulate(1, record=path), lambda path: run_matches(checked_rules(), record=path)],
)
def test_the_python_functions_leave_a_match_alone(tmp_path, write):
    path = shutil.copy(sample := SAMPLES / "match-format-2.jsonl", tmp_path / "m.jsonl")
    with pytest.raises(BadInput, match="a saved match"):
        write(path)
    assert path.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize(("name", "format"), [("a.XLSX", "csv"), ("a.csv", "json"), ("a.json", "table")])
def test_an_ending_must_not_contradict_the_format(tmp_path, name, format):
    with pytest.raises(BadInput, match=f"{format} would be written"):
        check_output(tmp_path / name, format)


def test_a_match_copied_from_a_chat_is_still_work(tmp_path):
    (path := tmp_path / "m").write_bytes(
        b"```json\n" + (SAMPLES / "match-format-2.jsonl").read_bytes() + b"```"
    )
    with pytest.raises(BadInput, match="a saved match"):
        check_output(path)


def test_records_of_bots_are_written_over(tmp_path):
    path = tmp_path / "deals.jsonl"
    run_matches(checked_rules(), 2, bot="random", record=path, jobs=1)
    for deals in (2, 1):
        analyzer.simulate(deals, bot="random", record=path, jobs=1)
    assert len(path.read_bytes().splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    ("text", "work"),
    [
        ("example,hand,trump,made,points\n1,AQ9.J86.AQ976.A,H,yes,22\n", "a sheet of hands"),
        ('例会\n\n席;手札（12枚）\n1;"AQ9.J8\n', "a sheet of hands"),
        ("# Mine\nbid trumps\nplay the hihgest card\n", "a system"),
        ("エースをできるだけ残す\nビッド0なら、デクレアする\n", "a system"),
        ('{"format": 1, "trump": "H", "seat": 1, "hands": ["AQ9.J86.AQ976.A", null, null]}', "deals or"),
    ],
)
def test_whatever_a_command_reads_is_work(tmp_path, text, work, encoding):
    (path := tmp_path / "mine").write_text(text, encoding)
    with pytest.raises(BadInput, match=f"mine holds {work}"):
        check_output(path)
