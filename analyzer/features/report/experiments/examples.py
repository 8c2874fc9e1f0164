"""Single hands: examples on each side of the line, and the hand that Parlett works through in his book."""

from functools import partial
from typing import NamedTuple

import numpy as np

from analyzer.analysis.hands.call_trials import call_trials
from analyzer.analysis.ranking.choices import Bid, canonical_bid
from analyzer.analysis.ranking.ranker import Ranker
from analyzer.common.clustered_means import cluster_sums, stacked
from analyzer.common.statistics import THIN
from analyzer.engine.dealing import deal_around
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.features.report.experiments.evidence import DEALS, Sums
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS, Cards
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Record
from analyzer.game.seats import SEATS, plus

SHARE, PARLETT_SHARE = 0.001, 0.001  # of the report's deals, for each hand
CANDIDATES = 300
LEADER = 0  # every call is open to this seat
# Hands are picked by the gain that `learned` expects of them, and then measured.
WANTED = ((DECLARE, 12), (DECLARE, 4), (DECLARE, -4), (DECLARE, -15), (REVEAL, 25), (REVEAL, -10))

PARLETT_HAND, PARLETT_LAY, PARLETT_TRUMP = "♠AQ9 ♥J86 ♦AQ976 ♣A", "♠Q ♠9 ♦A", HEARTS
PARLETT_RIVALS = 20  # the best options among which his is ranked


class Example(NamedTuple):
    hand: Cards
    trump: int
    call: int
    laid: Cards


def try_examples(setup: ExperimentSetup) -> Sums:
    examples, deals = _pick(setup), setup.share(SHARE, least=THIN)
    stages = [setup.stage(number, len(examples)) for number in range(len(examples))]
    tried = [
        stage.add_up(partial(_try, stage, example), deals)
        for stage, example in zip(stages, examples, strict=True)
    ]
    sums = {name: stacked([each[name] for each in tried]) for name in ("gain", "made")}
    return sums | {"examples": np.array(examples), DEALS: np.int64(deals)}


def _pick(setup: ExperimentSetup) -> list[Example]:
    examples: list[Example] = []
    for number, (call, gain) in enumerate(WANTED):
        batch, _ = setup.deal(number * CANDIDATES, CANDIDATES)
        batch["intent"][:, LEADER] = call
        setup.lineup.bid(batch)
        margins = rate_bids(batch, load_weights(None))["margin"][:, LEADER]
        row = batch[np.abs(margins[:, call] - margins[:, PASS] - gain).argmin()]
        examples.append(Example(int(row["hands"][LEADER]), int(row["trump"]), call, int(row["laid"][LEADER])))
    return examples


def _try(setup: ExperimentSetup, example: Example, first: int, size: int) -> Sums:
    hand, trump, call, _ = example
    batch = deal_around(setup.seed, first, size, hand=hand, seat=LEADER, trump=trump, premiums=True)
    passed, called = call_trials(setup.lineup, batch, np.full(size, LEADER), (PASS, call)).values()
    return {
        "gain": cluster_sums(called.twice_margin - passed.twice_margin, unit=2),
        "made": cluster_sums(called.made[called.premium == call]),
    }


def rank_parlett(setup: ExperimentSetup) -> Sums:
    """By seat, since the book names none."""
    hand, samples = parse_cards(PARLETT_HAND), setup.share(PARLETT_SHARE, least=THIN)
    own, found = Bid(parse_cards(PARLETT_LAY), PASS), []
    for seat in range(SEATS):
        view = Record(PARLETT_TRUMP, plus((0, 0, 0), seat, hand), seat=seat)
        ranker = Ranker(setup.lineup.bots[seat], setup.lineup.bots[seat - 1], samples, setup.seed, setup.jobs)
        progress = setup.stage(seat, SEATS).progress
        options = ranker.rank(view, own=[own], top=PARLETT_RIVALS, progress=progress).candidates
        place = [option.choice for option in options].index(canonical_bid(hand, own))
        found.append((place + 1, len(options), options[0].choice, options[place].cost))
    names = ("place", "options", "best", "cost")
    sums: Sums = dict(zip(names, map(np.array, zip(*found, strict=True)), strict=True))
    return sums | {DEALS: np.int64(samples)}
