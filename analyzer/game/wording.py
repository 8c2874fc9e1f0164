"""Hands, choices and players in words."""

from collections.abc import Iterable

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, SEAT_NAMES, TRUMP_NAMES
from analyzer.common.user_text import printable
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP, Card, Cards, bid_of, holding, rank_of, suit_cards
from analyzer.game.names import (
    RANK_TEXTS,
    SUIT_ORDER,
    SUIT_SYMBOLS,
    card_text,
    cards_text,
    sorted_cards,
    trump_text,
)
from analyzer.game.record import Record, Stage

JOKER_MARK = "*"

NO_TRUMP_TITLE = Phrase("No trump")

LONGEST_NAME = 60


def spaced_hand_text(cards: Cards, joker: Card | None = None) -> str:
    """Write a hand spaced out, as in `♠ A Q 9   ♥ J 10*`. The star marks the joker."""
    return "   ".join(
        " ".join([SUIT_SYMBOLS[suit], *_ranks(sorted_cards(cards & suit_cards(suit)), joker)])
        for suit in SUIT_ORDER
        if holding(cards, suit)
    )


def bid_text(laid: Cards) -> str:
    return _("{text} ({aside})", text=bid_of(laid), aside=cards_text(laid))


def choice_text(stage: Stage, choice: int, call: int = PASS) -> str:
    """Write a lay, a call or a card, by the stage. For a lay, `call` is the call that it is laid for."""
    if stage is not Stage.BID:
        return CALL_NAMES[choice]() if stage is Stage.CALL else card_text(choice)
    if call == PASS:
        return bid_text(choice)
    return _("{choice}, {call}", choice=bid_text(choice), call=CALL_NAMES[call]())


def trump_title(trump: int) -> str:
    if trump == NO_TRUMP:
        return NO_TRUMP_TITLE()
    return _("Trump: {symbol} {name}", symbol=trump_text(trump), name=TRUMP_NAMES[trump]())


def _ranks(cards: Iterable[Card], joker: Card | None) -> list[str]:
    return [RANK_TEXTS[rank_of(card)] + (JOKER_MARK if card == joker else "") for card in cards]


def player_name(record: Record, seat: int) -> str:
    """Return the player's name, shortened and made safe to print, or else the seat's."""
    name = record.names[seat] if record.names else ""
    return printable(name[:LONGEST_NAME]) + ("…" if len(name) > LONGEST_NAME else "") or SEAT_NAMES[seat]()
