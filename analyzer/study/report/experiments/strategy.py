"""Prices the basic strategy: the same hands are played with and without each line, and each group of lines.

The strategy's text is stored with its prices, since a later release may ship another.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import make_bot, system_bot
from analyzer.bots.systems.basic import basic_system
from analyzer.common.clustered_means import ClusterSums, cluster_sums, stacked
from analyzer.common.files.reading import Content
from analyzer.common.language import LANGUAGES, language
from analyzer.conditions.measures import trump_length
from analyzer.conditions.system import Kind, Line, System, parse_rule, read_system, split_comment
from analyzer.drawing.readings import Reading
from analyzer.game.auction import PASS
from analyzer.game.batch import made_bids
from analyzer.game.seats import SEATS
from analyzer.study.report.experiments.calls import BASELINE
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.report.experiments.shapes import LONG_TRUMPS, by_hand
from analyzer.study.systems.pricing import LARGEST_CHUNK
from analyzer.study.systems.trial import Trial, own_margins, own_values
from analyzer.study.trials.measuring import Sums, mean, rate, summed
from analyzer.study.trials.rotations import playings_of, rotations

STRATEGY = "strategy"
SHARE, CALLS_SHARE = 0.04, 0.3  # of the report's deals


class Paragraph(NamedTuple):
    heading: str
    notes: list[str]
    lines: list[Line]


class Worth(NamedTuple):
    """What is lost without a line, or without all the lines of a paragraph."""

    used: Reading  # the share of hands in which it decides something
    where_used: Reading
    overall: Reading
    by_hand: ClusterSums  # where it is used, by trumps dealt and by bid


class PricedPart(NamedTuple):
    """A paragraph of the strategy, with its prices."""

    heading: str
    notes: list[str]
    lines: dict[Line, Worth]
    worth: Worth | None  # None if it only defines things

    @property
    def example_line(self) -> Line | None:
        """The line worth most of those that choose. A hand that is bid by no count would teach nothing."""
        choosing = [line for line in self.lines if line.rule.kind is not Kind.COUNT and not line.rule.divisor]
        return max(choosing, key=lambda line: self.lines[line].overall.value, default=None)


def paragraphs_of(system: System) -> list[Paragraph]:
    """Split a system at its blank lines. The first comment of a paragraph is its heading."""
    found = []
    for is_written, run in groupby(enumerate(system.text.split("\n"), 1), lambda row: bool(row[1].strip())):
        if is_written:
            rows = {number: split_comment(text) for number, text in run}
            heading, *notes = [comment for rule, comment in rows.values() if not rule] or [""]
            found.append(Paragraph(heading, notes, [line for line in system.lines if line.number in rows]))
    return found


def price_strategy(setup: ExperimentSetup) -> Sums:
    """The strategy calls so seldom that its calls are priced apart, in far more deals."""
    common, rare = setup.stage(0, 2), setup.stage(1, 2)
    sums = common.add_up(partial(_price, common), setup.share(SHARE), LARGEST_CHUNK)
    sums = rare.add_up(partial(_price_calls, rare), setup.share(CALLS_SHARE)) | sums
    trials = [sums.pop(place) for place in range(len(_groups(basic_system("en"))))]
    worths = {name: stacked([each[name] for each in trials]) for name in trials[0]}
    return sums | worths | {_text_name(lang): basic_system(lang).text for lang in LANGUAGES}


def system_of(sums: Sums, lang: str | None = None) -> System:
    """Return the strategy that was priced, by default in the current language."""
    text = sums.get(_text_name(lang or language())) or sums[_text_name("en")]
    return read_system(Content(text, "basic"))


def priced_parts(sums: Sums) -> list[PricedPart]:
    system = system_of(sums)
    worths = {
        lines: Worth(
            rate(sums["used"][place]),
            mean(sums["where_used"][place]),
            mean(sums["overall"][place]),
            sums["by_hand"][place],
        )
        for place, lines in enumerate(_groups(system))
    }
    return [
        PricedPart(
            heading,
            notes,
            {line: worths[line,] for line in lines},
            worths[*lines,] if _chooses(lines) else None,
        )
        for heading, notes, lines in paragraphs_of(system)
    ]


def _text_name(lang: str) -> str:
    return f"text_{lang}"


def _chooses(lines: Sequence[Line]) -> bool:
    return any(line.rule.kind is not Kind.COUNT for line in lines)


def _groups(system: System) -> list[tuple[Line, ...]]:
    """Return what is left out in each trial, in the order of the sums."""
    paragraphs = [tuple(each.lines) for each in paragraphs_of(system) if _chooses(each.lines)]
    return [*((line,) for line in system.lines), *paragraphs]


def _price(setup: ExperimentSetup, first: int, size: int) -> Sums:
    system, (dealt, _) = basic_system("en"), setup.deal(first, size)
    trial = Trial(system, setup.lineup.bots[0], dealt)
    margins = own_margins(trial.playings)
    is_long = trump_length(dealt["hands"].T, dealt["trump"]) >= LONG_TRUMPS
    by_baseline = playings_of(rotations(make_bot(BASELINE), trial.opponents), dealt)
    declaring = trial.played_by(_declaring(system), is_long)
    declares = own_values(declaring["calls"][..., :SEATS]) != own_values(trial.playings["calls"][..., :SEATS])
    return _worths(trial, of_calls=False) | {
        "margin": summed(margins, unit=2),
        "made": summed(own_values(made_bids(trial.playings))),
        "over_baseline": summed(margins - own_margins(by_baseline), unit=2),
        "long_trumps_declared": summed(own_margins(declaring) - margins, declares, unit=2),
    }


def _price_calls(setup: ExperimentSetup, first: int, size: int) -> Sums:
    """Play only the deals in which the strategy would call in some seat. In the rest, nothing is at stake."""
    system, (dealt, _) = basic_system("en"), setup.deal(first, size)
    bid = dealt.copy()
    Lineup((system_bot("system", system),) * SEATS).bid(bid)
    has_call = bid["premium"] != PASS
    sums = _worths(Trial(system, setup.lineup.bots[0], dealt[has_call]), of_calls=True)
    rest = cluster_sums(np.zeros(size - has_call.sum()), SEATS)
    return {
        place: each | {name: each[name] + rest for name in ("used", "overall")}
        for place, each in sums.items()
    }


def _worths(trial: Trial, *, of_calls: bool) -> Sums:
    """Return the sums of the groups of lines that call, or of all the others, by their places."""
    playings, margins, used_by_line = trial.playings, own_margins(trial.playings), trial.used()
    sums = {}
    for place, lines in enumerate(_groups(trial.system)):
        if all(line.rule.kind is Kind.CALL for line in lines) == of_calls:
            used = np.any([used_by_line[line] for line in lines], axis=0)
            worth = margins - own_margins(trial.played_without(lines, used))
            hands = own_values(playings["hands"]), playings["trump"], own_values(playings["bids"])
            sums[place] = {
                "used": summed(used),
                "where_used": summed(worth, used, unit=2),
                "overall": summed(worth, unit=2),
                "by_hand": by_hand(worth, *hands, where=used, unit=2),
            }
    return sums


def _declaring(system: System) -> System:
    """Add the rule that pays for a strong player, to see whether the strategy's own play can bear it."""
    text = f"if trumps >= {LONG_TRUMPS}, declare"
    return system._replace(lines=(*system.lines, Line(0, text, parse_rule(text))))
