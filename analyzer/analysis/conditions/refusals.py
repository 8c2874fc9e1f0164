"""The ways in which a condition is refused. Each message shows the text with the place underlined."""

import re

from rich.cells import cell_len

from analyzer.analysis.conditions.quantities import Form, Quantity
from analyzer.analysis.conditions.vocabulary import SUGGESTIONS
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import near_miss, printable, quoted
from analyzer.game.notation.spelling import in_katakana

CONTEXT = 30  # characters shown on each side of the words that are underlined

UNKNOWN = Phrase(
    "{words} is not a word that a condition can have.{hint}", "{words} は条件に使えない言葉です。{hint}"
)
SOME_WORDS = Phrase(
    " Some that it can: trumps, voids, aces, spades, ♠A, bid, seat, at least, and, or, not.",
    "使える言葉の例: 切り札、ボイド、エース、スペード、♠A、ビッド、席、以上、かつ、または、なし。",
)
TURN_UP = Phrase(
    "{words} is in nobody's hand. Write the suit that it sets, as in `trump is hearts`, or `the joker`",
    "{words} は誰の手札にも入りません。`切り札がハート` や `ジョーカーあり` のように書いてください",
)
OUT_OF_PLACE = Phrase(
    "{words} makes no sense here. Write each part like `4 or more trumps`, `a void` or `has ♠A`, "
    "and join the parts with `and` or `or`",
    "{words} の意味がここでは読み取れません。`切り札4枚以上`、`ボイドあり`、`♠Aあり` のように書き、"
    "`かつ` か `または` でつないでください",
)
UNFINISHED = Phrase("something is missing after {words}", "{words} のあとに条件がありません")
UNCLOSED = Phrase("this bracket is never closed", "このかっこが閉じられていません")
TOO_DEEP = Phrase(
    "brackets and nots are nested too deeply: the limit is {limit}",
    "かっこや否定の入れ子が深すぎます（上限は {limit} 段です）",
)
HOW_MANY = Phrase(
    "{words} needs a number or a value, as in `at least 4 trumps`, `a trump`, `bid 3` or `trump is hearts`",
    "{words} には数や値が必要です。`切り札4枚以上`、`切り札あり`、"
    "`ビッド3`、`切り札がハート` のように書いてください",
)
WHICH_CARDS = Phrase(
    "say which cards {words} counts: put `dealt:` in front for the twelve cards dealt, "
    "or `kept:` for the nine kept after the bid",
    "{words} をどのカードで数えるかを書いてください。先頭に `配られた12枚で` か `残した9枚で` を付けます",
)
WHICH_NO_TRUMP = Phrase(
    "{words} can mean two things: write `NT` for a deal with no "
    "trump suit, or `0 trumps` for a hand with none",
    "{words} は2通りに読めます。切り札のないラウンドなら `ノートランプ`、"
    "手札に1枚もないなら `切り札0枚` と書いてください",
)
WHICH_SUIT = Phrase(
    "{words} does not say which suit. Write `the ace of trumps` "
    "or `♠AK` for certain cards, or `an ace` for any",
    "{words} ではスートがわかりません。決まったカードなら `切り札のA` や `♠AK`、"
    "どのスートでもよければ `エースあり` と書いてください",
)
SAME_CARDS = Phrase(
    "{words} may or may not speak of the same cards twice. Write `a doubleton ace` or `a singleton king` for "
    "one suit, or join the parts with `and`",
    "{words} は、同じカードのことか別のカードのことかわかりません。"
    "同じスートなら `エースのダブルトン` のように書き、"
    "別々の条件なら `かつ` でつないでください",
)
RANK_OR_COUNT = Phrase(
    "the number in {words} may be a rank or a number of cards. Write a count like `at least 7 trumps`, "
    "and ranks like `the 7 of trumps` or `a low trump`",
    "{words} の数字は、ランクとも枚数とも読めます。枚数なら `切り札7枚以上`、"
    "ランクなら `切り札の7` や `切り札のローカード` のように書いてください",
)
SHORT_SUIT_LAID = Phrase(
    "{words} describes a hand, not the cards laid from it. Say what was dealt and what was kept, "
    "as in `dealt: a singleton and kept: a void`",
    "{words} は手札の形を表す言葉で、伏せたカードには使えません。"
    "`配られた12枚でシングルトンあり かつ 残した9枚でボイドあり` のように書いてください",
)
WHOSE_CARDS = Phrase(
    "a condition cannot count the cards of the premium's holder. If {words} means the defender's own cards, "
    "join it with `and`",
    "守備側の条件では、宣言者のカードは数えられません。{words} が自分のカードのことなら、"
    "`かつ` でつないでください",
)
NOT_OF_LEAD = Phrase(
    "{words} cannot be said of the one card that is led. Put `kept:` or `dealt:` before it",
    "{words} は、リードする1枚には使えません。前に `残した9枚で` か `配られた12枚で` を付けてください",
)
TWICE = Phrase("{words} has the same card twice", "{words} には同じカードが2回あります")
OUT_OF_RANGE = Phrase(
    "no hand can meet {words}: the range is {least} to {most}",
    "{words} を満たす手札はありません（範囲は {least}〜{most} です）",
)
NO_SUCH_VALUE = Phrase("no hand can meet {words}", "{words} を満たす手札はありません")

_SCRIPT_RUN = re.compile(r"[a-z]+|[0-9.]+|[ァ-ー]+|[一-鿿]+(?:[ぁ-ゖ][一-鿿])?|[ぁ-ゖー]+|\S", re.IGNORECASE)
_TURN_UP = re.compile(r"turn[\s-]?up|メクリ札|ターンアップ|表向キノカード", re.IGNORECASE)


class Misfit(BadInput):
    """A refusal of one way of reading the text, which leaves any other way standing."""


def refusal(
    cause: Phrase, text: str, start: int, end: int, kind: type[BadInput] = BadInput, **values: object
) -> BadInput:
    """Return an error that gives the cause, then the text with the words from `start` to `end` underlined."""
    end = start + len(text[start:end].rstrip())
    before = "..." * (start > CONTEXT) + printable(text[max(start - CONTEXT, 0) : start])
    after = printable(text[end : end + CONTEXT]) + "..." * (len(text) > end + CONTEXT)
    words = printable(text[start:end])
    marks = " " * cell_len(before) + "^" * max(cell_len(words), 1)
    return kind(f"{cause(words=quoted(text[start:end]), **values)}\n  {before}{words}{after}\n  {marks}")


def no_such_value(quantity: Quantity, text: str, start: int, end: int) -> BadInput:
    cause = NO_SUCH_VALUE if quantity.form is Form.NAMED else OUT_OF_RANGE
    return refusal(cause, text, start, end, Misfit, least=min(quantity.values), most=max(quantity.values))


def unknown_word(text: str, place: int) -> BadInput:
    """Refuse the word that has the character at `place`, and suggest a known word that is like it."""
    if turn_up := _TURN_UP.search(in_katakana(text)):
        return refusal(TURN_UP, text, *turn_up.span())
    start, end = word_around(text, place)
    if text[start:end].lower() in SUGGESTIONS:  # it is known only as part of a longer phrase
        return refusal(OUT_OF_PLACE, text, start, end)
    return refusal(
        UNKNOWN, text, start, end, hint=near_miss(text[start:end].lower(), SUGGESTIONS) + SOME_WORDS()
    )


def word_around(text: str, place: int) -> tuple[int, int]:
    """Return the span of the run of one script that has the character at `place`, or else of the last run."""
    spans = [run.span() for run in _SCRIPT_RUN.finditer(text)]
    return next((span for span in spans if span[1] > place), spans[-1])
