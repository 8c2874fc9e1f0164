"""One decision judged on what its seat could see.

The best choice is picked on one set of samples, and priced against the one played on another. Priced on the
same set, it would be credited with the luck that got it picked.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.ranking.bids import Bid, canonical_bid, play_bids, rank_bids
from analyzer.analysis.ranking.candidates import Candidate, trials_of
from analyzer.analysis.ranking.positions import CHUNK_SAMPLES, rank_position
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.chunks import run_chunks
from analyzer.common.statistics import CLEAR, Estimate, clustered_mean
from analyzer.engine.policies.learned_play import card_choices
from analyzer.engine.policies.network import OUTPUT_ONE
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import weigh_choices
from analyzer.engine.search import card_worths
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import highest
from analyzer.game.deal import view_of
from analyzer.game.history import is_forced
from analyzer.game.record import Record, Stage

DEFAULT_SAMPLES = 2000
PRICING_EFFORT = 2  # fresh samples to each that picks the best
PRICING_STREAM = 99
NO_LOSS = Estimate(0.0, 0.0)


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FAULTS = {Grade.INACCURACY: 1, Grade.MISTAKE: 3, Grade.BLUNDER: 8}  # the least margin that each loses


class Option(NamedTuple):
    choice: int  # bid cards, a call or a card
    call: int  # that bid cards are laid for, or the call itself; PASS for a card
    made: float
    worth: float  # against the other options of the same ranking


class Verdict(NamedTuple):
    view: Record
    played: int
    best: int
    loss: Estimate
    grade: Grade
    best_call: int = PASS  # that the best bid cards are laid for


@dataclass(frozen=True)
class Judge:
    """Looks at nothing but `view.seen_by(view.turn)`, and one view always meets the same samples."""

    samples: int = DEFAULT_SAMPLES
    seed: int = 0
    jobs: int | None = None

    @cached_property
    def table(self) -> Lineup:
        """Who plays on after each choice."""
        return make_lineup(DEFAULT_BOT)

    def verdict(self, view: Record, played: int) -> Verdict:
        view = view.seen_by(view.turn)
        if has_no_choice(view):
            return Verdict(view, played, played, NO_LOSS, Grade.FORCED)
        twin = canonical_choice(view, played)
        options = self.options(view, twin)
        best, own = options[0], next(option for option in options if option.choice == twin)
        if own.worth >= best.worth:
            return Verdict(view, played, played, NO_LOSS, Grade.BEST, own.call)
        loss = self.price(view, best, own)
        return Verdict(view, played, best.choice, loss, grade_of(loss), best.call)

    def options(self, view: Record, own: int | None = None) -> list[Option]:
        """Best first, with one of each set of twins. Of bid cards: the most promising, and `own`."""
        view, table = view.seen_by(view.turn), self.table
        if view.stage is Stage.BID:
            asked, calls = view.bid_view(view.turn), _open_calls(view)
            bids = [Bid(own, call) for call in calls] if own else []
            ranking = rank_bids(asked, table, self.samples, self.seed, own=bids, jobs=self.jobs)
            options = [
                _option(candidate, *candidate.choice)
                for candidate in ranking
                if candidate.choice.call in calls
            ]
        else:
            options = [
                _option(candidate, candidate.choice, candidate.choice if view.stage is Stage.CALL else PASS)
                for candidate in rank_position(view, table, self.samples, self.seed, jobs=self.jobs)
                if candidate.choice == canonical_choice(view, candidate.choice)
            ]
        return sorted(options, key=lambda option: -option.worth)

    def price(self, view: Record, best: Option, played: Option) -> Estimate:
        """The margin by which `best` leads, in fresh deals common to both."""
        key = draw(draw(self.seed, PRICING_STREAM), view.hands[view.turn])
        work = partial(_leads, self.table, view, (best, played), draw(key, len(view.calls) + len(view.play)))
        chunks = run_chunks(work, PRICING_EFFORT * self.samples, CHUNK_SAMPLES, jobs=self.jobs)
        leads, counts = map(np.concatenate, zip(*chunks, strict=True))
        return Estimate(*map(float, clustered_mean(leads * counts, counts)))


def grade_of(loss: Estimate) -> Grade:
    """A loss within error of nothing is no fault, however large."""
    reached = [grade for grade, least in FAULTS.items() if loss.value >= least]
    return reached[-1] if reached and loss.value > CLEAR * loss.se else Grade.GOOD


def has_no_choice(view: Record) -> bool:
    """Also where the call was imposed, or all the legal cards are twins."""
    if view.stage is Stage.PLAY:
        return len({canonical_choice(view, card) for card in view.legal_choices()}) == 1
    return view.stage is Stage.CALL and (is_forced(view) or view.force is not None)


def canonical_choice(view: Record, choice: int) -> int:
    """The one choice that stands for all those that differ only in which of touching cards goes."""
    if view.stage is Stage.BID:
        return canonical_bid(view.hands[view.turn], Bid(choice, PASS)).laid
    if view.stage is Stage.CALL:
        return choice
    seen = view_of(view.deal)
    return highest(card_choices(seen, summary_of(seen)) & ((2 << choice) - 1))


def _open_calls(view: Record) -> list[int]:
    if view.force:
        return [view.force.call if view.force.seat == view.turn else PASS]
    return list(range(CALLS)) if view.premiums else [PASS]


def _option(candidate: Candidate, choice: int, call: int) -> Option:
    return Option(choice, call, candidate.made.value, -candidate.cost.value - _caution(call) * candidate.held)


def _caution(call: int) -> float:
    """What `search` takes off a declare or a reveal, since experts defend better than the rollouts do."""
    return int(load_weights()["caution"][call]) / OUTPUT_ONE


def _leads(
    table: Lineup, view: Record, pair: tuple[Option, Option], key: RngKey, first: int, size: int
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """By deal: how far the first of the pair leads the second, and how much the deal weighs."""
    seat = view.turn
    if view.stage is Stage.BID:
        bids = [Bid(option.choice, option.call) for option in pair]
        batch = play_bids(view.bid_view(seat), table, bids, key, first, size)
        trials, counts = trials_of(batch, seat), np.ones(size, np.int64)
    else:
        choices = [option.choice for option in pair]
        weighing = weigh_choices(view, load_weights(), size, draw(key, first), choices)
        trials, counts = trials_of(weighing.batch, seat), weighing.counts
        if view.stage is Stage.PLAY:
            trials["twice_worth"] = card_worths(view, weighing)
    worths = trials["twice_worth"] / 2 - trials["held"] * [[_caution(option.call)] for option in pair]
    return worths[0] - worths[1], counts
