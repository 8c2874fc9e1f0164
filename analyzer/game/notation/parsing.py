"""Parsers for what people type: cards, trumps, seats and calls. Each raises `BadInput` with the cause.

The joker is read as the turn-up card, which it stands for. Cards may be given as one string or several.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import JOKER_NAME, NONE, comma_separated
from analyzer.common.user_text import normalized, normalized_word, quoted
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import DEALT, JOKER, LAID, NO_TRUMP, Card, Cards, rank_of, suit_of, trump_of
from analyzer.game.names import (
    RANK_TEXTS,
    SUIT_ORDER,
    SUIT_SYMBOLS,
    card_text,
    sorted_cards,
    trump_text,
)
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.spelling import (
    DASHES,
    LOST_SUIT,
    LOWEST_FACE,
    SUIT_SPELLINGS,
    TokenKind,
    in_katakana,
    tokens_of,
)

Typed: TypeAlias = str | Iterable[str]

TWICE_AS_JOKER = Phrase(
    "{card} is there twice: the joker stands for the turn-up, {card}. The cards were read as {cards}"
)
NEEDS_TURN_UP = Phrase("the joker is the turn-up card, so give the turn-up")
HAND_SIZE = Phrase("a hand has 12 cards, but this has {count}: {cards}")
LAY_SIZE = Phrase("a bid is 3 cards, but this has {count}: {cards}")
CARD_SIZE = Phrase("one card is wanted, but this has {count}: {cards}")
NONE_FITS = Phrase("{text} fits none of {cards}")
SEVERAL_FIT = Phrase("{text} could be any of {cards}")
NOT_A_TRUMP = Phrase("{text} is not a trump: write S, H, D, C, a suit's name, or NT for no trump")
NOT_A_SEAT = Phrase("{text} is not a seat: write 1 (dealer's left), 2 or 3 (dealer)")
NOT_A_CALL = Phrase("{text} is not a call: write pass, declare or reveal")
TRUMP_NEEDED = Phrase("give the trump or the turn-up")
TRUMP_DIFFERS = Phrase("the trump is given as {trump}, but the turn-up {card} makes it {turned}")

_TRUMPS = {suit: f"(?:{spelling})(?:trumps?)?" for suit, spelling in SUIT_SPELLINGS.items()}
_TRUMPS[NO_TRUMP] = "nt?|no(?:ne|trumps?)?|ノー・?トラ(?:ンプ)?|(?:切リ?札)?[ナ無]シ"
_BEFORE_SEAT = "(?:seat|席)?#?0?"
_AFTER_SEAT = r"(?:[.,]00?)?(?:e\+00)?(?:番|st|nd|rd)?"  # a spreadsheet may format 1 as 1.00 or 1E+00
_SEATS = {
    0: rf"{_BEFORE_SEAT}1{_AFTER_SEAT}|dealer['’]?sleft|(?:ディーラー|親)ノ左隣?",
    1: rf"{_BEFORE_SEAT}2{_AFTER_SEAT}|dealer['’]?sright|(?:ディーラー|親)ノ右隣?",
    2: rf"{_BEFORE_SEAT}3{_AFTER_SEAT}|dealer|ディーラー?|親",
}
_CALLS = {
    PASS: "pass(?:ed)?|パス",
    DECLARE: "declared?|ディ?クレア",
    REVEAL: "reveal(?:ed)?|リ(?:ビ|ヴィ)ール",
}
_CALL_WORD = re.compile(f"(?:デ\\s*)?({'|'.join(_CALLS.values())})(?:スル|シタ)?", re.IGNORECASE)
_CALL_LETTERS = {"p": PASS, "d": DECLARE, "r": REVEAL}
YES = ("yes", "y", "true", "on", "1", "あり", "有", "有り", "アリ", "はい", "する", "○", "〇", "◯", "✓", "✔")
NO = ("no", "n", "false", "off", "0", "none", "なし", "無", "無し", "ナシ", "いいえ", "しない", "×", "✕", "✗")


def parse_card_list(typed: Typed, turn_up: Card | None = None) -> list[Card]:
    """Read any number of cards, in the order typed."""
    return without_joker(read_cards(as_one_text(typed), turn_up), turn_up)


def parse_cards(typed: Typed, turn_up: Card | None = None) -> Cards:
    """Read any number of cards, as a set."""
    return sum(1 << card for card in parse_card_list(typed, turn_up))


def parse_hand(typed: Typed, turn_up: Card | None = None) -> Cards:
    return hand_of(read_cards(as_one_text(typed), turn_up), turn_up)


def parse_bid_cards(typed: Typed, turn_up: Card | None = None) -> Cards:
    return bid_cards_of(read_cards(as_one_text(typed), turn_up), turn_up)


def parse_lay(text: str, turn_up: Card | None = None) -> tuple[Cards, int | None]:
    """Read three bid cards and a call, if one is named, as in `♠Q9 ♦A declare`."""
    typed = normalized(text)
    call = _CALL_WORD.search(in_katakana(typed))
    if call is None:
        return parse_bid_cards(typed, turn_up), None
    return parse_bid_cards([typed[: call.start()], typed[call.end() :]], turn_up), parse_call(call[1])


def parse_card(text: str) -> Card:
    """Read one card, such as a turn-up. The joker is returned as `JOKER`."""
    cards = read_cards(as_one_text(text))
    _check_size(cards, 1, CARD_SIZE)
    return cards[0]


def pick_card(text: str, among: Cards, turn_up: Card | None = None) -> Card:
    """Read one card, for which a rank or a suit is enough if it fits just one of `among`.

    A card named in full need not be among them, so that the caller can say why it cannot be played.
    """
    match tokens_of(text):
        case [token] if token.kind is TokenKind.RANK:
            fitting = [card for card in sorted_cards(among) if rank_of(card) == token.face - LOWEST_FACE]
        case [token] if token.kind is TokenKind.SUIT:
            fitting = [card for card in sorted_cards(among) if suit_of(card) == token.suit]
        case _:
            return without_joker([parse_card(text)], turn_up)[0]
    if len(fitting) != 1:
        cards = comma_separated(map(card_text, fitting or sorted_cards(among)))
        raise BadInput((SEVERAL_FIT if fitting else NONE_FITS)(text=quoted(text), cards=cards))
    return fitting[0]


def parse_trump(text: str) -> int:
    if normalized(str(text)) in ("?", "??", "\ufffd"):
        raise BadInput(LOST_SUIT())
    return _one_of(_TRUMPS, text, NOT_A_TRUMP)


def parse_seat(text: str | int) -> int:
    """Read a seat, which users number 1 to 3, and return 0 to 2."""
    return _one_of(_SEATS, text, NOT_A_SEAT)


def parse_call(text: str) -> int:
    letter = normalized_word(str(text))
    return _CALL_LETTERS[letter] if letter in _CALL_LETTERS else _one_of(_CALLS, text, NOT_A_CALL)


def settle_trump(trump: int | None, turn_up: Card | None) -> int:
    """Return the trump, given the trump or the turn-up. If both are given, they must agree."""
    if turn_up is None:
        if trump is None:
            raise BadInput(TRUMP_NEEDED())
        return trump
    turned = trump_of(turn_up)
    if trump is not None and trump != turned:
        raise BadInput(
            TRUMP_DIFFERS(trump=trump_text(trump), card=card_text(turn_up), turned=trump_text(turned))
        )
    return turned


def hand_of(cards: list[Card], turn_up: Card | None) -> Cards:
    return _exactly(cards, turn_up, DEALT, HAND_SIZE)


def bid_cards_of(cards: list[Card], turn_up: Card | None) -> Cards:
    return _exactly(cards, turn_up, LAID, LAY_SIZE)


def without_joker(cards: list[Card], turn_up: Card | None) -> list[Card]:
    """Put the turn-up in the joker's place, and refuse any card that is there twice."""
    if len(set(cards)) < len(cards):
        repeated = comma_separated(card_text(card) for card, times in Counter(cards).items() if times > 1)
        raise BadInput(
            _("{card} is there twice. The cards were read as {cards}", card=repeated, cards=_as_read(cards))
        )
    if JOKER not in cards:
        return cards
    if turn_up is None or turn_up == JOKER:
        raise BadInput(
            NEEDS_TURN_UP()
            if turn_up is None
            else _("there is one joker, and it is turned up, so it cannot be in a hand")
        )
    if turn_up in cards:
        raise BadInput(TWICE_AS_JOKER(card=card_text(turn_up), cards=_as_read(cards)))
    return [turn_up if card == JOKER else card for card in cards]


def _exactly(cards: list[Card], turn_up: Card | None, size: int, refusal: Phrase) -> Cards:
    named = without_joker(cards, turn_up)
    _check_size(cards, size, refusal)
    return sum(1 << card for card in named)


def _check_size(cards: list[Card], size: int, refusal: Phrase) -> None:
    if len(cards) != size:
        raise BadInput(refusal(count=len(cards), cards=_as_read(cards)))


def _as_read(cards: list[Card]) -> str:
    """Write the cards suit by suit, keeping any repeats."""
    ordered = sorted(cards, reverse=True)
    ranks = {
        suit: [RANK_TEXTS[rank_of(card)] for card in ordered if suit_of(card) == suit] for suit in SUIT_ORDER
    }
    suits = [SUIT_SYMBOLS[suit] + "".join(held) for suit, held in ranks.items() if held]
    return " ".join(suits + [JOKER_NAME()] * cards.count(JOKER)) or NONE()


def as_one_text(typed: Typed) -> str:
    parts = [typed] if isinstance(typed, str | bytes) or not isinstance(typed, Iterable) else list(typed)
    for part in parts:
        if not isinstance(part, str):
            raise BadInput(_("{value} is not text, so it cannot be cards", value=quoted(part)))
    return " ".join(parts)


def _one_of(spellings: dict[int, str], text: object, refusal: Phrase) -> int:
    # A dash inside a word only separates, but one in front is a minus sign.
    typed = re.sub(rf"[\s'\"_]|(?<=[a-z])[{DASHES}]", "", in_katakana(normalized(str(text))).lower())
    for value, spelling in spellings.items():
        if text is not None and re.fullmatch(f"(?:{spelling})[.。]?", typed):
            return value
    raise BadInput(refusal(text=quoted(text)))


def parse_yes_or_no(text: str) -> bool:
    word = normalized_word(text).rstrip(".。")
    if word not in YES + NO:  # an x is a tick in English and a no in Japanese
        raise BadInput(_("write yes or no, not {text}", text=quoted(text)))
    return word in YES
