import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.common.errors import BadInput
from analyzer.common.language import speaking
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import CLUBS, HEARTS, JOKER, NO_TRUMP, SPADES, lowest
from analyzer.game.names import CARDS_BY_CODE as CARD
from analyzer.game.names import card_codes, cards_text, hand_text
from analyzer.game.notation.parsing import (
    parse_call,
    parse_card,
    parse_card_list,
    parse_cards,
    parse_hand,
    parse_lay,
    parse_seat,
    parse_trump,
    pick_card,
    settle_trump,
)
from analyzer.game.wording import spaced_hand_text

PACK = [code for code in CARD if code != "JK"]
TURNED = CARD["C6"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def cards(codes):
    return sum(1 << CARD[code] for code in codes.split())


@pytest.mark.parametrize(
    "text",
    [
        "♠AQ9 ♥J86 ♦AQ976 ♣A",
        "♤ A Q 9 ♡ J 8 6 ♢ A Q 9 7 6 ♧ A",
        "♠️AQ9 ❤️J86 ◆AQ976 ♣️A",
        "AQ9.J86.AQ976.A",
        "[A Q 9 . J 8 6 . A Q 9 7 6 . A]",
        "ＡＱ９。Ｊ８６。ＡＱ９７６。Ａ",
        "S:AQ9 H:J86 D:AQ976 C:A",
        "S.AQ9 H.J86 D.AQ976 C.A",
        "S-AQ9 / H-J86 / D-AQ976 / C-A",
        "saq9hj86daq976ca",
        *(f"{seat}AQ9.J86.AQ976.A" for seat in ("S:", "N:", "w: ", "East:", "S", "♠", "S:♠", "Hand: ")),
        "SAQ9.J86.DAQ976.CA",
        "AQ9.HJ86.AQ976♦.A",
        "HJ86.SAQ9.CA.DAQ976",
        "SA.SQ.S9.HJ.H8.H6.DA.DQ.D9.D7.D6.CA",
        "♠A.Q.9 ♥J.8.6 ♦A.Q.9.7.6 ♣A",
        "E: ♠AQ9 ♥J86 ♦AQ976 ♣A",
        "Your hand    ♠ A Q 9   ♥ J 8* 6   ♦ A Q 9 7 6   ♣ A",
        "あなたの手札  ♠ A Q 9   ♥ J 8 6   ♦ A Q 9 7 6   ♣ A*",
        "['SA','SQ','S9','HJ','H8','H6','DA','DQ','D9','D7','D6','CA']",
        "As Qs 9s Jh 8h 6h Ad Qd 9d 7d 6d Ac",
        "A♠Q♠9♠J♥8♥6♥A♦Q♦9♦7♦6♦A♣",
        "AQ9♠ J86♥ AQ976♦ A♣",
        "- ♠A-Q-9\n- ♥J-8-6\n- ♦A-Q-9-7-6\n- ♣A",
        "spades A Q 9, hearts J 8 6, diamonds A Q 9 7 6, clubs A.",
        "the ace, queen and nine of spades; J86 of hearts; ♦AQ976; Ace of Clubs",
        "スペードのA、Q、9、ハートのJ、8、6、ダイヤのA、Q、9、7、6、クラブのA",
        "すぺーどのエースとクイーンと9、ﾊｰﾄはジャック・8・6 ダイアモンドAQ976クローバーA",
        "♠ＡＱ９　♥Ｊ８６　♦ＡＱ９７６　♣Ａ",
        "🂡🂭🂩 🂻🂸🂶 🃁🃍🃉🃇🃆 🃑",
        ["♠", "AQ9", "♥J86", "♦AQ976", "Ac"],
    ],
)
def test_all_the_same_hand(text):
    assert parse_hand(text) == cards("SA SQ S9 HJ H8 H6 DA DQ D9 D7 D6 CA")


@pytest.mark.parametrize(
    "text",
    [
        *(f"♠{void} ♥A10 ♦K ♣{void}" for void in ("", "-", " —", " --", " void", "なし")),
        *(".AT.K.", "-.AT.K.-", "void.A10.K.--", "♥AT ♦K", "-♠ AT♥ K♦ -♣", "- ♠ A 10 ♥ K ♦ - ♣"),
    ],
)
def test_voids(text):
    assert parse_cards(text) == cards("HA HT DK")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        *((f"♠AQ {joker} ♥9", "SA SQ C6 H9") for joker in ("JK", "jk", "Joker", "🃏", "ジョーカー", "♣6")),
        ("SA,JK,SQ", "SA SQ C6"),
        ("JK As", "SA C6"),
        ("JK A.K.Q.J", "C6 SA HK DQ CJ"),
        ("A.K.Q.J JK", "C6 SA HK DQ CJ"),
        ("♠ A joker Q", "SA SQ C6"),
        *((text, "SJ SK") for text in ("♠JK", "sjk", "S-JK", "JK♠", "♠ JK", "♠J K", "JK of spades", "JK...")),
        ("A JK.A.A.JK", "SA SJ SK HA DA CJ CK"),
        ("hjack", "HJ HA CK"),
    ],
)
def test_the_place_tells_the_joker_from_the_jack_and_king(text, codes):
    assert parse_cards(text, TURNED) == cards(codes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ハートの6、ダイヤの2、クラブのJ", "♦2 is not in this pack: ranks run from 6 to A"),
        ("five of clubs", "♣5 is not in this pack"),
        ("♠AQ9 ♥J86 ♦AQ976", "has 11: ♠AQ9 ♥J86 ♦AQ976"),
        ("♠AQ9 ♥J86 ♦AQ976 ♣A JK", "has 13: ♠AQ9 ♥J86 ♦AQ976 ♣A joker"),
        ("", "has 0"),
        ("♠AQ9 ♥J86 ♦AQ976 ♠A", "♠A is there twice. The cards were read as ♠AAQ9 ♥J86 ♦AQ976$"),
        *((text, "may or may not start") for text in ("SAQ9.J8 DKT76 CQJ8", "S:Q9..A", "♠A.Q.9", "S.Q9.A.")),
        *((text, "may or may not start") for text in ("S.Q97..", "S:.Q97")),
        ("SAQ9.J8.CKT76.DQJ8", "`C` is in the place of ♦"),
        ("SQ9..HA.", "`H` is in the place of ♦"),
        *((text, "turn into `\\?`") for text in ("?AQ9 ?J86 ?AQ976 ?A", "A? Q? 9?", "? A Q 9")),
        ("♠ A Q* 9", "cannot be on ♠Q"),
        ("♠ A Q* ♣ 6*", "cannot be on ♠Q$"),
        ("JK ♣6", "♣6 is there twice: the joker"),
        ("♠AQx", "`x` is not a rank: small cards matter"),
        ("saqxxhk", "`x` is not a rank"),
        ("ハートの13", "`13` is not a rank"),
        ("♠A ♥Z", "`Z` is not a suit or a rank"),
        ("aces", "`aces` is not a suit or a rank"),
        ("🂬", "not a suit or a rank"),
        ("AQ9 J86 AQ976 A", "has no suit"),
        ("A♠ K", "`K` has no suit"),
        ("AQ9.J86.AQ976", "four fields"),
        ("♠A K Q♥", "could be ♠ or ♥"),
        ("♠ AQ9♥ J86♦", "could be ♠ or ♥"),
        ("♠A K ♥", "♥ has no rank"),
        ("AQ9 ♠ ♥ J86 ♦ A ♣", "has no rank"),
        ("♠A ♠ void", "both as a void and with cards"),
        *((text, "write `joker`") for text in ("♠ A Q JK", "♠A JK 9", "♠AQ ♣ JK", "SA-JK-SQ", "A.K.Q. JK")),
        ("♠A " * 1000, "too long"),
        (None, "not text"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_hand(text, TURNED)


@pytest.mark.parametrize(("turn_up", "cause"), [(None, "give the turn-up"), (JOKER, "there is one joker")])
def test_a_joker_needs_a_card_to_stand_for(turn_up, cause):
    with pytest.raises(BadInput, match=cause):
        parse_hand("♠AQ9 ♥J86 ♦AQ976 JK", turn_up)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("SAQ9.J8.DKT76.CQJ8", "SA SQ S9 HJ H8 DK DT D7 D6 CQ CJ C8"),
        *((text, "SQ S9 DA") for text in ("S:Q9..A.", "SQ9.-.A.-", "Q9♠..A♦.", "S.Q9 D.A", "SQ.S9.DA.")),
        ("S:.Q9.A.", "HQ H9 DA"),
        ("H.J86 D.AQ9 C.A", "HJ H8 H6 DA DQ D9 CA"),
        *((text, "SQ S9 DA") for text in ("♠Q.9 ♦A", "♠Q.9♦A.", "ダイヤのA。スペードのQ.9", "♠Q.9♥-♦A♣-")),
        ("♦A.K.9", "DA DK D9"),
        ("DA → DK→D9", "DA DK D9"),
        ("♠K.Q ♥A", "SK SQ HA"),
        ("♠K.7.6♥K.Q♦K♣A.9", "SK S7 S6 HK HQ DK CA C9"),
        ("S:JK...A", "SJ SK CA"),
        ("S.AQ9 H.J86 D.AQ976", "SA SQ S9 HJ H8 H6 DA DQ D9 D7 D6"),
    ],
)
def test_the_positions_of_dots_count(text, codes):
    assert parse_cards(text) == cards(codes)


@pytest.mark.parametrize("text", ["♠Q9 ♦A でデクレア", "♠Q9 ♦A デクレアする"])
def test_a_lay_may_name_its_call_in_a_japanese_phrase(text):
    assert parse_lay(text) == parse_lay("SQ S9 DA declare")


def test_a_refusal_in_japanese():
    with speaking("ja"), pytest.raises(BadInput, match="ランクは 6 から A まで"):
        parse_hand("ダイヤの2")


def test_a_list_keeps_its_order():
    assert parse_card_list("♠6A JK 9h ♠K", TURNED) == [CARD[code] for code in ("S6", "SA", "C6", "H9", "SK")]


def test_one_card():
    assert (parse_card("10♥"), parse_card("JK")) == (CARD["HT"], JOKER)
    with pytest.raises(BadInput, match="one card"):
        parse_card("♠JK")


def test_short_input():
    among = cards("SA SK HK C6")
    picked = [pick_card(text, among, TURNED) for text in ("a", "ハート", "JK", "D7")]
    assert picked == [CARD[code] for code in ("SA", "HK", "C6", "D7")]
    with pytest.raises(BadInput, match="any of ♠K, ♥K"):
        pick_card("k", among)
    with pytest.raises(BadInput, match="fits none"):
        pick_card("10", among)


@pytest.mark.parametrize(
    ("text", "call"), [("♠Q9 ♦A", None), ("SQ S9 DA Declare", DECLARE), ("りびーる ♠Q9♦A", REVEAL)]
)
def test_a_lay_with_its_call(text, call):
    assert parse_lay(text) == (cards("SQ S9 DA"), call)


@pytest.mark.parametrize(
    ("parse", "texts", "value"),
    [
        (parse_trump, ["H", "hearts", "♥️", "ハート", "　ｈ"], HEARTS),
        (parse_trump, ["NT", "n", "none", "No Trump", "no-trumps", "ノートランプ", "切り札なし"], NO_TRUMP),
        (parse_seat, [3, "３", "3.0", "3,00", "3E+00", "03", "3rd", "Dealer", "親", "seat 3"], 2),
        (parse_seat, ["1", "dealer's left", "ディーラーの左隣"], 0),
        (parse_call, ["PASS", "pass.", "パス", "p"], PASS),
    ],
)
def test_trumps_seats_and_calls(parse, texts, value):
    assert {parse(text) for text in texts} == {value}


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        *((parse_trump, text) for text in ("", "H9", "SH", None)),
        *((parse_seat, text) for text in (0, 4, "-1", "1.5", "1,000", "1E+01", True)),
        (parse_call, "宣言"),
    ],
)
def test_what_is_no_trump_seat_or_call(parse, text):
    with pytest.raises(BadInput, match="is not a"):
        parse(text)


def test_the_trump_and_the_turn_up_must_agree():
    assert [settle_trump(SPADES, None), settle_trump(None, TURNED)] == [SPADES, CLUBS]
    with pytest.raises(BadInput, match="♥9 makes it no trump"):
        settle_trump(HEARTS, CARD["H9"])


SUIT_STYLES = [
    *("SHDC", "♠♥♦♣", "♤♡♢♧", ["♠️", "❤️", "◆", "♣️"]),
    *(["spades", "hearts", "diamonds", "clubs"], ["スペード", "ハート", "ダイヤ", "クローバー"]),
]
SEPARATORS = [" ", ",", ", ", "/", ";", "・", "、", "\n", "　", ") ("]


@st.composite
def written_hands(draw):
    codes = draw(st.permutations(PACK))[:12]
    names = dict(zip("SHDC", draw(st.sampled_from(SUIT_STYLES)), strict=True))
    ten, gap = draw(st.sampled_from(["T", "10"])), draw(st.sampled_from(SEPARATORS))
    pairs = [(names[suit], rank.replace("T", ten)) for suit, rank in codes]
    between = draw(st.sampled_from(["", " ", "-", ","]))
    held = {name: between.join(rank for suit, rank in pairs if suit == name) for name in names.values()}
    link, void = draw(st.sampled_from(["", " ", ":", ": ", "の"])), draw(st.sampled_from(["", "-", "—"]))
    forms = [
        gap.join(suit + link + rank for suit, rank in pairs),
        gap.join(rank + suit for suit, rank in pairs),
        gap.join(f"{rank} of {suit}" for suit, rank in pairs),
        gap.join(suit + link + (ranks or void) for suit, ranks in held.items()),
        "".join(suit + ranks for suit, ranks in held.items() if ranks),
        draw(st.sampled_from(["", "S:", "N:"])) + ".".join(ranks or void for ranks in held.values()),
        ".".join(
            draw(st.sampled_from(["", suit])) + ranks if ranks else void for suit, ranks in held.items()
        ),
    ]
    text = draw(st.sampled_from([str, str.lower, str.upper, full_width]))(draw(st.sampled_from(forms)))
    return cards(" ".join(codes)), text


def full_width(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})


@pytest.mark.slow
@seeded
@given(written_hands())
def test_any_hand_in_any_form_reads_back(written):
    hand, text = written
    for form in (
        text,
        hand_text(hand),
        cards_text(hand),
        card_codes(hand),
        spaced_hand_text(hand, lowest(hand)),
    ):
        assert parse_hand(form) == hand


PIECES = [*"♠♥SHDCAKQJT9876512x-.:*?, のと🂡", "JK", " JK ", "joker", " of ", "void", "10"]


@pytest.mark.slow
@seeded
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_cards_or_a_refusal(text):
    try:
        read = parse_cards(text, TURNED)
    except BadInput as refusal:
        assert str(refusal).isprintable() or not text.isprintable()
    else:
        assert parse_cards(hand_text(read)) == read
