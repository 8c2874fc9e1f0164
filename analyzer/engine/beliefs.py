"""The belief sampler: whole deals that agree with one seat's view, weighted by how well they explain it.

This is sequential importance sampling with rejection control (Liu, Chen and Wong). A particle is one way to
share out the unseen cards, in which played cards, shown cards and voids hold by construction. Its weight is
multiplied by the likelihood of each choice that an opponent has made: the bid cards, the calls and the cards.
Between choices, light particles are dropped by Russian roulette, which saves work and adds no bias.

An opponent is a player known only by a `ChoiceModel`, or a bot that can be asked what it would do. A bot's
likelihood is a mixture: 1 if it makes every choice that was seen, with the choice model as a floor.
Weights are never normalised, so particles from separate batches may be pooled.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import kernel
from analyzer.engine.likelihood import (
    SKILLED_PLAYER,
    ChoiceModel,
    States,
    weigh_call,
    weigh_cards,
    weigh_lays,
)
from analyzer.engine.policies.network import Weights
from analyzer.engine.proposals import known_part, propose
from analyzer.engine.rng import RngKey, draw, fraction
from analyzer.game.auction import PASS
from analyzer.game.batch import ROW, Batch
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import calls_of, tricks_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS

# The floor is the prior chance that a seat is not its named bot, but a player as the choice model describes.
# It rises with every card seen, since a long history fits the bot in so few deals that a chance fit would
# make the sampler far too sure of a person's cards.
FIRST_FLOOR, FLOOR_A_CARD, HIGHEST_FLOOR = 0.01, 0.035, 0.5
FLOOR_BITS = 16  # of a deal's key, for each seat's draw against the floor
ROULETTE_LEVEL = 0.1  # a round of roulette adds at most this share of variance
CENTRES = 256  # likely deals that an adapted proposal is made near
LAY_WORK = 4  # weighing a lay costs about as much as weighing this many cards


class Turn(NamedTuple):
    """A choice that an opponent made before the position."""

    seat: int
    stage: Stage
    place: int = 0  # among the calls, or among the cards played


Ask: TypeAlias = Callable[[Batch, Turn], NDArray[np.integer]]  # what a bot would choose, by deal


class Opponent(NamedTuple):
    weights: Weights  # the networks behind `model`
    model: ChoiceModel = SKILLED_PLAYER
    ask: Ask | None = None
    asks_cards: bool = True  # otherwise the bot is asked for its bid cards and calls, and `model` plays
    ask_work: int = 1  # what one answer costs, counted in cards weighed


class Particles(NamedTuple):
    deals: Batch  # with every hand and lay, and the calls and the play so far
    weights: NDArray[np.float64]
    work: int  # what weighing them cost, counted in cards weighed


class Sample(NamedTuple):
    """Particles after resampling. Each stands once, so they are independent."""

    deals: Batch
    counts: NDArray[np.int64]  # how often each was drawn, which is its weight


class Beliefs:
    """The posterior over whole deals, given the view of the seat that is to call or to play.

    `opponents` has an entry for each seat whose hand is hidden. Several threads may sample at once.
    """

    def __init__(self, view: Record, opponents: Mapping[int, Opponent]) -> None:
        self._view = view = view.seen_by(view.turn).played_to(view.play, view.deal.table)
        self._opponents, self.known = opponents, known_part(view)
        self._turns = _turns_by_seat(view)
        self._floor = min(FIRST_FLOOR + FLOOR_A_CARD * len(view.play), HIGHEST_FLOOR)

    def particles(self, key: RngKey, proposals: int, near: Batch | None = None) -> Particles:
        """Propose this many deals, and return those that survive. Raises `BadInput` if no deal fits.

        Given deals that are already known to be likely, most proposals are made `near` them. Only batches
        that were made near the same deals may be pooled without bias.
        """
        run = _Run(*propose(self.known, proposals, draw(key, 0), near), draw(key, 1))
        for seat, turns in self._turns.items():
            opponent = self._opponents[seat]
            if opponent.ask:
                self._ask(
                    run,
                    opponent,
                    [each for each in turns if opponent.asks_cards or each.stage is not Stage.PLAY],
                )
            run.work += LAY_WORK * run.unexplained(seat)
            weigh_lays(run.deals, run.states, opponent.weights, opponent.model.lays, seat)
            self._weigh_calls(run, seat, passes=False)
            run.roulette()
        for seat, turns in self._turns.items():
            opponent = self._opponents[seat]
            self._weigh_calls(run, seat, passes=True)  # A pass says little, so it waits for fewer particles.
            if places := [turn.place for turn in turns if turn.stage is Stage.PLAY]:
                if not opponent.asks_cards:
                    run.states["explained"][:, seat] = False
                run.work += len(places) * run.unexplained(seat)
                weigh_cards(
                    run.deals, run.states, opponent.weights, opponent.model.cards, seat, places[-1] + 1
                )
                run.roulette()
        return Particles(run.deals, run.states["prior_weight"] * run.states["likelihood"], run.work)

    def load_kernels(self) -> None:
        """Load or compile the sampler's kernels in the calling thread, where Ctrl-C can interrupt it."""
        run = _Run(*propose(self.known, 1, 0), 0)
        run.roulette()
        deals, states = run.deals[:0], run.states[:0]
        for seat, (weights, model, ask, _, _) in self._opponents.items():
            weigh_lays(deals, states, weights, model.lays, seat)
            weigh_call(deals, states, weights, model.calls, seat, 0)
            weigh_cards(deals, states, weights, model.cards, seat, 0)
            if ask:
                ask(deals, Turn(seat, Stage.BID))
                ask(deals, Turn(seat, Stage.PLAY))

    def _weigh_calls(self, run: "_Run", seat: int, passes: bool) -> None:
        """Weigh the seat's passes, or else its declares and reveals."""
        opponent = self._opponents[seat]
        for _, stage, place in self._turns[seat]:
            if stage is Stage.CALL and (self._view.calls[place] == PASS) == passes:
                weigh_call(run.deals, run.states, opponent.weights, opponent.model.calls, seat, place)

    def _ask(self, run: "_Run", opponent: Opponent, turns: Sequence[Turn]) -> None:
        """Mark the particles in which the bot makes all these choices, and put the rest at the floor."""
        assert opponent.ask
        seat, deals, states = turns[0].seat, run.deals, run.states
        lays = opponent.ask(deals, turns[0])
        run.work += len(deals) * max(LAY_WORK, opponent.ask_work)
        may_lay, must_lay = states["may_lay"][:, seat], states["must_lay"][:, seat]
        fitting = np.flatnonzero((lays & ~may_lay == 0) & (must_lay & ~lays == 0))
        trial = deals.take(fitting)
        trial["laid"][:, seat] = lays[fitting]
        for turn in turns[1:]:
            run.work += len(trial) * opponent.ask_work
            fits = (
                opponent.ask(trial, turn)
                == trial["calls" if turn.stage is Stage.CALL else "play"][:, turn.place]
            )
            fitting, trial = fitting[fits], trial.compress(fits)
        floors = np.full(len(deals), self._floor)
        floors[fitting] = 1
        states["likelihood"] *= floors
        # Once the play has begun, a floor's share of those that fit go to the model too, which completes the
        # mixture. Before that nothing odd has been seen, so the bid cards are the bot's own.
        if self._view.play:
            draws = trial["rng_key"] >> FLOOR_BITS * seat & (1 << FLOOR_BITS) - 1
            fitting = fitting[draws >= self._floor * (1 << FLOOR_BITS)]
        deals["laid"][fitting, seat], states["explained"][fitting, seat] = lays[fitting], True
        run.roulette()


class _Run:
    """A batch of particles on its way through the opponents' choices."""

    def __init__(self, deals: Batch, states: States, key: RngKey) -> None:
        self.deals, self.states, self.work, self._key = deals, states, len(deals), key

    def unexplained(self, seat: int) -> int:
        return len(self.states) - int(np.count_nonzero(self.states["explained"][:, seat]))

    def roulette(self) -> None:
        self._key = draw(self._key, -1)
        size = roulette(self.deals, self.states, ROULETTE_LEVEL, self._key)
        self.deals, self.states = self.deals[:size], self.states[:size]


def resample(pool: Sequence[Particles], size: int, key: RngKey) -> Sample:
    """Systematic resampling: `size` evenly spaced draws along the running sum of the weights."""
    running = np.concatenate([each.weights for each in pool]).cumsum()
    drawn = np.minimum(running * (size / running[-1]) + fraction(key), size).astype(np.int64)
    drawn[-1] = size  # whatever the rounding
    counts = drawn.copy()
    counts[1:] -= drawn[:-1]
    kept, deals, first = counts > 0, [], 0
    for each in pool:
        deals.append(each.deals.compress(kept[first : first + len(each.deals)]))
        first += len(each.deals)
    return Sample(deals[0] if len(pool) == 1 else np.concatenate(deals, dtype=ROW), counts[kept])


def likely_deals(pool: Sequence[Particles], key: RngKey) -> Batch:
    """Deals for the next proposals to be made near. The weights are tempered, to keep the deals varied."""
    deals, counts = resample([each._replace(weights=np.sqrt(each.weights)) for each in pool], CENTRES, key)
    return deals.repeat(counts)


def effective_size(weights: NDArray[np.number]) -> float:
    """Kish's effective sample size: the number of equal weights that would give as precise a mean."""
    return float(weights.sum(dtype=float) ** 2 / np.square(weights, dtype=float).sum())


def _turns_by_seat(view: Record) -> dict[int, list[Turn]]:
    """The choices that say something of the unseen cards, with a declarer first since it has shown most.

    A revealer is left out: it chose on cards that the viewer can see too.
    """
    hidden = sorted((seat for seat in range(SEATS) if not view.hands[seat]), key=lambda at: not view.laid[at])
    callers = [] if view.force else [move.seat for move in calls_of(view)]
    turns = {seat: [Turn(seat, Stage.BID)] for seat in hidden}
    for stage, seats in ((Stage.CALL, callers), (Stage.PLAY, _seats_of_cards(view))):
        for place, seat in enumerate(seats):
            if seat in turns:
                turns[seat].append(Turn(seat, stage, place))
    return turns


def _seats_of_cards(view: Record) -> list[int]:
    """Who played each card. The table says so without a replay, unless a card is forgotten."""
    if any(map(is_forgotten, view.play)):
        return [move.seat for trick in tricks_of(view) for move in trick.moves]
    _, second, third = view.deal.table.memory.played_by
    return [(second >> card & 1) + 2 * (third >> card & 1) for card in view.play]


@kernel
def roulette(deals: Batch, states: States, level: float, key: RngKey) -> int:
    """Drop light particles at random and raise the survivors to a threshold. Returns how many are left.

    The threshold is `level` times the size-biased mean likelihood.
    """
    total, squares = 0.0, 0.0
    for index in range(len(states)):
        weight = states[index].likelihood
        total, squares = total + weight, squares + weight * weight
    threshold, kept = level * squares / total, 0
    for index in range(len(states)):
        weight = states[index].likelihood
        deals[kept], states[kept] = deals[index], states[index]
        states[kept].likelihood = max(weight, threshold)
        kept += int(fraction(draw(key, index)) * threshold < weight)
    return kept
