import json
import sys

import pytest
from click.testing import CliRunner

from analyzer import duel
from analyzer.bots.lineup import make_lineup
from analyzer.cli.main import main
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import record_of
from analyzer.game.record_json import record_to_json
from tests.tabletop import HAND

TO_BID = {"trump": "H", "seat": 2, "hands": [None, HAND, None]}
TO_CALL = TO_BID | {"bid_cards": [None, "SQ S9 DA", None], "calls": ["pass"]}
TO_FOLLOW = TO_CALL | {"calls": ["pass"] * 3, "play": ["CK"]}
TO_CHOOSE = TO_FOLLOW | {"play": ["DK"]}


def answers(*lines, bot="learned", seed="0"):
    text = b"\n".join(line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    result = CliRunner().invoke(main, ["engine", "--bot", bot, "--seed", seed, "--lang", "en"], input=text)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("bot", ["random", "heuristic", "learned", "search:samples=8"])
def test_each_stage_gets_its_answer_whatever_came_before(bot):
    views = [TO_BID, TO_CALL, TO_FOLLOW, TO_CHOOSE]
    bid, call, forced, card = forwards = answers(*views, bot=bot)
    assert len(bid["bid_cards"]) == 3 and call["call"] in ("pass", "declare", "reveal")
    assert forced == {"card": "CA"} and card["card"] in ("DQ", "D9", "D7", "D6")
    assert answers(*reversed(views), bot=bot) == forwards[::-1]


def test_the_seed_decides_chance():
    assert len({str(answers(TO_BID, bot="random", seed=str(seed))) for seed in range(4)}) > 1


def test_the_joker_is_named_as_the_view_names_it():
    view = TO_FOLLOW | {"trump": "C", "turn_up": "CA"}
    with_joker = view | {"hands": [None, "♠AQ9 ♥J86 ♦AQ976 joker", None]}
    assert answers(view, with_joker) == [{"card": "CA"}, {"card": "JK"}]


def test_imposed_calls_are_made():
    force = {"force": {"seat": 2, "call": "reveal"}}
    assert answers(TO_CALL | force, bot="random") == [{"call": "reveal"}]


def finished_view():
    batch = deal_batch(1, 0, 1)
    make_lineup("random").run(batch)
    return record_to_json(record_of(batch[0]).seen_by(0))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "not valid JSON"),
        (b" ", "empty"),
        (b"\x81\x00\x81", "not text"),
        pytest.param(b"[" * 5000, "nested deeper", id="deep"),
        pytest.param(b"x" * 500_000, "longer than the limit", id="long"),
        ([1], "JSON object"),
        (TO_BID | {"seat": None}, "needs `seat`"),
        (TO_CALL | {"calls": []}, "seat 1's turn"),
        (TO_FOLLOW | {"play": ["CA"]}, "does not hold"),
        (finished_view, "the deal is over"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_engine_goes_on(line, cause):
    error, next_answer = answers(line() if callable(line) else line, TO_FOLLOW)
    assert cause in error["error"] and next_answer == {"card": "CA"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932"])
def test_lines_as_windows_sends_them(encoding):
    view = TO_FOLLOW | {"hands": [None, "SAQ9 HJ86 DAQ976 クラブのA", None]}
    assert answers((json.dumps(view, ensure_ascii=False) + "\r").encode(encoding)) == [{"card": "CA"}]


@pytest.mark.slow
def test_the_engine_as_an_outside_program_plays_just_as_the_bot_does():
    outside = f'cmd:"{sys.executable}" -m analyzer engine --bot heuristic'
    first, second = (duel(bot, "learned", deals=40, seed=3, jobs=1) for bot in (outside, "heuristic"))
    assert (first.margin, first.made) == (second.margin, second.made)
