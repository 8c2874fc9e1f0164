from dataclasses import replace

import pytest

from analyzer.coach.review.seat_deals import read_seat_deals
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.common.language import speaking
from analyzer.game.cards import HEARTS, NO_TRUMP
from analyzer.game.match_score import MatchScore
from analyzer.game.score_pads import read_score_pad, score_pad_text
from analyzer.game.typed_deals import TypedDeal
from tests.tabletop import HAND, SAMPLES

TYPED = TypedDeal(
    HAND, HEARTS, seat=1, bid_cards="SQ S9 DA", declared=0, shown="C6 D8 DT", played="DK D6 DJ\nS6 SA"
)
HEAD = f"Trump: hearts\nSeat: 2\nHand: {HAND}\nBid cards: SQ S9 DA\nDeclared: 1\nShown: C6 D8 DT\n"
PAD = HEAD + "1. DK D6 DJ\n2. S6 SA\n"
JAPANESE = (
    "# 金曜の例会\n第１ラウンド\n切り札：ハート\n席：２\n手札：ＳＡＱ９　ＨＪ８６　ＤＡＱ９７６　ＣＡ\n"
    "ビッドカード：SQ S9 DA\n宣言：デクレア、パス、パス\n公開：C6 D8 "
    "DT\n第1トリック：DK、D6、DJ\n第2トリック S6 SA\n"
)


def deals_in(text, **settings):
    return read_seat_deals([Content(text, "pad.txt")], **settings)


@pytest.mark.parametrize(
    "text",
    [
        PAD,
        JAPANESE,
        JAPANESE.encode("cp932"),
        PAD.replace("\n", "\r\n").encode("utf-16"),
        PAD.upper().replace(": ", " = "),
        PAD.replace(": ", "\t"),
        "Date: 3 May\nRevealed:\nNames: -\n" + HEAD + "Played:\n  DK D6 DJ  # ouch\n\n  S6 SA",
        HEAD + "Played: DK D6 DJ, S6 SA",
        HEAD + "Trick 1: DK D6 DJ\nTrick 2: S6 SA\nTrick 3:\nTrick 4:\n",
        HEAD.replace("Seat: 2", "Seat: #2") + "#1 DK D6 DJ\nTrick #2: S6 SA",
        "[Deal 1 of 9]\nRevealed: none\n" + PAD.replace("Bid cards", "Bid"),
        "【第1ラウンド】\nリビール: ー\n"
        + HEAD.replace("Declared: 1", "Calls: declare → pass → pass")
        + "1巡目 DK D6 DJ\n2巡目 S6 SA",
        HEAD + "① DK D6 DJ\n② S6 SA",
    ],
)
def test_a_pad_as_people_write_it_is_the_same_deal(text):
    (deal,) = deals_in(text)
    assert deal.view == TYPED.view()


def test_names_scores_and_no_trump_as_people_write_them():
    (deal,) = read_score_pad(
        Content("名前: 太郎・花子・次郎\n切り札: なし\n合計点: 61点、65点、3点\n目標点: 100点")
    )
    assert (deal.names[1], deal.typed.trump, deal.score) == (
        "花子",
        NO_TRUMP,
        MatchScore((61, 65, 3), target=100),
    )


def test_the_stored_sample_is_read():
    first, second = read_seat_deals([SAMPLES / "score-pad.txt"], player="hanako")
    assert (first.seat, len(first.view.play), first.score) == (0, 27, None)
    assert (second.seat, second.score, second.by_score) == (2, MatchScore((23, 24, 2), deals_left=2), True)


@pytest.mark.parametrize("between", ["", "\n", "---\n", "Deal 2\n"])
def test_a_pad_may_hold_several_deals(between):
    assert [deal.number for deal in deals_in(PAD + between + PAD)] == [1, 2]
    assert [deal.number for deal in deals_in(PAD + between + PAD, numbers=[2])] == [2]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_written_pad_reads_back(lang):
    score = MatchScore((1, 2, 3), target=100)
    for typed in (TYPED, replace(TYPED, premiums=False, declared=None, shown=None, trump=None, turn_up=33)):
        with speaking(lang):
            text = score_pad_text(typed, score)
        assert read_score_pad(Content(text)) == [(typed, None, score, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PAD.replace("Trump:", "Trmup:"), "line 1: cannot read `Trmup: hearts`. Did you mean Trump"),
        (PAD.replace("hearts", "purple"), "line 1: `Trump:`: `purple` is not a trump"),
        (PAD.replace("2. ", "3. "), "line 8: this is numbered trick 3, but trick 2"),
        (HEAD + "1.\n2. DK D6 DJ", "line 8: this is numbered trick 2, but trick 1"),
        (PAD.replace(" DJ", ""), "trick 1 has 2 cards"),
        (PAD.replace("Shown: C6 D8 DT\n", ""), "give them with `Shown:`"),
        (PAD.replace("Seat: 2\n", ""), "add `Seat:`"),
        (HEAD + "Seat: 3", "line 7: `Seat:` is given twice"),
        (PAD + "Names: Ann, Bo", "three names"),
        (PAD + "Scores: 1, 2\nTo: 100", "three totals"),
        (PAD.replace("S6 SA", "S6 S1"), "line 8: "),
        (PAD + "Scores: 1, 2, 3", "either `Deals left:` or `To:`"),
        ("# nothing", "holds no deals"),
        ("x" * 3000, "at most"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        deals_in(text)
