"""How likely a player was to make each choice that was seen, if it held the cards of a particle.

The model is a softmax over `learned`'s scores, mixed with a share of choices made uniformly at random.
Choices that differ only in which of touching cards goes share one softmax term equally, which is the
principle of restricted choice. Only the four exact floating-point operations are used, so every machine
agrees.
"""

from math import comb
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.groups import BLANK_DEALT, BLANK_VIEW, Group, fill_group, play_cards
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.card_scores import GROUP, GROUP_CARDS, score_cards
from analyzer.engine.policies.learned_bid import intent_in, turn_margins
from analyzer.engine.policies.learned_play import card_choices
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.policies.screening import LAYS, LAYS_ROOM, screen_lays
from analyzer.engine.rng import RngKey, draw, fraction
from analyzer.engine.stack import stack_array, stack_columns, whole_vectors
from analyzer.game.auction import CALLS, after_call, may_call, new_auction
from analyzer.game.batch import Batch
from analyzer.game.cards import (
    DEALT,
    LAID,
    Card,
    Cards,
    bid_of,
    count,
    filled_up,
    highest,
    without_lowest,
)
from analyzer.game.play import BidView, legal_cards
from analyzer.game.seats import SEATS

States: TypeAlias = NDArray[Any]  # of STATE, one for each particle

STATE = np.dtype(
    [
        ("prior_weight", np.float64),  # the prior over the proposal's density
        ("likelihood", np.float64),  # of the choices weighed so far, over the chance of surviving roulette
        ("may_lay", np.int64, (SEATS,)),  # the cards that can be among the seat's bid cards
        ("must_lay", np.int64, (SEATS,)),
        ("explained", np.uint8, (SEATS,)),  # the seat's own bot makes its choices, so the model is not asked
    ],
    align=True,
)
LAY_STREAM = -SEATS  # counters below zero, so that no policy draws the same number from a deal's key
SHARES = LAID + 1  # a lay takes from no cards to three from a run

EXP_STEPS, EXP_RANGE = 32, 60  # steps to one unit of log-odds, and units to each side of evens
# Single precision hides the last digits of `exp`, which differ between machines.
_EXP = np.exp(np.arange(-EXP_RANGE * EXP_STEPS, EXP_RANGE * EXP_STEPS) / EXP_STEPS).astype(np.float32)
_CHOOSE = np.array([[comb(size, taken) for taken in range(LAID + 1)] for size in range(DEALT + 1)])


class Softmax(NamedTuple):
    sharpness: float  # log-odds to one unit of a network's output
    random_share: float  # of the choices, which are taken to be made uniformly at random


class ChoiceModel(NamedTuple):
    lays: Softmax
    calls: Softmax
    cards: Softmax


SKILLED_PLAYER = ChoiceModel(lays=Softmax(1.3, 0.02), calls=Softmax(0.3, 0.02), cards=Softmax(0.5, 0.06))
SHARPEST = 2.0  # a sharper softmax would run off the table of odds
RANDOM_PLAYER = ChoiceModel(*[Softmax(0.0, 1.0)] * 3)


def noisy_player(temperature: float) -> ChoiceModel:
    """The model of `learned` with noise, which draws its cards from a softmax at this temperature."""
    lays, calls, cards = SKILLED_PLAYER
    sharpness = min(1 / temperature, SHARPEST)
    softer_lays = lays._replace(sharpness=min(sharpness, lays.sharpness))
    return ChoiceModel(softer_lays, calls, Softmax(sharpness, cards.random_share / 3))


@inlined
def odds_step(score: int, sharpness: float) -> int:
    """Return the place of exp(sharpness × score) in the table. In 32 bits, a loop over this vectorises."""
    step = np.int32(score) * (sharpness * (EXP_STEPS / OUTPUT_ONE)) + EXP_RANGE * EXP_STEPS + 0.5
    return as_int64(np.int32(min(max(step, 0.0), len(_EXP) - 1.0)))


@inlined
def odds(score: int, sharpness: float) -> float:
    return np.float64(_EXP[np.uint64(odds_step(score, sharpness))])


@inlined
def fitting_lays(may_lay: Cards, must_lay: Cards) -> int:
    """How many lays agree with what has been seen."""
    return _CHOOSE[count(may_lay & ~must_lay), LAID - count(must_lay)]


@inlined
def lowest_run(cards: Cards) -> Cards:
    """The lowest card, and those that touch it one after another."""
    return cards & ~(cards + (cards & -cards))


@inlined
def lowest_equivalent(hand: Cards, cards: Cards) -> Cards:
    """As many cards from each run of touching cards in the hand, but the lowest of the run."""
    equivalent = 0
    while hand:
        run = lowest_run(hand)
        equivalent |= ((run & -run) << count(cards & run)) - (run & -run)
        hand &= ~run
    return equivalent


@inlined
def split_runs(hand: Cards, may_lay: Cards) -> Cards:
    """The runs of touching cards of which some may be among the bid cards and some cannot."""
    split = 0
    while hand:
        run = lowest_run(hand)
        split |= run if (run & may_lay != 0) & (run & ~may_lay != 0) else 0
        hand &= ~run
    return split


@inlined
def keep_fitting_shares(split: Cards, may_lay: Cards, lays: Any, lay_odds: Any, size: int) -> None:
    """A lay stands for all that take as many cards from each run. Keep the odds of those within `may_lay`."""
    shares = stack_array(lay_odds[0], SHARES)
    while split:
        run = lowest_run(split)
        for taken in range(SHARES):
            shares[taken] = _CHOOSE[count(run & may_lay), taken] / max(_CHOOSE[count(run), taken], 1)
        for index in range(size):
            lay_odds[index] *= shares[count(run & lays[index])]
        split &= ~run


@inlined
def fitting_equivalent(hand: Cards, may_lay: Cards, laid: Cards) -> Cards:
    """The lowest lay within `may_lay` that takes as many cards as this one from each run."""
    equivalent = 0
    while hand & laid:
        run = lowest_run(hand)
        equivalent |= filled_up(as_int64(0), run & may_lay, count(run & laid))
        hand &= ~run
    return equivalent


@inlined
def sample_lay(
    weights: Weights, model: Softmax, view: BidView, intent: int, may_lay: Cards, must_lay: Cards, key: RngKey
) -> tuple[Cards, float]:
    """Draw one of the lays that fit by its chance, and return it with the chance of them all together.

    The lay is 0 if the draw falls on the share of lays that are made at random.
    """
    at_random = model.random_share * fitting_lays(may_lay, must_lay) / LAYS
    lays, scores = stack_array(view.hand, LAYS_ROOM), stack_array(view.hand, LAYS_ROOM)
    allowed, needed = lowest_equivalent(view.hand, may_lay), lowest_equivalent(view.hand, must_lay)
    lay_odds, total, size = stack_array(at_random, LAYS), 0.0, 0
    screened = screen_lays(weights, view, intent, lays, scores)
    for index in range(whole_vectors(screened)):
        scores[index] = odds_step(scores[index], model.sharpness)
    for index in range(screened):
        laid = lays[index]
        lays[size], lay_odds[size] = laid, _EXP[np.uint64(scores[index])]
        total += lay_odds[size]
        size += int((laid & ~allowed) | (needed & ~laid) == 0)
    keep_fitting_shares(split_runs(view.hand, may_lay), may_lay, lays, lay_odds, size)
    fitting = 0.0
    for index in range(size):
        fitting += lay_odds[index]
        lay_odds[index] = fitting
    scale = (1 - model.random_share) / total
    chance = scale * fitting + at_random
    drawn = fraction(key) * chance
    for index in range(size):
        if drawn < scale * lay_odds[index]:
            return fitting_equivalent(view.hand, may_lay, lays[index]), chance
    return 0, chance


@kernel
def weigh_lays(deals: Batch, states: States, weights: Weights, model: Softmax, seat: int) -> None:
    """Draw the seat's bid cards in each particle, and weigh it by the chance of a lay that fits."""
    for index in range(len(deals)):
        row, state = deals[index], states[index]
        if not state.explained[seat]:
            view, key = bid_view_of(row, seat), draw(row.rng_key, LAY_STREAM + seat)
            intent = intent_in(view, as_int64(row.intent[seat]))
            laid, chance = sample_lay(
                weights, model, view, intent, state.may_lay[seat], state.must_lay[seat], key
            )
            row.laid[seat] = laid or row.laid[seat]  # the proposal's lay is uniform among those that fit
            state.likelihood *= chance
        row.bids[seat] = bid_of(row.laid[seat])


@kernel
def weigh_call(deals: Batch, states: States, weights: Weights, model: Softmax, seat: int, place: int) -> None:
    """Weigh each particle by the chance of the seat's call at this place in the auction."""
    for index in range(len(deals)):
        row, state = deals[index], states[index]
        if state.explained[seat]:
            continue
        auction = new_auction()
        for earlier in range(place):
            auction = after_call(auction, as_int64(row.calls[earlier]))
        margins = turn_margins(weights, bid_view_of(row, seat), row.laid[seat], auction)
        total, legal = 0.0, 0
        for call in range(CALLS):
            if may_call(auction, call):
                total += odds(margins[call] - margins[row.calls[place]], model.sharpness)
                legal += 1
        state.likelihood *= (1 - model.random_share) / total + model.random_share / legal


@inlined
def equivalents(legal: Cards, choices: Cards, own: Card) -> int:
    """Count the legal cards that one of the choices stands for."""
    later = choices & -(2 << own)
    return count(legal & -(1 << own) & ((later & -later) - 1))


@inlined
def write_card_chances(
    weights: Weights, model: Softmax, views: Any, size: int, wanted: Any, cards: Any, chances: Any
) -> None:
    """Write the chance of the card in each view of a group, for the lanes that are `wanted`."""
    choices, unforced = stack_array(size, GROUP), stack_array(size, GROUP)
    for lane in range(whole_vectors(size)):
        choices[lane] = card_choices(views[lane], summary_of(views[lane])) & -wanted[lane]
        unforced[lane] = choices[lane] if without_lowest(choices[lane]) else 0
    totals, scored = stack_array(model.sharpness, GROUP), stack_columns((size, size, size), GROUP_CARDS)
    for lane in range(size):
        totals[lane] = 0.0
    for index in range(score_cards(weights, views, unforced, size, scored)):
        lane, card, score = scored[index]
        card_odds = odds(score, model.sharpness)
        totals[lane] += card_odds
        chances[lane] = card_odds if card <= cards[lane] else chances[lane]  # Lower cards come first.
    for lane in range(size):
        legal = legal_cards(views[lane].hand, views[lane].table.trick)
        if unforced[lane]:
            own = highest(choices[lane] & ((2 << cards[lane]) - 1))
            by_softmax = (1 - model.random_share) * chances[lane]
            by_softmax /= totals[lane] * equivalents(legal, choices[lane], own)
            chances[lane] = by_softmax + model.random_share / count(legal)
        else:
            chances[lane] = 1 / count(legal)


@kernel
def weigh_cards(deals: Batch, states: States, weights: Weights, model: Softmax, seat: int, stop: int) -> None:
    """Weigh each particle by the chance of the seat's cards among the first `stop` played."""
    group = Group(
        stack_array(stop, GROUP), stack_columns(BLANK_DEALT, GROUP), stack_columns(BLANK_VIEW, GROUP)
    )
    cards, wanted = stack_array(stop, GROUP), stack_array(stop, GROUP)
    chances = stack_array(model.sharpness, GROUP)
    size, after = fill_group(group, deals, as_int64(deals[0].premium), as_int64(0)) if len(deals) else (0, 0)
    while size:
        for place in range(stop):
            any_wanted = 0
            for lane in range(size):
                index = group.indexes[lane]
                cards[lane] = deals[index].play[place]
                wanted[lane] = (group.views[lane].table.turn == seat) & (states[index].explained[seat] == 0)
                any_wanted |= wanted[lane]
            if any_wanted:
                write_card_chances(weights, model, group.views, size, wanted, cards, chances)
                for lane in range(size):
                    states[group.indexes[lane]].likelihood *= chances[lane] if wanted[lane] else 1.0
            play_cards(group, size, cards)
        size, after = fill_group(group, deals, as_int64(deals[0].premium), after)
