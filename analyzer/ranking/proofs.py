"""What exact search adds to the samples: certain bids, safer cards, and the solver's say in a reveal."""

from collections.abc import Sequence
from dataclasses import replace
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.common.statistics import Proved
from analyzer.engine.certainty import Prover
from analyzer.engine.proposals import known_part, propose
from analyzer.engine.rollouts import Players
from analyzer.engine.slips import as_solved, forced_bids
from analyzer.engine.solver import EVERY_TOTAL, TranspositionTable, new_transposition_table
from analyzer.game.auction import REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import DEALT, LAID, Card, bid_of
from analyzer.game.play import tricks_left
from analyzer.game.record import Record, Stage
from analyzer.game.seats import next_seat, previous_seat
from analyzer.ranking.choices import Choice
from analyzer.ranking.positions import PositionTrials

# By the tricks left, how many layouts are solved for each card. One more trick takes about twice as long.
SAFETY_LAYOUTS = (0, 1024, 1024, 1024, 512, 256, 96, 32, 16, 8)
REVEAL_LAYOUTS = (0, 1000, 1000, 1000, 1000, 1000, 500, 240, 100, 40)
ALL_LAYS = comb(DEALT, LAID)  # to a defender, only the other defender's bid cards are in doubt
REFUTING_LAYOUTS = 64  # enough to tell a defender's card that fails in most layouts
# Of this many samples of a reveal, one is played without slips. More would promise a perfect defence.
SAMPLES_A_REPLAY = 3


class Rates(NamedTuple):
    """How often a seat ends on its bid, over it and under it."""

    made: float
    over: float
    under: float


class Proofs:
    """Proves what it can about the choices of one view."""

    def __init__(self, view: Record) -> None:
        self._view = view
        self._prover = Prover(view, view.turn) if view.stage is Stage.PLAY else None

    def of(self, choice: Choice, sampled: Rates) -> tuple[Rates, bool | None]:
        """Return the rates with any that are proved marked so, and whether the bid is certain.

        Every card is searched, but bid cards and calls only if all their samples ended alike.
        """
        view, seat, prover, card = self._view, self._view.turn, self._prover, choice
        view = view.after(choice.laid) if view.stage is Stage.BID else view
        exact = 1 << bid_of(view.laid[seat])
        ends = zip(sampled, (exact, EVERY_TOTAL & -2 * exact, exact - 1), strict=True)
        if not prover:
            if sampled.made not in (0, 1):  # still, nobody ends under a bid of 0 or over one of 9
                return Rates(*(rate if end else Proved(0) for rate, end in ends)), None
            # A proof with nothing shown holds whatever the auction brings.
            prover, card = Prover(replace(view, calls=()), seat), None
        certain = prover.can_ensure(exact, card)
        if certain and sampled.made == 1:
            return Rates(Proved(1), Proved(0), Proved(0)), True
        rates = [
            Proved(0) if not rate and prover.may_reach(end, card) is False else rate for rate, end in ends
        ]
        if sum(isinstance(rate, Proved) for rate in rates) == len(rates) - 1:
            rates = [Proved(round(rate)) for rate in rates]
        return Rates(*rates), certain


def safe_shares(view: Record, cards: Sequence[Card]) -> dict[Card, float]:
    """Return, for each card, the share of layouts in which the seat can then force its bid."""
    layouts = SAFETY_LAYOUTS[tricks_left(view.deal.table)]
    return _forced_shares(view, cards, view.turn, layouts, new_transposition_table())


def _forced_shares(
    view: Record, cards: Sequence[Card], bidder: int, layouts: int, transpositions: TranspositionTable
) -> dict[Card, float]:
    """Every layout that fits the view counts alike, so that nothing rests on the opponents' habits."""
    seat, played = view.turn, len(view.play)
    deals, states = propose(known_part(view), layouts, key=0)
    weights = states["prior_weight"]
    for other in (next_seat(seat), previous_seat(seat)):  # each proposal stands for all its ways to lay
        may_lay, must_lay = (np.bitwise_count(states[name][:, other]) for name in ("may_lay", "must_lay"))
        weights = weights * np.vectorize(comb)(may_lay - must_lay, LAID - must_lay)
    batch = deals[None].repeat(len(cards), axis=0)
    batch["play"][..., played] = np.array(cards)[:, None]
    forced = forced_bids(batch, played + 1, bidder, transpositions)
    return dict(zip(cards, np.average(forced, axis=1, weights=weights).tolist(), strict=True))


def is_playing_reveal(view: Record) -> bool:
    return view.stage is Stage.PLAY and view.auction.premium == REVEAL


def solve_reveal(view: Record, trials: PositionTrials, players: Players | None) -> dict[Card, float]:
    """Return, for each card in a reveal, the share of layouts in which the holder can then force the bid.

    Given the `players`, one in three of the solved samples is played again without slips, in place.
    Nothing is done in any other position.
    """
    if not is_playing_reveal(view):
        return {}
    deals, holder, played = trials.deals, view.auction.holder, len(view.play) + 1
    transpositions = new_transposition_table()
    samples, forced = _solved_samples(view, deals, transpositions)
    if players:
        replayed, verdicts = samples[::SAMPLES_A_REPLAY], forced[:, ::SAMPLES_A_REPLAY].ravel()
        again = as_solved(deals[:, replayed].ravel(), played, holder, verdicts, players, transpositions)
        deals[:, replayed] = again.reshape(len(deals), -1)
    if view.turn != holder:  # the samples may all agree on the other defender's bid cards, and be wrong
        return _forced_shares(view, trials.choices, holder, REFUTING_LAYOUTS, transpositions)
    shares = np.average(forced, axis=1, weights=trials.weights[samples])
    return dict(zip(trials.choices, shares.tolist(), strict=True))


def _solved_samples(
    view: Record, deals: Batch, transpositions: TranspositionTable
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Solve as many different layouts as time allows. Return their samples, and the verdicts by card."""
    holder, most = view.auction.holder, REVEAL_LAYOUTS[tricks_left(view.deal.table)]
    kept, past = deals[0]["hands"] & ~deals[0]["laid"], deals[0]["play"][:, : len(view.play)]
    _, firsts, layouts = np.unique(np.hstack([kept, past]), axis=0, return_index=True, return_inverse=True)
    solved = np.sort(firsts)[: most if view.turn == holder else max(most, ALL_LAYS)]
    forced = forced_bids(deals.take(solved, axis=1), len(view.play) + 1, holder, transpositions)
    samples = np.flatnonzero(np.isin(firsts[layouts], solved))
    return samples, forced[:, np.searchsorted(solved, firsts[layouts[samples]])]
