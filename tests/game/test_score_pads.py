from dataclasses import replace

import pytest

from analyzer.coach.review.seat_deals import read_seat_deals
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.common.language import LANGUAGES, speaking
from analyzer.game.cards import HEARTS, NO_TRUMP
from analyzer.game.match_score import MatchScore
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.pad_lines import lines_by_deal
from analyzer.game.rules import Rules
from analyzer.game.score_pads import PadDeal, score_pad_text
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


def read_score_pad(source):
    return [PadDeal(source, lines) for lines in lines_by_deal(source)]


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
        "Friday at the club, 19:30\n=====\n" + PAD,
        "Hand of the week\n" + PAD,
        "Club: Tokyo\nTime: 19:30\n" + PAD,
        "名前：A、B、C\n会場：東京\n" + PAD + "リビール：×",
        PAD + "Revealed: no",
        "2026.3.1 金曜の例会\n" + PAD,
        "Club night: 3 May\n\nDeal 1 (Cy deals)\n" + PAD,
        "Bid: 2\n" + PAD + "Bids: 3, 2, 1",
        PAD.replace("Declared: 1", "Declared: ANNA") + "Names: Anna, Bo, Cy",
        PAD.replace(HAND, "♠AQ9\n♥ J 8 6\nDiamonds: A Q 9 7 6\nCA"),
        PAD.replace("Shown:", "Seat 1 bid cards:").replace("Hand:", "席2の手札:"),
        "Scores for Friday\n" + PAD + "Bid: 2 tricks\nNames: Ann, Bo, Cy\nBids: Bo 2, Ann 3, Cy 1",
        PAD.replace(HAND, "\nAS QS 9S\nJH 8H 6H\nAD QD 9D 7D 6D\nAC"),
        HEAD + "① DK D6 DJ\n② S6 SA",
    ],
)
def test_a_pad_as_people_write_it_is_the_same_deal(text):
    (deal,) = deals_in(text)
    assert replace(deal.view, names=None) == TYPED.view()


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


@pytest.mark.parametrize(
    "between", ["", "\n", "---\n", "Deal 2\n", "Game 2\n", "Hand 2\n", "2回戦\n", "ディール2\n"]
)
def test_a_pad_may_hold_several_deals(between):
    assert [deal.number for deal in deals_in(PAD + between + PAD)] == [1, 2]
    assert [deal.number for deal in deals_in(PAD + between + PAD, numbers=[2])] == [2]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_written_pad_reads_back(lang):
    score = MatchScore((1, 2, 3), target=100)
    for typed in (
        TYPED,
        replace(TYPED, rules=Rules(premiums=False), declared=None, shown=None, trump=None, turn_up=33),
    ):
        with speaking(lang):
            text = score_pad_text(typed, score)
        (deal,) = read_score_pad(Content(text))
        assert (deal.typed, deal.score) == (typed, score)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PAD.replace("Trump:", "Trmup:"), "line 1: cannot read `Trmup: hearts`. Did you mean Trump"),
        (PAD.replace("hearts", "purple"), "line 1: `Trump:`: `purple` is not a trump"),
        (PAD.replace("2. ", "3. "), "line 8: this is numbered trick 3, but trick 2"),
        (HEAD + "1.\n2. DK D6 DJ", "line 8: this is numbered trick 2, but trick 1"),
        (PAD.replace(" DJ", ""), "line 7: trick 1 has 2 cards"),
        (PAD.replace("Shown: C6 D8 DT\n", ""), "line 5: .* give them with `Shown:`"),
        (PAD.replace("Seat: 2\n", ""), "add `Seat:`"),
        (HEAD + "Seat: 3", "line 7: `Seat:` is given twice"),
        (PAD + "Names: Ann, Bo", "three names"),
        (PAD + "Scores: 1, 2\nTo: 100", "three totals"),
        (PAD.replace("S6 SA", "S6 S1"), "line 8: "),
        (PAD + "Scores: 1, 2, 3", "either `Deals left:` or `To:`"),
        (PAD.replace("D6 DJ", "D6\nDJ"), "line 7: trick 1 has 2 cards"),
        (PAD.replace("S6 SA", "S6 HJ"), "line 8: trick 2: a revoke"),
        (PAD.replace(HAND, "♠AQ9\n♥J85\n♦AQ976\n♣A"), "line 4: .*♥5"),
        (PAD.replace(HAND, "♠AQ9 ♥J8 ♦AQ976 ♣A"), "line 3: a hand has 12 cards"),
        (PAD.replace("SQ S9 DA", "SQ S9 CK"), "line 4: .* not in its hand"),
        (PAD.replace("C6 D8 DT", "CA D8 DT"), "line 6: ♣A is there twice"),
        (PAD + "Bid: 1", "line 9: seat 2's bid cards make a bid of 2, not `1`"),
        (PAD + "Bids: 4, 2, 1", "line 9: seat 1's bid cards make a bid of 3"),
        (PAD.replace("Declared: 1", "Declared: Anna"), "line 5: .* name of one player in `Names:`"),
        ("Declard 1\n" + PAD, "line 1: cannot read"),
        ("Premiums: maybe\n" + PAD, "line 1: `Premiums:`: write yes or no"),
        (PAD + "Premiums: yes\n" + PAD, "line 9: this line could belong"),
        (PAD + "\nPremiums: yes\n\n" + PAD, "line 10: this line could belong"),
        ("Friday, no premiums\n" + PAD, "line 1: cannot read"),
        (PAD + "Deal 2 (Ann declared)\n" + PAD, "line 9: "),
        ("Anna declared\n" + PAD, "line 1: cannot read"),
        ("Seat 2 declared\n\n" + PAD, "line 1: cannot read"),
        ("デクレアなし\n" + PAD, "line 1: cannot read"),
        ("得点：10, 80, 45\n\n" + PAD, "line 1: cannot read"),
        ("Discards: SQ S9 DA\n\n" + PAD, "line 1: cannot read"),
        (PAD.replace(HAND, "♠AQ9\n♥J88\n♦AQ976\n♣A"), "line 4: ♥8 is there twice"),
        ("# nothing", "holds no deals"),
        ("x" * 3000, "at most"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        deals_in(text)


PLAIN = PAD.replace("Declared: 1\nShown: C6 D8 DT\n", "")


def test_the_first_lines_of_a_deal_are_not_given_to_the_one_before():
    first, second = deals_in(f"{PLAIN}\nDeclared: 2\nScores: 10, 80, 45\nTo: 100\n{PLAIN}")
    assert (first.view.calls, first.score) == ((0, 0, 0), None)
    assert (second.view.calls, second.score.totals) == ((0, 1, 0), (10, 80, 45))


@pytest.mark.parametrize("between", ["Deal 1\n", "\n"])
def test_lines_above_the_first_deal_hold_for_every_deal(between):
    deals = deals_in(
        between.join(["Names: Ann, Bo, Cy\nPremiums: off\n", PLAIN, PLAIN, "Premiums: ○\n" + PLAIN])
    )
    assert [(deal.name, deal.view.rules.premiums) for deal in deals] == [
        ("Bo", False),
        ("Bo", False),
        ("Bo", True),
    ]


WHOLE = (SAMPLES / "score-pad.txt").read_text(encoding="utf-8").split("Deal 2")[0]


HANDS = ["♠KQJ6 ♥A ♦KJ97 ♣Q87", "♠A987 ♥J6 ♦A108 ♣AJ9", "♠10 ♥KQ10987 ♦Q6 ♣K106"]
LAID = ["♠J ♦KJ", "♦108 ♣J", "♠10 ♦Q ♣K"]


@pytest.mark.parametrize(
    "others",
    [
        f"West's bid cards: {LAID[1]}\nBid cards (East): {LAID[2]}",
        f"Hand 2: {HANDS[1]}\nEastの手札: {HANDS[2]}",
        f"Hands: {' / '.join(HANDS)}\nTricks: 2, 3, 4",
        f"West: {HANDS[1]}\nSeat 3: {HANDS[2]}",
    ],
)
def test_the_other_players_cards_make_a_whole_deal_and_change_no_view(others):
    (alone,), (whole,), (east,) = (
        deals_in(WHOLE),
        deals_in(WHOLE + others),
        deals_in(WHOLE + others, player="east"),
    )
    assert (whole.record.hands, whole.record.laid) == (
        tuple(map(parse_cards, HANDS)),
        tuple(map(parse_cards, LAID)),
    )
    assert (whole.view, east.seat) == (alone.view, 2)


def test_another_players_cards_must_fit_the_play():
    with pytest.raises(BadInput, match=r"line 18: .* seat 2 plays .* does not hold"):
        deals_in(f"{WHOLE}Hand 2: {HANDS[2]}")


def test_deals_are_counted_before_any_is_read():
    with pytest.raises(BadInput, match="at most 1,000 deals"):
        deals_in(PAD.replace("DK", "D1") * 1001)


def test_a_line_under_the_first_heading_is_that_deals_alone():
    deals = deals_in(f"Deal 1\nPremiums: no\n\n{PLAIN}Deal 2\n{PLAIN}")
    assert [deal.view.rules.premiums for deal in deals] == [False, True]


@pytest.mark.parametrize("lines", ["♠\n♥AKJ86\n♦AQ9876\n♣A", "♠AK9\n♥J86\n♦AQ9876\n♣ -"])
def test_a_hand_with_a_suit_to_a_line_may_have_a_void(lines):
    (deal,) = deals_in(f"Trump: H\nSeat: 1\nHand:\n{lines}\nBid cards: ♦987")
    assert deal.view.hands[0] == parse_cards(lines)
