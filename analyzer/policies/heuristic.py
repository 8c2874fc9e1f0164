"""`heuristic`: rules that a person can follow."""

from analyzer.game.auction import PASS, Auction
from analyzer.game.cards import Card, Cards
from analyzer.game.play import BidView, PlayView
from analyzer.kernel.jit import compiled
from analyzer.policies.random import random_card, random_lay


@compiled
def heuristic_lay(view: BidView, intent: int) -> Cards:
    return random_lay(view, 0)


@compiled
def heuristic_call(view: BidView, laid: Cards, auction: Auction) -> int:
    return PASS


@compiled
def heuristic_card(view: PlayView, early: bool) -> Card:
    return random_card(view, 0)
