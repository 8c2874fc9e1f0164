from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.bots.lineup import make_lineup
from analyzer.common.errors import BadInput
from analyzer.common.language import LANGUAGES, speaking
from analyzer.conditions import moments, quantities
from analyzer.conditions.condition import AllOf, AnyOf, Part, joined, meets, negated
from analyzer.conditions.parsing import parse_condition, parse_groups
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import Form, KnownWhen, Term
from analyzer.conditions.vocabulary import SUGGESTIONS
from analyzer.conditions.wording import condition_text, term_name
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import record_of
from analyzer.game.record_json import record_to_json
from analyzer.study.trials.call_trials import rotating_seats
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.turns import hands_at
from analyzer.web.shared.condition_menus import QUANTITIES as QUANTITIES_IN_MENUS
from analyzer.web.shared.condition_menus import scopes_for
from tests.plain_hand import PlainHand

DEALS = 2000
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def batch():
    batch = deal_batch(3, 0, DEALS)
    make_lineup("heuristic").run(batch)
    return batch


@pytest.fixture(scope="module")
def hands(batch):
    return played_hands(batch, rotating_seats(0, DEALS))


@pytest.fixture(scope="module")
def hands_in_play(batch):
    return hands_at(batch, rotating_seats(0, DEALS), 4)


@pytest.fixture(scope="module")
def plain_hands(batch):
    return [PlainHand(record_to_json(record_of(row)), index % 3) for index, row in enumerate(batch)]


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
    (lambda h: h.trumps == 6, "6 trumps | 切り札6枚"),
    (lambda h: "S6" in h.kept, "♠6 | six of spades"),
    (lambda h: h.suits["S"] >= 6, "♠6枚以上 | six or more spades | ♠ > 5"),
    (lambda h: 3 <= h.trumps <= 5, "3-5 trumps | between three and five trumps | 切り札3枚以上5枚以下"),
    (lambda h: h.bid == 3 or h.trumps == 4, "bid 3 or 4 trumps | ビッド3 または 切り札4枚"),
    (lambda h: h.bid in (0, 1, 5), "bid 0, 1 or 5 | ビッドが0か1か5"),
    (lambda h: h.bid != 3, "bid is not 3 | bid != 3 | ビッド3以外 | ビッドが3ではない"),
    (lambda h: h.trump in ("H", "S"), "trump is hearts or spades | 切り札はハートかスペード"),
    (lambda h: h.trump == "H" and not h.suits["C"], "hearts are trumps, void in clubs"),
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
    # Sums
    (
        lambda h: h.ranks["A"] + h.ranks["6"] >= 4,
        "aces + sixes >= 4 | aces plus sixes is 4 or more | エース＋6の札が4以上 | kept aces + sixes > 3",
    ),
    (
        lambda h: 2 * h.ranks["A"] + h.ranks["K"] - h.ranks["6"] >= 5,
        "2 * aces + kings - sixes >= 5 | 2*aces+kings-sixes>=5 | エース×2＋キング−6の札が5以上",
    ),
    (lambda h: h.ranks["A"] - h.bid == -1, "aces - bid = -1 | bid - aces = 1"),
    (lambda h: h.count(h.laid, suit=h.trump) == 1, "trumps dealt - trumps kept = 1"),
    (lambda h: h.against and h.holder_bid + h.bid > 6, "a defender and holder's bid + bid > 6"),
    # Negation over lists
    (
        lambda h: not h.ranks["A"] and not h.ranks["K"],
        "no aces or kings | without an ace or a king | neither aces nor kings | no ace nor king | "
        "does not have an ace or a king | not an ace or king | エースもキングもない | "
        "エースとキングがない",
    ),
    (lambda h: not h.ranks["A"] or h.voids, "no aces or a void | エースなし または ボイドあり"),
    (lambda h: not h.ranks["A"] and not h.suits["C"], "no aces or clubs"),
    (
        lambda h: not {"SA", "HA"} & {*h.kept},
        "♠Aと♥Aがない | no ♠A or ♥A | no ace of spades or hearts | no ♠A ♥A",
    ),
    (
        lambda h: h.ranks["A"] and h.ranks["K"],
        "エースとキングがある | えーすときんぐがある | エースもキングもある",
    ),
    (
        lambda h: h.ranks["A"] or h.ranks["K"],
        "an ace or king | エースかキングがある | at least 1 ace or king",
    ),
    (lambda h: h.seat != 3 and not h.voids, "neither dealer nor a void"),
    (lambda h: not h.trumps, "no trump cards | no trump in hand | without a trump | 切り札が1枚もない"),
    (lambda h: not h.count(h.laid, suit=h.trump), "laid: no trump | lays no trumps | 切り札を伏せない"),
    # "Or" inside numbers, and "either"
    (lambda h: h.bid == 3 and h.trumps in (4, 5), "bid 3 with 4 or 5 trumps | ビッド3で切り札が4枚か5枚"),
    (lambda h: h.bid == 3 and h.voids == 1, "bid 3, 1 void | ビッド3 ボイド1つ"),
    (
        lambda h: h.trumps == 4 and (0 in h.sides or 1 in h.sides),
        "4 trumps and either a void or a singleton | 4 trumps and a void or singleton | "
        "切り札4枚でボイドかシングルトンがある",
    ),
    (lambda h: h.voids == 1 and h.ranks["A"], "ボイドが1つ エースあり | ボイド1つエースあり"),
    (lambda h: h.bid not in (3, 4), "bid not 3 or 4 | ビッドが3か4以外"),
    # How far a suit reaches
    (lambda h: h.ranks["A"] and not h.ranks["K"], "エースはあるがキングはない | an ace but no kings"),
    (lambda h: not h.trumps and not h.ranks["A"], "切り札もエースもない | no trumps or aces"),
    (
        lambda h: {"SA", "SK", "SQ"} <= {*h.dealt},
        "dealt: has ♠ A K Q | dealt: ♠A, K and Q | dealt: ace, king and queen of spades | dealt: AKQ♠",
    ),
    (
        lambda h: {h.trump + "A", h.trump + "K"} <= {*h.kept},
        "ace and king of trumps | the ace and the king of trumps | trump ace and king | 切り札のAとKがある | "
        "the ace of trumps with the king",
    ),
    (lambda h: "SQ" in h.kept and h.ranks["K"], "♠Q and a king | ♠Q and kings | ♠Qとキングがある"),
    (lambda h: "SA" in h.kept and h.voids, "♠A and a void"),
    (
        lambda h: h.trumps == 4 and h.trump + "A" not in h.kept,
        "4 trumps without the ace | 4 trumps but not the ace | 切り札4枚で切り札のAなし",
    ),
    (lambda h: h.trumps == 4 and not h.ranks["A"], "4 trumps without an ace | 切り札4枚でエースなし"),
    (
        lambda h: h.suits["S"] == 4 and {"SA", "SK"} <= {*h.kept},
        "4 spades headed by the ace and king | AKを含むスペード4枚",
    ),
    (
        lambda h: h.count(h.kept, "AKQ", h.trump) == 2,
        "2 high trumps | 2 high cards in trumps",
    ),
    (lambda h: h.count(h.kept, "A") > h.count(h.kept, "A", h.trump), "切り札以外のエースがある | a side ace"),
    (
        lambda h: any(suit + "A" in h.kept and h.suits[suit] == 1 for suit in "SHDC" if suit != h.trump),
        "a singleton ace | エースのシングルトン | シングルトンのエースがある",
    ),
    (lambda h: 1 in h.sides, "a singleton | A singleton | kept: a singleton"),
    (lambda h: "SA" in h.kept and h.suits["S"] == 1, "singleton ♠A | スペードのエースがシングルトン"),
    (lambda h: h.suits["S"] < 2, "a void or singleton in spades"),
    (lambda h: not h.suits["S"] or not h.suits["H"], "void in spades or hearts | スペードかハートがボイド"),
    (
        lambda h: (h.suits["S"], h.suits["H"]) == (4, 3),
        "スペード4、ハート3 | 残した9枚でハート3枚とスペード4枚",
    ),
    (lambda h: h.trumps, "has trumps | 切り札あり"),
    # "All" and "only"
    (
        lambda h: h.count(h.dealt, "A") == 4,
        "dealt: all the aces | dealt: every ace | 配られた12枚でエースがすべてある",
    ),
    (
        lambda h: h.count(h.laid, "876") == 3,
        "lays only low cards | ビッドカードがローカードだけ",
    ),
    (lambda h: h.trumps == 2, "only 2 trumps | 切り札2枚だけ"),
    # How far a scope reaches
    (lambda h: h.count(h.laid, suit=h.trump), "切り札を伏せた | lays trumps | ビットカードで切り札あり"),
    (
        lambda h: h.count(h.laid, "Q") and h.count(h.laid, "K"),
        "クイーンとキングを伏せた | lays a queen and a king",
    ),
    (
        lambda h: h.count(h.laid, "K") and h.voids,
        "lays a king and has a void | a king laid and a void | キングを伏せてボイドあり",
    ),
    (
        lambda h: h.count(h.dealt, suit=h.trump) == 5,
        "kept: 5 trumps dealt | 切り札を5枚配られた | was dealt 5 trumps",
    ),
    # The joker, the suits laid, calls, leads and results
    (lambda h: h.joker in h.kept, "has the joker | ジョーカーを持っている"),
    (lambda h: sorted(card[0] for card in h.laid) == ["C", "D", "D"], "♣♦♦ | laid: ♦♣♦ | bid suits CDD"),
    (
        lambda h: h.premium == "declare",
        "declared | コールがデクレア | 宣言がデクレア",
    ),
    (
        lambda h: h.against == "declare",
        "against a declare | defending a declare | デクレアの守備 | 相手がデクレア",
    ),
    (lambda h: h.against and h.holder_bid == 3, "a defender and holder's bid 3 | 守備側で宣言者のビッドが3"),
    (lambda h: h.lead[:1] == h.trump, "leads a trump | led: a trump | 切り札をリード"),
    (
        lambda h: h.lead and h.lead[0] != h.trump,
        "does not lead a trump | 切り札をリードしない | leads a side card",
    ),
    (lambda h: h.lead[1:] in ("A", "K"), "leads an ace or king | lead rank A or K"),
    (
        lambda h: h.lead and h.lead[0] != h.trump and h.suits[h.lead[0]] == 1,
        "leads a singleton | seat 1 leads a singleton",
    ),
    (lambda h: h.lead and h.suits[h.lead[0]] == 3, "lead suit length 3"),
    (lambda h: h.lead and h.suits[h.lead[0]] == max(h.suits.values()), "leads from the longest suit"),
    (lambda h: h.tricks > h.bid, "went over | 取りすぎ"),
    (lambda h: h.tricks != h.bid, "failed | not made | 失敗"),
    (lambda h: h.tricks == 4, "4 tricks taken | took 4 tricks | 取ったトリック数が4"),
    (lambda h: "SA" in h.laid, "laid ♠A | ♠Aを伏せた | ♠A in the bid cards"),
    (
        lambda h: sum(card[0] == h.trump for card in h.dealt) == 4 and 0 in h.sides,
        "4 trumps dealt and a void kept | dealt: 4 trumps and kept: a void | "
        "配られた12枚で切り札4枚 残した9枚でボイドあり",
    ),
]


@pytest.mark.parametrize(("meaning", "texts"), MEANINGS)
def test_conditions_pick_the_hands_that_they_describe(hands, plain_hands, meaning, texts):
    expected = [bool(meaning(hand)) for hand in plain_hands]
    assert 0 < sum(expected) < DEALS
    for text in texts.split(" | "):
        assert meets(parse_condition(text, "kept"), hands).tolist() == expected, text


@pytest.mark.parametrize(
    ("plain", "texts"),
    [
        ("trump != NT", "a trump deal | in a suit contract | 切り札ありのラウンド | 切り札のあるラウンド"),
        ("NT", "切り札なしのラウンド"),
        ("plays a winner", "win when you can | 勝てるなら勝つ"),
        ("plays a loser", "duck if possible | 負けられるなら負ける"),
        ("trump is hearts", "a hearts deal | a heart game | ハートのラウンド"),
        ("a void and trump is spades", "a void in a spade game"),
        ("an ace and trump != NT", "an ace in a trump contract"),
        ("♠AK and 2 spades", "♠AK doubleton | doubleton ♠AK"),
        ("the ace of trumps and 1 trump", "a bare ace of trumps"),
        ("2 sixes", "two 6s | 6が2枚 | 残した9枚で 6が2枚"),
        ("laid: a nine", "lays a 9 | discards a nine | 9を伏せた | 9を捨てた"),
        ("♠AK", "has As Ks"),
        ("no ♠A and an ace", "no ♠A but an ace"),
        ("♠Q and a king", "♠Q but a king"),
        ("0 clubs or 0 aces", "クラブがボイド または エースがない"),
        ("an ace and 0 kings", "エースはあるがキングはない | エースがあります、キングはありません"),
        ("0 trumps and 0 aces", "切り札もエースもない"),
        ("a side ace", "an outside ace | an off-suit ace"),
        ("seat 1", "first seat | 1番手 | left of the dealer"),
        ("not declared", "デクレアしていない | デクレアしてない"),
    ],
)
def test_everyday_phrases_mean_the_same_as_plain_ones(plain, texts):
    for text in texts.split(" | "):
        assert parse_condition(text, "kept") == parse_condition(plain, "kept"), text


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
        ("kept: bid 3 and trumps", "trumps", "missing"),
        ("kept: 99 * aces > 3", "99 * aces", "limit is 20"),
        ("kept: aces + 6 >= 7", "6", "no sense"),
        ("kept: ♠AA", "♠AA", "twice"),
        ("the turn-up is a nine", "turn-up", "nobody's hand"),
        ("kept: no trump", "no trump", "two things"),
        ("kept: bid 3 with no trump", "no trump", "two things"),
        ("kept: has the ace", "the ace", "which suit"),
        ("kept: a doubleton with an ace", "a doubleton with an ace", "same cards"),
        ("kept: 1 trump is an ace", "ace", "no sense"),
        ("kept: 4 trumps + a void", "+", "no sense"),
        ("kept: only aces", "only aces", "0 to 4"),
        ("♠A laid and a void", "a void", "`dealt:`"),
        ("kept: a void other than spades", "spades", "no sense"),
        ("leads a void", "a void", "one card"),
        ("kept: 4-4-4-4", "4-4-4-4", "no hand"),
        ("kept: a trump lower than 8", "trump lower than 8", "may be a rank"),
        ("kept: ♠6 ♥3", "♥3", "may be a rank"),
        ("kept: bid 3 and over", "over", "missing"),
        ("lays a singleton", "a singleton", "not the cards laid"),
        ("kept: against a declarer with 4 trumps", "4 trumps", "holder"),
        ("made a bid of 3", "made", "no sense"),
        ("kept: a winner", "a winner", "turn in the play"),
        ("plays a void", "a void", "one card"),
        ("held: only low cards", "only low cards", "no sense"),
        ("exit(3)", "exit", "not a word"),
    ],
)
def test_a_refusal_underlines_the_word(text, word, cause):
    with pytest.raises(BadInput) as refusal:
        parse_condition(text)
    message, shown, marks = str(refusal.value).splitlines()
    assert cause in message
    assert shown[marks.index("^") : len(marks)] == word


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("no aces and kings", "no aces and no kings | no aces or no kings | no aces and a king"),
        ("not an ace or a king", "no aces or a king | no aces and no kings"),
        ("エースかキングがない", "no aces and no kings | no aces or no kings"),
        ("does not have ♥KQ", "no ♥K and no ♥Q | no ♥K or no ♥Q"),
        ("2 aces or kings", "2 aces or 2 kings | 2 aces or a king"),
        ("bid 3 or 4 or 5 trumps", "bid 3 or (4 or 5 trumps) | (bid 3 or 4) or 5 trumps"),
        ("スペード6、ハート3", "♠6 and 3 hearts | 6 spades and 3 hearts"),
        ("an ace or a king of trumps", "trump ace or trump king | (an ace) or the king of trumps"),
        ("4 trumps with 2 high cards", "4 trumps and 2 high trumps | 4 trumps and 2 high cards"),
        ("bid 3 with a void or 2 aces", "bid 3 and (a void or 2 aces) | (bid 3 and a void) or 2 aces"),
        ("either a void or 2 aces and NT", "(a void or 2 aces) and NT | a void or (2 aces and NT)"),
        ("♠A and ♠K laid", "kept: ♠A and laid: ♠K | laid: ♠A and ♠K"),
        ("4 trumps, all low", "4 trumps and 0 high trumps and 0 middle trumps | 4 trumps and 9 low cards"),
        ("4 trumps, no ace", "4 trumps and no ace of trumps | 4 trumps and no aces"),
        (
            "against a declare with bid 0",
            "against a declare and holder's bid 0 | against a declare and bid 0",
        ),
        ("no Ks", "no kings | no ♠K"),
        ("スペードのKがあってAがない", "♠K and no ♠A | ♠K and no aces"),
        ("切り札のAがなくてKがある", "no trump ace and the trump king | no trump ace and a king"),
        ("at least 4 spades and 4 hearts", "spades >= 4 and hearts >= 4 | spades >= 4 and hearts = 4"),
        ("no low spades or hearts", "0 low spades and 0 low hearts | 0 low spades and 0 hearts"),
        ("4 trumps and the ace", "4 trumps and the ace of trumps | 4 trumps and an ace"),
        ("5 spades and no ace", "5 spades and no ♠A | 5 spades and no aces"),
        ("♠K but no ace", "♠K and no ♠A | ♠K and no aces"),
        ("aces + sixes dealt > 3", "aces kept + sixes dealt > 3 | dealt: aces + sixes > 3"),
    ],
)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_ambiguity_is_refused_with_a_spelling_for_each_reading(text, readings, lang):
    with speaking(lang), pytest.raises(BadInput) as refusal:
        parse_condition(text, "kept")
    offered = {parse_condition(line) for line in str(refusal.value).splitlines()[1:]}
    assert offered == {parse_condition(reading, "kept") for reading in readings.split(" | ")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "may be a rank") for text in ("切り札の7以下", "スペードの9以上", "切り札7がある")),
        ("シングルトンを伏せた", "not the cards laid"),
        ("切り札4枚もボイドもない", "no sense"),
    ],
)
def test_japanese_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_condition(text, "kept")


@pytest.mark.slow
def test_what_the_first_release_read_rightly_means_the_same_or_is_refused(hands):
    """Each line has a text, and the way that the release said it back."""
    lines = Path(__file__).with_name("released_readings.tsv").read_text(encoding="utf-8").splitlines()
    still_read = 0
    for text, echo in (line.split("\t") for line in lines):
        released = meets(parse_condition(echo), hands)
        with suppress(BadInput):
            assert (meets(parse_condition(text, "kept"), hands) == released).all(), text
            still_read += 1
    assert still_read > 0.9 * len(lines)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_listed_quantity_is_read_as_a_group_by_its_name_and_its_code(lang):
    for quantity in (*quantities.LISTED, *moments.LISTED):
        scope = "played" if quantity.names_cards_in_play else "kept"
        term = Term(quantity).within(scope)
        with speaking(lang):
            names = term_name(term, scoped=False), term.code
        assert [parse_groups(name, scope) for name in names] == [[term], [term]], names


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_heading_is_read_as_its_group(lang):
    for quantity in (each for each in QUANTITIES_IN_MENUS.values() if each.is_of_cards):
        for scope in scopes_for(quantity):
            with speaking(lang):
                heading = term_name(Term(quantity, scope))
            assert parse_groups(heading) == [Term(quantity, scope)], heading


@pytest.mark.parametrize(
    "text",
    ["切り札以外を伏せた", "ボイドはスペード以外", "スペードもハートもエースがない", "singleton joker"],
)
def test_what_the_grammar_cannot_say_is_refused(text):
    with pytest.raises(BadInput):
        parse_condition(text, "kept")


def test_a_japanese_slip_is_underlined_by_width():
    with speaking("ja"), pytest.raises(BadInput, match="ボイド のことですか") as refusal:
        parse_condition("残した9枚でボイトあり")
    assert str(refusal.value).splitlines()[-1] == " " * 13 + "^" * 6


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "bid 3 or " * 10**5,
        "(" * 200 + "bid 3" + ")" * 200,
        "not " * 100 + "bid 3",
        "bid 3, " * 30,
        "♠A" * 250,
        "K " * 250,
    ],
)
def test_limits(text):
    with pytest.raises(BadInput, match="the limit is"):
        parse_condition(text)


@pytest.mark.parametrize(("part", "most", "limit"), [("an ace", 24, 24), ("a singleton ace", 15, 30)])
def test_a_refusal_names_the_limit_that_was_passed(part, most, limit):
    parse_condition(" and ".join([part] * most), "kept")
    with pytest.raises(BadInput, match=f"the limit is {limit}"):
        parse_condition(" and ".join([part] * (most + 1)), "kept")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("bid,trump", ["bid", "trump"]),
        ("ビッド×切り札の枚数", ["bid", "kept_trumps"]),
        ("trumps dealt and voids kept", ["dealt_trumps", "kept_voids"]),
        ("席別、シェイプ", ["seat", "kept_shape"]),
        ("♠A", ["kept_SA"]),
        ("dealt side aces + sixes, bid and trump", ["dealt_side_aces+sixes", "bid", "trump"]),
        ("2×エース－6の札", ["kept_2*aces-sixes"]),
        ("配られた切り札の枚数", ["dealt_trumps"]),
    ],
)
def test_groups(text, codes):
    assert [term.code for term in parse_groups(text, "kept")] == codes


@pytest.mark.parametrize("lang", LANGUAGES)
def test_two_counts_joined_by_and_may_be_two_groups_or_a_sum(lang):
    with speaking(lang), pytest.raises(BadInput) as refusal:
        parse_groups("kept side aces and sixes")
    offered = {
        tuple(term.code for term in parse_groups(line)) for line in str(refusal.value).splitlines()[1:]
    }
    assert offered == {("kept_side_aces", "kept_sixes"), ("kept_side_aces+sixes",)}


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


@pytest.mark.slow
@settings(SEEDED, max_examples=600)
@given(st.text(max_size=20) | SOUP, st.sampled_from(LANGUAGES))
def test_any_text_gives_a_condition_or_a_refusal(text, lang):
    with speaking(lang):
        with suppress(BadInput):
            assert condition_text(parse_condition(text, "kept"))
        with suppress(BadInput):
            assert all(term.code for term in parse_groups(text, "kept"))


SUITS = [*range(4), quantities.ANY_SUIT, quantities.TRUMP_SUIT, quantities.SIDE_SUITS]
QUANTITIES = st.one_of(
    st.sampled_from(moments.LISTED),
    st.sampled_from([quantity for quantity in quantities.LISTED if quantity is not quantities.LEAD]),
    st.builds(quantities.cards_of, st.sampled_from(list(quantities.RANK_NAMES)), st.sampled_from(SUITS)),
    st.builds(quantities.short_suits, st.sampled_from([1, 2]), st.sampled_from(list(quantities.RANK_NAMES))),
)


@st.composite
def terms(draw):
    quantity = draw(QUANTITIES)
    scopes = [*scopes_for(quantity)] if quantity.is_of_cards else [None]
    return Term(quantity, draw(st.sampled_from(scopes)))


COUNTS = terms().filter(lambda term: term.quantity.form not in (Form.NAMED, Form.FLAG))
SUMS = st.builds(
    lambda first, weight, second: quantities.weighted_sum([(1, first), (weight, second)]),
    COUNTS,
    st.sampled_from([1, -1, 2, -3]),
    COUNTS,
)


@st.composite
def parts(draw):
    term = draw(terms() | terms() | SUMS)
    values = list(term.quantity.values)
    some = st.sets(st.sampled_from(values), min_size=1, max_size=min(3, len(values) - 1))
    chosen = draw(some | st.integers(1, len(values) - 1).map(lambda first: values[first:][:8]))
    part = Part(term, frozenset(chosen))
    return negated(part) if draw(st.booleans()) else part


CONDITIONS = st.recursive(
    parts(),
    lambda inner: st.builds(joined, st.sampled_from([AllOf, AnyOf]), st.lists(inner, min_size=2, max_size=3)),
    max_leaves=4,
)


@pytest.mark.slow
@settings(SEEDED, max_examples=100)
@given(CONDITIONS)
def test_a_printed_condition_is_read_back_and_no_matching_hand_is_ruled_out(hands_in_play, condition):
    hands = hands_in_play
    for lang in LANGUAGES:
        with speaking(lang):
            text = condition_text(condition)
        assert parse_condition(text) == condition, text
    matching = meets(condition, hands)
    assert all(meets(condition, hands, stage)[matching].all() for stage in KnownWhen)
    assert is_possible(condition) or not matching.any()


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "revealed and failed"), ("en", "declared and went over"), ("ja", "デクレアした かつ 成功")],
)
def test_calls_and_results_are_said_back_as_players_say_them(lang, words):
    with speaking(lang):
        assert condition_text(parse_condition(words)).lower() == words


def test_a_card_is_never_split_into_a_suit_and_a_rank():
    assert parse_condition("no aces and ♦6 + kings = 0", "kept") == parse_condition(
        "(no aces) and (♦6 + kings = 0)", "kept"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("text", ["kept: aces + 6 of trumps >= 2", "aces kept - kings led = 1"])
def test_a_sum_with_a_low_trump_or_a_lead_is_read_back(text, lang):
    condition = parse_condition(text)
    with speaking(lang):
        assert parse_condition(condition_text(condition)) == condition
