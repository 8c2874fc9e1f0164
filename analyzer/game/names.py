"""Writing cards: codes for JSON and CSV, and text for people.

Text always has suit symbols. A console that lacks them gets letters as the text is written to it.
"""

from analyzer.common.terms import JOKER_NAME, NO_TRUMP_NAME
from analyzer.game.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    JOKER,
    NO_TRUMP,
    PACK,
    RANKS,
    SPADES,
    SUITS,
    WHOLE_SUIT,
    Card,
    Cards,
    card_of,
    cards_in,
    holding,
    rank_of,
    suit_of,
)
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card, forgotten_suit, is_forgotten

SUIT_ORDER = (SPADES, HEARTS, DIAMONDS, CLUBS)  # as hands are written
TRUMP_ORDER = (*SUIT_ORDER, NO_TRUMP)

TRUMP_CODES = ("D", "S", "H", "C", "NT")
RANK_CODES = "6789TJQKA"
JOKER_CODE = "JK"
CALL_CODES = ("pass", "declare", "reveal")
PREMIUM_CODES = ("none", "declare", "reveal")
CARD_CODES = {card: TRUMP_CODES[suit_of(card)] + RANK_CODES[rank_of(card)] for card in cards_in(PACK)}
CARD_CODES[JOKER] = JOKER_CODE
CARDS_BY_CODE = {code: card for card, code in CARD_CODES.items()}
FORGOTTEN_CODES = {forgotten_card(suit): TRUMP_CODES[suit] + "x" for suit in range(SUITS)}
FORGOTTEN_CODES[ANY_FORGOTTEN] = "?"

SUIT_SYMBOLS = "♦♠♥♣"
RANK_TEXTS = ("6", "7", "8", "9", "10", "J", "Q", "K", "A")

# These are lookup tables, because a run may write a million records.
_RANKS_HELD = [
    [rank for rank in reversed(range(RANKS)) if held >> rank & 1] for held in range(WHOLE_SUIT + 1)
]
_CODES_HELD = [
    [[TRUMP_CODES[suit] + RANK_CODES[rank] for rank in ranks] for ranks in _RANKS_HELD]
    for suit in range(SUITS)
]


def sorted_cards(cards: Cards) -> list[Card]:
    """List the cards as a hand is written: spades, hearts, diamonds, clubs, each from high to low."""
    return [card_of(suit, rank) for suit in SUIT_ORDER for rank in _RANKS_HELD[holding(cards, suit)]]


def card_code(card: Card, joker: Card | None = None) -> str:
    """Return a code such as `SA`. The card given as `joker` is written `JK`."""
    if is_forgotten(card):
        return FORGOTTEN_CODES[card]
    return JOKER_CODE if card == joker else CARD_CODES[card]


def card_codes(cards: Cards, joker: Card | None = None) -> list[str]:
    codes = [code for suit in SUIT_ORDER for code in _CODES_HELD[suit][holding(cards, suit)]]
    if joker is not None and cards >> joker & 1:
        codes[codes.index(CARD_CODES[joker])] = JOKER_CODE
    return codes


def trump_code(trump: int) -> str:
    return TRUMP_CODES[trump]


def card_text(card: Card) -> str:
    """Write one card, as in `♥10`. A forgotten one is `♥x` or `?`."""
    if is_forgotten(card):
        suit = forgotten_suit(card)
        return "?" if suit is None else SUIT_SYMBOLS[suit] + "x"
    return JOKER_NAME() if card == JOKER else SUIT_SYMBOLS[suit_of(card)] + RANK_TEXTS[rank_of(card)]


def cards_text(cards: Cards) -> str:
    """Write a few cards one by one, as in `♠Q ♠9 ♦A`."""
    return " ".join(map(card_text, sorted_cards(cards)))


def hand_text(cards: Cards) -> str:
    """Write cards suit by suit, leaving out voids, as in `♠AQ9 ♥J86 ♦AQ976 ♣A`."""
    return " ".join(
        SUIT_SYMBOLS[suit] + "".join(RANK_TEXTS[rank] for rank in _RANKS_HELD[holding(cards, suit)])
        for suit in SUIT_ORDER
        if holding(cards, suit)
    )


def trump_text(trump: int) -> str:
    """Return a suit's symbol, or the words for no trump."""
    return NO_TRUMP_NAME() if trump == NO_TRUMP else SUIT_SYMBOLS[trump]
