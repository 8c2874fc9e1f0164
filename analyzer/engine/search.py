"""`search`: Monte Carlo policy improvement, which starts from `learned`'s choice and changes it on evidence.

Cards race in deals from the adaptive sampler, round after round for as long as another round may change the
choice. Bid cards and calls are compared by rollouts too, averaged with the bidding network's estimates.

Sums over deals are of whole numbers or in a fixed order, so that every machine makes the same choice. Points
here are classic points, as `stakes.py` says.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.adaptive_sampler import AdaptiveSampler
from analyzer.engine.beliefs import Beliefs, Opponent, resample
from analyzer.engine.dealing import deal_around
from analyzer.engine.jit import as_int64, kernel
from analyzer.engine.playout import LearnedPlayers
from analyzer.engine.policies.certain_bids import certain_lay
from analyzer.engine.policies.learned_bid import call_margins, intent_in, turn_margins
from analyzer.engine.policies.network import OUTPUT_ONE, Weights, copy_weights, knows_certain_bids
from analyzer.engine.policies.screening import LAYS, list_lays
from analyzer.engine.policies.stakes import point_worth, stake_ratio, stake_ratios
from analyzer.engine.proposals import known_part
from analyzer.engine.race import POINT, Race
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import roll_out
from analyzer.engine.slips import forced_bids
from analyzer.engine.solver import TranspositionTable, new_transposition_table
from analyzer.game.auction import ANY_CALL, CALLS, PASS, REVEAL, Auction
from analyzer.game.batch import Batch, scoring_in
from analyzer.game.cards import PACK, Card, Cards
from analyzer.game.play import BidView
from analyzer.game.record import Record, Stage
from analyzer.game.scoring import CLASSIC_SCORING, Scoring
from analyzer.game.seats import SEATS, third_seat

# From finished deals and a seat: what each result is worth to that seat, on about the scale of margin.
Utility: TypeAlias = Callable[[Batch, int], NDArray[np.floating]]

DEFAULT_SAMPLES = 1000
PROPOSALS_A_SAMPLE = 4  # for a call over another

# The bidding network's estimate counts as this many samples.
LAY_TRUST, CALL_TRUST = 1000, 400
# How many points the network may be out by. Rollouts can undo only their own share of that.
LAY_REACH, CALL_REACH = 3, 10
# In rollouts `learned` plays every seat. A premium is worth more than they show when the holder searches and
# its defenders do not, and less when they do. These are the points to add, by the number of weaker opponents.
# They are reached with many samples, and half of them with HALF_CREDIT_SAMPLES.
PREMIUM_CREDITS, HALF_CREDIT_SAMPLES = (-4, 3, 10), 25
MOST_LAYS, LAYS_A_CALL = 10, 3  # to roll out: in all when playing for margin, and otherwise for each call
FEWEST_LAY_SAMPLES = 200  # with fewer, rollouts hardly ever change the network's best lay

FIRST_ROUND, ROUND_GROWTH = 2 / 3, 1.5  # the first round proposes so many deals a sample, and each later more
MOST_ROUNDS = 7
# A revealer's rollouts are slow, since its defenders look ahead, and slowest in the first tricks.
REVEALER_FIRST_ROUND, REVEALER_ROUNDS = 1 / 3, (1, 1, 2, 3, 4, 4, 4, 4, 4)
WORTHWHILE_GAIN = 8  # another round must promise this, times the root of the proposals, over the samples
# By trick: with fewer samples, the search gains too little for its time, unless a hand is revealed.
FEWEST_SAMPLES = (400, 200, 50, 0, 0, 0, 0, 0, 0)
# What it is worth, in points beside the rollout's, that a revealer can force the bid with all cards open.
FORCED_BID_POINTS = 40  # at the stakes of a classic reveal


@dataclass(frozen=True)
class Search:
    """Chooses for margin, or for a `utility`. It takes every other seat to play much as `learned` does."""

    weights: Weights
    samples: int = DEFAULT_SAMPLES
    utility: Utility | None = None
    weaker_opponents: int = 0  # how many of the other two are known not to search

    def choose(self, view: Record, rng_key: RngKey, intent: int = ANY_CALL) -> int:
        """Return bid cards, a call or a card, by the view's stage. `intent` is the call to lay for."""
        seat = view.turn
        key = draw(draw(rng_key, view.hands[seat]), len(view.calls) + len(view.play) + bool(view.laid[seat]))
        if view.stage is Stage.BID:
            return self._best_lay(view.bid_view(seat), intent, key)
        if view.stage is Stage.CALL:
            return self._best_call(view, key)
        return self._best_card(view, key)

    @cached_property
    def stand_in_weights(self) -> Weights:
        """The weights with which `learned` calls about as readily as this search does."""
        weights = copy_weights(self.weights)
        weights["caution"] = -np.rint(OUTPUT_ONE * self._credits(CLASSIC_SCORING))  # `learned` scales it
        return weights

    @cached_property
    def _players(self) -> LearnedPlayers:
        return LearnedPlayers(self.weights)

    def _credits(self, scoring: Scoring) -> NDArray[np.float64]:
        credit = self._reach(PREMIUM_CREDITS[self.weaker_opponents], HALF_CREDIT_SAMPLES)
        return credit * (np.arange(CALLS) != PASS) * _stake_ratios(scoring)

    def _best_lay(self, view: BidView, intent: int, key: RngKey) -> Cards:
        lays, margins = np.zeros(LAYS, np.int64), np.zeros((LAYS, CALLS), np.int64)
        size = _rate_lays(view, self.weights, lays, margins)
        planned = intent_in(view, intent)
        calls = np.arange(CALLS) if planned == ANY_CALL else np.array([planned])
        expected = self._without_caution(margins[:size], view.scoring)[:, calls]
        if self.utility:
            places = np.argsort(-expected, axis=0, kind="stable")[:LAYS_A_CALL].ravel()
            columns = np.arange(len(places)) % len(calls)
        else:
            credited = expected + self._credits(view.scoring)[calls]
            best = credited.max(axis=1)
            places = np.argsort(-best, kind="stable")[:MOST_LAYS]
            places = places[best[places] >= best.max() - self._reach(LAY_REACH, LAY_TRUST)]
            columns = credited[places].argmax(axis=1)
        if (places == places[0]).all() or (self.samples < FEWEST_LAY_SAMPLES and not self.utility):
            return int(lays[places[0]])

        seat, deals = view.seat, deal_around(key, 0, self.samples, view)
        deals["laid"][:, seat] = lays[places[0]]
        self._players.bid(deals)  # the opponents lay once, since they cannot see what this seat lays
        batch = deals[None].repeat(len(places), axis=0)
        batch["laid"][..., seat], batch["intent"][..., seat] = lays[places, None], calls[columns, None]
        self._players.bid(batch.reshape(-1))
        self._players.play(batch.reshape(-1), 0)
        counts = np.ones(self.samples, np.int64)
        chosen = self._best_of(batch, counts, seat, calls[columns], expected[places, columns], LAY_TRUST)
        return int(lays[places[chosen]])

    def _best_call(self, view: Record, key: RngKey) -> int:
        seat, calls = view.turn, view.legal_choices()
        margins = _rate_calls(view.bid_view(seat), view.laid[seat], view.auction, self.weights)
        expected = self._without_caution(np.array(margins), view.rules.scoring)
        if not self.utility:
            credited = expected + self._credits(view.rules.scoring)
            lowest_close = credited[calls].max() - self._reach(CALL_REACH, CALL_TRUST)
            calls = [call for call in calls if credited[call] >= lowest_close]
        if len(calls) == 1:
            return calls[0]
        beliefs = Beliefs(view, dict.fromkeys(range(SEATS), Opponent(self.weights)))
        particles = beliefs.particles(draw(key, 0), _proposals(view, self.samples))
        deals, counts = resample([particles], self.samples, draw(key, 1))
        batch = roll_out(view, deals, calls, self._players)
        return calls[self._best_of(batch, counts, seat, np.array(calls), expected[calls], CALL_TRUST)]

    def _best_of(
        self,
        batch: Batch,
        counts: NDArray[np.int64],
        seat: int,
        calls: NDArray[np.int64],
        expected: NDArray[np.float64],
        trust: int,
    ) -> int:
        """Return the place of the best choice, given its rollouts, its call and the network's margin.

        The network's margin is a control variate: where the rollouts' margin differs from it, they were
        probably lucky or unlucky, and the value is corrected by its regression on margin.
        """
        scoring = scoring_in(batch)
        margins, values = _margins(batch, seat, scoring), self._values(batch, seat, scoring)
        spread = margins - (margins @ counts // self.samples)[:, None]
        centred = values - (values @ counts // self.samples)[:, None]
        slope = (spread * centred @ counts).sum() / max((spread * spread @ counts).sum(), 1)
        luck = margins @ counts - POINT * self.samples * expected
        correction = POINT * self.samples * self._credits(scoring)[calls] - luck * (
            trust / (trust + self.samples)
        )
        return int((values @ counts + slope * correction).argmax())

    def _best_card(self, view: Record, key: RngKey) -> Card:
        known, trick, is_reveal = known_part(view), len(view.play) // SEATS, view.auction.premium == REVEAL
        race, is_revealer = Race(known, self.weights), is_reveal and known.viewer == view.auction.holder
        if self.samples < FEWEST_SAMPLES[trick] and not (is_revealer or (is_reveal and trick)):
            return race.leader
        sampler = AdaptiveSampler(known, self.weights)
        transpositions = new_transposition_table() if is_reveal else None
        proposals, proposed = ceil(self.samples * (REVEALER_FIRST_ROUND if is_revealer else FIRST_ROUND)), 0
        for number in range(REVEALER_ROUNDS[trick] if is_revealer else MOST_ROUNDS):
            if len(race.cards) == 1:
                break
            deals, weights = sampler.next_round(proposals, draw(key, number))
            proposals, proposed = ceil(ROUND_GROWTH * proposals), proposed + proposals
            # More samples ask for less, but each further round adds less than the one before.
            worthwhile = WORTHWHILE_GAIN * sqrt(proposed) / self.samples
            race.add_round(self._card_values(view, deals, race.cards, transpositions), weights, worthwhile)
        return race.leader

    def _card_values(
        self, view: Record, deals: Batch, cards: NDArray[np.int64], transpositions: TranspositionTable
    ) -> NDArray[np.int64]:
        """Return values by card and deal. In a reveal little is hidden, so there the solver has a say."""
        seat, (_, holder, premium, _) = view.turn, view.auction
        scoring = view.rules.scoring
        if premium != REVEAL:
            return self._values(roll_out(view, deals, cards.tolist(), self._players), seat, scoring)
        # To a defender, deals differ only in the other defender's bid cards, so many are the same.
        labels = np.arange(len(deals)) if seat == holder else deals["laid"][:, third_seat(seat, holder)]
        _, distinct, copies = np.unique(labels, return_index=True, return_inverse=True)
        batch = roll_out(view, deals.take(distinct), cards.tolist(), self._players)
        forced = forced_bids(batch, len(view.play) + 1, holder, transpositions)
        worth = round(POINT * FORCED_BID_POINTS * stake_ratio(scoring, REVEAL))
        bonus = worth if seat == holder else -worth
        return (self._values(batch, seat, scoring) + bonus * forced)[:, copies]

    def _values(self, batch: Batch, seat: int, scoring: Scoring) -> NDArray[np.int64]:
        if self.utility:
            return np.rint(POINT * self.utility(batch, seat) * _point_worth(scoring)).astype(np.int64)
        return _margins(batch, seat, scoring)

    def _without_caution(self, margins: NDArray[np.int64], scoring: Scoring) -> NDArray[np.float64]:
        """Return the network's margins in points, as at `learned`'s table. The last axis is by call."""
        return (margins + self.weights["caution"] * _stake_ratios(scoring)) / OUTPUT_ONE

    def _reach(self, points: float, trust: int) -> float:
        return points * self.samples / (self.samples + trust)


_point_worth, _stake_ratios = lru_cache(point_worth), lru_cache(stake_ratios)  # asked at every choice


def _margins(batch: Batch, seat: int, scoring: Scoring) -> NDArray[np.int64]:
    margins = np.empty(batch.shape, np.int64)
    _write_margins(batch.ravel(), seat, POINT * _point_worth(scoring), margins.ravel())
    return margins


def _proposals(view: Record, samples: int) -> int:
    """Until an opponent has called, nearly every proposal is as good as another."""
    return samples * (PROPOSALS_A_SAMPLE if view.auction.premium != PASS else 1)


@kernel
def _write_margins(batch: Batch, seat: int, scale: float, margins: NDArray[np.int64]) -> None:
    for index in range(len(batch)):
        points = batch[index].points
        margins[index] = np.rint(scale * (SEATS * points[seat] - points[0] - points[1] - points[2]) / 2)


@kernel
def _rate_lays(view: BidView, weights: Weights, lays: NDArray[np.int64], margins: NDArray[np.int64]) -> int:
    """Write the lays worth trying and the margin of each with each call, and return their number."""
    lays[0] = certain_lay(view) if knows_certain_bids(weights) else 0
    size = 1 if lays[0] else list_lays(view.hand, lays)
    for index in range(size):
        lays[index] &= PACK
        rated = call_margins(weights, view, lays[index], as_int64(PASS))
        for call in range(CALLS):
            margins[index, call] = rated[call]
    return size


@kernel
def _rate_calls(view: BidView, laid: Cards, auction: Auction, weights: Weights) -> tuple[int, int, int]:
    return turn_margins(weights, view, laid, auction)
