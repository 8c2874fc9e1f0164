"""Classic against revised rules, both with the report's scoring."""

import numpy as np

from analyzer.bots.registry import DEFAULT_BOT
from analyzer.game.rules import CLASSIC, REVISED, Rules
from analyzer.study.comparison.comparison import WEAKER_BOT, Comparison, compare_rules
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.matches import FIRST_TRUMP, rules_played
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.trials.measuring import Sums

VARIANTS = "classic-and-revised"  # the name of the experiment, and of its figure
SHARE = 0.1


def _sides(rules: Rules) -> tuple[Rules, ...]:
    scoring = rules.scoring
    return Rules(CLASSIC, scoring=scoring), Rules(REVISED, scoring=scoring, first_trump=rules.first_trump)


def compare_variants(setup: ExperimentSetup) -> Sums:
    classic, revised = _sides(setup.rules)
    found = compare_rules(
        classic,
        revised,
        setup.share(SHARE),
        bot=setup.lineup.bots[0],
        seed=setup.seed,
        jobs=setup.jobs,
        progress=setup.progress,
    )
    return found.sums | {FIRST_TRUMP: np.int64(revised.first_trump)}


def variants_of(evidence: Evidence) -> Comparison:
    plan, sides = evidence.plan, _sides(rules_played(evidence, VARIANTS))
    return Comparison(
        sides, plan.bots[0], DEFAULT_BOT, WEAKER_BOT, plan.weights, plan.seed, evidence[VARIANTS]
    )
