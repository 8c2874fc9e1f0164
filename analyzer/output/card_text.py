"""Cards for the terminal, in their colours, and choices in words."""

from collections.abc import Iterable

from rich.text import Text

from analyzer.common.language import Phrase
from analyzer.common.terms import BRACKETED, CALL_NAMES, TRUMP_NAMES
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
from analyzer.game.record import Stage

JOKER_MARK = "*"
RED_CARDS = r"[♥♦](?: ?(?:10|[6-9JQKAx])\*?)*"

TRUMP_IS = Phrase("Trump: {symbol} {name}", "切り札: {symbol} {name}")
NO_TRUMP_TITLE = Phrase("No trump", "ノートランプ")
WITH_CALL = Phrase("{choice}, {call}", "{choice}で{call}")


def coloured(text: str, style: str = "") -> Text:
    """Return the text with its hearts and diamonds in red."""
    rich = Text(text, style)
    rich.highlight_regex(RED_CARDS, "red")
    return rich


def fanned(cards: Cards, joker: Card | None = None) -> str:
    """Write a hand spaced out, as in `♠ A Q 9   ♥ J 10*`. The star marks the joker."""
    return "   ".join(
        " ".join([SUIT_SYMBOLS[suit], *_ranks(sorted_cards(cards & suit_cards(suit)), joker)])
        for suit in SUIT_ORDER
        if holding(cards, suit)
    )


def bid_text(laid: Cards) -> str:
    return BRACKETED(text=bid_of(laid), aside=cards_text(laid))


def choice_text(stage: Stage, choice: int, call: int = PASS) -> str:
    """Write a lay, a call or a card, by the stage. For a lay, `call` is the call that it is laid for."""
    if stage is not Stage.BID:
        return CALL_NAMES[choice]() if stage is Stage.CALL else card_text(choice)
    return bid_text(choice) if call == PASS else WITH_CALL(choice=bid_text(choice), call=CALL_NAMES[call]())


def trump_title(trump: int) -> str:
    if trump == NO_TRUMP:
        return NO_TRUMP_TITLE()
    return TRUMP_IS(symbol=trump_text(trump), name=TRUMP_NAMES[trump]())


def _ranks(cards: Iterable[Card], joker: Card | None) -> list[str]:
    return [RANK_TEXTS[rank_of(card)] + JOKER_MARK * (card == joker) for card in cards]
