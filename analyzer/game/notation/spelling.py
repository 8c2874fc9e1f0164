"""Typed cards cut into tokens: every spelling of a suit, a rank, a void and the joker."""

import re
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized, quoted
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, JOKER, SPADES
from analyzer.game.names import SUIT_ORDER

LONGEST_TEXT = 2000
LOWEST_FACE = 6  # a face is the number on a card: 2 to 10, then 11 to 14 for J, Q, K, A

TOO_LONG = Phrase(
    "the text is too long to be cards: the limit is {limit:,} characters",
    "カードの指定が長すぎます（上限は {limit:,} 文字です）",
)
SMALL_CARD = Phrase(
    "{text} is not a rank: small cards matter in this game, so name each one",
    "{text} はランクではありません。このゲームでは小さいカードも大切なので、1枚ずつ書いてください",
)
NOT_A_RANK = Phrase(
    "{text} is not a rank: the ranks are A K Q J 10 9 8 7 6",
    "{text} はランクではありません。ランクは A K Q J 10 9 8 7 6 で書いてください",
)
UNREADABLE = Phrase(
    "{text} is not a suit or a rank: write cards as in ♠AQ9 or SA SQ S9",
    "{text} はスートやランクとして読めません。♠AQ9 や SA SQ S9 のように書いてください",
)
FOUR_FIELDS = Phrase(
    "a dotted hand has four fields, for spades, hearts, diamonds and clubs, but this has {count}",
    "ピリオドで区切る書き方はスペード・ハート・ダイヤ・クラブの4つですが、{count}つに分かれています",
)


class Kind(Enum):
    SUIT = auto()
    RANK = auto()
    VOID = auto()
    DASH = auto()  # a void, or only a separator
    CARD = auto()  # whole in itself: the joker, or a picture of a card
    JK = auto()  # standing alone: the joker, or the jack and king
    THEN = auto()  # the suit before it owns the ranks after it, as in `S:A`
    OF = auto()  # the suit after it owns the ranks before it
    DOT = auto()
    GAP = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    word: int  # the same for tokens with no gap between them
    suit: int = 0
    face: int = 0


def _word(names: str) -> str:
    """Whole, or `hjack` (♥JA ♣K) and `aces` would be misread."""
    return rf"(?<![a-z0-9])(?:{names})(?![a-z])"


SUIT_SPELLINGS = {
    SPADES: "spades?|スペード|[♠♤s]",
    HEARTS: "hearts?|ハート|[♥♡❤❣🖤🤍💓💖💗h]",
    DIAMONDS: "diamonds?|ダイ[ヤア](?:モンド)?|[♦♢◆◇◊⬥⬦🔶🔷🔸🔹💎d]",
    CLUBS: "clubs?|クラブ|クローバー?|[三ミ][ツッ]?[葉バ]|[♣♧☘🍀c]",
}
_FACE_NAMES = ["two|deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_FACE_NAMES += ["jack|knave", "queen", "king", "ace"]
_FACE_MARKS = [*"23456789", "10|t|🔟", "j|ジャック", "q|ク[イィ]ーン", "k|キング", "a|エース"]
DASHES = "-‐‑‒–—―−ー─"

# The first pattern that matches wins. Each has its kind, and its suit or face.
_SPELLINGS: list[tuple[str, Kind, int]] = [
    (rf"{_word('jkr')}|jokers?|ジョーカー?|[🃏🂿🃟]", Kind.CARD, 0),
    (rf"{_word('void|none')}|ボイド|[ナ無]シ|∅", Kind.VOID, 0),
    (rf"\s*{_word('of|in')}\s*", Kind.OF, 0),
    (r"\s*[:=ノハガ](?!ート)", Kind.THEN, 0),
    (rf"{_word('and|the')}|[\s,、/\\|;・·•&+_ト'\"`‘’“”()\[\]{{}}<>「」『』【】〈〉《》〔〕]", Kind.GAP, 0),
    *((_word(names), Kind.RANK, face) for face, names in enumerate(_FACE_NAMES, start=2)),
    *((marks, Kind.SUIT, suit) for suit, marks in SUIT_SPELLINGS.items()),
    *((marks, Kind.RANK, face) for face, marks in enumerate(_FACE_MARKS, start=2)),
    (f"[{DASHES}]+", Kind.DASH, 0),
    ("[.。]", Kind.DOT, 0),
]
_TOKEN = re.compile("|".join(f"({pattern})" for pattern, _, _ in _SPELLINGS), re.IGNORECASE)
_KATAKANA = {hiragana: hiragana + 0x60 for hiragana in range(ord("ぁ"), ord("ゖ") + 1)}

# Unicode's playing cards come sixteen to a suit: a blank, the ace, 2 to 10, jack, knight, queen, king.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + column): (suit, face)
    for row, suit in enumerate(SUIT_ORDER)
    for column, face in enumerate([0, 14, *range(2, 12), 0, 12, 13])
    if face
}
JOKER_SUIT = JOKER  # in a token of the kind CARD


def in_katakana(text: str) -> str:
    return text.translate(_KATAKANA)


def tokens_of(text: str) -> list[Token]:
    """Without gaps or dots: a dotted hand has its suits written in."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(TOO_LONG(limit=LONGEST_TEXT))
    typed = normalized(text.replace("\u20e3", ""))  # the frame of a keycap digit
    tokens = _scan(typed)
    kinds = {token.kind for token in tokens}
    if Kind.DOT in kinds and Kind.RANK in kinds and Kind.SUIT not in kinds:
        tokens = _scan(_with_suits(typed))
    return _with_jk([token for token in tokens if token.kind is not Kind.DOT])


def _scan(typed: str) -> list[Token]:
    text = in_katakana(typed)
    tokens: list[Token] = []
    place = word = 0
    while place < len(text):
        if text[place] in _PICTURES:
            tokens.append(Token(Kind.CARD, text[place], word + 1, *_PICTURES[text[place]]))
            place, word = place + 1, word + 2
            continue
        found = _TOKEN.match(text, place)
        if not (found and found.lastindex):
            raise _unreadable(typed, place)
        _, kind, value = _SPELLINGS[found.lastindex - 1]
        word += kind in (Kind.GAP, Kind.DOT, Kind.CARD)
        if kind is not Kind.GAP:
            suit = JOKER_SUIT if kind is Kind.CARD else value
            tokens.append(Token(kind, typed[place : found.end()].strip(), word, suit=suit, face=value))
        word += kind in (Kind.DOT, Kind.CARD)
        place = found.end()
    return tokens


def _unreadable(typed: str, place: int) -> BadInput:
    if number := re.match(r"\d\d?", typed[place:]):
        return BadInput(NOT_A_RANK(text=quoted(number[0])))
    start = re.search(r"[^\W\d]*$", typed[:place])
    end = re.match(r"[^\W\d]+|.", typed[place:], re.DOTALL)
    assert start and end
    if re.fullmatch("[x×]+[shdc]?|[x×]+[shdc][akqjtx]+", end[0], re.IGNORECASE):
        return BadInput(SMALL_CARD(text=quoted(end[0][0])))
    return BadInput(UNREADABLE(text=quoted(start[0] + end[0] if end[0][0].isalpha() else end[0])))


def _with_suits(dotted: str) -> str:
    """`AQ9.J86..A` becomes `♠:AQ9 ♥:J86 ♦: ♣:A`."""
    fields = re.split("[.。]", dotted)
    if len(fields) != len(SUIT_ORDER):
        raise BadInput(FOUR_FIELDS(count=len(fields)))
    # A `JK` before the hand is outside its first field. One that is all of the last, after a space, may be.
    outside = re.match(r"jk[\s,、+]+(?=\S)|", fields[0], re.IGNORECASE)
    assert outside
    closed, clubs = [fields[0][outside.end() :], *fields[1:3]], fields[3]
    spades, hearts, diamonds = (re.sub(r"(?i)\bjk\b", "J K", field) for field in closed)
    set_apart = clubs[:1].isspace() and not any(field[:1].isspace() for field in closed[1:])
    last = f"♣{clubs}" if set_apart else f"♣:{clubs.strip()}"
    return f"{outside[0]} ♠:{spades.strip()} ♥:{hearts.strip()} ♦:{diamonds.strip()} {last}"


def _with_jk(tokens: list[Token]) -> list[Token]:
    """Makes one token of a `J` and a `K` that touch no other rank and no suit."""
    joined: list[Token] = []
    for _, word in groupby(tokens, key=lambda token: token.word):
        for _, touching in groupby(word, key=lambda token: token.kind is Kind.DASH):
            run = list(touching)
            after_suit = [token.kind for token in joined[-2:]] == [Kind.SUIT, Kind.DASH]
            is_jk = [token.text.lower() for token in run] == ["j", "k"]
            is_owned = after_suit and joined[-2].word == run[0].word  # as in `S-JK`
            joined += [Token(Kind.JK, "JK", run[0].word)] if is_jk and not is_owned else run
    return joined
