"""Every word of a condition, in English and Japanese. No word is skipped: each has its place in a rule.

Spellings are regular expressions that ignore letter case. A space in one stands for any gap, and either kind
of kana for both. A kind of word maps each of its spellings to a value, or to a function of the matched text.
"""

import re
from enum import Enum, auto
from functools import partial
from operator import ge, gt, le, lt
from typing import Any, NamedTuple

from analyzer.conditions import quantities
from analyzer.conditions.grammar import Word
from analyzer.conditions.quantities import HIGH, LOW, MIDDLE, Quantity, Ranks
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP
from analyzer.game.notation.spelling import DASHES, SUIT_SPELLINGS, in_katakana


class Join(Enum):
    """What stands between two items or two clauses. They differ in how far their neighbours reach."""

    AND = auto()
    OR = auto()
    NOR = auto()
    COMMA = auto()
    COMMA_OR = auto()  # ", or"
    LOOSE_AND = auto()  # "but", ", and", で
    WITH = auto()
    INCLUDING = auto()
    MODIFIER = auto()  # の, or a particle that makes one clause about the other
    TO = auto()  # と and も: "and", between nouns that share a verb
    KA = auto()  # か: "or", between nouns that share a verb
    YA = auto()  # や: "and" or "or"
    GAP = auto()  # nothing


class Style(Enum):
    """How a scope is named, which decides how far it reaches."""

    LABEL = auto()  # kept:
    VERB = auto()  # lays an ace
    ADJECTIVE = auto()  # 伏せたエース


class Scope(NamedTuple):
    name: str
    style: Style


class RankWord(NamedTuple):
    ranks: tuple[Ranks, ...]  # several for a run such as AKQ
    is_plural: bool = False
    is_mark: bool = False  # K rather than king
    is_number: bool = False  # it could also be a count, as "six" and "6" could


_NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {
    name: number
    for names in (_NUMBER_NAMES.split(), "〇一二三四五六七八九十")
    for number, name in enumerate(names)
} | {"ゼロ": 0, "ヒトツ": 1, "フタツ": 2}
_SYMBOL = "[♠♤♥♡❤♦♢◆◇♣♧]"
_SUIT = "|".join(SUIT_SPELLINGS.values())
_TRUMP = "trumps?|切り?札|きりふだ|トランプ"
_MARKS = ["6", "7", "8", "9", "10|t", "j|ジャック", "q|ク[イィ]ーン", "k|キング", "a|エース"]
_MARK = "|".join(_MARKS)
_SPOTS = ["six", "seven", "eight", "nine", "ten"]
_HONOURS = ["jack|knave", "queen", "king", "ace"]
_HEIGHTS = {HIGH: ("high", "ハイ"), MIDDLE: ("middle", "ミドル"), LOW: ("low", "ロー")}
_SINGLETON = "(?:singleton|(?:bare|stiff|lone)(?= (?:ace|king|queen|jack|trump)))"
_SHORTS = [("void", "(?:ボ|ヴォ)イド"), (_SINGLETON, "シングルトン"), ("doubleton", "ダブルトン")]
_CALLS = {PASS: "パス", DECLARE: "ディ?クレア", REVEAL: "リ(?:ビ|ヴィ)ール"}
_BID = "ビッ[ドト]"
_DEAL = "deals?|games?|contracts?"
_DID = "を?(?:した|する|してい[るた]|して(?!い?ない))"
_HAND = "手札|ハンド"
_NOT = r"(?:do(?:es)?|did)(?: not|n['’]t)"
_ENDS = r"(?=\s*(?:$|[,、;)\]&|]|(?:and|or|but|with)\b|かつ|または))"
_CANNOT = "(?:ない|なかった|てい?ない|ず)"
# No word ends inside a run of letters, or inside a word such as ハート, which starts like a particle.
_LETTERS_END = "(?:(?<![a-z])|(?![a-z]))"
_WORD_END = _LETTERS_END + "(?!(?<=[ァ-ヶ])(?:[ーァィェッン]|(?<=ハ)イカ|(?<=デ)クレア|(?<=リ)ビール))"
_WITHIN_CARD = ("SUIT_ON_RANK", "MARKS")
_RUN = rf"(?:{_MARK})+(?![0-9]|の札)"
# English words that look like cards.
_ENGLISH = r"(?<![^\s(:,])(?:(?-i:a\s+[KQJ0-9]|at\b|as\s+(?!and|or)[a-z])|a\s+(?:single|double)ton)"
# In "bid 3 and over", the last word may belong to the number.
_NOT_AFTER_COUNT = r"(?<![0-9s]\sand\s)"
_SPOT = rf"(?:[6-9]|10|{'|'.join(_SPOTS)})(?![0-9a-z])"
_LEAD = "(?:最初の?|オープニング)?リード"


def _number(text: str) -> int:
    return int(text) if text.isdigit() else _NUMBERS[text.lower()]


def _marks(text: str) -> RankWord:
    found = re.findall(_MARK, text, re.IGNORECASE)
    ranks = [
        next(rank for rank, marks in enumerate(_MARKS) if re.fullmatch(marks, mark.lower())) for mark in found
    ]
    is_number = len(found) == 1 and text.isdigit()
    return RankWord(tuple(frozenset({rank}) for rank in ranks), is_mark=text.isascii(), is_number=is_number)


def _plural_mark(text: str) -> RankWord:
    return RankWord(_marks(text).ranks, is_plural=True)


def _spot_card(text: str) -> RankWord:
    return RankWord(_marks(text).ranks)


def _suits_in(text: str) -> list[int]:
    return [suit for suit, names in SUIT_SPELLINGS.items() for _ in re.findall(names, text, re.IGNORECASE)]


def _value(quantity: Quantity, *values: int) -> tuple[Quantity, frozenset[int]]:
    return quantity, frozenset(values)


def _shape(text: str) -> tuple[Quantity, frozenset[int]]:
    """The lengths may be typed in any order."""
    return _value(quantities.SHAPE, int("".join(sorted(re.findall("[0-9]", text), reverse=True))))


def _bid_suits(text: str) -> tuple[Quantity, frozenset[int]]:
    return _value(
        quantities.BID_SUITS, quantities.SUITS_LAID.index(tuple(sorted(_suits_in(text), reverse=True)))
    )


def _scope_words(name: str, size: str, english: str, verb: str, noun: str) -> dict[str, Scope]:
    """Spell a scope in each style. `size` is its number of cards, in words and then in digits."""
    count = f"の?{size.partition('|')[2]}枚"
    cards = rf"(?:(?:in|among|of|from) )?(?:(?:the|my) (?:(?:{size}) )?(?:cards )?|(?:{size}) cards |cards )?"
    words = rf"{cards}(?:{english})(?: (?:(?:{size}) cards|cards?|hand))?"
    nouns = (
        rf"(?:(?:{verb})(?:の?(?:{_HAND}|カード|札)(?:{count})?|{count})"
        rf"|(?:{noun})(?:の?(?:{_HAND}))?(?:{count})?)"
    )
    label, bare = Scope(name, Style.LABEL), Scope(name, Style.VERB)
    return {
        rf"{words}\s*:": label,
        rf"{words}(?!\s*:)": bare,
        rf"{cards}(?:{english})(?= (?:(?:{size}) )?cards? )": bare,  # as in "laid 3 cards of one suit"
        rf"(?:{nouns}|(?:{verb})(?=\s*[:で]))(?:\s*:|(?:の(?:中|うち))?(?:[でに]は?|[はがのを])?)": label,
        rf"(?:{verb})(?!{count}|の?(?:{_HAND}|カード|札))": Scope(name, Style.ADJECTIVE),
    }


_SCOPES = [
    ("dealt", "twelve|12", "dealt", "配られ[たて]", "配札時?|初手|最初(?!の?リード)"),
    ("kept", "nine|9", "kept|keeps?|keeping", "残[しっ][たて]|残[すりる]", "残り(?=の)|伏せた(?:後|あと)"),
    (
        "laid",
        "three|3",
        "(?:laid|lay(?:s|ing)?)(?: away)?|discard(?:s|ed|ing)?|bid cards?",
        "(?:伏せ|捨て)[たてる](?!後|あと)",
        f"{_BID}カード|伏せ札",
    ),
    ("led", "one|1", "led|(?:first |opening )?lead(?:s|ing)?", "リード(?:した|する|して)", _LEAD),
]
_VERBS = {"dealt": "配られ", "kept": "残[しっ]", "laid": "(?:伏せ|捨て)", "led": f"{_LEAD}し"}

_KINDS: dict[str, str | dict[str, Any]] = {
    # Numbers. Four digits in a row are a shape.
    "NUMBER": {rf"(?![0-9]{{4}}(?![0-9]))[0-9]+(?![0-9]|\.[0-9])|{'|'.join(_NUMBERS)}": _number},
    "COUNTER": "枚|個|つ|番目?|本|トリック|tricks?",
    "THROUGH": rf"to|から|\.\.|[{DASHES}~〜]",
    "UNTIL": "まで",
    "BETWEEN": "between",
    "BEFORE": {
        ">=|=>|[≥≧]|at least|no (?:fewer|less) than|少なくとも|最低でも|最低": ge,
        "<=|=<|[≤≦]|at most|up to|no more than|最大|多くとも|多くても": le,
        ">(?!=)|(?:more|greater|longer|higher) than|over|above": gt,
        "<(?![=>])|(?:fewer|less|shorter|lower) than|under|below": lt,
    },
    "AFTER": {
        rf"(?<=[0-9a-z])\+|\+{_ENDS}|or (?:more|longer|higher|above)(?! than)|(?:かそれ)?以上": ge,
        f"(?:or over|and (?:up|above)|at least){_ENDS}|(?<=[枚つ個])は(?=あ[るりっ]|持[っつち])": ge,
        "or (?:fewer|less|shorter|lower|below)(?! than)|(?:かそれ)?以[下内]|まで": le,
        f"(?:or under|and below|at most){_ENDS}": le,
        "より(?:多い|長い|大きい)|を?超(?:える)?": gt,
        "より(?:少ない|短い|小さい)|未満": lt,
    },
    "PLUS": r"\+",
    "EXACTLY": "==?(?![<>])|exactly|equals?(?: to)?|just|only|ちょうど",
    "EXACTLY_AFTER": f"ちょうど|だけ|のみ|(?:exactly|only){_ENDS}",
    "OTHER_THAN": "!=|<>|≠|other than|not|(?:is|are)n['’]t",
    "EXCEPT": "以外",
    # Cards.
    "SUIT": {f"(?:{names})(?: suit)?": suit for suit, names in SUIT_SPELLINGS.items()},
    "TRUMP": {f"(?:{_TRUMP})(?: suit|の?スート)?": quantities.TRUMP_SUIT},
    "SIDE": {
        (
            "side(?: suits?)?|non.?trumps?|outside trumps?|サイド(?:スート)?|切り?札以外(?:のスート)?"
        ): quantities.SIDE_SUITS,
        "(?:outside|off.?suit)(?= (?:ace|king|queen|jack))": quantities.SIDE_SUITS,
    },
    "SUIT_ON_RANK": {
        f"(?:{_SUIT})(?={_RUN}{_LETTERS_END})": lambda text: (_suits_in(text)[0], len(text) == 1),
    },
    "SUIT_AFTER_RANK": {f"(?<=[akqjt0-9])(?:{_SYMBOL}|[shdc])": lambda text: _suits_in(text)[0]},
    "MARKS": {f"(?!{_ENGLISH})(?:{_RUN}{_LETTERS_END}|(?<![a-z]){_RUN}(?=[shdc](?![a-z])))": _marks},
    "RANK": {
        # A alone is an ace only where it cannot be the English word.
        rf"[kqj]|エース|キング|ク[イィ]ーン|ジャック|a(?=[0-9]|\s*[<>=!:≥≤≧≦≠ァ-ヶ一-鿿]|{_ENDS})": _marks,
        **{
            spelling: word
            for rank, names in enumerate([*_SPOTS, *_HONOURS])
            for ranks in [(frozenset({rank}),)]
            for spelling, word in [
                (names, RankWord(ranks, is_number=names in _SPOTS)),
                (f"(?:{names})e?s", RankWord(ranks, is_plural=True)),
            ]
        },
        "(?-i:(?:[AKQJ6-9]|10)['’]?s)": _plural_mark,
        # A digit is a rank only where it cannot be a count: "a 6", "6がある".
        rf"(?-i:(?<=\ba\s)|(?<=\ban\s))(?:[6-9]|10){_ENDS}": _spot_card,
        r"(?:(?<![^で、,:(])(?<![0-9][、,])|(?<=[で:]\s))(?:[6-9]|10)(?=[がを])": _spot_card,
        **{f"{rank + 6}の札": RankWord((frozenset({rank}),)) for rank in range(len(_SPOTS))},
        **{
            f"{english} cards?|{japanese}カード": RankWord((ranks,), is_plural=True)
            for ranks, (english, japanese) in _HEIGHTS.items()
        },
    },
    "HEIGHT": {english: ranks for ranks, (english, _) in _HEIGHTS.items()},
    "SHORT": {
        spelling: (length, is_plural)
        for length, (english, japanese) in enumerate(_SHORTS)
        for spelling, is_plural in [
            (f"{english}(?: suit)?|{japanese}", False),
            (f"{english}(?: suit)?s", True),
        ]
    },
    "OTHER_CARDS": {
        "top trumps?|トップトランプ|トップ切り?札": quantities.TOP_TRUMPS,
        "jokers?|ジョーカー?|🃏": quantities.JOKER_HELD,
    },
    "CARDS": "-?cards?|の?カード",
    "LENGTH": "length|count|の?(?:枚数|長さ|数)",
    "LONG": "long",
    "TOP": "top",
    "SOME_SUIT": "suit|スート",
    "DEAL": _DEAL,
    "ROUND": "の?(?:ラウンド|ゲーム)",
    "NUMBER_OF": "(?:number|length) of",
    # Other quantities and their values.
    "NUMBERED": {
        "longest(?: suit)?|(?:最長の?|一番長い)スート": quantities.LONGEST,
        "shortest(?: suit)?|(?:最短の?|一番短い)スート": quantities.SHORTEST,
        f"bid(?:s|ding)?(?: number)?|{_BID}数?": quantities.BID,
        "seats?(?: number)?|座?席順?": quantities.SEAT,
        f"(?:holder|declarer)(?:['’]?s)? bids?|宣言者の{_BID}": quantities.HOLDER_BID,
        "(?:holder|declarer)(?:['’]?s)? seat|宣言者の座?席": quantities.HOLDER_SEAT,
        (
            "(?:lead|led) suit length|length of the suit led|リードしたスートの(?:長さ|枚数)"
        ): quantities.LEAD_LENGTH,
        "tricks? (?:taken|won)|took|takes|won|wins|(?:取った|獲得)トリック数?": quantities.TRICKS_TAKEN,
    },
    "NAMED": {
        "shapes?|シェ[イー]プ|形": quantities.SHAPE,
        f"calls?|called|premium|宣言|コール|プレミアム(?:{_BID})?": quantities.PREMIUM,
        "opponent(?:s['’]?|['’]s)? calls?|相手の(?:宣言|コール)": quantities.AGAINST,
        f"bid suits|{_BID}(?:カード)?のスート": quantities.BID_SUITS,
        "results?|結果": quantities.RESULT,
        "lead rank|リードのランク": quantities.LEAD_RANK,
    },
    "CALL": {
        f"{english}|{_CALLS[call]}(?:{_DID})?": call
        for call, english in enumerate(["pass(?:ed|es|ing)?", "declar(?:e[ds]?|ing)", "reveal(?:ed|s|ing)?"])
    },
    "VALUE": {
        "dealer['’]?s left|(?:ディーラー|親)の左隣?": _value(quantities.SEAT, 1),
        "dealer['’]?s right|(?:ディーラー|親)の右隣?": _value(quantities.SEAT, 2),
        "dealer(?:['’]s(?= hand))?|ディーラー|親": _value(quantities.SEAT, 3),
        "(?:first|1st) seat|eldest|1番手|left of (?:the )?dealer": _value(quantities.SEAT, 1),
        "(?:second|2nd) seat|2番手|right of (?:the )?dealer": _value(quantities.SEAT, 2),
        "(?:third|3rd) seat|3番手": _value(quantities.SEAT, 3),
        "non.?dealer|子": _value(quantities.SEAT, 1, 2),
        rf"[0-9](?:[{DASHES}][0-9]){{3}}(?![0-9])|[0-9]{{4}}(?![0-9])": _shape,
        f"(?:{_SYMBOL}{{3}}|[shdc]{{3}})(?!{_SYMBOL}|{_MARK})": _bid_suits,
        "holder|宣言者": _value(quantities.PREMIUM, DECLARE, REVEAL),
        "declarer": _value(quantities.PREMIUM, DECLARE),
        "revealer": _value(quantities.PREMIUM, REVEAL),
        "defenders?|defending(?! (?:against )?(?:an? )?(?:declar|reveal))|守備側": _value(
            quantities.AGAINST, DECLARE, REVEAL
        ),
        f"made(?: (?:the|its|my) bid)?{_ENDS}|成功(?:した)?": _value(quantities.RESULT, quantities.MADE),
        f"(?:went |{_NOT_AFTER_COUNT})over{_ENDS}|取り(?:す|過)ぎた?": _value(
            quantities.RESULT, quantities.OVER
        ),
        f"(?:went |{_NOT_AFTER_COUNT})under{_ENDS}|不足(?:した)?": _value(
            quantities.RESULT, quantities.UNDER
        ),
        f"(?:missed|failed)(?: (?:the|its|my) bid)?{_ENDS}|失敗(?:した)?": _value(
            quantities.RESULT, quantities.UNDER, quantities.OVER
        ),
    },
    "FLAG": {
        (
            "(?:lead(?:s|ing)?|led) (?:from )?(?:the |its |my )?longest suit"
            "|最長スート(?:から|を)の?リード(?:した|する)?"
        ): (quantities.LEAD_FROM_LONGEST),
        "lead from longest": quantities.LEAD_FROM_LONGEST,
        "hopeless(?: hands?)?|見込みの?ない手札?": quantities.HOPELESS,
    },
    "GROUP_ONLY": {
        f"(?:first |opening )?leads?|{_LEAD}": quantities.LEAD,
        "tricks|トリック数?": quantities.TRICKS_TAKEN,
        "against": quantities.AGAINST,
        "trump(?: suit)?|(?:切り?札|きりふだ|トランプ)(?:の?スート)?": quantities.TRUMP,
    },
    "AGAINST": "(?:defend(?:s|ing)? )?against|defend(?:s|ing)?|相手[がの]",
    "AGAINST_AFTER": "の守備側?|に対する守備|に対して|された|を守る",
    "NO_TRUMP": {
        (
            "no[-_]?trumps?(?<!no[-_]trumps)|no trump(?= (?:deal|suit|game|contract))|nt|ノー・?トラ(?:ンプ)?"
        ): NO_TRUMP
    },
    # A deal without a trump suit, or a hand without trumps? The value is whether the first is usual.
    "NO_TRUMP_WORDS": {
        r"no\s+trump": True,
        (
            "(?:no|without(?: any)?|lacks?) trumps|(?:without|lacks?) trump"
            "|(?:切り?札|トランプ)[がは]?(?:[な無][しい]|無)"
        ): False,
    },
    # Having and lacking.
    "ARTICLE": rf"(?<!{_SYMBOL})(?!(?-i:A)\s+[kqjt]+\b)an?(?=[\s_])",
    "SOME": "any|some|at least an?",
    "THE": "the|my|its",
    "NO": "no|none of|ノー(?!・?トラ)",
    "WITHOUT": (
        f"without(?: either)?|lack(?:s|ing)?|missing|neither|{_NOT} (?:have|hold)"
        f"|not (?:having|holding)|hasn['’]t|not(?= any)"
    ),
    "HAS": "ha(?:s|ve|d)(?: got)?|having|hold(?:s|ing)?|contains?|there (?:is|are)",
    "HAVE_AFTER": (
        "[あ有](?:ります|[りる]|っ[てた])|有|持(?:ってい?(?:ます|[るたて])|って|った|つ|ち)|入ってい?る"
    ),
    "INCLUDE_AFTER": {"含(?:む|んでいる|んだ)": True, "含まない|抜き": False},
    "LACK_AFTER": "[な無](?:[しい]|くて?|かった)|無|入ってい?ない|ありません",
    "HOLD_NOT": "持(?:ってい?|た)な[いく]|持ってい?ません",
    "NOT_ONE": "(?:[1一](?:枚|つ|個)|ひとつ)も|まったく|全く",
    "NOTHING_BUT": "しか(?:[な無][いく]|持ってい?ない)",
    "ONLY": "only|just|nothing but",
    "ONLY_AFTER": f"だけ|のみ|ばかり|only{_ENDS}",
    "ALL": "all|すべて|全て|全部",
    "EVERY": "every|all (?:of )?the|(?:すべて|全て|全部)の",
    "ALL_OF_THEM": "とも|すべて|全て|全部",
    "EACH": "each|ずつ|それぞれ",
    "OF_THEM": {
        "の?(?:どちらか|いずれか|どれか)": Join.OR,
        "の?(?:両方(?:とも)?)": Join.AND,
        "の?(?:どちらも|いずれも|どれも)": Join.TO,
    },
    # Scopes.
    "SCOPE": {spelling: scope for words in _SCOPES for spelling, scope in _scope_words(*words).items()},
    "SCOPE_VERB": {
        spelling: (name, is_done)
        for name, stem in _VERBS.items()
        for spelling, is_done in [
            (
                f"{stem}(?:て(?:い|あ)?[るた]|た(?!後|あと)|[てる])?|"
                + {"kept": "残[する]", "led": f"{_LEAD}(?:する)?"}.get(name, "(?!)"),
                True,
            ),
            (f"{stem}{_CANNOT}" + "|残[さら](?:ない|なかった|ず)" * (name == "kept"), False),
        ]
    },
    # Small words.
    "IS": "is|are|was|were|am",
    "OF": "of",
    "IN": "in|among|(?=outside)",
    "AT": "in|at|as|from|on",
    "COLON": ":",
    "NO_PARTICLE": "の",
    "PLACE": "に[はも]?|[がは]",
    "TOPIC": "[がは]",
    "OBJECT": "を",
    "ALSO": "も",
    "DID": _DID,
    "PARTICLE": "に[はも]?|[がはをも]",
    # Japanese words that belong together have no space between them.
    "UNSPACED": r"(?<![^\x00-\x7f]\s)",
    # Joining.
    "JOIN": {
        "and|&&?|かつ|且つ|そして": Join.AND,
        r"or|\|\|?|または|又は|もしくは|あるいは": Join.OR,
        "nor": Join.NOR,
        r"[,、;・。]|\.(?![0-9.])": Join.COMMA,
        "but|で(?:は|あり)?(?!な[いく])|だが|(?<=ある|ない|いる)(?:が|けれ?ど)": Join.LOOSE_AND,
        (
            "with|holding|having|(?:that|which|who|where|when)"
            "|(?=without|lack|missing|ha(?:s|ve)\\b|holds?\\b)"
        ): Join.WITH,
        "including|headed by|of which|の(?:うち|中)[でに]?|(?<=枚)中|to(?= the\\b)": Join.INCLUDING,
        "の|に[はも]?|は|(?<!ある|ない|いる)が|(?<=[あな][るい]|含む|持つ)": Join.MODIFIER,
        "と|も(?=[^が]*も\\s*[なあ無有持伏残入含配0-9])|および|及び": Join.TO,
        "か": Join.KA,
        "や": Join.YA,
    },
    "NOT": {f"{_NOT}|not|never|(?:is|are|was)n['’]t": True, "!(?!=)": False},  # whether it is a word
    "NOT_AFTER": "(?:では?|じゃ)な(?:い|くて?)|し(?:ない|なかった|てい?ない)",
    "GROUP": {"either": Join.OR, "neither": Join.NOR, "both": Join.AND},
    "OPEN": r"[(\[]",
    "CLOSE": r"[)\]]",
    "COMMA": r"[,、;・。]|\.(?![0-9.])",
    # These only look around them.
    "END": "$",
    "WITHIN_LIST": "(?!かつ|且つ|そして)",  # these join only whole clauses
    "COUNTED": r"(?<=[枚つ個上下])|(?<=[枚つ個上下][\sは])",
    "APART": rf"(?<=[\s札_])|(?<=サイド)|(?<=トランプ)|(?!{_RUN}{_LETTERS_END})",  # not SUIT_ON_RANK
    # In "bid 2 or 3, 4 trumps", the 3 is a bid.
    "OWN_NUMBER": r"(?!(?<=[0-9]\sor\s)[0-9],\s*[0-9]+\s+(?!or\b)[a-z])",
    "NOT_DEAL": rf"(?!(?:{_DEAL})\b)",  # "in a hearts deal" does not mean "in hearts"
    "BEFORE_CLOSE": r"(?=[)\]])",
    "AFTER_COUNTER": r"(?<![0-9])(?<![0-9]\s)",
    "OTHER_THAN_WORDS": "other than|!=|≠",
    "OPENING": (
        "(?:(?:all|every|any|an?|the|my) )?(?:hands?|deals?)(?: of)?"
        "|i|you|it|that|(?:in )?which|where|when|if|with"
        f"|(?:(?:すべて|全て|自分)の)?(?:{_HAND})(?:[にで]は?|[がはの])?|自分[がはの]"
    ),
    "CLOSING": (
        rf"(?:in (?:(?:the|my) )?)?hands?|deals?|games?|contract|held"
        rf"|の?(?:{_HAND}|手|とき|時|場合|もの|ラウンド)|です|である|だ|[?]"
    ),
    "EVERY_HAND": (
        f"(?:(?:all|every|any|the) )?(?:hands?|deals?)|all|(?:すべて|全て)(?:の(?:{_HAND}))?|{_HAND}"
    ),
    "GROUPED": "別|ごと",
    "TIMES": "[,、;・×✕&]|and|by|と|かつ",
}


def _word(spelling: str, value: Any, kind: str) -> Word:
    pattern = in_katakana(spelling).replace(" ", r"[\s_-]+")
    ending = "" if kind in _WITHIN_CARD else _WORD_END
    is_comparison = value in (ge, gt, le, lt)  # a function that is the value, not one that makes it
    return Word(
        re.compile(f"(?:{pattern}){ending}", re.IGNORECASE | re.ASCII),
        partial(_constant, value) if is_comparison else value,
    )


def _constant(value: Any, _: str) -> Any:
    return value


SUIT_AND_DIGIT = re.compile(rf"(?:{_SUIT})\s*[0-9]|[0-9]{_SYMBOL}", re.IGNORECASE)
# Clauses about a suit whose number may be a rank: "trumps higher than 8", "the spade 7", "切り札の8以下".
RANK_OR_COUNT = re.compile(
    in_katakana(
        rf"(?:higher|lower|above|below)\s+(?:than\s+)?{_SPOT}|{_SPOT}.*\s(?:higher|lower|above|below)"
        rf"|^(?:an?|the)\s+(?:{_SUIT}|{_TRUMP})\s+(?:over\s+|under\s+)?{_SPOT}"
        rf"|(?:{_SUIT}|{_TRUMP})(?:の{_SPOT}(?!.*枚)|{_SPOT}[がを])"
    ),
    re.IGNORECASE,
)
WORDS = {
    kind: [
        _word(spelling, value, kind)
        for spelling, value in ({words: True} if isinstance(words, str) else words).items()
    ]
    for kind, words in _KINDS.items()
}
SUGGESTIONS = f"""
    dealt kept laid led trump trumps top void voids singleton singletons doubleton doubletons ace aces king
    kings queen queens jack jacks joker side spades hearts diamonds clubs high middle low cards longest
    shortest suit shape bid seat dealer call pass declare reveal against defender holder hopeless least most
    made more fewer than exactly between and not with without has only either {_NUMBER_NAMES}
    切り札 ボイド シングルトン ダブルトン エース キング クイーン ジャック ジョーカー スペード
    ハート ダイヤ クラブ サイド ハイカード ミドルカード ローカード トップトランプ ノートランプ
    シェイプ ビッド ビッドカード ディーラー デクレア リビール リード 守備側 宣言者 最長スート
    最短スート 以上 以下 未満 かつ または あり なし 配られた 残した 伏せた
""".split()
