"""An opponent's card that the player has forgotten: `Hx` is some heart, and `?` is any card.

In a record's play such a card is a number above `JOKER`. It did not win its trick, so the play can go on
without knowing it. The table leaves it out of the cards played, where it counts as still unseen.
"""

from analyzer.game.cards import JOKER, PACK, SIX, SUITS, Card, Cards, card_of, suit_cards
from analyzer.game.play import Table, Trick, after_card
from analyzer.game.seats import SEATS, add_to_seat, next_seat, of_seat

ANY_FORGOTTEN: Card = JOKER + 1 + SUITS


def forgotten_card(suit: int) -> Card:
    return JOKER + 1 + suit


def is_forgotten(card: Card) -> bool:
    return card > JOKER


def forgotten_suit(card: Card) -> int | None:
    """Return the suit of a forgotten card, or None if that is forgotten too."""
    return None if card == ANY_FORGOTTEN else card - forgotten_card(0)


def cards_meant(card: Card) -> Cards:
    """Return the cards that a forgotten card may stand for, judging by it alone."""
    suit = forgotten_suit(card)
    return PACK if suit is None else suit_cards(suit)


def after_play(table: Table, card: Card) -> Table:
    """As `after_card`, for a card that may be forgotten. One that is led must have a suit."""
    if not is_forgotten(card):
        return after_card(table, card)
    seat, trick, memory, suit = table.turn, table.trick, table.memory, forgotten_suit(card)
    if trick.size == 0:
        # Taking it for the six lets every other card of the suit beat it.
        trick = Trick(size=0, led=suit or 0, best=card_of(suit or 0, SIX), winner=seat, cards=0)
    elif suit not in (None, trick.led):
        void = suit_cards(trick.led) & ~of_seat(memory.voids, seat)
        memory = memory._replace(voids=add_to_seat(memory.voids, seat, void))
    if trick.size < SEATS - 1:
        return table._replace(turn=next_seat(seat), trick=trick._replace(size=trick.size + 1), memory=memory)
    won, memory = add_to_seat(table.won, trick.winner, 1), memory._replace(last_trick=trick.cards)
    return table._replace(turn=trick.winner, trick=Trick(0, 0, 0, 0, 0), won=won, memory=memory)
