"""How `learned` plays: a network scores each card that differs from the rest, and the best is played."""

from typing import Any

from analyzer.engine.jit import compiled, inlined
from analyzer.engine.policies.card_scores import GROUP, GROUP_CARDS, score_cards
from analyzer.engine.policies.certain_bids import cards_keeping_certain, may_be_certain
from analyzer.engine.policies.network import LOWEST_SCORE, Weights, knows_certain_bids
from analyzer.engine.policies.noise import Noise, noise_for
from analyzer.engine.policies.play_features import Summary, summary_of
from analyzer.engine.stack import stack_array, stack_columns, whole_vectors
from analyzer.game.cards import JOKER, RANKS, TRICKS, Cards, bid_of, distinct, lowest, without_lowest
from analyzer.game.play import PlayView, legal_cards
from analyzer.game.seats import is_among

CARD_NUMBERS = JOKER  # a power of two above every card, so it divides `LOWEST_SCORE`


@inlined
def card_choices(view: PlayView, summary: Summary) -> Cards:
    """Return the lowest of each run of legal cards that would play the same."""
    trick = view.table.trick
    return distinct(legal_cards(view.hand, trick), summary.out | (int(trick.size > 0) << trick.best))


@inlined
def securing_cards(weights: Weights, view: PlayView, summary: Summary) -> Cards:
    """Return the cards that keep the seat's bid certain, if it is certain and the seat must make it.

    Defeating a premium is worth more than a bid, so a defender must make only a bid of nine or zero.
    """
    is_defender = summary.holder != 0  # Seats are counted from the one to play.
    must_make = (not is_defender) | (bid_of(view.laid) == 0) | (bid_of(view.laid) == TRICKS)
    return cards_keeping_certain(view, summary) if must_make & knows_certain_bids(weights) else 0


@inlined
def allowed_cards(weights: Weights, view: PlayView) -> Cards:
    """Return the `card_choices` that are `securing_cards`, or all of them if none is."""
    summary = summary_of(view)
    choices = card_choices(view, summary)
    return choices & securing_cards(weights, view, summary) or choices


@compiled
def network_cards(
    weights: Weights, views: Any, size: int, seats: int, temperature: int, rng_keys: Any, cards: Any
) -> None:
    """Write the best of the `allowed_cards`, for each view of a group in which one of `seats` is to play.

    The `cards` of the other views stay as they are.
    """
    choices = stack_array(size, GROUP)
    suspects = stack_array(size, GROUP)  # the lanes whose bid may be certain
    for lane in range(whole_vectors(size)):
        view = views[lane]
        summary = summary_of(view)
        choices[lane] = card_choices(view, summary) & -int(is_among(view.table.turn, seats))
        suspects[lane] = int(may_be_certain(view, summary) & (without_lowest(choices[lane]) != 0))
    number = 0
    for lane in range(size):  # The marks become a list of lanes, without a branch.
        suspects[number], number = lane, number + suspects[lane]
    for index in range(number):
        choices[suspects[index]] = allowed_cards(weights, views[suspects[index]])

    best = stack_array(size, GROUP)  # a score, with its card in the low digits
    for lane in range(whole_vectors(size)):
        allowed = choices[lane]
        best[lane] = LOWEST_SCORE + (lowest(allowed) if allowed else cards[lane])
        choices[lane] = allowed if without_lowest(allowed) else 0
    scored = stack_columns((size, size, size), GROUP_CARDS)
    for index in range(score_cards(weights, views, choices, size, scored)):
        lane, card, score = scored[index]
        if temperature:
            score += noise_for(Noise(temperature, rng_keys[lane]), views[lane].hand + (card << RANKS))
        best[lane] = max(best[lane], score * CARD_NUMBERS + card)
    for lane in range(whole_vectors(size)):
        cards[lane] = best[lane] % CARD_NUMBERS
