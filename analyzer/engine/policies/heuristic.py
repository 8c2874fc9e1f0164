"""`heuristic`: rules that a person can follow. They are written out in docs/heuristic.md."""

from analyzer.engine.jit import compiled, inlined
from analyzer.engine.policies.certain_bids import cards_keeping_certain, may_be_certain
from analyzer.engine.policies.heuristic_bidding import best_call, safest_lay
from analyzer.engine.policies.heuristic_play import (
    Plan,
    by_power,
    followed_with,
    holder_may_win,
    holder_need,
    leads_to_stick_holder,
    own_plan,
    when_void,
)
from analyzer.engine.policies.play_features import summary_of
from analyzer.game.auction import PASS, Auction, may_call
from analyzer.game.cards import Card, Cards, count, suit_cards
from analyzer.game.play import BidView, PlayView

FORCED_TRICKS = 5  # tenths of a trick that the others force on a shown bid, by ducking


@compiled
def heuristic_lay(view: BidView, intent: int) -> Cards:
    return safest_lay(view, FORCED_TRICKS if intent > PASS else 0)


@compiled
def heuristic_call(view: BidView, laid: Cards, auction: Auction) -> int:
    call = best_call(view, laid)
    return call if may_call(auction, call) else PASS


@inlined
def heuristic_card(view: PlayView, early: bool) -> Card:
    """Return the card that the rules of thumb give, unless only another keeps a certain bid certain."""
    card, summary = planned_card(view, early), summary_of(view)
    certain = cards_keeping_certain(view, summary) if may_be_certain(view, summary) else 0
    if not certain or certain >> card & 1:
        return card
    return by_power(certain, summary.out, view.table.trump, True)


@inlined
def planned_card(view: PlayView, early: bool) -> Card:
    """Unless `early`, the bot puts off winning while its winners cover the tricks that it needs."""
    table, plan, leads = view.table, own_plan(view, early), view.hand
    need = holder_need(view) if table.premium != PASS and holder_may_win(table) else -1
    if need == 0:
        plan, leads = Plan(False, plan.spare, plan.out), leads_to_stick_holder(view)
    elif need == count(view.hand):
        plan = Plan(True, min(plan.spare, 0), plan.out)
    if table.trick.size == 0:
        return by_power(leads, plan.out, table.trump, plan.win)
    following = view.hand & suit_cards(table.trick.led)
    return followed_with(following, table, plan) if following else when_void(view.hand, table, plan)
