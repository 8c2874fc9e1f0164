"""A comparison in words: its finding, its table and its notes, for `compare` and the report."""

from collections.abc import Iterator
from dataclasses import replace

from analyzer.bots.provenance import plain_bot_name
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance, interval_text, plus_minus, short_count
from analyzer.common.terms import ALL, TRUMP_NAMES, capitalised, comma_separated
from analyzer.drawing.readings import NumberFormat, Reading, Unit
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_text
from analyzer.game.rules import DEFAULT_LENGTH, Rules
from analyzer.game.rules_writing import rules_text
from analyzer.game.seats import SEATS
from analyzer.study.comparison.comparison import ANY_TRUMP, Comparison, ComparisonRow
from analyzer.study.comparison.trial import game_of
from analyzer.study.matches.wording import ending_text

MOST_CHANGES = 3  # in the finding

TITLE = Phrase("What do the rules change?")
NAMES = {
    "trump-share": Phrase("share of deals, by trump"),
    "made": Phrase("success rate of ordinary bids"),
    "declare-rate": Phrase("share of hands that declare"),
    "declare-made": Phrase("success rate of declares"),
    "reveal-rate": Phrase("share of hands that reveal"),
    "reveal-made": Phrase("success rate of reveals"),
    **{
        f"seat-{seat}-margin": Phrase("margin of seat {seat}").fill(seat=seat) for seat in range(1, SEATS + 1)
    },
    "first-dealer-wins": Phrase("first dealer's win rate"),
    "game-length": Phrase("number of deals in a game"),
    "skill": Phrase("stronger player's win rate"),
}
FINDING = Phrase("Going from {a} to {b}, {changes}.")
RISES, FALLS = Phrase("the {what} rises from {a} to {b}"), Phrase("the {what} falls from {a} to {b}")
NO_CHANGE = Phrase(
    "These deals show no clear change from {a} to {b} in the bids, the seats, a game's length or skill."
)
GAMES = Phrase("A game's length and the first dealer's wins are from games {ending} ({count:,} played).")
SKILL = Phrase(
    "Skill is measured by how often the {stronger} bot beats two {weaker} bots, in matches {ending} "
    "({count:,} played). Luck alone would win a third of them."
)
HOW_TO_READ = Phrase(
    "Both sets of rules got the same cards, and every hand counts. ± is the 95% range. A change in a rate is "
    "in percentage points, and * marks one that is clear: over three standard errors, from 100 cases or more."
)


def side_name(rules: Rules) -> str:
    """Name the rules, with whatever is unusual about their matches."""
    terms = [] if rules.length == DEFAULT_LENGTH else [_("matches {ending}", ending=ending_text(rules))]
    if rules.first_trump != NO_TRUMP:
        terms.append(_("starting with {trump}", trump=trump_text(rules.first_trump)))
    return rules_text(replace(rules, trump_mix=None), *terms)


def measure_name(measure: str) -> str:
    return capitalised(NAMES[measure]())


def trump_label(trump: int) -> str:
    if trump == ANY_TRUMP:
        return ALL()
    return capitalised(TRUMP_NAMES[trump]()) if trump == NO_TRUMP else trump_text(trump)


def finding(comparison: Comparison) -> str:
    """Say what changes most clearly, over all trumps."""
    clear = [row for row in comparison.rows if row.trump == ANY_TRUMP and row.change.side_of()]
    clear.sort(key=lambda row: row.change.se / abs(row.change.value))
    a, b = (_("“{rules}”", rules=side_name(rules)) for rules in comparison.sides)
    if not clear:
        return NO_CHANGE(a=a, b=b)
    *others, last = map(_change_text, clear[:MOST_CHANGES])
    changes = _("{others}, and {last}", others=comma_separated(others), last=last) if others else last
    return FINDING(a=a, b=b, changes=changes)


def match_notes(comparison: Comparison) -> list[str]:
    """Say which games and matches were played, and what the measure of skill is."""
    games, matches = (
        " / ".join(dict.fromkeys(map(ending_text, sides)))
        for sides in (map(game_of, comparison.sides), comparison.sides)
    )
    bots = {"stronger": plain_bot_name(comparison.stronger), "weaker": plain_bot_name(comparison.weaker)}
    count = comparison.matches
    return [GAMES(ending=games, count=count), SKILL(ending=matches, count=count, **bots)]


def table_head(a: str, b: str) -> list[str]:
    return ["", a, _("Cases"), b, _("Cases"), _("Change")]


def table_rows(comparison: Comparison, *, by_trump: bool = True) -> Iterator[list[str]]:
    """Yield the cells under `table_head`. A measure's rows by trump are indented under its name."""
    for row in comparison.rows:
        if not (by_trump or row.trump == ANY_TRUMP or row.measure == "trump-share"):
            continue
        if row is comparison.rows[0]:  # the trumps have no row for all deals
            yield [measure_name(row.measure), *[""] * 5]
        label = measure_name(row.measure) if row.trump == ANY_TRUMP else f"  {trump_label(row.trump)}"
        scale = 100 if row.unit is Unit.RATE else 1
        written = NumberFormat(row.unit, 1 if row.unit is Unit.RATE else 2)
        cells = [cell for side in (row.a, row.b) for cell in (_cell(side, written), short_count(side.hands))]
        change = NumberFormat(Unit.SIGNED, written.places)(scale * row.change.value)
        yield [label, *cells, change + _reach(row.change, scale, written) + " *"[abs(row.change.side_of())]]


def _cell(reading: Reading, written: NumberFormat) -> str:
    """A rate from a few cases is given by its range alone, and a bound has no ±."""
    value = written(reading.value)
    if written.unit is not Unit.RATE:
        return value + _reach(reading, 1, written)
    if reading.hands and reading.is_thin:
        return f"{interval_text(reading.low, reading.high, 0)}%"
    return value if value[0] in "<>" else value + _reach(reading, 100, written)


def _reach(reading: Reading, scale: int, written: NumberFormat) -> str:
    """A rate's range is lopsided, so its longer side is given."""
    reach = max(reading.high - reading.value, reading.value - reading.low)
    return plus_minus(scale * reach, written.places)


def _change_text(row: ComparisonRow) -> str:
    """Use the fewest decimal places that show the change to within a quarter of it."""
    formats = [NumberFormat(row.unit, places) for places in range(0 if row.unit is Unit.RATE else 1, 4)]
    change = row.change.value
    written = next(
        (
            each
            for each in formats
            if abs(each.shown(row.b.value) - each.shown(row.a.value) - change) < abs(change) / 4
        ),
        formats[-1],
    )
    a, b = (
        chance(x.value, written.places) if row.unit is Unit.RATE else written(x.value) for x in (row.a, row.b)
    )
    return (RISES if change > 0 else FALLS)(what=NAMES[row.measure](), a=a, b=b)
