from collections import Counter
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.analysis.conditions.condition import meets
from analyzer.analysis.conditions.parsing import parse_condition, parse_groups
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import Stage
from analyzer.analysis.conditions.vocabulary import SUGGESTIONS
from analyzer.analysis.conditions.wording import condition_text
from analyzer.analysis.hands.call_trials import rotating_seats
from analyzer.analysis.hands.played import played_hands
from analyzer.bots.lineup import make_lineup
from analyzer.common.errors import BadInput
from analyzer.common.language import LANGUAGES, speaking
from analyzer.engine.dealing import deal_batch
from analyzer.game.names import TRUMP_CODES, card_codes

DEALS = 2000
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def hands():
    batch = deal_batch(3, 0, DEALS)
    make_lineup("heuristic").bid(batch)
    return played_hands(batch, rotating_seats(0, DEALS))


class Plain:
    """A hand as card codes, counted without the product's measures."""

    def __init__(self, hands, index):
        self.dealt, self.laid = (card_codes(int(each[index])) for each in (hands.dealt, hands.laid))
        self.kept = [card for card in self.dealt if card not in self.laid]
        self.trump, self.seat = TRUMP_CODES[hands.trump[index]], hands.seat[index] + 1
        self.bid = sum("DSHC".index(card[0]) for card in self.laid)
        self.suits, self.ranks = (Counter(card[place] for card in self.kept) for place in (0, 1))
        self.trumps = self.suits[self.trump]
        self.sides = [self.suits[suit] for suit in "SHDC" if suit != self.trump]


MEANINGS = [
    (
        lambda h: h.trumps >= 4 and 0 in h.sides,
        "trumps >= 4 and voids >= 1 | at least four trumps with a void | 4+ trumps, void | "
        "切り札4枚以上 かつ ボイドあり | 切り札が４枚以上でボイドがある手札 | 切札四枚以上　ぼいどあり | "
        "ＴＲＵＭＰＳ＞＝４　＆　ｖｏｉｄｓ≧１ | ﾄﾗﾝﾌﾟ4枚以上､ﾎﾞｲﾄﾞ有り | not (trumps < 4 or no voids)",
    ),
    (lambda h: h.trumps == 4 and 0 in h.sides, "hands with four trumps and a void | 切り札4枚とボイド"),
    (
        lambda h: "SA" in h.kept,
        "has ♠A | SA | the ace of spades | A♠ | スペードのエースを持っている | ♠Ａあり",
    ),
    (lambda h: not {"HK", "HQ"} & {*h.kept}, "no ♥KQ | without ♥K and not ♥Q | ♥KQなし"),
    (lambda h: {h.trump + "A", h.trump + "K"} <= {*h.kept}, "AK of trumps | 切り札のAK | top trumps >= 2"),
    (lambda h: h.trump + "6" in h.kept, "six of trumps | 切り札の6"),
    (lambda h: h.trumps == 6, "6 trumps | 切り札6枚 | 切り札6"),
    (lambda h: "S6" in h.kept, "♠6 | six of spades"),
    (lambda h: h.suits["S"] >= 6, "♠6枚以上 | six or more spades | ♠ > 5"),
    (lambda h: 3 <= h.trumps <= 5, "3-5 trumps | between three and five trumps | 切り札3枚以上5枚以下"),
    (lambda h: h.bid == 3 or h.trumps == 4, "bid 3 or 4 trumps | ビッド3 または 切り札4枚"),
    (lambda h: h.bid in (0, 1, 5), "bid 0, 1 or 5 | ビッドが0か1か5"),
    (lambda h: h.bid != 3, "bid is not 3 | bid != 3 | ビッド3以外 | ビッドが3ではない"),
    (lambda h: h.trump in ("H", "S"), "trump is hearts or spades | 切り札はハートかスペード"),
    (lambda h: h.trump == "H" and not h.suits["C"], "hearts are trumps, void in clubs | ♥切り札 ♣ボイド"),
    (lambda h: h.trump == "NT", "no trump | NT | trump = nt | ノートランプ"),
    (lambda h: h.suits["H"] == 1, "a singleton heart | ハートがシングルトン"),
    (lambda h: h.sides.count(2) == 2, "two doubletons | ダブルトン2つ"),
    (lambda h: h.ranks["A"] >= 2, "aces >= 2 | Aが2枚以上 | more than one ace"),
    (lambda h: h.ranks["A"] - (h.trump + "A" in h.kept) == 1, "1 side ace | サイドのエース1枚"),
    (lambda h: sum(h.ranks[rank] for rank in "9TJ") < 2, "fewer than 2 middle cards | ミドルカード2枚未満"),
    (lambda h: sorted(h.suits.values()) == [2, 3, 4], "shape 4-3-2-0 | 0234 | シェイプ４－３－２－０"),
    (lambda h: max(h.suits.values()) >= 5, "longest suit at least 5 | 最長スートが5枚以上"),
    (lambda h: h.seat == 3, "dealer | seat 3 | ディーラー | 席3"),
    (lambda h: h.seat == 1 or (h.seat == 2 and h.bid == 3), "seat 1 or seat 2 and bid 3"),
    (lambda h: "SA" in h.laid, "laid ♠A | ♠Aを伏せた | ♠A in the bid cards"),
    (
        lambda h: sum(card[0] == h.trump for card in h.dealt) == 4 and 0 in h.sides,
        "4 trumps dealt and a void kept | dealt: 4 trumps and kept: a void | "
        "配られた12枚で切り札4枚 残した9枚でボイドあり",
    ),
]


@pytest.mark.parametrize(("meaning", "texts"), MEANINGS)
def test_conditions_pick_the_hands_that_they_describe(hands, meaning, texts):
    expected = [meaning(Plain(hands, index)) for index in range(DEALS)]
    assert 0 < sum(expected) < DEALS
    for text in texts.split(" | "):
        assert meets(parse_condition(text, "kept"), hands).tolist() == expected, text


@pytest.mark.parametrize(
    ("text", "word", "cause"),
    [
        ("kept: 4 trumsp", "trumsp", "Did you mean trumps?"),
        ("kept: a viod and bid 3", "viod", "Did you mean void?"),
        ("four trumps and a void", "four trumps", "`dealt:`"),
        ("kept: no trumps", "no trumps", "two things"),
        ("kept: 10 trumps", "10 trumps", "0 to 9"),
        ("kept: (a void or bid 3", "(", "never closed"),
        ("kept: a void)", ")", "no sense"),
        ("kept: a void or", "or", "missing"),
        ("kept: a void and trumps", "trumps", "needs a number"),
        ("kept: ♠AA", "♠AA", "twice"),
        ("kept: the joker", "joker", "turn-up"),
        ("kept: 4-4-4-4", "4-4-4-4", "no hand"),
        ("exit(3)", "exit", "not a word"),
    ],
)
def test_a_refusal_underlines_the_word(text, word, cause):
    with pytest.raises(BadInput) as refusal:
        parse_condition(text)
    message, shown, marks = str(refusal.value).splitlines()
    assert cause in message
    assert shown[marks.index("^") : len(marks)] == word


def test_a_japanese_slip_is_underlined_by_width():
    with speaking("ja"), pytest.raises(BadInput, match="ボイド のことですか") as refusal:
        parse_condition("残した9枚でボイトあり")
    assert str(refusal.value).splitlines()[-1] == " " * 13 + "^" * 6


@pytest.mark.parametrize(
    "text", ["bid 3 or " * 10**5, "(" * 200 + "bid 3" + ")" * 200, "not " * 100 + "bid 3", "bid 3, " * 30]
)
def test_limits(text):
    with pytest.raises(BadInput, match="the limit is"):
        parse_condition(text)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("bid,trump", ["bid", "trump"]),
        ("ビッド×切り札の枚数", ["bid", "kept_trumps"]),
        ("trumps dealt and voids kept", ["dealt_trumps", "kept_voids"]),
        ("席別、シェイプ", ["seat", "kept_shape"]),
        ("♠A", ["kept_SA"]),
    ],
)
def test_groups(text, codes):
    assert [term.code for term in parse_groups(text, "kept")] == codes


@pytest.mark.parametrize(
    ("text", "possible"),
    [
        ("kept: 5 spades and 5 hearts", False),
        ("dealt: 5 spades and 5 hearts", True),
        ("kept: trumps > 4 and trumps < 3", False),
        ("kept: 4 aces and a void", False),
        ("kept: ♠A and dealt: no aces", False),
        ("dealt: ♠A and kept: no aces", True),
        ("bid 9 and dealt: at most 2 clubs", False),
        ("kept: NT and 1 trump", False),
        ("seat 1 and seat 2", False),
        ("kept: 10 high cards or 4-4-2-2", False),
        ("kept: 9 trumps and bid 9", True),
    ],
)
def test_what_is_impossible_is_known_without_dealing(text, possible):
    assert is_possible(parse_condition(text)) == possible


PIECES = [*SUGGESTIONS, *"0369()<>=+-,:がのでか枚♠♥AKİſ٣", "or", "no", "a", "of", "4-3-2-0", "bid 3", "ノー"]
SOUP = st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=6))


@settings(SEEDED, max_examples=600)
@given(st.text(max_size=20) | SOUP, st.sampled_from(LANGUAGES))
def test_any_text_gives_a_condition_or_a_refusal(text, lang):
    with speaking(lang):
        with suppress(BadInput):
            assert condition_text(parse_condition(text, "kept"))
        with suppress(BadInput):
            assert all(term.code for term in parse_groups(text, "kept"))


PARTS = st.builds(
    "{} ({})".format,
    st.sampled_from(["", "dealt:", "kept:", "not"]),
    st.sampled_from(
        [text for _, texts in MEANINGS for text in texts.split(" | ")[:1]] + ["2 nines", "passed"]
    ),
)
TREES = st.recursive(
    PARTS,
    lambda inner: st.builds(
        "{}({} {} {})".format, st.sampled_from(["", "not "]), inner, st.sampled_from(["and", "or"]), inner
    ),
    max_leaves=3,
)


@SEEDED
@given(TREES)
def test_the_echo_means_the_same_and_no_matching_hand_is_ruled_out(hands, text):
    condition = parse_condition(text, "kept")
    matching = meets(condition, hands)
    for lang in LANGUAGES:
        with speaking(lang):
            np.testing.assert_array_equal(meets(parse_condition(condition_text(condition)), hands), matching)
    assert meets(condition, hands, Stage.DEALT)[matching].all()
    assert is_possible(condition) or not matching.any()
