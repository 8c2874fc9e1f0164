"""A person's move: read from what was typed, and checked against the rules.

Every refusal is worded from the person's own view, so none can give away a hidden card.
"""

from analyzer.bots.base import only_card, playable
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, SUIT_NAMES
from analyzer.common.user_text import normalized, quoted
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import JOKER, LAID, PACK, Card, Cards, count
from analyzer.game.deal import still_held
from analyzer.game.names import card_codes, card_text, cards_text, hand_text
from analyzer.game.notation.parsing import parse_bid_cards, parse_call, pick_card
from analyzer.game.record import Record, Stage

LAY_CARDS = Phrase("Type three of your cards, such as {example}. Their suits make the bid.")
NOT_A_MOVE = Phrase("{value} is not a move at this turn.")
NOT_YOURS = Phrase("You do not hold {cards}.")
IS_GONE = Phrase("{cards} has been played already.")
MUST_FOLLOW = Phrase("You must follow suit. The lead was in {suit}, and you hold {cards}.")
MUST_OUTRANK = Phrase("A {standing} has been called, so you cannot {call}.")


class IllegalMove(BadInput):
    """The rules do not allow this move."""


def parse_move(text: str, view: Record) -> int:
    """Read bid cards, a call or a card, according to the view's stage, and check that the move is legal.

    Empty text is a pass, or the only legal card. Raises `BadInput` for text that cannot be read, and
    `IllegalMove` for a move that the rules forbid.
    """
    typed = normalized(text)
    if view.stage is Stage.BID:
        if not typed or typed.isdigit():
            raise BadInput(LAY_CARDS(example=" ".join(_as_typed(view.hands[view.turn])[::4])))
        move = parse_bid_cards(typed, view.turn_up)
    elif view.stage is Stage.CALL:
        move = parse_call(typed) if typed else PASS
    else:
        move = _parse_card(typed, view)
    check_move(view, move)
    return move


def check_move(view: Record, move: int) -> None:
    """Raise `IllegalMove`, with the cause, unless the seat whose turn it is may make this move."""
    if not isinstance(move, int) or move < 0:
        raise IllegalMove(NOT_A_MOVE(value=quoted(move)))
    if view.stage is Stage.BID:
        cause = _fault_in_bid_cards(view, move)
    else:
        cause = _fault_in_call(view, move) if view.stage is Stage.CALL else _fault_in_card(view, move)
    if cause:
        raise IllegalMove(cause)


def _parse_card(typed: str, view: Record) -> Card:
    legal = playable(view.deal)
    if typed:
        return pick_card(typed, legal, view.turn_up)
    if (card := only_card(view.deal)) is None:
        raise BadInput(_("Type a card, such as {example}.", example=_as_typed(legal)[0]))
    return card


def _fault_in_bid_cards(view: Record, laid: Cards) -> str | None:
    if laid & ~PACK or count(laid) != LAID:
        return _("A bid is three of your cards.")
    missing = laid & ~view.hands[view.turn]
    return NOT_YOURS(cards=cards_text(missing)) if missing else None


def _fault_in_call(view: Record, call: int) -> str | None:
    if call >= CALLS:
        return NOT_A_MOVE(value=quoted(call))
    if call in view.legal_choices():
        return None
    return MUST_OUTRANK(standing=CALL_NAMES[view.auction.premium](), call=CALL_NAMES[call]())


def _fault_in_card(view: Record, card: Card) -> str | None:
    if card >= JOKER or not PACK >> card & 1:
        return NOT_A_MOVE(value=quoted(card))
    legal, table = playable(view.deal), view.deal.table
    if legal >> card & 1:
        return None
    if still_held(view.deal, view.turn) >> card & 1:
        return MUST_FOLLOW(suit=SUIT_NAMES[table.trick.led](), cards=hand_text(legal))
    if view.laid[view.turn] >> card & 1:
        return _("{cards} is one of your bid cards, which are not played.", cards=card_text(card))
    return (IS_GONE if table.played >> card & 1 else NOT_YOURS)(cards=card_text(card))


def _as_typed(cards: Cards) -> list[str]:
    return [code.lower().replace("t", "10") for code in card_codes(cards)]
