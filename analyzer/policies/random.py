"""`random`: any three bid cards, any legal card, and never a call."""

from analyzer.game.cards import LAID, Card, Cards
from analyzer.game.play import BidView, PlayView, legal_cards
from analyzer.kernel.chance import Key, any_card, any_cards, draw
from analyzer.kernel.jit import inlined


@inlined
def random_lay(view: BidView, luck: Key) -> Cards:
    return any_cards(draw(luck, view.hand), view.hand, LAID)


@inlined
def random_card(view: PlayView, luck: Key) -> Card:
    return any_card(draw(luck, view.table.played), legal_cards(view.hand, view.table.trick))
