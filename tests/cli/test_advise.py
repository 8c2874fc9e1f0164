import csv
import io
import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from analyzer.cli.main import main
from analyzer.cli.terminal import trump_prompt
from analyzer.coach.advice import replies as answers
from analyzer.coach.advice.figure import advice_figure
from analyzer.coach.advice.questions import OwnChoices, typed_questions
from analyzer.common.language import speaking
from analyzer.drawing.options import figure_options
from analyzer.game.cards import HEARTS
from analyzer.game.match_score import MatchScore
from analyzer.game.typed_deals import TypedDeal
from analyzer.ranking.ranker import Ranker
from tests.figure_checks import assert_legible, words_of
from tests.tabletop import ALL_TRUMPS, HAND, VIEW

# Several lays of `ALL_TRUMPS` are all but sure, and which comes first must not depend on the weights.
SURE = ["--trump", "H", "--bot", "heuristic"]
WITH_JOKER = "♠AQ9 ♥J6 ♦AQ976 ♣A JK"
ASKED = [HAND, "--trump", "hearts", "--seat", "2"]
LAID = [*ASKED, "--bid-cards", "♠Q9 ♦A"]
AT_A_CARD = [*LAID, "--declared", "1", "--shown", "♣6 ♦8 ♦10", "--played", "♦K"]
IN_A_REVEAL = [
    *LAID,
    "--revealed",
    "1",
    "--shown",
    "♣6 ♦108",
    "--shown-hand",
    "♠876 ♥7 ♣10987",
    "--played",
    "DK",
]
SHEET = f"name,hand,trump,turn_up,seat,made\n=1+1,{HAND},H,,2,x\n山田,{WITH_JOKER},,H8,,\n"


def advise(*arguments, lang="en", input=None):
    return CliRunner().invoke(
        main, ["advise", "--lang", lang, "--samples", "100", *map(str, arguments)], input
    )


def json_lines(*arguments, input=None):
    result = advise(*arguments, "--format", "json", input=input)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_answer_opens_with_one_sentence_and_teaches():
    text = advise(*ALL_TRUMPS.split(), *SURE, "--seat", "1", "--lay", "♥AKQ declare", "--detail").stdout
    assert re.match(r"Lay .8 .7 .6 to bid [69], and reveal: your bid is then certain.\n", text)
    for part in (
        f"Hand: {ALL_TRUMPS}",
        "You keep ♥AKQJ109",
        "Declaring with the same cards would lose",
        "The best way to make each bid",
        "Your choice, ♥A ♥K ♥Q and declare:",
        "It is the same as ♥8 ♥7 ♥6",
        "Margin is a player's points",
        "This assumes",
        "Winners, which outrank",
        "Show me",
        "The difference of",
        "± is the 95% range",
    ):
        assert part in text


def test_touching_cards_are_one_choice():
    text = advise(
        ALL_TRUMPS, "--trump", "H", "--seat", "1", "--bid-cards", "♣876", "--declared", "1", "--top", "2"
    )
    assert "Your cards are touching" in text.stdout


def test_with_no_seat_all_three_are_answered():
    text = advise(ALL_TRUMPS, *SURE, "--detail").stdout
    assert re.match(
        r"In any seat, lay .8 .7 .6 to bid [69], and reveal.\n|The best choice depends on your seat", text
    )
    assert text.count("You keep") == 3


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["♠1087 ♥1087 ♦1087 ♣1087", "--turn-up", "♣10", "--lay", "♠10 ♥10 ♦10 reveal", "--lay", "♠8 ♥10 ♦10"],
        [*ASKED, "--no-premiums", "--samples", "1"],
        LAID,
        [*ASKED, "--scores", "100,120,135", "--deals-left", "1", "--lay", "♥J86 reveal"],
        [*AT_A_CARD, "--scores", "100,120,135", "--deals-left", "1", "--card", "Q"],
        IN_A_REVEAL,
        ["--file", "-"],
    ],
)
def test_everything_fits_80_columns(arguments, lang):
    result = advise(*arguments, "--detail", lang=lang, input=SHEET)
    assert result.exit_code == 0 and "nan" not in result.stdout
    assert max(map(cell_len, result.stdout.splitlines())) <= 80


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "arguments",
    [
        ASKED,
        ASKED[:3],
        LAID,
        [*ASKED, "--scores", "100,120,135", "--deals-left", "1"],
        [*AT_A_CARD, "--scores", "100,120,135", "--deals-left", "1"],
        IN_A_REVEAL,
    ],
)
def test_the_first_screen_fits_a_small_terminal_and_leaves_out_the_accounts(arguments, lang):
    text = advise(*arguments, lang=lang).stdout
    assert 10 < len(text.splitlines()) < 24 and max(map(cell_len, text.splitlines())) <= 80
    assert "The difference of" not in text and "--detail" in text


def test_json_has_the_plan_and_an_example_that_replays():
    (line,) = json_lines(*ASKED, "--lay", "♥J86 reveal")
    assert line["plan"]["needs"] == line["options"][0]["bid"] and list(line["labels"]) == line["kept"]
    for example, comparison in (
        (line["example"], line["comparison"]),
        *((each["example"], each) for each in line["own_comparisons"]),
    ):
        assert list(example) == ["better", "worse"]
        assert all(example[name]["bid_cards"][1] == comparison[name]["bid_cards"] for name in example)
        records = "\n".join(map(json.dumps, example.values()))
        assert CliRunner().invoke(main, ["replay", "-"], input=records).exit_code == 0


def test_json_has_the_promised_shape():
    (line,) = json_lines(*ASKED, "--top", "3")
    assert line.items() >= {"trump": "H", "seat": 2, "seed": 0, "bot": "learned"}.items()
    assert line["hand"][:4] == ["SA", "SQ", "S9", "HJ"] and len(line["options"]) == 3
    best = line["options"][0]
    assert set(best) >= {
        "bid_cards",
        "bid",
        "call",
        "held",
        "made",
        "made_se",
        "margin",
        "margin_se",
        "points",
    }
    assert sorted(line["kept"] + best["bid_cards"]) == sorted(line["hand"])
    assert [each["bid"] for each in line["by_bid"]] == list(range(8))
    assert json_lines(*ASKED, "--samples", "1")[0]["options"][0]["margin_se"] is None


def test_flags_and_a_file_give_the_same_position():
    (line,) = json_lines("--position", "-", input=json.dumps(VIEW))
    assert [line] == json_lines(*AT_A_CARD)
    assert set(line["options"][0]) & {"bid_cards", "bid", "call", "card"} == {"card"}
    assert {each["call"] for each in json_lines(*LAID, "--declared", "1")[0]["options"]} == {"pass", "reveal"}


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_answers_each_row_as_if_asked_alone(encoding):
    saved = ("My hands\n\n" + SHEET).replace(",", ";").replace("\n", "\r\n").encode(encoding)
    lines = json_lines("--file", "-", input=saved)
    assert [(line["line"], line["seat"]) for line in lines] == [(4, 2), (5, 1), (5, 2), (5, 3)]
    assert lines[0]["options"] == json_lines(*ASKED)[0]["options"]


def test_flags_fill_a_sheets_empty_cells():
    lines = json_lines("--file", "-", "--trump", "NT", "--seat", "3", input=f"{SHEET},{HAND},,,,\n")
    assert [(line["trump"], line["seat"]) for line in lines] == [("H", 2), ("H", 3), ("NT", 3)]


def test_a_sheets_premiums_column_sets_the_rules_of_its_row():
    sheet = f"hand,trump,seat,Premiums\n{HAND},H,2,no\n{HAND},H,2,\n"
    assert [line["premiums"] for line in json_lines("--file", "-", input=sheet)] == [False, True]
    assert advise("--file", "-", input=sheet).stdout.count("♣A") >= 2


def test_a_sheets_text_stays_text():
    text = advise("--file", "-", "--format", "csv", "--top", "1", input=SHEET).stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["name"] for row in rows] == ["'=1+1", "山田", "山田", "山田"]
    assert rows[0]["your_made"] == "x" and 0 < float(rows[0]["made"]) < 1


def test_a_bad_row_is_reported_before_any_work(monkeypatch):
    monkeypatch.setattr(answers, "answer_for", lambda *_, **__: pytest.fail("the work began"))
    result = advise("--file", "-", input=f"{SHEET},♠AQx,H,,1,\n")
    assert result.exit_code == 2 and "line 4" in result.stderr and "small cards matter" in result.stderr


def test_ctrl_c_keeps_a_sheets_finished_answers(monkeypatch):
    answer_for = answers.answer_for

    def interrupted(ranker, view, **settings):
        if view.turn == 0:
            raise KeyboardInterrupt
        return answer_for(ranker, view, **settings)

    monkeypatch.setattr(answers, "answer_for", interrupted)
    result = advise("--file", "-", "--format", "json", input=SHEET)
    assert (result.exit_code, json.loads(result.stdout)["line"]) == (130, 2)
    assert "Only 1 of 4" in result.stderr


@pytest.mark.parametrize(
    ("hand", "replies", "read"),
    [
        (HAND, "purple\nハート\n", ("H", None)),
        (HAND, "♠9\n", ("NT", "S9")),
        (WITH_JOKER, "H\nH8\n", ("H", "H8")),
    ],
)
def test_a_terminal_is_asked_for_the_trump(monkeypatch, hand, replies, read):
    monkeypatch.setattr(trump_prompt, "_is_attended", lambda: True)
    (line,) = json_lines(hand, "--seat", "1", input=replies)
    assert (line["trump"], line["turn_up"]) == read
    assert advise(hand, input="").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give one of"),
        ([HAND, "--file", "-"], "give one of"),
        ([HAND], "--trump hearts"),
        ([WITH_JOKER], "--turn-up"),
        ([WITH_JOKER, "--trump", "H"], "give the turn-up"),
        ([WITH_JOKER, "--turn-up", "JK"], "there is one joker"),
        (["♠AQ9 ♥J86 ♦AQ976"], "this has 11"),
        (["♠AQ9 ♥J86 ♦AQ972 ♣A"], "not in this pack"),
        (["♠AQ9 ♥J86 ♦AQ977 ♣A"], "♦7 is there twice"),
        ([*ASKED, "--lay", "♠KQ9"], "♠K is not in the hand"),
        ([*ASKED, "--lay", "♠Q9"], "this has 2"),
        ([*ASKED, "--lay", "♠AQ9 declare", "--no-premiums"], "no declare or reveal"),
        ([*ASKED, "--plot", "hand.jpg"], ".png or .svg"),
        ([*ASKED, "--bot", "serch"], "Did you mean search"),
        (["--file", "-", "--lay", "♠AQ9"], "--lay cannot be used with --file"),
        (["--position", "-", "--seat", "1"], "--seat cannot be used with --position"),
        ([*ASKED, "--played", "♦K"], "--bid-cards"),
        ([HAND, "--trump", "H", "--bid-cards", "♠AQ9"], "--seat"),
        ([*ASKED, "--bid-cards", "♠KQ9"], "♠K"),
        ([*LAID, "--lay", "♠AQ9"], "laid already"),
        ([*LAID, "--calls", "pass pass"], "seat 3's turn to call"),
        ([*LAID, "--calls", "pass", "--declared", "1"], "not both"),
        ([*LAID, "--calls", "pass", "--played", "♦K"], "every call"),
        ([*LAID, "--declared", "1", "--revealed", "1"], "four calls"),
        ([*LAID, "--declared", "3", "--revealed", "1"], "must outrank"),
        ([*LAID, "--declared", "1", "--played", "♦K"], "--shown"),
        ([*LAID, "--revealed", "1", "--shown", "♣876"], "--shown-hand"),
        ([*LAID, "--shown", "♣876"], "who called"),
        ([*AT_A_CARD, "--shown-hand", "♠876"], "only a reveal"),
        ([*LAID, "--played", "♦K ♦6"], "seat 3's turn to play"),
        ([*LAID, "--played", "♦K ♣A ♦J"], "revoke"),
        ([*LAID, "--played", "HA HK, D8 D6 DK"], "trick 1 has 2 cards"),
        ([*AT_A_CARD, "--card", "♣A"], "♣A cannot be played"),
        ([*ASKED, "--title", "Mine"], "needs --plot"),
        ([*ASKED, "--scores", "1,2,3"], "--deals-left or --to"),
    ],
)
def test_a_refusal_names_its_cause_in_each_language(arguments, cause):
    english, japanese = advise(*arguments), advise(*arguments, lang="ja")
    assert (english.exit_code, japanese.exit_code, english.stdout) == (2, 2, "")
    assert cause in english.stderr
    assert len([letter for letter in japanese.stderr if "ぁ" <= letter <= "ん"]) > 3


@pytest.mark.slow
@pytest.mark.filterwarnings("error:Glyph")  # for a glyph that no font has
@pytest.mark.parametrize(
    ("arguments", "lang", "shown"),
    [
        ([*ASKED, "--lay", "♥J86"], "en", "your choice"),
        ([HAND, "--trump", "H"], "ja", "席3（ディーラー）"),
        (AT_A_CARD, "ja", "得点差"),
        (LAID, "en", "reveal"),
    ],
)
def test_the_figure_is_drawn(tmp_path, arguments, lang, shown):
    assert advise(*arguments, "--plot", tmp_path / "hand.SVG", lang=lang).exit_code == 0
    assert shown in (tmp_path / "hand.SVG").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(("seat", "score"), [(None, None), (1, MatchScore((100, 120, 135), deals_left=1))])
def test_the_figure_is_legible_on_a_phone_and_takes_a_writers_options(lang, seat, score):
    questions = typed_questions(TypedDeal(HAND, HEARTS, seat=seat), OwnChoices(["♥J86 declare"]))
    replies = list(answers.replies_to(questions, Ranker(samples=50, jobs=1), score=score))
    options = figure_options(
        title="My hand", caption="From Friday", bids="2-6", detailed=True, greyscale=True
    )
    with speaking(lang):
        plain, changed = advice_figure(replies), advice_figure(replies, options)
    assert_legible(plain)
    assert_legible(changed)
    assert all(part in words_of(changed) for part in ("My hand", "From Friday", "±"))


@pytest.mark.slow
def test_advice_loads_neither_pandas_nor_matplotlib():
    command = [
        "-X",
        "importtime",
        "-m",
        "analyzer",
        "advise",
        "AQ9.J86.AQ976.A",
        "--trump",
        "H",
        "--samples",
        "1",
    ]
    imports = subprocess.run([sys.executable, *command], capture_output=True, check=True).stderr
    assert b"numba" in imports and b"pandas" not in imports and b"matplotlib" not in imports


def test_a_rows_settings_give_what_the_flags_give(tmp_path):
    def answers(*words):
        result = CliRunner().invoke(
            main, ["advise", *words, "--trump", "H", "--seat", "1", "--format", "json"]
        )
        return [(each["opponents"], each["options"]) for each in map(json.loads, result.stdout.splitlines())]

    (sheet := tmp_path / "h.csv").write_text(f"hand,Opponents,samples,seed,top\n{HAND},random,30,7,2\n{HAND}")
    flags = ["--bot", "heuristic", "--samples", "20"]
    own = ["--opponents", "random", "--samples", "30", "--seed", "7", "--top", "2"]
    first, second = answers("--file", str(sheet), *flags)
    assert [first, second] == answers(HAND, *flags, *own) + answers(HAND, *flags)
