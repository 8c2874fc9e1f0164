"""Solved deals as a table."""

from collections.abc import Iterator

from rich.console import RenderableType

from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.features.solve.solve import Solution
from analyzer.game.names import trump_text
from analyzer.output.tables import FIRST_ONLY, MOST_SHOWN, new_table

WON = Phrase("Won so far", "獲得済み")
CAN_FORCE = Phrase("Can force", "確実に取れる数")
BID_IS_SAFE = Phrase("Bid is safe", "ビッド確定")
YES, NO = Phrase("yes", "○"), Phrase("no", "×")
EXPLAINED = Phrase(
    "A seat can force a total if, with all cards open, it can end with exactly that many tricks whatever the "
    "other two do together.",
    "「確実に取れる数」は、全員のカードが見えているとき、ほかの2人が協力して妨げても、"
    "最後にちょうどその数にできるトリック数です。",
)


def solution_sheet(solutions: list[Solution]) -> Iterator[RenderableType]:
    headings = (terms.DEAL, terms.TRUMP, terms.SEAT, terms.BID, WON, CAN_FORCE, BID_IS_SAFE)
    table = new_table(*(heading() for heading in headings), left=2)
    for number, (trump, bids, won, forceable) in enumerate(solutions[:MOST_SHOWN], start=1):
        for seat, totals in enumerate(forceable):
            deal = (str(number), trump_text(trump)) if seat == 0 else ("", "")
            verdict = (terms.comma_separated(totals) or terms.NONE(), YES() if bids[seat] in totals else NO())
            table.add_row(*deal, str(seat + 1), str(bids[seat]), str(won[seat]), *verdict)
    yield table
    if len(solutions) > MOST_SHOWN:
        yield FIRST_ONLY(shown=MOST_SHOWN)
    yield from ("", EXPLAINED())
