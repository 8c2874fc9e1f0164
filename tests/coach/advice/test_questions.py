import pytest

from analyzer.coach.advice.questions import OwnChoices, sheet_questions, typed_questions
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.game.cards import HEARTS
from analyzer.game.match_score import MatchScore
from analyzer.game.typed_deals import TypedDeal
from tests.tabletop import HAND


def row(score=None, /, **cells):
    text = "\t".join(["hand", *cells]) + "\n" + "\t".join([HAND, *cells.values()])
    (question,) = sheet_questions(Content(text), TypedDeal(trump=HEARTS, seat=1), score or {"scores": None})
    return question


@pytest.mark.parametrize(
    "heading",
    ["premiums", "premium", "Premiums (yes/no)", "Premiums? y/n", "プレミアムの有無", "Premium [Y/N]"],
)
def test_yes_and_no_as_people_write_them(heading):
    for word in ("n", "OFF", "0", "無し", "ナシ", "×", "FALSE", "none"):
        assert not row(**{heading: word}).view.rules.premiums
    for word in ("Y", "on", "１", "あり", "○", "", "-"):
        assert row(**{heading: word}).view.rules.premiums
    for word in ("maybe", "x"):
        with pytest.raises(BadInput, match="line 2: `premiums`: write yes or no"):
            row(**{heading: word})


def test_a_row_takes_what_the_flags_take():
    position = {"bid_cards": "SQ S9 DA", "calls": "declare pass pass", "shown": "C6 D8 DT", "played": "DK"}
    (flags,) = typed_questions(TypedDeal(HAND, HEARTS, seat=1, **position), OwnChoices(cards=["D7"]))
    asked = row(**position, card="D7", scores="10, 80, 45", deals_left="2", revealed="none")
    assert (asked.view, asked.own, asked.score) == (flags.view, flags.own, MatchScore((10, 80, 45), 2))
    assert not row(**{"no-premiums": "yes"}).view.rules.premiums


def test_the_flags_fill_in_a_rows_score():
    score = {"scores": "1,2,3", "to": 100}
    assert row(score, scores="").score == MatchScore((1, 2, 3), target=100)
    assert row(score, 合計点="4、5、6").score == MatchScore((4, 5, 6), target=100)
    assert row(score, deals_left="2").score == MatchScore((1, 2, 3), deals_left=2)
    with pytest.raises(BadInput, match="either `deals_left` or `to`"):
        row(scores="1 2 3")


def test_a_score_may_be_half_in_the_flags_and_half_in_the_sheet():
    assert row({"scores": None, "to": 100}, scores="4 5 6").score == MatchScore((4, 5, 6), target=100)
    assert row({"scores": "4 5 6"}, deals_left="2").score == MatchScore((4, 5, 6), deals_left=2)
    with pytest.raises(BadInput, match="need --scores"):
        row({"scores": None, "to": 100})


def test_a_users_own_columns_are_copied():
    cells = {"player": "Ann", "score": "23", "bid": "3", "tricks": "3"}
    assert row(**cells).cells == cells


@pytest.mark.parametrize(
    ("name", "cell", "cause"),
    [
        ("opponents", "Bo and Cy", "there is no bot"),
        ("bot", "cmd:engine", "a sheet cannot name a program"),
        ("opponents", "learned:weights=w.npz", "a sheet cannot name a program or a file"),
        ("bot", "learned:noise=loud", "the setting noise"),
        ("samples", "0", "samples must be"),
    ],
)
def test_a_rows_settings_are_checked_before_any_work(name, cell, cause):
    with pytest.raises(BadInput, match=f"line 2: `{name}`: {cause}"):
        row(**{name: cell})
