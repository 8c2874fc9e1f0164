"""The game's words, shared by every screen and page. Tuples are indexed by suit, call or seat."""

from collections.abc import Iterable

from analyzer.common.language import Phrase

SUIT_NAMES = (
    Phrase("diamonds", "ダイヤ"),
    Phrase("spades", "スペード"),
    Phrase("hearts", "ハート"),
    Phrase("clubs", "クラブ"),
)
NO_TRUMP_NAME = Phrase("no trump", "ノートランプ")
TRUMP_NAMES = (*SUIT_NAMES, NO_TRUMP_NAME)
JOKER_NAME = Phrase("joker", "ジョーカー")

CALL_NAMES = (Phrase("pass", "パス"), Phrase("declare", "デクレア"), Phrase("reveal", "リビール"))

SEAT_NAMES = (Phrase("seat 1", "席1"), Phrase("seat 2", "席2"), Phrase("seat 3", "席3"))
SEAT_PLACES = (
    Phrase("dealer's left", "ディーラーの左隣"),
    Phrase("dealer's right", "ディーラーの右隣"),
    Phrase("dealer", "ディーラー"),
)


# Headings of columns
BEST = Phrase("Best", "最善手")
BID = Phrase("Bid", "ビッド")
BID_CARDS = Phrase("Bid cards", "ビッドカード")
CALL = Phrase("Call", "宣言")
DEAL = Phrase("Deal", "ラウンド")
HAND = Phrase("Hand", "手札")
HANDS = Phrase("Hands", "回数")
INTERVAL = Phrase("95% range", "95%区間")
MADE = Phrase("Made", "成功率")
MADE_PERCENT = Phrase("Made %", "成功率 %")
MARGIN = Phrase("Margin", "得点差")
PLAYER = Phrase("Player", "プレイヤー")
POINTS = Phrase("Points", "得点")
SEAT = Phrase("Seat", "席")
TRICKS = Phrase("Tricks", "トリック")
TRUMP = Phrase("Trump", "切り札")

MARGIN_EXPLAINED = Phrase(
    "Margin is a player's points less the mean of the other two players' points.",
    "得点差は、自分の得点から、ほかの2人の平均得点を引いた値です。",
)

ALL, NONE = Phrase("All", "全体"), Phrase("none", "なし")
COMMA = Phrase(", ", "、")
SPAN = Phrase("{low} to {high}", "{low}〜{high}")
BRACKETED = Phrase("{text} ({aside})", "{text}（{aside}）")


TRICK = Phrase("Trick {number}", "第{number}トリック")


def seat_text(seat: int) -> str:
    """Describe a seat, as in "seat 1 (dealer's left)"."""
    return BRACKETED(text=SEAT_NAMES[seat](), aside=SEAT_PLACES[seat]())


def comma_separated(items: Iterable[object]) -> str:
    return COMMA().join(map(str, items))


def capitalised(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]
