"""`heuristic`: rules that a person can follow. They are written out in docs/heuristic.md."""

from analyzer.game.auction import DECLARE, PASS, REVEAL, Auction, may_call
from analyzer.game.cards import DEALT, Card, Cards, count, lowest, suit_cards, suit_of, without_lowest
from analyzer.game.play import BidView, PlayView
from analyzer.kernel.jit import compiled
from analyzer.policies.heuristic_bidding import LAYING, flaws_of, layout_of, risk_of
from analyzer.policies.heuristic_play import (
    Plan,
    by_power,
    followed_with,
    holder_may_win,
    holder_need,
    leads_to_stick_holder,
    own_plan,
    when_void,
)

FLAW = 5  # the risk that a flaw adds to a hand that will be shown


@compiled
def heuristic_lay(view: BidView, intent: int) -> Cards:
    """The least risky of all the ways to lay three cards."""
    whole, least_risk, best = layout_of(view), 1 << 30, 0
    firsts = view.hand
    for first_place in range(DEALT - 2):
        first, firsts = lowest(firsts), without_lowest(firsts)
        seconds = firsts
        for second_place in range(first_place + 1, DEALT - 1):
            second, seconds = lowest(seconds), without_lowest(seconds)
            layout, thirds = whole - LAYING[first] - LAYING[second], seconds
            for _ in range(second_place + 1, DEALT):
                third, thirds = lowest(thirds), without_lowest(thirds)
                laid = 1 << first | 1 << second | 1 << third
                risk = risk_of(layout - LAYING[third], suit_of(first) + suit_of(second) + suit_of(third))
                if intent > PASS:
                    risk += FLAW * flaws_of(view, laid, intent)
                if risk < least_risk:
                    least_risk, best = risk, laid
    return best


@compiled
def heuristic_call(view: BidView, laid: Cards, auction: Auction) -> int:
    if flaws_of(view, laid, DECLARE):
        return PASS
    call = DECLARE if flaws_of(view, laid, REVEAL) else REVEAL
    return call if may_call(auction, call) else PASS


@compiled
def heuristic_card(view: PlayView, early: bool) -> Card:
    """Unless `early`, it puts off winning while its winners cover the tricks it needs."""
    table, plan, leads = view.table, own_plan(view, early), view.hand
    need = holder_need(view)
    if need == 0 and holder_may_win(table):
        plan, leads = Plan(False, plan.spare, plan.out), leads_to_stick_holder(view)
    elif need == count(view.hand):
        plan = Plan(True, min(plan.spare, 0), plan.out)
    if table.trick.size == 0:
        return by_power(leads, plan.out, table.trump, plan.win)
    following = view.hand & suit_cards(table.trick.led)
    return followed_with(following, table, plan) if following else when_void(view.hand, table, plan)
