"""A place in the words of a condition, and the cards that are being counted there."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

from analyzer.analysis.conditions.quantities import Quantity, Term
from analyzer.analysis.conditions.tokens import Word, pointing, typed_text, words_of
from analyzer.analysis.conditions.vocabulary import Kind
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted

OUT_OF_PLACE = Phrase(
    "{words} makes no sense here. Write each part like `4 or more trumps`, `a void` or `has ♠A`",
    "{words} の意味がここでは読み取れません。`切り札4枚以上`、`ボイドあり`、`♠Aあり` のように書いてください",
)
WHICH_CARDS = Phrase(
    "say which cards {words} counts: put `dealt:` in front for the twelve cards dealt, "
    "or `kept:` for the nine kept after the bid",
    "{words} をどのカードで数えるかを書いてください。先頭に `配られた12枚で` か `残した9枚で` を付けます",
)

JOINTS = (Kind.AND, Kind.COMMA, Kind.OR, Kind.OPEN, Kind.NOT)


class Reader:
    def __init__(self, typed: str, scope: str | None) -> None:
        self.text = typed_text(typed)
        words = words_of(self.text)
        self.words = _with_scopes(words)
        self.kinds = "".join(word.kind for word in self.words)
        self.place = 0
        self.taken: list[Word] = []
        named = (word.value for word in words if word.kind is Kind.SCOPE and word.value != "laid")
        self.scope = self.next_scope = scope or next(named, None)

    def take(self, pattern: str) -> bool:
        """Moves past the next words if their kinds match."""
        found = re.compile(pattern).match(self.kinds, self.place)
        if found:
            self.taken, self.place = self.words[self.place : found.end()], found.end()
            named = [scope for word in self.taken for scope in word.scopes]
            self.scope, self.next_scope = (
                (named[0], named[-1]) if named else (self.next_scope, self.next_scope)
            )
        return bool(found)

    def refuse(self, cause: Phrase, words: Sequence[Word] = (), **values: object) -> NoReturn:
        """Points at the words, by default those last taken."""
        start, end = (words or self.taken)[0].start, (words or self.taken)[-1].end
        raise pointing(cause(words=quoted(self.text[start:end]), **values), self.text, start, end)

    def values(self, *kinds: Kind) -> list[Any]:
        return [word.value for word in self.taken if word.kind in kinds]

    def term(self, quantity: Quantity) -> Term:
        if quantity.is_of_cards and not self.scope:
            self.refuse(WHICH_CARDS)
        return Term(quantity, self.scope if quantity.is_of_cards else None)


def _with_scopes(words: Sequence[Word]) -> list[Word]:
    """A word such as "kept" goes with the word before it, unless it stands at the head of a part."""
    result: list[Word] = []
    waiting: tuple[str, ...] = ()
    for word in words:
        if word.kind is not Kind.SCOPE:
            result.append(word._replace(scopes=waiting))
            waiting = ()
        elif result and result[-1].kind not in JOINTS and not word.text.endswith((":", "で", "では")):
            result[-1] = result[-1]._replace(scopes=(*result[-1].scopes, word.value))
        else:
            waiting += (word.value,)
    if waiting and result:
        result[-1] = result[-1]._replace(scopes=result[-1].scopes + waiting)
    return result
