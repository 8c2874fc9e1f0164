"""One choice of a compiled policy, asked from Python. Each kernel compiles only when first asked."""

from analyzer.game.auction import Auction
from analyzer.game.cards import Card, Cards
from analyzer.game.play import BidView, PlayView
from analyzer.kernel.chance import Key
from analyzer.kernel.jit import kernel
from analyzer.policies.choice import Policy, choose_call, choose_card, choose_lay


@kernel
def ask_lay(policy: Policy, view: BidView, intent: int, luck: Key) -> Cards:
    return choose_lay(policy, view, intent, luck)


@kernel
def ask_call(policy: Policy, view: BidView, laid: Cards, auction: Auction) -> int:
    return choose_call(policy, view, laid, auction)


@kernel
def ask_card(policy: Policy, view: PlayView, luck: Key) -> Card:
    return choose_card(policy, view, luck)
