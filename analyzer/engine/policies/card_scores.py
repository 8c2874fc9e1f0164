"""The play networks' scores for the cards of a group of positions, which all have the same premium.

The positions are sorted by how many cards they have to score. Then the lowest card of every position is
scored, then the second lowest of those that have one, and so on (jagged diagonal storage). So no loop depends
on a single hand, and LLVM vectorises the features.
"""

from typing import Any, NamedTuple

from analyzer.engine.jit import as_int64, compiled, inlined
from analyzer.engine.policies.features import NO_ROW, Rows
from analyzer.engine.policies.network import (
    DECLARE_DEFENDER,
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
    BYTE_LAYERS,
    READ_OUTS,
    Layer,
    add_rows,
    byte_dense_layers,
    dense_layer,
    locate_rows,
    no_block,
    no_byte_rows,
    no_rows,
    prefetch_rows,
    read_out,
    read_outs,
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


class Positions(NamedTuple):  # that one network scores; the arrays are on the stack, in sorted order
    net: int
    views: Any
    summaries: Any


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
def sees_declare(net: int) -> bool:
    return (net == DECLARER) | (net == DECLARE_DEFENDER)


@inlined
def with_rows(layer: Layer, weights: Weights, rows: RowColumns, place: int, net: int) -> Layer:
    layer = add_rows(layer, weights.rows, rows.always[place])
    if sees_declare(net):
        return add_rows(layer, weights.rows, rows.declare[place])
    if net == REVEAL_DEFENDER:
        return add_rows(layer, weights.rows, rows.open[place])
    return layer


@inlined
def prefetch(weights: Weights, rows: RowColumns, width: int, net: int) -> None:
    for place in range(width):
        prefetch_rows(weights.rows, rows.always[place])
        if sees_declare(net):
            prefetch_rows(weights.rows, rows.declare[place])
        elif net == REVEAL_DEFENDER:
            prefetch_rows(weights.rows, rows.open[place])


@inlined
def write_position_rows(weights: Weights, positions: Positions, width: int, rows: RowColumns) -> None:
    """Work out each position's summary, and the rows that all its cards share."""
    net, views, summaries = positions
    for place in range(whole_vectors(width)):
        summaries[place] = summary_of(views[place])
        rows.always[place] = located(weights, net, position_rows(views[place], summaries[place]))
    for place in range(whole_vectors(width) if sees_declare(net) else 0):
        rows.declare[place] = located(weights, net, declare_position_rows(views[place], summaries[place]))
    for place in range(whole_vectors(width) if net == REVEAL_DEFENDER else 0):
        rows.open[place] = located(weights, net, open_position_rows(views[place], summaries[place]))
    prefetch(weights, rows, width, net)


@inlined
def write_card_rows(weights: Weights, positions: Positions, cards: Any, width: int, rows: RowColumns) -> None:
    """Work out the rows of one card in each position."""
    net, views, summaries = positions
    for place in range(whole_vectors(width)):
        rows.always[place] = located(weights, net, card_rows(views[place], summaries[place], cards[place]))
    for place in range(whole_vectors(width) if sees_declare(net) else 0):
        declare_rows = declare_card_rows(views[place], summaries[place], cards[place])
        rows.declare[place] = located(weights, net, declare_rows)
    for place in range(whole_vectors(width) if net == REVEAL_DEFENDER else 0):
        rows.open[place] = located(weights, net, open_card_rows(views[place], summaries[place], cards[place]))
    prefetch(weights, rows, width, net)


@inlined
def write_byte_scores(weights: Weights, layers: Any, net: int, width: int, scores: Any) -> None:
    """Each step has a loop of its own, so that the processor overlaps the work for several cards."""
    hidden, parts = stack_array(no_block(), GROUP), stack_array(width, GROUP)
    for block in range(weights.dense_units[net] // BLOCK_UNITS):
        for first in range(0, width, BYTE_LAYERS):
            byte_dense_layers(layers, first, weights.byte_dense, weights.biases, net, block, hidden)
        for first in range(0, width, READ_OUTS):
            read_outs(hidden, first, weights.heads, net, block, parts if block else scores)
        for place in range(whole_vectors(width) if block else 0):
            scores[place] += parts[place]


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
    own_choices, premium, total = stack_array(size, GROUP), views[0].table.premium, as_int64(0)
    first_net = REVEALER if premium == REVEAL else DECLARER if premium == DECLARE else ORDINARY
    for net in range(first_net, first_net + (1 if premium == PASS else 2)):
        for lane in range(whole_vectors(size)):
            own_choices[lane] = choices[lane] & -int(net_for(views[lane].table) == net)
        total = score_with_net(weights, net, views, own_choices, size, scored, total)
    return total


@inlined
def score_with_net(
    weights: Weights, net: int, views: Any, choices: Any, size: int, scored: Any, total: int
) -> int:
    """Add to the `total` cards that are in `scored`, and return the new total."""
    lanes, widths = stack_array(size, GROUP), stack_array(size, COUNTS)
    sort_by_choices(choices, size, lanes, widths)
    positions = Positions(net, stack_columns(views[0], GROUP), stack_columns(summary_of(views[0]), GROUP))
    width, unscored = widths[0], stack_array(size, GROUP)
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
    diagonal = pending = 0  # `pending` cards have had their rows added, and await their scores
    while True:
        for place in range(whole_vectors(width)):  # `% JOKER` gives a spare lane a harmless card.
            cards[place], unscored[place] = lowest(unscored[place]) % JOKER, without_lowest(unscored[place])
        write_card_rows(weights, positions, cards, width, own)

        # While the processor fetches those rows, score the cards of the previous turn of this loop.
        if plays_in_bytes(weights):
            write_byte_scores(weights, layers, net, pending, scores)
        for place in range(whole_vectors(pending)):
            scored[total + place] = lanes[place], pending_cards[place], scores[place]
        total += pending
        if not width:
            return total

        for place in range(whole_vectors(width)):
            pending_cards[place] = cards[place]
        if plays_in_bytes(weights):
            for place in range(0 if diagonal else width):
                sums[place] = with_rows(empty, weights, shared, place, net)
            for place in range(width):
                layers[place] = relu(with_rows(sums[place], weights, own, place, net))
        else:
            for place in range(0 if diagonal else width):
                wide_sums[place] = with_rows(wide_empty, weights, shared, place, net)
            for place in range(width):
                layer = with_rows(wide_sums[place], weights, own, place, net)
                scores[place] = wide_score(weights, layer, net)
        pending, diagonal = width, diagonal + 1
        width = widths[diagonal]
