"""The ways in which a condition is refused. Each message shows the text with the place underlined."""

import re
from typing import NamedTuple

from rich.cells import cell_len

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import near_miss, printable, quoted
from analyzer.conditions.vocabulary import SUGGESTIONS
from analyzer.game.notation.spelling import in_katakana

CONTEXT = 30  # characters shown on each side of the words that are underlined

UNKNOWN = Phrase("{words} is not a word that a condition can have.{hint}")
TURN_UP = Phrase(
    "{words} is in nobody's hand. Write the suit that it sets, as in `trump is hearts`, or `the joker`"
)
OUT_OF_PLACE = Phrase(
    "{words} makes no sense here. Write each part like `4 or more trumps`, `a void` or `has ♠A`, and join "
    "the parts with `and` or `or`"
)
UNFINISHED = Phrase("something is missing after {words}")
UNCLOSED = Phrase("this bracket is never closed")
TOO_DEEP = Phrase("brackets and nots are nested too deeply: the limit is {limit}")
WHICH_CARDS = Phrase(
    "say which cards {words} counts: put `dealt:` in front for the twelve cards dealt, or `kept:` for the "
    "nine kept after the bid"
)
WHICH_NO_TRUMP = Phrase(
    "{words} can mean two things: write `NT` for a deal with no trump suit, or `0 trumps` for a hand with "
    "none"
)
WHICH_SUIT = Phrase(
    "{words} does not say which suit. Write `the ace of trumps` or `♠AK` for certain cards, or `an ace` for "
    "any"
)
SAME_CARDS = Phrase(
    "{words} may or may not speak of the same cards twice. "
    "Write `a doubleton ace` or `a singleton king` for one suit, or join the parts with `and`"
)
RANK_OR_COUNT = Phrase(
    "the number in {words} may be a rank or a number of cards. "
    "Write a count like `at least 7 trumps`, and ranks like `the 7 of trumps` or `a low trump`"
)
SHORT_SUIT_LAID = Phrase(
    "{words} describes a hand, not the cards laid from it. "
    "Say what was dealt and what was kept, as in `dealt: a singleton and kept: a void`"
)
WHOSE_CARDS = Phrase(
    "a condition cannot count the cards of the premium's holder. "
    "If {words} means the defender's own cards, join it with `and`"
)
NOT_OF_LEAD = Phrase(
    "{words} cannot be said of the one card that is led or played. Put `kept:` or `dealt:` before it"
)
NO_WINNING_LEAD = Phrase(
    "{words} cannot be said of a lead, since no card is on the table to beat. "
    "Write `leads a top card` or `leads a bottom card`"
)
SUM_OR_PARTS = Phrase(
    "{words} can mean two things: write `aces + sixes >= 4` to count the two together, "
    "or `aces >= 2 and sixes >= 2` to count each"
)
TOO_HEAVY = Phrase("{words} has too large a weight: the limit is {limit}")
ONLY_IN_PLAY = Phrase("{words} is about a turn in the play. Put `plays`, `leads` or `held:` before it")
ONLY_IN_SYSTEM = Phrase("{words} is known only in a system. Write a sum, such as `2 * aces + kings >= 5`")
TWICE = Phrase("{words} has the same card twice")
OUT_OF_RANGE = Phrase("no hand can meet {words}: the range is {least} to {most}")
NO_SUCH_VALUE = Phrase("no hand can meet {words}")

_SCRIPT_RUN = re.compile(r"[a-z]+|[0-9.]+|[ァ-ー]+|[一-鿿]+(?:[ぁ-ゖ][一-鿿])?|[ぁ-ゖー]+|\S", re.IGNORECASE)
_TURN_UP = re.compile(r"turn[\s-]?up|メクリ札|ターンアップ|表向キノカード", re.IGNORECASE)


class Span(NamedTuple):
    """Some words of a text."""

    text: str
    start: int
    end: int

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    def matches(self, pattern: str) -> bool:
        return bool(re.search(in_katakana(pattern), in_katakana(self.words), re.IGNORECASE))


class Refusal(BadInput):
    """Why some words cannot be read in one way. Another way of reading them may still stand."""

    def __init__(self, cause: Phrase, at: Span, **values: object) -> None:
        self.cause, self.at, self.values = cause, at, values

    def __str__(self) -> str:
        text, start, end = self.at
        before = "..." * (start > CONTEXT) + printable(text[max(start - CONTEXT, 0) : start])
        after = printable(text[end : end + CONTEXT]) + "..." * (len(text) > end + CONTEXT)
        words = printable(self.at.words)
        marks = " " * cell_len(before) + "^" * max(cell_len(words), 1)
        return (
            f"{self.cause(words=quoted(self.at.words), **self.values)}\n  {before}{words}{after}\n  {marks}"
        )


def unknown_word(text: str, place: int) -> Refusal:
    """Refuse the word that has the character at `place`, and suggest a known word that is like it."""
    if turn_up := _TURN_UP.search(in_katakana(text)):
        return Refusal(TURN_UP, Span(text, *turn_up.span()))
    at = Span(text, *next(run.span() for run in _SCRIPT_RUN.finditer(text) if run.end() > place))
    if at.words.lower() in SUGGESTIONS:  # it is known only as part of a longer phrase
        return Refusal(OUT_OF_PLACE, at)
    examples = _(" Some that it can: trumps, voids, aces, spades, ♠A, bid, seat, at least, and, or, not.")
    return Refusal(UNKNOWN, at, hint=near_miss(at.words.lower(), SUGGESTIONS) + examples)
