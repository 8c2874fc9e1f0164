"""Deals as the bots play them when left alone: the same deals as `simulate` plays with this seed."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from analyzer.conditions import measures
from analyzer.conditions.played_hands import PlayedHands
from analyzer.game.batch import Batch
from analyzer.game.cards import ACE, BIDS, DEALT, KING, NO_TRUMP, QUEEN, RANKS, SUIT_BITS, SUITS, TRUMPS
from analyzer.game.seats import SEATS
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.simulation.tallies import tally
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import Sums, binned

TOTALS = SEATS * (BIDS - 1) + 1  # of a table's three bids
HIGH_TRUMPS = measures.rank_cards(ACE, KING, QUEEN)


def play_plain_deals(setup: ExperimentSetup) -> Sums:
    return setup.add_up(partial(_play, setup), setup.deals)


def _play(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    setup.lineup.run(batch)
    hands = played_hands(batch, seats)
    card = nth_card(hands.dealt, np.arange(first, first + size) // SEATS % DEALT)
    return {
        "tallies": tally(batch),
        "totals": np.bincount(batch["bids"].sum(axis=1), minlength=TOTALS),
        **hand_sums(hands),
        **card_sums(batch, hands, card),
    }


def hand_sums(hands: PlayedHands) -> Sums:
    """Sum up one hand a deal. Margins are by what the twelve cards dealt hold, in deals with a trump."""
    dealt, trump = hands.dealt, hands.trump
    margin = partial(binned, hands.twice_margin, where=trump != NO_TRUMP, unit=2)
    return {
        "bid": binned(hands.bid, (trump, TRUMPS)),
        "trump_length": margin((measures.trump_length(dealt, trump), RANKS + 1)),
        "top_trumps": margin((measures.top_trumps(dealt, trump), RANKS + 1)),
        "side_aces": margin((measures.side_aces(dealt, trump), SUITS)),
        "voids": margin((measures.voids(dealt, trump), SUITS)),
        "void_by_trumps": margin(
            (measures.trump_length(dealt, trump), RANKS + 1), (measures.voids(dealt, trump) > 0, 2)
        ),
    }


def card_sums(batch: Batch, hands: PlayedHands, card: NDArray[np.int64]) -> Sums:
    """Sum up one card a deal, by trump, suit and rank."""
    axes = (hands.trump, TRUMPS), (card // SUIT_BITS, SUITS), (card % SUIT_BITS, RANKS)
    led, won = led_and_won(batch, card)
    is_joker = (card == batch["turn_up"]) & (hands.trump != NO_TRUMP)
    return {
        "laid": binned(hands.laid >> card & 1, *axes),
        "card_margin": binned(hands.twice_margin, *axes, unit=2),
        "lead_wins": binned(won, *axes, where=led),
        "joker_margin": binned(hands.twice_margin, (0, 1), where=is_joker, unit=2),
    }


def nth_card(hands: NDArray[np.int64], places: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the card at each place, counted from the hand's lowest."""
    for passed in range(DEALT - 1):
        hands = np.where(places > passed, hands & (hands - 1), hands)
    return np.bitwise_count((hands & -hands) - 1).astype(np.int64)


def led_and_won(batch: Batch, card: NDArray[np.int64]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Return whether each deal's card was led to a trick, and if so whether it won it."""
    play = batch["play"]
    leads = play[:, ::SEATS] == card[:, None]
    places = SEATS * leads.argmax(axis=1)[:, None] + np.arange(1, SEATS)
    answers = np.take_along_axis(play, places, axis=1)
    suits = answers // SUIT_BITS
    follows = suits == card[:, None] // SUIT_BITS
    beats = np.where(follows, answers > card[:, None], suits == batch["trump"][:, None])
    return np.any(leads, axis=1), ~np.any(beats, axis=1)
