"""Does a call pay? One seat a deal passes, declares, reveals and chooses for itself, with the same cards.

Only hands to which no earlier call had closed the call are counted. Most sums have the call as their first
axis, and a gain is over passing unless its name says otherwise.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import make_bot
from analyzer.common.clustered_means import ClusterSums, stacked
from analyzer.conditions.measures import trump_length, voids
from analyzer.conditions.played_hands import Column, PlayedHands
from analyzer.engine.hopeless import hopeless_hands
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import ANY_CALL, CALLS, DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import BIDS, NO_TRUMP, RANKS, SUITS, TRUMPS
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.report.experiments.shapes import (
    REVEAL_KINDS,
    is_safe_zero,
    may_be_safe_zero,
    reveal_kinds,
    side_aces_and_sixes,
    trumps_or_no_trump,
)
from analyzer.study.simulation.tallies import tally
from analyzer.study.trials.call_trials import call_trials
from analyzer.study.trials.measuring import Sums, binned
from analyzer.study.trials.rotations import rotations

# Shares of the report's deals
SHARE, BASELINE_SHARE, OPPONENTS_SHARE = 0.35, 0.2, 0.15
SAFE_ZERO_SHARE = 1.0  # of which only the few hands that may be safe zeros are played
BASELINE = "heuristic"
PREMIUMS = (DECLARE, REVEAL)
GRADES = 25  # equal steps of the chance that `learned` gives a hand
FEWEST_TRUMPS = 4  # dealt, in the hands that are tried against other opponents
THOUSANDTHS = 1000


def try_calls(setup: ExperimentSetup) -> Sums:
    """Safe zeros are too rare for the main trial, so more of them are sought in further deals."""
    common, rare = replace(setup.stage(0, 2), seed=setup.seed), setup.stage(1, 2)
    sums = common.add_up(partial(_try_calls, common), setup.share(SHARE))
    more = rare.add_up(partial(_try_safe_zeros, rare), setup.share(SAFE_ZERO_SHARE))
    return sums | {"reveal_kind_gain": sums["reveal_kind_gain"] + more["reveal_kind_gain"]}


def play_baseline(setup: ExperimentSetup) -> Sums:
    """Play plain deals at a table of `heuristic`."""
    plain = replace(setup.stage(0, 1), lineup=make_lineup(BASELINE))

    def play(first: int, size: int) -> Sums:
        batch, _ = plain.deal(first, size)
        plain.lineup.run(batch)
        return {"tallies": tally(batch)}

    return plain.add_up(play, setup.share(BASELINE_SHARE))


def try_other_opponents(setup: ExperimentSetup) -> Sums:
    """Measure a declare's gain by trumps kept: for the bot against two of `heuristic`, and the reverse."""
    bot, baseline = setup.lineup.bots[0], make_bot(BASELINE)
    tables = {"against_baseline": rotations(bot, baseline), "as_baseline": rotations(baseline, bot)}

    def play(first: int, size: int) -> Sums:
        batch, seats = setup.deal(first, size)
        has_trumps = trump_length(batch["hands"][np.arange(size), seats], batch["trump"]) >= FEWEST_TRUMPS
        found = {}
        for name, lineups in tables.items():
            gains = []
            for seat, lineup in enumerate(lineups):
                deals = batch[has_trumps & (seats == seat)]
                trials = call_trials(lineup, deals, np.full(len(deals), seat), (PASS, DECLARE))
                passed, declared = trials.values()
                trumps = trump_length(declared.kept, declared.trump), RANKS + 1
                gain = declared.twice_margin - passed.twice_margin
                gains.append(binned(gain, trumps, where=declared.standing == PASS, unit=2))
            found[name] = sum(gains[1:], gains[0])
        return found

    return setup.add_up(play, setup.share(OPPONENTS_SHARE))


def _try_calls(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    trials = call_trials(setup.lineup, batch, seats, (ANY_CALL, PASS, *PREMIUMS))
    chances = [_chances(batch, trials[call], call) for call in range(CALLS)]
    by_call = [
        _call_sums(call, trials[call], trials[PASS], trials[ANY_CALL], chances[call]) for call in range(CALLS)
    ]
    sums = {name: stacked([each[name] for each in by_call]) for name in by_call[PASS]}
    return sums | _declare_sums(trials, chances[DECLARE]) | _reveal_sums(trials, chances[REVEAL])


def _call_sums(
    call: int, forced: PlayedHands, passed: PlayedHands, chosen: PlayedHands, chances: Column
) -> Sums:
    is_open, is_held = forced.standing < call, forced.premium == call
    gain = partial(binned, forced.twice_margin - passed.twice_margin, where=is_open, unit=2)
    cell, own_cell = (((each.trump, TRUMPS), (each.bid, BIDS)) for each in (forced, chosen))
    is_chosen, grade = chosen.call == call, _grade_axis(chances)
    is_attempt = ~hopeless_hands(forced.dealt, forced.laid, forced.trump)
    shape = (voids(forced.kept, forced.trump), SUITS), (trump_length(forced.kept, forced.trump), RANKS + 1)
    return {
        "gain": gain(*cell),
        "made": binned(forced.made, *cell, where=is_held),
        "attempts_made": binned(forced.made, *cell, where=is_held & is_attempt),
        "chosen": binned(is_chosen, *own_cell, where=is_open),
        "chosen_gain": binned(chosen.twice_margin - passed.twice_margin, *own_cell, where=is_chosen, unit=2),
        "shape_gain": gain(*shape, where=is_open & (forced.trump != NO_TRUMP)),
        "grade_gain": gain(grade),
        "grade_made": binned(forced.made, grade, where=is_open & is_held),
        "grade_hidden": binned(passed.made, grade, where=is_open),
    }


def _declare_sums(trials: dict[int, PlayedHands], chances: Column) -> Sums:
    declared, is_open = trials[DECLARE], trials[DECLARE].standing == PASS
    trumps = trumps_or_no_trump(declared.kept, declared.trump), RANKS + 2
    aces_and_sixes = side_aces_and_sixes(declared.kept, declared.trump), 2 * SUITS + 1
    gain = declared.twice_margin - trials[PASS].twice_margin
    # What expert play does to a hand's margin is in proportion to the variance of its success.
    variance = np.rint(THOUSANDTHS * chances * (1 - chances))
    return {
        "declare_gain": binned(gain, trumps, aces_and_sixes, where=is_open, unit=2),
        "declare_chosen": binned(trials[ANY_CALL].call == DECLARE, trumps, aces_and_sixes, where=is_open),
        "declare_variance": binned(variance, trumps, where=is_open, unit=THOUSANDTHS),
    }


def _reveal_sums(trials: dict[int, PlayedHands], chances: Column) -> Sums:
    """A reveal's alternative is usually a declare, so these count only hands to which both were open."""
    revealed, chosen, declared = (trials[call] for call in (REVEAL, ANY_CALL, DECLARE))
    is_open = revealed.standing == PASS
    forced_gain, chosen_gain = (each.twice_margin - declared.twice_margin for each in (revealed, chosen))
    return {
        "reveal_kind_gain": _gain_by_kind(trials, is_open),
        "reveal_grade_over_declare": binned(forced_gain, _grade_axis(chances), where=is_open, unit=2),
        "reveal_over_declare": binned(chosen_gain, (0, 1), where=is_open & (chosen.call == REVEAL), unit=2),
    }


def _try_safe_zeros(setup: ExperimentSetup, first: int, size: int) -> Sums:
    batch, seats = setup.deal(first, size)
    wanted = may_be_safe_zero(batch["hands"][np.arange(size), seats], batch["trump"])
    trials = call_trials(setup.lineup, batch[wanted], seats[wanted])
    revealed = trials[REVEAL]
    counted = (revealed.standing == PASS) & is_safe_zero(revealed.kept, revealed.trump, revealed.bid)
    return {"reveal_kind_gain": _gain_by_kind(trials, counted)}


def _gain_by_kind(trials: dict[int, PlayedHands], counted: Column) -> ClusterSums:
    """Sum a reveal's gain over a pass and over a declare, by the kind of hand."""
    revealed = trials[REVEAL]
    kind = reveal_kinds(revealed.kept, revealed.trump, revealed.bid), len(REVEAL_KINDS)
    gains = (revealed.twice_margin - trials[call].twice_margin for call in (PASS, DECLARE))
    return stacked([binned(gain, kind, where=counted, unit=2) for gain in gains])


def _chances(batch: Batch, hands: PlayedHands, call: int) -> Column:
    """Return the chance that `learned` gives each hand with this call, before a card is played."""
    rated = batch.copy()
    rated["laid"], rated["hands"] = hands.laid[:, None], hands.dealt[:, None]
    return rate_bids(rated, load_weights(None))["chance"][np.arange(len(batch)), hands.seat, call]


def _grade_axis(chances: Column) -> tuple[Column, int]:
    """The grades only sort hands from poor to good. How each grade then fares is measured."""
    return np.minimum(GRADES * chances, GRADES - 1).astype(np.int64), GRADES
