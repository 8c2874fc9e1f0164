"""The play networks' scores for the cards of a group of positions, which all have the same premium.

The positions are sorted by how many cards they have to score. Then the lowest card of every position is
scored, then the second lowest of those that have one, and so on (jagged diagonal storage). So no loop depends
on a single hand, and LLVM vectorises the features.
"""

from typing import Any, NamedTuple

from analyzer.engine.jit import compiled, inlined, wide
from analyzer.engine.policies.features import NO_ROW, Rows
from analyzer.engine.policies.network import (
    DECLARER,
    NET_ROWS,
    ORDINARY,
    REVEAL_DEFENDER,
    REVEALER,
    Weights,
    plays_in_bytes,
)
from analyzer.engine.policies.play_features import card_rows, position_rows, summary_of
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
    byte_dense_layer,
    dense_layer,
    locate_rows,
    no_byte_rows,
    no_rows,
    prefetch_rows,
    read_out,
    relu,
)
from analyzer.engine.stack import LANES, copy_tuple, stack_array, stack_columns, whole_vectors
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import JOKER, TRICKS, count, lowest, without_lowest
from analyzer.game.play import Table

GROUP = 128  # the most positions in a group
GROUP_CARDS = GROUP * TRICKS + LANES  # with room for the end of a vector
COUNTS = TRICKS + 1  # a position has from no cards to nine

# Blanks, as long as the tuples that `position_rows`, `card_rows` and their forms for premiums return.
_POSITION, _DECLARE_POSITION, _OPEN_POSITION = ((NO_ROW,) * size for size in (17, 13, 12))
_CARD, _DECLARE_CARD, _OPEN_CARD = ((NO_ROW,) * size for size in (8, 5, 4))
MOST_POSITION_ROWS, MOST_CARD_ROWS = len(_POSITION + _DECLARE_POSITION), len(_CARD + _DECLARE_CARD)


class Positions(NamedTuple):  # arrays on the stack, in sorted order
    views: Any
    summaries: Any
    nets: Any


class RowColumns(NamedTuple):  # the offsets of rows, by position
    always: Any
    declare: Any
    open: Any


@inlined
def net_for(table: Table) -> int:
    """Return the network for the part that the seat to play has in this deal."""
    if table.premium == PASS:
        return ORDINARY
    return (REVEALER if table.premium == REVEAL else DECLARER) + int(table.turn != table.holder)


@inlined
def sort_by_choices(choices: Any, size: int, lanes: Any, widths: Any) -> None:
    """Write the lanes, with the most choices first (a counting sort), and how many have more than n."""
    starts, more = stack_array(size, COUNTS), 0
    for number in range(COUNTS):
        starts[number] = 0
    for lane in range(size):
        starts[count(choices[lane])] += 1
    for number in range(TRICKS, -1, -1):
        widths[number], starts[number], more = more, more, more + starts[number]
    for lane in range(size):
        number = count(choices[lane])
        lanes[starts[number]] = lane
        starts[number] += 1


@inlined
def located(weights: Weights, net: int, rows: Rows) -> Rows:
    return locate_rows(weights.rows, net * NET_ROWS, rows)


@inlined
def with_rows(layer: Layer, weights: Weights, rows: RowColumns, place: int, net: int, premium: int) -> Layer:
    layer = add_rows(layer, weights.rows, rows.always[place])
    if premium == DECLARE:
        return add_rows(layer, weights.rows, rows.declare[place])
    if net == REVEAL_DEFENDER:
        return add_rows(layer, weights.rows, rows.open[place])
    return layer


@inlined
def prefetch(weights: Weights, rows: RowColumns, place: int, net: int, premium: int) -> None:
    prefetch_rows(weights.rows, rows.always[place])
    if premium == DECLARE:
        prefetch_rows(weights.rows, rows.declare[place])
    elif net == REVEAL_DEFENDER:
        prefetch_rows(weights.rows, rows.open[place])


@inlined
def write_position_rows(weights: Weights, positions: Positions, width: int, rows: RowColumns) -> None:
    """Work out each position's summary and network, and the rows that all its cards share."""
    views, summaries, nets = positions
    premium = views[0].table.premium if width else PASS
    for place in range(whole_vectors(width)):
        summaries[place], nets[place] = summary_of(views[place]), net_for(views[place].table)
        rows.always[place] = located(weights, nets[place], position_rows(views[place], summaries[place]))
    for place in range(whole_vectors(width) if premium == DECLARE else 0):
        declare_rows = declare_position_rows(views[place], summaries[place])
        rows.declare[place] = located(weights, nets[place], declare_rows)
    for place in range(whole_vectors(width) if premium == REVEAL else 0):
        rows.open[place] = located(weights, nets[place], open_position_rows(views[place], summaries[place]))
    for place in range(width):
        prefetch(weights, rows, place, nets[place], premium)


@inlined
def write_card_rows(weights: Weights, positions: Positions, cards: Any, width: int, rows: RowColumns) -> None:
    """Work out the rows of one card in each position."""
    views, summaries, nets = positions
    premium = views[0].table.premium if width else PASS
    for place in range(whole_vectors(width)):
        always_rows = card_rows(views[place], summaries[place], cards[place])
        rows.always[place] = located(weights, nets[place], always_rows)
    for place in range(whole_vectors(width) if premium == DECLARE else 0):
        declare_rows = declare_card_rows(views[place], summaries[place], cards[place])
        rows.declare[place] = located(weights, nets[place], declare_rows)
    for place in range(whole_vectors(width) if premium == REVEAL else 0):
        open_rows = open_card_rows(views[place], summaries[place], cards[place])
        rows.open[place] = located(weights, nets[place], open_rows)
    for place in range(width):
        prefetch(weights, rows, place, nets[place], premium)


@inlined
def write_byte_scores(weights: Weights, layers: Any, nets: Any, width: int, scores: Any) -> None:
    """Each step has a loop of its own, so that the processor overlaps the work for several cards."""
    dense, biases = weights.byte_dense, weights.biases
    hidden = stack_array(byte_dense_layer(layers, wide(0), dense, biases, wide(0), wide(0)), GROUP)
    for block in range(weights.dense_units[nets[0]] // BLOCK_UNITS if width else 0):
        for place in range(width):
            hidden[place] = byte_dense_layer(layers, place, dense, biases, nets[place], block)
        for place in range(width):
            earlier = scores[place] if block else 0
            scores[place] = earlier + read_out(hidden[place], weights.heads, nets[place], block)


@inlined
def wide_score(weights: Weights, layer: Layer, net: int) -> int:
    score = 0
    for block in range(weights.dense_units[net] // BLOCK_UNITS):
        hidden = dense_layer(layer, weights.dense, weights.biases, net, block)
        score += read_out(hidden, weights.heads, net, block)
    return score


@compiled
def score_cards(weights: Weights, views: Any, choices: Any, size: int, scored: Any) -> int:
    """Score the set of `choices` in each of `size` views, and return how many cards that is.

    `scored` gets (lane, card, score) for each, with a lane's lower cards before its higher. A score is the
    log-odds of playing the card, in units of `OUTPUT_ONE`.
    """
    lanes, widths = stack_array(size, GROUP), stack_array(size, COUNTS)
    sort_by_choices(choices, size, lanes, widths)
    width, premium = widths[0], views[0].table.premium
    positions = Positions(
        stack_columns(views[0], GROUP), stack_columns(summary_of(views[0]), GROUP), stack_array(size, GROUP)
    )
    nets, unscored = positions.nets, stack_array(size, GROUP)
    for place in range(whole_vectors(width)):
        lane = lanes[min(place, width - 1)]
        copy_tuple(positions.views, place, views, lane)
        unscored[place] = choices[lane]
    shared = RowColumns(
        stack_columns(_POSITION, GROUP),
        stack_columns(_DECLARE_POSITION, GROUP),
        stack_columns(_OPEN_POSITION, GROUP),
    )
    write_position_rows(weights, positions, width, shared)

    own = RowColumns(
        stack_columns(_CARD, GROUP), stack_columns(_DECLARE_CARD, GROUP), stack_columns(_OPEN_CARD, GROUP)
    )
    empty, wide_empty = no_byte_rows(weights.rows), no_rows(weights.rows)
    sums, layers = stack_array(empty, GROUP), stack_array(empty, GROUP)
    wide_sums = stack_array(wide_empty, GROUP)
    cards, pending_cards = stack_array(size, GROUP), stack_array(size, GROUP)
    scores = stack_array(size, GROUP)
    total = diagonal = pending = 0  # `pending` cards have had their rows added, and await their scores
    while True:
        for place in range(whole_vectors(width)):  # `% JOKER` gives a spare lane a harmless card.
            cards[place], unscored[place] = lowest(unscored[place]) % JOKER, without_lowest(unscored[place])
        write_card_rows(weights, positions, cards, width, own)

        # While the processor fetches those rows, score the cards of the previous turn of this loop.
        if plays_in_bytes(weights):
            write_byte_scores(weights, layers, nets, pending, scores)
        for place in range(whole_vectors(pending)):
            scored[total + place] = lanes[place], pending_cards[place], scores[place]
        total += pending
        if not width:
            return total

        for place in range(whole_vectors(width)):
            pending_cards[place] = cards[place]
        if plays_in_bytes(weights):
            for place in range(0 if diagonal else width):
                sums[place] = with_rows(empty, weights, shared, place, nets[place], premium)
            for place in range(width):
                layers[place] = relu(with_rows(sums[place], weights, own, place, nets[place], premium))
        else:
            for place in range(0 if diagonal else width):
                wide_sums[place] = with_rows(wide_empty, weights, shared, place, nets[place], premium)
            for place in range(width):
                layer = with_rows(wide_sums[place], weights, own, place, nets[place], premium)
                scores[place] = wide_score(weights, layer, nets[place])
        pending, diagonal = width, diagonal + 1
        width = widths[diagonal]
