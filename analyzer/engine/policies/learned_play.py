"""How `learned` plays: a network scores each card that differs from the rest, and the best is played."""

from typing import Any

from analyzer.engine.jit import inlined, wide
from analyzer.engine.policies.certain_bids import cards_keeping_certain
from analyzer.engine.policies.network import (
    DECLARER,
    LOWEST_SCORE,
    NET_ROWS,
    ORDINARY,
    REVEAL_DEFENDER,
    REVEALER,
    Weights,
    knows_certain_bids,
)
from analyzer.engine.policies.noise import Noise, noise_for
from analyzer.engine.policies.play_features import Summary, card_rows, position_rows, summary_of
from analyzer.engine.policies.premium_features import (
    declare_card_rows,
    declare_position_rows,
    open_card_rows,
    open_position_rows,
)
from analyzer.engine.simd import (
    BLOCK_UNITS,
    Layer,
    add_rows,
    dense_layer,
    fetch_rows,
    no_rows,
    read_out,
    stack_array,
)
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import JOKER, RANKS, TRICKS, Card, Cards, bid_of, distinct, lowest, without_lowest
from analyzer.game.play import PlayView, Table, legal_cards

# How many rows a position and a card have in every deal, and at the most in a premium deal.
POSITION_ROWS, MOST_POSITION_ROWS = 17, 30
CARD_ROWS, MOST_CARD_ROWS = 8, 13
MOST_ROWS = MOST_POSITION_ROWS + TRICKS * MOST_CARD_ROWS


@inlined
def net_for(table: Table) -> int:
    """Return the network for the part that the seat to play has in this deal."""
    if table.premium == PASS:
        return ORDINARY
    return (REVEALER if table.premium == REVEAL else DECLARER) + int(table.turn != table.holder)


@inlined
def card_choices(view: PlayView, summary: Summary) -> Cards:
    """Return the lowest of each run of legal cards that would play the same."""
    trick = view.table.trick
    return distinct(legal_cards(view.hand, trick), summary.out | (int(trick.size > 0) << trick.best))


@inlined
def securing_cards(weights: Weights, view: PlayView, summary: Summary) -> Cards:
    """Return the cards that keep the seat's bid certain, if it is certain and the seat is held to it.

    Defeating a premium is worth more than a bid, so a defender is held only to a bid of nine or zero.
    """
    is_held = (summary.holder == 0) | (bid_of(view.laid) == 0) | (bid_of(view.laid) == TRICKS)
    return cards_keeping_certain(view, summary) if is_held & knows_certain_bids(weights) else 0


@inlined
def allowed_cards(weights: Weights, view: PlayView, summary: Summary) -> Cards:
    """Return the `card_choices` that are `securing_cards`, or all of them if none is."""
    choices = card_choices(view, summary)
    if not without_lowest(choices):
        return choices
    return choices & securing_cards(weights, view, summary) or choices


@inlined
def fetch_position_rows(listed: Any, weights: Weights, view: PlayView, summary: Summary) -> int:
    net = net_for(view.table)
    size = fetch_rows(listed, 0, weights.rows, net * NET_ROWS, position_rows(view, summary))
    if view.table.premium == DECLARE:
        return fetch_rows(listed, size, weights.rows, net * NET_ROWS, declare_position_rows(view, summary))
    if net == REVEAL_DEFENDER:
        return fetch_rows(listed, size, weights.rows, net * NET_ROWS, open_position_rows(view, summary))
    return size


@inlined
def fetch_card_rows(
    listed: Any, size: int, weights: Weights, view: PlayView, summary: Summary, card: Card
) -> int:
    net = net_for(view.table)
    size = fetch_rows(listed, size, weights.rows, net * NET_ROWS, card_rows(view, summary, card))
    if view.table.premium == DECLARE:
        return fetch_rows(listed, size, weights.rows, net * NET_ROWS, declare_card_rows(view, summary, card))
    if net == REVEAL_DEFENDER:
        return fetch_rows(listed, size, weights.rows, net * NET_ROWS, open_card_rows(view, summary, card))
    return size


@inlined
def with_listed_rows(layer: Layer, weights: Weights, listed: Any, first: int, usual: int, size: int) -> Layer:
    """Add `size` listed rows. The `usual` number is a constant, so that its loop is unrolled."""
    for index in range(usual):
        layer = add_rows(layer, weights.rows, 0, (listed[first + index],))
    while usual < size:
        layer, usual = add_rows(layer, weights.rows, 0, (listed[first + usual],)), usual + 1
    return layer


@inlined
def layer_score(weights: Weights, layer: Layer, net: int) -> int:
    score = read_out(dense_layer(layer, weights.dense, weights.biases, net, 0), weights.heads, net, 0)
    if weights.dense_units[net] > BLOCK_UNITS:
        score += read_out(dense_layer(layer, weights.dense, weights.biases, net, 1), weights.heads, net, 1)
    return score


@inlined
def position_layer(weights: Weights, view: PlayView, summary: Summary) -> Layer:
    """Return the part of the first layer that all the cards of a position share."""
    listed = stack_array(view.hand, MOST_POSITION_ROWS)
    size = fetch_position_rows(listed, weights, view, summary)
    return with_listed_rows(no_rows(weights.rows), weights, listed, wide(0), wide(POSITION_ROWS), size)


@inlined
def card_score(weights: Weights, view: PlayView, summary: Summary, position: Layer, card: Card) -> int:
    """Return the log-odds of playing this card, in units of `OUTPUT_ONE`."""
    listed = stack_array(view.hand, MOST_CARD_ROWS)
    size = fetch_card_rows(listed, wide(0), weights, view, summary, card)
    layer = with_listed_rows(position, weights, listed, wide(0), wide(CARD_ROWS), size)
    return layer_score(weights, layer, net_for(view.table))


@inlined
def network_card(weights: Weights, view: PlayView, noise: Noise) -> Card:
    """Return the allowed card with the best `card_score`. All rows are fetched before the first is needed."""
    summary = summary_of(view)
    choices = cards = allowed_cards(weights, view, summary)
    if not without_lowest(choices):
        return lowest(choices)
    listed, card_size = stack_array(view.hand, MOST_ROWS), wide(0)
    first = end = fetch_position_rows(listed, weights, view, summary)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        card_size = fetch_card_rows(listed, end, weights, view, summary, card) - end
        end += card_size
    position = with_listed_rows(no_rows(weights.rows), weights, listed, wide(0), wide(POSITION_ROWS), first)
    best = LOWEST_SCORE
    while choices:
        card, choices = lowest(choices), without_lowest(choices)
        layer = with_listed_rows(position, weights, listed, first, wide(CARD_ROWS), card_size)
        score = layer_score(weights, layer, net_for(view.table)) + noise_for(
            noise, view.hand + (card << RANKS)
        )
        best = max(best, score * JOKER + card)  # with the card in the low digits, this needs no branch
        first += card_size
    return best % JOKER
