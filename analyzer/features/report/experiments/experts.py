"""The expert table. A few deals that the bots bid are played again by experts, and the differences kept.

Sums have the premium as their first axis, and are the experts' result less the bots' in the same deal.
"""

from functools import partial

import numpy as np

from analyzer.analysis.hands.played import played_hands
from analyzer.bots.lineup import Lineup
from analyzer.common.clustered_means import cluster_sums, stacked
from analyzer.features.report.experiments.evidence import DEALS, Sums
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.batch import ROW, Batch, made_bids
from analyzer.game.seats import SEATS

SHARES = (2.4e-5, 4.5e-5, 3.3e-5)  # of the report's deals, by premium
FEWEST_EXPERT_DEALS = 20  # with fewer, even the error of a difference is unknown, so none is played
MOST_DEALS = 100_000  # for each premium; they are held in memory
SCANNED_AT_ONCE = 2048


def play_experts(setup: ExperimentSetup) -> Sums:
    by_premium = []
    for premium in range(CALLS):
        stage = setup.stage(premium, CALLS)
        deals = _bid_deals(stage, premium, min(setup.share(SHARES[premium]), MOST_DEALS))
        by_premium.append(stage.add_up(partial(_replay, stage, deals, premium), len(deals), chunk_size=1))
    dealt = sum(sums.pop(DEALS) for sums in by_premium)
    return {name: stacked([sums[name] for sums in by_premium]) for name in by_premium[PASS]} | {DEALS: dealt}


def _bid_deals(setup: ExperimentSetup, premium: int, wanted: int) -> Batch:
    """The first deals whose auction ends in this premium; fewer than wanted if the bots seldom call it."""
    found, step = np.zeros(0, ROW), min(setup.lineup.chunk_size, SCANNED_AT_ONCE)
    for first in range(0, setup.deals, step):
        batch, _ = setup.deal(first, min(step, setup.deals - first))
        setup.lineup.bid(batch)
        found = np.concatenate([found, batch[batch["premium"] == premium]], dtype=ROW)
        if len(found) >= wanted:
            break
    return found[: wanted if len(found[:wanted]) >= FEWEST_EXPERT_DEALS else 0]


def _replay(setup: ExperimentSetup, deals: Batch, premium: int, first: int, size: int) -> Sums:
    batch, nothing = deals[first : first + size], cluster_sums([], unit=2)
    usual, expert = _played(setup.lineup, batch), _played(setup.expert, batch)
    if premium == PASS:
        change = made_bids(expert).sum(axis=1) - made_bids(usual).sum(axis=1)
        made = {"made": cluster_sums(change, SEATS), "outplayed_made": cluster_sums([])}
        return made | dict.fromkeys(("gain", "over_declare"), nothing)
    defended = _played(Lineup(setup.lineup.bots, defenders=setup.expert.bots[0]), batch)
    ours, theirs, outplayed = (played_hands(each, batch["holder"]) for each in (usual, expert, defended))
    change, instead = theirs.twice_margin - ours.twice_margin, partial(_change_with_call, setup, batch)
    return {
        "made": cluster_sums(theirs.made.astype(int) - ours.made),
        "outplayed_made": cluster_sums(outplayed.made.astype(int) - ours.made),
        "gain": cluster_sums(change - instead(PASS), unit=2),
        "over_declare": cluster_sums(change - instead(DECLARE), unit=2) if premium == REVEAL else nothing,
    }


def _change_with_call(setup: ExperimentSetup, batch: Batch, call: int) -> np.ndarray:
    """What expert play does to twice the holder's margin, had the holder laid for this call and made it."""
    trial, places = batch.copy(), (np.arange(len(batch)), batch["holder"])
    trial["laid"][places], trial["intent"][places] = 0, call
    setup.lineup.bid(trial)
    ours, theirs = (
        played_hands(_played(table, trial), batch["holder"]) for table in (setup.lineup, setup.expert)
    )
    return theirs.twice_margin - ours.twice_margin


def _played(lineup: Lineup, batch: Batch) -> Batch:
    played = batch.copy()
    lineup.play(played)
    return played
