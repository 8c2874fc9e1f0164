"""The ways in which a condition is refused. Each message shows the text with the place underlined."""

import re

from rich.cells import cell_len

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import near_miss, printable, quoted
from analyzer.conditions.quantities import Form, Quantity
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
HOW_MANY = Phrase(
    "{words} needs a number or a value, as in `at least 4 trumps`, `a trump`, `bid 3` or `trump is hearts`"
)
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
NOT_OF_LEAD = Phrase("{words} cannot be said of the one card that is led. Put `kept:` or `dealt:` before it")
TWICE = Phrase("{words} has the same card twice")
OUT_OF_RANGE = Phrase("no hand can meet {words}: the range is {least} to {most}")
NO_SUCH_VALUE = Phrase("no hand can meet {words}")

_SCRIPT_RUN = re.compile(r"[a-z]+|[0-9.]+|[ァ-ー]+|[一-鿿]+(?:[ぁ-ゖ][一-鿿])?|[ぁ-ゖー]+|\S", re.IGNORECASE)
_TURN_UP = re.compile(r"turn[\s-]?up|メクリ札|ターンアップ|表向キノカード", re.IGNORECASE)


class RefusedReading(BadInput):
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
    return refusal(
        cause, text, start, end, RefusedReading, least=min(quantity.values), most=max(quantity.values)
    )


def unknown_word(text: str, place: int) -> BadInput:
    """Refuse the word that has the character at `place`, and suggest a known word that is like it."""
    if turn_up := _TURN_UP.search(in_katakana(text)):
        return refusal(TURN_UP, text, *turn_up.span())
    start, end = word_around(text, place)
    if text[start:end].lower() in SUGGESTIONS:  # it is known only as part of a longer phrase
        return refusal(OUT_OF_PLACE, text, start, end)
    return refusal(
        UNKNOWN,
        text,
        start,
        end,
        hint=near_miss(text[start:end].lower(), SUGGESTIONS)
        + _(" Some that it can: trumps, voids, aces, spades, ♠A, bid, seat, at least, and, or, not."),
    )


def word_around(text: str, place: int) -> tuple[int, int]:
    """Return the span of the run of one script that has the character at `place`, or else of the last run."""
    spans = [run.span() for run in _SCRIPT_RUN.finditer(text)]
    return next((span for span in spans if span[1] > place), spans[-1])
