"""What `learned` learns from: its own deals, rare hands, and trials of choices that it would not make."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.training.examples import (
    BID_EXAMPLE,
    SCREENING_EXAMPLE,
    Examples,
    bid_examples,
    card_examples,
    screening_examples,
)
from analyzer.bots.training.rare_hands import rare_deals
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, learned_table, play_batch
from analyzer.engine.policies.dispatch import HEURISTIC, RANDOM, Policy
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.noise import TEMPERATURE_ONE
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import EVERY_SEAT, SEATS

WITHOUT_PREMIUMS = 0.15
# These are all shares of the deals dealt.
CARD_DEALS = {PASS: 0.12, DECLARE: 0.08, REVEAL: 0.002}  # give card examples, by their premium
TRIALS = {PASS: 0.1, DECLARE: 0.16, REVEAL: 0.025}  # are tried again with one seat planning this call
CARD_TRIALS = {PASS: 0.002, DECLARE: 0.004, REVEAL: 0.0005}  # are trials that give card examples
RARE_HANDS = {ANY_CALL: 0.012, PASS: 0.025, DECLARE: 0.012, REVEAL: 0.004}  # by the call planned
ODD_DEALS, SCREENED_DEALS = 0.006, 0.08
ODD_DECLARES = 0.02  # of the declares that train the defence, so many have each kind of odd player
RARE_CARD_SHARE = 0.1  # of the rare hands, how many give card examples
# The temperatures at which lays are chosen, each for an equal part of the deals or of the trials.
DEAL_TEMPERATURES, TRIAL_TEMPERATURES = (0, 0.5), (0, 0.5, 1, 1, 2, 2, 3, 8)
ODD_CARD_TEMPERATURE = 4


class Experience(NamedTuple):
    cards: Examples
    bids: Examples
    screenings: Examples
    deals: Batch  # as `learned` played them


def self_play(weights: Weights, seed: int, first: int, size: int, rules: Rules = CLASSIC_RULES) -> Experience:
    """Play deals `first` onwards of the seed, and return the training examples that they give."""
    rng = np.random.default_rng((seed, first))
    deals = deal_batch(seed, first, size, rules=rules)
    deals["premiums"] &= rng.random(size) >= WITHOUT_PREMIUMS
    _bid_and_play(deals, weights, DEAL_TEMPERATURES)
    bids = [bid_examples(deals, np.full(size, seat)) for seat in range(SEATS)]
    screened = deals[: int(SCREENED_DEALS * size)]
    screenings = [screening_examples(screened, rng.integers(SEATS, size=len(screened)), weights)]
    for_cards = [deals[deals["premium"] == call][: int(share * size)] for call, share in CARD_DEALS.items()]
    learners = [np.full(len(part), EVERY_SEAT) for part in for_cards]

    chances = rate_bids(deals[: size // 2], weights)["chance"]
    for call, share in TRIALS.items():
        trials, seats = _trials(rng, deals, chances[:, :, call], call, int(share * size))
        _bid_and_play(trials, weights, TRIAL_TEMPERATURES)
        bids.append(bid_examples(trials, seats))
        for_cards.append(trials[: int(CARD_TRIALS[call] * size)])
        learners.append(np.full(len(for_cards[-1]), EVERY_SEAT))

    for intent, share in RARE_HANDS.items():
        rare, seats = rare_deals(rng, int(share * size), rules)
        rare["intent"][np.arange(len(rare)), seats] = intent
        if intent == PASS:
            rare["premiums"] &= rng.random(len(rare)) >= 2 * WITHOUT_PREMIUMS
        _bid_and_play(rare, weights, TRIAL_TEMPERATURES, seats)
        bids.append(bid_examples(rare, seats))
        screenings.append(screening_examples(rare[::4], seats[::4].copy(), weights))
        revealed = (rare["premium"] == REVEAL) & (rare["holder"] == seats)
        for_cards.append(rare[: int(RARE_CARD_SHARE * len(rare))])
        learners.append(np.where(revealed, EVERY_SEAT, 1 << seats)[: len(for_cards[-1])])

    played = np.concatenate(for_cards, dtype=deals.dtype)
    cards = [card_examples(played, np.concatenate(learners), weights, on_policy=True)]
    for player in _odd_players(weights):
        odd = deal_batch(int(rng.integers(2**62)), 0, int(ODD_DEALS * size / 3), rules=rules)
        bid_batch(odd, learned_table(weights))
        _play_beside(rng, odd, weights, player)
        cards.append(card_examples(odd, np.full(len(odd), EVERY_SEAT), weights, on_policy=False))
    return Experience(np.concatenate(cards), np.concatenate(bids), np.concatenate(screenings), deals)


def defence_play(
    weights: Weights, seed: int, first: int, size: int, rules: Rules = CLASSIC_RULES
) -> Experience:
    """Play the declares among deals `first` onwards of the seed. Only the defenders' cards give examples."""
    rng, table = np.random.default_rng((seed, first)), learned_table(weights)
    deals = deal_batch(seed, first, size, rules=rules)
    bid_batch(deals, table)
    deals = deals[deals["premium"] == DECLARE]
    defenders = EVERY_SEAT ^ (1 << deals["holder"].astype(np.int64))
    play_batch(deals, table, 0)
    cards = [card_examples(deals, defenders, weights, on_policy=True)]
    for player in _odd_players(weights):
        chosen = rng.random(len(deals)) < ODD_DECLARES
        _play_beside(rng, odd := deals[chosen], weights, player)
        cards.append(card_examples(odd, defenders[chosen], weights, on_policy=False))
    return Experience(np.concatenate(cards), np.zeros(0, BID_EXAMPLE), np.zeros(0, SCREENING_EXAMPLE), deals)


def _bid_and_play(
    deals: Batch, weights: Weights, temperatures: tuple[float, ...], seats: NDArray[np.int64] | None = None
) -> None:
    """Explore with the lays that are not yet made, or only with those of `seats`. Call and play as usual."""
    table = learned_table(weights)
    if seats is not None:
        bid_batch(deals, table)
        deals["laid"][np.arange(len(deals)), seats] = 0
    for part, temperature in zip(np.array_split(deals, len(temperatures)), temperatures, strict=True):
        bid_batch(part, learned_table(weights, round(temperature * TEMPERATURE_ONE)))
        if temperature:
            bid_batch(part, table)
    play_batch(deals, table, 0)


def _trials(
    rng: np.random.Generator, deals: Batch, chances: NDArray[np.float64], call: int, size: int
) -> tuple[Batch, NDArray[np.int64]]:
    """Copy deals so that one seat lays again and plans the call: mostly a seat that might really want to."""
    appeal = (
        0.1 + chances**4 if call == PASS else (0.02 + chances**4) * deals["premiums"][: len(chances), None]
    )
    picked, seats = np.divmod(rng.choice(appeal.size, size, p=appeal.ravel() / appeal.sum()), SEATS)
    trials, hands = deals[picked], (np.arange(size), seats)
    trials["intent"][hands], trials["laid"][hands] = call, 0
    trials["rng_key"] = rng.integers(2**63, size=size)
    return trials, seats


def _odd_players(weights: Weights) -> list[Policy]:
    careless = learned_table(weights, ODD_CARD_TEMPERATURE * TEMPERATURE_ONE)[0]
    return [careless, Policy(HEURISTIC, weights), Policy(RANDOM, weights)]


def _play_beside(rng: np.random.Generator, deals: Batch, weights: Weights, player: Policy) -> None:
    """Play deals with the player in one seat, to reach positions that `learned` alone would not."""
    seat, table = int(rng.integers(SEATS)), learned_table(weights)
    first, second, third = (player if other == seat else table[other] for other in range(SEATS))
    play_batch(deals, (first, second, third), 0)
