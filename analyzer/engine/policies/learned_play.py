"""`learned` at play: it scores each card that differs from the rest, and plays the best."""

from analyzer.engine.jit import inlined
from analyzer.engine.policies.network import DECLARER, NET_ROWS, ORDINARY, REVEAL_DEFENDER, REVEALER, Weights
from analyzer.engine.policies.play_features import Outlook, card_rows, outlook_of, position_rows
from analyzer.engine.policies.reveal_features import open_card_rows, open_position_rows
from analyzer.engine.simd import Layer, add_rows, dense_layer, no_rows, read_out
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import JOKER, Card, Cards, distinct, lowest, without_lowest
from analyzer.game.play import PlayView, Table, legal_cards

LOWEST_SCORE = -(2**62)


@inlined
def net_for(table: Table) -> int:
    if table.premium == PASS:
        return ORDINARY
    return (REVEALER if table.premium == REVEAL else DECLARER) + int(table.turn != table.holder)


@inlined
def card_choices(view: PlayView, outlook: Outlook) -> Cards:
    """One of each run of legal cards that would play the same."""
    trick = view.table.trick
    return distinct(legal_cards(view.hand, trick), outlook.out | (int(trick.size > 0) << trick.best))


@inlined
def position_layer(weights: Weights, view: PlayView, outlook: Outlook) -> Layer:
    net = net_for(view.table)
    layer = add_rows(no_rows(weights.rows), weights.rows, net * NET_ROWS, position_rows(view, outlook))
    if net == REVEAL_DEFENDER:
        layer = add_rows(layer, weights.rows, net * NET_ROWS, open_position_rows(view, outlook))
    return layer


@inlined
def card_score(weights: Weights, view: PlayView, outlook: Outlook, position: Layer, card: Card) -> int:
    """The log of the odds of playing this card, in units of `OUTPUT_ONE`."""
    net = net_for(view.table)
    layer = add_rows(position, weights.rows, net * NET_ROWS, card_rows(view, outlook, card))
    if net == REVEAL_DEFENDER:
        layer = add_rows(layer, weights.rows, net * NET_ROWS, open_card_rows(view, outlook, card))
    return read_out(dense_layer(layer, weights.dense, weights.biases, net), weights.heads, net)


@inlined
def network_card(weights: Weights, view: PlayView) -> Card:
    outlook = outlook_of(view)
    choices = card_choices(view, outlook)
    if not without_lowest(choices):
        return lowest(choices)
    position, best = position_layer(weights, view, outlook), LOWEST_SCORE
    while choices:
        card = lowest(choices)
        # With the card in the score's low digits, choosing the best needs no jump.
        best = max(best, card_score(weights, view, outlook, position, card) * JOKER + card)
        choices = without_lowest(choices)
    return best % JOKER
