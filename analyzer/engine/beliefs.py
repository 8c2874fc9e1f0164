"""The belief sampler: whole deals that agree with one seat's view, weighted by how well they explain it.

This is sequential importance sampling with rejection control (Liu, Chen and Wong). A particle is one way to
share out the unseen cards, in which played cards, shown cards and voids hold by construction. Its weight is
multiplied by the likelihood of each choice that an opponent has made: the bid cards, the calls and the cards.
Between choices, light particles are dropped by Russian roulette, which saves work and adds no bias.

An opponent is either a bot that can be asked what it would do, or a player known only by a `ChoiceModel`.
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
from analyzer.game.batch import ROW, Batch
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import calls_of, tricks_of
from analyzer.game.record import Record, Stage

# A choice that the named bot would not make counts for the floor times its chance under the choice model.
# The floor rises with every card seen. Otherwise a long history would single out the one or two deals in
# which the bot makes every choice, and a player who is only much like that bot would be badly misread.
FIRST_FLOOR, FLOOR_A_CARD, HIGHEST_FLOOR = 0.01, 0.035, 0.5
ROULETTE_LEVEL = 0.1  # of the size-biased mean likelihood; a round adds at most this share of variance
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
    ask: Ask | None = None  # if given, `model` explains only the choices that the bot would not make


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

    `opponents` has an entry for each of the other two seats. Several threads may sample at once.
    """

    def __init__(self, view: Record, opponents: Mapping[int, Opponent]) -> None:
        self._view = view = view.seen_by(view.turn).played_to(view.play, view.deal.table)
        self._opponents, self.known = opponents, known_part(view)
        self._turns = _turns_to_weigh(view, opponents)
        self._floor = min(FIRST_FLOOR + FLOOR_A_CARD * len(view.play), HIGHEST_FLOOR)

    def particles(self, key: RngKey, proposals: int, near: Batch | None = None) -> Particles:
        """Propose this many deals, and return those that survive. Raises `BadInput` if no deal fits.

        Given deals that are already known to be likely, most proposals are made `near` them. Only batches
        that were made near the same deals may be pooled.
        """
        (deals, states), work = propose(self.known, proposals, draw(key, 0), near), proposals
        for number, turn in enumerate(self._turns):
            opponent = self._opponents[turn.seat]
            work += len(deals) * (LAY_WORK if turn.stage is Stage.BID else 1)
            if opponent.ask:
                self._compare(deals, states, turn, opponent.ask(deals, turn))
                size = _roulette(deals, states, draw(key, 2 * number + 1))
                deals, states = deals[:size], states[:size]
            _weigh_by_model(deals, states, turn, opponent)
            size = _roulette(deals, states, draw(key, 2 * number + 2))
            deals, states = deals[:size], states[:size]
        return Particles(deals, states["prior_weight"] * states["likelihood"], work)

    def load_kernels(self) -> None:
        """Load or compile the sampler's kernels in the calling thread, where Ctrl-C can interrupt it."""
        deals, states = propose(self.known, 1, 0)
        _roulette(deals, states, 0)
        for seat, opponent in self._opponents.items():
            for stage in (Stage.BID, Stage.CALL, Stage.PLAY):
                _weigh_by_model(deals[:0], states[:0], Turn(seat, stage), opponent)
                if opponent.ask:
                    opponent.ask(deals[:0], Turn(seat, stage))

    def _compare(self, deals: Batch, states: States, turn: Turn, answers: NDArray[np.integer]) -> None:
        """Mark the particles in which the bot's own choice was seen, and put the rest at the floor."""
        seat, stage, place = turn
        if stage is Stage.BID:
            may_lay, must_lay = states["may_lay"][:, seat], states["must_lay"][:, seat]
            fits = (answers & ~may_lay == 0) & (must_lay & ~answers == 0)
            deals["laid"][fits, seat] = answers[fits]
            # Once the play has begun, a floor's share of the hands lay by the model even where the bot's lay
            # fits, so that the play can speak for other bid cards.
            by_model = deals["rng_key"] % 1000 < (1000 * self._floor if self._view.play else 0)
            states["explained"] = fits & ~by_model
        else:
            fits = answers == deals["calls" if stage is Stage.CALL else "play"][:, place]
            states["explained"] = fits
        states["likelihood"] *= np.where(fits, 1.0, self._floor)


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


def _turns_to_weigh(view: Record, opponents: Mapping[int, Opponent]) -> list[Turn]:
    """The opponents' choices that say something of the unseen cards, the most telling first.

    A revealer is left out: it chose on cards that the viewer can see too. The choice model weighs all of a
    seat's cards in one pass, so for a seat that has no bot to ask, the last card stands for them all.
    """
    hidden = sorted(
        (seat for seat in opponents if not view.hands[seat]), key=lambda seat: not view.laid[seat]
    )
    calls = [] if view.force else [move.seat for move in calls_of(view)]
    cards = _seats_of_cards(view)
    turns = []
    for seat in hidden:
        turns.append(Turn(seat, Stage.BID))
        turns += [Turn(seat, Stage.CALL, place) for place, caller in enumerate(calls) if caller == seat]
    return turns + [
        Turn(seat, Stage.PLAY, place)
        for place, seat in enumerate(cards)
        if seat in hidden and (opponents[seat].ask or seat not in cards[place + 1 :])
    ]


def _seats_of_cards(view: Record) -> list[int]:
    """Who played each card. The table says so without a replay, unless a card is forgotten."""
    if any(map(is_forgotten, view.play)):
        return [move.seat for trick in tricks_of(view) for move in trick.moves]
    _, second, third = view.deal.table.memory.played_by
    return [(second >> card & 1) + 2 * (third >> card & 1) for card in view.play]


def _weigh_by_model(deals: Batch, states: States, turn: Turn, opponent: Opponent) -> None:
    (seat, stage, place), (weights, model, ask) = turn, opponent
    if stage is Stage.BID:
        weigh_lays(deals, states, weights, model.lays, seat)
    elif stage is Stage.CALL:
        weigh_call(deals, states, weights, model.calls, place)
    else:
        weigh_cards(deals, states, weights, model.cards, seat, place if ask else 0, place + 1)


@kernel
def _roulette(deals: Batch, states: States, key: RngKey) -> int:
    """Drop light particles at random and raise the survivors to a threshold. Returns how many are left."""
    total, squares = 0.0, 0.0
    for index in range(len(states)):
        weight = states[index].likelihood
        total, squares = total + weight, squares + weight * weight
    threshold, kept = ROULETTE_LEVEL * squares / total, 0
    for index in range(len(states)):
        weight = states[index].likelihood
        deals[kept], states[kept] = deals[index], states[index]
        states[kept].likelihood = max(weight, threshold)
        kept += int(fraction(draw(key, index)) * threshold < weight)
    return kept
