"""One choice of a compiled policy, asked from Python. Each kernel compiles only when first asked."""

from analyzer.engine.jit import kernel
from analyzer.engine.policies.dispatch import Policy, choose_call, choose_card, choose_lay
from analyzer.engine.rng import RngKey
from analyzer.game.auction import Auction
from analyzer.game.cards import Card, Cards
from analyzer.game.play import BidView, PlayView


@kernel
def ask_lay(policy: Policy, view: BidView, intent: int, rng_key: RngKey) -> Cards:
    return choose_lay(policy, view, intent, rng_key)


@kernel
def ask_call(policy: Policy, view: BidView, laid: Cards, auction: Auction) -> int:
    return choose_call(policy, view, laid, auction)


@kernel
def ask_card(policy: Policy, view: PlayView, rng_key: RngKey) -> Card:
    return choose_card(policy, view, rng_key)
