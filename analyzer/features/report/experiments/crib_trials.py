"""Fitting the crib sheet and pricing it. Each stage has deals of its own, so the price is a fair one."""

from collections.abc import Callable
from functools import partial

import numpy as np

from analyzer.analysis.hands.call_trials import call_trials
from analyzer.analysis.hands.played import PlayedHands, played_hands
from analyzer.common.clustered_means import ClusterSums, binned, cluster_sums, stacked
from analyzer.common.statistics import THIN
from analyzer.features.report.experiments.crib import (
    Crib,
    crib_calls,
    crib_lays,
    fit_crib,
    products,
    risk_terms,
    terms_of,
)
from analyzer.features.report.experiments.evidence import Sums
from analyzer.features.report.experiments.lays import Column, with_lays
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP

SHARE, STAGES = 0.025, 4  # each stage has that share of the report's deals
DEALS_A_CHUNK = 512  # every lay of every hand is held at once
LEAST_RISK, RISKS = -20, 80  # sums by risk start from this
NEVER = LEAST_RISK - 1  # as a limit


def make_crib(setup: ExperimentSetup) -> Sums:
    stages = [setup.stage(number, STAGES) for number in range(STAGES)]

    def run(number: int, work: Callable[[ExperimentSetup, int, int], Sums]) -> Sums:
        size = min(DEALS_A_CHUNK, setup.lineup.chunk_size)
        return stages[number].add_up(partial(work, stages[number]), setup.share(SHARE), size)

    watched = run(0, _watch_bots)
    # The sheet lays in ways that the bots do not, so its risks are fitted again with its own lays added.
    draft = fit_crib(watched["tricks"], watched["risks"])
    crib = fit_crib(watched["tricks"], watched["risks"] + run(1, partial(_watch_crib, draft))["risks"])
    limits = fit_limits(run(2, partial(_try_calls, crib))["gain"])
    priced = run(3, partial(_price, crib, limits))
    return priced | crib._asdict() | {"limits": limits}


def crib_of(sums: Sums) -> Crib:
    return Crib(*(sums[name] for name in Crib._fields))


def fit_limits(gain: ClusterSums) -> Column:
    """By call and no trump: the most risk to call with, from the gain over passing by those and risk."""
    limits = np.full((CALLS, 2), NEVER)
    over_lower = np.diff(gain.total, axis=0).cumsum(axis=-1)
    for call, totals in zip((DECLARE, REVEAL), over_lower, strict=True):
        totals = np.where(gain[call].size.cumsum(axis=-1) >= THIN, totals, 0)
        limits[call] = np.where(totals.max(axis=-1) > 0, LEAST_RISK + totals.argmax(axis=-1), NEVER)
    limits[REVEAL] = np.minimum(limits[REVEAL], limits[DECLARE])
    return limits


def _watch_bots(setup: ExperimentSetup, first: int, size: int) -> Sums:
    passed, declared = call_trials(setup.lineup, *setup.deal(first, size), (PASS, DECLARE)).values()
    made = passed.made
    return {
        "tricks": products(terms_of(passed.kept, passed.trump)[made], passed.bid[made]),
        "risks": _risk_products(declared),
    }


def _watch_crib(crib: Crib, setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    lays = crib_lays(crib, batch["hands"][np.arange(size), seats], batch["trump"])
    return {"risks": _risk_products(with_lays(setup.lineup, batch, seats, lays.laid, DECLARE))}


def _risk_products(hands: PlayedHands) -> Column:
    held = hands.premium == DECLARE
    return products(risk_terms(hands.kept, hands.trump, hands.bid)[held], ~hands.made[held])


def _try_calls(crib: Crib, setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    lays = crib_lays(crib, batch["hands"][np.arange(size), seats], batch["trump"])
    setup.lineup.bid(batch)
    trials = [with_lays(setup.lineup, batch, seats, lays.laid, call) for call in range(CALLS)]
    return {"gain": stacked([_gain_by_risk(called, trials[PASS], lays.risk) for called in trials])}


def _gain_by_risk(called: PlayedHands, passed: PlayedHands, risk: Column) -> ClusterSums:
    """By whether there is no trump, and by risk; where nobody had called before."""
    axes = (passed.trump == NO_TRUMP, 2), (np.clip(risk - LEAST_RISK, 0, RISKS - 1), RISKS)
    return binned(called.twice_margin - passed.twice_margin, *axes, where=passed.standing == PASS, unit=2)


def _price(crib: Crib, limits: Column, setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    setup.lineup.run(batch)
    own = played_hands(batch, seats)
    lays = crib_lays(crib, own.dealt, own.trump)
    calls = crib_calls(limits, lays.risk, own.trump)
    followed, passed, declared = (
        with_lays(setup.lineup, batch, seats, lays.laid, call) for call in (calls, PASS, DECLARE)
    )
    return {
        "given_up": cluster_sums(own.twice_margin - followed.twice_margin, unit=2),
        "calls_gain": cluster_sums(followed.twice_margin - passed.twice_margin, unit=2),
        "made": cluster_sums(followed.made),
        "bot_made": cluster_sums(own.made),
        "declare_gain": _gain_by_risk(declared, passed, lays.risk),
    }
