"""What a system is worth against another bot, and what each of its lines adds.

A line is priced by a paired trial: the same hands are played with it and without it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from analyzer.bots.base import Bot
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for, make_bot
from analyzer.bots.trump_mix import with_trump_mix
from analyzer.common.arguments import checked_deals, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.language import _
from analyzer.common.statistics import json_numbers
from analyzer.common.version import VERSION
from analyzer.conditions.system import Line, System
from analyzer.drawing.readings import Reading
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import Batch, made_bids, record_of
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json
from analyzer.game.rules import Rules
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.rules_writing import unusual_fields
from analyzer.game.scoring import most_points
from analyzer.game.seats import SEATS
from analyzer.study.systems.trial import Trial, lineups_of, own_margins, own_values
from analyzer.study.systems.tuning import numbers_in, tuned
from analyzer.study.trials.measuring import DEALS, Sums, add_up, mean, rate, result_of, summed

DEFAULT_DEALS = 20_000
LARGEST_CHUNK = 1000  # deals; each is played three times for each line


@dataclass(frozen=True)
class Mishap:
    """One deal, played with a line and without it. Adding two keeps the one in which the line lost more."""

    loss: float  # of margin
    seat: int
    followed: Record
    otherwise: Record

    def __add__(self, other: "Mishap") -> "Mishap":
        return other if other.loss > self.loss else self


class LinePrice(NamedTuple):
    line: Line
    used: Reading  # the share of hands in which it decided something
    worth: Reading  # the margin a hand that is lost without it
    worst: Mishap | None  # None if it never lost


class Tuning(NamedTuple):
    original: System
    gain: Reading  # on the original, over deals that played no part in the tuning


@dataclass(frozen=True)
class Price:
    system: System
    opponents: str
    weights: str | None
    seed: int
    deals: int
    complete: bool
    rules: Rules
    margin: Reading
    made: Reading
    lines: list[LinePrice]
    tuning: Tuning | None = None

    @property
    def tuned_lines(self) -> list[tuple[Line, Line]]:
        """Each line that the tuning changed, as it was and as it is."""
        pairs = zip(
            (self.tuning.original if self.tuning else self.system).lines, self.system.lines, strict=True
        )
        return [(old, new) for old, new in pairs if old != new]

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        fields: dict[str, Any] = {
            "version": VERSION,
            "weights": self.weights,
            "seed": self.seed,
            "deals": self.deals,
        }
        fields |= {"complete": self.complete, "premiums": self.rules.premiums, **unusual_fields(self.rules)}
        fields |= {"opponents": self.opponents, "hands": self.margin.hands}
        fields |= _mean_fields("margin", self.margin) | _rate_fields("made", self.made)
        if self.tuning:
            changes = [
                {"line": new.number, "was": old.text, "text": new.text} for old, new in self.tuned_lines
            ]
            fields |= _mean_fields("tuning_gain", self.tuning.gain) | {"tuned": changes}
        return fields | {"lines": [*map(_line_fields, self.lines)]}


def price_system(
    system: System,
    opponents: BotLike = DEFAULT_BOT,
    *,
    deals: int | float | str = DEFAULT_DEALS,
    rules: RulesLike = None,
    tune: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Price:
    """Play each deal with the system in each seat, against two of `opponents`, and again without each line.

    With `tune`, its numbers are first tuned on as many other deals, and the tuned system is priced. Raises
    `BadInput` for a bad argument. On Ctrl-C during the pricing, raises `Interrupted` with the price so far.
    """
    agreed = checked_rules(rules).for_one_deal
    total, seed = checked_deals(deals, 2 * most_points(agreed.scoring)), checked_seed(seed)
    if tune and not numbers_in(system):
        raise BadInput(_("the system has no numbers to tune"))
    with make_bot(opponents) as bot:
        lineup = lineups_of(system, bot)[0]
        pricing = _Pricing(bot, seed, with_trump_mix(agreed, lineup))
        settings = {"jobs": jobs_for(jobs, opponents), "progress": progress, "largest_chunk": LARGEST_CHUNK}

        def gains(start: System, variants: Sequence[System]) -> list[Reading]:
            try:
                sums = add_up(partial(pricing.gains, start, variants, total), lineup, total, **settings)
            except Interrupted as stopped:  # part of one trial is no result, so pass on what stopped it
                raise stopped.__context__ or KeyboardInterrupt from None
            return [mean(sums[place]) for place in range(len(variants))]

        original, system = (system, tuned(system, gains)) if tune else (None, system)
        read = partial(pricing.price, system, original, total)
        return result_of(read, partial(pricing.prices, system, original), lineup, total, **settings)


class _Pricing(NamedTuple):
    opponents: Bot
    seed: int
    rules: Rules

    def trial(self, system: System, first: int, size: int) -> Trial:
        return Trial(system, self.opponents, deal_batch(self.seed, first, size, rules=self.rules))

    def gains(self, system: System, variants: Sequence[System], skipped: int, first: int, size: int) -> Sums:
        trial = self.trial(system, skipped + first, size)
        margins = own_margins(trial.playings)
        return {
            place: summed(own_margins(trial.played_by(each)) - margins, unit=2)
            for place, each in enumerate(variants)
        }

    def prices(self, system: System, original: System | None, first: int, size: int) -> Sums:
        trial = self.trial(system, first, size)
        margins, made = own_margins(trial.playings), own_values(made_bids(trial.playings))
        sums: Sums = {"margin": summed(margins, unit=2), "made": summed(made)}
        if original:
            sums["tuning"] = summed(margins - own_margins(trial.played_by(original)), unit=2)
        for line, used in trial.used().items():
            without = trial.played_without([line], used)
            worth = margins - own_margins(without)
            sums[line.number] = {"used": summed(used), "worth": summed(worth, unit=2)}
            if (worth < 0).any():
                sums[line.number]["worst"] = _worst(trial.playings, without, worth)
        return sums

    def price(self, system: System, original: System | None, asked: int, sums: Sums) -> Price:
        by_line = [(line, sums[line.number]) for line in system.lines]
        return Price(
            system=system,
            opponents=self.opponents.name,
            weights=self.opponents.weights,
            seed=self.seed,
            deals=sums[DEALS],
            complete=sums[DEALS] == asked,
            rules=self.rules,
            margin=mean(sums["margin"]),
            made=rate(sums["made"]),
            lines=[
                LinePrice(line, rate(each["used"]), mean(each["worth"]), each.get("worst"))
                for line, each in by_line
            ],
            tuning=Tuning(original, mean(sums["tuning"])) if original else None,
        )


def _worst(playings: Batch, without: Batch, twice_worth: Any) -> Mishap:
    deal, seat = divmod(int(np.argmin(twice_worth.T)), SEATS)  # the first deal, however the deals are split
    records = (record_of(each[seat, deal]) for each in (playings, without))
    return Mishap(-int(twice_worth[seat, deal]) / 2, seat, *records)


def _mean_fields(name: str, reading: Reading) -> dict[str, Any]:
    return {name: json_numbers(reading.value), f"{name}_se": json_numbers(reading.se)}


def _rate_fields(name: str, reading: Reading) -> dict[str, Any]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), map(json_numbers, reading[:3]), strict=True))


def _line_fields(price: LinePrice) -> dict[str, Any]:
    worst = price.worst and {
        "seat": price.worst.seat + 1,
        "loss": price.worst.loss,
        "with": record_to_json(price.worst.followed),
        "without": record_to_json(price.worst.otherwise),
    }
    fields = {"line": price.line.number, "text": price.line.text, **_rate_fields("used", price.used)}
    return fields | _mean_fields("worth", price.worth) | {"worst": worst}
