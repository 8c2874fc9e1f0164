"""Advice on laying, put to the test: the same hand in the same deal, with one lay and with another."""

from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.duel import duel
from analyzer.analysis.hands.measures import card_count, trump_cards
from analyzer.analysis.hands.played import PlayedHands, played_hands
from analyzer.bots.lineup import Lineup
from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.engine.dealing import deal_around
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.features.report.experiments.calls import BASELINE
from analyzer.features.report.experiments.evidence import DEALS, Sums
from analyzer.features.report.experiments.plain_deals import HIGH_TRUMPS
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.auction import ANY_CALL
from analyzer.game.batch import Batch
from analyzer.game.cards import DEALT, DIAMONDS, JOKER, LAID, SUITS, suit_cards
from analyzer.game.seats import SEATS

Column = NDArray[np.int64]

SHARE, SEAT_SHARE, EARLY_SHARE = 0.005, 0.05, 0.03  # of the report's deals
LAYOUTS = 8  # of the other cards for each hand: finding its lays costs more than playing them
HANDS_A_CHUNK = 128
CLOSE_POINTS = 2  # between the estimates of two bids that leave a player in doubt
THREE = 3
PLACES = np.array(list(combinations(range(DEALT), LAID)))  # by lay: its cards' places in the hand
PATIENT = "heuristic:early=no"


def all_lays(hands: Column) -> Column:
    """By hand and lay."""
    cards = 1 << np.nonzero(hands[:, None] >> np.arange(JOKER) & 1)[1].reshape(-1, DEALT)
    first, second, third = (cards[:, places] for places in PLACES.T)
    return first | second | third


def bids_of(lays: Column) -> Column:
    return np.sum([suit * card_count(lays, suit_cards(suit)) for suit in range(SUITS)], axis=0)


def with_lays(
    lineup: Lineup, batch: Batch, seats: Column, laid: Column, calls: Column | int = ANY_CALL
) -> PlayedHands:
    """How the seats fare when they lay these cards and mean these calls."""
    trial, places = batch.copy(), (np.arange(len(batch)), seats)
    trial["laid"][places], trial["intent"][places] = laid, calls
    lineup.run(trial)
    return played_hands(trial, seats)


def try_lays(setup: ExperimentSetup) -> Sums:
    size = min(HANDS_A_CHUNK, -(-setup.lineup.chunk_size // LAYOUTS))
    return setup.add_up(partial(_try_rules, setup), setup.share(SHARE), size)


def _try_rules(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    lays = all_lays(batch["hands"][np.arange(size), seats])
    worth, bids = _estimates(batch, seats, lays), bids_of(lays)

    def best(allowed: NDArray[np.bool_]) -> tuple[Column, NDArray[np.float64]]:
        worths = np.where(allowed, worth, -np.inf)
        return lays[np.arange(size), worths.argmax(axis=1)], worths.max(axis=1)

    (three, three_worth), (other, other_worth) = best(bids == THREE), best(bids != THREE)
    can_bid_three = np.any(bids == THREE, axis=1)
    in_doubt = np.abs(three_worth - other_worth) < CLOSE_POINTS
    has_high = lays & HIGH_TRUMPS & trump_cards(DIAMONDS) != 0
    high_diamonds = (batch["trump"] == DIAMONDS) & np.any(has_high, axis=1)
    gain = partial(_gain_of_lays, setup.lineup, batch, seats)
    return {
        "three_in_doubt": gain(three, other, in_doubt),
        "always_three": gain(three, np.where(three_worth >= other_worth, three, other), can_bid_three),
        "lay_high_diamonds": gain(best(has_high)[0], best(~has_high)[0], high_diamonds),
    }


def _estimates(batch: Batch, seats: Column, lays: Column) -> NDArray[np.float64]:
    """By hand and lay: the margin that `learned` expects with the best call."""
    rows = np.repeat(batch, lays.shape[1])
    places = np.arange(len(rows)), np.repeat(seats, lays.shape[1])
    rows["hands"], rows["laid"] = rows["hands"][places][:, None], lays.reshape(-1, 1)
    return rate_bids(rows, load_weights(None))["margin"][places].max(axis=-1).reshape(lays.shape)


def _gain_of_lays(
    lineup: Lineup, batch: Batch, seats: Column, tried: Column, usual: Column, counted: NDArray[np.bool_]
) -> ClusterSums:
    """The margin with the lay tried less that with the usual one, over the hands counted."""
    gains, differ = np.zeros(len(batch), np.int64), counted & (tried != usual)
    layouts = [
        deal_around(
            int(row["rng_key"]),
            0,
            LAYOUTS,
            hand=int(row["hands"][seat]),
            seat=seat,
            trump=int(row["trump"]),
            premiums=True,
        )
        for row, seat in zip(batch[differ], seats[differ].tolist(), strict=True)
    ]
    if layouts:
        deals = np.concatenate(layouts, dtype=batch.dtype)
        seat, first, second = (np.repeat(each[differ], LAYOUTS) for each in (seats, tried, usual))
        ours, theirs = (with_lays(lineup, deals, seat, laid).twice_margin for laid in (first, second))
        gains[differ] = (ours - theirs).reshape(-1, LAYOUTS).sum(axis=1)
    return cluster_sums(gains[counted], unit=2 * LAYOUTS)


def try_seats(setup: ExperimentSetup) -> Sums:
    return setup.add_up(partial(_try_seats, setup), setup.share(SEAT_SHARE))


def _try_seats(setup: ExperimentSetup, first: int, size: int) -> Sums:
    """The leader's hand is also bid as the dealer's, and the leader then tries the dealer's lay."""
    batch, _ = setup.deal(first, size)
    leading, dealing = batch.copy(), batch.copy()
    dealing["hands"] = np.roll(batch["hands"], -1, axis=1)
    setup.lineup.run(leading)
    setup.lineup.bid(dealing)
    leader, dealer = played_hands(leading, 0), played_hands(dealing, SEATS - 1)
    changed = leader.bid != dealer.bid
    unheeding = with_lays(setup.lineup, leading[changed], leader.seat[changed], dealer.laid[changed])
    return {
        "changed": cluster_sums(changed),
        "higher": cluster_sums(leader.bid - dealer.bid),
        "cost": cluster_sums(leader.twice_margin[changed] - unheeding.twice_margin, unit=2),
    }


def try_early_tricks(setup: ExperimentSetup) -> Sums:
    """A duel of `heuristic` against two that lack its rule of taking tricks early."""
    deals = setup.share(EARLY_SHARE)
    result = duel(BASELINE, PATIENT, deals=deals, seed=setup.seed, jobs=setup.jobs, progress=setup.progress)
    return {"gain": np.array([result.margin, result.margin_se], float), DEALS: np.int64(deals)}
