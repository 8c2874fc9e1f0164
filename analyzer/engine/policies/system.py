"""The interpreter of systems. `bots/systems/tables.py` turns a system into the tables that it follows.

Each function returns a choice, and the set of the rules that decided it, as one bit a rule.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.conditions.moments import LOWEST, at_end
from analyzer.conditions.quantities import UNDEFINED
from analyzer.engine.jit import as_int64, compiled, inlined
from analyzer.engine.policies.system_terms import counted_cards, seen_in_play, seen_when_bidding, value_of
from analyzer.engine.stack import stack_array
from analyzer.game.auction import PASS, Auction, may_call
from analyzer.game.cards import DEALT, Card, Cards, bid_of, lowest, without_lowest
from analyzer.game.play import BidView, PlayView, legal_cards

LAYS = 220
FAR = 1 << 30  # beyond any sum
MET, NOT_MET = -1, -2  # in place of the next test
# A condition is a decision diagram of tests, each of which asks whether a sum of addends is in a range.
TEST = np.dtype([(name, np.int32) for name in ("first", "end", "least", "most", "if_met", "if_not")])
RULE = np.dtype(
    [
        ("place", np.int32),  # among the system's rules
        ("before", np.int32),  # the first test of what does not depend on the choice
        ("after", np.int32),  # and of what does
        ("first", np.int32),  # the addends of a lay rule's sum, or those that a card must count for
        ("end", np.int32),
        ("divisor", np.int32),
        ("call", np.int32),
    ]
)


class Tables(NamedTuple):
    addends: NDArray[np.void]
    tests: NDArray[np.void]
    rules: NDArray[np.void]  # for the lay, then for the call, then for the cards
    first_call: int
    first_card: int


@inlined
def _sum(tables: Tables, row: Any, seen: Any, laid: Cards, played: Cards) -> int:
    total = 0
    for index in range(row.first, row.end):
        addend = tables.addends[np.uint32(index)]
        value = value_of(addend, seen, laid, played)
        if value == UNDEFINED:
            return -2 * FAR
        total += addend.weight * value
    return total


@inlined
def _meets(tables: Tables, first_test: int, seen: Any, laid: Cards, played: Cards) -> bool:
    place = as_int64(first_test)
    while place >= 0:
        test = tables.tests[place]
        total = _sum(tables, test, seen, laid, played)
        place = as_int64(test.if_met if test.least <= total <= test.most else test.if_not)
    return place == MET


@inlined
def _list_lays(hand: Cards, lays: Any) -> None:
    """List every lay, those with the lowest top card first. Of equal ranks, ♦ is lowest and ♣ highest."""
    cards, size = stack_array(hand, DEALT), 0
    while hand:
        rank = at_end(as_int64(LOWEST), hand)
        cards[size] = rank & -rank
        hand, size = hand ^ cards[size], size + 1
    size = 0
    for top in range(2, DEALT):
        for middle in range(1, top):
            for bottom in range(middle):
                lays[size] = cards[top] | cards[middle] | cards[bottom]
                size += 1


@compiled
def system_lay(tables: Tables, view: BidView) -> tuple[Cards, int]:
    """Each rule in turn narrows the lays, unless it would leave none. The first that is left is chosen."""
    known, none = seen_when_bidding(view), as_int64(0)
    seen, lays = stack_array(known, 1), stack_array(view.hand, LAYS)
    seen[0], size, deciding = known, LAYS, 0
    _list_lays(view.hand, lays)
    for index in range(tables.first_call):
        rule = tables.rules[index]
        if size == 1 or not _meets(tables, rule.before, seen, none, none):
            continue
        target = _sum(tables, rule, seen, none, none) if rule.divisor else 0
        best, left = -FAR, 0
        for place in range(size):
            lay = lays[place]
            if _meets(tables, rule.after, seen, lay, none):
                if rule.divisor:
                    merit = -abs(rule.divisor * bid_of(lay) - target)
                else:
                    merit = _sum(tables, rule, seen, lay, none)
                left, best = 0 if merit > best else left, max(best, merit)
                lays[left] = lay
                left += merit == best
        if 0 < left < size:
            size, deciding = left, deciding | 1 << rule.place
    return lays[0], deciding


@compiled
def system_call(tables: Tables, view: BidView, laid: Cards, auction: Auction) -> tuple[int, int]:
    """The first rule that applies, and whose call may be made, decides."""
    known = seen_when_bidding(view)
    seen = stack_array(known, 1)
    seen[0] = known
    for index in range(tables.first_call, tables.first_card):
        rule = tables.rules[index]
        if may_call(auction, as_int64(rule.call)) and _meets(tables, rule.before, seen, laid, as_int64(0)):
            return as_int64(rule.call), 1 << rule.place
    return as_int64(PASS), as_int64(0)


@compiled
def system_card(tables: Tables, view: PlayView) -> tuple[Card, int]:
    """The first rule that a legal card meets decides. Of several cards, the lowest is played."""
    known, legal = seen_in_play(view), legal_cards(view.hand, view.table.trick)
    seen = stack_array(known, 1)
    seen[0] = known
    for index in range(tables.first_card, len(tables.rules)):
        rule = tables.rules[index]
        if _meets(tables, rule.before, seen, view.laid, as_int64(0)):
            fitting, cards = 0, legal
            for named in range(rule.first, rule.end):
                cards &= counted_cards(tables.addends[named], seen, view.laid)
            while cards:
                card, cards = cards & -cards, without_lowest(cards)
                fitting |= card if _meets(tables, rule.after, seen, view.laid, card) else 0
            if fitting:
                return lowest(at_end(as_int64(LOWEST), fitting)), 1 << rule.place
    return lowest(at_end(as_int64(LOWEST), legal)), as_int64(0)
