"""`random`: any three bid cards, any legal card, and never a call."""

from itertools import combinations

import numpy as np

from analyzer.engine.jit import inlined
from analyzer.engine.rng import RngKey, any_card, draw, nth_card, pick
from analyzer.game.cards import DEALT, LAID, RANKS, Card, Cards
from analyzer.game.play import BidView, PlayView, legal_cards, tricks_left
from analyzer.game.seats import SEATS

LAYS = np.array(list(combinations(range(DEALT), LAID)))  # as places in the hand


@inlined
def random_lay(view: BidView, rng_key: RngKey) -> Cards:
    lay, laid = pick(draw(rng_key, view.hand), len(LAYS)), 0
    for index in range(LAID):
        laid |= 1 << nth_card(view.hand, int(LAYS[lay, index]))
    return laid


@inlined
def random_card(view: PlayView, rng_key: RngKey) -> Card:
    # Keyed on the moment and not on the cards played, so that the draw need not wait for the card before.
    moment = SEATS * tricks_left(view.table) + view.table.trick.size
    return any_card(draw(rng_key, view.laid + (moment << RANKS)), legal_cards(view.hand, view.table.trick))
