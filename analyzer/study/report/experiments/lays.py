"""Paired trials of what players say about laying: the same deals, with one lay and with another.

Each side of a trial lays the best three cards that its rule allows, by the estimate of `learned`.
"""

from functools import partial
from typing import TypeAlias

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.common.clustered_means import cluster_sums
from analyzer.conditions.measures import bids_of, card_count, rank_cards, voids
from analyzer.conditions.played_hands import Column
from analyzer.engine.dealing import deal_around
from analyzer.engine.policies.weights import load_weights
from analyzer.game.batch import Batch, scoring_in
from analyzer.game.cards import DIAMONDS, NINE, NO_TRUMP, QUEEN, RANKS, suit_cards
from analyzer.game.play import BidView
from analyzer.game.seats import SEATS
from analyzer.study.duel import duel
from analyzer.study.report.experiments.calls import BASELINE
from analyzer.study.report.experiments.plain_deals import HIGH_TRUMPS
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.report.experiments.shapes import by_hand
from analyzer.study.trials.choice_trials import all_lays, lay_estimates, with_lays
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import DEALS, Sums

# By hand and lay: the lays that a rule allows, and those that its rival allows.
Sides: TypeAlias = tuple[Column, Column]

SHARE, SEAT_SHARE, EARLY_SHARE = 0.01, 0.05, 0.03  # of the report's deals
LAYOUTS = 8  # of the other cards for each hand, since finding its lays costs more than playing them
HANDS_A_CHUNK = 128
CLOSE_POINTS = 2  # between the estimates of two bids that leave a player in doubt
THREE = 3
LOW, MIDDLE, HIGH = range(NINE), range(NINE, QUEEN), range(QUEEN, RANKS)
PATIENT = "heuristic:early=no"  # lacks the rule of taking tricks early


def try_lays(setup: ExperimentSetup) -> Sums:
    size = min(HANDS_A_CHUNK, -(-setup.lineup.chunk_size // LAYOUTS))
    return setup.add_up(partial(_try_rules, setup), setup.share(SHARE), size)


def _try_rules(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    hands = batch["hands"][np.arange(size), seats]
    lays = all_lays(hands)
    estimates = lay_estimates(load_weights(None), batch, seats, lays)
    layouts = _layouts(setup.lineup, batch, seats)
    totals = np.full(lays.shape, np.nan)  # twice the margin over all layouts, once a lay has been played

    def total_of_best(allowed: Column, counted: Column) -> Column:
        best = np.where(allowed, estimates, -np.inf).argmax(axis=1)
        new = np.flatnonzero(counted & np.isnan(totals[np.arange(size), best]))
        seat, laid = (np.repeat(each, LAYOUTS) for each in (seats[new], lays[new, best[new]]))
        played = with_lays(setup.lineup, layouts[new].reshape(-1), seat, laid)
        totals[new, best[new]] = played.twice_margin.reshape(-1, LAYOUTS).sum(axis=1)
        return totals[np.arange(size), best][counted]

    sums, bids = {}, bids_of(lays[np.arange(size), estimates.argmax(axis=1)])
    for name, (rule, rival) in _trials(hands[:, None], batch["trump"][:, None], lays, estimates).items():
        counted: Column = np.logical_and(rule.any(axis=1), rival.any(axis=1))
        gain = total_of_best(rule, counted) - total_of_best(rival, counted)
        sums[name] = by_hand(gain, hands[counted], batch["trump"][counted], bids[counted], unit=2 * LAYOUTS)
    return sums


def _trials(hands: Column, trump: Column, lays: Column, estimates: Column) -> dict[str, Sides]:
    def against_the_rest(allowed: Column) -> Sides:
        return allowed, ~allowed

    def mostly(ranks: range) -> Column:
        return card_count(lays, rank_cards(*ranks)) >= 2

    is_three, has_trump = bids_of(lays) == THREE, trump != NO_TRUMP
    three, other = (
        np.where(each, estimates, -1000).max(axis=1, keepdims=True) for each in (is_three, ~is_three)
    )
    return {
        "make_a_void": against_the_rest(has_trump & (voids(hands ^ lays, trump) > voids(hands, trump))),
        "middle_over_low": (mostly(MIDDLE), mostly(LOW)),
        "middle_over_high": (mostly(MIDDLE), mostly(HIGH)),
        "three_in_doubt": against_the_rest(is_three & (np.abs(three - other) < CLOSE_POINTS)),
        "lay_high_diamonds": against_the_rest(
            (trump == DIAMONDS) & (lays & HIGH_TRUMPS & suit_cards(DIAMONDS) != 0)
        ),
    }


def _layouts(lineup: Lineup, batch: Batch, seats: Column) -> Batch:
    """Deal the other cards afresh around each watched hand, and let the opponents lay once for all trials."""
    layouts, scoring = np.zeros((len(batch), LAYOUTS), batch.dtype), scoring_in(batch)
    for place, (row, seat) in enumerate(zip(batch, seats.tolist(), strict=True)):
        view = BidView(int(row["hands"][seat]), int(row["trump"]), seat, True, scoring)
        layouts[place] = deal_around(int(row["rng_key"]), 0, LAYOUTS, view)
    bid = layouts.reshape(-1).copy()
    lineup.bid(bid)
    layouts["laid"] = bid["laid"].reshape(layouts["laid"].shape)
    return layouts


def try_seats(setup: ExperimentSetup) -> Sums:
    return setup.add_up(partial(_try_seats, setup), setup.share(SEAT_SHARE))


def _try_seats(setup: ExperimentSetup, first: int, size: int) -> Sums:
    """Bid the leader's hand as the dealer's too, and then let the leader try the dealer's lay."""
    batch, _ = setup.deal(first, size)
    leading, dealing = batch.copy(), batch.copy()
    dealing["hands"] = np.roll(batch["hands"], -1, axis=1)
    setup.lineup.run(leading)
    setup.lineup.bid(dealing)
    leader, dealer = played_hands(leading, 0), played_hands(dealing, SEATS - 1)
    changed = leader.bid != dealer.bid
    as_dealer = with_lays(setup.lineup, leading[changed], leader.seat[changed], dealer.laid[changed])
    cost = leader.twice_margin[changed] - as_dealer.twice_margin
    return {
        "changed": cluster_sums(changed),
        "cost": by_hand(cost, as_dealer.dealt, as_dealer.trump, leader.bid[changed], unit=2),
    }


def try_early_tricks(setup: ExperimentSetup) -> Sums:
    """Play a duel of `heuristic` against two that lack its rule of taking tricks early."""
    deals = setup.share(EARLY_SHARE)
    result = duel(BASELINE, PATIENT, deals=deals, seed=setup.seed, jobs=setup.jobs, progress=setup.progress)
    return {"gain": np.array([result.margin, result.margin_se], float), DEALS: np.int64(deals)}
