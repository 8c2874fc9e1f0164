"""Deciding which suit each typed rank belongs to. Text that could be read in two ways is refused.

A suit either leads its ranks (`♠AQ9`) or follows them (`A♠`, `ace of spades`). The word that it is part of
usually shows which. A suit that stands alone follows the ranks before it, unless another suit has led them.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import quoted
from analyzer.game.cards import JOKER, SUITS, Card, card_of
from analyzer.game.names import CARDS_BY_CODE, SUIT_SYMBOLS, card_text
from analyzer.game.notation.spelling import (
    JOKER_SUIT,
    LONGEST_TEXT,
    LOWEST_FACE,
    WHICH_DOT,
    Token,
    TokenKind,
    tokens_of,
)

NO_SUIT = Phrase("{text} has no suit: write cards as in ♠AQ9 or SA SQ S9, or a whole hand as AQ9.J86.AQ976.A")
WHICH_SUIT = Phrase(
    "{text} could be {left} or {right}: put every suit before its ranks, or every suit after them"
)
WHICH_JK = Phrase(
    "`JK` here could be the joker or the jack and king: write `joker`, or `KJ` for the two cards"
)
WRONG_STAR = Phrase("`*` marks the joker, which stands for the turn-up, so it cannot be on {cards}")

_HELD = (TokenKind.RANK, TokenKind.VOID, TokenKind.DASH)  # what a suit can own
_AS_CODES = str.maketrans("♠♥♦♣♤♡♢♧,、\u3000のshdcakqjt", "SHDCSHDC   :SHDCAKQJT", "\ufe0f")
_LONG_CODES = {"10": "T", "スペード": "S", "ハート": "H", "ダイヤ": "D", "クラブ": "C"}
_LEADING = re.compile("(?:[SHDC][AKQJT6-9]+ *)+|(?:[SHDC]:? *(?:[AKQJT6-9] *)+(?:(?<= )|$))+")
_TRAILING = re.compile("(?:[AKQJT6-9][SHDC] *)+")
_DOTTED = re.compile(r"([AKQJT6-9]*)\.([AKQJT6-9]*)\.([AKQJT6-9]*)\.([AKQJT6-9]*)")


@dataclass
class _Group:
    suit: Token
    leads: bool
    places: list[int] = field(default_factory=list)  # of the tokens it owns


def read_cards(text: str, turn_up: Card | None = None) -> list[Card]:
    """Return the cards in the order typed, keeping `JOKER` as itself and any card that is repeated.

    A card marked `*`, as `play` shows the joker, is read as that card. It must be `turn_up`, if that is
    given.
    """
    return list(_cards(text, turn_up))


@lru_cache  # a hand is read several times as it is checked
def _cards(text: str, turn_up: Card | None) -> tuple[Card, ...]:
    return tuple(_plain_cards(text)) or _any_cards(text, turn_up)


def _plain_cards(text: str) -> list[Card]:
    """Read `♠AQ9 ハートのJ`, `AS QS` and `AQ9.J..` quickly, for long sheets. Other spellings give nothing."""
    codes = text.translate(_AS_CODES)
    for long, code in _LONG_CODES.items():
        codes = codes.replace(long, code)
    if len(text) > LONGEST_TEXT or "JK" in codes:
        return []
    if _LEADING.fullmatch(codes):
        holdings = re.findall("([SHDC]):?([^SHDC]+)", codes.replace(" ", ""))
    elif _TRAILING.fullmatch(codes):
        holdings = [(suit, rank) for rank, suit in re.findall("([^ ])(.)", codes)]
    else:
        holdings = (
            list(zip("SHDC", dotted.groups(), strict=True)) if (dotted := _DOTTED.fullmatch(codes)) else []
        )
    return [CARDS_BY_CODE[suit + rank] for suit, ranks in holdings for rank in ranks]


def _any_cards(text: str, turn_up: Card | None) -> tuple[Card, ...]:
    tokens = _settle_jk(tokens_of(text))
    groups = _groups(tokens)
    _check_voids(groups, tokens)
    _check_dots(groups, tokens, text)
    suits = {place: group.suit.suit for group in groups for place in group.places}
    cards = {
        place: _card(token.suit if token.kind is TokenKind.CARD else suits[place], token.face)
        for place, token in enumerate(tokens)
        if token.kind in (TokenKind.CARD, TokenKind.RANK)
    }
    starred = [card for place, card in cards.items() if tokens[place].is_starred]
    if len(starred) > 1 or (starred and turn_up not in (None, *starred)):
        raise BadInput(
            WRONG_STAR(cards=comma_separated(card_text(card) for card in starred if card != turn_up))
        )
    return tuple(cards.values())


def _card(suit: int, face: int) -> Card:
    if suit == JOKER_SUIT:
        return JOKER
    if face < LOWEST_FACE:
        raise BadInput(
            _("{card} is not in this pack: ranks run from 6 to A", card=f"{SUIT_SYMBOLS[suit]}{face}")
        )
    return card_of(suit, face - LOWEST_FACE)


def _groups(tokens: list[Token]) -> list[_Group]:
    groups: list[_Group] = []
    run: list[int] = []  # the ranks since the last suit
    for place, token in enumerate(tokens):
        if token.kind in _HELD:
            run.append(place)
        elif token.kind is TokenKind.SUIT:
            left = groups[-1] if groups and groups[-1].leads else None
            group = _Group(token, _leads(tokens, place, unowned=bool(run) and left is None))
            _share(run, left, None if group.leads else group, tokens)
            groups.append(group)
            run = []
    if run and not (groups and groups[-1].leads):
        raise BadInput(NO_SUIT(text=_typed(run, tokens)))
    if run:
        groups[-1].places += run
    return groups


def _leads(tokens: list[Token], place: int, unowned: bool) -> bool:
    if _kind_at(tokens, place + 1) is TokenKind.THEN:
        return True
    if _kind_at(tokens, place - 1) is TokenKind.OF:
        return False
    first, *rest = _shape(tokens, tokens[place].word)
    if rest and (first is TokenKind.SUIT) != (rest[-1] is TokenKind.SUIT):
        return first is TokenKind.SUIT
    before_rank = (
        _kind_at(tokens, place + 1) is TokenKind.RANK and tokens[place + 1].word == tokens[place].word
    )
    return not unowned or (before_rank and first is TokenKind.DASH)


def _share(run: list[int], left: _Group | None, right: _Group | None, tokens: list[Token]) -> None:
    """Give a run of ranks to the suit that leads or follows it. Between two, each takes its own word."""
    if left and right:
        left.places += [place for place in run if tokens[place].word == left.suit.word]
        right.places += [place for place in run if tokens[place].word == right.suit.word]
        owned = Counter(left.places + right.places)
        if not left.places or any(
            owned[place] != 1 for place in run if tokens[place].kind is not TokenKind.DASH
        ):
            raise BadInput(WHICH_SUIT(text=_typed(run, tokens), left=_symbol(left), right=_symbol(right)))
    elif owner := left or right:
        owner.places += run
    elif any(tokens[place].kind is not TokenKind.DASH for place in run):
        raise BadInput(NO_SUIT(text=_typed(run, tokens)))


def _check_voids(groups: list[_Group], tokens: list[Token]) -> None:
    """Allow a suit with no ranks only in a diagram of all four suits. Elsewhere, a rank has gone missing."""
    diagram = sorted(group.suit.suit for group in groups) == list(range(SUITS))
    diagram = diagram and all(group.leads for group in groups)
    kinds = [{tokens[place].kind for place in group.places} for group in groups]
    held = {group.suit.suit for group, owned in zip(groups, kinds, strict=True) if TokenKind.RANK in owned}
    for group, owned in zip(groups, kinds, strict=True):
        if not owned and not diagram:
            raise BadInput(_("{suit} has no rank: for a void, leave the suit out", suit=_symbol(group)))
        if group.suit.suit in held and (TokenKind.VOID in owned or TokenKind.RANK not in owned):
            raise BadInput(_("{suit} is given both as a void and with cards", suit=_symbol(group)))


def _check_dots(groups: list[_Group], tokens: list[Token], text: str) -> None:
    """Refuse a suit that owns ranks across a dot, as in `SAQ9.J8`, since the dot may start the next suit.

    A dot straight after a suit may instead end an abbreviation, as in `S.AQ9 H.J8`.
    """
    for group in groups:
        owned = {tokens[place].dots for place in group.places if tokens[place].kind is TokenKind.RANK}
        may_abbreviate = group.leads and _kind_at(tokens, tokens.index(group.suit) + 1) is not TokenKind.THEN
        if owned - {group.suit.dots} and not (may_abbreviate and owned == {group.suit.dots + 1}):
            raise BadInput(WHICH_DOT(text=quoted(text)))


def _settle_jk(tokens: list[Token]) -> list[Token]:
    settled: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind is not TokenKind.JK:
            settled.append(token)
        elif _is_joker(tokens, place):
            settled.append(token._replace(kind=TokenKind.CARD, suit=JOKER_SUIT))
        else:
            settled += [spelled._replace(word=token.word, dots=token.dots) for spelled in tokens_of("J K")]
    return settled


def _is_joker(tokens: list[Token], place: int) -> bool:
    """Decide what a lone `JK` means from its neighbours, and never from the number of cards."""
    before = _shape(tokens, tokens[place - 1].word) if place else []
    after = _shape(tokens, tokens[place + 1].word) if place + 1 < len(tokens) else []
    marks = [token.kind for token in tokens if token.kind in (TokenKind.SUIT, TokenKind.RANK)]
    suits_lead = marks[:1] == [TokenKind.SUIT]
    if suits_lead and before == [TokenKind.SUIT]:
        if all(len(_shape(tokens, token.word)) == 1 for token in tokens if token.kind is TokenKind.SUIT):
            return False  # every suit stands apart from its ranks, as in `♠ JK ♥ AQ9`
        raise BadInput(WHICH_JK())
    among_ranks = before == [TokenKind.RANK] or set(after) == {TokenKind.RANK}
    hyphenated = bool(_shape(tokens, tokens[place].word))
    if among_ranks or hyphenated or (after == [TokenKind.SUIT] and marks[-1] is TokenKind.SUIT):
        raise BadInput(WHICH_JK())
    return True


def _shape(tokens: list[Token], word: int) -> list[TokenKind]:
    return [token.kind for token in tokens if token.word == word and token.kind in (TokenKind.SUIT, *_HELD)]


def _kind_at(tokens: list[Token], place: int) -> TokenKind | None:
    return tokens[place].kind if 0 <= place < len(tokens) else None


def _typed(run: list[int], tokens: list[Token]) -> str:
    return quoted(" ".join(tokens[place].text for place in run))


def _symbol(group: _Group) -> str:
    return SUIT_SYMBOLS[group.suit.suit]
