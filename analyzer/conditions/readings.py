"""Every reading of a text: its words are found, Earley's parser finds each parse, and each gets a meaning."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedEOF, UnexpectedToken
from lark.lexer import Lexer
from lark.parsers.earley_forest import TokenNode

from analyzer.conditions import meanings, refusals
from analyzer.conditions.refusals import Refusal, Span
from analyzer.conditions.vocabulary import WORDS
from analyzer.game.notation.spelling import in_katakana

MOST_READINGS = 24  # that are followed for any stretch of the text
# No word ends inside a run of letters, or inside a word such as ハート, which starts like a particle.
_WORD_END = "(?:(?<![a-z])|(?![a-z]))(?!(?<=[ァ-ヶ])(?:ー(?![0-9])|[ァィェッン]))(?!(?<=ハ)イカ)"
_GAP = re.compile(r"(?:[\s_\"“”「」]|\b(?:you|i)(?: are| am)?(?= )|(?<=[a-z])-(?=suit|card))*", re.IGNORECASE)


@cache
def _spellings() -> list[tuple[re.Pattern[str], str, Any]]:
    return [
        (re.compile(f"(?:{pattern}){_WORD_END}", re.IGNORECASE | re.ASCII), kind, value)
        for kind, words in WORDS.items()
        for spellings, value in ({words: None} if isinstance(words, str) else words).items()
        for pattern in [in_katakana(each).replace(" ", r"[\s_]+") for each in spellings.split(" | ")]
    ]


def words_of(text: str) -> list[Token]:
    """Split the text into words. The value of each is a list of its meanings."""
    plain, words, place = in_katakana(text), [], 0
    while (gap := _GAP.match(plain, place)) and (place := gap.end()) < len(plain):
        fits = [
            (fit[0], kind, value) for each, kind, value in _spellings() if (fit := each.match(plain, place))
        ]
        if not fits:
            raise refusals.unknown_word(text, place)
        word, kind, value = max(fits, key=lambda fit: len(fit[0]))
        words.append(Token(kind, word, start_pos=place, end_pos=place + len(word)))
        words[-1].value = value(word.lower()) if callable(value) else [value]
        place += len(word)
    return words


class _AlreadySplit(Lexer):
    def __init__(self, settings: object) -> None:
        pass

    def lex(self, words: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(words)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    grammar += f"%declare {' '.join(WORDS)}\n"
    lark = Lark(grammar, start=["condition", "groups"], lexer=_AlreadySplit, ambiguity="forest")
    # Lark predicts all the rules below a name each time that it meets the name. They are reached anyway.
    predictions = lark.parser.parser.predictions
    for name in predictions:
        predictions[name] = [rule for rule in predictions[name] if rule.origin == name]
    return lark


class Readings:
    """The meanings of a text's words as one of the grammar's starting rules. There is at least one."""

    def __init__(self, text: str, words: list[Token], start: str) -> None:
        self._text, self._words = text, words
        self._known: dict[int, list[Any]] = {}
        self._refusals: list[Refusal] = []
        self.is_whole = True  # False if there were too many to follow
        try:
            self.found = self._of(_parser().parse(words, start))
        except UnexpectedToken as error:
            place = [word is error.token for word in words].index(True)
            raise Refusal(refusals.OUT_OF_PLACE, self._span(place, place + 1)) from None
        except UnexpectedEOF:
            raise Refusal(refusals.UNFINISHED, self._span(len(words) - 1, len(words))) from None
        if not self.found:  # the parse that came furthest has the likeliest cause
            raise max(self._refusals, key=lambda each: (each.cause != refusals.OUT_OF_PLACE, each.at.end))

    def _span(self, first: int, after: int) -> Span:
        return Span(self._text, self._words[first].start_pos or 0, self._words[after - 1].end_pos or 0)

    def _of(self, node: Any) -> list[Any]:
        """Return the meanings of a node of the parse forest. Those of part of a rule are tuples of items."""
        if isinstance(node, TokenNode):
            return node.token.value
        if id(node) not in self._known:
            found: dict[Any, None] = {}
            for meaning in self._each_meaning(node):
                found[meaning] = None
                if len(found) > (MOST_READINGS if self.is_whole else 2):
                    self.is_whole = False
                    break
            self._known[id(node)] = list(found)
        return self._known[id(node)]

    def _each_meaning(self, node: Any) -> Iterator[Any]:
        for parse in node.children:
            rule, last = parse.rule, parse.right
            is_silent = rule.expansion[node.s[1] - 1 if node.is_intermediate else -1].name.startswith("_")
            earlier = self._of(parse.left) if parse.left else [()]
            latest = [()] if is_silent or not earlier else [(each,) for each in self._of(last)]
            for items in (first + second for first, second in product(earlier, latest)):
                if node.is_intermediate:
                    yield items
                elif not rule.alias:
                    yield items[0]
                else:
                    yield from self._applied(rule.alias, self._span(node.start, node.end), items)

    def _applied(self, name: str, at: Span, items: tuple[Any, ...]) -> list[Any]:
        try:
            meaning = getattr(meanings, name)(at, *items)
            if meaning is None:
                raise Refusal(refusals.OUT_OF_PLACE, at)
        except Refusal as refusal:
            self._refusals.append(refusal)
            return []
        return meaning if isinstance(meaning, list) else [meaning]
