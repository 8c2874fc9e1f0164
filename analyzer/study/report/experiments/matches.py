"""The matches behind the appendix on how long a match lasts, and who wins it."""

from dataclasses import replace

import numpy as np

from analyzer.bots.registry import DEFAULT_BOT
from analyzer.game.cards import NO_TRUMP
from analyzer.game.rules import Rules
from analyzer.study.matches.luck_and_skill import better_player_leads
from analyzer.study.matches.match import Matches, run_matches
from analyzer.study.matches.sums import MatchSums
from analyzer.study.report.experiments.calls import BASELINE
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.trials.measuring import DEALS, Sums

GAME, NINE_DEALS = "game-to-100", "nine-deals"
ENDINGS = {GAME: (None, 100), NINE_DEALS: (9, None)}  # the length and the target
SHARE, LONG_SHARE = 0.006, 0.0008  # matches for each of the report's deals
LONG_MATCH = 72  # deals
FIRST_TRUMP = "first_trump"  # the plan, being for single deals, does not keep it
PREFIX = "match_"  # of the names of a match's sums


def _rules_of(name: str, rules: Rules) -> Rules:
    length, target = ENDINGS[name]
    return replace(rules, length=length, target=target)


def play_match(name: str, setup: ExperimentSetup) -> Sums:
    played = run_matches(
        _rules_of(name, setup.rules),
        setup.share(SHARE),
        bot=setup.lineup.bots[0],
        seed=setup.seed,
        jobs=setup.jobs,
        progress=setup.progress,
    )
    sums = {PREFIX + name: part for name, part in played.sums._asdict().items()}
    return sums | {DEALS: np.int64(played.deals), FIRST_TRUMP: np.int64(setup.rules.first_trump)}


def rules_played(evidence: Evidence, name: str) -> Rules:
    """Return the report's rules, with the first trump of an experiment's matches."""
    return replace(evidence.plan.rules, first_trump=int(evidence[name].get(FIRST_TRUMP, NO_TRUMP)))


def matches_of(evidence: Evidence, name: str) -> Matches:
    plan = evidence.plan
    parts = MatchSums(*(evidence[name][PREFIX + field] for field in MatchSums._fields))
    return Matches(
        _rules_of(name, rules_played(evidence, name)), plan.bots, plan.weights, plan.seed, True, parts
    )


def play_better_player(setup: ExperimentSetup) -> Sums:
    leads = better_player_leads(
        DEFAULT_BOT,
        BASELINE,
        rules=replace(setup.rules, length=LONG_MATCH, target=None),
        matches=setup.share(LONG_SHARE),
        seed=setup.seed,
        jobs=setup.jobs,
    )
    return {"leads": leads, DEALS: leads.size.sum()}
