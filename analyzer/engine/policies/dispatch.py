"""The compiled bots behind one set of functions. Choices that the rules force never reach a policy."""

from typing import NamedTuple

from analyzer.engine.jit import inlined, wide
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.policies.heuristic import heuristic_call, heuristic_card, heuristic_lay
from analyzer.engine.policies.learned_bid import learned_bid, learned_call
from analyzer.engine.policies.lookahead import learned_cards
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.noise import Noise
from analyzer.engine.policies.random import random_card, random_lay
from analyzer.engine.rng import RngKey
from analyzer.engine.stack import stack_array, stack_columns
from analyzer.game.auction import ANY_CALL, PASS, REVEAL, Auction, may_call
from analyzer.game.cards import Card, Cards, lowest, without_lowest
from analyzer.game.play import BidView, PlayView, legal_cards
from analyzer.game.seats import EVERY_SEAT

RANDOM, HEURISTIC, PATIENT_HEURISTIC, LEARNED = range(4)  # the patient one does not take its tricks early


class Policy(NamedTuple):
    kind: int
    weights: Weights  # read by LEARNED alone
    noise: int = 0  # for LEARNED: the temperature of its choices, in units of `noise.TEMPERATURE_ONE`


@inlined
def choose_bid(policy: Policy, view: BidView, intent: int, rng_key: RngKey) -> tuple[Cards, int]:
    """Return the bid cards for a seat that plans the call `intent`, which may be ANY_CALL.

    With them comes what `choose_call` would say if nobody had called, where that is known, or else ANY_CALL.
    """
    if policy.kind == RANDOM:
        return random_lay(view, rng_key), wide(ANY_CALL)
    if policy.kind == LEARNED:
        return learned_bid(policy.weights, view, intent, Noise(policy.noise, rng_key))
    return heuristic_lay(view, intent), wide(ANY_CALL)


@inlined
def choose_lay(policy: Policy, view: BidView, intent: int, rng_key: RngKey) -> Cards:
    return choose_bid(policy, view, intent, rng_key)[0]


@inlined
def choose_call(policy: Policy, view: BidView, laid: Cards, auction: Auction) -> int:
    if policy.kind == RANDOM or not may_call(auction, REVEAL):
        return PASS
    if policy.kind == LEARNED:
        return learned_call(policy.weights, view, laid, auction, policy.noise)
    return heuristic_call(view, laid, auction)


@inlined
def simple_card(policy: Policy, view: PlayView, rng_key: RngKey) -> Card:
    """Return the card of any policy but LEARNED, which plays in groups of deals."""
    if policy.kind == RANDOM:
        return random_card(view, rng_key)
    legal = legal_cards(view.hand, view.table.trick)
    return heuristic_card(view, policy.kind == HEURISTIC) if without_lowest(legal) else lowest(legal)


@inlined
def choose_card(policy: Policy, view: PlayView, rng_key: RngKey) -> Card:
    if policy.kind != LEARNED:
        return simple_card(policy, view, rng_key)
    views, rng_keys, cards = (
        stack_columns(view, GROUP),
        stack_array(rng_key, 1),
        stack_array(view.hand, GROUP),
    )
    views[0], rng_keys[0] = view, rng_key
    learned_cards(policy.weights, views, wide(1), wide(EVERY_SEAT), policy.noise, rng_keys, cards)
    return cards[0]
