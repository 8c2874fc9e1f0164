"""What `system` prints: the price of each line, the hands that went wrong, and its CSV rows."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import paragraph
from analyzer.common.terms import MARGIN_EXPLAINED
from analyzer.common.user_text import printable
from analyzer.game.rules_writing import rules_sentence, with_rules_column
from analyzer.study.simulation.wording import UNFINISHED
from analyzer.study.systems import wording
from analyzer.study.systems.pricing import Price


def price_blocks(price: Price, brief: bool) -> Iterator[RenderableType]:
    yield from (paragraph(wording.finding(price), "bold"), "")
    if not price.complete:
        yield Text(UNFINISHED(), "bold")
    if price.tuning:
        yield from (f"{new.number}. {old.text}  →  {new.text}" for old, new in price.tuned_lines)
        yield from (paragraph(wording.tuning_text(price)), "")
    headings = [heading() for heading in wording.HEADINGS]
    table = compact_table(headings[:2], headings[2:])
    table.columns[-1].no_wrap = True
    for each in price.lines:
        table.add_row(*wording.line_cells(each))
    yield from (table, "", paragraph(wording.HOW_TO_READ()), paragraph(MARGIN_EXPLAINED()), "")
    if mishaps := [(each.line, each.worst) for each in price.lines if each.worst and not brief]:
        yield from (Text(wording.MISHAPS(), "bold"), paragraph(wording.HINDSIGHT()), "")
    for line, mishap in mishaps:
        yield Text(f"{line.number}. {line.text}", "bold")
        yield from (
            paragraph(wording.situation_text(wording.parting(mishap)[0])),
            paragraph(wording.outcome_text(mishap)),
            "",
        )
    if not (price.rules.is_classic and price.rules.premiums):
        yield rules_sentence(price.rules)
    yield from (
        wording.PLAYED(count=price.deals),
        stamp_text(printable(price.opponents), price.seed, price.weights),
    )


def price_rows(price: Price) -> Iterator[dict[str, Any]]:
    """Yield each line's fields with those of the whole system, apart from records and lists."""
    fields = with_rules_column(price.to_json(), price.rules)
    fields.pop("tuned", None)
    for line in fields.pop("lines") or [{"worst": None}]:
        del line["worst"]
        yield line | fields
