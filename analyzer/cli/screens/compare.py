"""What `compare` prints: its finding and table, and its CSV rows."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import paragraph
from analyzer.common.language import Phrase
from analyzer.common.terms import MARGIN_EXPLAINED
from analyzer.common.user_text import printable
from analyzer.game.rules_writing import rules_line
from analyzer.study.comparison import wording
from analyzer.study.comparison.comparison import SIDES, Comparison
from analyzer.study.simulation.wording import UNFINISHED

PLAYED = Phrase("{count:,} deal under each set of rules", "{count:,} deals under each set of rules")
BOTS = Phrase("{bot} (for skill, {stronger} against {weaker})")
LONG_MATCH = Phrase("Under revised rules, single deals have the trumps of a long match.")


def comparison_blocks(comparison: Comparison) -> Iterator[RenderableType]:
    yield from (paragraph(wording.finding(comparison), "bold"), "")
    if not comparison.complete:
        yield Text(UNFINISHED(), "bold")
    for side, rules in zip(SIDES, comparison.sides, strict=True):
        yield f"{side.upper()}: {wording.side_name(rules)}"
    label, *figures = wording.table_head(*map(str.upper, SIDES))
    table = compact_table([label], figures)
    for row in wording.table_rows(comparison):
        table.add_row(*row)
    yield from ("", table, "")
    notes = [wording.HOW_TO_READ(), MARGIN_EXPLAINED(), *wording.match_notes(comparison)]
    if any(rules.trump_mix for rules in comparison.sides):
        notes.append(LONG_MATCH())
    yield from map(paragraph, [*notes, PLAYED(count=comparison.deals)])
    bots = BOTS(bot=comparison.bot, stronger=comparison.stronger, weaker=comparison.weaker)
    yield stamp_text(printable(bots), comparison.seed, comparison.weights)


def comparison_rows(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """Yield each JSON row with the other fields, where one cell names each side's rules."""
    fields = comparison.to_json()
    for side, rules in zip(SIDES, comparison.sides, strict=True):
        own = fields.pop(side) | {"rules": rules_line(rules)}
        fields |= {f"{side}_{key}": own[key] for key in ("rules", "first_trump", "length", "to", "game_to")}
    for row in fields.pop("rows"):
        yield row | fields
