"""The tokenizer for typed cards. It knows every spelling of a suit, a rank, a void and the joker."""

import re
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, quoted
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, JOKER, SPADES, SUITS
from analyzer.game.names import SUIT_ORDER, SUIT_SYMBOLS

LONGEST_TEXT = 2000
LOWEST_FACE = 6  # a face is the number on a card: 2 to 10, then 11 to 14 for J, Q, K, A

TOO_LONG = Phrase("the text is too long to be cards: the limit is {limit:,} characters")
SMALL_CARD = Phrase("{text} is not a rank: small cards matter in this game, so name each one")
UNREADABLE = Phrase("{text} is not a suit or a rank: write cards as in ♠AQ9 or SA SQ S9")
FOUR_FIELDS = Phrase(
    "a dotted hand has four fields, for spades, hearts, diamonds and clubs, but this has {count}"
)
WRONG_FIELD = Phrase("{text} is in the place of {suit}: between dots, the suits are in the order ♠ ♥ ♦ ♣")
WHICH_DOT = Phrase(
    "the dot in {text} may or may not start the next suit: "
    "write each suit without dots, as in ♠Q9 ♦A, or use three dots and no suits, as in Q9..A."
)
LOST_SUIT = Phrase(
    "`?` is not a suit. Suit symbols turn into `?` when a file is saved in an encoding that lacks them: "
    "save the original as .xlsx or CSV UTF-8, or write S, H, D and C"
)


class TokenKind(Enum):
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
    kind: TokenKind
    text: str
    word: int  # the same for tokens with no gap between them
    suit: int = 0
    face: int = 0
    dots: int = 0  # how many dots come before it
    is_starred: bool = False  # a rank followed by `*`, which marks the card that the joker stands for


def _word(names: str) -> str:
    """Match these names only as whole words, or `hjack` (♥JA ♣K) and `aces` would be misread."""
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
_SPELLINGS: list[tuple[str, TokenKind, int]] = [
    (rf"{_word('jkr')}|jokers?|ジョーカー?|[🃏🂿🃟]", TokenKind.CARD, 0),
    (rf"{_word('void|none')}|ボイド|[ナ無]シ|∅", TokenKind.VOID, 0),
    (rf"\s*{_word('of|in')}\s*", TokenKind.OF, 0),
    (r"\s*[:=ノハガ](?!ート)", TokenKind.THEN, 0),
    (
        rf"{_word('and|the')}|[\s,、/\\|;・·•&+_→ト'\"`‘’“”()\[\]{{}}<>「」『』【】〈〉《》〔〕]",
        TokenKind.GAP,
        0,
    ),
    *((_word(names), TokenKind.RANK, face) for face, names in enumerate(_FACE_NAMES, start=2)),
    *((marks, TokenKind.SUIT, suit) for suit, marks in SUIT_SPELLINGS.items()),
    *((marks, TokenKind.RANK, face) for face, marks in enumerate(_FACE_MARKS, start=2)),
    (f"[{DASHES}]+", TokenKind.DASH, 0),
    ("[.。]", TokenKind.DOT, 0),
]
_TOKEN = re.compile("|".join(f"({pattern})" for pattern, _, _ in _SPELLINGS), re.IGNORECASE)
_DOT = re.compile("[.。]")
# What may come before the cards: the label of a hand on the screen, and a seat as bridge programs write it.
_LABEL = re.compile(r"(?i)(?:(?:your |my |\w+['’]s )?hand\b|(?:\w+の)?手札)\s*:?\s*")
_SEAT = re.compile(r"(?i)[\"'\[(]?(?:(?:[new]|north|east|south|west)\s*:|s\s*:(?=\s*[♠♤]))\s*")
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
    """Split typed cards into tokens, without the separators. A dotted hand gets its suits filled in."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(TOO_LONG(limit=LONGEST_TEXT))
    typed = normalized(text.replace("\u20e3", ""))  # the frame of a keycap digit
    for prefix in (_LABEL, _SEAT):
        if found := prefix.match(typed):
            typed = typed[found.end() :]
    tokens = _scan(typed)
    if _dots_only_separate(tokens):
        tokens = [token._replace(dots=0) for token in tokens]
    elif _needs_suits(tokens, typed):
        tokens = _scan(_with_suits(typed))
    return _with_jk([token for token in tokens if token.kind is not TokenKind.DOT])


def _scan(typed: str) -> list[Token]:
    text = in_katakana(typed)
    tokens: list[Token] = []
    place = word = dots = 0
    while place < len(text):
        if text[place] in _PICTURES:
            tokens.append(Token(TokenKind.CARD, text[place], word + 1, *_PICTURES[text[place]], dots))
            place, word = place + 1, word + 2
            continue
        found = _TOKEN.match(text, place)
        if not (found and found.lastindex):
            raise _unreadable(typed, place)
        _, kind, value = _SPELLINGS[found.lastindex - 1]
        word += kind in (TokenKind.GAP, TokenKind.DOT, TokenKind.CARD)
        is_starred = kind is TokenKind.RANK and text.startswith("*", found.end())
        if kind is not TokenKind.GAP:
            suit = JOKER_SUIT if kind is TokenKind.CARD else value
            tokens.append(
                Token(kind, typed[place : found.end()].strip(), word, suit, value, dots, is_starred)
            )
        word += kind in (TokenKind.DOT, TokenKind.CARD)
        dots += kind is TokenKind.DOT
        place = found.end() + is_starred
    return tokens


def _unreadable(typed: str, place: int) -> BadInput:
    if typed[place] in "?\ufffd" and re.search(r"(?i)[?\ufffd][ :]?[akqjt\d]|^\w{1,2}\?$|\w\?\s", typed):
        return BadInput(LOST_SUIT())
    if number := re.match(r"\d\d?", typed[place:]):
        return BadInput(_("{text} is not a rank: the ranks are A K Q J 10 9 8 7 6", text=quoted(number[0])))
    start = re.search(r"[^\W\d]*$", typed[:place])
    end = re.match(r"[^\W\d]+|.", typed[place:], re.DOTALL)
    assert start and end
    if re.fullmatch("[x×]+[shdc]?|[x×]+[shdc][akqjtx]+", end[0], re.IGNORECASE):
        return BadInput(SMALL_CARD(text=quoted(end[0][0])))
    return BadInput(UNREADABLE(text=quoted(start[0] + end[0] if end[0][0].isalpha() else end[0])))


def _dots_only_separate(tokens: list[Token]) -> bool:
    """Return whether the dots stand between ranks as commas would, as in `♠Q.9 ♦A`, and cannot give suits."""
    suits = [token for token in tokens if token.kind is TokenKind.SUIT]
    kinds = [token.kind for token in tokens]
    if len({token.suit for token in suits}) == SUITS:
        return True
    has_empty_field = (TokenKind.DOT, TokenKind.DOT) in pairwise([TokenKind.DOT, *kinds])
    if not suits or has_empty_field or (TokenKind.RANK, TokenKind.RANK) in pairwise(kinds):
        return False
    is_too_long = any(token.dots >= SUITS for token in tokens if token.kind is not TokenKind.DOT)
    if is_too_long or any(token.suit != SUIT_ORDER[token.dots] for token in suits):
        return True
    lacks_dot_before_suit = (TokenKind.RANK, TokenKind.SUIT) in pairwise(kinds)
    return kinds[0] is TokenKind.SUIT and lacks_dot_before_suit


def _needs_suits(tokens: list[Token], typed: str) -> bool:
    """Return whether the dots give the suits, as in `AQ9.J86.AQ976.A`. Any suit that is named must agree."""
    suits = [token for token in tokens if token.kind is TokenKind.SUIT]
    ranked = {token.dots for token in tokens if token.kind is TokenKind.RANK}
    fields = 1 + sum(token.kind is TokenKind.DOT for token in tokens)
    if fields == 1 or not ranked:
        return False
    if not suits:
        if fields != SUITS:
            raise BadInput(FOUR_FIELDS(count=fields))
        return True
    named = {token.dots for token in suits}
    if fields != SUITS or ({1, 2} <= ranked <= named):
        return False  # `grouping.py` checks the dots that do not give the suits
    before_dots = [
        token for token, after in pairwise(tokens) if token in suits and after.kind is TokenKind.DOT
    ]
    if before_dots == suits and len(suits) > 1 and suits[0].dots not in ranked and ranked & named:
        return False  # the dots end abbreviations, as in `S.AQ9 H.J86 D.AQ976`
    if any(token.dots not in ranked and token.dots + 1 in ranked - named for token in before_dots):
        raise BadInput(WHICH_DOT(text=quoted(typed)))  # as in `S.Q9..`: two spades, or a void and two hearts
    for token in suits:
        if token.suit != SUIT_ORDER[token.dots]:
            raise BadInput(WRONG_FIELD(text=quoted(token.text), suit=SUIT_SYMBOLS[SUIT_ORDER[token.dots]]))
    return not ranked <= named


def _with_suits(dotted: str) -> str:
    """Name the suit of each field that has cards and no suit: `AQ9.J86..CA` becomes `♠:AQ9.♥:J86..CA`."""
    fields = _DOT.split(dotted)
    # A `JK` before the hand is outside its first field. One that is all of the last, after a space, may be.
    outside = re.match(r"jk[\s,、+]+(?=\S)|", fields[0], re.IGNORECASE)
    assert outside
    fields[0] = fields[0][outside.end() :]
    is_last_apart = fields[3][:1].isspace() and not any(field[:1].isspace() for field in fields[1:3])
    for place, (suit, field) in enumerate(zip(SUIT_ORDER, fields, strict=True)):
        kinds = {token.kind for token in _scan(field)}
        if TokenKind.RANK not in kinds:
            fields[place] = field if TokenKind.CARD in kinds else ""
            continue
        if suit != CLUBS:
            field = re.sub(r"(?i)\bjk\b", "J K", field)
        if TokenKind.SUIT not in kinds:
            field = SUIT_SYMBOLS[suit] + (field if suit == CLUBS and is_last_apart else f":{field.strip()}")
        fields[place] = field
    return f"{outside[0]} {'.'.join(fields)}"


def _has_star(tokens: list[Token]) -> bool:
    return any(token.is_starred for token in tokens)


def _with_jk(tokens: list[Token]) -> list[Token]:
    """Make one token of a `J` and a `K` that touch no other rank and no suit."""
    joined: list[Token] = []
    for _, word in groupby(tokens, key=lambda token: token.word):
        for _, touching in groupby(word, key=lambda token: token.kind is TokenKind.DASH):
            run = list(touching)
            after_suit = [token.kind for token in joined[-2:]] == [TokenKind.SUIT, TokenKind.DASH]
            is_jk = [token.text.lower() for token in run] == ["j", "k"] and not _has_star(run)
            is_owned = after_suit and joined[-2].word == run[0].word  # as in `S-JK`
            joined += [run[0]._replace(kind=TokenKind.JK, text="JK")] if is_jk and not is_owned else run
    return joined
