"""What changes from one set of rules to another: the calls, the seats, a game's length, and skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, make_bot
from analyzer.bots.trump_mix import with_trump_mix
from analyzer.common.arguments import checked_deals, checked_jobs, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.common.statistics import json_numbers
from analyzer.common.version import VERSION
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP, TRUMPS
from analyzer.game.names import SUIT_ORDER, trump_code
from analyzer.game.rules import CLASSIC, REVISED, Rules
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.rules_writing import match_fields
from analyzer.game.scoring import most_points
from analyzer.game.seats import SEATS
from analyzer.study.comparison.trial import compared_sums, game_of
from analyzer.study.trials.measuring import DEALS, Sums, mean, paired_change, rate, result_of
from analyzer.study.trials.rotations import rotations

WEAKER_BOT = "heuristic"
SIDES = ("a", "b")
ANY_TRUMP = TRUMPS
EACH_TRUMP = (*SUIT_ORDER, NO_TRUMP)


class ComparedMeasure(NamedTuple):
    sums: str  # their name in the trial
    cell: tuple[int, ...] = ()
    unit: Unit = Unit.RATE
    trumps: tuple[int, ...] = ()  # the places along a last axis, if it is measured by trump


# Those that `chart` also has bear the same names there.
MEASURES = {
    "trump-share": ComparedMeasure("trumps", trumps=EACH_TRUMP),
    **{
        name: ComparedMeasure(sums, (call,), trumps=(ANY_TRUMP, *EACH_TRUMP))
        for name, sums, call in (
            ("made", "made", PASS),
            ("declare-rate", "held", DECLARE),
            ("declare-made", "made", DECLARE),
            ("reveal-rate", "held", REVEAL),
            ("reveal-made", "made", REVEAL),
        )
    },
    **{f"seat-{seat + 1}-margin": ComparedMeasure("margin", (seat,), Unit.SIGNED) for seat in range(SEATS)},
    "first-dealer-wins": ComparedMeasure("dealer"),
    "game-length": ComparedMeasure("length", unit=Unit.PLAIN),
    "skill": ComparedMeasure("skill"),
}


class ComparisonRow(NamedTuple):
    measure: str
    trump: int
    a: Reading
    b: Reading
    change: Reading  # from A to B

    @property
    def unit(self) -> Unit:
        return MEASURES[self.measure].unit

    def to_json(self) -> dict[str, Any]:
        trump = None if self.trump == ANY_TRUMP else trump_code(self.trump)
        fields: dict[str, Any] = {"measure": self.measure, "trump": trump}
        for name, reading in zip((*SIDES, "change"), (self.a, self.b, self.change), strict=True):
            fields |= zip((name, f"{name}_low", f"{name}_high"), json_numbers(reading[:3]), strict=True)
        counts = {"a_count": self.a.hands, "b_count": self.b.hands}
        return fields | counts | {"clear": bool(self.change.side_of())}


@dataclass(frozen=True)
class Comparison:
    """`complete` is false if Ctrl-C cut the run short."""

    sides: tuple[Rules, ...]
    bot: str
    stronger: str
    weaker: str
    weights: str | None
    seed: int
    sums: Sums = field(repr=False)
    complete: bool = True

    @property
    def deals(self) -> int:
        return int(self.sums[DEALS])

    @property
    def matches(self) -> int:
        """The number of games to a target, which is also that of the uneven matches."""
        return int(self.sums["skill"].size[0])

    @cached_property
    def rows(self) -> list[ComparisonRow]:
        """Every measure, in all deals and by trump, apart from those of which neither side has a case."""
        rows = []
        for name, measure in MEASURES.items():
            read = rate if measure.unit is Unit.RATE else mean
            for trump in measure.trumps or [ANY_TRUMP]:
                cell = (*measure.cell, trump) if measure.trumps else measure.cell
                a, b = (read(self.sums[measure.sums][side, *cell]) for side in range(len(SIDES)))
                rows.append(ComparisonRow(name, trump, a, b, paired_change(self.sums, measure.sums, cell)))
        return [row for row in rows if row.a.hands or row.b.hands]

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        sides = (match_fields(rules) | {"game_to": game_of(rules).target} for rules in self.sides)
        return {
            "version": VERSION,
            "weights": self.weights,
            "seed": self.seed,
            "deals": self.deals,
            "matches": self.matches,
            "complete": self.complete,
            "bot": self.bot,
            "stronger": self.stronger,
            "weaker": self.weaker,
            **dict(zip(SIDES, sides, strict=True)),
            "rows": [row.to_json() for row in self.rows],
        }


def checked_sides(
    named: Sequence[RulesLike], premiums: bool = True, *, first_trump: int | None = None, **ending: int | None
) -> list[Rules]:
    """Read two sets of rules, or one to follow classic. The flags override both, where they can apply."""
    sides = [checked_rules(each, premiums, **ending) for each in (CLASSIC, *named)[-2:]]
    bases = {rules.base for rules in sides}
    return [
        rules if rules.base == CLASSIC and REVISED in bases else checked_rules(rules, first_trump=first_trump)
        for rules in sides
    ]


def compare_rules(
    first: Rules,
    second: Rules,
    deals: int,
    *,
    bot: BotLike = DEFAULT_BOT,
    stronger: BotLike = DEFAULT_BOT,
    weaker: BotLike = WEAKER_BOT,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play the same deals under both rules, with `bot` in every seat. `stronger` also meets two of `weaker`.

    Raises `BadInput` for a bad argument, and on Ctrl-C `Interrupted`, with what was finished.
    """
    if first == second:
        raise BadInput(_("both sets of rules are the same, so there is nothing to compare"))
    total = checked_deals(deals, max(most_points(game_of(rules).scoring) for rules in (first, second)))
    seed, jobs = checked_seed(seed), checked_jobs(jobs)
    with make_bot(bot) as player, make_bot(stronger) as better, make_bot(weaker) as worse:
        table, everyone = Lineup((player,) * SEATS), Lineup((player, better, worse))
        sides = tuple(with_trump_mix(rules, table) for rules in (first, second))
        names = player.name, better.name, worse.name

        def read(sums: Sums) -> Comparison:
            return Comparison(sides, *names, everyone.weights, seed, sums, complete=sums[DEALS] == total)

        work = partial(compared_sums, sides, table, rotations(better, worse), seed, total)
        return result_of(read, work, table, total, jobs=jobs, progress=progress)
