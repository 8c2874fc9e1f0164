"""The compiled bots behind one set of functions. Choices that the rules force never reach a policy."""

from typing import Any, NamedTuple, TypeAlias

from analyzer.engine.jit import as_int64, inlined
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.policies.heuristic import heuristic_call, heuristic_card, heuristic_lay
from analyzer.engine.policies.learned_bid import learned_bid, learned_call
from analyzer.engine.policies.lookahead import learned_cards
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.noise import Noise
from analyzer.engine.policies.random import random_card, random_lay
from analyzer.engine.policies.system import Tables, system_call, system_card, system_lay
from analyzer.engine.rng import RngKey
from analyzer.engine.stack import stack_array, stack_columns
from analyzer.game.auction import ANY_CALL, PASS, REVEAL, Auction, may_call
from analyzer.game.cards import Card, Cards, lowest, without_lowest
from analyzer.game.play import BidView, PlayView, legal_cards
from analyzer.game.seats import EVERY_SEAT, is_among

RANDOM, HEURISTIC, PATIENT_HEURISTIC, LEARNED, SYSTEM = range(5)  # the patient one takes its tricks late

# None where every policy is LEARNED. Numba then leaves the others uncompiled, which shortens the first start.
Others: TypeAlias = bool | None


class Policy(NamedTuple):
    kind: int
    weights: Weights  # read by LEARNED alone
    noise: int = 0  # for LEARNED: the temperature of its choices, in units of `noise.TEMPERATURE_ONE`
    tables: Tables | None = None  # for SYSTEM. Where it is None, Numba leaves the interpreter uncompiled.


@inlined
def _ruled_lay(kind: int, tables: Tables | None, view: BidView, intent: int) -> Cards:
    if tables is not None and kind == SYSTEM:
        return system_lay(tables, view)[0]
    return heuristic_lay(view, intent)


@inlined
def _ruled_call(kind: int, tables: Tables | None, view: BidView, laid: Cards, auction: Auction) -> int:
    if tables is not None and kind == SYSTEM:
        return system_call(tables, view, laid, auction)[0]
    return heuristic_call(view, laid, auction)


@inlined
def _ruled_card(kind: int, tables: Tables | None, view: PlayView) -> Card:
    if tables is not None and kind == SYSTEM:
        return system_card(tables, view)[0]
    return heuristic_card(view, kind == HEURISTIC)


@inlined
def choose_bid(
    policy: Policy, view: BidView, intent: int, rng_key: RngKey, others: Others
) -> tuple[Cards, int]:
    """Return the bid cards for a seat that plans the call `intent`, which may be ANY_CALL.

    With them comes what `choose_call` would say if nobody had called, where that is known, or else ANY_CALL.
    """
    if others is not None and policy.kind != LEARNED:
        if policy.kind == RANDOM:
            return random_lay(view, rng_key), as_int64(ANY_CALL)
        return _ruled_lay(policy.kind, policy.tables, view, intent), as_int64(ANY_CALL)
    return learned_bid(policy.weights, view, intent, Noise(policy.noise, rng_key))


@inlined
def choose_lay(policy: Policy, view: BidView, intent: int, rng_key: RngKey) -> Cards:
    return choose_bid(policy, view, intent, rng_key, True)[0]


@inlined
def choose_call(policy: Policy, view: BidView, laid: Cards, auction: Auction, others: Others = True) -> int:
    if policy.kind == RANDOM or not may_call(auction, REVEAL):
        return PASS
    if others is not None and policy.kind != LEARNED:
        return _ruled_call(policy.kind, policy.tables, view, laid, auction)
    return learned_call(policy.weights, view, laid, auction, policy.noise)


@inlined
def simple_card(policy: Policy, view: PlayView, rng_key: RngKey) -> Card:
    """Return the card of any policy but LEARNED, which plays in groups of deals."""
    if policy.kind == RANDOM:
        return random_card(view, rng_key)
    legal = legal_cards(view.hand, view.table.trick)
    return _ruled_card(policy.kind, policy.tables, view) if without_lowest(legal) else lowest(legal)


@inlined
def choose_cards(
    policy: Policy, seats: int, views: Any, size: int, rng_keys: Any, cards: Any, others: Others
) -> None:
    """Write the card for each view of a group in which one of `seats` is to play."""
    if policy.kind == LEARNED:
        learned_cards(policy.weights, views, size, seats, policy.noise, rng_keys, cards)
    elif others is not None:
        for lane in range(size):
            if is_among(views[lane].table.turn, seats):
                cards[lane] = simple_card(policy, views[lane], rng_keys[lane])


@inlined
def choose_card(policy: Policy, view: PlayView, rng_key: RngKey) -> Card:
    views, cards = stack_columns(view, GROUP), stack_array(view.hand, GROUP)
    rng_keys = stack_array(rng_key, 1)
    views[0], rng_keys[0] = view, rng_key
    choose_cards(policy, as_int64(EVERY_SEAT), views, as_int64(1), rng_keys, cards, True)
    return cards[0]
