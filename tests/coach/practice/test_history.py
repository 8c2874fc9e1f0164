import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest

from analyzer.coach.practice import history as history_module
from analyzer.coach.practice.history import History, Results
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.common.errors import BadInput
from analyzer.game.batch import record_of
from analyzer.game.history import moments_of
from analyzer.game.record import Stage
from tests.tabletop import SAMPLES, played_batch

SAMPLE = SAMPLES / "practice-format-1.json"
DAY = date(2026, 3, 1)


@pytest.fixture(scope="module")
def views():
    return [before.seen_by(1) for before, _ in moments_of(record_of(played_batch(1)[0]), 1)]


def days_when_due(history, view, answers):
    """Answer the drill whenever it is due, and return the days on which that was."""
    days, answers = [], list(answers)
    for day in range(40):
        if answers and history.due(DAY + timedelta(day)):
            days.append(day)
            history.add_answer(view, answers.pop(0), 5.0, DAY + timedelta(day))
    return days


def test_a_mistake_comes_back_until_it_is_answered_rightly_three_times_in_a_row(views):
    history = History()
    history.add_mistake(views[0], 9.0, DAY)
    assert days_when_due(history, views[0], [True, True, False, True, True, True, True]) == [
        0,
        1,
        8,
        9,
        10,
        17,
    ]
    assert history.next_due() is None and history.total()[:2] == (6, 5)


def test_a_missed_problem_is_drilled_and_a_solved_one_is_not(views):
    history = History()
    history.add_answer(views[0], True, 0.0, DAY)
    history.add_answer(views[1], False, 20.0, DAY)
    for _ in range(2):
        history.add_answer(views[-2], False, 4.0, DAY)
    assert [drill.view for drill in history.due(DAY)] == [views[-2], views[1]]
    assert history.total(["card"]) == Results(2, 0, 8.0)
    assert history.total(since=DAY + timedelta(1)) == Results()


def test_a_position_is_drilled_once_whatever_the_players_are_called(views):
    history = History()
    assert history.add_mistake(views[2], 5.0, DAY)
    assert not history.add_mistake(replace(views[2], names=("a", "b", "c")), 5.0, DAY)


def test_the_best_known_drill_makes_room(views, monkeypatch):
    monkeypatch.setattr(history_module, "MOST_DRILLS", 2)
    history = History()
    for view in views[:2]:
        history.add_mistake(view, 5.0, DAY)
    history.add_answer(views[1], True, 0.0, DAY)
    history.add_mistake(views[2], 5.0, DAY)
    assert list(history.drills) == [views[0], views[2]]


def test_answers_from_several_threads_are_all_kept(tmp_path, views):
    def answer(view):
        with HistoryFile(tmp_path / "new").editing() as history:
            history.add_answer(view, False, 2.5, DAY)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(answer, views))
    history = HistoryFile(tmp_path / "new").read()
    assert set(history.drills) == set(views) and history.total() == (len(views), 0, 2.5 * len(views))


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_history_of_format_1_opens(tmp_path, encoding):
    file = HistoryFile(tmp_path)
    file.path.write_text(json.dumps(json.loads(SAMPLE.read_bytes()), indent=2), encoding, newline="\r\n")
    history = file.read()
    assert history.total()[:2] == (4, 1) and len(history.drills) == 3
    assert {view.stage for view in history.drills} == {Stage.BID, Stage.CALL, Stage.PLAY}
    with file.editing():
        pass
    assert file.path.read_bytes() == SAMPLE.read_bytes().replace(b'"format": 1', b'"format": 2', 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: "",
        lambda text: "\0" * 100,
        lambda text: "[]",
        lambda text: "[" * 100_000,
        lambda text: text.replace('"format": 1, "results"', '"results"'),
        lambda text: text.replace('"asked": ', '"asked": -'),
        lambda text: text.replace('"due": "2', '"due": "x'),
        lambda text: text.replace('"kind": "bid"', '"kind": []'),
        lambda text: text.replace('"loss": ', '"loss": NaN, "was": '),
        lambda text: text.replace('["S', '["X'),
    ],
)
def test_a_damaged_history_is_set_aside_and_never_overwritten(tmp_path, capsys, views, damage):
    file, text = HistoryFile(tmp_path), damage(SAMPLE.read_text(encoding="ascii"))
    for number in (1, 2):
        file.path.write_text(text, encoding="ascii", newline="")
        with file.editing() as history:
            history.add_mistake(views[0], 5.0, DAY)
        assert f"kept as practice.damaged-{number}.json" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.glob("*damaged*")] == [text.encode("ascii")] * 2
    assert list(file.read().drills) == [views[0]]


def test_a_newer_history_is_refused_and_left_alone(tmp_path):
    file = HistoryFile(tmp_path)
    file.path.write_text('{"format": 99}', encoding="ascii")
    with pytest.raises(BadInput, match="newer"), file.editing():
        pass
    assert file.path.read_text(encoding="ascii") == '{"format": 99}'
