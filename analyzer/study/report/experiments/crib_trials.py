"""Fitting the crib sheet and pricing it. Each stage has deals of its own, so the price is a fair one."""

from functools import partial

import numpy as np

from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.common.statistics import THIN
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.engine.policies.weights import load_weights
from analyzer.game.auction import CALLS, DECLARE, PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.study.report.experiments.crib import SAFETIES, Crib, fit_trick_points, follow_crib, lays_of
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.trials.choice_trials import lay_estimates, with_lays
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import Sums, binned

CRIB = "crib-sheet"
FIT_SHARE, SHARE = 0.003, 0.025  # of the report's deals: for the trick points, and for each later stage
FEWEST_FITTED, MOST_FITTED = 300, 10_000  # hands; every lay of each is held in memory
DEALS_A_CHUNK = 512


def make_crib(setup: ExperimentSetup) -> Sums:
    fitting, calling, pricing = (setup.stage(number, 3) for number in range(3))
    batch, seats = fitting.deal(0, min(setup.share(FIT_SHARE, FEWEST_FITTED), MOST_FITTED))
    lays = lays_of(batch["hands"][np.arange(len(batch)), seats], batch["trump"])
    trick_points = fit_trick_points(lays, lay_estimates(load_weights(None), batch, seats, lays.laid, PASS))
    draft = Crib(trick_points, np.full(2, SAFETIES))
    tried = calling.add_up(partial(_try_crib, draft, calling), setup.share(SHARE), DEALS_A_CHUNK)
    crib = Crib(trick_points, fit_limits(tried["declare_gain"]))
    return (
        pricing.add_up(partial(_try_crib, crib, pricing), setup.share(SHARE), DEALS_A_CHUNK) | crib._asdict()
    )


def crib_of(sums: Sums) -> Crib:
    return Crib(*(sums[name] for name in Crib._fields))


def fit_limits(gain: ClusterSums) -> Column:
    """Return the safety from which declaring gains most in all, from its gain by no trump and by safety."""
    totals, hands = (each[:, ::-1].cumsum(axis=1)[:, ::-1] for each in (gain.total, gain.size))
    totals = np.where(hands >= THIN, totals, 0)
    return np.where(totals.max(axis=1) > 0, totals.argmax(axis=1), SAFETIES)


def _try_crib(crib: Crib, setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    setup.lineup.run(batch)
    own = played_hands(batch, seats)
    choice = follow_crib(crib, own.dealt, own.trump)
    followed, passed, declared = (
        with_lays(setup.lineup, batch, seats, choice.laid, call) for call in (choice.call, PASS, DECLARE)
    )

    def over_passing(called: PlayedHands) -> Column:
        return called.twice_margin - passed.twice_margin

    by_safety = (own.trump == NO_TRUMP, 2), (choice.safety, SAFETIES)
    return {
        "cost": cluster_sums(own.twice_margin - followed.twice_margin, unit=2),
        "made": cluster_sums(followed.made),
        "bot_made": cluster_sums(own.made),
        "call_gain": binned(over_passing(followed), (followed.call, CALLS), unit=2),
        "declare_gain": binned(over_passing(declared), *by_safety, where=passed.standing == PASS, unit=2),
    }
