"""Every word of a condition, in English and Japanese."""

import re
from enum import StrEnum
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from analyzer.analysis.conditions import quantities
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import ACE, JACK, KING, NO_TRUMP, QUEEN
from analyzer.game.notation.spelling import DASHES, SUIT_SPELLINGS, in_katakana


class Kind(StrEnum):
    """Each is one letter, so that the grammar can be written as regular expressions."""

    COUNTED = "q"  # a quantity that goes with a number
    SHORT = "v"  # void, singleton or doubleton
    SUIT = "s"
    TRUMP = "t"
    NO_TRUMP = "N"
    CARDS = "c"
    TRUMP_CARD = "r"
    NAMED = "f"  # a quantity whose values have names
    SHAPE = "h"
    CALL = "k"
    PLACE = "p"
    NUMBER = "n"
    BEFORE = "b"  # a comparison before its number
    AFTER = "a"  # or after it
    SOME = "y"
    NONE = "z"
    SOME_AFTER = "Y"
    NONE_AFTER = "Z"
    AND = "&"
    COMMA = ","
    OR = "/"
    NOT = "!"
    NOT_AFTER = "x"
    OPEN = "<"
    CLOSE = ">"
    SCOPE = "@"
    FILLER = "_"


_NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {
    name: number
    for names in (_NUMBER_NAMES.split(), "〇一二三四五六七八九十")
    for number, name in enumerate(names)
} | {"ゼロ": 0, "ヒトツ": 1, "フタツ": 2}
NUMBER = "|".join(["[0-9]+", *NUMBERS])
_COUNTER = r"(?:\s*(?:枚|個|つ|番|本|トリック))?"
_SUIT = "|".join(SUIT_SPELLINGS.values())
_SYMBOL = "[♠♤♥♡❤♦♢◆◇♣♧]"
TRUMP = "trumps?|切り?札|きりふだ|トランプ"
_MARK = "10|[akqjt6-9]|エース|キング|ク[イィ]ーン|ジャック"
_RANK = f"(?:six|seven|eight|nine|ten|jack|knave|queen|king|ace|(?:{_MARK})+)"
_NO_COUNT = rf"(?![0-9]|\s*(?:枚|以[上下内]|未満|から|[+~〜]|or (?:more|fewer|less))|[{DASHES}][0-9])"
_HONOURS = {  # A alone is an ace only where it cannot be the English word
    ACE: r"aces?|エース|a(?=[0-9]|\s*[<>=≥≤≧≦がをはあな無有])",
    KING: "kings?|キング|k",
    QUEEN: "queens?|ク[イィ]ーン|q",
    JACK: "jacks?|knaves?|ジャック|j",
}
_SPOTS = ["sixes|6の札", "sevens|7の札", "eights|8の札", "nines|9の札", "tens|10の札"]
_LENGTH = r"(?: (?:length|count)|の?(?:枚数|長さ|数))?"


def _scope(size: str, english: str, japanese: str) -> str:
    """`size` is the number of cards in words, then in digits."""
    digits = size.partition("|")[2]
    return (
        rf"(?:the (?:{size}) (?:cards )?|(?:{size}) cards )?(?:{english})(?: (?:{size}) cards)?(?:\s*:)?"
        rf"|(?:{japanese})(?:の?(?:手札|カード))?(?:の?{digits}枚)?(?:\s*:|の(?:中|うち)で?|では?)?"
    )


# The first that matches wins. A space stands for any gap, and either kind of kana for both.
_WORDS: list[tuple[str, Kind, Any]] = [
    (_scope("twelve|12", "dealt", "配られた|配られて|配札時?|初手|最初"), Kind.SCOPE, "dealt"),
    (
        _scope("nine|9", "kept|keeps?|keeping", "残[しっ][たて]|残[すりる]|伏せた(?:後|あと)"),
        Kind.SCOPE,
        "kept",
    ),
    (
        _scope("three|3", "(?:laid|lays?)(?: away)?|bid cards", "伏せ[たてる]|ビッドカード"),
        Kind.SCOPE,
        "laid",
    ),
    (rf"(?:(?:{_SUIT})の?|{_SYMBOL}\s(?=[akqj]))(?:{_MARK})+{_NO_COUNT}", Kind.CARDS, None),
    (rf"{_RANK} of (?:{_SUIT})|(?:{_MARK})(?:{_SYMBOL}|[shdc])", Kind.CARDS, None),
    (rf"{_RANK} of trumps?|trump (?:ace|king|queen|jack|[kqj])", Kind.TRUMP_CARD, None),
    (rf"切り?札(?:の|(?![0-9]))(?:{_MARK})+{_NO_COUNT}", Kind.TRUMP_CARD, None),
    (r"no.?trump(?! (?:ace|king|queen|jack))|notrumps|nt|ノー・?トラ(?:ンプ)?", Kind.NO_TRUMP, NO_TRUMP),
    (f"(?:top trumps?|トップトランプ|トップ切り?札){_LENGTH}", Kind.COUNTED, quantities.TOP_TRUMPS),
    (
        rf"(?:{TRUMP})(?: (?:length|count)|の?(?:枚数|長さ|数))|number of trumps",
        Kind.COUNTED,
        quantities.TRUMPS,
    ),
    (rf"(?:{TRUMP})(?: suit|の?スート)?", Kind.TRUMP, quantities.TRUMPS),
    *(
        (rf"(?:side |サイドの?)(?:{_HONOURS[rank]}){_LENGTH}", Kind.COUNTED, quantity)
        for rank, quantity in quantities.SIDE_OF_RANK.items()
    ),
    *(
        (f"(?:{names}){_LENGTH}", Kind.COUNTED, quantities.OF_RANK[rank])
        for rank, names in [*enumerate(_SPOTS), *_HONOURS.items()]
    ),
    *((f"(?:{names}){_LENGTH}", Kind.SUIT, suit) for suit, names in SUIT_SPELLINGS.items()),
    (f"(?:high cards?|ハイカード){_LENGTH}", Kind.COUNTED, quantities.HIGH_CARDS),
    (f"(?:middle cards?|ミドルカード){_LENGTH}", Kind.COUNTED, quantities.MIDDLE_CARDS),
    (f"(?:low cards?|ローカード){_LENGTH}", Kind.COUNTED, quantities.LOW_CARDS),
    (f"(?:voids?|(?:ボ|ヴォ)イド){_LENGTH}", Kind.SHORT, 0),
    (f"(?:singletons?|シングルトン){_LENGTH}", Kind.SHORT, 1),
    (f"(?:doubletons?|ダブルトン){_LENGTH}", Kind.SHORT, 2),
    (f"(?:longest(?: suit)?|(?:最長の?|一番長い)スート){_LENGTH}", Kind.COUNTED, quantities.LONGEST),
    (f"(?:shortest(?: suit)?|(?:最短の?|一番短い)スート){_LENGTH}", Kind.COUNTED, quantities.SHORTEST),
    ("bid(?:s|ding)?|ビッ[ドト]数?", Kind.COUNTED, quantities.BID),
    ("seats?|座?席順?", Kind.COUNTED, quantities.SEAT),
    ("dealer['’]?s left|(?:ディーラー|親)の左隣?", Kind.PLACE, 1),
    ("dealer['’]?s right|(?:ディーラー|親)の右隣?", Kind.PLACE, 2),
    ("dealer|ディーラー|親", Kind.PLACE, 3),
    ("shapes?|シェ[イー]プ|形", Kind.NAMED, quantities.SHAPE),
    (rf"[0-9](?:[{DASHES}][0-9]){{3}}|[0-9]{{4}}(?![0-9])", Kind.SHAPE, None),
    ("calls?|premium|宣言|コール", Kind.NAMED, quantities.PREMIUM),
    ("pass(?:ed|es)?|パス(?:した)?", Kind.CALL, PASS),
    ("declare[ds]?|ディ?クレア(?:した)?", Kind.CALL, DECLARE),
    ("reveal(?:ed|s)?|リ(?:ビ|ヴィ)ール(?:した)?", Kind.CALL, REVEAL),
    (rf"between (?:{NUMBER}) and (?:{NUMBER})", Kind.NUMBER, None),
    (
        rf"(?:{NUMBER}){_COUNTER}(?:\s*(?:to|から|\.\.|[{DASHES}~〜])\s*(?:{NUMBER}){_COUNTER})?",
        Kind.NUMBER,
        None,
    ),
    (">=|=>|[≥≧]|at least|no (?:fewer|less) than|少なくとも|最低", Kind.BEFORE, ge),
    ("<=|=<|[≤≦]|at most|up to|no more than|最大", Kind.BEFORE, le),
    ("!=|<>|≠|other than|(?:is|are)(?: not|n['’]t)", Kind.BEFORE, ne),
    (">|more than|greater than|over|above", Kind.BEFORE, gt),
    ("<|(?:fewer|less) than|under|below", Kind.BEFORE, lt),
    ("==?|exactly|equals?|just|only", Kind.BEFORE, eq),
    (r"\+|or (?:more|longer|higher)(?! than)|以上", Kind.AFTER, ge),
    ("or (?:fewer|less|shorter|lower)(?! than)|以[下内]", Kind.AFTER, le),
    ("より(?:多い|長い|大きい)|超", Kind.AFTER, gt),
    ("より(?:少ない|短い|小さい)|未満", Kind.AFTER, lt),
    ("以外|(?:では?|じゃ)ない", Kind.NOT_AFTER, None),
    ("an?|any|some", Kind.SOME, None),
    ("[あ有](?:[りる]|って)|有|持(?:ってい?る|つ|ち)|含む", Kind.SOME_AFTER, None),
    ("no|without(?: an?| any)?|lacks?", Kind.NONE, None),
    ("[な無](?:[しい]|くて?)|無|持(?:ってい?|た)ない|含まない", Kind.NONE_AFTER, None),
    ("and|but|&&?|かつ|且つ|および|そして", Kind.AND, None),
    ("[,、;・]|with|holding|having", Kind.COMMA, None),
    (r"or|\|\|?|または|又は|もしくは|あるいは", Kind.OR, None),
    ("not|!|do(?:es)?(?: not|n['’]t)", Kind.NOT, None),
    (r"[(\[]", Kind.OPEN, None),
    (r"[)\]]", Kind.CLOSE, None),
    (
        r"[\s'\"‘’“”「」.。?:_]|ha(?:s|ve)|holds?|hands?|cards?|the(?:re)?|that|where|is|are|of|in|among|long|"
        "all|every|either|number|手札|カード|ちょうど|だけ|のみ|とき|時|場合|すべて|全て|別|ごと",
        Kind.FILLER,
        None,
    ),
]
PATTERNS = [
    # No word ends in the middle of a run of letters.
    (re.compile(rf"(?:{spelling})(?:(?<![a-z])|(?![a-z]))", re.IGNORECASE | re.ASCII), kind, value)
    for names, kind, value in _WORDS
    for spelling in [in_katakana(names).replace(" ", r"[\s_-]+")]
]
# In hiragana only, or they would eat the start of a misspelt word in katakana.
PARTICLES = dict.fromkeys("がはをのにも", Kind.FILLER) | dict.fromkeys("とで", Kind.COMMA) | {"か": Kind.OR}
SUGGESTIONS = f"""
    dealt kept laid trump trumps top void voids singleton singletons doubleton doubletons ace aces king kings
    queen queens jack jacks side spades hearts diamonds clubs high middle low cards longest shortest suit
    shape bid seat dealer call pass declare reveal least most more fewer than exactly between and not with
    without has {_NUMBER_NAMES}
    切り札 ボイド シングルトン ダブルトン エース キング クイーン ジャック スペード ハート ダイヤ クラブ サイド
    ハイカード ミドルカード ローカード トップトランプ ノートランプ シェイプ ビッド ディーラー デクレア
    リビール 最長スート 最短スート 以上 以下 未満 かつ または あり なし 配られた 残した 伏せた
""".split()
