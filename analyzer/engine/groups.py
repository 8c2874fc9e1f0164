"""Groups of deals that are played in step, one card of each at a time, for the networks to score together."""

from typing import Any, NamedTuple

from analyzer.engine.jit import as_int64, compile_rules, inlined
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.stack import whole_vectors
from analyzer.game import deal as deal_rules
from analyzer.game.auction import Auction
from analyzer.game.batch import Batch, Row
from analyzer.game.deal import Deal, view_of, with_card
from analyzer.game.play import new_table
from analyzer.game.seats import NOBODY

compile_rules(deal_rules)

# Blanks, which give `stack_columns` its types.
BLANK_DEALT = ((0, 0, 0), (0, 0, 0))
BLANK_VIEW = view_of(Deal(new_table(0, Auction(0, 0, 0, 0)), *BLANK_DEALT))


class Group(NamedTuple):
    """Arrays on the stack, with a lane for each deal. A policy is given the views alone."""

    indexes: Any  # in the batch
    dealt: Any  # the hands and the bid cards
    views: Any  # of the seat to play


@inlined
def deal_of(row: Row) -> Deal:
    """Return the row's deal at the first lead."""
    auction = Auction(as_int64(row.call_count), as_int64(row.holder), as_int64(row.premium), NOBODY)
    hands, laid = row.hands, row.laid
    table = new_table(as_int64(row.trump), auction)
    return Deal(table, (hands[0], hands[1], hands[2]), (laid[0], laid[1], laid[2]))


@inlined
def fill_group(group: Group, batch: Batch, premium: int, start: int) -> tuple[int, int]:
    """Take the next deals with this premium, from `start` on. Return their number, and the next start."""
    size = 0
    while size < GROUP and start < len(batch):
        group.indexes[size] = start
        size, start = size + int(batch[start].premium == premium), start + 1
    for lane in range(size):
        deal = deal_of(batch[group.indexes[lane]])
        group.dealt[lane], group.views[lane] = (deal.hands, deal.laid), view_of(deal)
    return size, start


@inlined
def deal_in(group: Group, lane: int) -> Deal:
    hands, laid = group.dealt[lane]
    return Deal(group.views[lane].table, hands, laid)


@inlined
def play_cards(group: Group, size: int, cards: Any) -> None:
    """Play one card in each deal."""
    for lane in range(whole_vectors(size)):
        group.views[lane] = view_of(with_card(deal_in(group, lane), cards[lane]))
