"""Reading the cards played, among which an opponent's may be forgotten: `Hx`, `♥x` or `?`."""

import re

from analyzer.common.errors import BadInput
from analyzer.common.user_text import normalized
from analyzer.game.cards import JOKER, Card
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import without_joker
from analyzer.game.notation.spelling import LONGEST_TEXT, SUIT_SPELLINGS, TOO_LONG, in_katakana

_APART = r"\s,、;/|・"
_PATTERNS = {
    forgotten_card(suit): rf"(?:{marks})ノ?[x×]|(?<![^{_APART}])[x×](?:{marks})(?![^{_APART}])"
    for suit, marks in SUIT_SPELLINGS.items()
}
# Only when it stands apart: next to a rank, a `?` is a suit symbol that an encoding has lost.
_PATTERNS[ANY_FORGOTTEN] = rf"(?<![^{_APART}])\?(?![^{_APART}])"
_FORGOTTEN = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS.values()), re.IGNORECASE)


def read_played_cards(text: str, turn_up: Card | None = None) -> list[Card]:
    """As `read_cards`, with forgotten cards as `game/forgotten.py` numbers them."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(TOO_LONG(limit=LONGEST_TEXT))
    typed = normalized(text)
    cards, start = [], 0
    for found in _FORGOTTEN.finditer(in_katakana(typed)):
        assert found.lastindex
        cards += [*read_cards(typed[start : found.start()], turn_up), list(_PATTERNS)[found.lastindex - 1]]
        start = found.end()
    return cards + read_cards(typed[start:] if cards else text, turn_up)


def jokers_as_turn_up(play: list[Card], turn_up: Card | None) -> tuple[Card, ...]:
    """A repeated card is kept, so that the check of the play can name its trick."""
    return tuple(without_joker([card], turn_up)[0] if card == JOKER else card for card in play)
