"""Classic against revised rules, both with the report's scoring."""

from dataclasses import replace

from analyzer.bots.registry import DEFAULT_BOT
from analyzer.game.rules import BASES, Rules
from analyzer.study.comparison.comparison import WEAKER_BOT, Comparison, compare_rules
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.trials.measuring import Sums

VARIANTS = "classic-and-revised"  # the name of the experiment, and of its figure
SHARE = 0.1


def _sides(rules: Rules) -> tuple[Rules, ...]:
    return tuple(replace(rules.for_one_deal, base=base) for base in BASES)


def compare_variants(setup: ExperimentSetup) -> Sums:
    classic, revised = _sides(setup.rules)
    return compare_rules(
        classic,
        revised,
        setup.share(SHARE),
        bot=setup.lineup.bots[0],
        seed=setup.seed,
        jobs=setup.jobs,
        progress=setup.progress,
    ).sums


def variants_of(evidence: Evidence) -> Comparison:
    plan = evidence.plan
    return Comparison(
        _sides(plan.rules), plan.bots[0], DEFAULT_BOT, WEAKER_BOT, plan.weights, plan.seed, evidence[VARIANTS]
    )
