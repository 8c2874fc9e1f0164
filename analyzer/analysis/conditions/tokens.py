"""Typed text cut into the words of the vocabulary, and refusals that point at one."""

import re
from typing import Any, NamedTuple

from rich.cells import cell_len

from analyzer.analysis.conditions import vocabulary
from analyzer.analysis.conditions.vocabulary import Kind
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import near_miss, normalized, printable, quoted
from analyzer.game.cards import Card
from analyzer.game.notation.parsing import parse_card_list
from analyzer.game.notation.spelling import in_katakana

LONGEST_TEXT = 500
CONTEXT = 30  # characters shown on each side of a word that is pointed at

TOO_LONG = Phrase(
    "the text is too long: the limit is {limit} characters", "指定が長すぎます（上限は {limit} 文字です）"
)
UNKNOWN = Phrase("{word} is not a word that chart knows.{hint}", "{word} は使えない言葉です。{hint}")
SOME_WORDS = Phrase(
    " Some of its words: trumps, voids, aces, spades, ♠A, bid, seat, at least, and, or, not.",
    "使える言葉の例: 切り札、ボイド、エース、スペード、♠A、ビッド、席、以上、かつ、または、なし。",
)
NO_JOKER = Phrase(
    "the joker plays as the turn-up card, so name that card instead",
    "ジョーカーはめくり札と同じカードとして扱います。そのカードの名前で書いてください",
)
_SCRIPT_RUN = re.compile(
    r"[a-z]+|[ァ-ー]+|[一-鿿]+(?:[ぁ-ゖ][一-鿿])?|[ぁ-ゖー]+|.", re.IGNORECASE | re.DOTALL
)


class Word(NamedTuple):
    kind: Kind
    value: Any
    text: str
    start: int
    scopes: tuple[str, ...] = ()  # of the words such as "kept" that go with this one

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def typed_text(text: str) -> str:
    """The text that words are cut from, and that errors point into."""
    if len(text) > LONGEST_TEXT or len(plain := normalized(text)) > LONGEST_TEXT:
        raise BadInput(TOO_LONG(limit=LONGEST_TEXT))
    return re.sub(r"\s", " ", plain)


def words_of(text: str) -> list[Word]:
    """Without the fillers."""
    kana, words, place = in_katakana(text), [], 0
    while place < len(text):
        words.append(_word_at(text, kana, place))
        place = words[-1].end
    return [word for word in words if word.kind is not Kind.FILLER]


def numbers_in(word: Word) -> list[int]:
    found = re.findall(vocabulary.NUMBER, in_katakana(word.text).lower())
    return [vocabulary.NUMBERS[name] if name in vocabulary.NUMBERS else int(name) for name in found]


def cards_in_word(word: Word) -> list[Card]:
    """The cards of a word such as "ace of trumps" are given as spades."""
    return parse_card_list(re.sub(vocabulary.TRUMP, "♠", word.text, flags=re.IGNORECASE))


def shape_in(word: Word) -> int:
    """In whatever order the lengths were typed."""
    return int("".join(sorted(re.findall("[0-9]", word.text), reverse=True)))


def pointing(cause: str, text: str, start: int, end: int) -> BadInput:
    """A refusal that shows the text, with the place underlined."""
    before = "..." * (start > CONTEXT) + printable(text[max(start - CONTEXT, 0) : start])
    after = printable(text[end : end + CONTEXT]) + "..." * (len(text) > end + CONTEXT)
    word = printable(text[start:end])
    return BadInput(
        f"{cause}\n  {before}{word}{after}\n  {' ' * cell_len(before)}{'^' * max(cell_len(word), 1)}"
    )


def _word_at(text: str, kana: str, place: int) -> Word:
    for pattern, kind, value in vocabulary.PATTERNS:
        if found := pattern.match(kana, place):
            return Word(kind, value, text[place : found.end()], place)
    if text[place] in vocabulary.PARTICLES:
        return Word(vocabulary.PARTICLES[text[place]], None, text[place], place)
    run = _SCRIPT_RUN.match(text, place)
    assert run
    if re.match("jokers?|jk|ジョーカ", kana[place:], re.IGNORECASE):
        raise pointing(NO_JOKER(), text, *run.span())
    hint = near_miss(run[0].lower(), vocabulary.SUGGESTIONS) + SOME_WORDS()
    raise pointing(UNKNOWN(word=quoted(run[0]), hint=hint), text, *run.span())
