"""The matches behind a club organiser's questions."""

import numpy as np

from analyzer.game.match import MatchRules, match_rules
from analyzer.running.bots import DEFAULT_BOT
from analyzer.studies.matches.match import Matches, run_matches
from analyzer.studies.matches.organiser import better_player_leads
from analyzer.studies.matches.sums import MatchSums
from analyzer.studies.report.bench import Bench
from analyzer.studies.report.calls import BASELINE
from analyzer.studies.report.evidence import DEALS, Evidence, Sums

GAME, NINE_DEALS = "game-to-100", "nine-deals"
RULES = {GAME: match_rules(target=100), NINE_DEALS: match_rules(length=9)}
SHARE, LONG_SHARE = 0.006, 0.0008  # matches for each of the report's deals
LONG_MATCH = 72  # deals
PREFIX = "match_"  # of the names of a match's sums


def play_match(rules: MatchRules, bench: Bench) -> Sums:
    played = run_matches(
        rules,
        bench.share(SHARE),
        bot=bench.lineup.bots[0],
        seed=bench.seed,
        jobs=bench.jobs,
        progress=bench.progress,
    )
    sums = {PREFIX + name: part for name, part in played.sums._asdict().items()}
    return sums | {DEALS: np.int64(played.deals)}


def matches_of(evidence: Evidence, name: str) -> Matches:
    plan = evidence.plan
    parts = MatchSums(*(evidence[name][PREFIX + field] for field in MatchSums._fields))
    return Matches(RULES[name], plan.bots, plan.weights, plan.seed, True, parts)


def play_better_player(bench: Bench) -> Sums:
    leads = better_player_leads(
        DEFAULT_BOT,
        BASELINE,
        length=LONG_MATCH,
        matches=bench.share(LONG_SHARE),
        seed=bench.seed,
        jobs=bench.jobs,
    )
    return {"leads": leads, DEALS: leads.size.sum()}
