"""One part of a condition, such as "four trumps", recognised by the kinds of its words in either order."""

from collections.abc import Iterable
from operator import eq, ne

from analyzer.analysis.conditions import quantities
from analyzer.analysis.conditions.condition import AllOf, Condition, Part, joined, negated
from analyzer.analysis.conditions.quantities import Form, Quantity
from analyzer.analysis.conditions.reader import OUT_OF_PLACE, Reader
from analyzer.analysis.conditions.tokens import Word, cards_in_word, numbers_in, pointing, shape_in
from analyzer.analysis.conditions.vocabulary import Kind
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.game.cards import rank_of

UNFINISHED = Phrase("something is missing after {words}", "{words} のあとに条件がありません")
HOW_MANY = Phrase(
    "{words} needs a number or a value, as in `at least 4 trumps`, `bid 3` or `trump is hearts`",
    "{words} には数や値が必要です。`切り札4枚以上`、`ビッド3`、`切り札がハート` のように書いてください",
)
WHICH_NO_TRUMP = Phrase(
    "{words} can mean two things: write `NT` for a deal with no trump suit, "
    "or `0 trumps` for a hand with none",
    "{words} は2通りに読めます。切り札のないラウンドなら `ノートランプ`、"
    "手札に1枚もないなら `切り札0枚` と書いてください",
)

# Patterns of the letters of `Kind`.
TRUMP_NAMED = "tb?[sN](?:[,/][sN](?![bnvYZ]))*|y?[sN](?:[,/][sN])*t(?![bn])|N"
NUMBER_FIRST = "b?n(?:[,/]n)*a?[qvst]a?"
NUMBER_LAST = "[qvst](?:nana|b?n(?:[,/]n(?!a?[qvst]))*a?)Y?"  # in "bid 3 or 4 trumps" the 4 is not a bid
NUMBERED = f"{NUMBER_FIRST}|{NUMBER_LAST}"


def read_part(reader: Reader) -> Condition:
    if reader.take("zt(?!v)|tZ"):
        reader.refuse(WHICH_NO_TRUMP)
    if reader.take(TRUMP_NAMED):
        return _named(reader, quantities.TRUMP, reader.values(Kind.SUIT, Kind.NO_TRUMP))
    if reader.take("[yf]?b?h(?:[,/]h)*"):
        return _named(
            reader, quantities.SHAPE, [shape_in(word) for word in reader.taken if word.kind is Kind.SHAPE]
        )
    if reader.take("[yf]?b?k(?:[,/]k)*"):
        return _named(reader, quantities.PREMIUM, reader.values(Kind.CALL))
    if reader.take("b?p(?:[,/]p)*"):
        return _named(reader, quantities.SEAT, reader.values(Kind.PLACE))
    if reader.take("[yz]?[cr]+[YZ]?"):
        held = [each for word in reader.taken for each in cards_named(reader, word)]
        return joined(AllOf, (_compared(reader, each, {int(not _says_none(reader))}) for each in held))
    if reader.take("[yz]?(?:v[st](?![bn])|[st]v)[YZ]?"):
        suit = next(word for word in reader.taken if word.kind in (Kind.SUIT, Kind.TRUMP))
        short = _compared(reader, counted_by(suit), reader.values(Kind.SHORT))
        return negated(short) if _says_none(reader) else short
    if reader.take(NUMBERED):
        return _numbered(reader)
    if reader.take("[yz][qvst]|[qvst][YZ]|[qv](?!b)"):
        return _present(reader)
    if reader.take("[qvstf]"):
        reader.refuse(HOW_MANY)
    if reader.take("b?na?|."):
        reader.refuse(OUT_OF_PLACE)
    return reader.refuse(UNFINISHED, reader.words[-1:])


def cards_named(reader: Reader, word: Word) -> list[Quantity]:
    try:
        cards = cards_in_word(word) if word.kind in (Kind.CARDS, Kind.TRUMP_CARD) else []
    except BadInput as error:
        raise pointing(str(error), reader.text, word.start, word.end) from None
    if word.kind is Kind.TRUMP_CARD:
        return [quantities.trump_held(rank_of(card)) for card in cards]
    return [quantities.card_held(card) for card in cards]


def counted_by(word: Word) -> Quantity:
    if word.kind is Kind.SUIT:
        return quantities.OF_SUIT[word.value]
    return quantities.SHORT_SUITS[word.value] if word.kind is Kind.SHORT else word.value


def _says_none(reader: Reader) -> bool:
    return bool(reader.values(Kind.NONE, Kind.NONE_AFTER))


def _quantity(reader: Reader) -> Quantity:
    return next(counted_by(word) for word in reader.taken if word.kind in "qvst")


def _compared(reader: Reader, quantity: Quantity, values: Iterable[int]) -> Part:
    return Part(reader.term(quantity), frozenset(values).intersection(quantity.values))


def _named(reader: Reader, quantity: Quantity, values: Iterable[int]) -> Condition:
    comparisons = reader.values(Kind.BEFORE)
    if set(comparisons) - {eq, ne}:
        reader.refuse(OUT_OF_PLACE)
    part = _compared(reader, quantity, values)
    return negated(part) if ne in comparisons else part


def _present(reader: Reader) -> Condition:
    """As in "a void", "no aces" or a bare "void"."""
    quantity = _quantity(reader)
    if quantity.form not in (Form.CARDS, Form.SUITS):
        reader.refuse(HOW_MANY)
    none = _compared(reader, quantity, {0})
    return none if _says_none(reader) else negated(none)


def _numbered(reader: Reader) -> Part:
    quantity = _quantity(reader)
    spans = [numbers_in(word) for word in reader.taken if word.kind is Kind.NUMBER]
    comparisons = [each for each in reader.values(Kind.BEFORE, Kind.AFTER) if each is not eq]
    values = quantity.values
    listed = {value for value in values for span in spans if min(span) <= value <= max(span)}
    if comparisons in ([], [ne]):
        return _compared(reader, quantity, set(values) - listed if comparisons else listed)
    if len(comparisons) != len(spans) or any(len(span) > 1 for span in spans):
        reader.refuse(OUT_OF_PLACE)
    bounds = list(zip(comparisons, spans, strict=True))
    return _compared(
        reader,
        quantity,
        (value for value in values if all(compare(value, *span) for compare, span in bounds)),
    )
