"""What `learned` learns from: its own deals, and trials of bids and calls that it would not choose."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.dealing import deal_batch
from analyzer.engine.jit import kernel, wide
from analyzer.engine.playout import bid_batch, bid_view_of, play_batch
from analyzer.engine.policies.learned_bid import glance
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.ratings import is_distinct_lay, rate_bids
from analyzer.engine.rng import draw, fraction
from analyzer.engine.rollouts import learned_table
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import LAID, bid_of, filled_up, next_choice
from analyzer.game.seats import SEATS
from analyzer.training.examples import Lessons, bid_lessons, card_lessons, glance_lessons

WITHOUT_PREMIUMS = 0.15
# Shares of the deals dealt: how many are tried again with each call, and how many teach card play.
TRIALS = {PASS: 0.9, DECLARE: 0.5, REVEAL: 0.2}
TAUGHT_TRIALS = {PASS: 0.01, DECLARE: 0.08, REVEAL: 0.02}
TAUGHT_DEALS, GLANCED_DEALS = 0.17, 0.04
WILD_LAYS, WILD_NOISE, LAY_NOISE = 0.04, 8.0, 1.3


class Harvest(NamedTuple):
    cards: Lessons
    bids: Lessons
    glances: Lessons
    deals: Batch  # as `learned` played them


def self_play(weights: Weights, seed: int, first: int, size: int) -> Harvest:
    rng = np.random.default_rng((seed, first))
    table = learned_table(weights)
    deals = deal_batch(seed, first, size)
    deals["premiums"] = rng.random(size) >= WITHOUT_PREMIUMS
    bid_batch(deals, table)
    play_batch(deals, table, 0)
    bids = [bid_lessons(deals, np.full(size, seat)) for seat in range(SEATS)]
    taught = [deals[: int(TAUGHT_DEALS * size)]]
    chances = rate_bids(deals, weights)["chance"]
    for call, share in TRIALS.items():
        trials, seats = _trials(rng, deals, chances[:, :, call], call, int(share * size))
        noise = np.where(
            rng.random(len(trials)) < WILD_LAYS, WILD_NOISE, LAY_NOISE * rng.random(len(trials)) * 2
        )
        _lay_loosely(trials, seats, noise, weights)
        bid_batch(trials, table)
        play_batch(trials, table, 0)
        bids.append(bid_lessons(trials, seats))
        taught.append(trials[: int(TAUGHT_TRIALS[call] * size)])
    cards = card_lessons(np.concatenate(taught, dtype=deals.dtype), weights)
    return Harvest(
        cards, np.concatenate(bids), glance_lessons(deals[: int(GLANCED_DEALS * size)], weights), deals
    )


def _trials(
    rng: np.random.Generator, deals: Batch, chances: NDArray[np.float64], call: int, size: int
) -> tuple[Batch, NDArray[np.int64]]:
    """Copies of deals in which one seat means to make the call: mostly a seat that might really want to."""
    appeal = np.ones_like(chances) if call == PASS else (0.02 + chances**4) * deals["premiums"][:, None]
    picked, seats = np.divmod(rng.choice(appeal.size, size, p=appeal.ravel() / appeal.sum()), SEATS)
    trials = deals[picked]
    trials["intent"][np.arange(size), seats] = call
    trials["rng_key"] = rng.integers(2**63, size=size)
    return trials, seats


@kernel
def _lay_loosely(
    batch: Batch, seats: NDArray[np.int64], noise: NDArray[np.float64], weights: Weights
) -> None:
    """Draws each seat's lay by the glance's odds, flattened by `noise` (the Gumbel-max method)."""
    for index in range(len(batch)):
        row, seat = batch[index], seats[index]
        view, best = bid_view_of(row, seat), -np.inf
        laid = filled_up(wide(0), view.hand, LAID)
        while laid:
            if is_distinct_lay(view.hand, laid):
                score = glance(weights, view, laid, bid_of(laid), wide(row.intent[seat])) / OUTPUT_ONE
                if score + 8 * noise[index] > best:  # otherwise it has next to no chance
                    score -= noise[index] * np.log(1e-12 - np.log(fraction(draw(row.rng_key, laid)) + 1e-300))
                    if score > best:
                        best, row.laid[seat] = score, laid
            laid = next_choice(laid, view.hand)
