"""Paired trials of lays and cards: the same deals, with one seat's choice made for it.

An array "by choice" has a row for each deal and a column for each lay or card.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.conditions.moments import legal
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.engine.choice_ratings import rate_lays, rate_plays
from analyzer.engine.policies.network import Weights
from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import Batch
from analyzer.game.cards import DEALT, JOKER, LAID, TRICKS
from analyzer.game.seats import SEATS
from analyzer.study.trials.hands import played_hands

LEADER = 0  # the seat that leads to the first trick
_PLACES = np.array(list(combinations(range(DEALT), LAID)))  # by lay: the places of its cards in the hand


def all_lays(hands: Column) -> Column:
    """Return the 220 ways to lay each dealt hand, by choice, as sets of cards."""
    cards = 1 << _cards_of(hands, DEALT)
    first, second, third = (cards[:, places] for places in _PLACES.T)
    return np.ascontiguousarray(first | second | third)


def all_leads(batch: Batch) -> Column:
    """Return the nine cards that seat 1 may lead in each deal, by choice. The deals have been bid."""
    return _cards_of(batch["hands"][:, LEADER] & ~batch["laid"][:, LEADER], TRICKS)


def lay_estimates(weights: Weights, batch: Batch, seats: Column, lays: Column) -> NDArray[np.float64]:
    """Return the margin that `learned` expects of each lay, with its best call."""
    margins = np.zeros(lays.shape)
    rate_lays(batch, _plain(seats), _plain(lays), ANY_CALL, weights, margins)
    return margins


def all_cards(hands: PlayedHands) -> Column:
    """Return the cards that each hand may play at its turn, by choice. The last one fills up its row."""
    kept, allowed = _cards_of(hands.kept, TRICKS), legal(hands)[:, None]
    is_legal = allowed >> kept & 1 != 0
    return np.where(is_legal, kept, np.where(is_legal, kept, 0).max(axis=1, keepdims=True))


def card_estimates(weights: Weights, batch: Batch, hands: PlayedHands, cards: Column) -> NDArray[np.float64]:
    """Return how much `learned` likes each card. These scores rank the cards, and are not margins."""
    scores, played = np.zeros(cards.shape), _played_before(hands)
    for seat, count in set(zip(hands.seat.tolist(), played.tolist(), strict=True)):
        rows = (hands.seat == seat) & (played == count)
        scores[rows] = rate_plays(batch[rows], seat, count, _plain(cards[rows]), weights)
    return scores


def best_of(choices: Column, estimates: NDArray[np.float64], allowed: NDArray[np.bool_]) -> Column:
    """Return each deal's best allowed choice. It means nothing for a deal in which none is allowed."""
    return choices[np.arange(len(choices)), np.where(allowed, estimates, -np.inf).argmax(axis=1)]


def with_lays(lineup: Lineup, batch: Batch, seats: Column, laid: Column) -> PlayedHands:
    """Play a copy of the deals in which the seats lay these cards and then call as they like."""
    trial, places = batch.copy(), (np.arange(len(batch)), seats)
    trial["laid"][places], trial["intent"][places] = laid, ANY_CALL
    lineup.run(trial)
    return played_hands(trial, seats)


def with_cards(lineup: Lineup, batch: Batch, hands: PlayedHands, cards: Column) -> PlayedHands:
    """Play a copy of the deals again from the hands' turn, at which they play these cards."""
    trial, played = batch.copy(), _played_before(hands)
    trial["play"][np.arange(len(batch)), played] = cards
    for count in set(played.tolist()):
        deals = trial[played == count]
        lineup.play(deals, preset=count + 1)
        trial[played == count] = deals
    return played_hands(trial, hands.seat)._replace(turn=hands.turn).playing(1 << cards)


def _played_before(hands: PlayedHands) -> Column:
    return SEATS * (hands.now.trick - 1) + hands.now.place


def _cards_of(sets: Column, size: int) -> Column:
    return np.nonzero(sets[:, None] >> np.arange(JOKER) & 1)[1].reshape(-1, size)


def _plain(array: Column) -> NDArray[np.int64]:
    """Give a kernel the one kind of array that it was compiled for."""
    return np.array(array, np.int64, order="C")
