"""Solved deals as a table."""

from collections.abc import Iterator

from rich.console import RenderableType

from analyzer.cli.terminal.tables import FIRST_ONLY, MOST_SHOWN, new_table
from analyzer.common import terms
from analyzer.common.language import Phrase, pgettext
from analyzer.game.names import trump_text
from analyzer.study.solve import Solution

WON = Phrase("Won so far")
CAN_FORCE = Phrase("Can force")
BID_IS_SAFE = Phrase("Bid is safe")
EXPLAINED = Phrase(
    "A seat can force a total if, with all cards open, it can end with exactly that many tricks whatever the "
    "other two do together."
)


def solution_sheet(solutions: list[Solution]) -> Iterator[RenderableType]:
    headings = (terms.DEAL, terms.TRUMP, terms.SEAT, terms.BID, WON, CAN_FORCE, BID_IS_SAFE)
    table = new_table(*(heading() for heading in headings), left=2)
    for number, (trump, bids, won, forceable) in enumerate(solutions[:MOST_SHOWN], start=1):
        for seat, totals in enumerate(forceable):
            deal = (str(number), trump_text(trump)) if seat == 0 else ("", "")
            verdict = (
                terms.comma_separated(totals) or terms.NONE(),
                pgettext("a mark in a table", "yes")
                if bids[seat] in totals
                else pgettext("a mark in a table", "no"),
            )
            table.add_row(*deal, str(seat + 1), str(bids[seat]), str(won[seat]), *verdict)
    yield table
    if len(solutions) > MOST_SHOWN:
        yield FIRST_ONLY(shown=MOST_SHOWN)
    yield from ("", EXPLAINED())
