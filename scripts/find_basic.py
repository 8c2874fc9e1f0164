"""Improves a system by machine, against two of `learned`. This is how the basic strategy was found.

    python scripts/find_basic.py analyzer/bots/systems/basic.en.txt found.txt --steps play,lay,call

The system to start from is in English, defines `points` and `spare`, and names cards as `PLAYS` does.
Each step deals afresh, proposes changes, and keeps them only if a paired trial shows a gain.

- play: one round of policy iteration. At each of the system's turns, every legal card is played out on the
  true deal. Any list of rules can then be priced from those results without playing, so each rule in turn
  is replaced by the best that a beam search finds, and a rule is added while one pays for its line.
- call: the same, from each hand played once after each call.
- lay: each weight of the count goes up and down by one, and each of a list of rules is tried in each place.
  A lay is played out only once in each hand, however many of those systems choose it.

A line and a condition each cost a little, which keeps the system short. What is found reads stiffly, and is
reworded afterwards. Price it on other deals with `ninety-nine-sim system`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from itertools import product
from math import comb
from operator import and_
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot, system_bot
from analyzer.common.files.reading import Content
from analyzer.conditions import moments
from analyzer.conditions.condition import meets
from analyzer.conditions.measures import bit_count
from analyzer.conditions.parsing import parse_condition, parse_groups
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.quantities import POINTS, SPARE, UNDEFINED, Quantity, Term
from analyzer.conditions.system import Kind, Line, System, read_system
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, twice_margins
from analyzer.game.cards import DEALT, LAID, TRICKS
from analyzer.game.seats import SEATS
from analyzer.study.systems.trial import Trial, lineups_of, own_margins
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.turns import hands_at

LINE_COST, CONDITION_COST = 0.012, 0.008  # in margin a hand
MOST_CONDITIONS, BEAM = 3, 6
MOST_RULES = {Kind.LAY: 7, Kind.CALL: 2, Kind.CARD: 15}


def bounds(words: str, *numbers: int) -> list[str]:
    """Return the tests that split the values just below each of the numbers."""
    return [test for number in numbers for test in (f"{words} >= {number}", f"{words} <= {number - 1}")]


def comparisons(first: str, second: str) -> list[str]:
    return [f"{first} {relation} {second}" for relation in ("<", "<=", ">=", ">")]


PLAY_TESTS = [
    *("needs 0", "needs 1", "needs other than 0", *bounds("tricks needed", 0, 1, 2, 3)),
    *("0 tricks to lose", "1 trick to lose", *bounds("tricks to lose", 1, 2, 3)),
    *bounds("spare", -1, 0, 1, 2, 3),
    *bounds("trick number", 2, 4, 6, 8),
    *bounds("trumps", 1, 2, 3, 4),
    *comparisons("trumps", "tricks needed"),
    *comparisons("top cards", "tricks needed"),
    *comparisons("trumps", "trumps out"),
    *bounds("top cards", 1),
    *bounds("bottom cards", 1, 2),
    *bounds("unsafe suits", 1),
    *bounds("trumps out", 1, 3),
    *("second to play", "last to play", "can follow", "cannot follow", "can win", "cannot win"),
    *("cannot lose", "NT", "a trump deal", "a trump trick", "not a trump trick", "a defender"),
    *("holder needs 0", "holder needs >= 1", "the holder is winning", "the holder is not winning"),
    "holder still to play",
]
CARDS = [
    f"the {end} {cards}"
    for cards in (
        *("card", "winner", "loser", "trump", "side card", "middle card", "top card", "bottom card"),
        *("card of the longest side suit", "card of the shortest side suit", "known-void card"),
    )
    for end in ("highest", "lowest")
]
# A rule is about a lead, about winning or losing a trick, or about a discard, so that it is easy to look up.
FOLLOWING = [card for card in CARDS if card.endswith(("winner", "loser"))]
DISCARD = "if cannot follow, "
PLAYS = [
    *(f"play {card}" for card in FOLLOWING),
    *(f"lead {card}" for card in CARDS if card not in FOLLOWING),
    *(f"{DISCARD}play {card}" for card in CARDS if card not in FOLLOWING and not card.endswith(" trump")),
]
CALL_TESTS = [
    *bounds("bid", 1, 2, 4),
    *bounds("trumps", 1, 4, 6),
    *bounds("unsafe suits", 1, 2),
    *bounds("sixes", 2, 3),
    *bounds("low cards", 5, 6),
    *(f"{cards} = bid" for cards in ("trumps", "top trumps", "high trumps", "top trumps + side aces")),
    *("trumps = top trumps", "trumps = high trumps", "NT", "a trump deal", "seat 1"),
]
COUNTED = {  # and about how many a hand has
    **dict.fromkeys(("high cards", "middle cards", "low cards"), 4),
    **dict.fromkeys(
        ("aces", "kings", "queens", "sevens", "sixes", "high trumps", "low trumps", "side kings"), 1
    ),
    **{"trumps": 3, "top trumps": 0, "singletons": 0, "voids": 0, "safe suits": 1, "longest suit": 5},
}
LAY_RULES = [
    *(f"keep the most {cards}" for cards in ("trumps", "aces", "sixes", "voids", "low cards", "safe suits")),
    *(f"keep the most {cards}" for cards in ("high trumps", "longest suit", "aces + sixes", "trumps + aces")),
    *(
        f"keep the most {cards}"
        for cards in ("trumps + aces + sixes", "voids + singletons", "kings", "sevens")
    ),
    *(
        f"lay the most {cards}"
        for cards in ("middle cards", "queens", "kings", "side middle cards + side queens")
    ),
    *(f"if bid <= 2, keep the most {cards}" for cards in ("low cards", "sixes", "voids")),
    *(f"if bid >= 3, keep the most {cards}" for cards in ("trumps", "aces", "high cards", "voids")),
    *(f"if bid <= 1, lay the most {cards}" for cards in ("trumps", "high cards")),
]


def system_of(lines: Sequence[str]) -> System:
    return read_system(Content("\n".join(lines) + "\n"))


def texts(system: System, *kinds: Kind) -> list[str]:
    return [line.text for line in system.lines if line.rule.kind in kinds]


def with_rules(system: System, kind: Kind, rules: Sequence[str]) -> System:
    return system_of([text for each in Kind for text in (rules if each is kind else texts(system, each))])


class Rule(NamedTuple):
    tests: tuple[str, ...]
    action: str

    def __str__(self) -> str:
        tests = [*["cannot follow"] * self.action.startswith(DISCARD), *self.tests]
        action = self.action.removeprefix(DISCARD)
        return f"if {' and '.join(tests)}, {action}" if tests else action

    @classmethod
    def of(cls, text: str) -> "Rule":
        when, _, action = text.removeprefix("if ").rpartition(", ")
        tests = tuple(when.split(" and ")) if when else ()
        if "cannot follow" in tests and DISCARD + action in PLAYS:
            return cls(tuple(each for each in tests if each != "cannot follow"), DISCARD + action)
        return cls(tests, action)

    @property
    def cost(self) -> float:
        return LINE_COST + CONDITION_COST * len(self.tests)


class Results:
    """What each choice led to at some turns, as its share of the mean margin. Arrays have a row a turn."""

    def __init__(self, tests: list[str], actions: list[str], is_met: Any, margins: Any) -> None:
        """`margins` has what each action gains on the choice that no rule makes, or NaN if it names none."""
        self.tests, self.actions, self.is_met, self.margins = tests, actions, is_met, margins
        self._by_test = dict(zip(tests, np.ascontiguousarray(is_met.T), strict=True))
        self._by_action = dict(zip(actions, np.ascontiguousarray(margins.T), strict=True))

    def following(self, rules: Sequence[Rule]) -> tuple[Any, Any]:
        """Return the rule that decides each turn, and what it gains."""
        deciding, gains = np.zeros(len(self.margins), np.int8), np.zeros(len(self.margins), np.float32)
        is_open = self.meeting(())
        for rule in rules:
            margins = self._by_action[rule.action]
            fits = is_open & self.meeting(rule.tests) & (margins == margins)
            is_open = is_open ^ fits
            deciding += is_open
            np.copyto(gains, margins, where=fits)
        return deciding, gains

    def meeting(self, tests: Sequence[str]) -> Any:
        return reduce(and_, (self._by_test[test] for test in tests), self._by_test[""])

    def worth(self, rules: Sequence[Rule]) -> float:
        return float(self.following(rules)[1].sum(dtype=float)) - sum(rule.cost for rule in rules)

    def with_best_rule(self, rules: list[Rule], starts: Sequence[tuple[str, ...]], depth: int) -> list[Rule]:
        """Insert the rule that gains most, if any pays. It has up to `depth` tests more than a start."""
        deciding, gains = self.following(rules)
        best, most = rules, 0.0
        for _ in range(depth):
            found: dict[tuple[str, ...], float] = {}
            for start in starts:
                turns, sums = self.meeting(start), []
                for place in range(len(rules) + 1):
                    rows = np.flatnonzero(turns & (deciding == place))
                    changes = self.margins.take(rows, axis=0) - gains[rows, None]
                    changes = np.fmax(changes, 0) + np.fmin(changes, 0)  # which makes 0 of NaN
                    sums.append(self.is_met.take(rows, axis=0).astype(np.float32).T @ changes)
                totals = np.cumsum(sums[::-1], axis=0)[::-1]  # by place, test and action
                for test, name in enumerate(self.tests):
                    tests = tuple(each for each in self.tests if each and each in (*start, name))
                    place, action = np.unravel_index(totals[:, test].argmax(), totals[:, test].shape)
                    rule = Rule(tests, self.actions[action])
                    if len(tests) <= MOST_CONDITIONS:
                        found[tests] = totals[place, test, action] - rule.cost
                        if found[tests] > most:
                            best, most = [*rules[:place], rule, *rules[place:]], found[tests]
            longer = [tests for tests in found if len(tests) > len(starts[0])]
            starts = sorted(longer, key=found.__getitem__)[-BEAM:]
        return best

    def improved(self, rules: list[Rule], most_rules: int) -> list[Rule]:
        for rule in list(rules):
            others = [each for each in rules if each != rule]
            starts = [tuple(each for each in rule.tests if each != dropped) for dropped in rule.tests]
            rules = max(rules, self.with_best_rule(others, [rule.tests, *starts], 1), key=self.worth)
        for _ in range(3):
            rules = self.with_best_rule(rules, [()], MOST_CONDITIONS)
            if len(rules) > most_rules:
                rules = max(([each for each in rules if each != rule] for rule in rules), key=self.worth)
        return rules


condition_of = cache(parse_condition)


def tested(tests: list[str], hands: PlayedHands, scope: str, spare: str = "") -> Any:
    conditions = [condition_of(test.replace("spare", spare), scope) for test in tests]
    values: dict[Any, Any] = {}  # many tests share a term
    for each in conditions:
        if hasattr(each, "term") and each.term not in values:
            values[each.term] = each.term.of(hands)
    return np.column_stack(
        [
            np.isin(values[each.term], list(each.values)) if hasattr(each, "term") else meets(each, hands)
            for each in conditions
        ]
    )


def named_card(action: str, hands: PlayedHands) -> Any:
    """Return the card that a system plays by this rule, as a set, which is empty if the rule names none."""
    end, counted = term_of(action.partition("the ")[2], "played").quantity.end_of
    cards = moments.at_end(
        end, moments.legal(hands) & (counted.among or counted.which)(hands.trump if counted.among else hands)
    )
    if action.startswith(("lead", DISCARD)):
        can_follow = Term(moments.CAN_FOLLOW).of(hands)
        cards = np.where(can_follow == (UNDEFINED if action.startswith("lead") else 0), cards, 0)
    return cards & -cards


def played_out(lineup: Lineup, batch: Batch, seat: int, hands: PlayedHands) -> Any:
    """Return the seat's margin after each legal card, by deal and by the card's place among them."""
    margins, left = np.repeat(hands.margin[:, None], TRICKS, axis=1), moments.legal(hands)
    for choice in range(TRICKS):
        card, left = left & -left, left & (left - 1)
        for place in range(SEATS):
            rows = np.flatnonzero((card != 0) & (card != hands.played) & (hands.now.place == place))
            deals, before = batch.take(rows), SEATS * (hands.now.trick[0] - 1) + place
            deals["play"][:, before] = bit_count(card[rows] - 1)
            lineup.play(deals, before + 1)
            margins[rows, choice] = twice_margins(deals)[:, seat] / 2
    return margins


def card_results(trial: Trial, tests: list[str]) -> Results:
    spare = next(line.text for line in trial.system.lines if line.rule.adds_to is SPARE).partition("= ")[2]
    lineups, is_met, gains = lineups_of(trial.system, trial.opponents), [], []
    for seat, trick in product(range(SEATS), range(1, TRICKS)):
        batch = trial.playings[seat]
        hands = hands_at(batch, np.full(len(batch), seat), trick)
        margins = played_out(lineups[seat], batch, seat, hands)
        matters = np.ptp(margins, axis=1) > 0
        hands, margins = hands.indexed(matters), margins[matters]
        cards = np.column_stack([named_card(each, hands) for each in ["play the lowest card", *PLAYS]])
        places = bit_count(moments.legal(hands)[:, None] & (cards - 1)) % TRICKS
        named = np.where(cards != 0, np.take_along_axis(margins, places, axis=1), np.nan)
        gains.append(((named[:, 1:] - named[:, :1]) / trial.playings.size).astype(np.float32))
        is_met.append(tested(tests, hands, "held", spare))
    return Results(tests, PLAYS, np.concatenate(is_met), np.concatenate(gains))


def call_results(trial: Trial, tests: list[str]) -> Results:
    is_met, gains = [], []
    for seat, lineup in enumerate(lineups_of(trial.system, trial.opponents)):
        playings = np.tile(trial.playings[seat], (CALLS, 1))
        playings["intent"][..., seat] = [[PASS], [DECLARE], [REVEAL]]
        lineup.run(playings.reshape(-1))
        margins = twice_margins(playings)[..., seat].T / 2
        gains.append((margins[:, 1:] - margins[:, :1]) / trial.playings.size)
        is_met.append(tested(tests, played_hands(playings[0], seat), "kept"))
    return Results(
        tests, ["declare", "reveal"], np.concatenate(is_met), np.concatenate(gains).astype(np.float32)
    )


def better_rules(trial: Trial, kind: Kind) -> System:
    rules = [Rule.of(text) for text in texts(trial.system, kind)]
    known = [
        *(PLAY_TESTS if kind is Kind.CARD else CALL_TESTS),
        *(test for rule in rules for test in rule.tests),
    ]
    results = (card_results if kind is Kind.CARD else call_results)(trial, ["", *dict.fromkeys(known)])
    return with_rules(trial.system, kind, [*map(str, results.improved(rules, MOST_RULES[kind]))])


def cost_of(system: System) -> float:
    return sum(LINE_COST + CONDITION_COST * len(line.rule.terms) for line in system.lines)


@cache
def term_of(counted: str, scope: str) -> Term:
    return parse_groups(counted, scope)[0]


def reweighted(system: System, count: Quantity, counted: str, step: int) -> System:
    """Return the system with one weight of a count changed. Reading each such sum would be slow."""
    line = next(line for line in system.lines if line.rule.adds_to is count)
    addends = re.findall(r"([=+-]) (?:(\d+) \* )?([a-z][a-z ]*[a-z])", line.text)
    weights = {cards: int(weight or 1) * (-1 if sign == "-" else 1) for sign, weight, cards in addends}
    weights[counted] = weights.get(counted, 0) + step
    weights = {
        cards: weights[cards] for cards in sorted(weights, key=weights.get, reverse=True) if weights[cards]
    }
    said = " + ".join(f"{weight} * {cards}" for cards, weight in weights.items())
    text = f"{count.code} = " + re.sub(r"\b1 \* ", "", said.replace("+ -", "- "))
    total = tuple(
        (weight, term_of(cards, "held" if count is SPARE else "dealt")) for cards, weight in weights.items()
    )
    changed = line._replace(text=text, rule=line.rule._replace(total=total))
    return System(
        system.text.replace(line.text, text),
        tuple(changed if each is line else each for each in system.lines),
    )


def shifted(system: System, lines: Sequence[Line], shift: int) -> System:
    """Return the system with more or less taken off the points in these bid rules."""
    for line in lines:
        system = system.rewritten(
            line, re.sub(r"(?<=- )\d+", lambda old: str(abs(int(old[0]) + shift)), line.text)
        )
    return system


def count_changes(counted: str, system: System) -> Iterator[System]:
    bids = [line for line in system.lines if line.rule.divisor]
    for step in (-1, 1):  # a heavier weight needs more taken off
        yield reweighted(shifted(system, bids, step * COUNTED[counted]), POINTS, counted, step)


def bid_changes(system: System) -> Iterator[System]:
    for line, shift in product(system.lines, (-2, -1, 1, 2)):
        if line.rule.divisor:
            yield shifted(system, [line], shift)


def lay_changes(rule: str, system: System) -> Iterator[System]:
    """Yield the system without this rule, and with it in each place after the bid."""
    others = [each for each in texts(system, Kind.LAY) if each != rule]
    yield with_rules(system, Kind.LAY, others)
    first = sum(bool(line.rule.divisor) for line in system.lines)
    for place in range(first, len(others) + 1) if len(others) < MOST_RULES[Kind.LAY] else ():
        yield with_rules(system, Kind.LAY, [*others[:place], rule, *others[place:]])


class Lays:
    """What each lay led to in some hands. It is played out the first time that a system chooses it."""

    def __init__(self, trial: Trial) -> None:
        self._lineups = lineups_of(trial.system, trial.opponents)
        self._playings = trial.playings.copy()
        self._margins = np.full((*trial.playings.shape, comb(DEALT, LAID)), UNDEFINED, np.int16)
        self._worths: dict[tuple[System, int], float] = {}

    def worth(self, system: System, deals: int) -> float:
        if (system, deals) not in self._worths:
            margins = [self._margins_in(system, seat, deals).mean() / 2 for seat in range(SEATS)]
            self._worths[system, deals] = float(np.mean(margins)) - cost_of(system)
        return self._worths[system, deals]

    def _margins_in(self, system: System, seat: int, deals: int) -> Any:
        batch = self._playings[seat, :deals]
        batch["laid"][:, seat], batch["premiums"] = 0, False
        Lineup((system_bot("system", system),) * SEATS).bid(batch)
        laid, lays = batch["laid"][:, seat], 0
        for size in range(1, LAID + 1):  # the lay's place in the combinatorial number system
            below = bit_count(batch["hands"][:, seat] & ((laid & -laid) - 1))
            laid, lays = laid & (laid - 1), lays + np.array([comb(n, size) for n in range(DEALT)])[below]
        margins = self._margins[seat]
        new = np.flatnonzero(margins[np.arange(deals), lays] == UNDEFINED)
        played = batch.take(new)
        played["premiums"] = True
        self._lineups[seat].run(played)
        margins[new, lays[new]] = twice_margins(played)[:, seat]
        return margins[np.arange(deals), lays]


def better_lays(trial: Trial) -> System:
    system, lays, deals = trial.system, Lays(trial), trial.playings.shape[1]
    for changes in (
        bid_changes,
        *(partial(count_changes, counted) for counted in COUNTED),
        bid_changes,
        *(partial(lay_changes, rule) for rule in LAY_RULES),
    ):
        likeliest = max(
            (each for each in changes(system) if each != system),
            key=partial(lays.worth, deals=deals // 6),
            default=system,
        )
        system = max(system, likeliest, key=partial(lays.worth, deals=deals))
    return system


@click.command(help="Improves the system in START, and writes the result to FOUND after each step.")
@click.argument("start", type=click.Path(exists=True, path_type=Path))
@click.argument("found", type=click.Path(path_type=Path))
@click.option("--steps", default="play,play,lay,call,play", show_default=True)
@click.option("--deals", type=click.IntRange(min=100), default=120_000, show_default=True, help="A step.")
@click.option("--seed", default=1, show_default=True)
def main(start: Path, found: Path, steps: str, deals: int, seed: int) -> None:
    system, learned = read_system(start), make_bot(DEFAULT_BOT)
    for number, step in enumerate(steps.split(",")):
        dealt, fresh = (deal_batch(seed, (2 * number + part) * deals, deals) for part in range(2))
        trial = Trial(system, learned, dealt)
        proposed = (
            better_lays(trial)
            if step == "lay"
            else better_rules(trial, Kind.CARD if step == "play" else Kind.CALL)
        )
        check = Trial(system, learned, fresh)
        before, after = (own_margins(each).mean() / 2 for each in (check.playings, check.played_by(proposed)))
        if after - cost_of(proposed) > before - cost_of(system):
            system = proposed
            found.write_text(system.text, encoding="utf-8")
        click.echo(f"{step}: {before:+.2f} to {after:+.2f}, {'kept' if system is proposed else 'dropped'}")


if __name__ == "__main__":
    main()
