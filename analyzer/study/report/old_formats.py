"""Converts the data of an earlier release, once, to what the report's figures and sections read.

A result that the old data lacks becomes sums of no hands, which read as no measurement, and the figures that
rest on it are left out.
"""

from dataclasses import replace

import numpy as np

from analyzer.common.clustered_means import ClusterSums, cluster_sums
from analyzer.common.statistics import Estimate
from analyzer.drawing.readings import Reading
from analyzer.game.auction import CALLS
from analyzer.game.cards import RANKS, SUITS
from analyzer.study.report.example_hands import EXAMPLES
from analyzer.study.report.experiments.calls import GRADES
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.experiments.shapes import REVEAL_KINDS
from analyzer.study.report.experiments.strategy import STRATEGY
from analyzer.study.report.experiments.variants import VARIANTS
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.trials.measuring import DEALS

# By experiment, the results that format 1 lacks, with the shapes of their cells
NOT_IN_FORMAT_1: dict[str, dict[str, tuple[int, ...]]] = {
    PLAIN: {"void_by_trumps": (RANKS + 1, 2)},
    "calls": {
        "declare_gain": (RANKS + 2, 2 * SUITS + 1),
        "declare_variance": (RANKS + 2,),
        "reveal_grade_over_declare": (GRADES,),
        "reveal_kind_gain": (2, len(REVEAL_KINDS)),
    },
    "opponents": dict.fromkeys(("against_baseline", "as_baseline"), (RANKS + 1,)),
    "lays": dict.fromkeys(("middle_over_low", "middle_over_high"), ()),
    EXAMPLES: {},
}
FIGURES_NOT_IN_FORMAT_1 = frozenset(
    {"when-to-declare", "declare-by-opponents", "when-to-reveal", "void-worth"}
)
FIGURES_NOT_IN_FORMAT_3 = frozenset({"strategy-parts", "making-a-void"})
# The figure files of earlier releases, which a report's manifest may list
FORMER_FIGURES = (
    *("declare-gain", "declare-gain-forced", "reveal-gain", "reveal-gain-forced", "gain-by-risk"),
    *("what-to-lay", "first-lead", "declare-defence", "reveal-defence"),
    *(f"example-{name}" for name in ("crib", "lay", "reveal", "leads", "declare-defence", "reveal-defence")),
)


def converted(evidence: Evidence) -> Evidence:
    """Old data is saved again under a later number, so its experiments are what tell it apart."""
    if STRATEGY in evidence.experiments:
        return evidence
    old = _from_format_1(evidence) if "crib" in evidence.experiments else evidence
    # Its trials of lays are not split by hand, and the mean of making a void would mislead.
    unsplit = {name: sums[None, None] for name, sums in old["lays"].items() if name != DEALS}
    changes = {
        STRATEGY: {},
        "calls": old["calls"] | {"declare_chosen": _no_hands(RANKS + 2, 2 * SUITS + 1)},
        "lays": old["lays"] | unsplit | {"make_a_void": _no_hands(1, 1)},
        "seats": old["seats"] | {"cost": old["seats"]["cost"][None, None]},
    }
    return replace(
        old,
        experiments={VARIANTS: {}, **old.experiments, **changes},
        omitted=old.omitted | FIGURES_NOT_IN_FORMAT_3 | ({VARIANTS} - old.experiments.keys()),
        unconverted=evidence.experiments,
    )


def _no_hands(*shape: int) -> ClusterSums:
    return cluster_sums(np.zeros((0, *shape)))


def _from_format_1(old: Evidence) -> Evidence:
    experiments = dict(old.experiments)
    for experiment, shapes in NOT_IN_FORMAT_1.items():
        empty = {name: _no_hands(*shape) for name, shape in shapes.items()}
        experiments[experiment] = empty | experiments.get(experiment, {})
    experiments["calls"]["attempts_made"] = old["calls"]["made"]  # hopeless hands were not told apart
    # It has a small table of experts of its own, whose sums are the change from the bot's table.
    changes = old.experiments.get("experts", {})
    rates = {
        (table, premium): _changed(made_rate(old.tallies, premium), changes[result][premium])
        for table, result in (("experts", "made"), ("outplayed", "outplayed_made"))
        for premium in range(CALLS)
        if result in changes and changes[result][premium].count
    }
    return replace(
        old,
        experiments=experiments,
        expert_rates=rates or old.expert_rates,
        omitted=FIGURES_NOT_IN_FORMAT_1,
    )


def _changed(usual: Reading, change: ClusterSums) -> Reading:
    found = Estimate(usual.value + change.mean.value, np.hypot(usual.se, change.mean.se))
    value, low, high = np.clip([found.value, found.low, found.high], 0, 1).tolist()
    return Reading(value, low, high, int(change.count))
