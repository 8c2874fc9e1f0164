"""How `heuristic` plays its cards: it takes the tricks it needs, and then ducks."""

from typing import NamedTuple

from analyzer.engine.jit import inlined
from analyzer.game.cards import (
    ACE,
    NO_TRUMP,
    SUITS,
    Card,
    Cards,
    bid_of,
    card_of,
    count,
    highest,
    holding,
    lowest,
    outranked_by,
    suit_cards,
)
from analyzer.game.play import PlayView, Table, cards_beating, unseen_cards
from analyzer.game.seats import NOBODY, SEATS, next_seat, of_seat, previous_seat

HALF_TRICK, TRICK = 1, 2  # as winners are counted
PLENTY = 99
HIGHER_OUT, TRUMP_POWER = 3, 6  # a card's power: the lower cards out, less 3 for each higher one
CARD_BITS = 6


class Plan(NamedTuple):
    win: bool  # this trick
    spare: int  # winners beyond the tricks needed
    out: Cards  # what the others may hold


@inlined
def ruffed_suits(table: Table, out: Cards) -> Cards:
    """Return the suits in which an opponent is void and may still have a trump."""
    trumps, voids = out & suit_cards(table.trump), table.memory.voids
    left, right = of_seat(voids, next_seat(table.turn)), of_seat(voids, previous_seat(table.turn))
    return (left & -int(trumps & ~left != 0)) | (right & -int(trumps & ~right != 0))


@inlined
def winners_in(cards: Cards, out: Cards, trump: int) -> int:
    beaten = outranked_by(out)
    tops, trumps = cards & ~beaten, cards & suit_cards(trump)
    high_trumps = trumps & ~outranked_by(out & beaten)  # the best and second best
    top_worth = TRICK if trump == NO_TRUMP else HALF_TRICK
    return top_worth * count(tops & ~trumps) + HALF_TRICK * count(trumps) + TRICK * count(high_trumps)


@inlined
def own_plan(view: PlayView, early: bool) -> Plan:
    table, left = view.table, count(view.hand)
    out = (unseen_cards(view) | view.shown_hand) & ~view.hand
    need = bid_of(view.laid) - of_seat(table.won, table.turn)
    if need == 0:
        return Plan(False, PLENTY, out)
    if (need < 0) | (need >= left):  # even with the bid lost, each trick is a point
        return Plan(True, -PLENTY, out)
    spare = winners_in(view.hand & ~ruffed_suits(table, out), out, table.trump) - TRICK * need
    return Plan((spare < 0) | early, spare, out)


@inlined
def holder_need(view: PlayView) -> int:
    """Return the tricks that an opponent's shown bid still needs, or less than 0 if there is none to beat."""
    table = view.table
    if table.holder in (NOBODY, table.turn):
        return -1
    return bid_of(view.shown_laid) - of_seat(table.won, table.holder)


@inlined
def holder_may_win(table: Table) -> bool:
    """Return whether the holder is winning the trick or has yet to play to it."""
    size, winner = table.trick.size, table.trick.winner
    return size == 0 or table.holder == winner or (size == 1 and table.holder == next_seat(table.turn))


@inlined
def preferring(cards: Cards, better: Cards) -> Cards:
    return cards & better if cards & better else cards


@inlined
def leads_to_stick_holder(view: PlayView) -> Cards:
    """Prefer suits that the holder may still follow and, if that hand is shown, cards that it must beat."""
    cards = preferring(view.hand, ~of_seat(view.table.memory.voids, view.table.holder))
    under = 0
    for suit in range(SUITS):
        shown = view.shown_hand & suit_cards(suit)
        under |= suit_cards(suit) & ((shown & -shown) - 1) if shown else 0
    return preferring(cards, under)


@inlined
def by_power(cards: Cards, out: Cards, trump: int, strongest: bool) -> Card:
    """Return the strongest or else the weakest card. Of equals, take the suit of highest bid value."""
    best = -PLENTY << CARD_BITS  # the card rides below its merit, so that `max` chooses with no jump
    for suit in range(SUITS):
        own, others = holding(cards, suit), holding(out, suit)
        rank = highest(own | 1) if strongest else lowest(own | 1 << ACE)
        higher = count(others >> rank)
        power = count(others) - higher - HIGHER_OUT * higher
        merit = power + TRUMP_POWER * int(suit == trump) if strongest else -power
        best = max(best, (merit if own else -PLENTY) << CARD_BITS | card_of(suit, rank))
    return best & ((1 << CARD_BITS) - 1)


@inlined
def followed_with(cards: Cards, table: Table, plan: Plan) -> Card:
    """Choose among `cards`, which are all of the suit led."""
    winners = cards & cards_beating(table.trick.best, table.trump)
    losers, last = cards & ~winners, table.trick.size == SEATS - 1
    if not plan.win:
        return highest(losers) if losers else highest(winners) if last else lowest(winners)
    if not winners:
        return highest(losers) if plan.spare >= 2 * TRICK else lowest(losers)
    if losers and plan.spare >= TRICK:
        return highest(losers)
    return lowest(winners) if last and plan.spare < 0 else highest(winners)


@inlined
def when_void(cards: Cards, table: Table, plan: Plan) -> Card:
    winners = cards & cards_beating(table.trick.best, table.trump)
    losers = cards & ~winners
    if winners and (not losers or (plan.win and plan.spare < TRICK)):
        return lowest(winners) if plan.spare < 0 else highest(winners)
    return by_power(losers, plan.out, table.trump, plan.spare >= 2 * TRICK)
