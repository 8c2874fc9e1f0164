"""Every word of a condition, in English and Japanese, by the kinds that `grammar.lark` names.

Spellings are regular expressions with " | " between them. They ignore letter case, a space in one stands for
any gap, and either kind of kana for both. The longest spelling that fits is taken, or else the first listed.
A kind maps its spellings to a value, or to a function of the words that returns a value for each reading.
"""

import re
from typing import Any, NamedTuple

from analyzer.conditions import moments as m
from analyzer.conditions import quantities as q
from analyzer.conditions.condition import AllOf, Condition, Part, joined, part_of
from analyzer.conditions.quantities import Quantity, Term
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP, SUITS, TRICKS
from analyzer.game.notation.spelling import DASHES, SUIT_SPELLINGS


class Ranks(NamedTuple):
    """One rank, one height such as the low cards, or several ranks."""

    each: tuple[q.Ranks, ...]
    style: str  # "mark" (K), "name" (king), "plural" (kings), "kana" (キング) or "number" (6)
    join: str = ""  # the word between them


class Things(NamedTuple):
    """Things that a hand can have, each as the condition of having it."""

    each: tuple[Condition, ...]
    style: str = ""  # of the last one's rank
    join: str = ""


class Scope(NamedTuple):
    name: str
    is_done: bool = True  # False in 伏せない


def having(*counted: Quantity, style: str = "") -> Things:
    """Return the one thing that is to have some of each of these."""
    return Things((joined(AllOf, [part_of(Term(each), set(each.values) - {0}) for each in counted]),), style)


def is_(quantity: Quantity, *values: int) -> Part:
    return part_of(Term(quantity), values)


NO_TRUMP_DEAL = is_(q.TRUMP, NO_TRUMP)
NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
MARKS = ["6", "7", "8", "9", "10|t", "j", "q", "k", "a"]
MARK = f"(?:{'|'.join(MARKS)})"
SYMBOL = "[♠♤♥♡❤♦♢◆◇♣♧]"
NOT_AFTER_SUIT = f"(?<!{SYMBOL})(?<!{SYMBOL}\\s)"
TRUMP = "(?:trumps?|切り?札|きりふだ|トランプ)"
NO_COUNT = r"(?![0-9+〜~]|\s*(?:枚|以[上下]|未満|より|or (?:more|fewer|less)))"  # ♠6, but not ♠6枚
SPOT_JA = r"(?<![^で、:(\s])(?<![-+*0-9][\s、])(?:[6-9]|10)(?=[がを])"  # 6が2枚
NO_MARK = f"(?!(?<={SYMBOL}){MARK}+{NO_COUNT}|{MARK}+{SYMBOL}|{SPOT_JA})"
DIGITS_END = r"(?![0-9]|\.[0-9])"
HEIGHTS = {q.HIGH: ("high", "ハイ"), q.MIDDLE: ("middle", "ミドル"), q.LOW: ("low", "ロー")}
RANK_WORDS = [*NUMBER_NAMES[6:11], "(?:jack|knave)", "queen", "king", "ace"]
RANK_KANA = [*(f"{face}の札" for face in range(6, 11)), "ジャック", "ク[イィ]ーン", "キング", "エース"]
BID, HOLDER, DID = "ビッ[ドト]", "(?:holder|declarer)(?:['’]?s)?", "を?(?:した|する|してい[るた])"
DECLARE_JA, REVEAL_JA, DOES_NOT = "ディ?クレア", "リ(?:ビ|ヴィ)ール", "(?:do|does|did)(?: not|n['’]t)"
DEAL, AGAINST = "(?:deal|game|contract)s?", "(?:defending against|against|defending) (?:an? )?"
CAN, CANNOT = "(?:can|able to)", "(?:cannot|can['’]t|unable to)"
MOST = "(?:一番|いちばん|最も)"
IF_ABLE = "(?:when|if) (?:you can|possible)"
POINTS, SPARE = "(?:points?|点数|ポイント)", "(?:spares?|余裕)"
LEAD = "(?:最初の?|オープニング)?リード"
# For each scope: its number of cards, its participle, its verb, and the Japanese verb's stem and noun.
SCOPE_WORDS = {
    "dealt": ("twelve|12", "dealt", "(?:was|is) dealt", "配られ", "配札時?|初手|最初の12枚"),
    "kept": ("nine|9", "kept", "keep(?:s|ing)?", "残[しっ]", "残りの?9枚|伏せた(?:後|あと)"),
    "laid": (
        "three|3",
        "laid(?: away)?|discarded|bid cards",
        "lay(?:s|ing)?(?: away)?|discard(?:s|ing)?",
        "(?:伏せ|捨て)",
        f"{BID}カード(?:3枚)?|伏せ札",
    ),
    "led": (
        "one|1",
        "led|(?<=the\\s)(?:first )?lead(?! (?:suit|rank|from))",
        "(?:first |opening )?lead(?:s|ing)?",
        "リードし",
        f"{LEAD}(?=[でが:)])",
    ),
    "held": ("nine|9", "(?:still )?held", "still holds?", "手元にあ", "手元(?!にある)|今の手札"),
    "played": ("one|1", "played", "play(?:s|ing)?", "出し", "出すカード"),
}


def _marks(words: str) -> list[Ranks]:
    ranks = [
        [bool(re.fullmatch(each, mark)) for each in MARKS].index(True) for mark in re.findall(MARK, words)
    ]
    return [Ranks(tuple(frozenset({rank}) for rank in ranks), "mark")]


def _suits(words: str) -> list[int]:
    return [suit for suit, names in SUIT_SPELLINGS.items() for _ in re.findall(names, words)]


def _cards(words: str) -> list[Things]:
    """Read cards that have suit letters: SA, S:AQ9 or Ah Kh."""
    pieces = re.findall(f"[shdc]:?{MARK}+" if words[0] in "shdc" else f"{MARK}+[shdc]", words)
    cards = [q.cards_of(rank, *_suits(piece)) for piece in pieces for rank in _marks(piece)[0].each]
    return [having(*cards, style="mark")]


def _plural_or_spade(words: str) -> list[Things]:
    return [having(q.cards_of(*_marks(words)[0].each), style="plural"), *_cards(words)]


def _shape(words: str) -> list[Part]:
    return [is_(q.SHAPE, int("".join(sorted(re.findall("[0-9]", words), reverse=True))))]


def _bid_suits(words: str) -> list[Part]:
    return [is_(q.BID_SUITS, q.SUITS_LAID.index(tuple(sorted(_suits(words), reverse=True))))]


def _scope_words() -> dict[str, dict[str, Any]]:
    kinds: dict[str, dict[str, Any]] = {"LABEL": {}, "SCOPE": {}, "VERB": {}, "DONE": {}}
    for name, (size, participle, verb, stem, noun) in SCOPE_WORDS.items():
        cards = f"(?:in )?(?:the (?:(?:{size}) )?)?(?:cards? )?(?:{participle})(?: cards| hand)?"
        count = f"{size.partition('|')[2]}枚"
        cards_ja = f"(?:{stem}[たる]|{noun})(?:の?(?:手札|カード))?(?:{count})?"
        label_ja = (
            f"(?!{stem}[たる](?!{count}|[手で:]|カード)){cards_ja}(?:の(?:中|うち))?(?::|[でに]は?|[はが])?"
        )
        kinds["LABEL"][rf"(?:{cards}|{verb})\s*: | {label_ja}"] = Scope(name)
        kinds["SCOPE"][cards], kinds["VERB"][f"(?:{verb})"] = Scope(name), Scope(name)
        kinds["DONE"][f"{stem}(?:てい[るた]|[たてる])"] = Scope(name)
        kinds["DONE"][f"{stem}(?:ない|なかった|ていない)"] = Scope(name, False)
    kinds["DONE"] |= {
        f"{LEAD}(?:する)?": Scope("led"),
        "残す": Scope("kept"),
        "(?<=ボイドを)作る": Scope("kept"),
        "出す": Scope("played"),
        "出さない": Scope("played", False),
        "残さない": Scope("kept", False),
    }
    return kinds


WORDS: dict[str, str | dict[str, Any]] = {
    # Numbers. A spot is one that may be a rank.
    "SPOT": {
        f"{NO_MARK}(?:[6-9]|10){DIGITS_END}": lambda words: [int(words)],
        **{NUMBER_NAMES[number]: number for number in range(6, 11)},
    },
    "NUMBER": {
        f"{NO_MARK}[0-9]{{1,3}}{DIGITS_END}": lambda words: [int(words)],
        **{
            name: number
            for names in (NUMBER_NAMES, "〇一二三四五六七八九十")
            for number, name in enumerate(names)
        },
        **{"ゼロ": 0, "ひとつ": 1, "ふたつ": 2},
    },
    "_COUNTER": "枚 | 個 | つ",
    "_TRICKS": r"tricks | trick(?!\s*[0-9<>=]) | トリック数?",
    "BEFORE": {
        ">= | => | [≥≧] | at least | no (?:fewer|less) than | 少なくとも | 最低": ">=",
        "<= | =< | [≤≦] | at most | up to | no more than | 最大 | 多くても": "<=",
        "> | (?:more|greater|longer|higher) than | over | above": ">",
        "< | (?:fewer|less|shorter|lower) than | under | below": "<",
    },
    "AFTER": {
        "or (?:more|longer|higher)(?! than) | 以上": ">=",
        "or (?:fewer|less|shorter|lower)(?! than) | 以[下内]": "<=",
        "より(?:多い|長い|大きい) | 超": ">",
        "より(?:少ない|短い|小さい) | 未満": "<",
    },
    "_EXACTLY": "==? | exactly | equals? | ちょうど",
    "_SAME": "と同じ(?:数|枚数)?",
    "_OTHER_THAN": "!= | <> | ≠ | other than",
    "_EXCEPT": "以外",
    "_THROUGH": r"to | から | \.\. | [~〜]",
    "_BETWEEN": "between",
    "PLUS": {r"\+ | plus | たす": 1},
    "MINUS": {f"[{DASHES}] | minus | ひく": -1},
    "_TIMES": "[*×✕x] | times",
    # Cards. "A" is the English word wherever a noun follows it.
    "_A": (
        f"{NOT_AFTER_SUIT}a(?= (?!(?:and|nor|but|with|without|dealt|kept|laid|led|exactly|other)\\b)"
        f"(?:[a-z]{{3}}|no|nt|{SYMBOL}|[0-9]-)) | {NOT_AFTER_SUIT}(?-i:a(?= [KQJ0-9])) | an | any | some"
    ),
    "SYMBOL": {SYMBOL: _suits},
    "SUIT": {f"(?:{names})": suit for suit, names in SUIT_SPELLINGS.items()},
    "TRUMP": {f"{TRUMP}(?: suit|の?スート)?": q.TRUMP_SUIT},
    "SIDE": {
        "side(?: suit)? | non.?trumps? | outside | off.?suit": q.SIDE_SUITS,
        "サイド(?:スート)? | 切り?札以外(?=の)": q.SIDE_SUITS,
    },
    "RANK": {
        f"(?!at\\b){MARK}*[akqjt](?:{MARK}(?!枚))*": _marks,
        f"(?<={SYMBOL}){MARK}+{NO_COUNT} | {MARK}+(?={SYMBOL}) | {SPOT_JA}": _marks,
        **{name: Ranks((frozenset({rank}),), "name") for rank, name in enumerate(RANK_WORDS)},
    },
    "RANKS": {
        **{f"{name}e?s": Ranks((frozenset({rank}),), "plural") for rank, name in enumerate(RANK_WORDS)},
        **{kana: Ranks((frozenset({rank}),), "kana") for rank, kana in enumerate(RANK_KANA)},
        **{f"{en} cards? | {ja}カード": Ranks((ranks,), "plural") for ranks, (en, ja) in HEIGHTS.items()},
    },
    "HEIGHT": {english: ranks for ranks, (english, _) in HEIGHTS.items()},
    "SHORT": {
        "voids? | (?:ボ|ヴォ)イド": 0,
        "singletons? | bare | シングルトン": 1,
        "doubletons? | ダブルトン": 2,
    },
    "THING": {
        "(?-i:(?:[AKQJ6-9]|10)s)": _plural_or_spade,
        "top trumps? | トップトランプ | トップ切り?札": having(q.TOP_TRUMPS),
        "jokers? | ジョーカー? | 🃏": having(q.JOKER_HELD),
        "safe suits? | 安全なスート | セーフスート": having(q.SAFE_SUITS),
        "unsafe suits? | 危険なスート": having(q.UNSAFE_SUITS),
        "known voids? | 分かっている相手のボイド": having(m.KNOWN_VOIDS),
        "winners? | 勝てる札": having(m.WINNERS),
        "losers? | 負ける札": having(m.LOSERS),
        "top cards? | cards? that is now top | スートの最強札": having(m.TOP_CARDS),
        "known.void cards? | 相手がボイドの札": having(m.INTO_VOIDS),
        "bottom cards? | スートの最弱札": having(m.BOTTOM_CARDS),
        "long.suit cards? | cards? of (?:the )?longest side suit": having(m.LONG_SUIT_CARDS),
        "short.suit cards? | cards? of (?:the )?shortest side suit": having(m.SHORT_SUIT_CARDS),
        "最長のサイドスートの札": having(m.LONG_SUIT_CARDS),
        "最短のサイドスートの札": having(m.SHORT_SUIT_CARDS),
        "legal cards? | 出せる札": having(m.LEGAL_CARDS),
        f"highest card(?! of) | {MOST}高い(?:札|カード)": having(m.end_of(m.HIGHEST, m.LEGAL_CARDS)),
        f"lowest card(?! of) | {MOST}低い(?:札|カード)": having(m.end_of(m.LOWEST, m.LEGAL_CARDS)),
        "top of (?:the )?shortest side suit | 最短のサイドスートのトップ": having(m.TOP_OF_SHORTEST),
    },
    "END": {f"highest | {MOST}高い": m.HIGHEST, f"lowest | {MOST}低い": m.LOWEST},
    "END_JA": {
        f"の(?:うち|中で){MOST}高い(?:札|カード)": m.HIGHEST,
        f"の(?:うち|中で){MOST}低い(?:札|カード)": m.LOWEST,
    },
    "CARDS": {f"(?:[shdc]:?{MARK}+)+{NO_COUNT} | {MARK}+[shdc](?:\\s*{MARK}+[shdc])*": _cards},
    "_CARDS": "cards? | の?カード",
    "_COUNT": "length | count | の?(?:枚数|長さ|数)",
    "_NUMBER_OF": "(?:number|length) of",
    # Other quantities, and their values.
    "NUMBERED": {
        "longest(?: suit)? | (?:最長の?|一番長い)スート": q.LONGEST,
        "shortest(?: suit)? | (?:最短の?|一番短い)スート": q.SHORTEST,
        f"bid(?:s|ding)? | {BID}数?": q.BID,
        "seats? | 座?席順?": q.SEAT,
        f"{HOLDER} bids? | 宣言者の{BID}": q.HOLDER_BID,
        f"{HOLDER} seat | 宣言者の座?席": q.HOLDER_SEAT,
        "(?:lead|led) suit length | リードしたスートの(?:長さ|枚数)": q.LEAD_LENGTH,
        "tricks? taken | took | (?:取った|獲得)トリック数?": q.TRICKS_TAKEN,
        r"trick number | trick(?=\s*[0-9<>=]) | トリック番号": m.TRICK,
        "place(?: in the trick)? | 出す順番": m.PLACE,
        "tricks? (?:won )?so far | ここまでに?取ったトリック数": m.WON,
        "tricks? needed | needs? | (?:あと)?必要なトリック数": m.NEEDED,
        "(?:tricks (?:the )?)?holder needs | 宣言者[にの]必要なトリック数": m.HOLDER_NEEDS,
        "tricks? left | 残りのトリック数": m.LEFT,
        "tricks? to lose | (?:あと)?負けてよいトリック数": m.TO_LOSE,
        POINTS: q.POINTS,
        SPARE: q.SPARE,
        "winning seat | 勝っている席": m.WINNING_SEAT,
        "trumps? (?:still )?out | 見えていない切り?札": m.TRUMPS_OUT,
        "opponents? out of trumps | 切り?札が切れた相手の数": m.OUT_OF_TRUMPS,
    },
    "NAMED": {
        "shapes? | シェ[イー]プ": q.SHAPE,
        "calls? | premium | 宣言 | コール": q.PREMIUM,
        "opponent(?:s['’]?|['’]s)? calls? | against | 相手の(?:宣言|コール)": q.AGAINST,
        f"bid suits | {BID}(?:カード)?のスート": q.BID_SUITS,
        "results? | 結果": q.RESULT,
        "lead rank | リードのランク": q.LEAD_RANK,
    },
    "VALUE": {
        f"no[-_]?trump | no trump(?! (?:cards?|in hand|{'|'.join(RANK_WORDS)}|[kqj]\\b))": NO_TRUMP_DEAL,
        "nt | ノー・?トラ(?:ンプ)?": NO_TRUMP_DEAL,
        "pass | パス": is_(q.PREMIUM, PASS),
        f"declare | {DECLARE_JA}": is_(q.PREMIUM, DECLARE),
        f"reveal | {REVEAL_JA}": is_(q.PREMIUM, REVEAL),
        f"[0-9](?:[{DASHES}][0-9]){{3}}(?![0-9]) | [0-9]{{4}}(?![0-9])": _shape,
        f"(?:{SYMBOL}{{3}}|[shdc]{{3}})(?!{SYMBOL}|{MARK})": _bid_suits,
    },
    "STATE": {
        f"no.?trump {DEAL} | {TRUMP}(?:なし|のない)の?ラウンド": NO_TRUMP_DEAL,
        f"(?:trump|suit) {DEAL} | {TRUMP}(?:ありの|のある)ラウンド": is_(q.TRUMP, *range(SUITS)),
        "dealer['’]?s left | left of (?:the )?dealer | first seat": is_(q.SEAT, 1),
        "(?:ディーラー|親)の左隣? | 1番手": is_(q.SEAT, 1),
        "dealer['’]?s right | right of (?:the )?dealer | second seat": is_(q.SEAT, 2),
        "(?:ディーラー|親)の右隣? | 2番手": is_(q.SEAT, 2),
        "dealer | third seat | ディーラー | 親 | 3番手": is_(q.SEAT, 3),
        "hopeless(?: hands?)? | 見込みの?ない手札?": is_(q.HOPELESS, 1),
        f"pass(?:ed|es) | パス{DID}": is_(q.PREMIUM, PASS),
        f"declare[dsr] | {DECLARE_JA}{DID}": is_(q.PREMIUM, DECLARE),
        f"reveal(?:ed|s) | {REVEAL_JA}{DID}": is_(q.PREMIUM, REVEAL),
        "holder | 宣言者": is_(q.PREMIUM, DECLARE, REVEAL),
        f"{AGAINST}declarer? | {DECLARE_JA}の守備側? | 相手が{DECLARE_JA}": is_(q.AGAINST, DECLARE),
        f"{AGAINST}reveal | {REVEAL_JA}の守備側? | 相手が{REVEAL_JA}": is_(q.AGAINST, REVEAL),
        "defenders? | defending | 守備側": is_(q.AGAINST, DECLARE, REVEAL),
        f"(?:lead(?:s|ing)?|led) from (?:the )?longest(?: suit)? | 最長スートからの?リード(?:{DID})?": is_(
            q.LEAD_FROM_LONGEST, 1
        ),
        "made(?: the bid|(?! (?:an? )?bid)) | 成功(?:した)?": is_(q.RESULT, q.MADE),
        "failed | missed | 失敗(?:した)?": is_(q.RESULT, q.UNDER, q.OVER),
        "(?:第[1-9]トリック|[1-9]トリック目)": lambda words: [
            is_(m.TRICK, *map(int, re.findall("[1-9]", words)))
        ],
        "on lead | first to play | 最初に出す": is_(m.PLACE, 1),
        "second to play | 2番目に出す": is_(m.PLACE, 2),
        "(?:third|last) to play | (?:3番目|最後)に出す": is_(m.PLACE, 3),
        f"{CAN} follow(?: suit)? | フォローできる": is_(m.CAN_FOLLOW, 1),
        f"{CANNOT} follow(?: suit)? | フォローできない": is_(m.CAN_FOLLOW, 0),
        f"{CAN} win | 勝てる": is_(m.CAN_WIN, 1),
        f"{CANNOT} win | 勝てない": is_(m.CAN_WIN, 0),
        f"{CAN} (?:lose|duck) | 負けられる": is_(m.CAN_LOSE, 1),
        f"{CANNOT} (?:lose|duck) | 負けられない": is_(m.CAN_LOSE, 0),
        "holder (?:is )?winning | 宣言者が勝っている": is_(m.HOLDER_WINNING, 1),
        "holder is not winning | 宣言者が勝っていない": is_(m.HOLDER_WINNING, 0),
        "holder (?:is )?still to play | 宣言者がまだ出していない": is_(m.HOLDER_TO_PLAY, 1),
        "holder has played | 宣言者がもう出した": is_(m.HOLDER_TO_PLAY, 0),
        "trump trick | 切り?札のトリック": is_(m.TRUMP_TRICK, 1),
        f"wins? {IF_ABLE} | 勝てるなら勝つ": part_of(Term(m.WINNERS, "played"), range(1, TRICKS + 1)),
        f"(?:duck|lose)s? {IF_ABLE} | 負けられるなら負ける": part_of(
            Term(m.LOSERS, "played"), range(1, TRICKS + 1)
        ),
        "went over | 取り(?:す|過)ぎた?": is_(q.RESULT, q.OVER),
        "went under | 不足(?:した)?": is_(q.RESULT, q.UNDER),
        "did not go over": is_(q.RESULT, q.UNDER, q.MADE),
        "did not go under": is_(q.RESULT, q.MADE, q.OVER),
    },
    **_scope_words(),
    # Having and lacking.
    "_HAS": "ha(?:s|ve|d) | holds? | there (?:is|are)",
    "_NO": "no",
    "_WITHOUT": f"without | lack(?:s|ing)? | missing | {DOES_NOT} (?:have|hold)",
    "PRESENT": {
        "の?[あ有](?:ります|[りる]|って) | 持(?:ってい?る|つ|ち)": True,
        "の?[な無](?:[しい]|くて?) | ありません | 持(?:ってい?|た)ない | [1一]枚もない": False,
    },
    "_CONTAINED_IN": "を含む",
    "_ONLY": "only | just | nothing but",
    "_ONLY_JA": "だけ | のみ(?!ドル)",
    "_ALL": "all(?: of)? | every | すべて | 全て | 全部",
    # Joining. A word's value says how it joins.
    "AND": {"(?:, )?and | &&? | かつ | 且つ | そして | および": "and"},
    "OR": {r"or | \|\|? | または | 又は | もしくは | あるいは": "or"},
    "NOR": {"nor": "or"},
    "TO": {"と": "と"},
    "MO": {"も": "と"},
    "KA": {"か": "か"},
    "COMMA": {r"[,、;・。?] | \.(?!\S)": ","},
    "BUT": {"(?:, )?but | で、? | (?<=ある|ない)が、?": "but"},
    "WITH": {"with | holding | having | where | when | that": "with"},
    "INCLUDING": {"including | headed by | のうち": "including"},
    "_NOT": f"not | never | {DOES_NOT} | is not | isn['’]t | !",
    "_NOT_JA": "(?:では?|じゃ)な(?:い|くて?) | してい?ない | しない",
    "_EITHER": "either",
    "_NEITHER": "neither",
    "_OPEN": r"[(\[]",
    "_CLOSE": r"[)\]]",
    # Small words.
    "_THE": "the | my | your",
    "_IS": "is | are",
    "_OF": "of",
    "_IN": "in | among | at",
    "_COLON": ":",
    "_OF_JA": "の",
    "_PARTICLE": "[がはをに] | には",
    "_DEAL": f"{DEAL} | ラウンド",
    "_HANDS": "(?:(?:all|every|any) )?hands? | in hand | (?:(?:すべて|全て)の)?手札",
    "_WHEN": "とき | 時 | 場合",
    "_BY": "by",
    "_EACH": "別 | ごと",
}
_SUIT, _SPOT = f"(?:{'|'.join(SUIT_SPELLINGS.values())}|{TRUMP})", r"(?:[6-9]|10)(?![0-9])"
# The number may be a rank or a count: "trumps higher than 8", "8 or higher spades", 切り札の7以下, ♥3.
RANK_OR_COUNT = (
    rf"(?<![a-z]){_SUIT}(?: (?:higher|lower|above|below)(?: than)? {_SPOT}| {_SPOT} or (?:higher|lower)"
    rf"|の{_SPOT}(?:以[上下]|より|未満)|{NOT_AFTER_SUIT}{_SPOT}(?=[がを]))"
    rf"|{_SPOT} or (?:higher|lower) {_SUIT}"
    rf"|{SYMBOL}[0-5](?=\s*(?:$|[,、]|{SYMBOL}))"
)
SUGGESTIONS = [
    *NUMBER_NAMES,
    *"""
    dealt kept laid led trump trumps top void voids singleton singletons doubleton doubletons ace aces king
    kings queen queens jack jacks joker side spades hearts diamonds clubs high middle low cards longest
    shortest suit safe shape bid seat dealer call pass declare reveal against defender holder hopeless least
    plays held winner loser highest lowest trick needed follow
    most made more fewer than exactly between and not with without has only either
    切り札 ボイド シングルトン ダブルトン エース キング クイーン ジャック ジョーカー スペード
    ハート ダイヤ クラブ サイド ハイカード ミドルカード ローカード トップトランプ ノートランプ
    シェイプ ビッド ビッドカード ディーラー デクレア リビール リード 守備側 宣言者 最長スート
    最短スート 以上 以下 未満 かつ または あり なし 配られた 残した 伏せた
    """.split(),  # noqa: SIM905
]
